"""ObjDesc: changes to a Setup's meshes, textures and colours. Servers send the same bytes that CharGen stores."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer
from importer.records.fields import DataId

_VERSION = 0x11
_GFXOBJS, _PALETTES, _TEXTURES = 0x01000000, 0x04000000, 0x05000000


class SubPalette(NamedTuple):
    """A run of colours taken from another palette, counted in eights. A length of 0 means all 2,048 colours."""

    palette_id: DataId
    offset: int
    length: int


class TextureChange(NamedTuple):
    part: int
    old_id: DataId
    new_id: DataId


class PartChange(NamedTuple):
    part: int
    gfxobj_id: DataId


@dataclass(slots=True)
class ObjDesc:
    palette_id: DataId = 0  # stored only along with sub-palettes
    sub_palettes: list[SubPalette] = field(default_factory=list)
    texture_changes: list[TextureChange] = field(default_factory=list)
    part_changes: list[PartChange] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        reader.align()
        _, palettes, textures, parts = reader.take(4)
        byte, packed_id = reader.u8, reader.packed_id
        changes = cls(
            packed_id(_PALETTES) if palettes else 0,
            [SubPalette(packed_id(_PALETTES), byte(), byte()) for _ in range(palettes)],
            [TextureChange(byte(), packed_id(_TEXTURES), packed_id(_TEXTURES)) for _ in range(textures)],
            [PartChange(byte(), packed_id(_GFXOBJS)) for _ in range(parts)],
        )
        reader.align()
        return changes

    def write(self, writer: Writer) -> None:
        writer.align()
        writer.put(bytes((_VERSION, len(self.sub_palettes), len(self.texture_changes), len(self.part_changes))))
        if self.sub_palettes:
            writer.packed_id(_PALETTES, self.palette_id or _PALETTES)
        for palette_id, offset, length in self.sub_palettes:
            writer.packed_id(_PALETTES, palette_id)
            writer.put(bytes((offset, length)))
        for part, old_id, new_id in self.texture_changes:
            writer.u8(part)
            writer.packed_id(_TEXTURES, old_id)
            writer.packed_id(_TEXTURES, new_id)
        for part, gfxobj_id in self.part_changes:
            writer.u8(part)
            writer.packed_id(_GFXOBJS, gfxobj_id)
        writer.align()
