"""What models are made of for collision, put in their place in the world."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, product
from math import dist
from typing import NamedTuple
from weakref import WeakValueDictionary

from client.physics.shapes import Ball, Box, Cylinder, Polygon, Shape, box_around, box_of_boxes, boxes_meet
from importer.dat import DatSet
from importer.records import mesh
from importer.records.gfxobj import GfxObj
from importer.records.setup import Setup
from importer.scene.frames import Vec3, add, scaled, to_local, to_parent
from importer.scene.limits import are_within, is_sane_frame
from importer.scene.lookup import find
from importer.scene.parts import Part, Placed, find_model, preload_model, rest_parts
from importer.scene.rooms import Room, corners_of
from importer.steps import Steps

_HULLS_KEPT = 192
_SAME_CORNER = 0.01
_BUNDLE = 32


class Hull:
    """The physics polygons of a mesh or a room, in its own frame. All its copies share one."""

    __slots__ = ("__weakref__", "box", "bundles", "outlines")

    def __init__(self, vertices: Mapping[int, mesh.Vertex], polygons: Iterable[mesh.Polygon]) -> None:
        self.outlines = [corners for polygon in polygons if (corners := corners_of(polygon, vertices))]
        self.bundles = _bundled(list(enumerate(map(box_around, self.outlines)))) if self.outlines else []
        self.box = box_of_boxes([box for box, _ in self.bundles] or [(0.0,) * 6])


def _bundled(boxes: list[tuple[int, Box]]) -> list[tuple[Box, list[tuple[int, Box]]]]:
    """Numbered boxes in groups that lie together, each with a box around it. A castle's shell has thousands."""
    whole = box_of_boxes([box for _, box in boxes])
    if len(boxes) <= _BUNDLE:
        return [(whole, boxes)]
    axis = max(range(3), key=lambda axis: whole[axis + 3] - whole[axis])
    boxes.sort(key=lambda item: item[1][axis] + item[1][axis + 3])
    return _bundled(boxes[: len(boxes) // 2]) + _bundled(boxes[len(boxes) // 2 :])


class PlacedHull:
    """A hull in the world. Its polygons are brought there one by one, as something comes near them."""

    __slots__ = ("_hull", "_part", "_polygons", "box", "removed")

    def __init__(self, hull: Hull, part: Part) -> None:
        self._hull, self._part = hull, part
        self._polygons: dict[int, Polygon] = {}
        self.removed: set[int] = set()
        x0, y0, z0, x1, y1, z1 = hull.box
        self.box = box_around([self._to_world(corner) for corner in product((x0, x1), (y0, y1), (z0, z1))])

    def within(self, box: Box) -> list[Polygon]:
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

    def _polygon(self, index: int) -> Polygon:
        polygon = self._polygons[index] = Polygon([self._to_world(corner) for corner in self._hull.outlines[index]])
        return polygon

    def _to_world(self, corner: Sequence[float]) -> Vec3:
        _, origin, rotation, (sx, sy, sz) = self._part
        return to_parent(origin, rotation, (corner[0] * sx, corner[1] * sy, corner[2] * sz))


class Round(NamedTuple):
    """A cylinder or a sphere, in the form that hulls have."""

    shape: Cylinder | Ball
    box: Box

    def within(self, box: Box) -> list[Cylinder | Ball]:
        return [self.shape]


Solid = PlacedHull | Round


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
        self._hull = lru_cache(_HULLS_KEPT)(self._read_hull)
        self._room_hulls = WeakValueDictionary[tuple[int, int], Hull]()

    def hull_of(self, room: Room) -> Hull:
        key, structure = (room.record.environment_id, room.record.structure), room.structure
        if (hull := self._room_hulls.get(key)) is None:
            hull = self._room_hulls[key] = Hull(structure.vertices, structure.physics_polygons.values())
        return hull

    def prepare(self, model_id: int) -> Steps[None]:
        """Do the slow part of `of_static` a little at a time."""
        yield from preload_model(self._dats, model_id)
        setup = find_model(self._dats, model_id)
        for gfxobj_id in setup.part_ids if setup else ():
            self._hull(gfxobj_id)
            yield

    def of_static(self, placed: Placed, corner: Vec3) -> Sequence[Solid]:
        """A static of the block whose corner is given. It has one kind of shape: polygons, if any part has them."""
        setup = find_model(self._dats, placed.model_id)
        if setup is None:
            return []
        placed = placed._replace(origin=add(corner, placed.origin))
        return self.of_parts(rest_parts(setup), placed) or round_solids(setup, placed)

    def of_parts(self, parts: Iterable[Part], placed: Placed) -> list[PlacedHull]:
        return [
            PlacedHull(hull, part.within(placed.origin, placed.rotation, placed.scale))
            for part in parts
            if (hull := self._hull(part.gfxobj_id)) and placed.scale and all(part.scale)
            if is_sane_frame(part.origin, part.rotation) and are_within(part.scale)
        ]

    def _read_hull(self, gfxobj_id: int) -> Hull | None:
        model = find(self._dats, GfxObj, gfxobj_id)
        return Hull(model.vertices, model.physics_polygons.values()) if model and model.physics_polygons else None


def round_solids(setup: Setup, placed: Placed) -> list[Round]:
    """A Setup's cylinders or, if it has none, its spheres."""
    _, origin, rotation, scale = placed
    shapes: list[Cylinder | Ball] = [
        Cylinder(to_parent(origin, rotation, scaled(each.origin, scale)), each.radius * scale, each.height * scale)
        for each in setup.cyl_spheres
    ]
    shapes = shapes or [
        Ball(to_parent(origin, rotation, scaled(each.origin, scale)), each.radius * scale) for each in setup.spheres
    ]
    return [Round(shape, shape.box) for shape in shapes if shape.radius > 0 and are_within(shape.box)]
