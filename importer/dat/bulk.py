"""Reading thousands of a dat's entries and records at once, with numpy.

Nothing here reports damage: whatever is irregular is left for `DatFile` to read.
"""

import os
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from importer.dat.file import MAX_TREE_DEPTH, DatFile
from importer.dat.header import BRANCHES_PER_NODE, COMPRESSED, ENTRIES_PER_NODE, ENTRY, HEADER_END, NODE_SIZE

Array = NDArray[Any]
Item = TypeVar("Item")
Result = TypeVar("Result")
# An entry's columns, as 32-bit words. The first holds its flags and version.
FLAGS, ID, OFFSET, SIZE, DATE, ITERATION = range(ENTRY.size // 4)
_PACKED_ENTRY = np.dtype(f"V{ENTRY.size}")
_LEAVES_PER_RUN = 1024


class IrregularDat(Exception):
    """The dat is damaged, its blocks are not on a grid, or its path now leads to another file."""


class Entries:
    """Some of a dat's entries, by column."""

    def __init__(self, rows: Array) -> None:
        self.rows, self.ids, self.sizes = rows, rows[:, ID], rows[:, SIZE]

    @classmethod
    def from_table(cls, table: bytes | Array) -> "Entries":
        return cls(np.frombuffer(table, "<u4").reshape(-1, ENTRY.size // 4))

    def __getitem__(self, chosen: Array | slice) -> "Entries":
        return Entries(self.rows[chosen])


def batches(costs: Array, most: int) -> list[slice]:
    """Cuts items with these costs into consecutive batches that each cost about `most`."""
    cuts = np.flatnonzero(np.diff(np.cumsum(costs, dtype=np.int64) // most)) + 1
    return [slice(start, stop) for start, stop in pairwise([0, *cuts, len(costs)]) if stop]


def map_threaded(function: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """For work in numpy, which releases the GIL. Unlike `Executor.map`, it takes only a few items ahead."""
    with ThreadPoolExecutor(threads) as pool:
        submitted = (pool.submit(function, item) for item in items)
        queued = deque(islice(submitted, 2 * threads))
        while queued:
            yield queued.popleft().result()
            queued += islice(submitted, 1)


class Chains(NamedTuple):
    """The blocks of many records."""

    rows: Array
    """Of the grid, a record after another."""
    first: Array
    """Where each record starts in `rows`."""
    counts: Array
    sound: Array
    """False where the chain breaks or loops."""


class Grid:
    """The dat on disk, under any mods, as one row of words for each block."""

    def __init__(self, file: DatFile) -> None:
        file = file.base
        self.block_size = size = file.header.block_size
        self.capacity, self._root = size - 4, file.header.root_offset
        # A map of its own, as `DatFile` could not close one that an array still refers to.
        try:
            with file.path.open("rb") as stream:
                status = os.fstat(stream.fileno())
                if size & size - 1 or (status.st_dev, status.st_ino, status.st_size) != (*file.inode, file.size):
                    raise IrregularDat
                self.words = np.asarray(np.memmap(stream, "<u4", "r", shape=(file.size // size, size // 4)))
        except OSError:
            raise IrregularDat from None

    def _has_block(self, offsets: Array) -> Array:
        on_grid: Array = (offsets >= HEADER_END) & (offsets < self.words.nbytes) & (offsets & self.block_size - 1 == 0)
        return on_grid

    def rows(self, offsets: Array) -> Array:
        if not self._has_block(offsets).all():
            raise IrregularDat
        return (offsets // self.block_size).astype(np.intp)

    def entry_runs(self) -> Iterator[Entries]:
        """All entries, ascending by id, some 60,000 at a time. The tree is read a level at a time."""
        # Between each two nodes of a level lies one entry of a higher level.
        offsets, separators, depth = np.array([self._root], "<u4"), np.zeros(0, _PACKED_ENTRY), 1
        while self.words[self.rows(offsets[:1])[0], 1]:  # Only in a leaf is the first branch 0.
            separators, offsets = self._level(offsets, separators, are_leaves=False)
            if (depth := depth + 1) > MAX_TREE_DEPTH or len(offsets) * NODE_SIZE > self.words.nbytes:
                raise IrregularDat
        last_id = -1
        for start in range(0, len(offsets), _LEAVES_PER_RUN):
            leaves = slice(start, start + _LEAVES_PER_RUN)
            entries = Entries.from_table(self._level(offsets[leaves], separators[leaves], are_leaves=True)[0])
            if len(ids := entries.ids):
                if int(ids[0]) <= last_id or (ids[1:] <= ids[:-1]).any():
                    raise IrregularDat
                last_id = int(ids[-1])
                yield entries

    def _level(self, offsets: Array, separators: Array, *, are_leaves: bool) -> tuple[Array, Array]:
        """These nodes' entries, with a separator after each node's, and the offsets of their children."""
        chain = [self.rows(offsets)]
        while len(chain) * self.capacity < NODE_SIZE:
            chain.append(self.rows(self.words[chain[-1], 0]))
        nodes = self.words[np.stack(chain, 1), 1:].reshape(len(offsets), -1)
        counts = nodes[:, BRANCHES_PER_NODE, None]
        if counts.max() > ENTRIES_PER_NODE or ((nodes[:, 0] == 0) != are_leaves).any():
            raise IrregularDat
        tables = nodes[:, BRANCHES_PER_NODE + 1 : NODE_SIZE // 4].view(_PACKED_ENTRY)
        ends = np.cumsum(counts, dtype=np.intp)[: len(separators)]
        entries = np.insert(tables[np.arange(ENTRIES_PER_NODE) < counts], ends, separators)
        return entries, nodes[:, :BRANCHES_PER_NODE][np.arange(BRANCHES_PER_NODE) <= counts]

    def follow(self, entries: Entries) -> Chains:
        """Follows the records' chains in step. None may be empty."""
        counts = -(-entries.sizes.astype(np.intp) // self.capacity)
        first, rows = np.cumsum(counts) - counts, np.zeros(counts.sum(), np.intp)
        sound = np.ones(len(counts), bool)
        walking, offsets, step = np.arange(len(counts)), entries.rows[:, OFFSET], 0
        while len(walking):
            if not (found := self._has_block(offsets)).all():
                sound[walking[~found]] = False
                walking, offsets = walking[found], offsets[found]
            rows[first[walking] + step] = reached = offsets // self.block_size
            more = counts[walking] > (step := step + 1)
            walking, offsets = walking[more], self.words[reached[more], 0]
        # Once a chain loops it only repeats itself, so its last block is then also an earlier one.
        if len(rows):
            sound &= np.add.reduceat(rows == np.repeat(rows[first + counts - 1], counts), first, dtype=np.intp) == 1
        return Chains(rows, first, counts, sound)


def all_ids(file: DatFile) -> "array[int] | None":
    """As `DatFile.ids` gives them, but several times sooner. None if the dat is irregular."""
    try:
        ids = np.concatenate([np.zeros(0, "<u4"), *(run.ids.copy() for run in Grid(file).entry_runs())])
    except IrregularDat:
        return None
    if overlaid := sorted(file.overlaid_ids()):
        ids, present = ids[~np.isin(ids, overlaid)], np.array([i for i in overlaid if i in file], "<u4")
        ids = np.insert(ids, np.searchsorted(ids, present), present)
    return array("I", ids.tobytes())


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
        entries = entries[(entries.rows[:, FLAGS] & COMPRESSED == 0) & (sizes > 0) & (sizes <= largest)]
        try:
            grid = Grid(file)
        except IrregularDat:
            self.ids = self.sizes = self._first = self._rows = np.zeros(0, np.intp)
            self._payloads = np.zeros((0, 1), np.uint8)
            return
        self._rows, first, _, sound = grid.follow(entries)
        self.ids, self.sizes, self._first = entries.ids[sound], entries.sizes[sound].astype(np.intp), first[sound]
        self._payloads = grid.words.view(np.uint8)[:, 4:]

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
        grid = Grid(file)
        chosen = [run.rows[run.ids & 0xFFFF == low_bits] for run in grid.entry_runs()]
        entries = np.concatenate([Entries.from_table(b"").rows, *chosen])
        overlaid = {record_id for record_id in file.overlaid_ids() if record_id & 0xFFFF == low_bits}
        plain = (entries[:, SIZE] == size) & (entries[:, FLAGS] & COMPRESSED == 0) & (size <= grid.capacity)
        plain &= ~np.isin(entries[:, ID], [*overlaid]) if overlaid else True
        data = grid.words.view(np.uint8)[grid.rows(entries[plain, OFFSET]), 4 : 4 + size].reshape(-1, size)
        return entries[plain, ID], data, sorted({*entries[~plain, ID].tolist(), *overlaid})
    except IrregularDat:
        return np.zeros(0, np.uint32), np.zeros((0, size), np.uint8), [*range(low_bits, 1 << 32, 1 << 16)]
