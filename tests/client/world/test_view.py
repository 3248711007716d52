"""The camera, and picking through it."""

import logging
import math
import random

import pytest
from pytest import approx

from client.net import messages as m
from client.world.controls import MovementKey
from client.world.picking import ray_through_sphere
from client.world.targets import Target
from importer.scene.coordinates import is_indoors
from tests.support.stage import VIEW, Stage

FIELD, START = 0xA9B40019, (84.0, 7.1, 94.005)
HALL, GROCERS = 0xA9B40155, 0xA9B4016A
NEAR, FAR, ITEM = 0x80000001, 0x80000002, 0x80000003


@pytest.fixture
def stage(sample):
    return Stage(sample).enter(FIELD, START)


def pick_at(stage, guid):
    return stage.world.pick(*stage.world.pixel_of(guid, *VIEW), *VIEW)


def test_the_camera_looks_over_the_players_shoulder_and_orbits_and_zooms(stage):
    x, y, z = stage.world.camera().eye
    assert (x, y < 4, z > 96) == (approx(84), True, True)
    stage.world.chase.orbit(90)
    stage.world.chase.zoom(2)
    stage.run(1)
    x, y, _ = stage.world.camera().eye
    assert (80 < x < 82, y) == (True, approx(7.1))
    stage.world.chase.zoom(30)
    stage.run(1)
    assert stage.world.camera().eye[:2] == approx(START[:2])
    assert stage.world.actors()[0].translucency == 1


def test_the_camera_is_left_outside_as_the_player_steps_in(sample):
    stage = Stage(sample).enter(HALL, (99.0, 36.0, 94.005), 90)
    stage.world.chase.orbit(0, -14)
    stage.run(0.1)
    assert is_indoors(stage.world.position.cell)
    assert stage.world.camera().cell == 0xA9B4001A


@pytest.mark.parametrize(("cell", "origin"), [(HALL, (104.0, 36.0, 94.005)), (0x019E0114, (10.0, -40.0, 0.005))])
def test_the_camera_is_always_inside_the_cell_that_it_names(sample, cell, origin):
    stage, dice = Stage(sample).enter(cell, origin), random.Random(3)
    stage.world.hold(MovementKey.FORWARD, True)
    for _ in range(300):
        stage.world.steer(dice.uniform(-30, 30))
        stage.world.chase.orbit(dice.uniform(-40, 40), dice.uniform(-20, 20))
        stage.run(0.05, rate=20)
        camera = stage.world.camera()
        if is_indoors(camera.cell):
            assert stage.world.landscape.room(camera.cell).contains(camera.eye)
        else:
            assert cell == HALL
            assert camera.eye[2] > stage.world.landscape.block(camera.cell >> 16).terrain.height_at(*camera.eye[:2])


def test_the_camera_leaves_a_house_by_no_window(sample):
    """Beside Fenn the Grocer, whose windows are to the north and east and whose doors are to the south."""
    stage, dice = Stage(sample).enter(GROCERS, (79.5, 37.5, 94.005)), random.Random(1)
    cells = set()
    for _ in range(300):
        stage.world.steer(dice.uniform(-180, 180))
        stage.world.chase.pitch = dice.uniform(-10, 30)
        stage.world.chase.cut()
        stage.run(0.05, rate=20)
        cells.add(stage.world.camera().cell)
        assert stage.world.camera().cell == GROCERS or stage.world.camera().eye[1] < 36
    assert not all(map(is_indoors, cells))


def test_in_combat_tab_takes_only_monsters_and_those_in_sight_first(sample):
    stage = Stage(sample).enter(HALL, (99.5, 38.0, 94.005))
    stage.creature(ITEM, HALL, (100.5, 37.0, 94.005), name="A friend")
    stage.creature(NEAR, 0xA9B4001A, (95.0, 39.5, 90.0), flags=m.ObjectFlag.ATTACKABLE)
    stage.creature(FAR, HALL, (107.0, 36.0, 94.005), flags=m.ObjectFlag.ATTACKABLE)
    stage.tell(m.PrivateUpdateInt(0, m.IntProperty.COMBAT_MODE, m.CombatMode.MELEE))
    assert [stage.world.select_next() for _ in range(3)] == [FAR, NEAR, FAR]


def test_the_nearest_of_two_in_line_is_picked(stage):
    stage.world.chase.orbit(0, -14)
    stage.creature(FAR, FIELD, (84.0, 20.0, 94.005))
    stage.run(0.1)
    assert pick_at(stage, FAR) == FAR
    stage.creature(NEAR, FIELD, (84.0, 14.0, 94.005))
    assert pick_at(stage, FAR) == NEAR
    assert stage.world.pick(5, 5, *VIEW) is None


@pytest.mark.parametrize(("distance", "picked"), [(49, FAR), (52, None)])
def test_picking_reaches_50_metres(stage, distance, picked):
    stage.world.chase.orbit(0, -25)
    x, y, z = stage.world.camera().eye
    stage.creature(FAR, FIELD, (x, y + distance * 0.96, z + distance * 0.28))
    assert pick_at(stage, FAR) == picked


def test_a_ray_that_starts_inside_a_sphere_picks_it_but_what_is_within_comes_first(stage):
    assert ray_through_sphere((0, 0, 0), (0, 1, 0), (0, -1, 0), 3) == (2, 0)
    assert ray_through_sphere((0, 0, 0), (0, 1, 0), (0, -4, 0), 3) is None
    stage.create(FAR, FIELD, (84.0, 3.0, 90.0), setup=0x02000001, scale=12.0, state=0x4)
    assert stage.world.pick(5, 5, *VIEW) == FAR
    stage.creature(NEAR, FIELD, (85.0, 8.0, 94.005))
    assert pick_at(stage, NEAR) == NEAR


def test_nothing_is_picked_through_a_wall_even_if_its_sphere_pokes_through(sample):
    stage = Stage(sample).enter(0xA9B4001A, (94.0, 37.5, 94.005), 90)
    stage.creature(NEAR, HALL, (98.6, 37.5, 94.005), scale=1.6)
    assert pick_at(stage, NEAR) is None
    stage.creature(FAR, HALL, (101.0, 34.8, 94.005))  # in line with the doorway
    assert pick_at(stage, FAR) == FAR


def test_clicks_select_use_and_pick_up_and_are_traced(stage, caplog):
    stage.creature(NEAR, FIELD, (86.0, 12.0, 94.005), name="Alcott")
    stage.create(ITEM, FIELD, (82.0, 10.0, 94.005), name="Apple", setup=0x0200FFFF)
    x, y = stage.world.pixel_of(NEAR, *VIEW)
    with caplog.at_level(logging.INFO, "acdream.trace"):
        stage.world.double_click(x, y, *VIEW)
        stage.state(NEAR, 0x41C)
    assert stage.taken(m.Use) == [m.Use(NEAR)]
    assert [line.partition(":")[0] for line in caplog.messages] == ["input", "pick", "use", "state"]
    left, top, right, bottom, name = stage.world.bracket(*VIEW)
    assert (left < x < right, top < y < bottom, name) == (True, True, "Alcott")

    assert stage.world.click(*stage.world.pixel_of(ITEM, *VIEW), *VIEW) == ITEM
    stage.game.player.desc.item_capacity = 10
    assert stage.world.pick_up_selection()
    assert [request.guid for request in stage.taken(m.PutItemInContainer)] == [ITEM]
    stage.world.click(5, 5, *VIEW)
    assert (stage.game.selected, stage.world.bracket(*VIEW)) == (None, None)


def test_targets_are_taken_nearest_first_and_by_kind(stage):
    stage.creature(FAR, FIELD, (84.0, 20.0, 94.005), flags=m.ObjectFlag.ATTACKABLE)
    stage.creature(NEAR, FIELD, (80.0, 4.0, 94.005))
    stage.create(ITEM, FIELD, (84.0, 8.0, 94.005))
    assert [stage.world.select_next() for _ in range(4)] == [ITEM, NEAR, FAR, ITEM]
    assert stage.world.select_next(step=-1) == FAR
    assert (stage.world.select_nearest(Target.MONSTER), stage.world.select_nearest(Target.PLAYER)) == (FAR, None)
    assert sorted(round(math.hypot(east, north)) for _, east, north, _ in stage.world.offsets(10)) == [1, 5]
