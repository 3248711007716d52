"""Whole dats at the speed of memory: ruling out the records that two store alike, and reading many records at once.

Every byte of a record that is ruled out has been compared. Nothing here reports damage: whatever is irregular is left
for `DatFile` to read.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from importer.dat.file import MAX_RECORD_SIZE, MAX_TREE_DEPTH, DatFile
from importer.dat.header import BRANCHES_PER_NODE, COMPRESSED, ENTRIES_PER_NODE, ENTRY, HEADER_END, NODE_SIZE

Array = NDArray[Any]
# An entry's columns, as 32-bit words. The first holds its flags and version.
_FLAGS, _ID, _OFFSET, _SIZE, _DATE, _ITERATION = range(ENTRY.size // 4)
_CHUNK_BYTES = 1 << 20
_FEWEST_CHAINS = 4  # Fewer are quicker to follow one at a time.


class _Irregular(Exception):
    """The file is damaged, or its blocks are not on a grid."""


class _Grid:
    """A dat as one row of words for each block."""

    def __init__(self, file: DatFile, *, with_entries: bool = True) -> None:
        self.block_size = size = file.header.block_size
        if size & size - 1:
            raise _Irregular
        self.capacity = size - 4
        # A map of its own, as `DatFile` could not close one that an array still refers to.
        self.words = np.asarray(np.memmap(file.path, "<u4", "r", shape=(file.size // size, size // 4)))
        if with_entries:
            self.entries = self._entries(file.header.root_offset)

    def has_block(self, offsets: Array) -> Array:
        on_grid: Array = (offsets >= HEADER_END) & (offsets < self.words.nbytes) & (offsets % self.block_size == 0)
        return on_grid

    def rows(self, offsets: Array) -> Array:
        rows = offsets >> self.block_size.bit_length() - 1
        if len(rows) and (
            offsets.min() < HEADER_END
            or rows.max() >= len(self.words)
            or np.bitwise_or.reduce(offsets) % self.block_size
        ):
            raise _Irregular
        return rows.astype(np.intp)

    def _entries(self, root: int) -> Array:
        """All entries, ascending by id. The tree is read a level at a time."""
        levels: list[tuple[Array, Array]] = []
        offsets = np.array([root], "<u4")
        while len(offsets):
            if len(levels) == MAX_TREE_DEPTH or len(offsets) * NODE_SIZE > self.words.nbytes:
                raise _Irregular
            chain = [self.rows(offsets)]
            while len(chain) * self.capacity < NODE_SIZE:
                chain.append(self.rows(self.words[chain[-1], 0]))
            nodes = self.words[np.stack(chain, 1), 1:].reshape(len(offsets), -1)
            counts, is_branch = nodes[:, BRANCHES_PER_NODE, None], nodes[:, 0] != 0
            if counts.max() > ENTRIES_PER_NODE or is_branch.any() != is_branch.all():
                raise _Irregular
            tables = nodes[:, BRANCHES_PER_NODE + 1 : NODE_SIZE // 4].view(f"V{ENTRY.size}")
            levels.append((tables[np.arange(ENTRIES_PER_NODE) < counts], counts[:, 0].astype(np.intp)))
            offsets = nodes[is_branch, :BRANCHES_PER_NODE][np.arange(BRANCHES_PER_NODE) <= counts[is_branch]]
        # Between each two leaves lies one entry of a higher level, and likewise between each two nodes above them.
        separators = levels[0][0][:0]
        for table, counts in levels:
            separators = np.insert(table, np.cumsum(counts)[:-1], separators)
        entries = separators.view("<u4").reshape(-1, ENTRY.size // 4)
        if (entries[1:, _ID] <= entries[:-1, _ID]).any():
            raise _Irregular
        return entries


class Entries:
    """Some of a dat's entries, by column."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.ids, self.sizes = rows, rows[:, _ID], rows[:, _SIZE]

    @classmethod
    def from_table(cls, table: bytes) -> "Entries":
        return cls(np.frombuffer(table, "<u4").reshape(-1, ENTRY.size // 4))

    def __getitem__(self, chosen: Array | slice) -> "Entries":
        return Entries(self.rows[chosen])


def all_entries(file: DatFile) -> Entries | None:
    """Those of the file on disk, ascending by id; None if its tree is damaged or irregular."""
    try:
        return Entries(_Grid(file.base).entries)
    except _Irregular:
        return None


class Gathered(NamedTuple):
    """The bytes of many records in one array, with junk between them."""

    ids: Array
    starts: Array
    sizes: Array
    data: Array

    def values(self, kind: DTypeLike, offsets: Array) -> Array:
        """The values stored at these offsets of `data`, aligned or not."""
        count = max(len(self.data) - np.dtype(kind).itemsize + 1, 0)
        values: Array = np.ndarray(count, kind, self.data, strides=1)[offsets]
        return values


def runs(counts: Array) -> tuple[Array, Array]:
    """For lists of these lengths laid end to end: the list that each item is in, and its position there."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


class BlockChains:
    """The blocks of many records, followed in step.

    It leaves out records that are empty, compressed, larger than `largest`, held by a mod, or damaged.
    """

    def __init__(self, file: DatFile, entries: Entries, largest: int) -> None:
        sizes = entries.sizes
        entries = entries[(entries.rows[:, _FLAGS] & COMPRESSED == 0) & (sizes > 0) & (sizes <= largest)]
        try:
            grid = _Grid(file.base, with_entries=False)
        except _Irregular:
            self.ids = self.sizes = self._first = self._counts = self._rows = np.zeros(0, np.intp)
            self._payloads = np.zeros((0, 1), np.uint8)
            return
        sizes = entries.sizes.astype(np.intp)
        counts = -(-sizes // grid.capacity)
        first, rows = np.cumsum(counts) - counts, np.zeros(counts.sum(), np.intp)
        sound = np.ones(len(sizes), bool)
        walking, offsets, step = np.arange(len(sizes)), entries.rows[:, _OFFSET], 0
        while len(walking):
            if not (found := grid.has_block(offsets)).all():
                sound[walking[~found]] = False
                walking, offsets = walking[found], offsets[found]
            rows[first[walking] + step] = reached = offsets // grid.block_size
            more = counts[walking] > (step := step + 1)
            walking, offsets = walking[more], grid.words[reached[more], 0]
        # Once a chain loops it only repeats itself, so its last block is then also an earlier one.
        if len(rows):
            sound &= np.add.reduceat(rows == np.repeat(rows[first + counts - 1], counts), first, dtype=np.intp) == 1
        self.ids, self.sizes, self._first, self._counts = entries.ids[sound], sizes[sound], first[sound], counts[sound]
        self._rows, self._payloads = rows, grid.words.view(np.uint8)[:, 4:]

    def gather(self) -> Gathered:
        data = self._payloads[self._rows].reshape(-1)
        return Gathered(self.ids, self._first * self._payloads.shape[1], self.sizes, data)

    def words(self, records: Array, offsets: Array) -> Array:
        """The 32-bit words at these offsets of these records, without reading the rest."""
        block, within = np.divmod(offsets[:, None] + np.arange(4), self._payloads.shape[1])
        words: Array = self._payloads[self._rows[self._first[records, None] + block], within].view("<u4")[:, 0]
        return words


def single_block_records(file: DatFile, low_bits: int, size: int) -> tuple[Array, Array, list[int]]:
    """Of the records whose ids end in `low_bits`: the ids and bytes of plain ones of `size`, and the other ids."""
    try:
        grid = _Grid(file.base)
        entries = grid.entries[grid.entries[:, _ID] & 0xFFFF == low_bits]
        overlaid = {record_id for record_id in file.overlaid_ids() if record_id & 0xFFFF == low_bits}
        plain = (entries[:, _SIZE] == size) & (entries[:, _FLAGS] & COMPRESSED == 0) & (size <= grid.capacity)
        plain &= ~np.isin(entries[:, _ID], [*overlaid]) if overlaid else True
        data = grid.words.view(np.uint8)[grid.rows(entries[plain, _OFFSET]), 4 : 4 + size].reshape(-1, size)
        return entries[plain, _ID], data, sorted({*entries[~plain, _ID].tolist(), *overlaid})
    except _Irregular:
        return np.zeros(0, np.uint32), np.zeros((0, size), np.uint8), [*range(low_bits, 1 << 32, 1 << 16)]


def unlike_ids(before: DatFile, after: DatFile) -> list[int] | None:
    """The ids, ascending, that may differ in their bytes or entries; None if this method cannot tell."""
    if before.header.block_size != after.header.block_size:
        return None
    try:
        with ThreadPoolExecutor(min(cpu_count() or 1, 4)) as pool:  # numpy releases the GIL.
            return _unlike_ids(*pool.map(_Grid, (before, after)), pool=pool)
    except _Irregular:
        return None


def _unlike_ids(old: _Grid, new: _Grid, *, pool: ThreadPoolExecutor) -> list[int]:
    a, b = old.entries, new.entries
    unlike = []
    if not np.array_equal(a[:, _ID], b[:, _ID]):
        in_new, in_old = (np.isin(x[:, _ID], y[:, _ID], assume_unique=True) for x, y in ((a, b), (b, a)))
        unlike += [a[~in_new, _ID], b[~in_old, _ID]]
        a, b = a[in_new], b[in_old]
    alike = a[:, _SIZE] <= MAX_RECORD_SIZE
    for column in _FLAGS, _SIZE, _DATE, _ITERATION:
        alike &= a[:, column] == b[:, column]
    unlike.append(a[~alike, _ID])
    alike &= a[:, _SIZE] > 0
    ids, left = a[:, _ID][alike], a[:, _SIZE][alike].astype(np.int32)
    offsets = a[:, _OFFSET][alike], b[:, _OFFSET][alike]
    if left.sum(dtype=np.int64) > min(old.words.nbytes, new.words.nbytes):
        raise _Irregular

    # For each old block: the new one that should match it, its record, and how many bytes of that record remain.
    partner, owner, remaining = (np.zeros(len(old.words), kind) for kind in (np.intp, np.uint32, np.int32))
    taken, blocks = np.zeros(len(new.words), bool), 0
    while len(ids) >= _FEWEST_CHAINS:
        rows, partners = old.rows(offsets[0]), new.rows(offsets[1])
        partner[rows], owner[rows], remaining[rows], taken[partners] = partners, ids, left, True
        blocks += len(rows)
        more = np.flatnonzero(left > old.capacity)
        ids, left = ids[more], left[more] - old.capacity
        offsets = old.words[:, 0][rows[more]], new.words[:, 0][partners[more]]
    if not np.count_nonzero(remaining) == np.count_nonzero(taken) == blocks:
        raise _Irregular  # A chain loops, or two share a block.

    step = max(_CHUNK_BYTES // old.block_size, 1)
    chunks = [slice(start, start + step) for start in range(0, len(old.words), step)]
    differing = partial(_differing_rows, old, new, partner, remaining)
    batches = pool.map(lambda first: [*map(differing, chunks[first : first + 32])], range(0, len(chunks), 32))
    unlike += [ids, *(owner[rows] for batch in batches for rows in batch if len(rows))]
    return sorted(set(np.concatenate(unlike).tolist()))


def _differing_rows(old: _Grid, new: _Grid, partner: Array, remaining: Array, chunk: slice) -> Array:
    """The old blocks in `chunk` whose share of a record differs from their partners'."""
    used: Array = np.flatnonzero(remaining[chunk]) + chunk.start
    if not len(used):
        return used
    shifts = partner[used] - used
    first, last, shift = used[0], used[-1] + 1, shifts[0]
    if (shifts == shift).all():  # The blocks lie in the same order, and can be compared where they are.
        rows, differs = np.arange(first, last), old.words[first:last] != new.words[first + shift : last + shift]
    else:
        rows, differs = used, old.words[used] != new.words[partner[used]]
    differs[:, 0] = False  # The pointer to the next block.
    if not differs.any():
        return used[:0]
    # What follows a record's end in its last block is junk.
    first_byte = (differs.argmax(axis=1) - 1) * 4
    hits: Array = rows[(first_byte >= 0) & (first_byte < remaining[rows])]
    return hits
