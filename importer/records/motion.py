"""MotionTable, which says what animations each command plays, and CombatTable, which picks commands for attacks."""

from dataclasses import dataclass, field
from struct import Struct
from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer
from importer.records.fields import U32, DataId, Hex, Vector
from importer.records.geometry import VECTOR
from importer.records.packed import Packed, read_list, read_map, read_rows, write_list, write_map

HAS_VELOCITY, HAS_OMEGA = 0x1, 0x2
_HEAD, _CLIP = Struct("<3Bx"), Struct("<I2if")


class Clip(NamedTuple):
    animation_id: DataId
    low_frame: int = 0
    high_frame: int = -1  # -1 is the last
    framerate: float = 30.0  # negative plays backwards; 0 holds a frame


@dataclass(slots=True)
class MotionData:
    clips: list[Clip] = field(default_factory=list)
    velocity: Vector | None = None
    omega: Vector | None = None
    bitfield: int = 0

    @classmethod
    def read(cls, reader: Reader) -> Self:
        count, bitfield, flags = reader.unpack(_HEAD)
        return cls(
            list(map(Clip._make, read_rows(reader, _CLIP, count))),
            reader.unpack(VECTOR) if flags & HAS_VELOCITY else None,
            reader.unpack(VECTOR) if flags & HAS_OMEGA else None,
            bitfield,
        )

    def write(self, writer: Writer) -> None:
        flags = HAS_VELOCITY * bool(self.velocity) | HAS_OMEGA * bool(self.omega)
        writer.pack(_HEAD, len(self.clips), self.bitfield, flags)
        for clip in self.clips:
            writer.pack(_CLIP, *clip)
        for vector in filter(None, (self.velocity, self.omega)):
            writer.pack(VECTOR, *vector)


def motion_key(style: int, command: int) -> int:
    """The key of `MotionTable.cycles`, `.modifiers` and `.links`."""
    return (style << 16 & 0xFFFFFFFF) | (command & 0xFFFFFF)


@dataclass(slots=True)
class MotionTable:
    id: Hex
    default_style: Hex = 0x8000003D
    style_defaults: dict[Hex, Hex] = field(default_factory=dict)
    cycles: dict[Hex, MotionData] = field(default_factory=dict)
    modifiers: dict[Hex, MotionData] = field(default_factory=dict)
    links: dict[Hex, dict[Hex, MotionData]] = field(default_factory=dict)  # then by the whole target command

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(
            reader.u32(),
            reader.u32(),
            read_map(reader, Reader.u32),
            read_map(reader, MotionData.read),
            read_map(reader, MotionData.read),
            read_map(reader, lambda reader: read_map(reader, MotionData.read)),
        )

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.default_style))
        write_map(writer, self.style_defaults, Writer.u32)
        write_map(writer, self.cycles)
        write_map(writer, self.modifiers)
        write_map(writer, self.links, write_map)


@dataclass(slots=True)
class Maneuver(Packed):
    style: Hex
    attack_height: U32
    attack_type: Hex
    min_skill_level: U32
    command: Hex


@dataclass(slots=True)
class CombatTable:
    id: Hex
    maneuvers: list[Maneuver] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_list(reader, Maneuver.read))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_list(writer, self.maneuvers)
