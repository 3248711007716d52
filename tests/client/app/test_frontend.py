"""The main loop over time: a bug in one part costs a player that part and no more, and nothing piles up."""

import argparse
import gc
import weakref
from contextlib import contextmanager

import pytest

from client.app.frontend import open_frontend
from client.game.events import ChatLine, DatsChanged
from client.game.login import Phase
from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.scripting import Bot
from client.session import Session
from client.settings import settings_path
from tests.support.sandbox import MemorySandbox


@contextmanager
def playing(dats):
    box = MemorySandbox(dats)
    session = Session(dats, box.port(), ACCOUNT, PASSWORD)
    with open_frontend(dats, session, (400, 300), windowed=False) as frontend:
        bot = Bot(session, lambda: (box.advance(0.25), frontend.pump()))
        bot.enter("Wanderer")
        yield frontend, bot


def fail(*_):
    raise ZeroDivisionError("a bug")


def reports(bot):
    return [line.text for line in bot.game.chat.lines if "went wrong" in line.text]


FAULTS = {
    "vitals": lambda ui, patch: patch.setattr(ui.panel("vitals"), "update", fail),
    "the world": lambda ui, patch: patch.setattr(ui.world, "update", fail),
    "the game": lambda ui, patch: patch.setattr(ui.game, "tick", fail),
    "ChatLine": lambda ui, patch: ui.game.on(ChatLine, fail),
}


@pytest.mark.parametrize("part", FAULTS)
def test_a_lasting_fault_is_told_once_and_the_connection_and_chat_go_on(sample, monkeypatch, part):
    with playing(sample) as (frontend, bot):
        frontend.outlive_faults()
        FAULTS[part](frontend.ui, monkeypatch)
        bot.wait(70)
        bot.say("still here")
        bot.wait_for_chat("still here")
        bot.wait(1)
        assert bot.game.login.phase is Phase.IN_WORLD
        assert "still here" in frontend.ui.panel("chat").transcript.text
        log = settings_path().with_name("errors.log")
        assert reports(bot) == [
            f"Something went wrong in {part} (ZeroDivisionError: a bug). The game goes on. The details are in {log}"
        ]
        assert log.read_text("utf-8").count('raise ZeroDivisionError("a bug")') == 1


def test_the_panels_are_drawn_though_the_world_cannot_be(sample, monkeypatch):
    with playing(sample) as (frontend, bot):
        frontend.outlive_faults()
        monkeypatch.setattr(bot.world, "actors", fail)
        picture, window = frontend.screenshot(), frontend.ui.panel("vitals").window
        x, y, width, height = (round(length * frontend.ui_scale) for length in window.rect)
        assert len(picture.crop((x, y, x + width, y + height)).getcolors(1 << 16)) > 20
        assert len(reports(bot)) == 1


def test_logging_off_frees_the_panels(sample):
    with playing(sample) as (frontend, bot):
        panel = weakref.ref(frontend.ui.panel("inventory"))
        bot.log_off()
        gc.collect()
        assert panel() is None


def test_a_script_gets_the_exception(sample, monkeypatch):
    with playing(sample) as (frontend, bot), pytest.raises(ZeroDivisionError):
        FAULTS["vitals"](frontend.ui, monkeypatch)
        bot.wait(1)


def test_play_leaves_no_growing_garbage_and_the_collector_as_it_was(sample):
    """Travelling, drawing and logging on again are repeated until the caches hold all that they need."""
    thresholds, tracked = gc.get_threshold(), []
    with playing(sample) as (frontend, bot):
        assert gc.isenabled()
        for _ in range(4):
            for place in "0x019E0121 20.5 -39.7 0", "0x019E0121 21 -39.7 0":
                bot.say(f"@tele {place}")
                bot.wait(5)
                frontend.screenshot()
            bot.enter("Wanderer")
            gc.collect()
            tracked.append(len(gc.get_objects()))
        frontend.screenshot()  # The last frame holds the windows from before the log-off.
        gc.collect()
        gc.disable()
        try:
            for step in range(2):
                bot.say(f"@tele 0x019E0121 2{step} -39.7 0")
                bot.wait(10)
                frontend.screenshot()
            assert gc.collect() < 50, "only discarded widgets may leave reference cycles"
        finally:
            gc.enable()
    assert tracked[3] - tracked[1] < 300
    assert (gc.get_freeze_count(), gc.get_threshold()) == (0, thresholds)


def test_arriving_collects_old_garbage(sample):
    with playing(sample) as (frontend, bot):
        bot.wait(0.5)
        cycle = argparse.Namespace()
        cycle.itself, garbage = cycle, weakref.ref(cycle)
        gc.collect()
        del cycle
        bot.game.send(m.Talk("@tele 0x019E0121 20.5 -39.7 0"))
        bot.wait_for(lambda: bot.world.in_portal_space, "portal space")
        frontend.screenshot()
        assert garbage()
        bot.wait(5)
        frontend.screenshot()
        assert garbage() is None


def test_a_screen_that_is_rebuilt_does_not_stay_in_memory(sample):
    """A mod's saved layout does that, and so does each seek backwards in a replay."""
    with playing(sample) as (frontend, bot):
        bot.game.publish(rebuild := DatsChanged({("local", 0x23000001)}))
        panel = weakref.ref(frontend.ui.panel("inventory"))
        gc.collect()
        bot.game.publish(rebuild)
        bot.wait(0.5)
        assert panel() is None
