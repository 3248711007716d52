"""Surface, which names a SurfaceTexture or a colour; SurfaceTexture, which names images; and PalSet."""

from dataclasses import dataclass, field
from enum import IntFlag
from typing import Annotated

from importer.codec import U8, After, DataId, Hex, OnlyIf


class SurfaceFlags(IntFlag):
    SOLID = 0x1
    IMAGE = 0x2
    CLIP_MAP = 0x4
    TRANSLUCENT = 0x10
    DIFFUSE = 0x20
    LUMINOUS = 0x40
    ALPHA = 0x100
    INVERSE_ALPHA = 0x200
    ADDITIVE = 0x10000
    DETAIL = 0x20000
    GOURAUD = 0x10000000
    STIPPLED = 0x40000000
    PERSPECTIVE = 0x80000000


_TEXTURED = int(SurfaceFlags.IMAGE | SurfaceFlags.CLIP_MAP)


@dataclass(slots=True)
class Surface:
    """A texture and palette, or else a colour. Unlike most records it does not store its own id."""

    flags: Hex = SurfaceFlags.SOLID
    texture_id: Annotated[DataId, OnlyIf("flags & 0x6")] = 0
    palette_id: Annotated[DataId, OnlyIf("flags & 0x6")] = 0
    color: Annotated[Hex, OnlyIf("not flags & 0x6")] = 0
    translucency: float = 0.0
    luminosity: float = 0.0
    diffuse: float = 1.0

    @property
    def is_textured(self) -> bool:
        return bool(self.flags & _TEXTURED)


@dataclass(slots=True)
class SurfaceTexture:
    """One picture at several sizes, best first. The first may be in the optional high-resolution dat."""

    id: Hex
    image_ids: Annotated[list[DataId], After("texture_type")] = field(default_factory=list)
    category: int = 0
    texture_type: U8 = 2


@dataclass(slots=True)
class RenderTexture(SurfaceTexture):
    """The newer renderer's texture, stored just as a SurfaceTexture is."""


@dataclass(slots=True)
class PalSet:
    id: Hex
    palette_ids: list[DataId] = field(default_factory=list)

    def pick(self, shade: float) -> int:
        """The palette for a shade from 0 to 1; 0 if the set is empty or the shade is out of range."""
        if not self.palette_ids or not 0 <= shade <= 1:
            return 0
        return self.palette_ids[int((len(self.palette_ids) - 0.000001) * shade)]
