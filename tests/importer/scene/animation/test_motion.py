import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from importer.dat import open_dats
from importer.dat.writer import write_dat
from importer.records.animation import Animation
from importer.records.binary import encode
from importer.records.hooks import SoundHook
from importer.records.motion import Clip, MotionData, MotionTable, motion_key
from importer.scene.animation.motion import Gait, Sequencer
from importer.scene.animation.motion_table import OFF, ON, READY, RUN_FORWARD, WALK_FORWARD, ResolvedMotionTable
from importer.scene.models.actor import Actor

PEACE, SWORD, BOW = 0x8000003D, 0x8000003E, 0x8000003F
REST, WALK, RUN, TURN, SIDESTEP, WAVE = 0x41000003, 0x45000005, 0x44000007, 0x6500000D, 0x6500000F, 0x13000087
IDLE, SET_OFF, STRIDE, WAVING, SWING, DRAW, GUARD, AIM, SHUFFLE, MISSING = range(0x03000001, 0x0300000B)


def entry(*clips, **more):
    return MotionData([clip if isinstance(clip, Clip) else Clip(clip, framerate=10) for clip in clips], **more)


PERSON = MotionTable(
    0x09000001,
    style_defaults={PEACE: REST, SWORD: REST, BOW: REST},
    cycles={
        motion_key(PEACE, REST): entry(IDLE),
        motion_key(PEACE, WALK): entry(STRIDE),
        motion_key(PEACE, RUN): entry(SET_OFF, MISSING, Clip(SHUFFLE, 4, 99, 10), velocity=(0, 4, 0)),
        motion_key(PEACE, TURN): entry(SHUFFLE, omega=(0, 0, -1.5)),
        motion_key(SWORD, REST): entry(GUARD),
        motion_key(BOW, REST): entry(AIM),
    },
    modifiers={
        motion_key(0, TURN): entry(omega=(0, 0, -1.5)),
        motion_key(PEACE, SIDESTEP): entry(velocity=(1.25, 0, 0)),
    },
    links={
        motion_key(PEACE, REST): {WALK: entry(SET_OFF), WAVE: entry(WAVING), SWORD: entry(DRAW), BOW: entry(SWING)},
        motion_key(PEACE, WALK): {REST: entry(Clip(SET_OFF, framerate=-10))},
        motion_key(SWORD, 0): {PEACE: entry(Clip(DRAW, framerate=-10))},
    },
)
DOOR = MotionTable(
    0x09000202,
    style_defaults={PEACE: 0x4000000C},
    cycles={motion_key(PEACE, OFF): entry(Clip(SWING, 0, 0, 0)), motion_key(PEACE, ON): entry(Clip(SWING, 9, -1, 0))},
    links={
        motion_key(PEACE, OFF): {0x4000000B: entry(SWING)},
        motion_key(PEACE, ON): {0x4000000C: entry(Clip(SWING, framerate=-10))},
    },
)


@pytest.fixture(scope="module")
def dats(tmp_path_factory):
    """Every animation lasts one second at ten frames a second."""
    still = np.tile(np.array([0, 0, 0, 1, 0, 0, 0], np.float32), (10, 1))
    animations = {n: Animation(n, still[:, None]) for n in range(IDLE, MISSING)}
    animations[STRIDE].pos_frames = still + np.array([0, 0.26, 0, 0, 0, 0, 0], np.float32)
    animations[SWING].hooks = {0: [SoundHook(1, direction=1), SoundHook(2, direction=-1)], 9: [SoundHook(3)]}
    folder = tmp_path_factory.mktemp("motion")
    write_dat(folder / "client_portal.dat", "portal", {n: encode(record) for n, record in animations.items()})
    with open_dats(folder) as dats:
        yield dats


def shown(sequencer, seconds):
    """The animation seen in the middle of each of the next seconds."""
    seen = []
    for _ in range(seconds):
        sequencer.advance(0.5)
        seen.append(sequencer.animation_id)
        sequencer.advance(0.5)
    return seen


def test_a_change_plays_the_link_and_then_loops_the_cycle(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON))
    person.play(Gait(forward=WALK_FORWARD))
    assert shown(person, 3) == [SET_OFF, STRIDE, STRIDE]


def test_leftover_time_carries_into_the_next_animation(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON))
    person.play(Gait(forward=WALK_FORWARD))
    assert person.advance(2.25) == approx((0, 2.6 * 1.25, 0, 0))
    assert (person.animation_id, person.frame) == (STRIDE, approx(2.5))


def test_a_new_speed_only_changes_the_rate(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON), Gait(forward=WALK_FORWARD))
    person.advance(0.2)
    person.play(Gait(forward=WALK_FORWARD, forward_speed=2))
    person.advance(0.2)
    assert (person.animation_id, person.frame) == (STRIDE, approx(6))


def test_walking_backwards_reverses_the_frames_and_the_root_motion(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON), Gait(forward=WALK_FORWARD, forward_speed=-0.65))
    assert person.advance(1)[1] == approx(-2.6 * 0.65, abs=1e-3)
    assert person.frame == approx(3.5, abs=1e-3)


def test_only_the_last_animation_of_a_cycle_loops_and_missing_ones_are_skipped(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON))
    person.play(Gait(forward=RUN_FORWARD))
    assert shown(person, 3) == [SET_OFF, SHUFFLE, SHUFFLE]
    assert 4 <= person.frame < 10


def test_a_turn_is_a_cycle_at_rest_and_a_modifier_on_the_move(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON), Gait(turn=-1))
    assert (person.advance(1), person.animation_id) == (approx((0, 0, 0, 1.5)), SHUFFLE)
    person.play(Gait(forward=RUN_FORWARD, forward_speed=2, sidestep=-2, turn=1))
    assert person.advance(0.1) == approx((-0.25, 0.8, 0, -0.15))


def test_an_action_goes_by_way_of_rest_and_the_cycle_resumes(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON), Gait(forward=WALK_FORWARD))
    assert person.act(WAVE & 0xFFFF)
    assert shown(person, 4) == [SET_OFF, WAVING, SET_OFF, STRIDE]
    assert not person.act(0x0999)


def test_a_change_of_style_without_a_direct_link_passes_through_the_default_style(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON), Gait(style=SWORD & 0xFFFF))
    person.play(Gait(style=BOW & 0xFFFF))
    assert shown(person, 3) == [DRAW, SWING, AIM]


def test_a_style_borrows_the_default_styles_cycle(dats):
    assert Sequencer(ResolvedMotionTable(dats, PERSON), Gait(SWORD & 0xFFFF, WALK_FORWARD)).animation_id == STRIDE


def test_tapping_a_key_does_not_pile_up_links(dats):
    person = Sequencer(ResolvedMotionTable(dats, PERSON))
    for _ in range(5):
        person.play(Gait(forward=WALK_FORWARD))
        person.play(Gait())
    assert shown(person, 3) == [SET_OFF, SET_OFF, IDLE]


def test_a_door_rests_shut_swings_both_ways_and_fires_one_way_hooks(dats):
    door = Sequencer(ResolvedMotionTable(dats, DOOR), Gait(forward=READY))
    assert (door.advance(5), door.frame, door.substate) == (None, 0, OFF)
    door.play(Gait(forward=ON))
    door.advance(5)
    assert (door.frame, [hook.wave_id for hook in door.hooks]) == (9, [1])
    door.play(Gait(forward=OFF))
    door.advance(0.25)
    assert door.frame == approx(7.5, abs=1e-3)
    door.advance(5)
    assert (door.frame, [hook.wave_id for hook in door.hooks]) == (0, [1, 3])


@pytest.mark.parametrize(("rate", "fired"), [(10, [1, 1]), (-10, [3, 3])])
def test_the_frame_that_a_segment_ends_on_fires_nothing_as_in_ace(dats, rate, fired):
    cycles = {motion_key(PEACE, REST): entry(Clip(SWING, framerate=rate)), motion_key(PEACE, ON): entry(Clip(SWING, 9))}
    obj = Sequencer(ResolvedMotionTable(dats, MotionTable(0x09000003, cycles=cycles)))
    obj.advance(1.95)
    obj.play(Gait(forward=ON))
    obj.advance(1)
    assert [hook.wave_id for hook in obj.hooks] == fired


def test_a_pose_held_by_looping_one_frame_does_not_tremble(dats):
    table = MotionTable(0x09000003, cycles={motion_key(PEACE, REST): entry(Clip(SWING, 4, 4, 30))})
    sitter, actor = Sequencer(ResolvedMotionTable(dats, table)), Actor(1, 0)
    sitter.advance(0.02)
    sitter.show_on(actor)
    assert (actor.animation_id, actor.frame) == (SWING, 4)


def test_a_door_first_seen_open_does_not_swing(dats):
    door = Sequencer(ResolvedMotionTable(dats, DOOR), Gait(forward=ON))
    assert (door.frame, door.in_link, door.hooks) == (9, False, [])


def test_an_empty_table_shows_nothing(dats):
    nothing = Sequencer(ResolvedMotionTable(dats, MotionTable(0x09000003)), Gait(forward=RUN_FORWARD))
    assert (nothing.advance(1), nothing.animation_id) == (None, 0)


speeds = st.sampled_from([0.0, 1.0, -0.65, 4.5, -3.0, 1e6])
gaits = st.builds(
    Gait, st.sampled_from([0, 0x3D, 0x3E, 0x49]), st.sampled_from([0, 3, 5, 7, 11]), speeds, speeds, speeds
)


@given(orders=st.lists(st.tuples(gaits, st.sampled_from([0, 0x87]), st.floats(0, 2)), max_size=8))
def test_any_orders_keep_the_frame_within_its_animation(dats, conformance, orders):
    tables = [
        (dats, PERSON),
        (dats, DOOR),
        *((conformance, conformance.load(MotionTable, n)) for n in conformance.ids(MotionTable)),
    ]
    for source, table in tables:
        sequencer = Sequencer(ResolvedMotionTable(source, table))
        for gait, action, seconds in orders:
            sequencer.play(gait)
            sequencer.act(action)
            sequencer.advance(seconds)
            assert 0 <= sequencer.frame < source.load(Animation, sequencer.animation_id).frame_count
