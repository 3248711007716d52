"""ClothingTable: what wearing an item does to each kind of body, and the colours that the item comes in."""

from dataclasses import dataclass, field
from functools import partial
from struct import Struct
from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer
from importer.records.fields import DataId, Hex
from importer.records.packed import read_list, read_map, read_rows, write_list, write_map

_PAIR, _PART = Struct("<2I"), Struct("<3I")


class TextureSwap(NamedTuple):
    old_id: DataId
    new_id: DataId


class PaletteRange(NamedTuple):
    """In single colours, where an ObjDesc counts in eights."""

    offset: int
    length: int


@dataclass(slots=True)
class ClothingPart:
    part: int
    gfxobj_id: DataId
    textures: list[TextureSwap] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        part, gfxobj_id, count = reader.unpack(_PART)
        return cls(part, gfxobj_id, [*map(TextureSwap._make, read_rows(reader, _PAIR, count))] if count else [])

    def write(self, writer: Writer) -> None:
        writer.u32s((self.part, self.gfxobj_id))
        write_list(writer, self.textures, Writer.u32s)


@dataclass(slots=True)
class ClothingSubPalette:
    ranges: list[PaletteRange]
    pal_set_id: DataId

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls([*map(PaletteRange._make, read_rows(reader, _PAIR, reader.u32()))], reader.u32())

    def write(self, writer: Writer) -> None:
        write_list(writer, self.ranges, Writer.u32s)
        writer.u32(self.pal_set_id)


@dataclass(slots=True)
class ClothingPalette:
    icon_id: DataId = 0
    sub_palettes: list[ClothingSubPalette] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_list(reader, ClothingSubPalette.read))

    def write(self, writer: Writer) -> None:
        writer.u32(self.icon_id)
        write_list(writer, self.sub_palettes)


@dataclass(slots=True)
class ClothingTable:
    id: Hex
    models: dict[DataId, list[ClothingPart]] = field(default_factory=dict)  # by the wearer's Setup
    palettes: dict[int, ClothingPalette] = field(default_factory=dict)  # by palette template

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(
            reader.u32(),
            read_map(reader, partial(read_list, read_item=ClothingPart.read), old_table=True),
            read_map(reader, ClothingPalette.read, old_table=True),
        )

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_map(writer, self.models, write_list, old_table=True)
        write_map(writer, self.palettes, old_table=True)
