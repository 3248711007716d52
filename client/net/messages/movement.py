"""Positions, motions, teleports and portal storms."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple, Self

from importer.codec import (
    I64,
    U8,
    U16,
    After,
    Align,
    Bool8,
    Count,
    Derived,
    Hex,
    If,
    Quaternion,
    Storage,
    Vector,
    When,
    Word,
)

from .envelope import Message, Queue, action, event, server_message
from .fields import Guid, HoldKeyId, MotionId, MotionId16, Named, if_present


class Position(NamedTuple):
    cell: Hex
    origin: Vector = (0.0, 0.0, 0.0)  # Relative to the landblock.
    rotation: Quaternion = (1.0, 0.0, 0.0, 0.0)


class Stamps(NamedTuple):
    """The player's counters, as a movement report echoes them."""

    instance: U16 = 0
    server_control: U16 = 0
    teleport: U16 = 0
    force_position: U16 = 0


class MotionCommand(NamedTuple):
    """A one-off animation: an attack, an emote, a stoop."""

    command: MotionId16
    sequence: U16 = 0  # The top bit says that the player started it.
    speed: float = 1.0


@dataclass(slots=True)
class MotionState:
    """What a body is doing. Ids are their low 16 bits, and 0 is none; left and backward are negative speeds."""

    _flags: ClassVar = Word("len(commands) << 7")
    style: Annotated[MotionId16, When(0x1)] = 0
    forward_command: Annotated[MotionId16, When(0x2)] = 0
    sidestep_command: Annotated[MotionId16, When(0x8)] = 0
    turn_command: Annotated[MotionId16, When(0x20)] = 0
    forward_speed: Annotated[float, When(0x4)] = 1.0
    sidestep_speed: Annotated[float, When(0x10)] = 1.0
    turn_speed: Annotated[float, When(0x40)] = 1.0
    commands: Annotated[list[MotionCommand], Count("_flags >> 7")] = field(default_factory=list)
    _end: ClassVar = Align()


_MOVING = If("movement_type in (6, 7)")
_DIRECTED = If("movement_type in (6, 7, 8, 9)")


@dataclass(slots=True)
class Motion:
    """A motion state, or an order to move or turn; `movement_type` is a MovementType and picks the fields."""

    movement_type: Annotated[U8, Named("MovementType")] = 0
    motion_flags: U8 = 0
    stance: MotionId16 = 0
    state: Annotated[MotionState, If("movement_type == 0")] = field(default_factory=MotionState)
    sticky: Annotated[Guid, If("movement_type == 0"), When(0x1, "motion_flags")] = 0
    target: Annotated[Guid, If("movement_type in (6, 8)")] = 0
    cell: Annotated[Hex, _MOVING] = 0
    origin: Annotated[Vector, _MOVING] = (0.0, 0.0, 0.0)
    heading: Annotated[float, If("movement_type == 8")] = 0.0
    params: Annotated[Hex, Named("MovementParams"), _DIRECTED] = 0
    distance_to_object: Annotated[float, _MOVING] = 0.0
    min_distance: Annotated[float, _MOVING] = 0.0
    fail_distance: Annotated[float, _MOVING] = 0.0
    speed: Annotated[float, _DIRECTED] = 1.0
    walk_run_threshold: Annotated[float, _MOVING] = 15.0
    desired_heading: Annotated[float, _DIRECTED] = 0.0
    run_rate: Annotated[float, _MOVING] = 1.0


@server_message(0xF74C, Queue.WORLD)
class UpdateMotion(Message):
    guid: Guid
    instance_seq: U16
    movement_seq: U16
    server_control_seq: U16
    autonomous: Bool8
    _padding: ClassVar = Align()
    motion: Motion


@server_message(0xF748, Queue.WORLD)
class UpdatePosition(Message):
    guid: Guid
    _flags: ClassVar = Word("4 * on_ground")
    cell: Hex
    origin: Vector
    w: Annotated[float, When(0x8, clear=True)] = 0.0
    x: Annotated[float, When(0x10, clear=True)] = 0.0
    y: Annotated[float, When(0x20, clear=True)] = 0.0
    z: Annotated[float, When(0x40, clear=True)] = 0.0
    velocity: Annotated[Vector | None, When(0x1)] = None
    placement: Annotated[int | None, Named("Placement"), When(0x2)] = None
    instance_seq: U16 = 0
    position_seq: U16 = 0
    teleport_seq: U16 = 0
    force_position_seq: U16 = 0
    on_ground: Annotated[bool, Derived("bool(_flags & 4)")] = True

    @classmethod
    def at(cls, guid: int, position: Position, stamps: Stamps, position_seq: int, *, on_ground: bool = True) -> Self:
        counters = stamps.instance, position_seq, stamps.teleport, stamps.force_position
        return cls(guid, position.cell, position.origin, *position.rotation, None, None, *counters, on_ground)

    @property
    def position(self) -> Position:
        return Position(self.cell, self.origin, (self.w, self.x, self.y, self.z))


@server_message(0xF74E, Queue.WORLD)
class VectorUpdate(Message):
    guid: Guid
    velocity: Vector
    spin: Vector
    instance_seq: U16
    vector_seq: U16


@server_message(0xF751, Queue.WORLD)
class PlayerTeleport(Message):
    teleport_seq: U16
    _end: ClassVar = Align()


@dataclass(slots=True)
class HeldKeys:
    """What the player is asking the body to do. Ids are whole, and 0 is none."""

    _flags: ClassVar = Word("len(commands) << 11")
    hold_key: Annotated[HoldKeyId, When(0x1)] = 0
    stance: Annotated[MotionId, When(0x2)] = 0
    forward_command: Annotated[MotionId, When(0x4)] = 0
    forward_hold_key: Annotated[HoldKeyId, When(0x8)] = 0
    forward_speed: Annotated[float, When(0x10)] = 1.0
    sidestep_command: Annotated[MotionId, When(0x20)] = 0
    sidestep_hold_key: Annotated[HoldKeyId, When(0x40)] = 0
    sidestep_speed: Annotated[float, When(0x80)] = 1.0
    turn_command: Annotated[MotionId, When(0x100)] = 0
    turn_hold_key: Annotated[HoldKeyId, When(0x200)] = 0
    turn_speed: Annotated[float, When(0x400)] = 1.0
    commands: Annotated[list[MotionCommand], Count("_flags >> 11")] = field(default_factory=list)


@action(0xF61C)
class MoveToState(Message):
    keys: HeldKeys
    position: Position
    stamps: Stamps
    contact: U8 = 1  # 1 on the ground, 2 charging a jump.
    _end: ClassVar = Align()


@action(0xF753)
class AutonomousPosition(Message):
    position: Position
    stamps: Stamps
    on_ground: Bool8 = True
    _end: ClassVar = Align()


@action(0xF61B)
class Jump(Message):
    """The retail client sends a position. ACE reads as far as the velocity, and then needs 16 bytes of any kind."""

    power: float
    velocity: Vector  # In the character's own frame.
    stamps: Stamps
    position: Annotated[Position | None, if_present(Position, 32), After("velocity")] = None
    filler: Annotated[I64, If("position is None"), Storage()] = 0


@action(0x0063)
class RecallToLifestone(Message):
    pass


@action(0x028D)
class RecallToMarketplace(Message):
    pass


@action(0x0262)
class RecallToHouse(Message):
    pass


@action(0x0278)
class RecallToMansion(Message):
    pass


@action(0x02AB)
class RecallToHometown(Message):
    pass


@action(0x0026)
class RecallToPkLiteArena(Message):
    pass


@action(0x0027)
class RecallToPkArena(Message):
    pass


@action(0xF61E)
class DoMovementCommand(Message):
    motion: MotionId
    speed: float = 1.0
    hold_key: HoldKeyId = 0


@action(0xF661)
class StopMovementCommand(Message):
    motion: MotionId
    hold_key: HoldKeyId = 0


@action(0xF752)
class AutonomyLevel(Message):
    level: int


@action(0xF7C9)
class JumpNonAutonomous(Message):
    power: float


@server_message(0xF753, Queue.WORLD)
class ServerAutonomousPosition(Message):
    """ACE's form, which has no cell."""

    guid: Guid
    origin: Vector
    rotation: Quaternion
    stamps: Stamps
    on_ground: bool = True


@server_message(0xF619, Queue.WORLD)
class PositionAndMovement(Message):
    """Retail's two updates in one, as when a player appears at a lifestone."""

    place: UpdatePosition
    movement_seq: U16 = 0
    server_control_seq: U16 = 0
    autonomous: Bool8 = False
    _padding: ClassVar = Align()
    motion: Motion = field(default_factory=Motion)

    @property
    def updates(self) -> tuple[UpdatePosition, UpdateMotion]:
        counters = self.place.instance_seq, self.movement_seq, self.server_control_seq
        return self.place, UpdateMotion(self.place.guid, *counters, self.autonomous, self.motion)


@event(0x02C9)
class PortalStormBrewing(Message):
    extent: float


@event(0x02CA)
class PortalStormImminent(Message):
    extent: float


@event(0x02CB)
class PortalStorm(Message):
    """The storm has teleported the player away."""


@event(0x02CC)
class PortalStormSubsided(Message):
    pass
