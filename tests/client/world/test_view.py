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
from tests.support.world.scripted_world import VIEW, ScriptedWorld

FIELD, START = 0xA9B40019, (84.0, 7.1, 94.005)
HALL, GROCERS = 0xA9B40155, 0xA9B4016A
NEAR, FAR, ITEM = 0x80000001, 0x80000002, 0x80000003


@pytest.fixture
def sim(sample):
    return ScriptedWorld(sample).enter(FIELD, START)


def pick_at(sim, guid):
    return sim.world.pick(*sim.world.pixel_of(guid, *VIEW), *VIEW)


def test_the_camera_looks_over_the_players_shoulder_and_orbits_and_zooms(sim):
    x, y, z = sim.world.camera().eye
    assert (x, y < 4, z > 96) == (approx(84), True, True)
    sim.world.chase.orbit(90)
    sim.world.chase.zoom(2)
    sim.run(1)
    x, y, _ = sim.world.camera().eye
    assert (80 < x < 82, y) == (True, approx(7.1))
    sim.world.chase.zoom(30)
    sim.run(1)
    assert sim.world.camera().eye[:2] == approx(START[:2])
    assert sim.world.actors()[0].translucency == 1


def test_the_camera_is_left_outside_as_the_player_steps_in(sample):
    sim = ScriptedWorld(sample).enter(HALL, (99.0, 36.0, 94.005), 90)
    sim.world.chase.orbit(0, -14)
    sim.run(0.1)
    assert is_indoors(sim.world.position.cell)
    assert sim.world.camera().cell == 0xA9B4001A


@pytest.mark.parametrize(("cell", "origin"), [(HALL, (104.0, 36.0, 94.005)), (0x019E0114, (10.0, -40.0, 0.005))])
def test_the_camera_is_always_inside_the_cell_that_it_names(sample, cell, origin):
    sim, dice = ScriptedWorld(sample).enter(cell, origin), random.Random(3)
    sim.world.hold(MovementKey.FORWARD, True)
    for _ in range(300):
        sim.world.steer(dice.uniform(-30, 30))
        sim.world.chase.orbit(dice.uniform(-40, 40), dice.uniform(-20, 20))
        sim.run(0.05, rate=20)
        camera = sim.world.camera()
        if is_indoors(camera.cell):
            assert sim.world.landscape.room(camera.cell).contains(camera.eye)
        else:
            assert cell == HALL
            assert camera.eye[2] > sim.world.landscape.block(camera.cell >> 16).terrain.height_at(*camera.eye[:2])


def test_the_camera_leaves_a_house_by_no_window(sample):
    """Beside Fenn the Grocer, whose windows are to the north and east and whose doors are to the south."""
    sim, dice = ScriptedWorld(sample).enter(GROCERS, (79.5, 37.5, 94.005)), random.Random(1)
    cells = set()
    for _ in range(300):
        sim.world.steer(dice.uniform(-180, 180))
        sim.world.chase.pitch = dice.uniform(-10, 30)
        sim.world.chase.cut()
        sim.run(0.05, rate=20)
        cells.add(sim.world.camera().cell)
        assert sim.world.camera().cell == GROCERS or sim.world.camera().eye[1] < 36
    assert not all(map(is_indoors, cells))


def test_in_combat_tab_takes_only_monsters_and_those_in_sight_first(sample):
    sim = ScriptedWorld(sample).enter(HALL, (99.5, 38.0, 94.005))
    sim.creature(ITEM, HALL, (100.5, 37.0, 94.005), name="A friend")
    sim.creature(NEAR, 0xA9B4001A, (95.0, 39.5, 90.0), flags=m.ObjectFlag.ATTACKABLE)
    sim.creature(FAR, HALL, (107.0, 36.0, 94.005), flags=m.ObjectFlag.ATTACKABLE)
    sim.tell(m.PrivateUpdateInt(0, m.IntProperty.COMBAT_MODE, m.CombatMode.MELEE))
    assert [sim.world.select_next() for _ in range(3)] == [FAR, NEAR, FAR]


def test_the_nearest_of_two_in_line_is_picked(sim):
    sim.world.chase.orbit(0, -14)
    sim.creature(FAR, FIELD, (84.0, 20.0, 94.005))
    sim.run(0.1)
    assert pick_at(sim, FAR) == FAR
    sim.creature(NEAR, FIELD, (84.0, 14.0, 94.005))
    assert pick_at(sim, FAR) == NEAR
    assert sim.world.pick(5, 5, *VIEW) is None


@pytest.mark.parametrize(("distance", "picked"), [(49, FAR), (52, None)])
def test_picking_reaches_50_metres(sim, distance, picked):
    sim.world.chase.orbit(0, -25)
    x, y, z = sim.world.camera().eye
    sim.creature(FAR, FIELD, (x, y + distance * 0.96, z + distance * 0.28))
    assert pick_at(sim, FAR) == picked


def test_a_ray_that_starts_inside_a_sphere_picks_it_but_what_is_within_comes_first(sim):
    assert ray_through_sphere((0, 0, 0), (0, 1, 0), (0, -1, 0), 3) == (2, 0)
    assert ray_through_sphere((0, 0, 0), (0, 1, 0), (0, -4, 0), 3) is None
    sim.create(FAR, FIELD, (84.0, 3.0, 90.0), setup=0x02000001, scale=12.0, state=0x4)
    assert sim.world.pick(5, 5, *VIEW) == FAR
    sim.creature(NEAR, FIELD, (85.0, 8.0, 94.005))
    assert pick_at(sim, NEAR) == NEAR


def test_nothing_is_picked_through_a_wall_even_if_its_sphere_pokes_through(sample):
    sim = ScriptedWorld(sample).enter(0xA9B4001A, (94.0, 37.5, 94.005), 90)
    sim.creature(NEAR, HALL, (98.6, 37.5, 94.005), scale=1.6)
    assert pick_at(sim, NEAR) is None
    sim.creature(FAR, HALL, (101.0, 34.8, 94.005))  # in line with the doorway
    assert pick_at(sim, FAR) == FAR


def test_clicks_select_use_and_pick_up_and_are_traced(sim, caplog):
    sim.creature(NEAR, FIELD, (86.0, 12.0, 94.005), name="Alcott")
    sim.create(ITEM, FIELD, (82.0, 10.0, 94.005), name="Apple", setup=0x0200FFFF)
    x, y = sim.world.pixel_of(NEAR, *VIEW)
    with caplog.at_level(logging.INFO, "acdream.trace"):
        sim.world.double_click(x, y, *VIEW)
        sim.state(NEAR, 0x41C)
    assert sim.taken(m.Use) == [m.Use(NEAR)]
    assert [line.partition(":")[0] for line in caplog.messages] == ["input", "pick", "use", "state"]
    left, top, right, bottom, name = sim.world.bracket(*VIEW)
    assert (left < x < right, top < y < bottom, name) == (True, True, "Alcott")

    assert sim.world.click(*sim.world.pixel_of(ITEM, *VIEW), *VIEW) == ITEM
    sim.game.player.desc.item_capacity = 10
    assert sim.world.pick_up_selection()
    assert [request.guid for request in sim.taken(m.PutItemInContainer)] == [ITEM]
    sim.world.click(5, 5, *VIEW)
    assert (sim.game.selected, sim.world.bracket(*VIEW)) == (None, None)


def test_targets_are_taken_nearest_first_and_by_kind(sim):
    sim.creature(FAR, FIELD, (84.0, 20.0, 94.005), flags=m.ObjectFlag.ATTACKABLE)
    sim.creature(NEAR, FIELD, (80.0, 4.0, 94.005))
    sim.create(ITEM, FIELD, (84.0, 8.0, 94.005))
    assert [sim.world.select_next() for _ in range(4)] == [ITEM, NEAR, FAR, ITEM]
    assert sim.world.select_next(step=-1) == FAR
    assert (sim.world.select_nearest(Target.MONSTER), sim.world.select_nearest(Target.PLAYER)) == (FAR, None)
    assert sorted(round(math.hypot(east, north)) for _, east, north, _ in sim.world.offsets(10)) == [1, 5]
