"""Fog, the server's sounds and portal storms: from a chat command, over the wire, to pixels and waves."""

from unittest.mock import Mock

import numpy as np
import pytest

from client.app.frontend import open_frontend
from client.audio.soundscape import Soundscape
from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.scripting import Bot
from client.session import Session
from importer.records.sound import MP3, PCM, Wave
from tests.support.sandbox import MemorySandbox
from tests.support.ui.panels import SandboxPanelPlayer


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample)


def command(player, line):
    player.say(line)
    player.wait(0.5)


def test_fog_colours_the_sky_and_the_distance_until_it_is_cleared(sample, tmp_path):
    box = MemorySandbox(sample)
    session = Session(sample, box.port(), ACCOUNT, PASSWORD)
    with open_frontend(sample, session, (400, 300), windowed=False) as frontend:
        frontend.ui.settings.view_distance = 1
        bot = Bot(session, lambda: (box.advance(0.25), frontend.pump()))
        bot.enter("Wanderer")

        def shares_after(change):
            """How much of the picture is retail's red, and how much its green."""
            bot.game.chat.say(f"@setglobalenviron {change}")
            bot.wait(3)
            pixels = np.asarray(frontend.screenshot().convert("RGB"), int)
            return [(abs(pixels - colour).max(axis=2) < 4).mean() for colour in ((0x96, 0, 0), (0x1E, 0x64, 0))]

        for change, expected in ("RedFog", [True, False]), ("4", [False, True]), ("", [False, False]):
            assert [share > 0.02 for share in shares_after(change)] == expected, change


def test_only_the_second_black_fog_blanks_the_radar_and_logging_off_clears_it(player):
    for change, has_blips in ("BlackFog2", False), ("BlackFog", True), ("BellSound", True):
        command(player, f"@setglobalenviron {change}")
        assert bool(player.panel("radar").blips) == has_blips
        assert player.game.environs.fog.colour == 0
    player.game.leave_world()
    assert player.game.environs.fog is None


def test_the_servers_sounds_come_from_the_interfaces_table(player, sample):
    Soundscape(sample, player.game, player.session.world, player.ui.settings, output := Mock())
    for name in "BellSound", "Thunder1Sound", "SquealSound", "Thunder6Sound", "RedFog":
        command(player, f"@setglobalenviron {name}")
    assert [sample.load(Wave, call.args[0]).format_tag for call in output.play.call_args_list] == [PCM, MP3, MP3]


def test_a_storm_warns_lights_its_lamp_and_strikes(player):
    lamp, world = player.panel("portal_storm"), player.session.world
    quiet = player.screenshot().crop((150, 0, 170, 28))
    for level, words in ("0", "is brewing"), ("1", "is imminent"):
        world.player.entity.actor.pending_hooks.clear()
        command(player, f"@portalstorm {level}")
        assert words in player.panel("notices").list_box.rows[-1].text
        assert player.screenshot().crop((150, 0, 170, 28)) != quiet
        assert world.player.entity.actor.pending_hooks
    arrivals = world.player.arrivals
    command(player, "@portalstorm 2")
    player.until(lambda: world.player.arrivals > arrivals)
    assert "teleported you away" in player.panel("chat").transcript.text
    assert not lamp.is_open


@pytest.mark.parametrize("ending", [m.PortalStormSubsided(), m.PortalStormBrewing(0.0), None], ids=str)
def test_the_lamp_goes_out(player, ending):
    command(player, "@portalstorm 0")
    assert player.panel("portal_storm").is_open
    if ending:
        player.game.handle(ending)
    else:
        player.box.advance(15)
        player.wait(15)
    assert not player.panel("portal_storm").is_open
