"""The sample's BSP trees answer as brute force does, when walked the way that the game and ACE walk them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.records.cell import OWNER_ON_POSITIVE_SIDE, EnvCell
from importer.records.environment import Environment
from importer.records.gfxobj import GfxObj
from importer.sample.world.houses import INN_MODEL
from importer.scene.bsp.convex import area_vector, between, carve, centre, cuboid, height_above, plane_of
from importer.scene.bsp.trees import physics_tree
from importer.scene.vectors import add, scaled

spans = st.tuples(st.integers(-6, 5), st.integers(1, 5)).map(lambda span: (span[0], span[0] + span[1]))
boxes = st.tuples(spans, spans, spans)


def outline(owner, polygon):
    return [owner.vertices[number].origin for number in polygon.vertex_ids]


def leaves_reached(node, point, radius):
    if (
        node.sphere
        and sum((a - b) ** 2 for a, b in zip(point, node.sphere.origin, strict=True))
        > (node.sphere.radius + radius) ** 2
    ):
        return []
    if node.plane is None:
        return [node]
    height = height_above(node.plane, point)
    sides = [node.positive] * (height > -radius) + [node.negative] * (height < radius)
    return [leaf for side in sides for leaf in leaves_reached(side, point, radius)]


def is_solid(node, point):
    while node.plane:
        node = node.positive if height_above(node.plane, point) > 0 else node.negative
    return bool(node.solid)


@given(boxes, boxes, st.tuples(*[st.integers(-7, 30).map(lambda step: step + 0.5)] * 3))
def test_leaves_are_solid_exactly_inside_the_solids(first, second, point):
    second = ((second[0][0] + 17, second[0][1] + 17), *second[1:])
    tree = physics_tree(dict(enumerate(cuboid(*first) + cuboid(*second))))
    for probe in point, *(tuple(low + 0.5 for low, _ in box) for box in (first, second)):
        inside = any(all(low < p < high for p, (low, high) in zip(probe, box, strict=True)) for box in (first, second))
        assert is_solid(tree, probe) == inside


@given(boxes, boxes)
def test_carving_keeps_the_whole_area(first, second):
    face, hole = (cuboid(x, y, (0, 1))[1] for x, y, _ in (first, second))
    pieces, overlap = carve(face, hole)
    assert sum(area_vector(piece)[2] for piece in [*pieces, overlap] if piece) == pytest.approx(area_vector(face)[2])


def test_a_sphere_on_any_physics_polygon_reaches_it_through_the_tree(sample):
    meshes = [sample.load(GfxObj, gfxobj_id) for gfxobj_id in sample.ids(GfxObj)]
    rooms = [room for record in sample.ids(Environment) for room in sample.load(Environment, record).cells.values()]
    for owner in meshes + rooms:
        for number, polygon in owner.physics_polygons.items():
            points = outline(owner, polygon)
            for corner in points[:4]:
                touch = add(between(corner, centre(points), 0.1), scaled(plane_of(points).normal, 0.05))
                assert any(number in leaf.polygon_ids for leaf in leaves_reached(owner.physics_bsp, touch, 0.1))
        drawn = sorted(number for node in owner.drawing_bsp.walk() for number in node.polygon_ids)
        assert drawn == sorted(owner.polygons)


def test_each_portal_s_flag_names_the_side_that_is_inside_and_neither_side_is_solid(sample):
    for cell_id in sample.ids(EnvCell):
        cell = sample.load(EnvCell, cell_id)
        room = sample.load(Environment, cell.environment_id).cells[cell.structure]
        for portal in cell.portals:
            points = outline(room, room.polygons[portal.polygon_id])
            inwards = 0.02 if portal.flags & OWNER_ON_POSITIVE_SIDE else -0.02
            for distance in inwards, -inwards:
                point = add(centre(points), scaled(plane_of(points).normal, distance))
                inside = all(height_above(node.plane, point) >= 0 for node in room.cell_bsp.walk() if node.plane)
                assert inside == (distance == inwards)
                assert not is_solid(room.physics_bsp, point)


@pytest.mark.parametrize("x", [-10.51, 10.51])
def test_the_inn_s_doors_stand_in_open_air_beneath_its_overhang(sample, x):
    assert not is_solid(sample.load(GfxObj, INN_MODEL).physics_bsp, (x, 0, 0.1))
