"""Objects coming, changing and going. Optional fields are not in the order of their flag bits."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import (
    F64,
    I32,
    PLAIN,
    U8,
    U16,
    After,
    Align,
    Codec,
    Hex,
    If,
    Packed,
    PackedIcon,
    Vector,
    When,
    Word,
    class_codec,
    stored_as,
)
from importer.records.objdesc import ObjDesc, PartChange, SubPalette, TextureChange

from .envelope import Message, Queue, client_message, server_message
from .fields import EquipBits, Guid, ItemTypeBits, Named, SpellId16
from .movement import Motion, Position


# ObjDesc declares how these four are stored. They give its fields the names that scripts and capture dumps use.
@stored_as(SubPalette)
class PaletteSwap(NamedTuple):
    palette: int
    offset: int  # This and the length are in units of 8 colours; a length of 0 is the whole palette.
    length: int


@stored_as(TextureChange)
class TextureSwap(NamedTuple):
    part: int
    old: int
    new: int


@stored_as(PartChange)
class PartSwap(NamedTuple):
    part: int
    model: int


@stored_as(ObjDesc)
@dataclass(slots=True)
class ModelDesc:
    """How an object's looks differ from its setup's."""

    base_palette: int = 0
    palettes: list[PaletteSwap] = field(default_factory=list)
    textures: list[TextureSwap] = field(default_factory=list)
    parts: list[PartSwap] = field(default_factory=list)


class Attachment(NamedTuple):
    guid: Guid
    location: Annotated[int, Named("ParentLocation")]


@dataclass(slots=True)
class Sequences:
    """An object's nine counters. They wrap; compare them with `is_newer`."""

    position: U16 = 0
    movement: U16 = 0
    state: Annotated[U16, Named("PhysicsState")] = 0
    vector: U16 = 0
    teleport: U16 = 0
    server_control: U16 = 0
    force_position: U16 = 0
    appearance: U16 = 0
    instance: U16 = 0


def is_newer(new: int, old: int, bits: int = 16) -> bool:
    """Whether a wrapping counter has moved forward."""
    return 0 < (new - old) % (1 << bits) < 1 << (bits - 1)


def _read_first_motion(data: bytes, at: int) -> tuple[Motion | None, int]:
    """A byte count and, unless that is zero, a motion."""
    size, at = PLAIN[int].read(data, at)
    if not size:
        return None, at
    return class_codec(Motion).read(data, at)[0], at + size


def _write_first_motion(out: bytearray, motion: Motion) -> None:
    body = bytearray()
    class_codec(Motion).write(body, motion)
    PLAIN[int].write(out, len(body))
    out += body


@dataclass(slots=True)
class PhysicsDesc:
    _flags: ClassVar = Word()
    state: Annotated[Hex, Named("PhysicsState")] = 0
    motion: Annotated[Motion | None, Codec(_read_first_motion, _write_first_motion), When(0x10000)] = None
    placement: Annotated[int | None, Named("Placement"), When(0x20000), If("not _flags & 0x10000")] = None
    position: Annotated[Position | None, When(0x8000)] = None
    motion_table: Annotated[Hex | None, When(0x2)] = None
    sound_table: Annotated[Hex | None, When(0x800)] = None
    effect_table: Annotated[Hex | None, When(0x1000)] = None
    setup: Annotated[Hex | None, When(0x1)] = None
    parent: Annotated[Attachment | None, When(0x20)] = None
    children: Annotated[list[Attachment], When(0x40)] = field(default_factory=list)
    scale: Annotated[float | None, When(0x80)] = None
    friction: Annotated[float | None, When(0x100)] = None
    elasticity: Annotated[float | None, When(0x200)] = None
    translucency: Annotated[float | None, When(0x40000)] = None
    velocity: Annotated[Vector | None, When(0x4)] = None
    acceleration: Annotated[Vector | None, When(0x8)] = None
    spin: Annotated[Vector | None, When(0x10)] = None
    script: Annotated[Hex | None, Named("PlayScript"), When(0x2000)] = None
    script_intensity: Annotated[float | None, When(0x4000)] = None
    sequences: Sequences = field(default_factory=Sequences)
    autonomous: Annotated[bool, If("motion is not None"), After("motion")] = False  # A player started the motion.
    _end: ClassVar = Align()


class HouseRestrictions(NamedTuple):
    version: Hex
    open_to_all: bool
    monarch: Guid
    guests: dict[Guid, int]


@dataclass(slots=True)
class GameDesc:
    """What an object is to the game. A vendor's wares are described by this alone."""

    _flags: ClassVar = Word()
    name: str = ""
    wcid: Packed = 0  # Its class in the server's database.
    icon: PackedIcon = 0
    item_type: ItemTypeBits = 0
    object_flags: Annotated[Hex, Named("ObjectDescriptionFlag")] = 0
    _padding: ClassVar = Align()
    _more: ClassVar = Word(when=When(0x04000000, "object_flags"))
    plural_name: Annotated[str | None, When(0x1)] = None
    item_capacity: Annotated[U8 | None, When(0x2)] = None
    container_capacity: Annotated[U8 | None, When(0x4)] = None
    ammo_type: Annotated[U16 | None, Named("AmmoType"), When(0x100)] = None
    value: Annotated[I32 | None, When(0x8)] = None
    usable: Annotated[Hex | None, Named("Usable"), When(0x10)] = None
    use_radius: Annotated[float | None, When(0x20)] = None
    target_type: Annotated[ItemTypeBits | None, When(0x80000)] = None
    ui_effects: Annotated[Hex | None, Named("UiEffects"), When(0x80)] = None
    combat_use: Annotated[U8 | None, Named("CombatUse"), When(0x200)] = None
    structure: Annotated[U16 | None, When(0x400)] = None  # Uses left.
    max_structure: Annotated[U16 | None, When(0x800)] = None
    stack_size: Annotated[U16 | None, When(0x1000)] = None
    max_stack_size: Annotated[U16 | None, When(0x2000)] = None
    container: Annotated[Guid | None, When(0x4000)] = None
    wielder: Annotated[Guid | None, When(0x8000)] = None
    valid_locations: Annotated[EquipBits | None, When(0x10000)] = None
    wielded_location: Annotated[EquipBits | None, When(0x20000)] = None
    coverage: Annotated[Hex | None, Named("CoverageMask"), When(0x40000)] = None
    radar_color: Annotated[U8 | None, Named("RadarColor"), When(0x100000)] = None
    radar_behavior: Annotated[U8 | None, Named("RadarBehavior"), When(0x800000)] = None
    play_script: Annotated[U16 | None, Named("PlayScript"), When(0x8000000)] = None
    workmanship: Annotated[float | None, When(0x1000000)] = None
    burden: Annotated[U16 | None, When(0x200000)] = None
    spell: Annotated[SpellId16 | None, When(0x400000)] = None
    house_owner: Annotated[Guid | None, When(0x2000000)] = None
    house_restrictions: Annotated[HouseRestrictions | None, When(0x4000000)] = None
    hook_item_types: Annotated[ItemTypeBits | None, When(0x20000000)] = None
    monarch: Annotated[Guid | None, When(0x40)] = None
    hook_type: Annotated[U16 | None, Named("HookType"), When(0x10000000)] = None
    icon_overlay: Annotated[PackedIcon | None, When(0x40000000)] = None
    icon_underlay: Annotated[PackedIcon | None, When(0x1, "_more")] = None
    material: Annotated[int | None, Named("MaterialType"), When(0x80000000)] = None
    cooldown_id: Annotated[int | None, When(0x2, "_more")] = None
    cooldown_duration: Annotated[F64 | None, When(0x4, "_more")] = None
    pet_owner: Annotated[Guid | None, When(0x8, "_more")] = None
    _end: ClassVar = Align()


@server_message(0xF745, Queue.WORLD)
class CreateObject(Message):
    guid: Guid
    model: ModelDesc
    physics: PhysicsDesc
    game: GameDesc


@server_message(0xF7DB, Queue.WORLD)
class UpdateObject(CreateObject):
    pass


@server_message(0xF747, Queue.WORLD)
class DeleteObject(Message):
    guid: Guid
    instance_seq: U16
    _end: ClassVar = Align()


@client_message(0xF6EA, Queue.CONTROL)
class RequestObject(Message):
    """Asks again for how an object looks."""

    guid: Guid


@server_message(0xF749, Queue.WORLD)
class ParentEvent(Message):
    holder: Guid
    guid: Guid
    location: Annotated[int, Named("ParentLocation")]
    placement: Annotated[int, Named("Placement")]
    holder_instance_seq: U16
    position_seq: U16


@server_message(0xF74A, Queue.WORLD)
class PickupEvent(Message):
    """The object leaves the scene, but goes on existing."""

    guid: Guid
    instance_seq: U16
    position_seq: U16


@server_message(0xF74B, Queue.WORLD)
class SetState(Message):
    guid: Guid
    state: Annotated[Hex, Named("PhysicsState")]
    instance_seq: U16
    state_seq: U16


@server_message(0xF625, Queue.WORLD)
class ObjDescEvent(Message):
    guid: Guid
    model: ModelDesc
    instance_seq: U16
    appearance_seq: U16


@server_message(0xF750, Queue.WORLD)
class Sound(Message):
    guid: Guid
    sound: Annotated[int, Named("Sound")]  # A key of the object's sound table.
    volume: float = 1.0


@server_message(0xF755, Queue.WORLD)
class PlayEffect(Message):
    guid: Guid
    script: Annotated[int, Named("PlayScript")]  # A key of the object's effect table.
    intensity: float = 1.0


@server_message(0xF754, Queue.WORLD)
class PlayScriptId(Message):
    guid: Guid
    script: Hex  # A physics script in the portal dat.


@server_message(0xF630)
class SetPlayerVisualDesc(Message):
    model: ModelDesc
