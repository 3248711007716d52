"""The terrain of all Dereth as arrays, and its colours in shaded relief. Row 0 is the north edge."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from importer.dat import DatSet
from importer.dat.bulk import single_block_records
from importer.records.binary import encode
from importer.records.cell import LandBlock
from importer.records.region import Region
from importer.scene.coordinates import CELL_SIZE, CELLS_PER_SIDE
from importer.scene.lookup import find
from importer.scene.models.materials import Materials
from importer.scene.terrain.ground_layers import ROAD

Array = NDArray[Any]

NO_LAND = (14, 22, 34)
#: Follows the 32 terrain types and the road.
ABSENT = ROAD + 1
SHADES = 64
_RECORD = np.dtype([("head", "V8"), ("terrain", "<u2", (9, 9)), ("heights", "u1", (9, 9)), ("padding", "V1")])
_FEW_BLOCKS = 256  # These are quicker to look up one by one than to find in the whole directory.
_STEEPEST = 1.2  # The slope, as rise over run, at which shading ends.
_PLAIN_ROAD = 0xFFC8B488


class Vertices(NamedTuple):
    """A rectangle of landblocks, with 8 rows and columns for each and one more for the far edges."""

    kinds: Array
    """The terrain type, or `ABSENT`."""
    roads: Array
    heights: Array
    """Indices into the Region's table."""
    blocks: list[int]
    """Those that the dats have."""


def read_vertices(dats: DatSet, columns: range, rows: range) -> Vertices:
    """`columns` and `rows` are landblock numbers from the west and south."""
    ids, records = _records(dats, columns, rows)
    x, y = (ids >> 8) - columns.start, (ids & 0xFF) - rows.start
    words = np.zeros((len(columns), len(rows), 9, 9), np.uint8)
    heights, present = np.zeros_like(words), np.zeros((len(columns), len(rows), 1, 1), bool)
    # The low byte has the road and the type; its top bit is spare, and here marks the vertices that exist.
    words[x, y], heights[x, y], present[x, y] = records["terrain"].astype(np.uint8) | 0x80, records["heights"], True
    words, heights = _joined(words, present), _joined(heights, present)
    kinds = np.where(words, words >> 2 & 31, np.uint8(ABSENT))
    return Vertices(kinds, words & 3 != 0, heights, ids.tolist())


def _records(dats: DatSet, columns: range, rows: range) -> tuple[Array, Array]:
    file = dats.file("cell")
    others: Iterable[int] = (x << 24 | y << 16 | 0xFFFF for x in columns for y in rows)
    ids, data = np.zeros(0, np.uint32), np.zeros((0, _RECORD.itemsize), np.uint8)
    if len(columns) * len(rows) > _FEW_BLOCKS:
        ids, data, others = single_block_records(file, 0xFFFF, _RECORD.itemsize)

    def is_wanted(record_ids: Any) -> Any:
        x, y = record_ids >> 24, record_ids >> 16 & 0xFF
        return (x >= columns.start) & (x < columns.stop) & (y >= rows.start) & (y < rows.stop)

    if decoded := {i: encode(block) for i in filter(is_wanted, others) if (block := find(dats, LandBlock, i))}:
        ids = np.concatenate([ids, np.array([*decoded], np.uint32)])
        data = np.concatenate([data, np.frombuffer(b"".join(decoded.values()), np.uint8).reshape(len(decoded), -1)])
    if not (wanted := is_wanted(ids.astype(np.intp))).all():
        ids, data = ids[wanted], data[wanted]
    return (ids >> 16).astype(np.intp), np.ascontiguousarray(data).view(_RECORD)[:, 0]


def _joined(blocks: Array, present: Array) -> Array:
    """Neighbours share an edge. It is taken from the one to the north or east, unless that one is absent."""
    for _ in range(2):  # Once for each direction.
        count, across = blocks.shape[:2]
        joined = np.zeros((count * CELLS_PER_SIDE + 1, across, *blocks.shape[3:]), blocks.dtype)
        body = joined[:-1].reshape(count, CELLS_PER_SIDE, *joined.shape[1:])
        body[:] = blocks[:, :, :-1].swapaxes(1, 2)
        has_next = np.concatenate([present[1:], np.zeros_like(present[:1])])[:, :, 0]
        np.copyto(joined[CELLS_PER_SIDE::CELLS_PER_SIDE], blocks[:, :, -1], where=~has_next)
        if joined.ndim == 3:
            covered = np.zeros(joined.shape[:2], bool)
            covered[:-1] = present[:, :, 0, 0].repeat(CELLS_PER_SIDE, axis=0)
            covered[CELLS_PER_SIDE::CELLS_PER_SIDE] |= present[:, :, 0, 0]
            blocks, present = joined.swapaxes(0, 1), covered.T[:, :, None]
    return joined[::-1]


def shades(vertices: Vertices, region: Region) -> Array:
    """From 0 to `SHADES` - 1, half-way on level ground, for light from the north-west."""
    per_metre = SHADES / 2 / _STEEPEST / (2 * CELL_SIZE * 2**0.5)
    table = (np.nan_to_num(region.land.heights).clip(-1e3, 1e3) * per_metre * 16).astype(np.int16)
    heights, absent = table[vertices.heights], vertices.kinds == ABSENT
    rise = np.zeros(heights.shape, np.int16)
    np.subtract(heights[2:, 2:], heights[:-2, :-2], out=rise[1:-1, 1:-1], where=~(absent[2:, 2:] | absent[:-2, :-2]))
    rise >>= 4
    rise += SHADES // 2
    return rise.clip(0, SHADES - 1, out=rise)


def shaded_colours(dats: DatSet, region: Region, kinds: Iterable[int]) -> Array:
    """Shape (`ABSENT` + 1, `SHADES`, 3). A type's colour is the mean of its texture, else the one that Region gives."""
    materials = Materials(dats)
    textures = {texture.terrain_type: texture.texture_id for texture in region.texture_merge.textures}
    listed = {kind: terrain.color for kind, terrain in enumerate(region.terrain_types[:ROAD])}
    colours = np.zeros((ABSENT + 1, 1, 3))
    for kind in set(kinds) - {ABSENT}:
        if (material := materials.of_texture(textures.get(kind, 0))).image:
            colours[kind] = np.asarray(material.pixels().resize((32, 32), Image.Resampling.NEAREST)).mean((0, 1))[:3]
        else:
            colours[kind] = list((listed.get(kind, _PLAIN_ROAD) & 0xFFFFFF).to_bytes(3))
    slope = np.linspace(-1, 1, SHADES, endpoint=False)[:, None]
    lit: Array = colours * (1 + np.where(slope < 0, 0.6, 0.35) * np.tanh(2.2 * slope))
    lit[ABSENT] = NO_LAND
    return lit.clip(0, 255).astype(np.uint8)
