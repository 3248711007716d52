"""Flat convex polygons, as lists of points that run counter-clockwise seen from the front."""

import math
from collections.abc import Iterable, Sequence

from importer.records.geometry import Plane, Sphere
from importer.scene.vectors import ORIGIN, Vec3, add, cross, dot, normalized, scaled, subtract

Outline = Sequence[Vec3]
ON_PLANE = 1e-4


def edges(outline: Outline) -> Iterable[tuple[Vec3, Vec3]]:
    return zip(outline, [*outline[1:], outline[0]], strict=True)


def between(a: Vec3, b: Vec3, fraction: float) -> Vec3:
    return add(a, scaled(subtract(b, a), fraction))


def centre(points: Outline) -> Vec3:
    x, y, z = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    return x, y, z


def area_vector(outline: Outline) -> Vec3:
    total = ORIGIN
    for a, b in edges(outline):
        total = add(total, cross(a, b))
    return scaled(total, 0.5)


def has_area(outline: Outline) -> bool:
    return len(outline) > 2 and math.hypot(*area_vector(outline)) > 1e-7


def plane_through(point: Vec3, normal: Vec3) -> Plane:
    return Plane(normal, -dot(normal, point))


def plane_of(outline: Outline) -> Plane:
    return plane_through(outline[0], normalized(area_vector(outline)))


def height_above(plane: Plane, point: Vec3) -> float:
    return dot(plane.normal, point) + plane.d


def lies_in(plane: Plane, outline: Outline) -> bool:
    return all(abs(height_above(plane, point)) <= ON_PLANE for point in outline)


def split(outline: Outline, plane: Plane) -> tuple[Outline, Outline]:
    """The parts in front of and behind a plane. Either may be empty; a polygon in the plane is behind it."""
    heights = [height_above(plane, point) for point in outline]
    if max(heights) <= ON_PLANE:
        return [], outline
    if min(heights) >= -ON_PLANE:
        return outline, []
    front, back = [], []
    for (a, b), here, there in zip(edges(outline), heights, [*heights[1:], heights[0]], strict=True):
        if here >= -ON_PLANE:
            front.append(a)
        if here <= ON_PLANE:
            back.append(a)
        if min(here, there) < -ON_PLANE and max(here, there) > ON_PLANE:
            crossing = between(a, b, here / (here - there))
            front.append(crossing)
            back.append(crossing)
    return front, back


def carve(outline: Outline, hole: Outline) -> tuple[list[Outline], Outline]:
    """The pieces of a polygon outside another in the same plane, and their overlap, which may be empty."""
    normal = area_vector(hole)
    outside, rest = [], outline
    for a, b in edges(hole):
        piece, rest = split(rest, plane_through(a, normalized(cross(subtract(b, a), normal))))
        if not has_area(rest):
            return [outline], []
        if has_area(piece):
            outside.append(piece)
    return outside, rest


def without(outline: Outline, holes: Iterable[Outline]) -> list[Outline]:
    plane, pieces = plane_of(outline), [outline]
    for hole in holes:
        if lies_in(plane, hole):
            pieces = [part for piece in pieces for part in carve(piece, hole)[0]]
    return pieces


def diced(outline: Outline, step: float) -> list[Outline]:
    """Cuts a polygon along a grid, since lamps light vertices and a bare wall has only four."""
    pieces = [outline]
    for axis, normal in enumerate([(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)]):
        reach = [point[axis] / step for point in outline]
        for line in range(math.floor(min(reach)) + 1, math.ceil(max(reach))):
            pieces = [part for piece in pieces for part in split(piece, Plane(normal, -line * step)) if part]
    return pieces


def bounding_sphere(points: Outline) -> Sphere:
    if not points:
        return Sphere(ORIGIN, 0.0)
    x, y, z = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    return Sphere((x, y, z), max(math.dist((x, y, z), point) for point in points) + ON_PLANE)


def prism(base: Outline, offset: Vec3) -> list[Outline]:
    """The outward faces of `base` swept along `offset`: near end, far end, then the sides."""
    near = list(base) if dot(area_vector(base), offset) < 0 else list(base)[::-1]
    far = [add(point, offset) for point in reversed(near)]
    return [near, far, *([b, a, add(a, offset), add(b, offset)] for a, b in edges(near))]


def cuboid(x: tuple[float, float], y: tuple[float, float], z: tuple[float, float]) -> list[Outline]:
    base = [(x[0], y[0], z[0]), (x[1], y[0], z[0]), (x[1], y[1], z[0]), (x[0], y[1], z[0])]
    return prism(base, (0.0, 0.0, z[1] - z[0]))
