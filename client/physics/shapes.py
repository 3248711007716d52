"""The collision primitives that a moving sphere is tested against: one-sided polygons, upright cylinders and spheres.

All are in world metres and plain floats: a step meets a handful of them, too few for numpy to pay.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

from importer.scene.interiors.rooms import WALKABLE
from importer.scene.vectors import UP, Vec3

Box = tuple[float, float, float, float, float, float]  # lowest x, y, z, then highest
Overlap = tuple[float, float, float, float]  # depth, and the unit direction that leads out

SEAM = 1e-4  # neighbouring polygons are stored as float32, so their edges do not quite meet


class RestingContact(NamedTuple):
    """Where a sphere lowered from above comes to rest on walkable ground."""

    centre_z: float
    contact_z: float
    normal: Vec3
    # The way from the sphere's centre to the ground's outline, seen from above; zero unless it overhangs an edge.
    gap_x: float = 0.0
    gap_y: float = 0.0


def box_around(points: Sequence[Sequence[float]]) -> Box:
    xs, ys, zs = zip(*points, strict=True)
    return min(xs), min(ys), min(zs), max(xs), max(ys), max(zs)


def box_of_boxes(boxes: Sequence[Box]) -> Box:
    return box_around([corner for box in boxes for corner in (box[:3], box[3:])])


def boxes_meet(a: Box, b: Box) -> bool:
    return a[0] <= b[3] and b[0] <= a[3] and a[1] <= b[4] and b[1] <= a[4] and a[2] <= b[5] and b[2] <= a[5]


def _away_from(dx: float, dy: float, dz: float, reach: float) -> Overlap | None:
    distance = sqrt(dx * dx + dy * dy + dz * dz)
    if distance >= reach:
        return None
    if distance < 1e-9:
        return reach, 1.0, 0.0, 0.0
    return reach - distance, dx / distance, dy / distance, dz / distance


class CollisionPolygon:
    """A convex polygon whose front is counter-clockwise. One with no area has a zero normal and stops nothing."""

    __slots__ = ("_edges", "box", "corner", "normal")

    def __init__(self, corners: Sequence[Sequence[float]]) -> None:
        self.box = box_around(corners)
        ox, oy, oz = corners[0]
        self.corner: Vec3 = (ox, oy, oz)
        sides = list(zip(corners, [*corners[1:], corners[0]], strict=True))
        nx = ny = nz = 0.0
        for (ax, ay, az), (bx, by, bz) in sides:
            ax, ay, az, bx, by, bz = ax - ox, ay - oy, az - oz, bx - ox, by - oy, bz - oz
            nx, ny, nz = nx + ay * bz - az * by, ny + az * bx - ax * bz, nz + ax * by - ay * bx
        size = sqrt(nx * nx + ny * ny + nz * nz)
        nx, ny, nz = self.normal = (nx / size, ny / size, nz / size) if size > 1e-9 else (0.0, 0.0, 0.0)
        # Each edge: its start, unit direction, length, and the direction into the polygon.
        edges = []
        for (ax, ay, az), (bx, by, bz) in sides:
            length = hypot(bx - ax, by - ay, bz - az)
            if length > 1e-6:
                ex, ey, ez = (bx - ax) / length, (by - ay) / length, (bz - az) / length
                edges.append((ax, ay, az, ex, ey, ez, length, ny * ez - nz * ey, nz * ex - nx * ez, nx * ey - ny * ex))
        self._edges = tuple(edges)

    def height_of(self, x: float, y: float, z: float) -> float:
        """How far the point is in front of the plane."""
        nx, ny, nz = self.normal
        ox, oy, oz = self.corner
        return (x - ox) * nx + (y - oy) * ny + (z - oz) * nz

    def stops(self, x: float, y: float, z: float) -> bool:
        """Whether a sphere coming from here is stopped: from behind, a polygon is not there."""
        return self.height_of(x, y, z) > 0.0

    def covers(self, x: float, y: float, z: float, margin: float = SEAM) -> bool:
        """Whether the point, moved along the normal into the plane, lies within the outline."""
        for ax, ay, az, _, _, _, _, ix, iy, iz in self._edges:
            if (x - ax) * ix + (y - ay) * iy + (z - az) * iz < -margin:
                return False
        return True

    def overlap(self, x: float, y: float, z: float, radius: float) -> Overlap | None:
        height = self.height_of(x, y, z)
        if height >= radius:
            return None
        nearest: Vec3 | None = None
        least = float("inf")
        for ax, ay, az, ex, ey, ez, length, ix, iy, iz in self._edges:
            dx, dy, dz = x - ax, y - ay, z - az
            inside = dx * ix + dy * iy + dz * iz
            if inside < -radius:
                return None
            if inside < 0.0:
                along = min(length, max(0.0, dx * ex + dy * ey + dz * ez))
                dx, dy, dz = dx - along * ex, dy - along * ey, dz - along * ez
                if (square := dx * dx + dy * dy + dz * dz) < least:
                    nearest, least = (dx, dy, dz), square
        if nearest is None:  # over the face, where the depth goes on growing behind the plane
            return (radius - height, *self.normal)
        return _away_from(*nearest, radius)

    def rest(self, x: float, y: float, radius: float) -> RestingContact | None:
        nz = self.normal[2]
        if nz < WALKABLE:
            return None
        centre_z = (radius - self.height_of(x, y, 0.0)) / nz
        if self.covers(x, y, centre_z):
            return RestingContact(centre_z, centre_z - radius * nz, self.normal)
        top = contact_z = float("-inf")
        gap, gap_x, gap_y, over = float("inf"), 0.0, 0.0, True
        for ax, ay, az, ex, ey, ez, length, _, _, _ in self._edges:
            level = hypot(ex, ey)
            ux, uy, span = ex / level, ey / level, length * level
            along, inside = (x - ax) * ux + (y - ay) * uy, (y - ay) * ux - (x - ax) * uy
            over = over and inside >= 0.0
            if abs(inside) >= radius:
                continue
            foot = min(span, max(0.0, along))
            if (distance := hypot(inside, along - foot)) < gap:
                gap, gap_x, gap_y = distance, ax + foot * ux - x, ay + foot * uy - y
            # The edge's upright plane cuts the sphere in a circle, which touches the edge uphill of its centre.
            circle = radius * radius - inside * inside
            touch = min(span, max(0.0, along + sqrt(circle) * ez))
            if (rise := circle - (touch - along) ** 2) > 0.0:
                edge_z = az + touch * ez / level
                if edge_z + sqrt(rise) > top:
                    top, contact_z = edge_z + sqrt(rise), edge_z
        if top == float("-inf"):
            return None
        return (
            RestingContact(top, contact_z, self.normal)
            if over
            else RestingContact(top, contact_z, self.normal, gap_x, gap_y)
        )

    def crossing(self, start: Vec3, end: Vec3) -> float | None:
        """The share of the way at which a segment passes through from front to back."""
        before, after = self.height_of(*start), self.height_of(*end)
        if before < -SEAM or after >= 0.0 or after >= before:
            return None
        share = max(0.0, before / (before - after))
        return share if self.covers(*between(start, end, share), margin=10 * SEAM) else None


class Cylinder:
    """An upright cylinder standing on a point, with a walkable top."""

    __slots__ = ("bottom", "box", "radius", "top", "x", "y")

    def __init__(self, base: Vec3, radius: float, height: float) -> None:
        self.x, self.y, self.bottom = x, y, z = base
        self.radius, self.top = radius, z + height
        self.box: Box = (x - radius, y - radius, z, x + radius, y + radius, z + height)

    def stops(self, x: float, y: float, z: float) -> bool:
        return True

    def overlap(self, x: float, y: float, z: float, radius: float) -> Overlap | None:
        dx, dy = x - self.x, y - self.y
        if self.bottom <= z <= self.top:
            return _away_from(dx, dy, 0.0, radius + self.radius)
        distance = hypot(dx, dy)
        beyond = 1.0 - self.radius / distance if distance > self.radius else 0.0
        return _away_from(dx * beyond, dy * beyond, z - (self.top if z > self.top else self.bottom), radius)

    def rest(self, x: float, y: float, radius: float) -> RestingContact | None:
        distance = hypot(self.x - x, self.y - y)
        gap = distance - self.radius
        if gap <= 0.0:
            return RestingContact(self.top + radius, self.top, UP)
        if gap >= radius:
            return None
        centre_z = self.top + sqrt(radius * radius - gap * gap)
        return RestingContact(centre_z, self.top, UP, (self.x - x) * gap / distance, (self.y - y) * gap / distance)


class CollisionSphere:
    """A sphere, whose crown can be stood on."""

    __slots__ = ("box", "centre", "radius")

    def __init__(self, centre: Vec3, radius: float) -> None:
        self.centre, self.radius = centre, radius
        x, y, z = centre
        self.box: Box = (x - radius, y - radius, z - radius, x + radius, y + radius, z + radius)

    def stops(self, x: float, y: float, z: float) -> bool:
        return True

    def overlap(self, x: float, y: float, z: float, radius: float) -> Overlap | None:
        cx, cy, cz = self.centre
        return _away_from(x - cx, y - cy, z - cz, radius + self.radius)

    def rest(self, x: float, y: float, radius: float) -> RestingContact | None:
        cx, cy, cz = self.centre
        reach = radius + self.radius
        nx, ny = (x - cx) / reach, (y - cy) / reach
        nz = sqrt(max(0.0, 1.0 - nx * nx - ny * ny))
        return RestingContact(cz + reach * nz, cz + self.radius * nz, (nx, ny, nz)) if nz >= WALKABLE else None


Shape = CollisionPolygon | Cylinder | CollisionSphere


def between(start: Vec3, end: Vec3, share: float) -> Vec3:
    x, y, z = start
    return x + (end[0] - x) * share, y + (end[1] - y) * share, z + (end[2] - z) * share
