"""Each path is walked again at a runner's pace, and judged by a referee that uses none of the collision code."""

import random
from itertools import pairwise
from math import dist

import pytest

from client.navigation import Goal, Hindrances, NoPath, find_path, regions, search
from client.physics.body import BodySize
from client.physics.movement import place
from client.physics.shapes import between
from client.physics.space import Space, land_cell_at
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.terrain.landscape import Landscape
from importer.steps import finish
from tests.support.world import obstacle_course
from tests.support.world.maze_and_mountains import build_hard_places, room_in_maze, spot_in_mountains, travel
from tests.support.world.obstacle_course import GROUND, build_course, stand
from tests.support.world.random_walk import CollisionChecker, starts_in


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    with build_course(tmp_path_factory.mktemp("course")) as dats:
        yield Space(Landscape(dats))


def test_open_ground_is_crossed_in_one_straight_line_into_the_next_landblock(space):
    start, end = stand(space, 120, 30), stand(space, 130, 170, cell=obstacle_course.BLOCK - 1 << 16 | 0x30)
    assert finish(find_path(space, start, Goal(end.cell, end.point))) == [pytest.approx(end.point, abs=0.06)]


@pytest.mark.parametrize("lane", ["WALL", "TREE", "BOULDER", "LOW_ROOF", "TROUGH", "FUNNEL", "TOWER"])
def test_an_obstacle_is_gone_round_closely(space, lane):
    x = getattr(obstacle_course, lane)
    assert 12.0 < travel(space, stand(space, x, 6), stand(space, x, 18)) < 20.0


def test_the_top_of_the_stairs_is_reached_from_behind_them(space):
    assert (
        travel(space, stand(space, obstacle_course.STAIRS, 19), stand(space, obstacle_course.STAIRS, 15, GROUND + 2.5))
        > 12.0
    )


def test_a_cliff_is_refused_without_a_step_being_tried(space, monkeypatch):
    monkeypatch.setattr(search.Walker, "stride", None)
    with pytest.raises(NoPath, match="steep ground"):
        travel(space, stand(space, 120, 100), stand(space, 120, 170, 60.0))


@pytest.mark.parametrize(
    ("x", "y", "z", "reason"),
    [
        (obstacle_course.TOWER, 12, GROUND + 1.6, "every way that was tried"),
        (obstacle_course.TREE, 11.2, GROUND, "no room to stand"),
    ],
)
def test_a_place_that_cannot_be_reached_is_refused(space, monkeypatch, x, y, z, reason):
    monkeypatch.setattr(search, "PATIENCE", 2000)
    with pytest.raises(NoPath, match=reason):
        travel(space, stand(space, x, 6), stand(space, x, y, z))


def test_the_limits_of_distance_and_of_the_coarse_map_ask_for_a_stop(space, monkeypatch):
    start = stand(space, 120, 30)
    with pytest.raises(NoPath, match="2001 m away"):
        finish(find_path(space, start, Goal(start.cell, (start.x - 2001, start.y, start.z))))
    monkeypatch.setattr(regions, "MOST_GATES", 10)
    with pytest.raises(NoPath, match="too long to plan"):
        travel(space, start, stand(space, 10, 100))


@pytest.mark.parametrize(
    ("dats", "block", "pairs"),
    [("sample", 0xA9B4, 3), ("sample", 0x019E, 4), ("conformance", 0xA9B4, 2), ("conformance", 0x01D9, 2)],
)
def test_random_places_are_joined(request, dats, block, pairs):
    landscape, dice = Landscape(request.getfixturevalue(dats)), random.Random(block)
    # The conformance rooms have solid copies of their portals, which the referee would take for walls.
    space, referee = Space(landscape), CollisionChecker(landscape, block) if dats == "sample" else None
    places = [place(space, BodySize(), c, relative_point(c, point, 0)) for c, point in starts_in(landscape, block)]
    places = [body for body in places if not is_indoors(body.cell) or landscape.room(body.cell).portals]
    rooms = [body for body in places if is_indoors(body.cell)]
    for _ in range(pairs):
        start, end = dice.choice(places if block == 0xA9B4 else rooms), dice.choice(rooms)
        assert travel(space, start, end, referee) >= dist(start.point, end.point) - 0.1


def test_a_maze_with_narrow_doorways_and_mountains_across_landblocks(tmp_path):
    with build_hard_places(tmp_path, 8, 2) as dats:
        space, dice = Space(Landscape(dats)), random.Random(1)
        assert travel(space, room_in_maze(space, 0), room_in_maze(space, 62)) > 90
        with pytest.raises(NoPath, match="Walls"):
            travel(space, room_in_maze(space, 0), room_in_maze(space, 63))
        start, end, outside, enclosed = (spot_in_mountains(space, dice, 2) for _ in range(4))
        assert travel(space, start, end) < 2.5 * dist(start.point, end.point)
        with pytest.raises(NoPath, match="steep ground"):  # The steep triangles between these touch at their corners.
            travel(space, outside, enclosed)


def test_the_barrier_of_a_house_is_gone_round(space):
    start, yard, end = (stand(space, 108, y) for y in (40, 60, 80))
    hindrances = Hindrances(is_barred=lambda cell: cell == yard.cell)
    path = finish(find_path(space, start, Goal(end.cell, end.point), hindrances))
    crossed = {land_cell_at(*between(a, b, n / 20)[:2]) for a, b in pairwise([start.point, *path]) for n in range(21)}
    assert end.cell in crossed and yard.cell not in crossed
    with pytest.raises(NoPath, match="barrier"):
        finish(find_path(space, start, Goal(yard.cell, yard.point), hindrances))
