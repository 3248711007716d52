"""A server object as it should be drawn this frame: what the simulation hands to the renderer."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from importer.scene.frames import IDENTITY, ORIGIN, Quat, Vec3

if TYPE_CHECKING:
    from importer.records.hooks import Hook

RESTING = 101
_CUES_KEPT = 32


class PaletteRange(NamedTuple):
    """Colours copied from another palette, at the same indices. Counted in single colours, not in eights."""

    palette_id: int
    start: int
    length: int

    @classmethod
    def from_eights(cls, palette_id: int, offset: int, length: int) -> "PaletteRange":
        """From the two bytes of an ObjDesc, where a length of 0 means the whole palette."""
        return cls(palette_id, offset * 8, (length or 256) * 8)


class TextureSwap(NamedTuple):
    part: int
    old_texture_id: int
    new_texture_id: int


class PartSwap(NamedTuple):
    part: int
    gfx_obj_id: int


class Appearance(NamedTuple):
    """Clothes, hair and dye. Ids are whole (0x04…, 0x05…, 0x01…), and later entries win."""

    palette_id: int = 0
    palette_ranges: tuple[PaletteRange, ...] = ()
    texture_swaps: tuple[TextureSwap, ...] = ()
    part_swaps: tuple[PartSwap, ...] = ()


PLAIN = Appearance()


@dataclass(slots=True)
class Actor:
    """Keep one per object and change its fields; keep the same `Appearance` object until the looks change."""

    guid: int
    setup_id: int
    appearance: Appearance = PLAIN
    cell: int = 0
    origin: Vec3 = ORIGIN
    rotation: Quat = IDENTITY
    scale: float = 1.0
    translucency: float = 0.0
    #: The Setup's placement to stand in while no animation plays.
    placement: int = RESTING
    #: 0 for none. A fractional frame is blended with the next one.
    animation_id: int = 0
    frame: float = 0.0
    #: The guid of the actor that holds this one, whose position then replaces its own; 0 for none.
    holder: int = 0
    holding_location: int = 0
    #: Whether to keep the finest meshes at any distance, as the player does.
    full_detail: bool = False
    #: Hooks that have fired since the last frame, for the renderer to take and act on. To play a physics script, add a
    #: CallScriptHook. Old ones fall off the end when nothing draws.
    cues: "deque[Hook]" = field(default_factory=lambda: deque(maxlen=_CUES_KEPT))
