"""A server object as it should be drawn this frame: what the simulation hands to the renderer."""

from array import array
from collections import deque
from dataclasses import dataclass, field
from math import cos, sin
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple, Self

from importer.scene.models.array_fields import ChangeFlaggedField, Number, Numbers
from importer.scene.vectors import IDENTITY, ORIGIN, Quat, Vec3

if TYPE_CHECKING:
    from importer.records.hooks import Hook

RESTING = 101
#: The columns of `Actor.numbers`, after its revision. The root is the origin, then the rotation.
CELL, ROOT, ANIMATION, FRAME, SCALE, TRANSLUCENCY, COLUMNS = 1, slice(2, 9), 9, 10, 11, 12, 13
_HOOKS_KEPT = 32
_pack_place = Struct("8d").pack_into


class ActorSubPalette(NamedTuple):
    """Colours copied from another palette, at the same indices. Counted in single colours, not in eights."""

    palette_id: int
    start: int
    length: int

    @classmethod
    def from_eights(cls, palette_id: int, offset: int, length: int) -> "ActorSubPalette":
        """From the two bytes of an ObjDesc, where a length of 0 means the whole palette."""
        return cls(palette_id, offset * 8, (length or 256) * 8)


class ActorTextureSwap(NamedTuple):
    part: int
    old_texture_id: int
    new_texture_id: int


class ActorPartSwap(NamedTuple):
    part: int
    gfx_obj_id: int


class ActorAppearance(NamedTuple):
    """Clothes, hair and dye. Ids are whole (0x04…, 0x05…, 0x01…), and later entries win."""

    palette_id: int = 0
    palette_ranges: tuple[ActorSubPalette, ...] = ()
    #: Each has the fields of an ActorTextureSwap or an ActorPartSwap, as a server's own swaps do.
    texture_swaps: tuple[tuple[int, int, int], ...] = ()
    part_swaps: tuple[tuple[int, int], ...] = ()


PLAIN = ActorAppearance()


@dataclass
class Actor:
    """Keep one per object and change its fields. Drawing costs no Python for an actor that has only moved."""

    guid: int
    setup_id: ChangeFlaggedField[int] = ChangeFlaggedField(0)
    appearance: ChangeFlaggedField[ActorAppearance] = ChangeFlaggedField(PLAIN)
    cell: Number[int] = Number(CELL, 0)
    origin: Numbers[Vec3] = Numbers(ROOT.start, ORIGIN)
    rotation: Numbers[Quat] = Numbers(ROOT.start + 3, IDENTITY)
    scale: Number[float] = Number(SCALE, 1.0)
    translucency: Number[float] = Number(TRANSLUCENCY, 0.0)
    #: The Setup's placement to stand in while no animation plays.
    placement: ChangeFlaggedField[int] = ChangeFlaggedField(RESTING)
    #: 0 for none. A fractional frame is blended with the next one.
    animation_id: Number[int] = Number(ANIMATION, 0)
    frame: Number[float] = Number(FRAME, 0.0)
    #: The guid of the actor that holds this one, whose position then replaces its own; 0 for none.
    holder: ChangeFlaggedField[int] = ChangeFlaggedField(0)
    holding_location: ChangeFlaggedField[int] = ChangeFlaggedField(0)
    #: Whether to keep the finest meshes at any distance, as the player does.
    full_detail: bool = False
    #: Hooks that have fired since the last frame, for the renderer to take and act on. To play a physics script, add a
    #: CallScriptHook. Old ones fall off the end when nothing draws.
    pending_hooks: "deque[Hook]" = field(default_factory=lambda: deque(maxlen=_HOOKS_KEPT))
    numbers: "array[float]" = field(init=False, repr=False, compare=False)

    def __new__(cls, *_: object, **__: object) -> Self:
        actor = super().__new__(cls)
        actor.numbers = array("d", bytes(8 * COLUMNS))
        return actor

    def stand(self, cell: int, x: float, y: float, z: float, radians: float) -> None:
        """Upright, turned so far clockwise. The same as setting three fields, for those who do it every frame."""
        _pack_place(self.numbers, 8 * CELL, cell, x, y, z, cos(radians / 2), 0.0, 0.0, -sin(radians / 2))
