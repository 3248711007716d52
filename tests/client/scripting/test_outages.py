"""A server that goes away in mid-play, and a network that delivers rubbish."""

import random

import pytest

from client.game.login import Phase
from client.net.packet import Flag, Packet
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.core import Sandbox
from client.sandbox.faults import Faults
from client.scripting import Bot, Disconnected
from client.session import Session
from tests.support.sandbox import MemorySandbox


@pytest.fixture
def playing(sample):
    box = MemorySandbox(sample)
    bot = Bot(Session(sample, box.port(), ACCOUNT, PASSWORD), lambda: (box.advance(0.1), bot.session.tick()))
    bot.enter("Wanderer")
    return box, bot


@pytest.mark.parametrize("restarted", [True, False], ids=["server restarted", "route mended"])
def test_the_player_is_told_and_reconnects_to_the_same_character(sample, playing, restarted):
    box, bot = playing
    box.sandbox.set_faults(Faults(drop=1.0))
    with pytest.raises(Disconnected, match="nothing has come from the sandbox for 30 seconds"):
        bot.wait(40)
    assert bot.game.player is None
    box.sandbox.set_faults(Faults())
    if restarted:
        box.sandbox = Sandbox(sample, box.now)
    bot.session.reconnect()
    bot.wait_for(lambda: bot.world.ready)
    assert (bot.game.login.phase, bot.game.character.name) == (Phase.IN_WORLD, "Wanderer")
    bot.wield("Plain Sword")


def test_damaged_packets_never_end_the_connection(playing):
    box, bot = playing
    dice, inbox = random.Random(1), box.inboxes[bot.session.link.port.address]
    for _ in range(60):
        bot.say("Testing")
        box.advance(0.1)
        bot.session.tick()
        box.advance(0.1)
        for whole in [*inbox, Packet(5, options={Flag.ACK: (9,)}).encode()]:
            for _ in range(10):
                data = bytearray(whole)
                for _ in range(dice.randint(1, 3)):
                    data[dice.randrange(len(data))] ^= dice.randrange(1, 256)
                inbox.appendleft(bytes(data[: dice.choice((len(data), dice.randrange(len(data))))]))
    bot.wield("Plain Sword")
    assert sum(line.text == 'You say, "Testing"' for line in bot.game.chat.lines) == 60


def test_nothing_that_a_session_holds_prints_the_password(sample):
    session = Session(sample, MemorySandbox(sample).port(), ACCOUNT, "hunter2")
    session.tick()
    assert "hunter2" not in repr([vars(session), vars(session.link), vars(session.link.connection)])
