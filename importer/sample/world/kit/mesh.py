"""A mesh under construction, and the shapes that it can be given: boxes, beams, lathed and lofted solids, cards."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from importer.sample.world.kit.materials import MaterialSource
from importer.scene.bsp.convex import Outline, area_vector, cuboid, has_area, prism
from importer.scene.vectors import (
    ORIGIN,
    RIGHT,
    UP,
    Vec3,
    add,
    cross,
    dot,
    from_heading,
    normalized,
    rotate,
    scaled,
    subtract,
    to_parent,
)

UV = tuple[float, float]
Span = tuple[float, float]
WHOLE_PICTURE: tuple[UV, ...] = ((0, 1), (1, 1), (1, 0), (0, 0))


@dataclass(frozen=True, slots=True)
class Face:
    points: Outline
    material: MaterialSource
    uvs: Sequence[UV]
    normals: Sequence[Vec3]
    back: MaterialSource | None = None


@dataclass(slots=True)
class MeshSource:
    """`faces` are drawn and `solid` is what movers hit. Every method returns the mesh, so that calls chain."""

    faces: list[Face] = field(default_factory=list)
    solid: list[Outline] = field(default_factory=list)

    def face(
        self,
        material: MaterialSource,
        points: Outline,
        uvs: Sequence[UV] = (),
        *,
        back: MaterialSource | None = None,
        normals: Sequence[Vec3] = (),
    ) -> Self:
        """Without `uvs` the picture is laid on upright, at its material's size."""
        normal = normalized(area_vector(points))
        uvs = uvs or _upright_uvs(points, normal, material.size)
        self.faces.append(Face(points, material, uvs, normals or [normal] * len(points), back))
        return self

    def shape(self, material: MaterialSource, outlines: Iterable[Outline], *, solid: bool = False) -> Self:
        for outline in outlines:
            self.face(material, outline)
            if solid:
                self.solid.append(outline)
        return self

    def box(self, material: MaterialSource, x: Span, y: Span, z: Span, *, solid: bool = False) -> Self:
        return self.shape(material, cuboid(x, y, z), solid=solid)

    def block(self, x: Span, y: Span, z: Span) -> Self:
        """An unseen box that movers hit."""
        self.solid += cuboid(x, y, z)
        return self

    def beam(self, material: MaterialSource, start: Vec3, end: Vec3, width: float, depth: float = 0.0) -> Self:
        """A squared timber with the grain along it. `width` is level, and `depth` the other way."""
        along = subtract(end, start)
        side = _level_across(along)
        a, b = scaled(side, width / 2), scaled(normalized(cross(along, side)), (depth or width) / 2)
        corners = [add(start, add(scaled(a, i), scaled(b, j))) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        near, far, *sides = prism(corners, along)
        for outline in sides:
            self.plank(material, outline)
        return self.shape(material, [near, far])

    def plank(self, material: MaterialSource, points: Outline) -> Self:
        """A quad whose grain runs from its first edge to its third."""
        across, along = (math.dist(points[1], points[other]) / material.size for other in (0, 2))
        start = round(sum(points[0]) * 0.37 % 1, 2)
        return self.face(material, points, [(start, 0), (start + across, 0), (start + across, along), (start, along)])

    def card(self, material: MaterialSource, x: Span, z: Span, y: float = 0.0, *, normal: Vec3 | None = None) -> Self:
        """The whole picture, upright and seen from both sides. Its front faces -Y."""
        points = [(x[0], y, z[0]), (x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1])]
        return self.face(material, points, WHOLE_PICTURE, back=material, normals=[normal] * 4 if normal else ())

    def loft(
        self,
        material: MaterialSource | Callable[[int, int], MaterialSource | None],
        rings: Sequence[Outline],
        *,
        smooth: bool = True,
        repeats: UV = (1.0, 1.0),
    ) -> Self:
        """Skins rings that run counter-clockwise and upwards. `material` may choose by band and segment."""
        sides, bands = len(rings[0]), len(rings) - 1
        climbed = [0.0]
        for lower, upper in pairwise(rings):
            climbed.append(climbed[-1] + math.dist(lower[0], upper[0]))
        quads = {
            (band, side): [(band, side), (band, side + 1), (band + 1, side + 1), (band + 1, side)]
            for band in range(bands)
            for side in range(sides)
        }
        normals: dict[Vec3, Vec3] = {}
        for corners in quads.values():
            points = [rings[ring][side % sides] for ring, side in corners]
            for point in points:
                normals[point] = add(normals.get(point, ORIGIN), normalized(area_vector(points)))
        for (band, segment), corners in quads.items():
            uvs = {
                rings[ring][side % sides]: (repeats[0] * side / sides, repeats[1] * (1 - climbed[ring] / climbed[-1]))
                for ring, side in corners
            }
            chosen = material if isinstance(material, MaterialSource) else material(band, segment)
            if chosen and has_area(points := list(uvs)):
                shared = [normalized(normals[point]) for point in points] if smooth else []
                self.face(chosen, points, list(uvs.values()), normals=shared)
        return self

    def lathe(
        self,
        material: MaterialSource,
        profile: Sequence[tuple[float, float]],
        at: Vec3 = ORIGIN,
        *,
        sides: int = 8,
        smooth: bool = True,
        repeats: UV = (1.0, 1.0),
    ) -> Self:
        """Turns (radius, height) pairs, listed upwards, about an upright axis."""
        rings = [[add(at, point) for point in ring(z, radius, radius, sides=sides)] for radius, z in profile]
        return self.loft(material, rings, smooth=smooth, repeats=repeats)

    def ball(self, material: MaterialSource, at: Vec3, radius: float, squash: float = 1.0, *, sides: int = 8) -> Self:
        bands = sides // 2 + 1
        angles = [math.pi * band / bands for band in range(bands + 1)]
        profile = [(round(radius * math.sin(angle), 6), -radius * squash * math.cos(angle)) for angle in angles]
        return self.lathe(material, profile, at, sides=sides)

    def put(
        self, other: "MeshSource", at: Vec3 = ORIGIN, heading: float = 0.0, pitch: float = 0.0, scale: float = 1.0
    ) -> Self:
        """Adds a copy of another mesh."""
        turn = from_heading(heading, pitch)

        def moved(outline: Outline) -> Outline:
            return [to_parent(at, turn, scaled(point, scale)) for point in outline]

        for face in other.faces:
            self.faces.append(replace(face, points=moved(face.points), normals=[rotate(turn, n) for n in face.normals]))
        self.solid += map(moved, other.solid)
        return self

    def inside_out(self) -> "MeshSource":
        return MeshSource([Face(f.points[::-1], f.material, f.uvs[::-1], [ORIGIN] * len(f.points)) for f in self.faces])

    def points(self) -> list[Vec3]:
        return [point for face in self.faces for point in face.points]


def ring(z: float, half_width: float, half_depth: float, y: float = 0.0, *, sides: int = 8) -> Outline:
    """A level ellipse that starts on the right, so that its first half is the front."""
    angles = [math.tau * side / sides for side in range(sides)]
    return [(round(half_width * math.cos(a), 5) + 0.0, round(y + half_depth * math.sin(a), 5) + 0.0, z) for a in angles]


def _level_across(direction: Vec3) -> Vec3:
    across = cross(UP, normalized(direction))
    return normalized(across) if math.hypot(*across) > 1e-3 else RIGHT


def _upright_uvs(points: Outline, normal: Vec3, size: float) -> list[UV]:
    across = _level_across(normal)
    down = cross(across, normal)
    return [(dot(point, across) / size, dot(point, down) / size) for point in points]
