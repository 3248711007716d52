"""The cell dat's records: terrain, what stands on it, and indoor cells.

Other cells are named by the low 16 bits of their ids. Retail has 735,000 EnvCells, so their reader is kept flat.
"""

import struct
from array import array
from collections.abc import Callable, Sequence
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
_CELL_PLACE, _COUNT = Struct("<2H7f"), Struct("<I")
_SURFACES_AT = _CELL_HEAD.size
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


def _statics(data: bytes) -> list[Static]:
    rows = _STATIC.iter_unpack(data)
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
        info_id, cell_count, static_count = reader.u32s(3)
        info = cls(info_id, cell_count, _statics(reader.take(static_count * _STATIC.size)))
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


def _plan_env_cell(data: bytes) -> tuple[int, int, int, int, int, int, int, int]:
    """An EnvCell's id and flags, then where its parts lie, and last where it ends."""
    cell_id, flags, _, surface_count, portal_count, visible_count = _CELL_HEAD.unpack_from(data)
    place_at = _SURFACES_AT + 2 * surface_count
    visible_at = place_at + 32 + 8 * portal_count
    visible_end = statics_at = statics_end = visible_at + 2 * visible_count
    if flags & HAS_STATICS:
        statics_at += 4
        statics_end = statics_at + 32 * _COUNT.unpack_from(data, visible_end)[0]
    end = statics_end + 4 if flags & HAS_RESTRICTION else statics_end
    return cell_id, flags, place_at, visible_at, visible_end, statics_at, statics_end, end


def sound_cell_test(known_ids: frozenset[int]) -> Callable[[int, bytes], bool]:
    """A test of an id and its bytes, true if they would decode to an EnvCell with that id that uses only `known_ids`.

    Any number is valid in any field of a cell, so this can be told without building one, in a third of the time.
    """
    surfaces, environments = (
        frozenset(known & 0xFFFF for known in known_ids if known & 0xFFFF0000 == family)
        for family in (_SURFACES, _ENVIRONMENTS)
    )

    def is_sound(record_id: int, data: bytes) -> bool:
        try:
            cell_id, _, place_at, _, _, statics_at, statics_end, end = _plan_env_cell(data)
        except struct.error:
            return False
        return (
            end == len(data)
            and cell_id == record_id
            and data[place_at] + 256 * data[place_at + 1] in environments
            and surfaces.issuperset(U16_RUNS[place_at - _SURFACES_AT >> 1].unpack_from(data, _SURFACES_AT))
            and (statics_at == statics_end or known_ids.issuperset(array("I", data[statics_at:statics_end])[::8]))
        )

    return is_sound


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
        data = reader.data
        cell_id, flags, place_at, visible_at, visible_end, statics_at, statics_end, end = _plan_env_cell(data)
        if end > len(data):
            raise FormatError(f"the EnvCell ends early, after {len(data)} bytes, of {end} that it counts", len(data))
        environment, structure, x, y, z, w, i, j, k = _CELL_PLACE.unpack_from(data, place_at)
        reader.offset = statics_end
        return cls(
            cell_id,
            _ENVIRONMENTS | environment,
            structure,
            _new(Frame, ((x, y, z), (w, i, j, k))),
            [_SURFACES | surface for surface in array("H", data[_SURFACES_AT:place_at])],
            [*map(_make_portal, _PORTAL.iter_unpack(data[place_at + _CELL_PLACE.size : visible_at]))],
            array("H", data[visible_at:visible_end]),  # often hundreds, which as a tuple would be as many objects
            _statics(data[statics_at:statics_end]),
            reader.u32() if end > statics_end else 0,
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
