"""ObjDesc: changes to a Setup's meshes, textures and colours. Servers send the same bytes that CharGen stores."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import U8, Align, Count, If, PackedModel, PackedPalette, PackedTexture, Word


class SubPalette(NamedTuple):
    """A run of colours taken from another palette, counted in eights. A length of 0 means all 2,048 colours."""

    palette_id: PackedPalette
    offset: U8
    length: U8


class TextureChange(NamedTuple):
    part: U8
    old_id: PackedTexture
    new_id: PackedTexture


class PartChange(NamedTuple):
    part: U8
    gfxobj_id: PackedModel


@dataclass(slots=True)
class ObjDesc:
    _start: ClassVar = Align()
    _version: ClassVar = Word("0x11", "B")
    _palettes: ClassVar = Word("len(sub_palettes)", "B")
    _textures: ClassVar = Word("len(texture_changes)", "B")
    _parts: ClassVar = Word("len(part_changes)", "B")
    palette_id: Annotated[PackedPalette, If("_palettes")] = 0
    sub_palettes: Annotated[list[SubPalette], Count("_palettes")] = field(default_factory=list)
    texture_changes: Annotated[list[TextureChange], Count("_textures")] = field(default_factory=list)
    part_changes: Annotated[list[PartChange], Count("_parts")] = field(default_factory=list)
    _end: ClassVar = Align()
