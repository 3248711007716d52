import math

import pytest
from pytest import approx

from client.physics import speeds
from client.physics.movement import move
from client.physics.shapes import Cylinder
from client.physics.sight import trace
from client.physics.space import Space
from importer.scene.coordinates import is_indoors
from importer.scene.terrain.landscape import Landscape
from tests.support.world import obstacle_course as lane
from tests.support.world.obstacle_course import GROUND, SOUTH, WEST, go, local, stand
from tests.support.world.random_walk import CollisionChecker, starts_in, wander

STANDING = 0.005  # the lower sphere reaches this far below the feet


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    with lane.build_course(tmp_path_factory.mktemp("course")) as dats:
        yield Space(Landscape(dats))


def near(*values, within=0.01):
    return approx(values, abs=within)


@pytest.mark.parametrize(
    ("burden", "rates"),
    [(0, [1, 1.55, 1.916667, 2.375, 2.65, 3.199450, 4.5]), (1.5, [1, 1.275, 1.458333, 1.6875, 1.825, 2.099725, 4.5])],
)
def test_run_rates_are_aces(burden, rates):
    assert [speeds.run_rate(skill, burden) for skill in (0, 50, 100, 200, 300, 799, 800)] == approx(rates, abs=1e-6)


@pytest.mark.parametrize(
    ("skill", "power", "burden", "height", "take_off"),
    [
        (0, 1, 0, 0.35, 2.61916),
        (100, 1, 0, 1.63571, 5.66216),
        (100, 0.5, 0, 0.81786, 4.00375),
        (300, 1, 0, 4.2125, 9.08653),
        (300, 1, 1.5, 2.10625, 6.42515),
    ],
)
def test_jumps_are_aces_and_reach_their_height(space, skill, power, burden, height, take_off):
    assert speeds.jump_height(skill, power, burden) == approx(height, abs=1e-5)
    assert speeds.take_off_speed(height) == approx(take_off, abs=1e-4)
    body = stand(space, 20, 30)
    body.leave_ground((0.0, 0.0, take_off))
    assert max(go(space, body, 0, 0, 1 / 30)[2] for _ in range(70)) == approx(GROUND + STANDING + height, abs=0.003)
    assert body.on_ground
    assert body.z == approx(GROUND + STANDING, abs=0.001)


# Where ACE's Transition (commit 7b47913a, compiled under Mono and given these same shapes) ends each walk.
@pytest.mark.parametrize(
    ("start", "stride", "strides", "end"),
    [
        ((lane.LOW_STEP, 8), (0, 0.1), 40, (6.0, 12.0, 20.59)),
        ((lane.LOW_STEP, 8), (0, 0.1), 80, (6.0, 16.0, 20.0)),
        ((lane.WALL - 2, 9.4), (0.1, 0.1), 30, (23.0, 9.5, 20.0)),
        ((lane.STAIRS, 9), (0, 0.25), 18, (30.0, 13.5, 22.5)),
        ((lane.STAIRS, 9), (0, 0.1), 120, (30.0, 16.2, 22.5)),
        ((lane.STAIRS, 15, GROUND + 2.5), (0, -0.25), 30, (30.0, 7.5, 20.0)),
        ((lane.RAMP, 9), (0, 0.1), 45, (38.0, 11.7, 21.9)),
        ((lane.STEEP_RAMP, 9), (0, 0.1), 60, (46.0, 9.7, 20.0)),
        ((lane.TREE, 8), (0, 0.1), 40, (54.0, 9.5, 20.0)),
        ((lane.LOW_ROOF, 8), (0, 0.1), 40, (70.0, 9.5, 20.0)),
        ((lane.TOWER, 13, GROUND + 1.6), (0, 0.05), 60, (86.0, 14.2, 21.61)),
        ((lane.FUNNEL + 0.3, 9), (0, 0.23), 60, (94.01, 14.17, 20.0)),
    ],
)
def test_walks_end_where_aces_do(space, start, stride, strides, end):
    assert go(space, stand(space, *start), 30 * stride[0], 30 * stride[1], strides / 30) == near(*end, within=0.1)


def test_a_low_step_is_climbed_and_left_again(space):
    body = stand(space, lane.LOW_STEP, 8)
    assert go(space, body, 0, 3, 1.4)[2] == approx(GROUND + 0.58 + STANDING, abs=1e-3)
    assert go(space, body, 0, 3, 1.4)[2] == approx(GROUND + STANDING, abs=1e-3)
    assert body.on_ground


@pytest.mark.parametrize("x", [lane.HIGH_STEP, lane.WALL, lane.TREE])
@pytest.mark.parametrize("speed", [0.5, 7.7, 50])
def test_high_steps_walls_and_trunks_stop_a_walker_at_its_radius(space, x, speed):
    assert go(space, stand(space, x, 9), 0, speed, 2) == near(x, 10 - 0.48, GROUND + STANDING)


def test_a_wall_is_slid_along_at_the_speed_that_runs_along_it(space):
    assert go(space, stand(space, lane.WALL - 2, 9.4), 3, 3, 1) == near(lane.WALL + 1, 9.52, GROUND + STANDING)


def test_the_upper_sphere_keeps_a_walker_from_under_a_low_roof(space):
    assert go(space, stand(space, lane.LOW_ROOF, 8), 0, 3, 2)[1] < 10


def test_a_boulder_turns_a_walker_aside(space):
    x, y, z = go(space, stand(space, lane.BOULDER + 0.3, 8), 0, 3, 4)
    assert (x, z) == near(lane.BOULDER + 1.98, GROUND, within=0.05)
    assert y > 14


def test_a_narrowing_corner_stops_a_walker_and_lets_it_out(space):
    body = stand(space, lane.FUNNEL + 0.3, 9)
    assert go(space, body, 0, 7, 2)[1] == approx(16 - 0.53 / math.sin(0.3), abs=0.25)
    assert go(space, body, 0, -7, 1)[1] < 8


def test_stairs_are_run_up_and_down_without_leaving_the_ground(space):
    body = stand(space, lane.STAIRS, 9)
    for north, top in (7.7, 2.5), (-7.7, 0.0):
        for _ in range(24):
            go(space, body, 0, north, 1 / 30)
            assert body.on_ground
        assert body.z == approx(GROUND + top + STANDING, abs=1e-3)


def test_a_slope_of_45_degrees_is_climbed_and_one_of_56_is_not(space):
    assert go(space, stand(space, lane.RAMP, 9), 0, 3, 4)[2] > GROUND + 2.9
    assert go(space, stand(space, lane.STEEP_RAMP, 9), 0, 3, 4)[2] == approx(GROUND + STANDING)


def test_a_deep_edge_is_slid_along_and_only_left_by_jumping(space):
    body = stand(space, lane.TOWER - 2, 13, GROUND + 1.6)
    x, y, z = go(space, body, 2, 2, 2)
    assert (x, y) == near(lane.TOWER + 2, 14.24)
    assert body.on_ground
    assert z > GROUND + 1.5
    body.leave_ground((0.0, 3.0, 3.0))
    assert go(space, body, 0, 0, 2)[2] == approx(GROUND + STANDING, abs=1e-3)


def test_a_jump_lands_on_a_ledge_too_high_to_step_onto(space):
    body = stand(space, lane.TOWER, 8)
    body.leave_ground((0.0, 3.0, 7.0))
    assert go(space, body, 0, 0, 2)[2] == approx(GROUND + 1.6 + STANDING, abs=2e-3)


def test_a_steep_face_is_slid_down(space):
    body = stand(space, lane.STEEP_RAMP, 11.2, GROUND + 4)
    _, y, z = go(space, body, 0, 0, 3)
    assert y < 10
    assert (z, body.on_ground) == (approx(GROUND + STANDING, abs=2e-3), True)


def test_a_body_wedged_between_steep_faces_can_walk_out(space):
    body = stand(space, lane.TROUGH, 12.3, GROUND + 4)
    go(space, body, 0, 0, 3)
    assert body.on_ground
    assert go(space, body, 3, 0, 2)[0] > lane.TROUGH + 3


def test_a_cliff_is_slid_along_from_below_and_from_above(space):
    assert go(space, stand(space, 50, 118), 3, 3, 2) == near(56, 120, GROUND, within=0.11)
    assert go(space, stand(space, 50, 146, 60), 3, -3, 2) == near(56, 144, 60, within=0.11)


def test_a_jump_off_a_cliff_slides_to_its_foot(space):
    body = stand(space, 50, 145, 60)
    body.leave_ground((0.0, -3.0, 3.0))
    _, y, z = go(space, body, 0, 0, 8)
    assert y <= 120
    assert (z, body.on_ground) == (approx(GROUND + STANDING, abs=2e-3), True)


def test_feet_sink_in_water_and_the_open_sea_is_a_wall(space):
    body = stand(space, 118, 30)
    depths = {round(GROUND + STANDING - go(space, body, 8, 0.1, 0.5)[2], 2) for _ in range(24)}
    assert depths == {0.1, 0.45, 0.9}
    assert local(body)[:2] == near(192, 31.2, within=0.3)
    body.leave_ground((8.0, 0.0, 5.0))
    assert go(space, body, 0, 0, 2)[0] > 191
    assert (body.cell >> 16, body.on_ground) == (lane.BLOCK, True)


def test_crossing_a_block_edge_changes_the_block(space):
    body = stand(space, 30, 1)
    assert go(space, body, 0, -3, 1) == near(30, 190, GROUND + STANDING)
    assert body.cell == lane.BLOCK - 1 << 16 | 0x10


def test_something_that_has_moved_into_a_body_can_be_left_but_not_entered_further(space):
    post = Cylinder((WEST + 20, SOUTH + 30.3, GROUND), 0.5, 2)
    body = stand(space, 20, 30)
    assert go(space, body, 0, 3, 1, lambda box: [post])[1] == approx(30, abs=0.02)
    assert go(space, body, 0, -3, 1, lambda box: [post])[1] == approx(27, abs=0.02)


def test_a_push_dies_away_by_friction(space):
    body = stand(space, 20, 30)
    body.velocity = (6.0, 0.0, 0.0)
    assert go(space, body, 0, 0, 3)[0] == approx(20 + (6 - 0.25) / -math.log(0.05), abs=0.12)
    assert body.velocity == (0, 0, 0)


def test_where_the_dats_have_no_ground_a_body_stays_level(space):
    body = stand(space, 20, 30, 55, cell=0x1234000A)
    assert go(space, body, 3, 0, 2) == near(26, 30, 55)


def test_a_random_walk_through_a_junkyard_breaks_no_rule(space):
    referee = CollisionChecker(space.landscape, lane.BLOCK)
    journey = wander(space, referee, lane.BLOCK << 16 | 0x13, (44.0, 60.0, GROUND), 2500, seed=1, leash=20)
    assert journey.faults == []
    assert journey.metres > 300


def test_random_walks_from_every_room_of_the_town_break_no_rule(sample):
    space = Space(Landscape(sample))
    referee = CollisionChecker(space.landscape, 0xA9B4)
    starts = [start for start in starts_in(space.landscape, 0xA9B4) if is_indoors(start[0])]
    journeys = [wander(space, referee, *start, 100, seed) for seed, start in enumerate(starts)]
    assert [fault for journey in journeys for fault in journey.faults] == []
    assert len({cell for journey in journeys for cell in journey.cells}) > 40


def test_the_referee_notices_a_walk_through_a_wall(space):
    referee = CollisionChecker(space.landscape, lane.BLOCK)
    assert referee.fault(stand(space, lane.WALL, 9), stand(space, lane.WALL, 11)) == "passed through a polygon"
    assert referee.fault(stand(space, lane.WALL, 8), stand(space, lane.WALL, 9)) is None


class TestConformanceSet:
    @pytest.fixture
    def space(self, conformance):
        return Space(Landscape(conformance))

    def test_the_corridor_is_walked_from_end_to_end(self, space):
        body = stand(space, 24, -754, -6, cell=0x01D90100)
        cells = []
        for tick in range(2500):
            move(space, body, 0.15 * math.sin(tick / 9), 0.4, 1 / 30)
            if body.cell not in cells:
                cells.append(body.cell)
        assert cells == list(range(0x01D90100, 0x01D9014B))
        assert local(body)[1:] == near(-5.48, -6 + STANDING)

    def test_the_building_is_entered_by_its_portal_only(self, space):
        body = stand(space, 97, 64, 160, cell=0xA9B40023)
        assert go(space, body, 0, 4, 2)[1] < 67  # the floor is 0.83 m above the ground here
        go(space, body, 0, -4, 0.5)
        body.leave_ground((0.0, 4.0, 6.5))
        assert go(space, body, 0, 4, 6)[1] == approx(77 - 0.48, abs=0.01)
        assert body.cell == 0xA9B40100
        go(space, body, 0, -4, 3)
        assert body.cell == 0xA9B40023
        assert go(space, stand(space, 88, 72, 160, cell=0xA9B4001C), 4, 0, 2)[0] == approx(91 - 0.48, abs=0.01)

    def test_sight_passes_portals_and_stops_at_walls(self, space):
        west, south = 0x01 * 192, 0xD9 * 192
        start = (west + 20, south - 750, -4.0)
        assert trace(space, 0x01D90100, start, (west + 20, south - 718, -4.0))[::2] == (1.0, 0x01D90103)
        assert trace(space, 0x01D90100, start, (west + 30, south - 730, -4.0))[::2] == (approx(0.5), 0x01D90101)
