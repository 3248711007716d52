"""Hooks: the events that animations and physics scripts fire, one class for each kind.

A hook is its kind, its direction (0 always fires, 1 only forwards, -1 only backwards), a payload, and padding.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from importer.errors import FormatError
from importer.records.binary import Reader, Writer
from importer.records.fields import F32, I32, U32, ZERO, DataId, Vector
from importer.records.geometry import Frame
from importer.records.packed import Packed


@dataclass(slots=True)
class Hook(Packed):
    KIND: ClassVar[int]

    direction: I32 = field(default=0, kw_only=True)


@dataclass(slots=True)
class Ramp(Hook):
    """Moves a value from start to end over a number of seconds."""

    start: F32
    end: F32
    time: F32


@dataclass(slots=True)
class PartRamp(Hook):
    """A ramp for one part."""

    part: U32
    start: F32
    end: F32
    time: F32


@dataclass(slots=True)
class NoOpHook(Hook):
    KIND: ClassVar[int] = 0


@dataclass(slots=True)
class SoundHook(Hook):
    KIND: ClassVar[int] = 1

    wave_id: DataId


@dataclass(slots=True)
class SoundTableHook(Hook):
    KIND: ClassVar[int] = 2

    sound_type: U32


@dataclass(slots=True)
class AttackHook(Hook):
    """The moment a blow lands, and the cone that it reaches."""

    KIND: ClassVar[int] = 3

    part: I32
    left_x: F32
    left_y: F32
    right_x: F32
    right_y: F32
    radius: F32
    height: F32


@dataclass(slots=True)
class AnimationDoneHook(Hook):
    KIND: ClassVar[int] = 4


@dataclass(slots=True)
class ReplaceObjectHook(Hook):
    """Swaps a part's mesh. The part is one byte, as in the game client; ACE and DatReaderWriter take two."""

    KIND: ClassVar[int] = 5

    part: int
    gfxobj_id: DataId

    @classmethod
    def read(cls, reader: Reader) -> Self:
        direction = reader.i32()
        return cls(reader.u8(), reader.packed_id(0x01000000), direction=direction)

    def write(self, writer: Writer) -> None:
        writer.i32(self.direction)
        writer.u8(self.part)
        writer.packed_id(0x01000000, self.gfxobj_id)


@dataclass(slots=True)
class EtherealHook(Hook):
    KIND: ClassVar[int] = 6

    ethereal: I32


@dataclass(slots=True)
class TransparentPartHook(PartRamp):
    KIND: ClassVar[int] = 7


@dataclass(slots=True)
class LuminousHook(Ramp):
    KIND: ClassVar[int] = 8


@dataclass(slots=True)
class LuminousPartHook(PartRamp):
    KIND: ClassVar[int] = 9


@dataclass(slots=True)
class DiffuseHook(Ramp):
    KIND: ClassVar[int] = 10


@dataclass(slots=True)
class DiffusePartHook(PartRamp):
    KIND: ClassVar[int] = 11


@dataclass(slots=True)
class ScaleHook(Hook):
    KIND: ClassVar[int] = 12

    end: F32
    time: F32


@dataclass(slots=True)
class CreateParticleHook(Hook):
    """Starts an emitter at a part (-1 is the object itself). Later hooks name it by its handle."""

    KIND: ClassVar[int] = 13

    emitter_id: DataId
    part: I32 = -1
    offset: Frame = field(default_factory=Frame)
    handle: U32 = 0


@dataclass(slots=True)
class DestroyParticleHook(Hook):
    KIND: ClassVar[int] = 14

    handle: U32


@dataclass(slots=True)
class StopParticleHook(Hook):
    KIND: ClassVar[int] = 15

    handle: U32


@dataclass(slots=True)
class NoDrawHook(Hook):
    KIND: ClassVar[int] = 16

    no_draw: U32


@dataclass(slots=True)
class DefaultScriptHook(Hook):
    KIND: ClassVar[int] = 17


@dataclass(slots=True)
class DefaultScriptPartHook(Hook):
    KIND: ClassVar[int] = 18

    part: U32


@dataclass(slots=True)
class CallScriptHook(Hook):
    KIND: ClassVar[int] = 19

    script_id: DataId
    pause: F32 = 0.0


@dataclass(slots=True)
class TransparentHook(Ramp):
    KIND: ClassVar[int] = 20


@dataclass(slots=True)
class SoundTweakedHook(Hook):
    """ACE and DatReaderWriter put priority first, but in retail's hooks it is the second number that exceeds 1."""

    KIND: ClassVar[int] = 21

    wave_id: DataId
    probability: F32 = 1.0
    priority: F32 = 1.0
    volume: F32 = 1.0


@dataclass(slots=True)
class SetOmegaHook(Hook):
    KIND: ClassVar[int] = 22

    axis: Vector = ZERO


@dataclass(slots=True)
class TextureVelocityHook(Hook):
    KIND: ClassVar[int] = 23

    u_speed: F32
    v_speed: F32


@dataclass(slots=True)
class TextureVelocityPartHook(Hook):
    KIND: ClassVar[int] = 24

    part: U32
    u_speed: F32
    v_speed: F32


@dataclass(slots=True)
class SetLightHook(Hook):
    KIND: ClassVar[int] = 25

    lights_on: I32


@dataclass(slots=True)
class CreateBlockingParticleHook(CreateParticleHook):
    """Has the payload that ACE gives it; DatReaderWriter reads none."""

    KIND: ClassVar[int] = 26


# Taken from the module, because `__subclasses__` also lists the classes that `slots=True` replaced.
HOOKS: dict[int, type[Hook]] = {
    vars(kind)["KIND"]: kind for kind in list(globals().values()) if isinstance(kind, type) and "KIND" in vars(kind)
}


def read_hook(reader: Reader) -> Hook:
    number = reader.u32()
    if number not in HOOKS:
        raise FormatError(f"unknown hook type {number}", reader.offset - 4)
    hook = HOOKS[number].read(reader)
    reader.align()
    return hook


def write_hook(writer: Writer, hook: Hook) -> None:
    writer.u32(hook.KIND)
    hook.write(writer)
    writer.align()
