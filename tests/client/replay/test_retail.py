"""Recordings of the retail client, played through the game."""

import random
from math import dist

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.replay.recording import Recording
from importer.scene.coordinates import relative_point
from tests.support.net.captures import capture_path
from tests.support.net.recordings import ReplayViewer, cut

ACADEMY = "retail/pcap-player/academy.pcap"


def state(viewer):
    game = viewer.game
    places = {weenie.guid: game.inventory.place_of(weenie.guid) for weenie in game.objects}
    return viewer.replay.summary(), viewer.chat, places, game.selected


def test_the_academy_ends_as_the_server_said_with_every_event_in_sequence(sample):
    viewer = ReplayViewer(sample, capture_path(ACADEMY))
    headers = [m.read_header(each.data) for each in viewer.replay.recording.messages]
    sequences = [header.sequence for header in headers if header.opcode == m.EVENT]
    assert sequences == list(range(1, len(sequences) + 1))
    viewer.replay.seek(1e9)
    game = viewer.game
    assert viewer.replay.summary()["player"] == {"name": "Anonbnn", "level": 7, "coins": 9666}
    assert sum(item.stack_size for item in game.inventory.carried() if item.name == "Pyreal") == 9666
    assert game.shortcuts.get(3).name == "Potion of Healing"  # Only the client's message tells of a shortcut.
    assert "Swift Killer Self 1" in [spell.name for _, spell in game.magic.spellbook()]


def test_the_combat_mode_and_target_come_from_the_client_as_retail_confirms_neither(sample):
    viewer = ReplayViewer(sample, capture_path(ACADEMY))
    viewer.replay.seek(210)
    game = viewer.game
    assert (game.combat.mode, game.objects.name_of(game.selected)) == (m.CombatMode.MELEE, "Sparring Golem")
    viewer.replay.seek(215)
    assert game.combat.mode is m.CombatMode.PEACE


def test_a_book_stays_open_while_it_is_read_on_the_move(sample):
    viewer = ReplayViewer(sample, capture_path(ACADEMY))
    viewer.replay.seek(85)
    assert (viewer.game.books.page, bool(viewer.game.books.text)) == (2, True)
    viewer.replay.seek(95)
    assert viewer.game.books.opened is None


def test_going_back_gives_what_was_there_the_first_time(sample):
    viewer = ReplayViewer(sample, capture_path(ACADEMY))
    viewer.replay.seek(215)
    first, place = state(viewer), viewer.world.position
    viewer.replay.seek(510)
    assert state(viewer) != first
    viewer.replay.seek(215)
    assert state(viewer) == first
    assert dist(viewer.world.position.origin, place.origin) < 0.01


def test_between_reports_the_player_goes_where_the_retail_client_did(sample):
    viewer, gaps = ReplayViewer(sample, capture_path(ACADEMY)), []
    viewer.replay.seek(560)
    for time, from_client, data in viewer.replay.recording.messages:
        message = m.decode_message(data, from_client=True) if from_client and 560 < time < 680 else None
        if isinstance(message, m.AutonomousPosition):
            viewer.replay.seek(time - 0.001)
            reported = relative_point(message.position.cell, message.position.origin, 0)
            gaps.append(dist(viewer.world.player.entity.body.point[:2], reported[:2]))
    assert len(gaps) > 50
    assert sorted(gaps)[len(gaps) // 2] < 0.5


@pytest.mark.parametrize("seed", range(6))
def test_any_cut_of_the_academy_follows_the_player_to_the_last_report(sample, tmp_path, seed):
    first = random.Random(seed).randrange(600, 8000)
    viewer = ReplayViewer(sample, cut(capture_path(ACADEMY), tmp_path / "cut.pcap", first, first + 300))
    sent = [(time, m.decode_message(data, from_client=True)) for time, _, data in viewer.replay.recording.messages]
    time, report = [each for each in sent if isinstance(each[1], m.AutonomousPosition | m.MoveToState)][-1]
    viewer.replay.seek(time)
    assert (viewer.game.login.phase, viewer.replay.summary()["player"]) == (Phase.IN_WORLD, None)
    assert viewer.world.player.entity.body.point == pytest.approx(relative_point(*report.position[:2], 0))
    viewer.replay.seek(1e9)
    assert viewer.replay.has_ended


def test_damaged_messages_from_the_client_stop_nothing(sample):
    dice, viewer = random.Random(1), ReplayViewer(sample, capture_path(ACADEMY))
    messages = viewer.replay.recording.messages
    for index, message in enumerate(messages):
        if message.from_client and len(message.data) > 12:
            at = dice.randrange(12, len(message.data), 4)
            word = dice.choice([b"\xff" * 4, b"\0\0\x80\x7f", b"\xff\xff\x7f\x7f", dice.randbytes(4)])
            messages[index] = message._replace(data=message.data[:at] + word + message.data[at + 4 :])
    for position in range(20, 1000, 20):
        viewer.replay.seek(position)
        assert viewer.world.camera()
    assert viewer.replay.summary()["player"]["coins"] == 9666


def test_a_recording_with_no_login_and_no_position_still_has_its_chat_and_spells(sample):
    viewer = ReplayViewer(sample, capture_path("asheron-rs/wield_unwield.pcap"))
    viewer.replay.seek(1e9)
    assert (viewer.game.player_guid, viewer.replay.summary()) == (0x50002B16, {"player": None, "objects": 0})
    assert len(viewer.chat) > 100


def test_the_servers_clock_is_read_from_the_packets():
    assert Recording(capture_path("gromnie/public_login.pcap")).server_time > 1e6
