"""Rooms shaped as retail's are and the sample's are not."""

from dataclasses import replace

import pytest
from pytest import approx

from client.physics.solids import Solids
from client.physics.space import Space
from importer.records.gfxobj import GfxObj
from importer.records.mesh import Polygon, Vertex
from importer.scene.terrain.landscape import Landscape
from tests.support.world.obstacle_course import go, stand
from tests.support.world.toy_world import BLOCK, OUTSIDE, RED, ROOM, ToyWorld

FIRST, SECOND = BLOCK << 16 | 0x102, BLOCK << 16 | 0x103
FLOOR = 4


def corridor(toy, crack=0.0):
    """Two rooms in a row, each with a floor. Gives the second one's shape."""
    toy.room(FIRST, (0, -40, 0), toy.surface(RED), flags=0, north=0x103)
    toy.room(SECOND, (0, -30 + crack, 0), toy.surface(RED), flags=0, south=0x102)
    shapes = [toy.portal[toy.cell[cell].environment_id].cells[0] for cell in (FIRST, SECOND)]
    for shape in shapes:
        shape.physics_polygons = {0: shape.polygons[FLOOR]}
    return shapes[1]


def test_a_step_may_end_in_the_crack_between_two_rooms(tmp_path):
    """Retail's portals coincide only to within 3.4 mm."""
    corridor(toy := ToyWorld(), crack=0.0034)
    with toy.open(tmp_path) as dats:
        space = Space(Landscape(dats))
        body = stand(space, 0, -35.0983, 0, FIRST)
        assert go(space, body, 0, 3, 1)[1] == approx(-32.0983)
        assert body.cell == SECOND


@pytest.mark.parametrize(("outwards", "passable"), [(True, False), (False, True)])
def test_a_room_that_is_solid_all_round_is_a_barrier(tmp_path, outwards, passable):
    """As retail's Environment 0x0D00062E is: six drawn faces, and six physics polygons that face the other way."""
    shape = corridor(toy := ToyWorld())
    shape.physics_polygons = {
        number: Polygon(polygon.vertex_ids[::-1] if outwards else polygon.vertex_ids)
        for number, polygon in shape.polygons.items()
    }
    with toy.open(tmp_path) as dats:
        space = Space(Landscape(dats))
        body = stand(space, 0, -37, 0, FIRST)
        go(space, body, 0, 3, 1)
        assert (body.cell == SECOND) == passable


@pytest.mark.parametrize(("x", "cell"), [(92, ROOM), (98, BLOCK << 16 | 0x24)])
def test_the_street_in_the_corner_of_an_l_shaped_room_is_outdoors(tmp_path, x, cell):
    """A room's hull is convex, and around Holtburg some reach outside their walls."""
    toy = ToyWorld()
    shape = toy.portal[toy.cell[ROOM].environment_id].cells[0]
    shape.vertices |= {90 + n: Vertex((*at, 0)) for n, at in enumerate([(-5, -5), (0, -5), (0, 5), (-5, 5)])}
    shape.physics_polygons = {0: Polygon(range(90, 94))}
    with toy.open(tmp_path) as dats:
        assert stand(Space(Landscape(dats)), x, 93, 10, OUTSIDE).cell == cell


def test_a_castles_hull_is_built_in_many_steps_and_only_once(sample, tmp_path):
    toy, inn = ToyWorld(), sample.load(GfxObj, 0x01000C17)
    walls = dict(enumerate([*inn.physics_polygons.values()] * 40))
    castle = toy.add(0x01, lambda number: replace(inn, id=number, physics_polygons=walls))
    with toy.open(tmp_path) as dats:
        dats.load(GfxObj, castle)
        solids = Solids(dats)
        first, again = (len(list(solids.prepare(castle))) for _ in range(2))
    assert first > len(walls) // 64 > 25
    assert again == 2
