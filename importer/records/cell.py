"""The cell dat's records: terrain, what stands on it, and indoor cells.

Other cells are named by the low 16 bits of their ids. Retail has 735,000 EnvCells, so their reader is kept flat.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from struct import Struct
from typing import NamedTuple, Self

from importer.errors import FormatError
from importer.records.binary import Reader, Writer
from importer.records.fields import DataId, Hex
from importer.records.geometry import Frame
from importer.records.packed import (
    U16_RUNS,
    read_list,
    read_map,
    read_rows,
    read_u16s,
    write_list,
    write_map,
    write_u16s,
)

OUTDOORS = 0xFFFF  # as a portal's other cell
EXACT_MATCH, OWNER_ON_POSITIVE_SIDE = 0x1, 0x2  # portal flags
SEEN_OUTSIDE, HAS_STATICS, HAS_RESTRICTION = 0x1, 0x2, 0x8  # EnvCell flags
_SURFACES, _ENVIRONMENTS = 0x08000000, 0x0D000000
_TERRAIN, _STATIC, _PORTAL, _CELL_HEAD = Struct("<2I81H81sx"), Struct("<I7f"), Struct("<4H"), Struct("<3I2BH")
_CELL_PLACE = Struct("<2H7f")
_new = tuple.__new__


@dataclass(slots=True)
class LandBlock:
    """9 x 9 vertices, indexed 9 * x + y. A terrain word is road (2 bits), type (5), 4 spare, then scene slot (5)."""

    id: Hex
    terrain: Sequence[int] = (0,) * 81
    heights: bytes = bytes(81)  # indices into the Region's height table
    has_info: bool = False

    @classmethod
    def read(cls, reader: Reader) -> Self:
        values = reader.unpack(_TERRAIN)
        return cls(values[0], values[2:83], values[83], values[1] != 0)

    def write(self, writer: Writer) -> None:
        writer.pack(_TERRAIN, self.id, self.has_info, *self.terrain, bytes(self.heights))


class Static(NamedTuple):
    """A GfxObj or a Setup, placed relative to the landblock even when indoors."""

    model_id: DataId
    frame: Frame = Frame()

    def write(self, writer: Writer) -> None:
        writer.u32(self.model_id)
        self.frame.write(writer)


def _read_statics(reader: Reader) -> list[Static]:
    rows = read_rows(reader, _STATIC, reader.u32())
    return [_new(Static, (model, _new(Frame, ((x, y, z), (w, i, j, k))))) for model, x, y, z, w, i, j, k in rows]


@dataclass(slots=True)
class BuildingPortal:
    flags: int
    other_cell: int
    other_portal: int
    visible_cells: Sequence[int] = ()

    @classmethod
    def read(cls, reader: Reader) -> Self:
        flags, other_cell, other_portal, count = reader.unpack(_PORTAL)
        portal = cls(flags, other_cell, other_portal, read_u16s(reader, count))
        reader.align()
        return portal

    def write(self, writer: Writer) -> None:
        writer.pack(_PORTAL, self.flags, self.other_cell, self.other_portal, len(self.visible_cells))
        write_u16s(writer, self.visible_cells)
        writer.align()


@dataclass(slots=True)
class Building:
    model_id: DataId
    frame: Frame = field(default_factory=Frame)
    leaf_count: int = 0
    portals: list[BuildingPortal] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), Frame.read(reader), reader.u32(), read_list(reader, BuildingPortal.read))

    def write(self, writer: Writer) -> None:
        Static(self.model_id, self.frame).write(writer)
        writer.u32(self.leaf_count)
        write_list(writer, self.portals)


@dataclass(slots=True)
class LandBlockInfo:
    id: Hex
    cell_count: int = 0
    statics: list[Static] = field(default_factory=list)
    buildings: list[Building] = field(default_factory=list)
    restrictions: dict[Hex, Hex] = field(default_factory=dict)  # from a cell to the house object that guards it

    @classmethod
    def read(cls, reader: Reader) -> Self:
        info = cls(reader.u32(), reader.u32(), _read_statics(reader))
        building_count, flags = read_u16s(reader, 2)
        info.buildings = [Building.read(reader) for _ in range(reader.fitting(building_count))]
        if flags & 1:
            info.restrictions = read_map(reader, Reader.u32, old_table=True)
        return info

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.cell_count))
        write_list(writer, self.statics)
        write_u16s(writer, (len(self.buildings), bool(self.restrictions)))
        for building in self.buildings:
            building.write(writer)
        if self.restrictions:
            write_map(writer, self.restrictions, Writer.u32, old_table=True)


class CellPortal(NamedTuple):
    flags: int
    polygon_id: int
    other_cell: int
    other_portal: int


_make_portal = partial(_new, CellPortal)


@dataclass(slots=True)
class EnvCell:
    """One structure of an Environment, placed in a landblock. Its polygons' surface numbers index `surface_ids`."""

    id: Hex
    environment_id: DataId
    structure: int = 0
    frame: Frame = field(default_factory=Frame)
    surface_ids: list[DataId] = field(default_factory=list)
    portals: list[CellPortal] = field(default_factory=list)
    visible_cells: Sequence[int] = ()
    statics: list[Static] = field(default_factory=list)
    restriction_object: Hex = 0
    flags: Hex = 0

    @property
    def seen_outside(self) -> bool:
        return bool(self.flags & SEEN_OUTSIDE)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        data, start = reader.data, reader.offset
        cell_id, flags, _, surface_count, portal_count, visible_count = _CELL_HEAD.unpack_from(data, start)
        portals_at = start + 48 + 2 * surface_count
        environment, structure, x, y, z, w, i, j, k = _CELL_PLACE.unpack_from(data, portals_at - 32)
        visible_at = portals_at + 8 * portal_count
        reader.offset = end = visible_at + 2 * visible_count
        if end > len(data):
            raise FormatError(f"the EnvCell ends early, after {len(data)} bytes", portals_at)
        return cls(
            cell_id,
            _ENVIRONMENTS | environment,
            structure,
            _new(Frame, ((x, y, z), (w, i, j, k))),
            [_SURFACES | surface for surface in U16_RUNS[surface_count].unpack_from(data, start + 16)],
            [*map(_make_portal, _PORTAL.iter_unpack(data[portals_at:visible_at]))],
            array("H", data[visible_at:end]),  # often hundreds, which as a tuple would be as many objects
            _read_statics(reader) if flags & HAS_STATICS else [],
            reader.u32() if flags & HAS_RESTRICTION else 0,
            flags,
        )

    def write(self, writer: Writer) -> None:
        flags = self.flags | HAS_STATICS * bool(self.statics) | HAS_RESTRICTION * bool(self.restriction_object)
        counts = len(self.surface_ids), len(self.portals), len(self.visible_cells)
        writer.pack(_CELL_HEAD, self.id, flags, self.id, *counts)
        write_u16s(writer, [full_id & 0xFFFF for full_id in (*self.surface_ids, self.environment_id)])
        writer.u16(self.structure)
        self.frame.write(writer)
        for portal in self.portals:
            writer.pack(_PORTAL, *portal)
        write_u16s(writer, self.visible_cells)
        if flags & HAS_STATICS:
            write_list(writer, self.statics)
        if flags & HAS_RESTRICTION:
            writer.u32(self.restriction_object)
