"""Which record type an id belongs to, and where its decoder lives. Decoders are imported on first use."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from importer.records.binary import Record

ITERATION_ID = 0xFFFF0001


class RecordType(NamedTuple):
    name: str
    """Also the name of its class."""
    dat: str
    first: int
    last: int
    module: str | None
    """Under `importer.records`; None where the format is unknown."""

    def record_class(self) -> type[Record] | None:
        return None if self.module is None else _import_class(self.module, self.name)


def _family(name: str, top_byte: int, module: str | None, *, through: int = 0, dat: str = "portal") -> RecordType:
    return RecordType(name, dat, top_byte << 24, (through or top_byte) << 24 | 0xFFFFFF, module)


RECORD_TYPES = (
    _family("Palette", 0x04, "palette"),
    _family("RenderSurface", 0x06, "image", through=0x07),
    _family("LayoutDesc", 0x21, "layout", dat="local"),
    _family("EnumMapper", 0x22, "mappers"),
    _family("StringTable", 0x23, "strings", through=0x24, dat="local"),
    _family("DidMapper", 0x25, "mappers"),
    _family("DualDidMapper", 0x27, "mappers"),
    _family("MasterProperty", 0x39, "properties"),
    RecordType("Font", "portal", 0x40000000, 0x40000FFF, "font"),
    _family("DBProperties", 0x78, "properties", through=0x7F),
    RecordType("LandBlock", "cell", 0, ITERATION_ID - 1, None),
    RecordType("LandBlockInfo", "cell", 0, ITERATION_ID - 1, None),
    RecordType("EnvCell", "cell", 0, ITERATION_ID - 1, None),
    RecordType("Iteration", "portal", ITERATION_ID, ITERATION_ID, "iteration"),
)
TYPES_BY_NAME = {record_type.name: record_type for record_type in RECORD_TYPES}
_CELL_TYPES = {0xFFFF: "LandBlock", 0xFFFE: "LandBlockInfo"}


def type_of(dat: str, record_id: int) -> RecordType | None:
    """The type of a record in a dat of this kind; None for an id in no known range."""
    if record_id == ITERATION_ID:
        return TYPES_BY_NAME["Iteration"]
    if dat == "cell":
        return TYPES_BY_NAME[_CELL_TYPES.get(record_id & 0xFFFF, "EnvCell")]
    return type_outside_cells(record_id)


def type_outside_cells(record_id: int) -> RecordType | None:
    """Only the cell dat's ids overlap the others', so for the rest the id alone gives the type."""
    for record_type in _types_with_top_byte(record_id >> 24):
        if record_type.first <= record_id <= record_type.last:
            return record_type
    return None


@cache
def _types_with_top_byte(top_byte: int) -> list[RecordType]:
    return [t for t in RECORD_TYPES if t.dat != "cell" and t.first >> 24 <= top_byte <= t.last >> 24]


@cache
def _import_class(module: str, name: str) -> type[Record]:
    record_class: type[Record] = getattr(import_module(f"importer.records.{module}"), name)
    return record_class
