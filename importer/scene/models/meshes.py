"""Polygons turned into indexed triangles, and the meshes that a GfxObj shows at each distance."""

import math
from array import array
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from importer.dat import DatSet
from importer.records.gfxobj import DegradeInfo, GfxObj
from importer.records.mesh import Polygon, Sides, Vertex
from importer.scene.interiors.rooms import Room, polygon_normal
from importer.scene.limits import FARTHEST
from importer.scene.lookup import find
from importer.scene.reads import note_reads
from importer.scene.vectors import ORIGIN
from importer.steps import Steps, finish

Floats = NDArray[np.float32]

_CACHE_BYTES = 8 << 20
_OVERHEAD_BYTES = 2048
# What retail adds to every degrade distance at its best quality.
_DETAIL_BONUS = 50.0
_UV_SLACK = 0.001
_POLYGONS_PER_STEP = 64


class Patch(NamedTuple):
    """The triangles of a mesh that share a surface. No vertex belongs to two patches."""

    #: An index into the owner's list of surfaces.
    surface: int
    has_uvs: bool
    #: Whether the texture repeats; if not, its edges are clamped.
    wraps: bool
    #: Rows of position, normal and UV.
    vertices: Floats
    #: Three to a triangle, counter-clockwise.
    indices: NDArray[np.uint32]


class Mesh(NamedTuple):
    patches: list[Patch]
    #: The centre and radius of a sphere around it.
    sphere: tuple[float, float, float, float]


class GfxObjMesh(NamedTuple):
    """All that drawing needs of a GfxObj, so that the record itself can be freed."""

    id: int
    surface_ids: Sequence[int]
    degrade_id: int | None
    mesh: Mesh


class Facing(IntEnum):
    FIXED = 1
    CAMERA = 2
    ABOUT_X = 3
    ABOUT_Y = 4
    ABOUT_Z = 5


class DetailLevel(NamedTuple):
    """The mesh to draw from `near` up to `far` metres, for an object of scale 1."""

    gfxobj_id: int
    facing: Facing = Facing.FIXED
    near: float = 0.0
    far: float = math.inf


class Meshes:
    """A cache of built meshes."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self._rooms = LRUCache[tuple[int, int], Mesh](_CACHE_BYTES, _size_of)
        self._gfxobjs = LRUCache[int, GfxObjMesh](_CACHE_BYTES, lambda built: _size_of(built.mesh))

    def forget(self, changed: Set[int]) -> None:
        for gfxobj_id in self._gfxobjs.keys() & changed:
            del self._gfxobjs[gfxobj_id]
        for key in [key for key in self._rooms if key[0] in changed]:
            del self._rooms[key]

    def of_gfxobj(self, gfxobj_id: int) -> Steps[GfxObjMesh | None]:
        note_reads(gfxobj_id)
        if (built := self._gfxobjs.get(gfxobj_id)) is None:
            yield from self.dats.preload(GfxObj, gfxobj_id)
            if record := find(self.dats, GfxObj, gfxobj_id):
                yield
                mesh = yield from _building(record.vertices, record.polygons)
                built = self._gfxobjs[gfxobj_id] = GfxObjMesh(record.id, record.surface_ids, record.degrade_id, mesh)
        return built

    def of_room(self, room: Room) -> Steps[Mesh]:
        key = room.record.environment_id, room.record.structure
        note_reads(room.record.environment_id)
        if (mesh := self._rooms.get(key)) is None:
            structure = room.structure
            mesh = self._rooms[key] = yield from _building(structure.vertices, structure.polygons)
        return mesh


def detail_levels(dats: DatSet, record: GfxObj | GfxObjMesh) -> list[DetailLevel]:
    """Nearest first, leaving out distances at which nothing is drawn."""
    table = find(dats, DegradeInfo, record.degrade_id) if record.degrade_id else None
    if table is None or not table.levels:
        return [DetailLevel(record.id)]
    levels, near = [], 0.0
    for stored in table.levels:
        far = math.inf if stored is table.levels[-1] else stored.max_distance + _DETAIL_BONUS
        # Retail passes over a level that reaches nowhere, which is how an editor's marker stays unseen.
        if far > near and far != _DETAIL_BONUS:
            facing = Facing(stored.mode) if Facing.FIXED <= stored.mode <= Facing.ABOUT_Z else Facing.FIXED
            levels.append(DetailLevel(stored.gfxobj_id, facing, near, far))
            near = far
    return [level for level in levels if level.gfxobj_id]


def build_mesh(vertices: Mapping[int, Vertex], polygons: Mapping[int, Polygon]) -> Mesh:
    """Polygons that name a missing vertex are dropped."""
    return finish(_building(vertices, polygons))


def _building(vertices: Mapping[int, Vertex], polygons: Mapping[int, Polygon]) -> Steps[Mesh]:
    builders: dict[tuple[int, bool], _PatchBuilder] = {}
    for number, polygon in enumerate(polygons.values(), 1):
        if number % _POLYGONS_PER_STEP == 0:
            yield
        if len(polygon.vertex_ids) < 3 or not all(map(vertices.__contains__, polygon.vertex_ids)):
            continue
        for surface, uv_indices, is_back in _faces(polygon):
            key = surface, bool(uv_indices)
            if key not in builders:
                builders[key] = _PatchBuilder(vertices)
            builders[key].add(polygon.vertex_ids, uv_indices, is_back)
    patches = []
    for key in [key for key in builders if key[0] >= 0]:
        yield
        patches.append(builders.pop(key).finish(*key))  # popped, so that each is freed in its own step
    yield
    points = np.concatenate([patch.vertices[:, :3] for patch in patches] or [np.zeros((1, 3), np.float32)])
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    x, y, z = centre.tolist()
    return Mesh(patches, (x, y, z, math.sqrt(np.square(points - centre, dtype=float).sum(axis=1).max())))


def _faces(polygon: Polygon) -> Iterator[tuple[int, Sequence[int], bool]]:
    yield polygon.front_surface, polygon.front_uvs, False
    if polygon.sides == Sides.BOTH:
        yield polygon.front_surface, polygon.front_uvs, True
    elif polygon.sides == Sides.SEPARATE:
        yield polygon.back_surface, polygon.back_uvs, True


class _PatchBuilder:
    def __init__(self, vertices: Mapping[int, Vertex]) -> None:
        self._vertices = vertices
        self._numbers: dict[tuple[object, ...], int] = {}
        self._rows, self._indices = array("f"), array("I")

    def add(self, vertex_ids: Sequence[int], uv_indices: Sequence[int], is_back: bool) -> None:
        corners = []
        for vertex_id, uv_index in zip(vertex_ids, uv_indices or bytes(len(vertex_ids)), strict=False):
            origin, normal, uvs = self._vertices[vertex_id]
            if normal == ORIGIN:
                normal = polygon_normal([self._vertices[n].origin for n in vertex_ids])
            key = vertex_id, uv_index, is_back, normal
            number = self._numbers.get(key)
            if number is None:
                number = self._numbers[key] = len(self._numbers)
                facing = (-normal[0], -normal[1], -normal[2]) if is_back else normal
                self._rows.fromlist([*origin, *facing, *(uvs[uv_index] if uv_index < len(uvs) else (0.0, 0.0))])
            corners.append(number)
        for step in range(2, len(corners)):
            self._indices.fromlist([corners[0], corners[step - 1 + is_back], corners[step - is_back]])

    def finish(self, surface: int, has_uvs: bool) -> Patch:
        rows = np.array(self._rows, np.float32).reshape(-1, 8)
        rows[~(np.abs(rows) <= FARTHEST)] = 0
        wraps = bool(np.abs(rows[:, 6:] - 0.5).max() > 0.5 + _UV_SLACK)
        return Patch(surface, has_uvs, wraps, rows, np.array(self._indices, np.uint32))


def _size_of(mesh: Mesh) -> int:
    size = sum(patch.vertices.nbytes + patch.indices.nbytes for patch in mesh.patches)
    return min(size + _OVERHEAD_BYTES, _CACHE_BYTES)
