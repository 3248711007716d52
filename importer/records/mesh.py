"""Vertices and polygons, as models and rooms store them.

A retail set holds millions of these, so the loops keep their cursor in a local and make tuples directly.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from struct import Struct
from typing import NamedTuple

from importer.records.binary import Reader, Writer
from importer.records.fields import ZERO, Vector
from importer.records.packed import U16_RUNS, write_u16s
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
    origin: Vector
    normal: Vector = ZERO
    uvs: tuple[tuple[float, float], ...] = ()


class Polygon(NamedTuple):
    """A fan whose front is counter-clockwise. Surfaces index the owner's list, and UVs each corner vertex's list."""

    vertex_ids: Sequence[int]
    front_surface: int = 0
    front_uvs: Sequence[int] = ()
    sides: int = Sides.FRONT
    back_surface: int = -1
    back_uvs: Sequence[int] = ()
    stippling: int = 0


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


def write_vertices(writer: Writer, vertices: Mapping[int, Vertex]) -> None:
    writer.u32s((_SOFTWARE_VERTICES, len(vertices)))
    for key, vertex in vertices.items():
        writer.pack(_VERTEX, key, len(vertex.uvs), *vertex.origin, *vertex.normal)
        for uv in vertex.uvs:
            writer.pack(_UV, *uv)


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


def write_polygons(writer: Writer, polygons: Mapping[int, Polygon]) -> None:
    for key, polygon in polygons.items():
        corners, stippling = len(polygon.vertex_ids), polygon.stippling
        if not polygon.front_uvs:
            stippling |= NO_FRONT_UVS
        if polygon.sides == Sides.SEPARATE and not polygon.back_uvs:
            stippling |= NO_BACK_UVS
        writer.pack(_POLYGON, key, corners, stippling, polygon.sides, polygon.front_surface, polygon.back_surface)
        write_u16s(writer, polygon.vertex_ids)
        if not stippling & NO_FRONT_UVS:
            writer.put(bytes(polygon.front_uvs))
        if polygon.sides == Sides.SEPARATE and not stippling & NO_BACK_UVS:
            writer.put(bytes(polygon.back_uvs))
