"""Writing a whole dat file from its records."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from importer.dat.file import Origin, StoredBytes, open_dat_paths
from importer.dat.header import (
    BRANCHES_PER_NODE,
    COMPRESSED,
    DAT_KINDS,
    ENTRIES_PER_NODE,
    ENTRY,
    ENTRY_VERSION,
    HEADER,
    IDENTITY_FIELDS,
    NODE_HEAD,
    NODE_SIZE,
    DatHeader,
)
from importer.errors import DatError
from importer.files import OutputError, replacing
from importer.records.binary import encode
from importer.records.iteration import Iteration
from importer.records.registry import ITERATION_ID
from importer.signatures import DAT_MAGIC

_FIRST_BLOCK = 0x400
_LARGEST_FILE = 0xFFFFFFFF
JOURNAL_OFFSET = 0x100
EMPTY_JOURNAL = b"\0PL\0".ljust(0x40, b"\0")
_MINOR_VERSION = 6657


def write_dat(
    path: str | PathLike[str],
    kind: str,
    records: Mapping[int, bytes] | Iterable[tuple[int, bytes]],
    *,
    iteration: int | None = None,
    master_map_id: int | None = None,
    compress: bool | None = None,
) -> None:
    """Writes a `portal`, `cell`, `local` or `highres` dat, atomically, holding only its directory in memory.

    Records from `DatFile.records` keep their entries and bring their dat's header; other bytes under one of its ids
    take over that entry. `iteration` is the one that the dat will report, and that of each new or replaced record.
    ACE cannot read a dat written with `compress`. A dat that is open, or is the records' source, is never replaced.
    """
    if kind not in DAT_KINDS:
        raise DatError(f"There is no kind of dat called {kind}. The kinds are {', '.join(DAT_KINDS)}")
    if iteration is not None and not 0 < iteration < 1 << 31:
        raise DatError(f"An iteration is from 1 to {(1 << 31) - 1:,}, not {iteration}")
    path = Path(path)
    _refuse_source(path, open_dat_paths())
    with replacing(path, is_dat=True) as file:
        blocks = _Blocks(file, DAT_KINDS[kind].block_size)
        entries: dict[int, bytes] = {}
        fresh: set[int] = set()
        origins: dict[Origin, None] = {}

        def add(record_id: int, data: bytes) -> None:
            kept = None
            if isinstance(data, StoredBytes):
                origins[data.origin] = None
                kept = data.origin.entry(record_id)
            if kept:
                fresh.discard(record_id)
            else:
                fresh.add(record_id)
            flags, version, _, _, _, date, stamp = kept or (0, ENTRY_VERSION, 0, 0, 0, 0, 0)
            if compress is not None:
                flags = flags & ~COMPRESSED | COMPRESSED * compress
            data = stored_form(data, flags)
            entries[record_id] = ENTRY.pack(flags, version, record_id, blocks.add(data), len(data), date, stamp)

        total = iteration or 1
        for record_id, data in records.items() if isinstance(records, Mapping) else records:
            if record_id == ITERATION_ID:
                stored_total = int.from_bytes(data[:4], "little")
                total = iteration or stored_total
                data = data if total == stored_total else encode(Iteration.complete(total))
            add(record_id, data)
        if ITERATION_ID not in entries:
            add(ITERATION_ID, encode(Iteration.complete(total)))
        _refuse_source(path, [origin.path for origin in origins])
        # A stream may show its source and its iteration only at its end, so other records' entries are settled now.
        source = next((origin for origin in origins if origin.header.kind == kind), None)
        for record_id in fresh:
            flags, version, _, offset, size, date, _ = ENTRY.unpack(entries[record_id])
            stamp = total
            if source and (old := source.entry(record_id)):
                flags |= old.flags & ~COMPRESSED
                version, date, stamp = old.version, old.date, iteration or old.iteration
            entries[record_id] = ENTRY.pack(flags, version, record_id, offset, size, date, stamp)
        root = _write_tree(blocks, [entries[record_id] for record_id in sorted(entries)])
        header = _standard_header(kind)._replace(file_size=blocks.end, root_offset=root)
        if source:
            header = header._replace(**{name: getattr(source.header, name) for name in IDENTITY_FIELDS})
        if master_map_id is not None:
            header = header._replace(master_map_id=master_map_id)
        file.seek(JOURNAL_OFFSET)
        file.write(EMPTY_JOURNAL + HEADER.pack(*header))


def stored_form(data: bytes, flags: int) -> bytes:
    return len(data).to_bytes(4, "little") + zlib.compress(data) if flags & COMPRESSED else data


def _standard_header(kind: str) -> DatHeader:
    standard = DAT_KINDS[kind]
    return DatHeader(
        *(DAT_MAGIC, standard.block_size, 0, standard.data_set, standard.subset),
        *(0, 0, 0, 0, 0, 0, 0),
        *(0, standard.engine_version, 0, bytes(16), _MINOR_VERSION),
    )


def _refuse_source(path: Path, sources: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
        raise OutputError(f"{path} is a dat that is being read, and those are never written. Choose another folder")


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
        children = [blocks.add(pack_node(entries[a : b - 1], children[a:b])) for a, b in pairwise(cuts)]
        entries = [entries[cut - 1] for cut in cuts[1:-1]]
    return blocks.add(pack_node(entries, children))


def pack_node(entries: Sequence[bytes], children: list[int]) -> bytes:
    head = NODE_HEAD.pack(*children, *[0] * (BRANCHES_PER_NODE - len(children)), len(entries))
    return (head + b"".join(entries)).ljust(NODE_SIZE, b"\0")
