"""The cell dat's records: terrain, what stands on it, and indoor cells.

Other cells are named by the low 16 bits of their ids. Retail has 735,000 EnvCells, so their reader is kept flat.
"""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from struct import Struct
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from importer.codec import (
    COUNT16,
    U16,
    After,
    Align,
    Count,
    DataId,
    FieldError,
    Hex,
    Hex16,
    ListCodec,
    Reader,
    Storage,
    When,
    Word,
    class_codec,
    writing,
)
from importer.errors import FormatError
from importer.ids import format_id
from importer.records.geometry import U16S, Frame

OUTDOORS = 0xFFFF  # as a portal's other cell
EXACT_MATCH, OWNER_ON_POSITIVE_SIDE = 0x1, 0x2  # portal flags
SEEN_OUTSIDE, HAS_STATICS, HAS_RESTRICTION = 0x1, 0x2, 0x8  # EnvCell flags
SURFACES, ENVIRONMENTS = 0x08000000, 0x0D000000
_PORTAL, CELL_HEAD = Struct("<4H"), Struct("<IIIBBH")
_CELL_PLACE, _COUNT = Struct("<2H7f"), Struct("<I")
STATIC_SIZE = 32
_new = tuple.__new__


@dataclass(slots=True)
class LandBlock:
    """9 x 9 vertices, indexed 9 * x + y. A terrain word is road (2 bits), type (5), 4 spare, then scene slot (5)."""

    id: Hex
    terrain: Annotated[Sequence[U16], Count("81")] = (0,) * 81
    heights: Annotated[bytes, Count("81")] = bytes(81)  # indices into the Region's height table
    has_info: Annotated[bool, After("id")] = False
    _end: ClassVar = Align()


class Static(NamedTuple):
    """A GfxObj or a Setup, placed relative to the landblock even when indoors."""

    model_id: DataId
    frame: Frame = Frame()


_STATICS = ListCodec(class_codec(Static))


@dataclass(slots=True)
class BuildingPortal:
    flags: Hex16
    other_cell: U16
    other_portal: U16
    visible_cells: Annotated[Sequence[U16], COUNT16] = ()
    _end: ClassVar = Align()


@dataclass(slots=True)
class Building:
    model_id: DataId
    frame: Frame = field(default_factory=Frame)
    leaf_count: int = 0
    portals: list[BuildingPortal] = field(default_factory=list)


@dataclass(slots=True)
class LandBlockInfo:
    id: Hex
    cell_count: int = 0
    statics: list[Static] = field(default_factory=list)
    _buildings: ClassVar = Word("len(buildings)", "H")
    buildings: Annotated[list[Building], Count("_buildings")] = field(default_factory=list)
    # From a cell to the house object that guards it.
    restrictions: Annotated[dict[Hex, Hex], When(0x1, "flags")] = field(default_factory=dict)
    flags: Annotated[Hex16, After("_buildings"), Storage()] = field(default=0, compare=False)


class CellPortal(NamedTuple):
    flags: Hex16
    polygon_id: U16
    other_cell: U16
    other_portal: U16


_make_portal = partial(_new, CellPortal)


def env_cell_layout(
    flags: Any, surface_count: Any, portal_count: Any, visible_count: Any, count_at: Callable[[Any], Any]
) -> tuple[Any, Any, Any, Any, Any, Any]:
    """Where an EnvCell's parts lie, and last where it ends. It has no branches, so it also takes numpy's arrays."""
    place_at = CELL_HEAD.size + 2 * surface_count
    visible_at = place_at + _CELL_PLACE.size + _PORTAL.size * portal_count
    visible_end = visible_at + 2 * visible_count
    has_statics = flags & HAS_STATICS != 0
    statics_at = visible_end + 4 * has_statics
    statics_end = statics_at + STATIC_SIZE * has_statics * count_at(visible_end)
    return place_at, visible_at, visible_end, statics_at, statics_end, statics_end + 4 * (flags & HAS_RESTRICTION != 0)


@dataclass(slots=True)
class EnvCell:
    """One structure of an Environment, placed in a landblock. Its polygons' surface numbers index `surface_ids`."""

    id: Hex
    environment_id: DataId
    structure: U16 = 0
    frame: Frame = field(default_factory=Frame)
    surface_ids: list[DataId] = field(default_factory=list)
    portals: list[CellPortal] = field(default_factory=list)
    visible_cells: Sequence[U16] = ()
    statics: list[Static] = field(default_factory=list)
    restriction_object: Hex = 0
    flags: Hex = 0

    @property
    def seen_outside(self) -> bool:
        return bool(self.flags & SEEN_OUTSIDE)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        data = reader.data
        cell_id, flags, _, surface_count, portal_count, visible_count = CELL_HEAD.unpack_from(data)
        place_at, visible_at, visible_end, statics_at, statics_end, end = env_cell_layout(
            flags, surface_count, portal_count, visible_count, lambda at: int.from_bytes(data[at : at + 4], "little")
        )
        if end > len(data):
            raise FormatError(f"the EnvCell ends early, after {len(data)} bytes, of {end} that it counts", len(data))
        environment, structure, x, y, z, w, i, j, k = _CELL_PLACE.unpack_from(data, place_at)
        reader.offset = statics_end
        return cls(
            cell_id,
            ENVIRONMENTS | environment,
            structure,
            _new(Frame, ((x, y, z), (w, i, j, k))),
            [SURFACES | surface for surface in array("H", data[CELL_HEAD.size : place_at])],
            [*map(_make_portal, _PORTAL.iter_unpack(data[place_at + _CELL_PLACE.size : visible_at]))],
            array("H", data[visible_at:visible_end]),  # often hundreds, which as a tuple would be as many objects
            _STATICS.read_entries((statics_end - statics_at) // STATIC_SIZE, data, statics_at)[0],
            reader.u32() if end > statics_end else 0,
            flags,
        )

    def write(self, out: bytearray) -> None:
        flags = self.flags | HAS_STATICS * bool(self.statics) | HAS_RESTRICTION * bool(self.restriction_object)
        counts = len(self.surface_ids), len(self.portals), len(self.visible_cells)
        out += CELL_HEAD.pack(self.id, flags, self.id, *counts)
        with writing("surface_ids"):
            U16S.write_entries(out, [_low_half(surface_id, SURFACES) for surface_id in self.surface_ids])
        with writing("environment_id"):
            environment = _low_half(self.environment_id, ENVIRONMENTS)
        out += _CELL_PLACE.pack(environment, self.structure, *self.frame.origin, *self.frame.rotation)
        for portal in self.portals:
            out += _PORTAL.pack(*portal)
        U16S.write_entries(out, self.visible_cells)
        if flags & HAS_STATICS:
            with writing("statics"):
                _STATICS.write(out, self.statics)
        if flags & HAS_RESTRICTION:
            out += _COUNT.pack(self.restriction_object)


def _low_half(record_id: int, family: int) -> int:
    if record_id & ~0xFFFF not in (0, family):
        first, last = format_id(family), format_id(family | 0xFFFF)
        raise FieldError(f"a cell can use only the ids from {first} to {last}, not {format_id(record_id)}")
    return record_id & 0xFFFF
