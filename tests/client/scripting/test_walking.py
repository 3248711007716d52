"""Scripts that walk, against the sandbox, through the real transport."""

import logging
from pathlib import Path

import pytest
from pytest import approx

from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.world import catalog
from client.scripting import Bot, Refused
from client.scripting.runner import load_script, run_script
from client.session import Session
from tests.support.sandbox import MemorySandbox

EXAMPLE = Path(__file__).parents[3] / "docs/examples/open_door.py"


@pytest.fixture
def box(sample):
    return MemorySandbox(sample)


@pytest.fixture
def bot(sample, box):
    bot = Bot(Session(sample, box.port(), ACCOUNT, PASSWORD))
    bot.enter(bot.characters()[0])
    return bot


def test_the_open_door_example(box, bot, capsys, caplog):
    with caplog.at_level(logging.INFO, "acdream.trace"):
        run_script(load_script(EXAMPLE), bot)
    blocked, inside, blocked_again, reply, taken = capsys.readouterr().out.splitlines()
    assert ("blocks" in blocked, "0xA9B401" in inside, "blocks" in blocked_again) == (True, True, True)
    assert catalog.INNKEEPER.weenie.name in reply
    assert any(catalog.INNKEEPER.words[0] in line.text for line in bot.game.chat.lines)
    assert catalog.KNIFE.name in taken
    assert bot.game.inventory.owns(0x80000112)
    door = catalog.INN_DOOR.guid
    assert [use.guid for use in box.sent(m.Use)] == [door, door, catalog.INNKEEPER.guid]
    assert [line.partition(":")[0] for line in caplog.messages] == ["input", "pick", "use", "state"] * 2
    assert bot.world.player.arrivals == 1  # the server never had to put us anywhere


def test_walking_facing_and_jumping_leave_the_server_in_agreement(box, bot):
    bot.walk_to((88, 5), run=False)
    bot.face(270)
    bot.jump()
    bot.wait(0.5)
    cell, origin, heading = bot.position
    assert (origin[:2], heading) == (approx((88, 5), abs=0.2), approx(270))
    assert box.player.where[:2] == (cell, approx(origin, abs=0.02))
    assert any(report.keys.forward_command for report in box.sent(m.MoveToState))
    assert box.sent(m.MoveToState)[-1].keys == m.HeldKeys()


def test_walking_to_someone_stops_at_arms_length(bot):
    bot.walk_to("Corin of the Watch")
    assert 1.0 < bot.world.distance_to(bot.find("Corin of the Watch").guid) < 2.2
    bot.walk_to_place("0xA9B40019 84 7.1 94")
    assert bot.position.origin[:2] == approx((84, 7.1), abs=0.3)


def test_a_blocked_walk_says_where_it_stopped(bot):
    bot.walk_to((95, 36))
    with pytest.raises(Refused, match=r"stop at 9\d\.\d, 36\.0 in 0xA9B40022"):
        bot.walk_straight_to((105, 36))


def test_walking_into_a_portal_leads_to_the_dungeon_and_using_one_leads_back(box, bot):
    portal = next(placed for placed in catalog.PLACEMENTS if placed.destination == catalog.DUNGEON_ARRIVAL)
    bot.walk_to((portal.place.x, portal.place.y))
    bot.wait_for(lambda: bot.world.ready and bot.position.cell == catalog.DUNGEON_ARRIVAL.cell)
    assert box.sent(m.Use) == []
    bot.wait(35)
    assert catalog.INN_DOOR.guid not in bot.game.objects
    bot.use("Surface")
    bot.wait_for(lambda: bot.world.ready and bot.position.cell == catalog.ARRIVAL.cell)
    bot.wait(0.5)
    assert len(box.sent(m.LoginComplete)) == 3
    assert catalog.INN_DOOR.guid in {actor.guid for actor in bot.world.actors()}
