import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.sandbox.world.entity import position_of
from tests.support.sandbox import MemorySandbox, Probe, names, only
from tests.support.sandbox_steps import AT_THE_DOOR, report, states

DOOR, PORTAL, LOCKED_CHEST, BOOK = catalog.INN_DOOR.guid, 0x7A9B4051, 0x7019E022, 0x80000113


def test_a_distant_use_waits_for_the_client_to_walk_there(probe):
    (order,) = probe.ask(m.Use(DOOR), seconds=3)
    assert (order.autonomous, order.motion.movement_type, order.motion.target) == (False, 6, DOOR)
    opened = probe.ask(report(AT_THE_DOOR), seconds=0.3)
    assert names(opened) == "UpdatePosition UseDone UpdateMotion SetState"
    assert (opened[2].motion.state.forward_command, opened[3].state) == (0x0B, 0x1000C)


@pytest.mark.parametrize("pressed_a_key", [True, False])
def test_an_approach_ends_on_a_key_press_or_after_fifteen_seconds(probe, pressed_a_key):
    probe.ask(m.Use(DOOR))
    keys = [m.MoveToState(m.HeldKeys(), probe.me.where, m.Stamps())]
    heard = probe.ask(*keys, seconds=0.3) if pressed_a_key else probe.ask(seconds=15.2)
    assert (heard[-1], states(heard)) == (m.UseDone(0), [])


def test_running_through_a_portal_teleports_and_positions_wait_for_login_complete(probe):
    probe.stand_by(PORTAL, north=-3)
    cell, (x, y, z), _ = probe.me.where
    heard = probe.ask(report(m.Position(cell, (x, y + 5, z))))
    assert names(heard).startswith("UpdatePosition PlayerTeleport UpdatePosition SetState CreateObject")
    assert (heard[2].cell, heard[2].teleport_seq) == (catalog.DUNGEON_ARRIVAL.cell, 1)
    step = probe.me.where._replace(origin=(10.0, -39.0, 0.0))
    assert probe.ask(report(step)) == []
    assert names(probe.ask(m.LoginComplete(), report(step), seconds=1)) == "SetState"  # The landblock was loading.
    assert names(probe.ask(report(step))) == "UpdatePosition"


@pytest.mark.parametrize(("away", "created_again"), [(10, False), (35, True)])
def test_the_town_is_created_again_only_after_it_has_been_forgotten(probe, away, created_again):
    probe.ask(m.Talk("@tele 0x019E0114"), m.LoginComplete(), seconds=away)
    back = probe.ask(m.RecallToLifestone(), seconds=20)
    assert probe.me.where == position_of(catalog.ARRIVAL)
    assert (DOOR in [weenie.guid for weenie in only(back, m.CreateObject)]) == created_again


def test_a_dungeon_hides_the_town_until_the_player_comes_out(sample):
    probe = Probe(MemorySandbox(sample, start="0x019E0114")).enter()
    assert DOOR not in [weenie.guid for weenie in only(probe.heard, m.CreateObject)]
    assert DOOR in [weenie.guid for weenie in only(probe.ask(m.Talk("@tele 42.1N,33.6E")), m.CreateObject)]


def test_impossible_moves_are_ignored_or_put_back(probe):
    ground = probe.me.where
    assert probe.ask(report(ground._replace(cell=0xADB40019))) == []
    probe.ask(report(ground))
    (update,) = probe.ask(report(ground._replace(origin=(84.0, 7.0, 110.0)), on_ground=False))
    assert (update.origin, update.force_position_seq) == (pytest.approx(ground.origin), 1)


def test_held_keys_come_back_as_an_autonomous_run(probe):
    echo = probe.ask(m.MoveToState(m.HeldKeys(2, forward_command=0x45000005), probe.me.where, m.Stamps()))[0]
    assert (echo.autonomous, echo.server_control_seq, echo.motion.state.forward_command) == (True, 0, 7)
