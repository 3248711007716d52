"""MotionTable, which says what animations each command plays, and CombatTable, which picks commands for attacks."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import COUNT32, I32, U8, After, Align, Count, DataId, Hex, When, Word
from importer.records.geometry import Vector3


class Clip(NamedTuple):
    animation_id: DataId
    low_frame: I32 = 0
    high_frame: I32 = -1  # -1 is the last
    framerate: float = 30.0  # negative plays backwards; 0 holds a frame


@dataclass(slots=True)
class MotionData:
    _clips: ClassVar = Word("len(clips)", "B")
    _flags: ClassVar = Word(code="B")
    _padding: ClassVar = Align()
    clips: Annotated[list[Clip], Count("_clips")] = field(default_factory=list)
    velocity: Annotated[Vector3 | None, When(0x1)] = None
    omega: Annotated[Vector3 | None, When(0x2)] = None
    bitfield: Annotated[U8, After("_clips")] = 0


_Motions = Annotated[dict[Hex, MotionData], COUNT32]


def motion_key(style: int, command: int) -> int:
    """The key of `MotionTable.cycles`, `.modifiers` and `.links`."""
    return (style << 16 & 0xFFFFFFFF) | (command & 0xFFFFFF)


@dataclass(slots=True)
class MotionTable:
    id: Hex
    default_style: Hex = 0x8000003D
    style_defaults: Annotated[dict[Hex, Hex], COUNT32] = field(default_factory=dict)
    cycles: _Motions = field(default_factory=dict)
    modifiers: _Motions = field(default_factory=dict)
    links: Annotated[dict[Hex, _Motions], COUNT32] = field(default_factory=dict)  # then by the whole target command


@dataclass(slots=True)
class Maneuver:
    style: Hex
    attack_height: int
    attack_type: Hex
    min_skill_level: int
    command: Hex


@dataclass(slots=True)
class CombatTable:
    id: Hex
    maneuvers: list[Maneuver] = field(default_factory=list)
