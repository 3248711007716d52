"""Bots that find their way, against the sandbox."""

from itertools import pairwise
from math import dist

import pytest
from pytest import approx

from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.world import catalog
from client.sandbox.world.entity import position_of
from client.sandbox.world.weenies import SpawnPoint
from client.scripting import Bot, Refused, path_following
from client.session import Session
from tests.support.sandbox import MemorySandbox

MAUD = catalog.INNKEEPER


def start(sample, place=None):
    box = MemorySandbox(sample, start=place)
    bot = Bot(Session(sample, box.port(), ACCOUNT, PASSWORD))
    bot.enter(bot.characters()[0])
    return box, bot


def doors(box):
    return [entity for entity in box.world.entities.values() if entity.weenie.role == "door"]


def test_the_innkeeper_is_reached_from_the_square_and_then_the_floor_above(sample):
    box, bot = start(sample)
    bot.use("Maud the Innkeeper")
    assert bot.wait_for_chat(MAUD.words[0]).sender == MAUD.guid
    assert [use.guid for use in box.sent(m.Use)] == [catalog.INN_DOOR.guid, MAUD.guid]
    bot.walk_to_place("0xA9B40100 100.5 36 97.5")
    assert bot.position.origin == approx((100.5, 36, 97.5), abs=0.1)
    assert box.player.where.origin == approx(bot.position.origin, abs=0.02)
    assert bot.world.player.arrivals == 1


def test_a_locked_door_is_tried_once_and_gone_round_or_refused(sample):
    box, bot = start(sample, "0xA9B40022 94 36 94")
    for door in doors(box):
        door.locked = True
    with pytest.raises(Refused, match=r"no way to Bread Knife\. The Door is locked!"):
        bot.pick_up("Bread Knife")
    assert [use.guid for use in box.sent(m.Use)] == [catalog.INN_DOOR.guid, 0x7A9B401B]
    box.world.entities[catalog.INN_DOOR.guid].locked = False
    box.world.entities[0x7A9B401B].locked = True
    bot.pick_up("Bread Knife")
    assert box.player.stacks(catalog.KNIFE)


def test_a_portal_in_the_way_is_gone_round(sample):
    box, bot = start(sample, "0xA9B40019 78.5 21 94")
    bot.walk_to((68, 21))
    assert (box.player.where.origin[:2], bot.world.player.arrivals) == (approx((68, 21), abs=0.1), 1)


def test_a_chest_in_the_dungeon_is_unlocked_and_looted_from_the_entrance(sample):
    _, bot = start(sample, "0x019E0114 10 -40 0")
    bot.use("Rusty Key", on="Chest")
    assert "Blue Stone" in bot.loot("Chest")
    with pytest.raises(Refused, match="Only a portal"):
        bot.walk_to_place("0xA9B40019")
    with pytest.raises(Refused, match="no floor there"):
        bot.walk_to((150, 150))


def test_a_target_that_moves_is_followed_and_what_turns_up_is_gone_round(sample):
    box, bot = start(sample, "0xA9B40019 84 3 94")
    world, wren = box.world, box.world.companion
    corin = next(entity for entity in world.entities.values() if entity.name.startswith("Corin"))

    def jump_to(entity, x, y):
        entity.position = position_of(SpawnPoint(0xA9B40019, x, y, 94.005))
        entity.advance("teleport")
        world.broadcast(entity, entity.position_update())

    def meddle():
        yield 0.3
        jump_to(wren, 76, 3)
        yield 1.0
        jump_to(corin, 79.5, 3.5)

    world.run(meddle())
    bot.walk_to("Wren")
    assert dist(bot.position.origin[:2], (76, 3)) < 2.2


def test_the_main_loop_runs_while_a_path_is_planned(sample, monkeypatch):
    box = MemorySandbox(sample)
    session, rounds = Session(sample, box.port(), ACCOUNT, PASSWORD), []
    bot = Bot(session, lambda: (session.pump(), rounds.append(box.now)))
    bot.enter(bot.characters()[0])
    monkeypatch.setattr(path_following, "_PLANNING_SLICE", 1e-4)
    bot.walk_to((90, 20))
    assert sum(before == after for before, after in pairwise(rounds)) > 10  # It did not sleep in these.
