"""What ACE leaves to the client: forgetting objects, ending attacks, and reporting a position again."""

from math import dist

import pytest

from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.movement import find_place, teleport
from client.scripting import Bot
from client.session import Session
from client.world.controls import MovementKey
from importer.scene.coordinates import relative_point
from tests.support.sandbox import MemorySandbox
from tests.support.world.scripted_world import ScriptedWorld, doing

FIELD, START = 0xA9B40019, (84.0, 7.1, 94.005)
DRUDGE = 0x80000001


@pytest.fixture
def bot(sample):
    box = MemorySandbox(sample)
    bot = Bot(Session(sample, box.port(), ACCOUNT, PASSWORD))
    bot.enter("Wanderer")
    bot.wait(1)
    (bot.on_server,) = box.sandbox.world.online
    return bot


def start_attack(bot, metres):
    target = next(each for each in bot.game.objects if each.is_monster and each.physics.position.cell & 0xFFFF < 0x100)
    cell, (x, y, z), _ = bot.world.position_of(target.guid)
    teleport(bot.on_server, m.Position(cell, (x, y - metres, z)))
    bot.wait(2)
    bot.game.options.set(m.Option.AUTO_REPEAT_ATTACKS, True)
    bot.game.combat.attack(target.guid, power=0.0)
    bot.wait_for(lambda: bot.on_server.visit.attack)
    return target


def test_messages_about_an_object_out_of_view_do_not_keep_it(sample):
    sim = ScriptedWorld(sample).enter(FIELD, START)
    sim.creature(DRUDGE, 0xA9B70019, START)
    for _ in range(5):
        sim.run(5, rate=2)
        sim.motion(DRUDGE, doing())
        sim.position(DRUDGE, 0xA9B70019, START)
    assert DRUDGE in sim.game.objects
    sim.run(3, rate=2)
    assert DRUDGE not in sim.game.objects


@pytest.mark.parametrize("key", [MovementKey.BACKWARD, MovementKey.JUMP])
def test_moving_cancels_an_attack(bot, key):
    start_attack(bot, 2)
    bot.world.hold(key, True)
    bot.world.hold(key, False)
    bot.wait(0.1)
    assert (bot.game.combat.attacking, bot.on_server.visit.attack_cancelled) == (None, True)


def test_cancelling_a_charge_stops_the_run(bot):
    target = start_attack(bot, 14)
    bot.wait_for(lambda: bot.world.distance_to(target.guid) < 12)
    bot.game.combat.stop()
    bot.wait(2)
    assert bot.world.distance_to(target.guid) > 9
    assert bot.on_server.visit.attack is None


def test_a_move_made_while_the_landblock_loads_is_reported_again(bot):
    teleport(bot.on_server, destination := find_place(bot.world.landscape, "0xA9B30019"))
    bot.on_server.visit.loaded_at += 3
    bot.wait_for(lambda: bot.world.in_portal_space)
    bot.wait_for(lambda: bot.world.ready)
    bot.world.hold(MovementKey.FORWARD, True)
    bot.wait(1)
    bot.world.release_all()
    bot.wait(1)
    assert bot.on_server.where == destination
    bot.wait(3)
    here, there = bot.world.position, bot.on_server.where
    assert dist(here.origin, relative_point(there.cell, there.origin, here.cell)) < 0.02
    assert there != destination
