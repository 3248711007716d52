"""A server whose messages are well formed but senseless: nothing breaks, and nothing grows without end."""

import math
import random
from collections import deque
from contextlib import suppress
from dataclasses import fields, is_dataclass

import pytest

from client.game import object_table, objects, subsystem
from client.game.inventory import item_locations
from client.game.subsystem import Subsystem
from client.net import messages as m
from tests.support.game import PLAYER, ScriptedGame
from tests.support.net.messages import invent

ENDINGS = m.CharacterError, m.AccountBoot, m.AccountBanned, m.DddBegin, m.CharacterList, m.PlayerCreate
KINDS = [cls for (from_client, _, _), cls in m.MESSAGES.items() if not from_client and cls not in ENDINGS]
GUIDS = [0, PLAYER, *range(0x80000001, 0x80000007)]
GUID_FIELDS = {"guid", "container", "wielder", "holder", "vendor", "partner", "initiator", "by", "patron", "leader"}
SMALL_FIELDS = {"key", "vital", "attribute", "skill", "stat_key", "index", "kind", "side", "spell", "room_type"}
ODD_NUMBERS = math.nan, math.inf, -math.inf, 3e38, -3e38, 0.0


def entangle(value, dice):
    """Make an invented message speak of the same few things as the others, with some wild numbers."""
    if isinstance(value, list):
        return [entangle(item, dice) for item in value]
    names = [field.name for field in fields(value)] if is_dataclass(value) else getattr(value, "_fields", None)
    if names is None:
        return dice.choice(ODD_NUMBERS) if isinstance(value, float) and dice.random() < 0.2 else value
    new = {name: entangle(getattr(value, name), dice) for name in names}
    for name in (name for name in names if isinstance(new[name], int)):
        if name in GUID_FIELDS:
            new[name] = dice.choice(GUIDS)
        elif name in SMALL_FIELDS and dice.random() < 0.8:
            new[name] = dice.randrange(dice.choice((3, 8, 45)))
        elif name.endswith("_seq") or name == "instance":
            new[name] = 0
    return type(value)(**new)


def look_and_act(game, dice):
    """What panels and scripts would ask for."""
    guid, other, inventory, character = dice.choice(GUIDS), dice.choice(GUIDS), game.inventory, game.character
    for vital in m.Vital:
        assert 0 <= character.vital(vital).fraction <= 1
        game.advancement.vital_cost(vital)
    for skill in list(character.skill_records)[:8]:
        assert character.skill(skill).current >= 0
        assert 0 <= game.advancement.skill_progress(skill) <= 1
    assert character.load is not None and len(inventory.carried()) >= len(inventory.packs())
    game.advancement.next_level(), game.appraisals.describe(guid), game.allegiance.patron, game.books.text
    game.magic.components(6), game.magic.spellbook(), game.friends.all()
    for effect in game.enchantments.active():
        effect.remaining(game.now)
    for ware in game.vendor.wares:
        assert game.vendor.price(ware, 3) >= 1
    if thing := game.objects.get(guid):
        assert game.vendor.offer(thing) >= 1 and thing.label is not None
    command = dice.choice(
        (game.activate, game.select, inventory.wield, inventory.drop, inventory.pick_up, game.combat.attack)
    )
    command(guid)
    dice.choice((inventory.move, inventory.merge, inventory.give))(guid, other)
    dice.choice((inventory.take_all, game.dialogs.answer, game.trade.accept, game.books.add_page))()


def talk(scripted, seed, count, *, tangled=True):
    dice = random.Random(seed)
    for _ in range(count):
        message = invent(dice.choice((m.CreateObject, m.ItemContained, *dice.choices(KINDS, k=6))), dice)
        scripted.serve(entangle(message, dice) if tangled else message)
        scripted.game.tick(scripted.game.now + dice.random() * tangled)
        if tangled:
            look_and_act(scripted.game, dice)


@pytest.mark.parametrize("seed", range(3))
def test_nonsense_breaks_nothing(sample, seed):
    scripted = ScriptedGame(sample)
    talk(scripted, seed, 700)
    assert scripted.game.player.guid == PLAYER


def sizes(value, path):
    if isinstance(value, dict | list | set) or (isinstance(value, deque) and value.maxlen is None):
        yield path, len(value)
    elif isinstance(value, Subsystem | objects.Properties | item_locations.ItemLocations) or path.endswith("_moves"):
        for name in dir(value):
            with suppress(AttributeError):
                is_stored = not name.startswith("__") and not isinstance(getattr(type(value), name, None), property)
                if is_stored and not isinstance(getattr(value, name), Subsystem):
                    yield from sizes(getattr(value, name), f"{path}.{name}")


def test_no_table_outgrows_its_limit(sample, monkeypatch):
    for module in subsystem, item_locations, object_table:
        for name in {"MAX_ENTRIES", "MAX_OBJECTS"} & set(vars(module)):
            monkeypatch.setattr(module, name, 12)
    monkeypatch.setattr("client.game.dialogs.MAX_WAITING", 12)
    scripted, dice = ScriptedGame(sample), random.Random(1)
    for kind in KINDS:
        scripted.serve(*(invent(kind, dice) for _ in range(30)))
        parts = [(name, part) for name, part in vars(scripted.game).items() if isinstance(part, Subsystem)]
        large = {path for name, part in parts for path, size in sizes(part, name) if size > 12}
        # The dats' own tables, and spells, whose ids have 16 bits.
        assert all(path.startswith("magic.") for path in large), kind
    reports = [line.text for line in scripted.game.chat.lines if "which is the limit" in line.text]
    assert len(reports) == len(set(reports))
    assert all(any(f"12 {what}" in report for report in reports) for what in ("objects", "entries", "unanswered"))


def test_items_that_are_nowhere_are_forgotten(sample):
    scripted = ScriptedGame(sample)
    chest, taken, lying = scripted.create("Chest"), scripted.create("Gem"), scripted.create("Apple")
    old, kept = (scripted.create(name, container=chest) for name in ("Old", "Kept"))
    own, worn = scripted.give("Key"), scripted.wear("Cap", 1)
    scripted.serve(m.PickupEvent(taken, 0, 1), m.ViewContents(chest, [m.ContentEntry(kept)]))
    scripted.game.tick(61)
    assert {old, taken} <= {thing.guid for thing in scripted.game.objects}
    scripted.game.tick(122)
    assert {thing.guid for thing in scripted.game.objects} == {PLAYER, chest, lying, kept, own, worn}
