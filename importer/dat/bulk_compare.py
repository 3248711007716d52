"""Ruling out the records that two dats store alike, at the speed of memory. Every byte of those is compared."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from os import cpu_count

import numpy as np

from importer.dat.bulk import DATE, FLAGS, ITERATION, SIZE, Array, Entries, Grid, IrregularDat, batches, map_threaded
from importer.dat.file import DatFile

_BATCH_BLOCKS = 1 << 16
_CHUNK_BYTES = 1 << 20
# Chains are followed in step, so a few long ones would take many steps. They are left to the caller.
_MOST_BLOCKS = 2048


def unlike_ids(before: DatFile, after: DatFile) -> list[int] | None:
    """The ids, ascending, that may differ in their bytes or entries; None if this method cannot tell."""
    if before.header.block_size != after.header.block_size:
        return None
    try:
        old, new = Grid(before), Grid(after)
        unlike = map_threaded(partial(_unlike, old, new), _paired_batches(old, new), min(cpu_count() or 1, 4))
        return sorted(chain.from_iterable(ids.tolist() for ids in unlike))
    except IrregularDat:
        return None


def _paired_runs(old: Grid, new: Grid) -> Iterator[tuple[Entries, Entries]]:
    """Each dat's entries for one range of ids after another."""
    nothing = a = b = Entries.from_table(b"")
    old_runs, new_runs = old.entry_runs(), new.entry_runs()
    while True:
        a, b = a if len(a.ids) else next(old_runs, nothing), b if len(b.ids) else next(new_runs, nothing)
        if not (last_ids := [*a.ids[-1:], *b.ids[-1:]]):
            return
        in_a, in_b = (np.searchsorted(side.ids, min(last_ids), "right") for side in (a, b))
        yield a[:in_a], b[:in_b]
        a, b = a[in_a:], b[in_b:]


def _paired_batches(old: Grid, new: Grid) -> Iterator[tuple[Entries, Entries]]:
    """The same, cut so that each pair has a bounded number of blocks."""
    blocks_left = len(old.words)
    for a, b in _paired_runs(old, new):
        blocks = np.minimum(-(-a.sizes.astype(np.intp) // old.capacity), _MOST_BLOCKS)
        if (blocks_left := blocks_left - int(blocks.sum())) < 0:
            raise IrregularDat  # The entries claim more than the file holds.
        cuts = [batch.start for batch in batches(blocks, _BATCH_BLOCKS)[1:]]
        sides = np.split(a.rows, cuts), np.split(b.rows, np.searchsorted(b.ids, a.ids[cuts]))
        yield from zip(map(Entries, sides[0]), map(Entries, sides[1]), strict=True)


def _unlike(old: Grid, new: Grid, pair: tuple[Entries, Entries]) -> Array:
    a, b = pair
    unlike = []
    if not np.array_equal(a.ids, b.ids):
        in_new, in_old = np.isin(a.ids, b.ids, assume_unique=True), np.isin(b.ids, a.ids, assume_unique=True)
        unlike += [a.ids[~in_new], b.ids[~in_old]]
        a, b = a[in_new], b[in_old]
    alike = a.sizes <= _MOST_BLOCKS * old.capacity
    for column in FLAGS, SIZE, DATE, ITERATION:
        alike &= a.rows[:, column] == b.rows[:, column]
    unlike.append(a.ids[~alike])
    if not (alike := alike & (a.sizes > 0)).all():
        a, b = a[alike], b[alike]

    old_chains, new_chains = old.follow(a), new.follow(b)
    differs = ~(old_chains.sound & new_chains.sound)
    step = max(_CHUNK_BYTES // old.block_size, 1)
    for start in range(0, len(old_chains.rows), step):
        chunk = slice(start, start + step)
        blocks, first_bytes = _differences(_blocks(old, old_chains.rows[chunk]), _blocks(new, new_chains.rows[chunk]))
        records = np.searchsorted(old_chains.first, blocks + start, "right") - 1
        # What follows a record's end in its last block is junk.
        offsets = (blocks + start - old_chains.first[records]) * old.capacity + first_bytes
        differs[records[offsets < a.sizes[records]]] = True
    return np.concatenate([*unlike, a.ids[differs]])


def _blocks(grid: Grid, rows: Array) -> Array:
    """Blocks that lie one after another need not be copied."""
    blocks: Array = grid.words[rows[0] : rows[-1] + 1] if (np.diff(rows) == 1).all() else grid.words.take(rows, axis=0)
    return blocks


def _differences(old_blocks: Array, new_blocks: Array) -> tuple[Array, Array]:
    """Which blocks' data differs, and the offset in it of the first word that does."""
    differs = old_blocks != new_blocks
    differs[:, 0] = False  # The pointer to the next block.
    blocks = np.flatnonzero(differs.any(axis=1) if differs.any() else ())
    return blocks, (differs[blocks].argmax(axis=1) - 1) * 4
