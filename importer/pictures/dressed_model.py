"""One model over time: dressed, posed by a motion, with what it holds and the particles that its scripts emit."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from importer.records import hooks
from importer.records.animation import Animation
from importer.records.particles import ParticleEmitter
from importer.records.setup import Setup
from importer.scene import vectors
from importer.scene.animation.named_motions import NamedMotion, segment_seconds
from importer.scene.animation.particles import Emitter, particle_frames
from importer.scene.animation.physics_scripts import ScriptPlayer
from importer.scene.assembly import MeshAssembler, PartMesh, PlacedModel
from importer.scene.lookup import find
from importer.scene.models.actor import PLAIN, RESTING, ActorAppearance
from importer.scene.models.parts import ModelPart, animated, find_model, rest_part

_TICK = 1 / 30
_MOST_EMITTERS = 32
#: Endless emitters start this long ago, so that a fire already has its smoke.
_HEAD_START = 30.0


class DressedModel(NamedTuple):
    setup: Setup
    appearance: ActorAppearance = PLAIN
    motion: NamedMotion | None = None
    placement: int = RESTING
    opacity: float = 1.0
    scale: float = 1.0
    held: "tuple[tuple[int, DressedModel], ...]" = ()
    """Items, by the holding location."""
    effects: tuple[hooks.Hook, ...] = ()
    """Scripts and emitters to start, besides the Setup's own."""
    motion_table_id: int = 0
    """Where its motions come from, if not from the Setup's own table."""

    @property
    def moves(self) -> bool:
        plays = self.motion and any(segment.rate and segment.high > segment.low for segment in self.motion.segments)
        return bool(plays or self.effects or self.setup.default_script_id or any(item.moves for _, item in self.held))

    def part_at(self, assembler: MeshAssembler, number: int, seconds: float) -> ModelPart:
        """A number that is no part's gives the model's own frame."""
        if not 0 <= number < len(self.setup.part_ids):
            return ModelPart(0)
        part = rest_part(self.setup, number, self.placement)
        if self.motion is None:
            return part
        segment, frame = self.motion.frame_at(seconds)
        return animated(part, number, find(assembler.dats, Animation, segment.animation_id), frame)


def model_frames(
    assembler: MeshAssembler, dressed_model: DressedModel, times: Sequence[float]
) -> list[list[PlacedModel]]:
    """What there is to draw at each of these moments, which must ascend. A cycle repeats; other motions end."""
    parts = assembler.parts(dressed_model.setup, dressed_model.appearance, dressed_model.placement)
    particles = _Particles(assembler, dressed_model)
    held = [
        (attachment, model_frames(assembler, item, times))
        for location, item in dressed_model.held
        if (attachment := dressed_model.setup.holding_locations.get(location))
    ]
    frames = []
    for index, seconds in enumerate(times):
        posed = [part._replace(frame=dressed_model.part_at(assembler, part.number, seconds)) for part in parts]
        models = [
            PlacedModel("model", posed, scale=dressed_model.scale, opacity=dressed_model.opacity),
            *particles.at(seconds),
        ]
        for attachment, item_frames in held:
            hand = dressed_model.part_at(assembler, attachment.part, seconds)
            grip = ModelPart(0, *attachment.frame).within(hand.origin, hand.rotation)
            for model in item_frames[index]:
                origin = vectors.to_parent(
                    vectors.scaled(grip.origin, dressed_model.scale), grip.rotation, model.origin
                )
                models.append(model._replace(origin=origin, rotation=vectors.multiply(grip.rotation, model.rotation)))
        frames.append(models)
    return frames


class _Particles:
    def __init__(self, assembler: MeshAssembler, dressed_model: DressedModel) -> None:
        self._assembler, self._dressed_model = assembler, dressed_model
        self._random = Random(0)
        self._scripts = ScriptPlayer[None](assembler.dats, self._random)
        self._emitters: list[tuple[hooks.CreateParticleHook, Emitter]] = []
        self._meshes: dict[int, list[PartMesh]] = {}
        self._now = 0.0
        script_id = dressed_model.setup.default_script_id
        starting = [*dressed_model.effects, *([hooks.CallScriptHook(script_id)] if script_id else [])]
        self._timed_hooks = sorted(
            [*((0.0, hook) for hook in starting), *_timed_hooks_of(dressed_model.motion)], key=lambda timed: timed[0]
        )

    def at(self, seconds: float) -> Iterator[PlacedModel]:
        self._step()
        while self._now < seconds:
            self._now = min(self._now + _TICK, seconds)
            self._step()
        for _, emitter in self._emitters:
            if emitter.particles and (parts := self._mesh(emitter.gfxobj_id)):
                with np.errstate(all="ignore"):
                    frames, scales, opacities = particle_frames([emitter], seconds, vectors.ORIGIN)
                for row, scale, opacity in zip(frames.T.tolist(), scales.tolist(), opacities.tolist(), strict=True):
                    yield PlacedModel("particle", parts, tuple(row[:3]), tuple(row[3:]), scale, opacity)

    def _step(self) -> None:
        while self._timed_hooks and self._timed_hooks[0][0] <= self._now:
            self._act(self._timed_hooks.pop(0)[1])
        for _, hook in self._scripts.due(self._now):
            self._act(hook)
        for hook, emitter in self._emitters:
            part = self._dressed_model.part_at(self._assembler, hook.part, self._now)
            # One that emits by distance gives nothing at rest, so it is carried along, if it is all there is to see.
            carried = emitter.emits_by_distance and not self._dressed_model.setup.part_ids
            origin = (2 * self._now, 0.0, 0.0) if carried else vectors.scaled(part.origin, self._dressed_model.scale)
            emitter.advance(self._now, origin, part.rotation)

    def _act(self, hook: hooks.Hook) -> None:
        match hook:
            case hooks.CallScriptHook():
                self._scripts.call(None, hook, self._now)
            case hooks.CreateParticleHook() if record := find(self._assembler.dats, ParticleEmitter, hook.emitter_id):
                self._remove(hook.handle)
                endless = record.total_particles <= 0 and record.total_seconds <= 0 and not record.initial_particles
                began = self._now - _HEAD_START * (endless and not self._now)
                self._emitters.append((hook, Emitter(record, hook.offset.origin, began, self._random)))
                del self._emitters[:-_MOST_EMITTERS]
            case hooks.StopParticleHook():
                for source, emitter in self._emitters:
                    if source.handle == hook.handle:
                        emitter.stop(self._now)
            case hooks.DestroyParticleHook():
                self._remove(hook.handle)

    def _remove(self, handle: int) -> None:
        self._emitters = [entry for entry in self._emitters if not handle or entry[0].handle != handle]

    def _mesh(self, gfxobj_id: int) -> list[PartMesh]:
        if gfxobj_id not in self._meshes:
            setup = find_model(self._assembler.dats, gfxobj_id)
            self._meshes[gfxobj_id] = self._assembler.parts(setup) if setup else []
        return self._meshes[gfxobj_id]


def _timed_hooks_of(motion: NamedMotion | None) -> Iterator[tuple[float, hooks.Hook]]:
    start = 0.0
    for segment in motion.segments if motion else ():
        for frame, fired in segment.hooks.items():
            if segment.rate and segment.low <= frame <= segment.high:
                direction, first = (1, segment.low) if segment.rate > 0 else (-1, segment.high)
                moment = start + (frame - first) / segment.rate
                yield from ((moment, hook) for hook in fired if hook.direction in (0, direction))
        start += segment_seconds(segment)
