"""ParticleEmitter, PhysicsScript (a timed list of hooks), and the table through which servers start scripts."""

from dataclasses import dataclass, field
from typing import Annotated

from importer.codec import COUNT32, F64, I32, DataId, Hex
from importer.records.geometry import ZERO, Vector3
from importer.records.hooks import AnyHook


@dataclass(slots=True)
class ParticleEmitter:
    """What a, b and c mean depends on `particle_type`; each is scaled by a random amount between its bounds."""

    id: Hex
    unknown: int = 0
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
    offset_direction: Vector3 = ZERO
    min_offset: float = 0.0
    max_offset: float = 0.0
    a: Vector3 = ZERO
    min_a: float = 1.0
    max_a: float = 1.0
    b: Vector3 = ZERO
    min_b: float = 1.0
    max_b: float = 1.0
    c: Vector3 = ZERO
    min_c: float = 1.0
    max_c: float = 1.0
    start_scale: float = 1.0
    final_scale: float = 1.0
    scale_random: float = 0.0
    start_translucency: float = 0.0
    final_translucency: float = 0.0
    translucency_random: float = 0.0
    is_parent_local: I32 = 0


@dataclass(slots=True)
class ScriptStep:
    time: F64
    hook: AnyHook


@dataclass(slots=True)
class PhysicsScript:
    id: Hex
    steps: list[ScriptStep] = field(default_factory=list)


@dataclass(slots=True)
class ScriptChoice:
    mod: float  # the greatest intensity that this script serves
    script_id: DataId


@dataclass(slots=True)
class PhysicsScriptTable:
    id: Hex
    scripts: Annotated[dict[int, list[ScriptChoice]], COUNT32] = field(default_factory=dict)  # by script type
