"""Which record type an id belongs to, and where its decoder lives. Decoders are imported on first use."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from importer.records.binary import Record

ITERATION_ID = 0xFFFF0001
UNKNOWN_TYPE = "Unknown"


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


def _table(name: str, low_bits: int, module: str) -> RecordType:
    return RecordType(name, "portal", 0x0E000000 | low_bits, 0x0E000000 | low_bits, module)


TYPES_BY_SUBJECT = {
    "Models and animation": (
        _family("GfxObj", 0x01, "gfxobj"),
        _family("DegradeInfo", 0x11, "gfxobj"),
        _family("Setup", 0x02, "setup"),
        _family("Animation", 0x03, "animation"),
        _family("MotionTable", 0x09, "motion"),
        _family("CombatTable", 0x30, "motion"),
    ),
    "Effects and sound": (
        _family("ParticleEmitter", 0x32, "particles"),
        _family("PhysicsScript", 0x33, "particles"),
        _family("PhysicsScriptTable", 0x34, "particles"),
        _family("Wave", 0x0A, "sound"),
        _family("SoundTable", 0x20, "sound"),
    ),
    "Images and materials": (
        _family("RenderSurface", 0x06, "image", through=0x07),
        _family("SurfaceTexture", 0x05, "surface"),
        _family("RenderTexture", 0x15, "surface"),
        _family("Surface", 0x08, "surface"),
        _family("Palette", 0x04, "palette"),
        _family("PalSet", 0x0F, "surface"),
        _family("ClothingTable", 0x10, "clothing"),
        _family("RenderMaterial", 0x16, None),
        _family("MaterialModifier", 0x17, "materials"),
        _family("MaterialInstance", 0x18, "materials"),
    ),
    "The world": (
        _family("Region", 0x13, "region"),
        _family("Scene", 0x12, "scenery"),
        _family("Environment", 0x0D, "environment"),
        RecordType("LandBlock", "cell", 0, ITERATION_ID - 1, "cell"),
        RecordType("LandBlockInfo", "cell", 0, ITERATION_ID - 1, "cell"),
        RecordType("EnvCell", "cell", 0, ITERATION_ID - 1, "cell"),
    ),
    "Game tables": (
        _table("CharGen", 0x02, "chargen"),
        _table("VitalTable", 0x03, "skills"),
        _table("SkillTable", 0x04, "skills"),
        _table("ExperienceTable", 0x18, "skills"),
        _table("SpellTable", 0x0E, "spells"),
        _table("SpellComponentTable", 0x0F, "spells"),
        _table("ContractTable", 0x1D, "tables"),
        _table("ChatPoseTable", 0x07, "tables"),
        _table("TabooTable", 0x1E, "tables"),
        _table("NameFilterTable", 0x20, "tables"),
        _table("ObjectHierarchy", 0x0D, "tables"),
        _table("BadDataTable", 0x1A, "tables"),
        RecordType("QualityFilter", "portal", 0x0E010000, 0x0E01FFFF, "tables"),
        RecordType("MonitoredProperties", "portal", 0x0E020000, 0x0E02FFFF, None),
    ),
    "The interface": (
        _family("LayoutDesc", 0x21, "layout", dat="local"),
        _family("MasterProperty", 0x39, "properties"),
        _family("DBProperties", 0x78, "properties", through=0x7F),
        RecordType("Font", "portal", 0x40000000, 0x40000FFF, "font"),
        _family("MasterInputMap", 0x14, "input_maps"),
        _family("ActionMap", 0x26, "input_maps"),
    ),
    "Text and names": (
        _family("StringTable", 0x23, "strings", through=0x24, dat="local"),
        _family("LanguageString", 0x31, "language"),
        _family("LanguageInfo", 0x41, "language", dat="local"),
        _family("EnumMapper", 0x22, "mappers"),
        _family("DidMapper", 0x25, "mappers"),
        _family("DualDidMapper", 0x27, "mappers"),
    ),
    "Every dat": (RecordType("Iteration", "portal", ITERATION_ID, ITERATION_ID, "iteration"),),
}
_ALL_TYPES = [record_type for types in TYPES_BY_SUBJECT.values() for record_type in types]
# In the order that listings use: by id, but for the cell dat's types, which come after the others.
RECORD_TYPES = tuple(sorted(_ALL_TYPES, key=lambda t: ITERATION_ID - 1 if t.dat == "cell" else t.first))
TYPES_BY_NAME = {record_type.name: record_type for record_type in RECORD_TYPES}
CELL_NUMBERS = {"EnvCell": (0, 0xFFFD), "LandBlockInfo": (0xFFFE, 0xFFFE), "LandBlock": (0xFFFF, 0xFFFF)}
"""The lowest and highest low 16 bits of each type's ids in the cell dat."""
_CELL_TYPES = {lowest: name for name, (lowest, _) in CELL_NUMBERS.items()}


def type_of(dat: str, record_id: int) -> RecordType | None:
    """The type of a record in a dat of this kind; None for an id in no known range."""
    if record_id == ITERATION_ID:
        return TYPES_BY_NAME["Iteration"]
    if dat == "cell":
        return TYPES_BY_NAME[_CELL_TYPES.get(record_id & 0xFFFF, "EnvCell")]
    return type_outside_cells(record_id)


def type_name(dat: str, record_id: int) -> str:
    return record_type.name if (record_type := type_of(dat, record_id)) else UNKNOWN_TYPE


def cell_ids_of(record_type: RecordType, ids: Iterable[int]) -> list[int]:
    """Those of the cell dat's ids that are of one of its types."""
    lowest, highest = CELL_NUMBERS[record_type.name]
    return [record_id for record_id in ids if lowest <= record_id & 0xFFFF <= highest]


def is_placeholder(dat: str, size: int) -> bool:
    """Cell dats may hold empty records, which stand for nothing and are no damage."""
    return size == 0 and dat == "cell"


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
