"""The fixed structures of a dat file, and the four kinds of dat."""

import os
import struct
from array import array
from pathlib import Path
from typing import NamedTuple

from importer.errors import DatError
from importer.signatures import DAT_MAGIC, HEADER_OFFSET, OLD_HEADER_OFFSET

HEADER = struct.Struct("<15I16sI")
HEADER_END = HEADER_OFFSET + HEADER.size

BRANCHES_PER_NODE = 62
ENTRIES_PER_NODE = BRANCHES_PER_NODE - 1
ENTRY = struct.Struct("<2H5I")
NODE_HEAD = struct.Struct(f"<{BRANCHES_PER_NODE}II")
NODE_SIZE = NODE_HEAD.size + ENTRIES_PER_NODE * ENTRY.size
COMPRESSED = 1
ENTRY_VERSION = 2


class DatKind(NamedTuple):
    """A kind of dat, with the values of its end-of-retail file."""

    name: str
    file_name: str
    data_set: int
    subset: int
    block_size: int
    engine_version: int
    iteration: int


DAT_KINDS = {
    kind.name: kind
    for kind in (
        DatKind("portal", "client_portal.dat", 1, 0, 1024, 110, 2072),
        DatKind("cell", "client_cell_1.dat", 2, 1, 256, 22, 982),
        DatKind("local", "client_local_English.dat", 3, 1, 1024, 110, 994),
        DatKind("highres", "client_highres.dat", 1, 0x69466948, 1024, 110, 497),
    )
}


class Entry(NamedTuple):
    """Where the directory says that a record is."""

    flags: int
    version: int
    id: int
    offset: int
    size: int
    date: int
    iteration: int


def ids_in(entries: bytes | bytearray) -> "array[int]":
    """The ids of a run of packed `ENTRY`."""
    return array("I", entries)[1 :: ENTRY.size // 4]


class DatHeader(NamedTuple):
    magic: int
    block_size: int
    file_size: int
    data_set: int
    subset: int
    first_free_block: int
    last_free_block: int
    free_block_count: int
    root_offset: int
    newest_lru: int
    oldest_lru: int
    use_lru: int
    master_map_id: int
    engine_version: int
    game_version: int
    major_version: bytes
    minor_version: int

    @property
    def kind(self) -> str:
        if self.data_set == 1:
            return "highres" if self.subset == DAT_KINDS["highres"].subset else "portal"
        return "cell" if self.data_set == 2 else "local"


#: The header's fields that say which dat this is. The rest describe where its blocks lie. `major_version` is a GUID.
IDENTITY_FIELDS = ("subset", "master_map_id", "engine_version", "game_version", "major_version", "minor_version")


class NotADatError(DatError):
    """The file has no dat header of any era."""


def read_header(path: Path) -> DatHeader:
    try:
        with path.open("rb") as file:
            start = file.read(HEADER_END)
    except OSError as error:
        # Windows refuses a file that another program has open for writing, as the game has its dats.
        hint = " (is the game running?)" if isinstance(error, PermissionError) and os.name == "nt" else ""
        raise DatError(f"cannot be read: {error.strerror}{hint}", path) from None
    if not start:
        raise NotADatError("is empty", path)
    magic = DAT_MAGIC.to_bytes(4, "little")
    if start.startswith(magic, OLD_HEADER_OFFSET) and not start.startswith(magic, HEADER_OFFSET):
        raise DatError("is from before Throne of Destiny (2005), an older format that acdream does not read", path)
    if len(start) < HEADER_END:
        raise NotADatError(f"has only {len(start)} bytes: it is cut off, or is not a dat", path)
    header = DatHeader._make(HEADER.unpack_from(start, HEADER_OFFSET))
    if header.magic != DAT_MAGIC:
        raise NotADatError("has no dat header", path)
    if header.data_set not in (1, 2, 3):
        raise DatError(f"has a damaged header: there is no data set {header.data_set}", path)
    if not 64 <= header.block_size <= 0x10000:
        raise DatError(f"has a damaged header: a block size of {header.block_size}", path)
    return header
