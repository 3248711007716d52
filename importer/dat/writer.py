"""Writing a whole dat file from its records."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from importer.dat.header import (
    BRANCHES_PER_NODE,
    COMPRESSED,
    DAT_KINDS,
    ENTRIES_PER_NODE,
    ENTRY,
    HEADER,
    MAGIC,
    NODE_HEAD,
    NODE_SIZE,
    DatHeader,
)
from importer.errors import DatError
from importer.files import replacing
from importer.records.binary import encode
from importer.records.iteration import Iteration
from importer.records.registry import ITERATION_ID

_FIRST_BLOCK = 0x400
_LARGEST_FILE = 0xFFFFFFFF
_EMPTY_JOURNAL = b"\0PL\0".ljust(0x40, b"\0")
_ENTRY_VERSION = 2
_MINOR_VERSION = 6657


def write_dat(
    path: Path,
    kind: str,
    records: Mapping[int, bytes] | Iterable[tuple[int, bytes]],
    *,
    iteration: int = 1,
    master_map_id: int = 0,
    compress: bool = False,
) -> None:
    """Writes a `portal`, `cell`, `local` or `highres` dat, atomically, holding only its directory in memory.

    An iteration record is added unless `records` has one. ACE cannot read a dat written with `compress`.
    """
    standard = DAT_KINDS[kind]
    with replacing(path, is_dat=True) as file:
        blocks = _Blocks(file, standard.block_size)
        entries: dict[int, bytes] = {}

        def add(record_id: int, data: bytes) -> None:
            if compress:
                data = len(data).to_bytes(4, "little") + zlib.compress(data)
            flags = COMPRESSED if compress else 0
            entries[record_id] = ENTRY.pack(flags, _ENTRY_VERSION, record_id, blocks.add(data), len(data), 0, iteration)

        for record_id, data in records.items() if isinstance(records, Mapping) else records:
            add(record_id, data)
        if ITERATION_ID not in entries:
            add(ITERATION_ID, encode(Iteration.complete(iteration)))
        root = _write_tree(blocks, [entries[record_id] for record_id in sorted(entries)])
        header = DatHeader(
            *(MAGIC, standard.block_size, blocks.end, standard.data_set, standard.subset),
            *(0, 0, 0, root, 0, 0, 0),
            *(master_map_id, standard.engine_version, 0, bytes(16), _MINOR_VERSION),
        )
        file.seek(0x100)
        file.write(_EMPTY_JOURNAL + HEADER.pack(*header))


class _Blocks:
    def __init__(self, file: BinaryIO, block_size: int) -> None:
        self._file = file
        self._block_size = block_size
        self.end = file.write(bytes(_FIRST_BLOCK))

    def add(self, data: bytes) -> int:
        first, capacity = self.end, self._block_size - 4
        for start in range(0, len(data) or 1, capacity):
            self.end += self._block_size
            if self.end > _LARGEST_FILE:
                raise DatError("These records need more than 4 GiB, which is all that a dat can hold")
            following = self.end if start + capacity < len(data) else 0
            self._file.write(following.to_bytes(4, "little") + data[start : start + capacity].ljust(capacity, b"\0"))
        return first


def _write_tree(blocks: _Blocks, entries: Sequence[bytes]) -> int:
    """Builds the B-tree from the leaves up, sharing each level's entries evenly so that no node is under half full."""
    children: list[int] = []
    while len(entries) > ENTRIES_PER_NODE:
        slots = len(entries) + 1
        node_count = -(-slots // BRANCHES_PER_NODE)
        cuts = [slots * index // node_count for index in range(node_count + 1)]
        children = [_write_node(blocks, entries[a : b - 1], children[a:b]) for a, b in pairwise(cuts)]
        entries = [entries[cut - 1] for cut in cuts[1:-1]]
    return _write_node(blocks, entries, children)


def _write_node(blocks: _Blocks, entries: Sequence[bytes], children: list[int]) -> int:
    head = NODE_HEAD.pack(*children, *[0] * (BRANCHES_PER_NODE - len(children)), len(entries))
    return blocks.add((head + b"".join(entries)).ljust(NODE_SIZE, b"\0"))
