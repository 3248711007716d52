"""Casting the catalog's few spells: a heal, an enchantment and a bolt."""

import math

from client.net import messages as m
from client.sandbox.combat.attacks import MISSILE_RANGE, launch
from client.sandbox.combat.damage import apply_damage, is_attackable
from client.sandbox.inventory import possessions
from client.sandbox.movement import face
from client.sandbox.routing import in_world
from client.sandbox.world import catalog
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.rules import offset
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.weenies import SandboxSpell
from importer.records.spells import Spell, SpellComponentTable, SpellTable
from importer.scene.lookup import find

_SPELLS = {spell.id: spell for spell in catalog.SPELLS}
_USUAL_DURATION = 1800.0
_RECOIL_SECONDS = 1.0


@in_world(m.CastTargeted, m.CastUntargeted)
def _cast(player: SandboxPlayer, request: m.CastTargeted | m.CastUntargeted) -> Script:
    world = player.world
    spell, target = _check(player, request)
    table = find(world.rules.dats, SpellTable, SpellTable.ID) or SpellTable()
    listed = table.spells.get(spell.id) or Spell(spell.name, base_mana=spell.mana)
    if player.vital(m.Vital.MANA).current < listed.base_mana:
        raise Refusal(m.UseDone(m.ErrorCode.NO_MANA))
    with player.occupied():
        if target is not player:
            yield from face(player, target)
        world.broadcast(player, m.HearSpeech(_words(player, listed), player.name, player.guid, m.ChatType.SPELLCASTING))
        yield world.gesture(player, spell.gesture & 0xFFFF)
        player.change_vital(m.Vital.MANA, -listed.base_mana)
        for taper in player.stacks(catalog.TAPER)[:1]:
            possessions.consume(player, taper, 1)
            player.inform(f"The spell consumed the following components: {taper.name}", m.ChatType.MAGIC)
        world.run(_take_effect(player, spell, listed, target), player.visit)
        world.stand(player)
        yield _RECOIL_SECONDS
    player.send(m.UseDone())


def _check(player: SandboxPlayer, request: m.CastTargeted | m.CastUntargeted) -> tuple[SandboxSpell, WorldObject]:
    if player.visit.combat_mode != m.CombatMode.MAGIC:
        raise Refusal(m.UseDone())
    if player.busy or player.visit.in_portal_space:
        raise Refusal(m.UseDone(m.ErrorCode.BUSY))
    if request.spell not in player.sheet.spells:
        raise Refusal(m.UseDone(m.ErrorCode.UNKNOWN_SPELL))
    spell = _SPELLS[request.spell]
    target = player.find(request.target) if isinstance(request, m.CastTargeted) else player
    if target is None or math.hypot(*offset(player, target)) > MISSILE_RANGE:
        raise Refusal(m.UseDone(m.ErrorCode.NO_TARGET))
    if spell.projectile and not is_attackable(target):
        raise Refusal(m.TransientText(f"{spell.name} cannot be cast on {target.name}."), m.UseDone())
    if not (player.stacks(catalog.SCARAB) and player.stacks(catalog.TAPER)):
        raise Refusal(m.UseDone(m.ErrorCode.NO_COMPONENTS))
    return spell, target if spell.projectile else player


def _words(player: SandboxPlayer, spell: Spell) -> str:
    table = find(player.world.rules.dats, SpellComponentTable, SpellComponentTable.ID) or SpellComponentTable()
    syllables = [table.components[key].syllables for key in spell.components if key in table.components]
    first, *rest = [*filter(None, syllables)] or [spell.name]
    return f"{first} {''.join(rest).capitalize()}".strip()


def _take_effect(player: SandboxPlayer, spell: SandboxSpell, listed: Spell, target: WorldObject) -> Script:
    if spell.projectile:
        yield from launch(player, target, spell.projectile, explodes=True)
        if is_attackable(target):
            text = f"You scorch {target.name} for {spell.amount} points with {spell.name}."
            apply_damage(player, target, spell.amount, m.ServerMessage(text, m.ChatType.MAGIC))
    elif spell.kind == "heal":
        restored = player.change_vital(m.Vital.HEALTH, spell.amount)
        player.inform(f"You cast {spell.name} and restore {restored} points of your health.", m.ChatType.MAGIC)
    else:
        enchantment = m.Enchantment(
            spell.id,
            category=listed.category,
            power=listed.power,
            duration=listed.duration or _USUAL_DURATION,
            caster=player.guid,
            stat_type=spell.stat_type | m.EnchantmentType.BENEFICIAL,
            stat_key=spell.stat_key,
            stat_value=spell.amount,
        )
        registry = player.sheet.enchantments
        registry.additive = [*(other for other in registry.additive if other.spell != spell.id), enchantment]
        player.send(m.UpdateEnchantment(enchantment))
        player.inform(f"You cast {spell.name} on yourself", m.ChatType.MAGIC)
    player.world.broadcast(target, m.PlayEffect(target.guid, spell.effect))


@in_world(m.ForgetSpell)
def _forget(player: SandboxPlayer, request: m.ForgetSpell) -> None:
    if player.sheet.spells.pop(request.spell, None):
        player.send(m.SpellForgotten(request.spell))
