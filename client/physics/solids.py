"""The collision solids of models, transformed into world coordinates."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain, product
from math import dist
from typing import NamedTuple

from cachetools import LRUCache

from client.physics.shapes import (
    Box,
    CollisionPolygon,
    CollisionSphere,
    Cylinder,
    Shape,
    box_around,
    box_of_boxes,
    boxes_meet,
)
from importer.dat import DatSet
from importer.records import mesh
from importer.records.gfxobj import GfxObj
from importer.records.setup import Setup
from importer.scene.interiors.rooms import Room, corners_of
from importer.scene.limits import are_within, is_sane_frame
from importer.scene.lookup import find
from importer.scene.models.parts import ModelPart, find_model, preload_model, rest_parts
from importer.scene.placed import Placed
from importer.scene.vectors import Vec3, add, scaled, to_local, to_parent
from importer.steps import Steps, finish

_HULLS_KEPT = 256
_POLYGONS_PER_STEP = 64
_SAME_CORNER = 0.01
_BUNDLE = 32


Bundle = tuple[Box, tuple[tuple[int, Box], ...]]


class Hull(NamedTuple):
    """The physics polygons of a mesh or a room, in its own frame. All its copies share one.

    It is made of plain tuples, which the garbage collector stops visiting.
    """

    outlines: tuple[tuple[Vec3, ...], ...]
    bundles: tuple[Bundle, ...]
    box: Box


def _build_hull(vertices: Mapping[int, mesh.Vertex], polygons: Iterable[mesh.Polygon]) -> Steps[Hull]:
    outlines, boxes = [], list[Box]()
    for number, polygon in enumerate(polygons, 1):
        if corners := corners_of(polygon, vertices):
            outlines.append(tuple(corners))
            boxes.append(box_around(corners))
        if number % _POLYGONS_PER_STEP == 0:
            yield
    bundles = (yield from _bundled(list(enumerate(boxes)))) if boxes else []
    return Hull(tuple(outlines), tuple(bundles), box_of_boxes([box for box, _ in bundles] or [(0.0,) * 6]))


def _bundled(boxes: list[tuple[int, Box]]) -> Steps[list[Bundle]]:
    """Numbered boxes in groups that lie together, each with a box around it. A castle's shell has thousands."""
    whole = box_of_boxes([box for _, box in boxes])
    if len(boxes) <= _BUNDLE:
        return [(whole, tuple(boxes))]
    axis = max(range(3), key=lambda axis: whole[axis + 3] - whole[axis])
    boxes.sort(key=lambda item: item[1][axis] + item[1][axis + 3])
    yield
    return (yield from _bundled(boxes[: len(boxes) // 2])) + (yield from _bundled(boxes[len(boxes) // 2 :]))


class PlacedHull:
    """A hull in the world. Each polygon is transformed when a query first comes near it."""

    __slots__ = ("_hull", "_part", "_polygons", "box", "removed")

    def __init__(self, hull: Hull, part: ModelPart) -> None:
        self._hull, self._part = hull, part
        self._polygons: dict[int, CollisionPolygon] = {}
        self.removed: set[int] = set()
        x0, y0, z0, x1, y1, z1 = hull.box
        self.box = box_around([self._to_world(corner) for corner in product((x0, x1), (y0, y1), (z0, z1))])

    def within(self, box: Box) -> list[CollisionPolygon]:
        x0, y0, z0, x1, y1, z1 = box
        _, origin, rotation, (sx, sy, sz) = self._part
        x, y, z = to_local(origin, rotation, ((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2))
        radius = dist(box[:3], box[3:]) / 2 / min(abs(sx), abs(sy), abs(sz))
        x, y, z = x / sx, y / sy, z / sz
        local = x - radius, y - radius, z - radius, x + radius, y + radius, z + radius
        left, back, low, right, front, high = local
        found = []
        near = [bundle for around, bundle in self._hull.bundles if boxes_meet(around, local)]
        for index, (a0, b0, c0, a1, b1, c1) in chain.from_iterable(near):
            if a0 <= right and left <= a1 and b0 <= front and back <= b1 and c0 <= high and low <= c1:
                polygon = self._polygons.get(index) or self._polygon(index)
                a0, b0, c0, a1, b1, c1 = polygon.box
                meets = a0 <= x1 and x0 <= a1 and b0 <= y1 and y0 <= b1 and c0 <= z1 and z0 <= c1
                if meets and index not in self.removed:
                    found.append(polygon)
        return found

    def covering(self, corners: Sequence[Vec3]) -> set[int]:
        """The polygons that have just these corners."""
        near = set(self.within(box_around([add(corners[0], (side * _SAME_CORNER,) * 3) for side in (-1, 1)])))
        return {
            index
            for index, polygon in self._polygons.items()
            if polygon in near
            and len(outline := self._hull.outlines[index]) == len(corners)
            and all(any(dist(self._to_world(own), other) < _SAME_CORNER for other in corners) for own in outline)
        }

    def _polygon(self, index: int) -> CollisionPolygon:
        polygon = self._polygons[index] = CollisionPolygon(
            [self._to_world(corner) for corner in self._hull.outlines[index]]
        )
        return polygon

    def _to_world(self, corner: Sequence[float]) -> Vec3:
        _, origin, rotation, (sx, sy, sz) = self._part
        return to_parent(origin, rotation, (corner[0] * sx, corner[1] * sy, corner[2] * sz))


class RoundSolid(NamedTuple):
    """A cylinder or a sphere, in the form that hulls have."""

    shape: Cylinder | CollisionSphere
    box: Box

    def within(self, box: Box) -> list[Cylinder | CollisionSphere]:
        return [self.shape]


Solid = PlacedHull | RoundSolid


def shapes_within(solids: Iterable[Solid], box: Box) -> list[Shape]:
    x0, y0, z0, x1, y1, z1 = box
    shapes: list[Shape] = []
    for solid in solids:
        a0, b0, c0, a1, b1, c1 = solid.box
        if a0 <= x1 and x0 <= a1 and b0 <= y1 and y0 <= b1 and c0 <= z1 and z0 <= c1:
            shapes += solid.within(box)
    return shapes


class Solids:
    """Makes the solids of models. Origins are in world metres."""

    def __init__(self, dats: DatSet) -> None:
        self._dats = dats
        self._hulls = LRUCache[int | tuple[int, int], Hull | None](_HULLS_KEPT)

    def forget(self, changed: Set[int]) -> None:
        for key in [key for key in self._hulls if (key[0] if isinstance(key, tuple) else key) in changed]:
            del self._hulls[key]

    def hull_of(self, room: Room) -> Steps[Hull]:
        key = room.record.environment_id, room.record.structure
        if (hull := self._hulls.get(key)) is None:
            structure = room.structure
            hull = self._hulls[key] = yield from _build_hull(structure.vertices, structure.physics_polygons.values())
        return hull

    def prepare(self, model_id: int) -> Steps[None]:
        """Builds the hulls that `of_static` needs, in steps."""
        yield from preload_model(self._dats, model_id)
        setup = find_model(self._dats, model_id)
        for gfxobj_id in setup.part_ids if setup else ():
            yield from self._hull(gfxobj_id)
            yield

    def of_static(self, placed: Placed, corner: Vec3) -> Sequence[Solid]:
        """A static of the block whose corner is given. It has one kind of shape: polygons, if any part has them."""
        setup = find_model(self._dats, placed.model_id)
        if setup is None:
            return []
        placed = placed._replace(origin=add(corner, placed.origin))
        return self.of_parts(rest_parts(setup), placed) or round_solids(setup, placed)

    def of_parts(self, parts: Iterable[ModelPart], placed: Placed) -> list[PlacedHull]:
        return [
            PlacedHull(hull, part.within(placed.origin, placed.rotation, placed.scale))
            for part in parts
            if (hull := finish(self._hull(part.gfxobj_id))) and placed.scale and all(part.scale)
            if is_sane_frame(part.origin, part.rotation) and are_within(part.scale)
        ]

    def _hull(self, gfxobj_id: int) -> Steps[Hull | None]:
        if gfxobj_id not in self._hulls:
            yield from self._dats.preload(GfxObj, gfxobj_id)
            model, hull = find(self._dats, GfxObj, gfxobj_id), None
            if model and model.physics_polygons:
                hull = yield from _build_hull(model.vertices, model.physics_polygons.values())
            self._hulls[gfxobj_id] = hull
        return self._hulls[gfxobj_id]


def round_solids(setup: Setup, placed: Placed) -> list[RoundSolid]:
    """A Setup's cylinders or, if it has none, its spheres."""
    _, origin, rotation, scale = placed
    shapes: list[Cylinder | CollisionSphere] = [
        Cylinder(to_parent(origin, rotation, scaled(each.origin, scale)), each.radius * scale, each.height * scale)
        for each in setup.cyl_spheres
    ]
    shapes = shapes or [
        CollisionSphere(to_parent(origin, rotation, scaled(each.origin, scale)), each.radius * scale)
        for each in setup.spheres
    ]
    return [RoundSolid(shape, shape.box) for shape in shapes if shape.radius > 0 and are_within(shape.box)]
