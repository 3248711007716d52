import math

import pytest
from pytest import approx

from client.game.events import Posed
from client.net import messages as m
from client.world.controls import MovementKey
from client.world.move_to import MoveTo
from importer.scene.coordinates import relative_point
from importer.scene.vectors import from_heading
from tests.support.world.scripted_world import PLAYER, ScriptedWorld, doing

FIELD, START = 0xA9B40019, (84.0, 7.1, 94.005)
RUN_RATE = 2.375
SIGN = 0x7A9B4F01
DEFAULT_PARAMS = 0x1EE0F


@pytest.fixture
def sim(sample):
    sim = ScriptedWorld(sample).enter(FIELD, START)
    assert len(sim.taken(m.LoginComplete)) == 1
    return sim


def move_to(target=0, origin=START, stop=0.6, params=DEFAULT_PARAMS):
    kind = m.MovementType.MOVE_TO_OBJECT if target else m.MovementType.MOVE_TO_POSITION
    return m.Motion(kind, target=target, cell=FIELD, origin=origin, params=params, distance_to_object=stop)


def test_standing_still_sends_nothing(sim):
    assert sim.run(5).origin == approx(START, abs=1e-3)
    assert sim.taken() == []


@pytest.mark.parametrize("rate", [10, 144])
def test_running_covers_four_metres_a_second_times_the_run_rate_at_any_frame_rate(sim, rate):
    sim.world.hold(MovementKey.FORWARD, True)
    first, second = sim.run(0.5, rate), sim.run(0.5, rate)
    assert second.origin[1] - first.origin[1] == approx(2 * RUN_RATE, rel=0.01)


def test_a_run_is_reported_as_keys_then_once_a_second_then_on_stopping(sim):
    sim.press(MovementKey.FORWARD, 1.5)
    end = sim.run(2)
    sent = sim.taken()
    assert [type(message) for message in sent] == [
        m.MoveToState, m.AutonomousPosition, m.MoveToState, m.AutonomousPosition
    ]  # fmt: skip
    assert sent[0].keys == m.HeldKeys(hold_key=2, forward_command=0x45000005)
    assert sent[2].keys == m.HeldKeys()
    assert (sent[-1].position.cell, sent[-1].position.origin) == (end.cell, approx(end.origin, abs=0.01))


@pytest.mark.parametrize(
    ("control", "field", "command", "east", "north", "turn"),
    [
        (MovementKey.BACKWARD, "forward_command", 0x45000006, 0, -1, 0),
        (MovementKey.SIDESTEP_LEFT, "sidestep_command", 0x65000010, -1, 0, 0),
        (MovementKey.SIDESTEP_RIGHT, "sidestep_command", 0x6500000F, 1, 0, 0),
        (MovementKey.TURN_LEFT, "turn_command", 0x6500000E, 0, 0, -1),
        (MovementKey.TURN_RIGHT, "turn_command", 0x6500000D, 0, 0, 1),
    ],
)
def test_each_key_goes_its_way_and_sends_its_command(sim, control, field, command, east, north, turn):
    sim.world.hold(MovementKey.WALK, True)
    _, (x, y, _), heading = sim.press(control, 1)
    moved = x - START[0], y - START[1], math.sin(math.radians(heading))
    assert [round(value / max(0.5, abs(value))) for value in moved] == [east, north, turn]
    assert sim.taken(m.MoveToState)[0].keys == m.HeldKeys(**{field: command})


def test_echoes_of_our_own_reports_do_not_pull_us_back(sim):
    here = sim.press(MovementKey.FORWARD, 1)
    sim.position(PLAYER, FIELD, START)
    sim.motion(PLAYER, doing(0x07, 4.5), autonomous=True)
    assert sim.run(1).origin == approx(here.origin, abs=1.5)


def test_a_forced_position_is_obeyed_and_its_counter_echoed(sim):
    sim.position(PLAYER, FIELD, (80.0, 5.0, 94.005), force_position=1)
    assert sim.world.position.origin == approx((80, 5, 94.005), abs=1e-3)
    sim.press(MovementKey.FORWARD, 0.1)
    assert {message.stamps.force_position for message in sim.taken()} == {1}


def test_a_teleport_passes_through_portal_space(sim):
    sim.world.hold(MovementKey.FORWARD, True)
    sim.tell(m.PlayerTeleport(1))
    sim.run(3)
    assert (sim.world.in_portal_space, sim.taken()) == (True, [])
    sim.position(PLAYER, 0x019E0114, (10.0, -40.0, 0.005), teleport=1)
    sim.run(0.6)
    done, keys, *_ = sim.taken()
    assert (done, keys.position.cell, keys.stamps.teleport) == (m.LoginComplete(), 0x019E0114, 1)
    assert keys.position.origin[1] == approx(-40)
    assert sim.world.camera().cell >> 16 == 0x019E


def test_a_jump_is_charged_reported_and_lands(sim):
    sim.world.hold(MovementKey.JUMP, True)
    sim.run(0.5)
    assert sim.world.jump_charge == approx(0.5)
    sim.world.hold(MovementKey.JUMP, False)
    (jump,) = sim.taken(m.Jump)
    assert (jump.power, *jump.velocity) == approx((0.5, 0, 0, 4.00375), abs=1e-4)
    sim.world.hold(MovementKey.SIDESTEP_LEFT, True)
    top = sim.run(0.4)
    assert top.origin == approx((84, 7.1, 94.005 + 0.818), abs=0.01)  # there is no steering in the air
    assert sim.taken(m.AutonomousPosition) == []
    sim.run(0.5)
    assert sim.taken(m.AutonomousPosition)[0].on_ground


def test_keys_pressed_while_charging_from_a_standstill_only_aim_the_jump(sim):
    sim.world.hold(MovementKey.JUMP, True)
    sim.world.hold(MovementKey.FORWARD, True)
    assert sim.run(1).origin == approx(START, abs=1e-3)
    assert sim.taken(m.MoveToState)[-1].contact == 3
    sim.world.hold(MovementKey.JUMP, False)
    assert sim.taken(m.Jump)[0].velocity == approx((0, 4 * RUN_RATE, 5.66216), abs=1e-4)


def test_keys_held_through_a_jump_are_sent_again_on_landing_as_ace_shows_a_jumper_stopped(sim):
    sim.world.hold(MovementKey.FORWARD, True)
    sim.run(0.3)
    (running,) = sim.taken(m.MoveToState)
    sim.world.player.jump(0.3)
    sim.taken()
    sim.run(1)
    again, landed, *_ = sim.taken()
    assert (again.keys, again.contact, type(landed)) == (running.keys, 1, m.AutonomousPosition)


def test_a_walk_of_our_own_reports_its_course_as_soon_as_it_is_on_it(sim):
    sim.world.player.start_move_to(MoveTo(relative_point(FIELD, (94.0, 7.1, 94.0), 0)))
    sim.run(0.9)
    (report,) = sim.taken(m.AutonomousPosition)
    assert report.position.rotation == approx(from_heading(90), abs=0.03)


def test_a_walk_of_our_own_ends_with_a_position_as_ace_drops_one_that_keys_follow(sim):
    sim.world.player.start_move_to(MoveTo(relative_point(FIELD, (88.0, 4.0, 94.0), 0)))
    sim.run(5)
    assert [type(message) for message in sim.taken()[-2:]] == [m.MoveToState, m.AutonomousPosition]


def test_one_who_runs_into_a_portal_and_lets_go_is_reported_to_have_stopped(sim):
    sim.world.hold(MovementKey.FORWARD, True)
    sim.run(0.3)
    sim.tell(m.PlayerTeleport(1))
    sim.position(PLAYER, FIELD, START, teleport=1)
    sim.world.release_all()
    sim.taken()
    sim.run(1)
    assert [report.keys.forward_command for report in sim.taken(m.MoveToState)] == [0]


def test_the_overloaded_cannot_jump(sim):
    sim.game.character.properties.ints[m.IntProperty.BURDEN] = 99999
    assert not sim.world.player.jump(1)
    assert "encumbered" in sim.game.chat.lines[-1].text


def test_the_servers_move_to_is_walked_and_reported_by_position_alone(sim):
    sim.creature(SIGN, FIELD, (90.0, 4.0, 94.005))
    sim.motion(PLAYER, move_to(SIGN))
    sim.run(6)
    sent = sim.taken()
    assert {type(message) for message in sent} == {m.AutonomousPosition}  # any other would call the errand off
    radius = sim.world.player.entity.radius
    assert -0.5 < math.dist(sent[-1].position.origin, (90, 4, 94.005)) - 2 * radius < 0.6


def test_a_move_to_a_point_is_not_overshot_at_a_run(sim):
    sim.motion(PLAYER, move_to(origin=(84.0, 19.0, 94.0), stop=0.0, params=DEFAULT_PARAMS | 0x10))
    assert sim.run(3, rate=10).origin[:2] == approx((84, 19), abs=0.3)


def test_a_key_calls_off_the_servers_move_to(sim):
    sim.motion(PLAYER, move_to(origin=(84.0, 30.0, 94.0)))
    sim.run(0.5)
    sim.press(MovementKey.TURN_LEFT, 0.1)
    assert sim.run(5).origin[1] < 10
    assert sim.taken(m.MoveToState)


def test_the_servers_turns_are_made(sim):
    sim.motion(PLAYER, m.Motion(m.MovementType.TURN_TO_HEADING, desired_heading=250.0))
    assert sim.run(2).heading == approx(250)
    sim.creature(SIGN, FIELD, (90.0, 7.1, 94.005))
    sim.motion(PLAYER, m.Motion(m.MovementType.TURN_TO_OBJECT, target=SIGN))
    assert sim.run(2).heading == approx(90, abs=0.01)
    assert sim.taken(m.MoveToState) == []


def test_a_new_stance_is_not_reported_back_but_goes_with_the_next_keys(sim):
    sim.motion(PLAYER, m.Motion(stance=0x3E, state=m.MotionState(style=0x3E)))
    sim.run(1)
    assert sim.taken(m.MoveToState) == []
    sim.press(MovementKey.FORWARD, 0.1)
    assert sim.taken(m.MoveToState)[0].keys.stance == 0x8000003E


def test_the_dead_do_not_walk(sim):
    sim.motion(PLAYER, doing(0x11))
    assert sim.press(MovementKey.FORWARD, 1).origin == approx(START, abs=1e-3)


def test_touching_a_portal_is_reported_at_once(sim):
    sim.create(SIGN, FIELD, (84.0, 11.0, 94.0), setup=0x02000001, flags=m.ObjectFlag.PORTAL, state=0xC0C)
    sim.press(MovementKey.FORWARD, 0.9)
    assert any(abs(report.position.origin[1] - 11) < 0.96 for report in sim.taken(m.AutonomousPosition))


def test_without_models_or_land_the_player_still_moves_at_the_nominal_speed(conformance):
    sim = ScriptedWorld(conformance)
    sim.tell(m.PlayerCreate(PLAYER))
    sim.creature(PLAYER, 0x12340001, (5.0, 5.0, 30.0), setup=0x0200FFFF, motion_table=0x0900FFFF)
    sim.run(0.1)
    assert sim.press(MovementKey.FORWARD, 2).origin == approx((5, 13, 30))


def test_a_long_pause_is_not_caught_up_on(sim):
    sim.world.hold(MovementKey.FORWARD, True)
    assert sim.run(5, rate=0.2).origin == approx(START, abs=1e-3)


def test_a_dungeon_is_reported_in_its_own_block_beyond_192_metres(sample):
    room = ScriptedWorld(sample).world.landscape.room_at(0x019E, (190.0, -40.0, -5.0))
    sim = ScriptedWorld(sample).enter(room.cell, (190.0, -40.0, -5.995), 90)
    sim.press(MovementKey.FORWARD, 2)
    cell, (x, y, z), _ = sim.taken(m.AutonomousPosition)[-1].position
    assert (cell >> 16, y, z) == (0x019E, approx(-40), approx(-5.995))
    assert x > 200
    assert sim.world.camera().eye[0] > 192


@pytest.mark.parametrize(
    ("cell", "origin", "block", "indoors"),
    [
        (0x019E0114, (200.0, -40.0, -5.995), 0x019E, True),
        (0x019E0114, (-50.0, 50.0, 0.005), 0x019E, True),
        (0xA9B40155, START, 0xA9B4, False),
        (0xAAB50039, (170.0, 10.0, 200.0), 0xAAB5, False),
    ],
    ids=["in a far room", "in no room", "outside the house", "at sea"],
)
def test_wherever_the_server_puts_the_player_it_can_walk(sample, cell, origin, block, indoors):
    sim = ScriptedWorld(sample).enter(cell, origin, 90)
    before = sim.run(1)
    after = sim.press(MovementKey.FORWARD, 0.4)
    assert (after.cell >> 16, after.cell & 0xFFFF >= 0x100) == (block, indoors)
    assert after.origin[0] > before.origin[0] + 1
    assert after.origin[2] == approx(before.origin[2], abs=0.01)


def test_the_rest_of_a_recalls_gesture_is_not_played_on_arrival(sim):
    sim.motion(PLAYER, doing(commands=[m.MotionCommand(0x57, 1, 0.1)]))
    assert sim.world.player.entity.sequencer.in_link
    sim.tell(m.PlayerTeleport(1))
    assert not sim.world.player.entity.sequencer.in_link


def test_a_negative_use_radius_is_walked_into(sim):
    sim.creature(SIGN, FIELD, (84.0, 12.0, 94.005), state=0x4)
    sim.motion(PLAYER, move_to(SIGN, stop=-0.1))
    sim.run(4)
    assert sim.world.distance_to(SIGN) - 2 * sim.world.player.entity.radius < -0.1


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        (0x13000087, m.HeldKeys(commands=[m.MotionCommand(0x87, 0x8001)])),
        (0x41000013, m.HeldKeys(forward_command=0x41000013)),
    ],
    ids=["a wave", "sitting"],
)
def test_a_chat_pose_is_played_and_sent_once(sim, command, keys):
    idle = sim.actor(PLAYER).animation_id
    sim.game.publish(Posed(command))
    sim.run(0.3)
    assert [message.keys for message in sim.taken(m.MoveToState)] == [keys]
    assert sim.actor(PLAYER).animation_id != idle
    assert sim.press(MovementKey.FORWARD, 4).origin[1] > START[1] + 5
