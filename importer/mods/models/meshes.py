"""Triangles as a GfxObj, and telling whether triangles have been edited."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from importer.codec import FieldError
from importer.mods.models.reader import Array, face_normals
from importer.records.bsp import MAX_DEPTH, branch
from importer.records.geometry import ZERO, Plane, Sphere
from importer.records.gfxobj import GfxObj
from importer.records.mesh import Polygon, Sides, Vertex
from importer.scene.bsp.convex import bounding_sphere
from importer.scene.bsp.trees import physics_tree

MAX_COUNT = 0x7FFF
"""Of vertices and of polygons in one mesh. The game reads their ids as signed."""
MAX_COLLISION_TRIANGLES = MAX_DEPTH - 6
"""A convex shape's tree is as deep as it has faces."""
_SLIVER = 1e-9
# Irrational weights for position, normal and UV, so that no edit cancels out. Editors round normals coarsely.
_WEIGHTS = np.sin(np.arange(1, 25).reshape(8, 3) ** 2) * np.array([1, 1, 1, 5e-4, 5e-4, 5e-4, 1, 1])[:, None]
_TOLERANCE = 5e-5


class Faces(NamedTuple):
    surface_id: int
    corners: Array
    is_textured: bool
    double_sided: bool


def without_slivers(corners: Array) -> Array:
    """Editors drop triangles that have no area."""
    kept: Array = corners[np.linalg.norm(face_normals(corners), axis=1) > _SLIVER]
    return kept


def same_triangles(a: Array, b: Array) -> bool:
    """In any order, starting at any corner, and within an editor's rounding."""
    if len(a) != len(b) or not len(a):
        return len(a) == len(b)
    scale = max(1.0, float(np.abs(a).max()) / 10)
    return bool(np.allclose(_fingerprint(a), _fingerprint(b), rtol=0, atol=_TOLERANCE * scale))


def _fingerprint(corners: Array) -> Array:
    """Numbers for each edge, which also differ if it is reversed. Sorting keeps close lists close."""
    levels = corners @ _WEIGHTS
    edges = levels + 0.618 * np.roll(levels, 1, axis=1)
    return np.sort(edges.reshape(-1, _WEIGHTS.shape[1]), axis=0)


def sphere_around(corners: Sequence[Array]) -> Sphere:
    return bounding_sphere([tuple(point) for each in corners for point in each[..., :3].reshape(-1, 3).tolist()])


def build_gfxobj(gfxobj_id: int, groups: Sequence[Faces]) -> GfxObj:
    """Its drawing tree is one node that holds every polygon."""
    mesh = GfxObj(gfxobj_id, list(dict.fromkeys(group.surface_id for group in groups)))
    numbers: dict[Vertex, int] = {}
    for surface_id, corners, is_textured, double_sided in groups:
        surface, sides = mesh.surface_ids.index(surface_id), Sides.BOTH if double_sided else Sides.FRONT
        for triangle in corners.astype(np.float32).tolist():
            vertices = (Vertex((x, y, z), (i, j, k), ((u, v),) * is_textured) for x, y, z, i, j, k, u, v in triangle)
            ids = tuple(numbers.setdefault(vertex, len(numbers)) for vertex in vertices)
            mesh.polygons[len(mesh.polygons)] = Polygon(ids, surface, (0, 0, 0) * is_textured, sides)
    mesh.vertices = dict(enumerate(numbers))
    _check_counts(mesh)
    if mesh.polygons:
        sphere = sphere_around([group.corners for group in groups])
        mesh.drawing_bsp = branch(Plane((0.0, 0.0, 1.0), 0.0), sphere=sphere, polygon_ids=tuple(mesh.polygons))
        mesh.sort_center = sphere.origin
    return mesh


def copy_collision(old: GfxObj, mesh: GfxObj) -> None:
    used = dict.fromkeys(i for polygon in old.physics_polygons.values() for i in polygon.vertex_ids)
    numbers = {key: _add_vertex(mesh, old.vertices.get(key, Vertex(ZERO))) for key in used}
    for key, polygon in old.physics_polygons.items():
        mesh.physics_polygons[key] = polygon._replace(vertex_ids=tuple(numbers[i] for i in polygon.vertex_ids))
    mesh.physics_bsp = old.physics_bsp
    _check_counts(mesh)


def set_collision(mesh: GfxObj, corners: Array) -> None:
    if len(corners) > MAX_COLLISION_TRIANGLES:
        raise FieldError(f"its collision has {len(corners):,} triangles, and the limit is {MAX_COLLISION_TRIANGLES}")
    outlines = dict(enumerate([*map(tuple, triangle)] for triangle in corners[..., :3].astype(np.float32).tolist()))
    numbers = {point: _add_vertex(mesh, Vertex(point)) for point in dict.fromkeys(chain(*outlines.values()))}
    mesh.physics_polygons = {key: Polygon(tuple(map(numbers.__getitem__, points))) for key, points in outlines.items()}
    mesh.physics_bsp = physics_tree(outlines)
    _check_counts(mesh)


def _add_vertex(mesh: GfxObj, vertex: Vertex) -> int:
    key = next(key for key in range(len(mesh.vertices), 1 << 17) if key not in mesh.vertices)
    mesh.vertices[key] = vertex
    return key


def _check_counts(mesh: GfxObj) -> None:
    for noun, count in ("vertices", len(mesh.vertices)), ("triangles", len(mesh.polygons)):
        if count > MAX_COUNT:
            raise FieldError(f"a mesh has {count:,} {noun}, and the game's limit is {MAX_COUNT:,}")
