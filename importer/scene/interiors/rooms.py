"""An EnvCell's geometry, portals and statics, in its landblock's coordinates."""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
from struct import Struct
from typing import Any, NamedTuple

from importer.records.cell import CellPortal, EnvCell, Static
from importer.records.environment import CellStruct
from importer.scene import vectors
from importer.scene.interiors.room_shapes import RoomShapes
from importer.scene.limits import are_within, is_sane_frame
from importer.scene.placed import Placed
from importer.scene.vectors import Vec3

#: Stands for "no room" where a portal names its other side.
OUTDOORS = 0
#: How far outside a room's hull a point still counts as within.
HULL_SLACK = 0.0002
#: The least normal z that can be stood on.
WALKABLE = 0.66417415

#: The parts of `Portal.packed`.
PORTAL_HEAD, PORTAL_CORNER = Struct("7d"), Struct("3d")

_STORED_OUTDOORS = 0xFFFF
_OWNER_ON_POSITIVE_SIDE = 2
_PROBE = 0.05


class Portal(NamedTuple):
    """An opening of a room."""

    #: A whole cell id, or OUTDOORS.
    leads_to: int
    corners: tuple[Vec3, ...]
    #: The unit normal that points into the room that lists this portal.
    inward: Vec3
    centre: Vec3
    radius: float
    #: The last three fields, then the corners, as doubles. Every frame reads these, and here they lie together.
    packed: bytes

    def depth(self, point: Vec3) -> float:
        """How far a point lies on the room's side of the opening; negative beyond it."""
        return vectors.dot(self.inward, vectors.subtract(point, self.centre))


class Room:
    def __init__(self, cell: int, record: EnvCell, shapes: RoomShapes) -> None:
        self.cell = cell
        self.record = record
        self._shapes = shapes  # A landscape keeps these for as long as some room does.
        #: In the room's own frame, unlike everything else here.
        self.shape = shapes[record.structure]
        self.origin, self.rotation = record.frame.origin, record.frame.rotation
        self.statics = placed_statics(record.statics)

    @property
    def structure(self) -> CellStruct:
        """Its vertices and polygons as records, made anew each time."""
        return self.shape.unpacked()

    @property
    def visible_cells(self) -> list[int]:
        return [self.cell & 0xFFFF0000 | other for other in self.record.visible_cells]

    @cached_property
    def portals(self) -> list[Portal]:
        return [portal for stored in self.record.portals if (portal := self._portal(stored))]

    @cached_property
    def bounds(self) -> tuple[Vec3, float]:
        """The centre and radius of a sphere around the room."""
        corners = [origin for origin, _, _ in self.shape.vertices.values() if are_within(origin)]
        centre, radius = enclosing_sphere(corners or [vectors.ORIGIN])
        return vectors.to_parent(self.origin, self.rotation, centre), radius

    @cached_property
    def floor_point(self) -> Vec3 | None:
        """The middle of its widest piece of floor. Shafts and the upper parts of halls have none."""
        middles = zip(map(_middle, self.floors), self.floors, strict=True)
        widths = [(min(math.dist(middle, corner) for corner in floor), middle) for middle, floor in middles]
        return max(widths)[1] if widths else None

    @cached_property
    def floors(self) -> list[tuple[Vec3, ...]]:
        return [corners for corners in self.solid_faces() if polygon_normal(corners)[2] >= WALKABLE]

    def solid_faces(self) -> list[tuple[Vec3, ...]]:
        """The corners of its floors, walls and ceilings."""
        polygons = self.shape.physics_polygons or self.shape.polygons
        return [*filter(None, map(self._corners, polygons.values()))]

    @property
    def standing_point(self) -> Vec3:
        return self.floor_point or self.bounds[0]

    def floor_heights(self, x: float, y: float) -> list[float]:
        """The height of each piece of floor that lies at (x, y)."""
        centre, radius = self.bounds
        floors = self.floors if math.dist(centre[:2], (x, y)) <= radius else []
        planes = [(floor[0], polygon_normal(floor)) for floor in floors if _lies_over(floor, (x, y, 0.0))]
        return [z0 - (nx * (x - x0) + ny * (y - y0)) / nz for (x0, y0, z0), (nx, ny, nz) in planes]

    def encloses(self, point: Vec3) -> bool:
        """Stricter than `contains`: the hull of a room shaped like an L takes in the street in its corner."""
        centre, radius = self.bounds
        if math.dist(centre, point) > radius or not self.contains(point):
            return False
        return not self.floors or any(_lies_over(floor, point) for floor in self.floors)

    def contains(self, point: Vec3, slack: float = HULL_SLACK) -> bool:
        """Whether a point is inside the room's convex hull."""
        local = vectors.to_local(self.origin, self.rotation, point)
        return not any(vectors.dot(normal, local) + offset < -slack for normal, offset in self.shape.planes)

    def _corners(self, polygon: tuple[Any, ...] | None) -> tuple[Vec3, ...]:
        corners = corners_of(polygon, self.shape.vertices) if polygon else []
        return tuple(vectors.to_parent(self.origin, self.rotation, corner) for corner in corners)

    def _portal(self, stored: CellPortal) -> Portal | None:
        corners = self._corners(self.shape.polygons.get(stored.polygon_id))
        if not corners:
            return None
        centre, normal = _middle(corners), polygon_normal(corners)
        # The hull says which side is ours, where it can; the flag settles the rest.
        ahead, behind = (self.contains(vectors.add(centre, vectors.scaled(normal, step))) for step in (_PROBE, -_PROBE))
        faces_us = ahead if ahead != behind else bool(stored.flags & _OWNER_ON_POSITIVE_SIDE)
        inward = normal if faces_us else vectors.scaled(normal, -1.0)
        leads_to = OUTDOORS if stored.other_cell == _STORED_OUTDOORS else self.cell & 0xFFFF0000 | stored.other_cell
        radius = max(math.dist(centre, corner) for corner in corners)
        packed = array("d", chain(inward, centre, [radius], *corners)).tobytes()
        return Portal(leads_to, corners, inward, centre, radius, packed)


def placed_statics(statics: Iterable[Static]) -> list[Placed]:
    return [Placed(static.model_id, *static.frame) for static in statics if is_sane_frame(*static.frame)]


def corners_of(polygon: tuple[Any, ...], vertices: Mapping[int, tuple[Any, ...]]) -> list[Vec3]:
    """Empty for a polygon that has no area, or names a vertex that is missing or absurd. Both may be plain tuples."""
    vertex_ids = polygon[0]
    corners = [vertices[n][0] for n in vertex_ids if n in vertices]
    whole = 3 <= len(corners) == len(vertex_ids)
    return corners if whole and are_within(chain.from_iterable(corners)) else []


def _lies_over(floor: Sequence[Vec3], point: Vec3) -> bool:
    spokes = [vectors.subtract(corner, point) for corner in (*floor, floor[0])]
    return all(vectors.cross(a, b)[2] >= -HULL_SLACK for a, b in pairwise(spokes))


def _middle(corners: Sequence[Vec3]) -> Vec3:
    return vectors.scaled(reduce(vectors.add, corners), 1 / len(corners))


def polygon_normal(corners: Sequence[Vec3]) -> Vec3:
    """Towards the side from which the corners run counter-clockwise."""
    spokes = [vectors.subtract(corner, corners[0]) for corner in corners[1:]]
    return vectors.normalized(reduce(vectors.add, map(vectors.cross, spokes, spokes[1:])))


def enclosing_sphere(points: Sequence[Vec3]) -> tuple[Vec3, float]:
    x, y, z = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    return (x, y, z), max(math.dist((x, y, z), point) for point in points)
