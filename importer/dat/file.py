"""One dat file, mapped read-only: a B-tree of entries, each pointing at a chain of blocks."""

import mmap
import os
import struct
import sys
import time
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import ClassVar, NamedTuple
from weakref import WeakSet

from importer.dat.header import (
    COMPRESSED,
    ENTRIES_PER_NODE,
    ENTRY,
    HEADER_END,
    NODE_HEAD,
    NODE_SIZE,
    DatHeader,
    Entry,
    ids_in,
    read_header,
)
from importer.errors import DatError, FormatError, MissingRecordError, RecordError
from importer.ids import format_id

MAX_RECORD_SIZE = 128 << 20
MAX_TREE_DEPTH = 32
LAST_ID = 0xFFFFFFFF
_CACHED_NODES = 2048
_TABLES_PER_RUN = 128
# The system maps whole runs of pages around a read, however short it is.
_RESIDENT_BYTES, _MAPPED_PER_READ = 4 << 20, 16 << 10
_pointer_at = struct.Struct("<I").unpack_from

OnDamage = Callable[[DatError], None]


class _Node(NamedTuple):
    branches: list[int]
    """Empty in a leaf."""
    ids: list[int]
    table: bytes


class Origin:
    """The header and entries of the dat that records were read from. It outlasts the open file."""

    def __init__(self, path: Path, header: DatHeader, table: bytes) -> None:
        self.path = path
        self.header = header
        self._table = table
        self._ids = ids_in(table)

    def entry(self, record_id: int) -> Entry | None:
        index = bisect_left(self._ids, record_id)
        if index == len(self._ids) or self._ids[index] != record_id:
            return None
        return Entry._make(ENTRY.unpack_from(self._table, index * ENTRY.size))


class StoredBytes(bytes):
    """A record's bytes, from which `write_dat` can tell the dat that they came from."""

    __slots__ = ()
    origin: ClassVar[Origin]

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)

    def __copy__(self) -> "StoredBytes":
        return self

    def __deepcopy__(self, _: object) -> "StoredBytes":
        return self


_open_files: "WeakSet[DatFile]" = WeakSet()


def open_dat_paths() -> list[Path]:
    """The dats that this process is reading."""
    return [file.path for file in _open_files]


class DatFile:
    """Opening costs the header, and a record one descent. Damage is raised only by a read that meets it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.opened_ns = time.time_ns()
        self.header = read_header(path)
        self.kind = self.header.kind
        with path.open("rb") as file:
            self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            status = os.fstat(file.fileno())
        self.inode = status.st_dev, status.st_ino
        self.size = len(self._map)
        self._block_size = self.header.block_size
        self._largest_record = min(MAX_RECORD_SIZE, max(self.size, self.header.file_size))
        self._cached_node = lru_cache(_CACHED_NODES)(self.node)
        self._resident = 0
        _open_files.add(self)

    def close(self) -> None:
        _open_files.discard(self)
        self._map.close()

    @property
    def base(self) -> "DatFile":
        """The file on disk, under any mods."""
        return self

    def overlaid_ids(self) -> set[int]:
        """The ids that may read differently here than in `base`."""
        return set()

    def source(self, record_id: int) -> Path:
        """The file that a record's bytes come from: this dat, or one in a mod."""
        return self.path

    @property
    def cut_off(self) -> str | None:
        """A sentence for the user, if the file is shorter than its header claims."""
        if self.size >= self.header.file_size:
            return None
        return f"the file is cut off (an unfinished download?): it has {self.size:,} of {self.header.file_size:,} bytes"

    def __contains__(self, record_id: int) -> bool:
        return self.entry(record_id) is not None

    def entry(self, record_id: int) -> Entry | None:
        offset = self.header.root_offset
        for _ in range(MAX_TREE_DEPTH):
            branches, ids, table = self._cached_node(offset)
            index = bisect_left(ids, record_id)
            if index < len(ids) and ids[index] == record_id:
                return Entry._make(ENTRY.unpack_from(table, index * ENTRY.size))
            if not branches:
                return None
            offset = branches[index]
        raise self._tree_damage(offset, "the tree loops")

    def entry_tables(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> Iterator[bytes]:
        """The entries with ids from `first` to `last`, ascending, as runs of packed `ENTRY` for bulk work.

        With `on_damage`, a bad node is handed to it and only the entries beneath that node are lost.
        """
        seen: set[int] = set()
        # A stack of finished runs, and of nodes with the ids that their place in the tree allows.
        pending: list[bytes | tuple[int, int, int, int]] = [(self.header.root_offset, 0, LAST_ID, 1)]
        while pending:
            item = pending.pop()
            if isinstance(item, bytes):
                yield item
                continue
            offset, lowest, highest, depth = item
            try:
                if offset in seen or depth > MAX_TREE_DEPTH:
                    raise self._tree_damage(offset, "the tree loops")
                seen.add(offset)
                branches, ids, table = self.node(offset)
                if ids and not (lowest <= ids[0] and ids[-1] <= highest and ids == sorted(ids)):
                    raise self._tree_damage(offset, "its ids are out of order")
            except DatError as error:
                if on_damage is None:
                    raise
                on_damage(error)
                continue
            start, stop = bisect_left(ids, first), bisect_right(ids, last)
            if not branches:
                yield table[start * ENTRY.size : stop * ENTRY.size]
                continue
            bounds = [lowest - 1, *ids, highest + 1]
            for index in range(stop, start - 1, -1):
                pending.append((branches[index], bounds[index] + 1, bounds[index + 1] - 1, depth + 1))
                if index > start:
                    pending.append(table[(index - 1) * ENTRY.size : index * ENTRY.size])

    def entries(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> Iterator[Entry]:
        for table in self.entry_tables(first, last, on_damage):
            yield from map(Entry._make, ENTRY.iter_unpack(table))

    def ids(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> "array[int]":
        ids = array("I")
        for run in self.id_runs(first, last, on_damage):
            ids += run
        return ids

    def entry_runs(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> Iterator[bytes]:
        """`entry_tables`, joined into runs of some thousands of entries."""
        tables = self.entry_tables(first, last, on_damage)
        while run := list(islice(tables, _TABLES_PER_RUN)):
            yield b"".join(run)

    def id_runs(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> Iterator["array[int]"]:
        return map(ids_in, self.entry_runs(first, last, on_damage))

    def records(self) -> Iterator[tuple[int, bytes]]:
        """Every id with its bytes, in the form that `write_dat` takes. They carry this dat's header and entries."""
        table = b"".join(self.entry_tables())

        # A class for each dat, since an attribute on each of 800,000 records would cost more than their bytes.
        class BytesOfThisDat(StoredBytes):
            __slots__ = ()
            origin = Origin(self.path.resolve(), self.header, table)

        return ((entry[2], BytesOfThisDat(self.read_entry(entry))) for entry in ENTRY.iter_unpack(table))

    def read(self, record_id: int) -> bytes:
        entry = self.entry(record_id)
        if entry is None:
            raise MissingRecordError(f"{self.path} has no record {format_id(record_id)}")
        data = self.read_entry(entry)
        self._resident += len(data) + _MAPPED_PER_READ
        if self._resident > _RESIDENT_BYTES:
            self._release_pages()
        return data

    def _release_pages(self) -> None:
        """Otherwise a long session ends with the whole file resident. Windows trims by itself."""
        self._resident = 0
        if sys.platform != "win32":
            self._map.madvise(mmap.MADV_DONTNEED)

    def read_entry(self, entry: tuple[int, ...]) -> bytes:
        """The bytes of an `Entry`, or of a plain tuple of its fields."""
        flags, _, record_id, offset, size, _, _ = entry
        try:
            data = self._chain(offset, size)
            return _inflate(data, offset) if flags & COMPRESSED else data
        except FormatError as error:
            raise RecordError(str(self.path), record_id, error.offset, error.cause) from None

    def _chain(self, offset: int, size: int) -> bytes:
        if size <= self._block_size - 4 and (HEADER_END <= offset <= self.size - size - 4 or not size):
            return self._map[offset + 4 : offset + 4 + size]
        return b"".join(self.blocks(offset, size).values())

    def blocks(self, offset: int, size: int) -> dict[int, bytes]:
        """The offset and the data of each block in a chain."""
        data, capacity = self._map, self._block_size - 4
        if size > self._largest_record:
            raise FormatError(f"its entry claims an absurd size of {size:,} bytes", offset)
        blocks: dict[int, bytes] = {}
        block_size, last_start = self._block_size, self.size - self._block_size
        while size > capacity and HEADER_END <= offset <= last_start and offset not in blocks:
            blocks[offset] = data[offset + 4 : offset + block_size]
            (offset,) = _pointer_at(data, offset)
            size -= capacity
        if size > capacity or not HEADER_END <= offset <= self.size - size - 4 or offset in blocks:
            raise FormatError(self._chain_damage(offset, looped=offset in blocks), offset)
        blocks[offset] = data[offset + 4 : offset + 4 + size]
        return blocks

    def _chain_damage(self, offset: int, *, looped: bool) -> str:
        if looped:
            return "its block chain loops"
        if offset < HEADER_END:
            return "its block chain ends early"
        return self.cut_off or "its block chain leads past the end of the file"

    def node(self, offset: int) -> _Node:
        try:
            data = self._chain(offset, NODE_SIZE)
        except FormatError as error:
            raise self._tree_damage(offset, error.cause) from None
        *branches, count = array("I", data[: NODE_HEAD.size])
        if count > ENTRIES_PER_NODE:
            raise self._tree_damage(offset, f"it claims {count} entries, and {ENTRIES_PER_NODE} is the most")
        table = data[NODE_HEAD.size : NODE_HEAD.size + count * ENTRY.size]
        return _Node(branches[: count + 1 if branches[0] else 0], ids_in(table).tolist(), table)

    def _tree_damage(self, offset: int, cause: str) -> DatError:
        return DatError(f"directory node at offset {offset}: {cause}", self.path, subject="")


def _inflate(data: bytes, offset: int) -> bytes:
    size = int.from_bytes(data[:4], "little")
    if size > MAX_RECORD_SIZE:
        raise FormatError(f"it claims to inflate to an absurd {size:,} bytes", offset)
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(data[4:], size + 1)
    except zlib.error as error:
        raise FormatError(f"its zlib stream is damaged ({error})", offset) from None
    if len(plain) != size or not inflater.eof:
        raise FormatError(f"its zlib stream does not inflate to the {size:,} bytes that it claims", offset)
    return plain
