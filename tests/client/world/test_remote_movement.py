import math
from itertools import pairwise

import pytest
from pytest import approx

from client.net import messages as m
from client.world.controls import MovementKey
from client.world.targets import Target
from importer.records.hooks import CallScriptHook
from importer.records.particles import PhysicsScriptTable
from importer.scene.vectors import heading_of
from tests.support.net.captures import from_server
from tests.support.world.scripted_world import PLAYER, VIEW, ScriptedWorld, doing
from tests.support.world.toy_world import BLOCK, RED, ToyWorld

FIELD, START = 0xA9B40019, (84.0, 7.1, 94.005)
OTHER, ITEM, DOOR = 0x80000001, 0x80000002, 0x7A9B401A
DUNGEON = 0x019E0114, (10.0, -40.0, 0.005)
SHUT, OPEN = 0x10008, 0x1000C


@pytest.fixture
def sim(sample):
    return ScriptedWorld(sample).enter(FIELD, START)


def add_door(sim, state=SHUT, command=0x0C):
    sim.create(
        DOOR, 0xA9B40022, (97.49, 36.0, 94.0), 90, name="Door", flags=m.ObjectFlag.DOOR | m.ObjectFlag.STUCK,
        setup=0x020019FF, motion_table=0x09000202, state=state, motion=doing(command),
    )  # fmt: skip


def path_of(sim, guid, seconds):
    return [(sim.run(1 / 30), sim.actor(guid).origin)[1] for _ in range(round(seconds * 30))]


@pytest.mark.parametrize("gravity", [0, 0x400], ids=["following the ground", "colliding"])
def test_a_walker_goes_on_between_reports_and_corrections_are_smooth(sim, gravity):
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005), 90, state=0x18 | gravity)
    sim.motion(OTHER, doing(0x05))
    path = path_of(sim, OTHER, 2)
    assert path[-1][0] > 84
    x, y, z = path[-1]
    sim.position(OTHER, FIELD, (x - 1, y + 1, z), 90)
    path += path_of(sim, OTHER, 2)
    assert max(math.dist(a, b) for a, b in pairwise(path)) < 0.35
    assert path[-1][1:] == approx((y + 1, z), abs=0.01)


def test_a_near_runner_stops_at_a_wall(sample):
    sim = ScriptedWorld(sample).enter(0xA9B4001A, (92.0, 33.0, 94.005))
    sim.creature(OTHER, 0xA9B4001A, (94.0, 33.5, 94.005), 90)
    sim.motion(OTHER, doing(0x07))
    assert path_of(sim, OTHER, 3)[-1][0] < 97.5


def test_a_creature_carries_out_its_move_to_and_stops_short_of_its_target(sim):
    sim.creature(OTHER, FIELD, (84.0, 20.0, 94.005))
    order = m.Motion(6, target=PLAYER, cell=FIELD, origin=START, params=0x1EE0F, distance_to_object=0.6)
    sim.motion(OTHER, order)
    sim.run(10)
    assert 1.0 < sim.world.distance_to(OTHER) < 2.2
    assert heading_of(sim.actor(OTHER).rotation) == approx(180, abs=1)


def test_anothers_jump_is_an_arc(sim):
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005))
    sim.run(0.5)
    sim.tell(m.VectorUpdate(OTHER, (2.0, 0.0, 4.9), (0.0, 0.0, 0.0), 0, 1))
    path = path_of(sim, OTHER, 2)
    assert max(z for _, _, z in path) == approx(94.005 + 4.9**2 / 19.6, abs=0.01)
    assert path[-1] == approx((82, 4, 94.005), abs=0.1)


def test_the_take_off_that_ace_reports_after_a_running_jump_does_not_end_it(sim):
    start, velocity = (80.0, 4.0, 94.005), (2.0, 0.0, 4.9)
    sim.creature(OTHER, FIELD, start)
    sim.run(0.5)
    sim.tell(m.VectorUpdate(OTHER, velocity, (0.0, 0.0, 0.0), 0, 1))
    report = m.UpdatePosition.at(OTHER, m.Position(FIELD, start), m.Stamps(), sim.count())
    report.velocity, report.on_ground = velocity, True
    sim.tell(report)
    assert max(z for _, _, z in path_of(sim, OTHER, 2)) == approx(94.005 + 4.9**2 / 19.6, abs=0.01)


def test_another_who_is_teleported_in_mid_errand_stays_where_they_arrive(sim):
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005))
    sim.motion(OTHER, m.Motion(m.MovementType.MOVE_TO_POSITION, cell=FIELD, origin=(74.0, 4.0, 94.0), speed=1.0))
    assert path_of(sim, OTHER, 1.5)[-1][0] < 79.5
    sim.position(OTHER, FIELD, (90.0, 4.0, 94.005), teleport=1)
    assert path_of(sim, OTHER, 2)[-1] == approx((90, 4, 94.005), abs=0.5)


def test_a_bolt_flies_until_it_meets_a_wall(sim):
    sim.create(ITEM, 0xA9B4001A, (87.0, 33.5, 96.9), setup=0x02000001, state=0x28B48, velocity=(15.0, 0.0, 0.0))
    assert path_of(sim, ITEM, 0.2)[-1] == approx((90, 33.5, 96.9), abs=1e-3)
    assert path_of(sim, ITEM, 2)[-1][0] == approx(97.5, abs=0.6)


def test_a_door_swings_with_its_sound_and_one_seen_open_starts_open(sim, sample):
    add_door(sim)
    shut = sim.actor(DOOR).frame
    sim.motion(DOOR, doing(0x0B))
    frames = [(sim.run(0.1), sim.actor(DOOR).frame)[1] for _ in range(30)]
    assert shut < frames[1] < frames[3] < frames[-1]
    assert any("Sound" in type(hook).__name__ for hook in sim.actor(DOOR).pending_hooks)
    later = ScriptedWorld(sample).enter(FIELD, START)
    add_door(later, OPEN, 0x0B)
    assert later.actor(DOOR).frame == approx(frames[-1])


@pytest.mark.parametrize(("state", "passable"), [(SHUT, False), (SHUT | 0x10, False), (OPEN, True)])
def test_ethereal_alone_makes_a_door_passable(sample, state, passable):
    sim = ScriptedWorld(sample).enter(0xA9B4001A, (95.0, 36.0, 94.005), 90)
    add_door(sim)
    sim.state(DOOR, state)
    cell, (x, _, _), _ = sim.press(MovementKey.FORWARD, 0.8)
    assert (x > 99, cell & 0xFFFF >= 0x100) == (passable, passable)


@pytest.mark.parametrize(
    ("theirs", "mine", "passable"),
    [(0, 0, False), (0x8, 0, True), (0x28, 0, True), (0x28, 0x20, False), (0x2000008, 0x20, True)],
)
def test_people_are_solid_but_players_only_to_killers_of_their_kind(sim, theirs, mine, passable):
    sim.game.player.desc.object_flags |= mine
    sim.creature(OTHER, FIELD, (84.0, 10.0, 94.005), flags=theirs)
    assert (sim.press(MovementKey.FORWARD, 1).origin[1] > 10) == passable


def test_a_held_item_may_come_before_its_holder_and_be_put_away_and_dropped(sim):
    sim.create(ITEM, 0, None, setup=0x02000001, parent=m.Attachment(OTHER, 1), placement=1)
    assert sim.actor(ITEM) is None
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005))
    held = sim.actor(ITEM)
    assert (held.holder, held.holding_location, held.placement) == (OTHER, 1, 1)
    sim.tell(m.PickupEvent(ITEM, 0, sim.count()))
    assert sim.actor(ITEM) is None
    sim.position(ITEM, FIELD, (81.0, 4.0, 94.0))
    assert (sim.actor(ITEM).holder, sim.actor(ITEM).origin) == (0, approx((81, 4, 94)))


def test_the_figure_wears_and_holds_what_the_player_does(sim):
    sim.create(ITEM, 0, None, setup=0x02000001)
    sim.tell(m.ParentEvent(PLAYER, ITEM, 3, 6, 0, sim.count()))
    mesh = sim.world.player.entity.setup.part_ids[0]
    swaps = [m.PartSwap(9, mesh), m.PartSwap(8, 0x0100FFFF)]  # The dats lack the second, so that part stays.
    sim.tell(m.ObjDescEvent(PLAYER, m.ModelDesc(parts=swaps), 0, sim.count()))
    sim.press(MovementKey.FORWARD, 0.5)
    figure, shield = sim.world.paperdoll()
    assert (figure.origin, figure.appearance.part_swaps) == ((0, 0, 0), ((9, mesh),))
    assert (shield.holder, shield.holding_location, shield.placement) == (PLAYER, 3, 6)


def test_hidden_things_are_not_drawn(sim):
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005), state=0x404410)
    assert sim.actor(OTHER) is None
    sim.state(OTHER, 0x400408)
    assert sim.actor(OTHER)


def test_only_what_the_server_has_stopped_tracking_is_forgotten(sim):
    sim.creature(OTHER, 0xABB40001, (5.0, 5.0, 94.0))
    sim.create(ITEM, 0, None, setup=0x02000001, parent=m.Attachment(OTHER, 1))
    sim.creature(DOOR, 0xAAB50001, (5.0, 5.0, 94.0))
    sim.run(26, rate=2)
    assert OTHER in sim.game.objects
    sim.run(6, rate=2)
    assert {thing.guid for thing in sim.game.objects} == {PLAYER, DOOR}
    assert {actor.guid for actor in sim.world.actors()} == {PLAYER, DOOR}


def test_a_whole_town_is_forgotten_a_part_at_a_time(sim):
    for number in range(100):
        sim.create(OTHER + number, 0xABB40001, (5.0, 5.0, 94.0))
    sim.run(26, rate=2)
    left = [len(sim.game.objects) for _ in range(12) if sim.run(0.25, rate=4)]
    assert (left[0], left[-1]) == (101, 1)
    assert max(before - after for before, after in pairwise(left)) == 32


def test_something_far_off_blocks_as_soon_as_the_server_moves_it_near(sim):
    sim.creature(OTHER, FIELD, (84.0, 150.0, 94.005))
    sim.run(0.3)
    box = sim.world.player.entity.body.reach(2.0, 0.0, 0.0)
    assert not sim.world.entity_table.obstacles(box)
    sim.position(OTHER, FIELD, (84.0, 8.0, 94.005))
    assert sim.world.entity_table.obstacles(box)


@pytest.mark.parametrize("bad", [math.nan, math.inf, 3e38])
def test_absurd_numbers_from_the_server_break_nothing(sim, bad):
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005))
    sim.creature(ITEM, FIELD, (84.0, 8.0, 94.005), scale=bad)
    sim.creature(DOOR, FIELD, (bad, 4.0, 94.005))
    for guid in OTHER, PLAYER:
        for motion in (
            doing(0x07, bad, turn_command=0x0D, turn_speed=bad, commands=[m.MotionCommand(0x87, 1, bad)]),
            m.Motion(7, cell=FIELD, origin=(bad, 0.0, 0.0), speed=bad, run_rate=bad),
            m.Motion(9, desired_heading=bad),
        ):
            sim.motion(guid, motion)
            sim.run(0.3)
            sim.tell(m.VectorUpdate(guid, (bad, bad, bad), (bad, 0.0, 0.0), 0, sim.count()))
            sim.run(0.3)
    sim.world.pick(640, 360, *VIEW)
    assert all(math.isfinite(value) for actor in sim.world.actors() for value in (*actor.origin, *actor.rotation))
    assert sim.world.position.origin == approx(START, abs=20)


def test_leaving_the_world_empties_it(sim):
    sim.game.leave_world()
    sim.run(0.1)
    assert (sim.world.actors(), sim.world.camera(), sim.world.ready) == ([], None, False)
    assert sim.enter(FIELD, START).world.ready


def test_a_real_login_in_a_town_that_the_dats_lack_gives_actors_and_no_error(sample):
    sim = ScriptedWorld(sample)
    for data in from_server("holtburger/server_messages"):
        sim.game.receive(data)
        sim.run(0.05)
        sim.world.camera()
    assert len(sim.world.actors()) > 50
    assert sim.world.select_nearest(Target.ANY)
    assert sim.taken(m.LoginComplete)


def test_a_walker_too_far_off_to_collide_still_changes_rooms_and_stays_within_them(sample):
    sim = ScriptedWorld(sample).enter(*DUNGEON)
    sim.creature(OTHER, 0x019E0114, (10.0, -40.0, 0.005), 90, state=0x18)
    sim.motion(OTHER, doing(0x05))
    sim.run(20)
    actor = sim.actor(OTHER)
    centre, radius = sim.world.landscape.room(actor.cell).bounds
    assert actor.cell != 0x019E0114
    assert math.dist(centre, actor.origin) < radius + 1


def test_a_servers_effect_cues_the_script_of_its_strength(sim, sample):
    table = sample.load(PhysicsScriptTable, 0x34000004)
    kind, choices = next(iter(table.scripts.items()))
    sim.creature(OTHER, FIELD, (80.0, 4.0, 94.005), effect_table=table.id)
    sim.tell(m.PlayEffect(OTHER, kind, choices[0].mod), m.PlayEffect(OTHER, 0xFFFF))
    assert list(sim.actor(OTHER).pending_hooks) == [CallScriptHook(choices[0].script_id)]


def test_the_retail_clients_login_capture_is_replayed(sample):
    sim = ScriptedWorld(sample)
    for data in from_server("gromnie/public_enter_world"):
        sim.game.receive(data)
        sim.run(0.02)
    assert sim.world.ready
    assert sim.world.camera().cell >> 16 == sim.game.player.physics.position.cell >> 16
    assert sim.world.actors() == []  # it ends with the player still hidden, and all else is in the packs


@pytest.mark.parametrize("striker", [OTHER, PLAYER])
def test_whoever_strikes_keeps_to_its_foe_for_a_second(sim, striker):
    sim.creature(OTHER, FIELD, (87.0, 7.1, 94.005))
    blow = doing(0x62)
    blow.motion_flags, blow.sticky = 1, OTHER + PLAYER - striker
    sim.motion(striker, blow)
    sim.run(0.9)
    radius = sim.world.player.entity.radius
    assert sim.world.distance_to(OTHER) == approx(2 * radius + 0.3, abs=0.01)
    assert sim.world.position_of(striker).heading == approx(90 if striker == PLAYER else 270, abs=1)
    sim.run(0.2)
    sim.position(OTHER, FIELD, (90.0, 7.1, 94.005))
    assert (sim.run(0.5), sim.world.distance_to(OTHER))[1] > 3


def test_a_sticky_move_to_goes_on_following_after_it_arrives(sim):
    sim.creature(OTHER, FIELD, (84.0, 5.0, 94.005))
    sim.motion(OTHER, m.Motion(6, target=PLAYER, cell=FIELD, origin=START, params=0x1EE8F, distance_to_object=1.5))
    sim.press(MovementKey.FORWARD, 0.8)
    assert sim.world.distance_to(OTHER) < 2 < sim.world.position.origin[1] - START[1]


def test_a_bolt_that_has_struck_is_not_drawn_but_stays_for_its_blast(sim):
    """ACE sets NO_DRAW first, and only then plays the explosion."""
    sim.create(ITEM, FIELD, START, setup=0x02000001, state=0x28B48, effect_table=0x34000004)
    sim.state(ITEM, 0x128374)
    sim.tell(m.PlayEffect(ITEM, 0x05))
    assert (sim.actor(ITEM).translucency, len(sim.actor(ITEM).pending_hooks)) == (1, 1)


def test_root_motion_carries_only_creatures(sim):
    sim.create(ITEM, FIELD, (80.0, 4.0, 94.0), setup=0x02000001, motion_table=0x09000001, motion=doing(0x05))
    assert path_of(sim, ITEM, 1)[-1] == approx((80, 4, 94))


@pytest.mark.parametrize(
    ("cell", "kept"), [(0x102, {0x103}), (0x100, {0x100, 0x101, 0x001}), (0x001, {0x100, 0x101, 0x001})]
)
def test_rooms_are_forgotten_by_aces_rule_of_visible_cells(tmp_path, cell, kept):
    toy, block = ToyWorld(), BLOCK << 16
    for number in 0x102, 0x103, 0x104:
        toy.room(block | number, (0, number, -20), toy.surface(RED), flags=0)
    toy.cell[block | 0x102].visible_cells = [0x103]
    with toy.open(tmp_path) as dats:
        sim = ScriptedWorld(dats).enter(
            block | cell, {0x102: (0, 0x102, -20), 0x100: (95, 95, 10), 1: (5, 5, 10)}[cell]
        )
        for number in 0x001, 0x100, 0x101, 0x103, 0x104:
            sim.create(number, block | number, (5.0, 5.0, 10.0))
        sim.run(32, rate=2)
    assert {thing.guid for thing in sim.game.objects} == {PLAYER, *kept}


def test_what_was_left_in_the_next_block_does_not_stand_in_a_dungeon_that_reaches_into_it(sample):
    sim = ScriptedWorld(sample).enter(*DUNGEON)
    sim.creature(OTHER, 0x019D0007, (10.0, 153.5, 0.005))
    sim.run(0.3)
    assert (sim.actor(OTHER), sim.world.select_nearest(), sim.world.distance_to(OTHER)) == (None, None, 1.5)
    assert sim.press(MovementKey.FORWARD, 0.7).origin[1] > -38


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_distant_move_thirty_times_a_second_at_least_and_keep_pace_with_the_near(sim, rate):
    near, far = OTHER, OTHER + 1
    for guid, x in (near, 80.0), (far, 50.0):
        sim.creature(guid, FIELD, (x, 2.0, 94.005), 0, state=0x18)
        sim.motion(guid, doing(0x05))
    sim.run(0.5, rate)
    places = [(sim.run(1 / rate, rate), sim.actor(near).origin[1], sim.actor(far).origin[1]) for _ in range(rate)]
    _, near_path, far_path = zip(*places, strict=True)
    assert len(set(near_path)) == rate
    assert 30 <= len(set(far_path)) <= 37
    assert far_path == approx(near_path, abs=0.1)
