"""DDD: comparing the client's dats with the server's, and downloading the records that they lack."""

from dataclasses import field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import I32, Bool8, Codec, Hex, If, Remaining, Rest, Word, number

from .envelope import Message, Queue, client_message, server_message, two_way_message
from .fields import Named

_RecordType = Annotated[int, Named("DatFileType")]


_I32 = number("i")

DAT_TAGS = {"portal": (0, 1), "local": (1, 3), "cell": (1, 2), "highres": (0x69466948, 1)}
"""Each dat's type and id, in the order that the retail client and ACE list them."""
DATS_BY_TAG = {tag: kind for kind, tag in DAT_TAGS.items()}


def cell_file_type(record_id: int) -> int:
    """The DatFileType of a record in the cell dat: LandBlock, LandBlockInfo or EnvCell."""
    return {0xFFFF: 1, 0xFFFE: 2}.get(record_id & 0xFFFF, 3)


class Iterations(NamedTuple):
    """Which revisions a dat holds. A negative entry of `runs` stretches the next one over that many."""

    total: int
    runs: list[I32]


def _read_iterations(data: bytes, at: int) -> tuple[Iterations, int]:
    total, at = _I32.read(data, at)
    runs, seen = [], 0
    while seen != total:
        run, at = _I32.read(data, at)
        runs.append(run)
        seen += -run - 1 if run < 0 else 1
    return Iterations(total, runs), at


def _write_iterations(out: bytearray, value: Iterations) -> None:
    for word in (value.total, *value.runs):
        _I32.write(out, word)


class DatVersion(NamedTuple):
    dat_type: Hex
    dat_id: int
    iterations: Annotated[Iterations, Codec(_read_iterations, _write_iterations)]


class DddRevision(NamedTuple):
    """An iteration that a dat lacks."""

    dat_type: Hex
    dat_id: int
    iteration: int
    downloads: list[Hex]
    purges: list[Hex]


@server_message(0xF7E5, Queue.DATABASE)
class DddInterrogation(Message):
    region: int = 1
    name_language: int = 1
    product: int = 1
    languages: list[int] = field(default_factory=lambda: [0, 1])


@client_message(0xF7E6, Queue.DATABASE)
class DddResponse(Message):
    language: int
    dats: list[DatVersion]
    _unkeyed: ClassVar = Word()
    _flags: ClassVar = Word()


@server_message(0xF7E7, Queue.DATABASE)
class DddBegin(Message):
    """What the server is about to send. `size` is the total of its data."""

    size: int
    revisions: list[DddRevision] = field(default_factory=list)


@two_way_message(0xF7EA, Queue.DATABASE)
class DddEnd(Message):
    pass


@server_message(0xF7E2, Queue.DATABASE)
class DddData(Message):
    """One record. If `compressed`, its data is a zlib stream."""

    dat_type: Hex
    dat_id: int
    record_type: _RecordType
    id: Hex
    iteration: int
    compressed: Bool8
    version: int = 3
    _size: ClassVar = Remaining(excess=4)
    uncompressed_size: Annotated[int, If("compressed")] = 0
    data: Rest = b""


@client_message(0xF7E3, Queue.DATABASE)
class DddRequestData(Message):
    """Asks, during play, for a landblock or cell that the dats lack."""

    record_type: _RecordType
    id: Hex


@server_message(0xF7E4, Queue.DATABASE)
class DddError(Message):
    record_type: _RecordType
    id: Hex
    error: int = 1


@client_message(0xF7EB, Queue.DATABASE)
class DddOnEnd(Message):
    pass
