"""Changing a few records in a copy of a dat, so that the rest are never read.

The tree is updated as the game updates it, by splitting and merging nodes. Blocks that a change frees are reused, and
any others needed are appended. The dat's free list is left as it is: DatReaderWriter takes free blocks to be
consecutive, so adding scattered ones would make it overwrite records.
"""

from bisect import bisect_left
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

from importer.dat.file import DatFile
from importer.dat.header import ENTRIES_PER_NODE, ENTRY, HEADER, NODE_SIZE, DatHeader, Entry
from importer.dat.writer import EMPTY_JOURNAL, JOURNAL_OFFSET, pack_node, stored_form
from importer.errors import DatError, FormatError

_FEWEST_ENTRIES = ENTRIES_PER_NODE // 2
# The top bit of a block's pointer marks it as free.
_FREE = 0x80000000
_SPARE_BLOCKS = 16


@dataclass(slots=True)
class _EditedNode:
    entries: list[Entry]
    children: "list[int | _EditedNode]"
    """Offsets, until a change reaches them. Empty in a leaf."""

    def find(self, record_id: int) -> tuple[int, bool]:
        index = bisect_left(self.entries, record_id, key=lambda entry: entry.id)
        return index, index < len(self.entries) and self.entries[index].id == record_id


class DatEditor:
    """`copy` starts with the bytes of `source`, which is only read. Give each id once, then call `finish`."""

    def __init__(self, source: DatFile, copy: BinaryIO) -> None:
        self._source, self._copy = source, copy
        self._block_size = size = source.header.block_size
        self._end = -(-source.size // size) * size
        self._freed = deque[int]()
        self._root = self._load(source.header.root_offset)

    def put(self, entry: Entry, data: bytes | None = None) -> None:
        """Adds or replaces a record. Without `data`, only its entry changes."""
        if data is not None:
            self._free_record(entry.id)
            data = stored_form(data, entry.flags)
            entry = entry._replace(offset=self._write(data), size=len(data))
        self._insert(self._root, entry)
        self._settle_root()

    def remove(self, record_id: int) -> None:
        self._free_record(record_id)
        self._delete(self._root, record_id)
        self._settle_root()

    def finish(self, header: DatHeader) -> None:
        """`header` gives the fields that say which dat this is."""
        header = header._replace(root_offset=self._store(self._root))
        if not header.free_block_count:  # DatReaderWriter takes a dat without a free list for an empty one.
            *spare, last = (self._append() for _ in range(_SPARE_BLOCKS))
            for offset in spare:
                self._write_block(offset, _FREE | offset + self._block_size, b"")
            self._write_block(last, _FREE, b"")
            header = header._replace(first_free_block=spare[0], last_free_block=last, free_block_count=_SPARE_BLOCKS)
        self._copy.truncate(self._end)
        self._copy.seek(JOURNAL_OFFSET)
        self._copy.write(EMPTY_JOURNAL + HEADER.pack(*header._replace(file_size=self._end)))

    def _insert(self, node: _EditedNode, entry: Entry) -> None:
        index, found = node.find(entry.id)
        if found or not node.children:
            node.entries[index : index + found] = [entry]
        else:
            self._insert(self._child(node, index), entry)
            self._rebalance(node, index)

    def _delete(self, node: _EditedNode, record_id: int) -> None:
        index, found = node.find(record_id)
        if not node.children:
            del node.entries[index : index + found]
            return
        if found:  # The last entry before it takes its place.
            leaf = self._child(node, index)
            while leaf.children:
                leaf = self._child(leaf, -1)
            node.entries[index] = leaf.entries[-1]
            record_id = leaf.entries[-1].id
        self._delete(self._child(node, index), record_id)
        self._rebalance(node, index)

    def _rebalance(self, node: _EditedNode, index: int) -> None:
        """Merges a child that is under half full with a neighbour, and splits one that is too full."""
        child = self._child(node, index)
        if len(child.entries) < _FEWEST_ENTRIES and node.entries:
            index = max(index - 1, 0)
            child, right = self._child(node, index), self._child(node, index + 1)
            child.entries += [node.entries.pop(index), *right.entries]
            child.children += right.children
            del node.children[index + 1]
        if len(child.entries) > ENTRIES_PER_NODE:
            half = len(child.entries) // 2
            node.entries.insert(index, child.entries[half])
            node.children.insert(index + 1, _EditedNode(child.entries[half + 1 :], child.children[half + 1 :]))
            del child.entries[half:], child.children[half + 1 :]

    def _settle_root(self) -> None:
        if len(self._root.entries) > ENTRIES_PER_NODE:
            self._root = _EditedNode([], [self._root])
            self._rebalance(self._root, 0)
        elif self._root.children and not self._root.entries:
            self._root = self._child(self._root, 0)

    def _child(self, node: _EditedNode, index: int) -> _EditedNode:
        if isinstance(child := node.children[index], int):
            child = node.children[index] = self._load(child)
        return child

    def _load(self, offset: int) -> _EditedNode:
        branches, _, table = self._source.node(offset)
        self._freed += self._source.blocks(offset, NODE_SIZE)
        return _EditedNode([*map(Entry._make, ENTRY.iter_unpack(table))], [*branches])

    def _store(self, node: _EditedNode) -> int:
        children = [child if isinstance(child, int) else self._store(child) for child in node.children]
        return self._write(pack_node([ENTRY.pack(*entry) for entry in node.entries], children))

    def _free_record(self, record_id: int) -> None:
        if (old := self._source.entry(record_id)) and old.size:
            with suppress(FormatError):  # A damaged chain may run through another record's blocks.
                self._freed += self._source.blocks(old.offset, old.size)

    def _append(self) -> int:
        self._end += self._block_size
        if self._end > _FREE:
            raise DatError("would grow past 2 GiB, which is all that the game can address", self._source.path)
        return self._end - self._block_size

    def _write(self, data: bytes) -> int:
        capacity = self._block_size - 4
        starts = range(0, len(data) or 1, capacity)
        offsets = [self._freed.popleft() if self._freed else self._append() for _ in starts]
        for start, offset, following in zip(starts, offsets, [*offsets[1:], 0], strict=True):
            self._write_block(offset, following, data[start : start + capacity])
        return offsets[0]

    def _write_block(self, offset: int, pointer: int, data: bytes) -> None:
        self._copy.seek(offset)
        self._copy.write((pointer.to_bytes(4, "little") + data).ljust(self._block_size, b"\0"))
