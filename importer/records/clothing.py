"""ClothingTable: what wearing an item does to each kind of body, and the colours that the item comes in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from importer.codec import DataId, Hex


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


@dataclass(slots=True)
class ClothingSubPalette:
    ranges: list[PaletteRange]
    pal_set_id: DataId


@dataclass(slots=True)
class ClothingPalette:
    icon_id: DataId = 0
    sub_palettes: list[ClothingSubPalette] = field(default_factory=list)


@dataclass(slots=True)
class ClothingTable:
    id: Hex
    models: dict[DataId, list[ClothingPart]] = field(default_factory=dict)  # by the wearer's Setup
    palettes: dict[int, ClothingPalette] = field(default_factory=dict)  # by palette template
