"""Vertices and polygons, as models and rooms store them.

A retail set holds millions of these, so the loops keep their cursor in a local and make tuples directly.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from struct import Struct, pack
from typing import NamedTuple

from importer.codec import (
    I16,
    I32,
    U8,
    U16,
    WRITE_ERRORS,
    FieldError,
    Reader,
    located,
)
from importer.records.geometry import U16_RUNS, ZERO, Vector3
from importer.steps import Steps

NO_FRONT_UVS, NO_BACK_UVS = 4, 8  # bits of Polygon.stippling
_SOFTWARE_VERTICES = 1
_PER_STEP = 256
_VERTEX, _UV, _POLYGON = Struct("<2H6f"), Struct("<2f"), Struct("<H2Bi2h")


class Sides(IntEnum):
    FRONT = 0
    BOTH = 1  # the back shows the front's surface and UVs
    SEPARATE = 2  # the back has its own


class Vertex(NamedTuple):
    origin: Vector3
    normal: Vector3 = ZERO
    uvs: tuple[tuple[float, float], ...] = ()


class Polygon(NamedTuple):
    """A fan whose front is counter-clockwise. Surfaces index the owner's list, and UVs each corner vertex's list."""

    vertex_ids: Sequence[U16]
    front_surface: I16 = 0
    front_uvs: Sequence[U8] = ()
    sides: I32 = Sides.FRONT
    back_surface: I16 = -1
    back_uvs: Sequence[U8] = ()
    stippling: U8 = 0


def read_vertices(reader: Reader) -> Steps[dict[int, Vertex]]:
    if (kind := reader.u32()) != _SOFTWARE_VERTICES:
        reader.fail(f"unknown vertex type {kind}")
    count = reader.fitting(reader.u32(), _VERTEX.size)
    data, at = reader.data, reader.offset
    unpack, unpack_uv, unpack_uvs, new = _VERTEX.unpack_from, _UV.unpack_from, _UV.iter_unpack, tuple.__new__
    vertices = {}
    uvs: tuple[tuple[float, float], ...]
    try:
        for number in range(1, count + 1):
            if not number % _PER_STEP:
                yield
            key, uv_count, x, y, z, i, j, k = unpack(data, at)
            at += 28
            if uv_count == 1:
                uvs = (unpack_uv(data, at),)
                at += 8
            else:
                uvs = (*unpack_uvs(data[at : (at := at + 8 * uv_count)]),)
            vertices[key] = new(Vertex, ((x, y, z), (i, j, k), uvs))
    finally:
        reader.offset = at
    return vertices


def write_vertices(out: bytearray, vertices: Mapping[int, Vertex]) -> None:
    out += pack("<2I", _SOFTWARE_VERTICES, len(vertices))
    for key, vertex in vertices.items():
        out += _VERTEX.pack(key, len(vertex.uvs), *vertex.origin, *vertex.normal)
        for uv in vertex.uvs:
            out += _UV.pack(*uv)


def read_polygons(reader: Reader, count: int) -> Steps[dict[int, Polygon]]:
    reader.fitting(count, _POLYGON.size)
    data, at = reader.data, reader.offset
    unpack, new = _POLYGON.unpack_from, tuple.__new__
    polygons = {}
    front_uvs: tuple[int, ...]
    back_uvs: tuple[int, ...]
    try:
        for number in range(1, count + 1):
            if not number % _PER_STEP:
                yield
            key, corners, stippling, sides, front, back = unpack(data, at)
            vertex_ids = U16_RUNS[corners].unpack_from(data, at + 12)
            at += 12 + 2 * corners
            front_uvs = back_uvs = ()
            if not stippling & NO_FRONT_UVS:
                front_uvs = tuple(data[at : (at := at + corners)])
            if sides == 2 and not stippling & NO_BACK_UVS:
                back_uvs = tuple(data[at : (at := at + corners)])
            polygons[key] = new(Polygon, (vertex_ids, front, front_uvs, sides, back, back_uvs, stippling))
    finally:
        reader.offset = at
    return polygons


def write_polygons(out: bytearray, polygons: Mapping[int, Polygon]) -> None:
    """Whether a side has UVs decides its bit of `stippling`."""
    for key, (vertex_ids, front, front_uvs, sides, back, back_uvs, stippling) in polygons.items():
        try:
            corners = len(vertex_ids)
            if back_uvs and sides != Sides.SEPARATE:
                raise FieldError("is stored only if sides is 2", "back_uvs")
            if len(front_uvs) not in (0, corners) or len(back_uvs) not in (0, corners):
                raise FieldError(f"a side needs a UV for each of the {corners} corners, or none")
            if corners:
                stippling = stippling & ~NO_FRONT_UVS | NO_FRONT_UVS * (not front_uvs)
            if corners and sides == Sides.SEPARATE:
                stippling = stippling & ~NO_BACK_UVS | NO_BACK_UVS * (not back_uvs)
            out += _POLYGON.pack(key, corners, stippling, sides, front, back) + U16_RUNS[corners].pack(*vertex_ids)
            out += bytes(front_uvs) + bytes(back_uvs)
        except WRITE_ERRORS as error:
            raise located(error, str(key)) from None
