"""Salvaging, at ACE's yield. Like ACE, it skips unsuitable items in silence."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.routing import in_world
from client.sandbox.world.amenities import SALVAGE_BAGS, UST
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal
from client.sandbox.world.weenies import Weenie

_NOT_A_TOOL = 0x52A
_SKILL_PER_UNIT = 194


@in_world(m.Salvage)
def _salvage(player: SandboxPlayer, request: m.Salvage) -> None:
    tool = player.own(request.tool)
    if tool is None or tool.weenie != UST:
        raise Refusal(m.WeenieError(_NOT_A_TOOL))
    by_material: dict[int, list[Weenie]] = defaultdict(list)
    for item in map(player.own, request.items):
        if item and not item.location and item.weenie.workmanship:
            by_material[item.weenie.material].append(item.weenie)
            possessions.consume(player, item, item.amount)
    gains, skill = [], player.skill(m.Skill.SALVAGING)
    for material, sources in by_material.items():
        bag, workmanship = SALVAGE_BAGS[material], fmean(source.workmanship for source in sources)
        units = sum(each.structure or 1 + int(skill * each.workmanship / _SKILL_PER_UNIT) for each in sources)
        gains.append(m.SalvageGain(material, workmanship, units))
        for size in possessions.stack_sizes(replace(bag, max_stack=bag.max_structure), units):
            filled = replace(bag, name=f"Salvage ({size})", structure=size, workmanship=workmanship, value=10 * size)
            possessions.grant(player, player.world.make(filled))
    if gains:
        player.send(m.SalvageResult(m.Skill.SALVAGING, [], gains))
