"""Particle emitters. A particle is fixed at birth, and where it is follows from its age alone:

start + velocity * t + acceleration * t² + sway * cos(frequency * t + phase)
"""

import math
import struct
from collections.abc import Sequence
from enum import IntEnum
from random import Random

import numpy as np

from importer.records.particles import ParticleEmitter
from importer.scene import vectors
from importer.scene.animation.poses import compose, matrices
from importer.scene.models.meshes import Floats
from importer.scene.vectors import IDENTITY, ORIGIN, Quat, Vec3

MOST_PER_EMITTER = 256
_BY_DISTANCE = 2
_SHORTEST_INTERVAL = 1 / 30  # retail releases one particle a tick at most
_VECTORS = ("start", "velocity", "acceleration", "sway", "frequency", "phase", "spin")
_PARTICLE = np.dtype(
    [("born", "f8"), ("life", "f8")]
    + [(name, "f8", 3) for name in _VECTORS]
    + [("rotation", "f8", 4), ("scale", "f8", 2), ("translucency", "f8", 2)]
)
_PACK = struct.Struct(f"={_PARTICLE.itemsize // 8}d").pack


class Path(IntEnum):
    """Of a parabola: whether its Velocity, Acceleration and Rotation are Local to the emitter or Global."""

    STILL = 1
    LOCAL_VELOCITY = 2
    LV_GA = 3
    LV_GA_GR = 4
    SWARM = 5
    EXPLODE = 6
    IMPLODE = 7
    LV_LA = 8
    LV_LA_LR = 9
    GV_GA = 10
    GV_GA_GR = 11
    GLOBAL_VELOCITY = 12


_LOCAL_VELOCITY = {Path.LOCAL_VELOCITY, Path.LV_GA, Path.LV_GA_GR, Path.SWARM, Path.LV_LA, Path.LV_LA_LR}
_LOCAL_ACCELERATION = {Path.LV_LA, Path.LV_LA_LR}
_SPINNING = {Path.LV_GA_GR, Path.LV_LA_LR, Path.GV_GA_GR}
_PARABOLAS = {Path.LV_GA, Path.LV_LA, Path.GV_GA, *_SPINNING}


class Emitter:
    """Call `advance` whenever it is in view. After a gap it makes up the particles that would still be alive."""

    def __init__(self, record: ParticleEmitter, offset: Vec3, now: float, random: Random) -> None:
        self.record = record
        self.gfxobj_id = record.hardware_gfxobj_id or record.gfxobj_id
        #: What its particles' positions are measured from.
        self.anchor = ORIGIN
        self.particles: list[tuple[float, bytes]] = []
        self._offset, self._random = offset, random
        self._started = now
        self._ends = now + record.total_seconds if record.total_seconds > 0 else math.inf
        self._interval = max(_SHORTEST_INTERVAL, record.birthrate)
        self._longest_life = record.lifespan + abs(record.lifespan_random)
        self._left = record.total_particles if record.total_particles > 0 else math.inf
        self._next_birth, self._next_death = now, math.inf
        self._last_place: Vec3 | None = None

    @property
    def emits_by_distance(self) -> bool:
        return self.record.emitter_type == _BY_DISTANCE

    def stop(self, now: float) -> None:
        self._ends = min(self._ends, now)

    def is_over(self, now: float) -> bool:
        if self._left <= 0:
            return all(death <= now for death, _ in self.particles)
        return now > self._ends + self._longest_life

    def is_due(self, now: float) -> bool:
        """Whether `advance` has anything to do."""
        follows = self.record.is_parent_local or self.record.emitter_type == _BY_DISTANCE
        return bool(follows) or now >= min(self._next_birth, self._next_death)

    def advance(self, now: float, origin: Vec3, rotation: Quat) -> None:
        record = self.record
        self.anchor = origin if record.is_parent_local else ORIGIN
        if self._last_place is None:
            self._last_place = origin
            for _ in range(min(record.initial_particles, MOST_PER_EMITTER)):
                self._emit(self._started, origin, rotation)
        if record.emitter_type == _BY_DISTANCE:
            if math.dist(origin, self._last_place) > record.birthrate and now <= self._ends:
                self._last_place = origin
                self._emit(now, origin, rotation)
        else:
            earliest = now - min(self._longest_life, MOST_PER_EMITTER * self._interval)
            if self._next_birth < earliest:
                self._left -= (earliest - self._next_birth) // self._interval
                self._next_birth = earliest
            while self._next_birth <= min(now, self._ends) and self._left > 0:
                self._emit(self._next_birth, origin, rotation)
                self._next_birth += self._interval
        self._bury(now)

    def _bury(self, now: float) -> None:
        if self._next_death <= now:
            self.particles = [particle for particle in self.particles if particle[0] > now]
            self._next_death = min(self.particles)[0] if self.particles else math.inf

    def _emit(self, born: float, origin: Vec3, rotation: Quat) -> None:
        record = self.record
        self._bury(born)
        if self._left <= 0 or len(self.particles) >= min(record.max_particles, MOST_PER_EMITTER):
            return
        self._left -= 1
        life = self._vary(record.lifespan, record.lifespan_random, 0.001, math.inf)
        offset, *motion = self._motion(rotation)
        start = offset if record.is_parent_local else vectors.add(origin, offset)
        values = [born, life, *start, *(value for vector in motion for value in vector)]
        values += rotation if record.particle_type in _SPINNING else IDENTITY
        values += (self._vary(end, record.scale_random, 0.1, 10.0) for end in (record.start_scale, record.final_scale))
        ends = record.start_translucency, record.final_translucency
        values += (self._vary(end, record.translucency_random, 0.0, 1.0) for end in ends)
        self.particles.append((born + life, _PACK(*values)))
        self._next_death = min(self._next_death, born + life)

    def _vary(self, value: float, spread: float, least: float, most: float) -> float:
        return min(max(least, value + self._random.uniform(-spread, spread)), most)

    def _motion(self, rotation: Quat) -> list[Vec3]:
        """The vectors of a new particle, in the order of `_VECTORS`, its start being relative to the emitter."""
        record, uniform, path = self.record, self._random.uniform, self.record.particle_type
        a = vectors.scaled(record.a, uniform(record.min_a, record.max_a))
        b = vectors.scaled(record.b, uniform(record.min_b, record.max_b))
        c = vectors.scaled(record.c, uniform(record.min_c, record.max_c))
        offset = vectors.rotate(rotation, vectors.add(self._offset, self._scatter()))
        velocity = vectors.rotate(rotation, a) if path in _LOCAL_VELOCITY else a
        acceleration = sway = frequency = phase = spin = ORIGIN
        if path in _PARABOLAS:
            acceleration = vectors.scaled(vectors.rotate(rotation, b) if path in _LOCAL_ACCELERATION else b, 0.5)
            if path in _SPINNING:
                spin = vectors.rotate(rotation, c) if path == Path.LV_LA_LR else c
        elif path == Path.SWARM:
            sway, frequency, phase = c, b, (0.0, -math.pi / 2, 0.0)
        elif path == Path.EXPLODE:
            x, y, z = vectors.rotate(vectors.from_heading(uniform(0, 360), uniform(-90, 90)), vectors.FORWARD)
            outwards = vectors.scaled(vectors.normalized((x * c[0], y * c[1], z * c[2])), a[0])
            velocity, acceleration = vectors.add(outwards, (0.0, 0.0, a[2])), b
        elif path == Path.IMPLODE:
            offset = sway = offset[0] * c[0], offset[1] * c[1], offset[2] * c[2]
            velocity, acceleration, frequency = ORIGIN, b, (a[0], a[0], a[0])
        elif path == Path.STILL:
            velocity = ORIGIN
        return [offset, velocity, acceleration, sway, frequency, phase, spin]

    def _scatter(self) -> Vec3:
        """A random step, square to the emitter's offset direction."""
        record, uniform = self.record, self._random.uniform
        step = uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)
        along = vectors.scaled(record.offset_direction, vectors.dot(record.offset_direction, step))
        return vectors.scaled(
            vectors.normalized(vectors.subtract(step, along)), uniform(record.min_offset, record.max_offset)
        )


def particle_poses(emitters: Sequence[Emitter], now: float, centre: Vec3) -> tuple[Floats, Floats]:
    """The matrix, relative to `centre`, and the opacity of every particle, emitter by emitter."""
    frames, scales, opacities = particle_frames(emitters, now, centre)
    return matrices(frames, scales), opacities


def particle_frames(emitters: Sequence[Emitter], now: float, centre: Vec3) -> tuple[Floats, Floats, Floats]:
    """The same as frames, of shape (7, n), scales and opacities."""
    particles = np.frombuffer(b"".join([row for emitter in emitters for _, row in emitter.particles]), _PARTICLE)
    anchors = np.array([each.anchor for each in emitters]).repeat([len(each.particles) for each in emitters], axis=0)
    age = (now - particles["born"])[:, None]
    origins = anchors - centre + particles["start"] + (particles["velocity"] + particles["acceleration"] * age) * age
    origins += particles["sway"] * np.cos(particles["frequency"] * age + particles["phase"])
    placed = np.concatenate([origins, particles["rotation"]], axis=1).T.astype(np.float32, order="C")
    if any(emitter.record.particle_type in _SPINNING for emitter in emitters):
        half_turn = particles["spin"] * age / 2
        angle = np.linalg.norm(half_turn, axis=1, keepdims=True)
        spun = np.hstack([origins, np.cos(angle), half_turn * np.sinc(angle / np.pi)])
        placed = compose(spun.T, 0.0, placed)
    share = age[:, 0] / particles["life"]
    scale, translucency = (
        ends[:, 0] + (ends[:, 1] - ends[:, 0]) * share for ends in (particles["scale"], particles["translucency"])
    )
    return placed, scale, (1 - translucency).astype(np.float32)
