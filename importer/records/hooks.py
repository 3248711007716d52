"""Hooks: the events that animations and physics scripts fire, one class for each kind.

A hook is its kind, its direction (0 always fires, 1 only forwards, -1 only backwards), a payload, and padding.
"""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from importer.codec import I32, U8, Align, DataId, OneOf, PackedModel
from importer.records.geometry import ZERO, Frame, Vector3


@dataclass(slots=True)
class Hook:
    KIND: ClassVar[int]

    direction: I32 = field(default=0, kw_only=True)


@dataclass(slots=True)
class Ramp(Hook):
    """Moves a value from start to end over a number of seconds."""

    start: float
    end: float
    time: float


@dataclass(slots=True)
class PartRamp(Hook):
    """A ramp for one part."""

    part: int
    start: float
    end: float
    time: float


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

    sound_type: int


@dataclass(slots=True)
class AttackHook(Hook):
    """The moment a blow lands, and the cone that it reaches."""

    KIND: ClassVar[int] = 3

    part: I32
    left_x: float
    left_y: float
    right_x: float
    right_y: float
    radius: float
    height: float


@dataclass(slots=True)
class AnimationDoneHook(Hook):
    KIND: ClassVar[int] = 4


@dataclass(slots=True)
class ReplaceObjectHook(Hook):
    """Swaps a part's mesh. The part is one byte, as in the game client; ACE and DatReaderWriter take two."""

    KIND: ClassVar[int] = 5

    part: U8
    gfxobj_id: PackedModel
    _end: ClassVar = Align()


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

    end: float
    time: float


@dataclass(slots=True)
class CreateParticleHook(Hook):
    """Starts an emitter at a part (-1 is the object itself). Later hooks name it by its handle."""

    KIND: ClassVar[int] = 13

    emitter_id: DataId
    part: I32 = -1
    offset: Frame = field(default_factory=Frame)
    handle: int = 0


@dataclass(slots=True)
class DestroyParticleHook(Hook):
    KIND: ClassVar[int] = 14

    handle: int


@dataclass(slots=True)
class StopParticleHook(Hook):
    KIND: ClassVar[int] = 15

    handle: int


@dataclass(slots=True)
class NoDrawHook(Hook):
    KIND: ClassVar[int] = 16

    no_draw: int


@dataclass(slots=True)
class DefaultScriptHook(Hook):
    KIND: ClassVar[int] = 17


@dataclass(slots=True)
class DefaultScriptPartHook(Hook):
    KIND: ClassVar[int] = 18

    part: int


@dataclass(slots=True)
class CallScriptHook(Hook):
    KIND: ClassVar[int] = 19

    script_id: DataId
    pause: float = 0.0


@dataclass(slots=True)
class TransparentHook(Ramp):
    KIND: ClassVar[int] = 20


@dataclass(slots=True)
class SoundTweakedHook(Hook):
    """ACE and DatReaderWriter put priority first, but in retail's hooks it is the second number that exceeds 1."""

    KIND: ClassVar[int] = 21

    wave_id: DataId
    probability: float = 1.0
    priority: float = 1.0
    volume: float = 1.0


@dataclass(slots=True)
class SetOmegaHook(Hook):
    KIND: ClassVar[int] = 22

    axis: Vector3 = ZERO


@dataclass(slots=True)
class TextureVelocityHook(Hook):
    KIND: ClassVar[int] = 23

    u_speed: float
    v_speed: float


@dataclass(slots=True)
class TextureVelocityPartHook(Hook):
    KIND: ClassVar[int] = 24

    part: int
    u_speed: float
    v_speed: float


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
AnyHook = Annotated[Hook, OneOf("hook", HOOKS)]
