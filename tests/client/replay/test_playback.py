"""Order, time, the free camera and the viewer's own requests, on recordings made for the purpose."""

from math import dist

import pytest
from pytest import approx

from client.net import messages as m
from client.replay.recording import Recording
from client.world.controls import MovementKey, held_keys
from tests.support.net.recordings import APPLE, FIELD, NOWHERE, PLAYER, START, ReplayViewer, login, said, write_capture
from tests.support.world.scripted_world import creation

OTHER = 0x80000002


@pytest.fixture
def view(sample, tmp_path):
    return lambda *entries: ReplayViewer(sample, write_capture(tmp_path / "a.pcap", entries))


def test_an_event_waits_for_a_late_one_but_not_for_one_that_never_comes(view):
    viewer = view(*login(), said(1, "c", sequence=3), said(2, "b", sequence=2), said(3, "e", sequence=5), said(9, "f"))
    viewer.replay.seek(1.5)
    assert viewer.chat == []
    viewer.replay.seek(3)
    assert viewer.chat == ["b", "c", "e"]


def test_each_login_has_its_own_sequence_and_the_last_log_off_is_left_out(view):
    again = [(5, message, {"sequence": 1, "port": 50000}) for _, message in login()]
    leave = [(9, m.CharacterList([], 1, "me"), {"port": 50000})]
    viewer = view(
        *login(), said(1, "a"), (2, m.CharacterList([], 1, "me")), *again, said(6, "b", sequence=2, port=50000), *leave
    )
    viewer.replay.seek(1e9)
    assert (viewer.chat[-1], viewer.replay.position, viewer.replay.summary()["player"]["name"]) == ("b", 6, "Tester")


@pytest.mark.parametrize("ending", [[], [(2, m.AccountBoot())]])
def test_a_second_login_starts_afresh_though_the_first_was_cut_off(view, ending):
    again = [(5, message) for _, message in login(NOWHERE)]
    viewer = view(*login(), (1, creation(OTHER, FIELD, START)), *ending, (4, m.EnterWorldReady()), *again)
    viewer.replay.seek(5)
    assert (viewer.game.login.phase.name, viewer.world.position.cell) == ("IN_WORLD", NOWHERE)
    assert OTHER not in viewer.game.objects


def test_of_clients_that_play_at_once_the_busiest_is_followed_and_the_rest_are_reported(tmp_path):
    entries = [*login(), said(1, "other", port=50000), said(2, "mine")]
    recording = Recording(write_capture(tmp_path / "a.pcap", entries))
    assert (len(recording.messages), recording.losses[-1][-2:]) == (5, "1.")


def test_a_clock_that_steps_back_or_jumps_years_costs_nothing(view):
    viewer = view(*login(), said(50, "a"), said(20, "b"), said(1e9, "c"))
    viewer.replay.seek(1e10)
    assert viewer.chat == ["a", "b", "c"]


def test_speed_and_pause(view):
    viewer = view(*login(), said(100, "end"))
    viewer.replay.change_speed(1)
    viewer.watch(2)
    viewer.replay.paused = True
    viewer.watch(2)
    assert viewer.replay.position == approx(4)


@pytest.mark.parametrize(("cell", "origin"), [(FIELD, START), (NOWHERE, (10.0, -40.0, 0.0))])
def test_the_player_moves_by_the_recorded_keys_and_not_the_viewers(view, cell, origin):
    run = m.MoveToState(held_keys(0x3D, 1, running=True), m.Position(cell, origin), m.Stamps())
    viewer = view(*login(cell, origin), (1, run), said(9, "end"))
    viewer.world.hold(MovementKey.SIDESTEP_LEFT, True)
    viewer.watch(2)
    x, y, _ = viewer.world.position.origin
    assert (x, y - origin[1], viewer.world.lacks_place) == (approx(origin[0]), approx(4, abs=0.8), cell == NOWHERE)


def test_the_free_camera_flies_while_paused_and_leaves_the_player_alone(view):
    viewer = view(*login(), said(9, "end"))
    viewer.replay.paused, start = True, viewer.world.camera()
    viewer.world.toggle_free_camera()
    viewer.world.hold(MovementKey.SIDESTEP_LEFT, True)
    viewer.watch(1)
    assert dist(viewer.world.camera().eye, start.eye) == approx(12, abs=0.1)
    assert viewer.world.position.origin == approx(START)
    viewer.world.toggle_free_camera()
    assert viewer.world.camera().eye == approx(start.eye)


def test_what_the_viewer_asks_for_is_taken_back(view):
    viewer = view(*login(), said(9, "end"))
    viewer.game.inventory.drop(APPLE)
    viewer.game.login.log_off()
    viewer.watch(0.1)
    assert (viewer.game.inventory.owns(APPLE), viewer.game.inventory.outstanding(APPLE)) == (True, 0)
    assert viewer.chat == ["This is a recording: nothing can be sent."]
    assert viewer.game.login.phase.name == "IN_WORLD"


def test_a_pop_up_gives_way_to_the_next_and_then_closes(view):
    viewer = view(*login(), (1, m.Popup("one")), (2, m.Popup("two")), said(30, "end"))
    viewer.replay.seek(3)
    assert [dialog.text for dialog in viewer.game.dialogs.waiting] == ["two"]
    viewer.replay.seek(20)
    assert viewer.game.dialogs.current is None


def test_with_no_login_or_event_the_player_is_whom_the_server_echoes_and_others_get_stand_ins(view):
    here, there = m.Position(FIELD, START), m.Position(FIELD, (90.0, 9.0, 94.005))
    moves = [m.UpdatePosition.at(guid, place, m.Stamps(), 0x9000) for guid, place in ((OTHER, there), (PLAYER, here))]
    viewer = view((0, m.AutonomousPosition(here, m.Stamps())), *((1, move) for move in moves))
    viewer.replay.seek(1)
    assert (viewer.game.player_guid, viewer.world.position_of(OTHER).origin) == (PLAYER, approx(there.origin))
    assert viewer.replay.summary() == {"player": None, "objects": 0}


def test_a_recording_that_starts_at_the_players_own_object_uses_it(view):
    viewer = view(*login()[2:], said(1, "a"), said(9, "end"))
    viewer.replay.seek(2)
    assert (viewer.game.login.phase.name, viewer.replay.summary()["objects"]) == ("IN_WORLD", 2)
    assert viewer.world.position.origin == approx(START)


def test_a_login_that_lost_the_players_object_plays_from_the_first_move(view):
    report = m.MoveToState(held_keys(0x3D, 0, running=True), m.Position(FIELD, START), m.Stamps())
    viewer = view(*login()[:2], (1, report), said(9, "end"))
    assert (viewer.game.login.phase.name, viewer.replay.position) == ("IN_WORLD", 1)
    assert viewer.world.position.origin == approx(START)
