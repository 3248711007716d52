"""Reading thousands of EnvCells or LandBlocks at once with numpy, for jobs that visit all 800,000.

The layout comes from `env_cell_layout`, as it does for `EnvCell.read`. Every field is a number for which any value is
valid, so a cell decodes exactly when its counts add up to its size.
"""

from typing import NamedTuple

import numpy as np

from importer.dat import DatFile
from importer.dat.bulk import Array, BlockChains, Entries, Gathered, runs
from importer.records.binary import encode
from importer.records.cell import CELL_HEAD, ENVIRONMENTS, STATIC_SIZE, SURFACES, LandBlock, env_cell_layout

LARGEST_CELL = 16 << 10
"""Larger ones are left to `EnvCell.read`, so that damaged sizes cannot make a batch huge."""

_HEAD = np.dtype(",".join(f"<{code}" for code in CELL_HEAD.format[1:]))


class Uses(NamedTuple):
    """One row for each id in one field of many cells."""

    cell: Array
    """An index into `EnvCells.ids`."""
    used: Array
    position: Array
    """Within the field, if it is a list."""


class EnvCells(NamedTuple):
    ids: Array
    """Of the records that decode to an EnvCell with the id that they are filed under."""
    environments: Uses
    surfaces: Uses
    statics: Uses


def sound_land_blocks(file: DatFile, entries: Entries) -> Array:
    """The ids of those that decode to a LandBlock with the id that they are filed under. Its size is fixed."""
    size = len(encode(LandBlock(0)))
    records = BlockChains(file, entries[entries.sizes == size], size).gather()
    ids: Array = records.ids[records.values("<u4", records.starts) == records.ids]
    return ids


def read_env_cells(records: Gathered) -> EnvCells:
    """Records that are not in the result are for `EnvCell.read` to explain."""
    has_head = records.sizes >= CELL_HEAD.size
    ids, starts, sizes = records.ids[has_head], records.starts[has_head], records.sizes[has_head]
    head = records.values(_HEAD, starts)
    stored_id, flags, _, surface_count, portal_count, visible_count = (
        head[name].astype(np.int64) for name in _HEAD.names or ()
    )

    def count_at(offset: Array) -> Array:
        # A count past the record's end may be read from anywhere: the cell is too short whatever it says.
        return records.values("<u4", starts + np.minimum(offset, sizes - 4)).astype(np.int64)

    place_at, _, _, statics_at, statics_end, end = env_cell_layout(
        flags, surface_count, portal_count, visible_count, count_at
    )
    sound = np.flatnonzero((end == sizes) & (stored_id == ids))

    def uses(first: Array | int, counts: Array, stride: int, stored_as: str, family: int = 0) -> Uses:
        cell, position = runs(counts[sound])
        stored = records.values(stored_as, (starts + first)[sound][cell] + position * stride)
        return Uses(cell, stored | np.uint32(family), position)

    return EnvCells(
        ids[sound],
        uses(place_at, np.ones_like(starts), 0, "<u2", ENVIRONMENTS),
        uses(CELL_HEAD.size, surface_count, 2, "<u2", SURFACES),
        uses(statics_at, (statics_end - statics_at) // STATIC_SIZE, STATIC_SIZE, "<u4"),
    )
