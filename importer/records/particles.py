"""ParticleEmitter, PhysicsScript (a timed list of hooks), and the table through which servers start scripts."""

from dataclasses import dataclass, field
from functools import partial
from typing import Self

from importer.records.binary import Reader, Writer
from importer.records.fields import F32, F64, I32, U32, ZERO, DataId, Hex, Vector
from importer.records.hooks import Hook, read_hook, write_hook
from importer.records.packed import Packed, read_list, read_map, write_list, write_map


@dataclass(slots=True)
class ParticleEmitter(Packed):
    """What a, b and c mean depends on `particle_type`; each is scaled by a random amount between its bounds."""

    id: Hex
    unknown: U32 = 0
    emitter_type: I32 = 1  # 1 emits by time, 2 by distance moved
    particle_type: I32 = 1  # 1 still, 2 and 12 straight, 5 swarm, 6 explode, 7 implode, the others parabolic
    gfxobj_id: DataId = 0
    hardware_gfxobj_id: DataId = 0
    birthrate: F64 = 0.1  # the interval between births
    max_particles: I32 = 10
    initial_particles: I32 = 0
    total_particles: I32 = 0
    total_seconds: F64 = 0.0
    lifespan: F64 = 1.0
    lifespan_random: F64 = 0.0
    offset_direction: Vector = ZERO
    min_offset: F32 = 0.0
    max_offset: F32 = 0.0
    a: Vector = ZERO
    min_a: F32 = 1.0
    max_a: F32 = 1.0
    b: Vector = ZERO
    min_b: F32 = 1.0
    max_b: F32 = 1.0
    c: Vector = ZERO
    min_c: F32 = 1.0
    max_c: F32 = 1.0
    start_scale: F32 = 1.0
    final_scale: F32 = 1.0
    scale_random: F32 = 0.0
    start_translucency: F32 = 0.0
    final_translucency: F32 = 0.0
    translucency_random: F32 = 0.0
    is_parent_local: I32 = 0


@dataclass(slots=True)
class ScriptStep:
    time: float
    hook: Hook

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.f64(), read_hook(reader))

    def write(self, writer: Writer) -> None:
        writer.f64(self.time)
        write_hook(writer, self.hook)


@dataclass(slots=True)
class PhysicsScript:
    id: Hex
    steps: list[ScriptStep] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_list(reader, ScriptStep.read))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_list(writer, self.steps)


@dataclass(slots=True)
class ScriptChoice(Packed):
    mod: F32  # the greatest intensity that this script serves
    script_id: DataId


@dataclass(slots=True)
class PhysicsScriptTable:
    id: Hex
    scripts: dict[int, list[ScriptChoice]] = field(default_factory=dict)  # by script type

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_map(reader, partial(read_list, read_item=ScriptChoice.read)))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_map(writer, self.scripts, write_list)
