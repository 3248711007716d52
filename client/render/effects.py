"""Acting on hooks: scripts, particle emitters, fades, spins and scrolling textures."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from types import EllipsisType

from client.render.actors import ActorRenderer, DrawnActor
from client.render.culling import InView
from client.render.instances import SCROLL, InstanceTable
from importer.dat import DatSet
from importer.records import hooks
from importer.records.animation import Animation
from importer.records.particles import ParticleEmitter
from importer.scene import vectors
from importer.scene.animation.particles import Emitter
from importer.scene.animation.physics_scripts import ScriptPlayer
from importer.scene.lookup import find
from importer.scene.models.actor import Actor, ActorPartSwap
from importer.scene.models.parts import animated, rest_part
from importer.scene.vectors import Quat, Vec3

_EMITTER_RANGE = 120.0
_MOST_EMITTERS_EACH = 32
# A spin hook gives radians per physics tick.
_TICKS_PER_SECOND = 30.0
# Fires that were burning before we came start this long ago, so that their smoke has already risen.
_HEAD_START = 30.0


@dataclass(slots=True)
class Source:
    """An emitter on a member, or on one of its parts."""

    emitter: Emitter
    part: int
    handle: int


@dataclass(slots=True)
class _Ramp:
    apply: Callable[[float], None]
    start: float
    end: float
    began: float
    seconds: float


class Effects:
    def __init__(self, dats: DatSet, stage: InstanceTable, crowd: ActorRenderer) -> None:
        #: Gets the hooks that are not about looks, such as a script's sounds.
        self.on_other_hook: Callable[[Actor, hooks.Hook], None] = lambda actor, hook: None
        self.now = 0.0
        self._dats, self._stage, self._crowd = dats, stage, crowd
        self._random = Random(0)
        self._scripts = ScriptPlayer[DrawnActor](dats, self._random)
        self._sources: dict[DrawnActor, list[Source]] = {}
        self._ramps: dict[tuple[DrawnActor, Hashable], _Ramp] = {}
        self._spins: dict[DrawnActor, Vec3] = {}
        self._newcomers: set[DrawnActor] = set()
        crowd.on_entrance = self._start_default_script

    def advance(self, seconds: float, cued: Iterable[DrawnActor]) -> None:
        self.now += seconds
        for member in cued:
            while member.actor.cues:
                self._act(member, member.actor.cues.popleft())
        for member, hook in self._scripts.due(self.now):
            if not member.gone:
                self._act(member, hook)
        self._newcomers.clear()
        for key, ramp in list(self._ramps.items()):
            share = min((self.now - ramp.began) / ramp.seconds, 1.0) if ramp.seconds > 0 else 1.0
            ramp.apply(ramp.start + (ramp.end - ramp.start) * share)
            if not share < 1.0:
                del self._ramps[key]
            self._crowd.refresh(key[0])
        for member, omega in list(self._spins.items()):
            turn = vectors.about_axis(omega, math.hypot(*omega) * _TICKS_PER_SECOND * seconds % math.tau)
            member.actor.rotation = vectors.multiply(member.actor.rotation, turn)
            if member.gone:
                del self._spins[member]

    def emitters_in_view(self, view: InView) -> Iterator[tuple[DrawnActor, Emitter]]:
        """Advances them on the way. The rest sleep, and catch up when next seen."""
        for member, sources in list(self._sources.items()):
            sources[:] = [source for source in sources if not source.emitter.is_over(self.now)]
            if member.thing is None or not sources:
                del self._sources[member]
            elif view.in_seen_zone[member.thing.row] and view.distances[member.thing.row] < _EMITTER_RANGE:
                for source in sources:
                    if source.emitter.is_due(self.now):
                        source.emitter.advance(self.now, *self._frame_of_part(member, source.part))
                    if source.emitter.particles:
                        yield member, source.emitter

    def _frame_of_part(self, member: DrawnActor, index: int) -> tuple[Vec3, Quat]:
        root = self._crowd.frame_of(member)
        if not 0 <= index < len(member.setup.part_ids):
            return root[:2]
        actor = member.actor
        animation = find(self._dats, Animation, actor.animation_id) if actor.animation_id else None
        part = animated(rest_part(member.setup, index, actor.placement), index, animation, actor.frame).within(*root)
        return part.origin, part.rotation

    def _start_default_script(self, member: DrawnActor) -> None:
        self._sources.pop(member, None)
        if member.setup.default_script_id:
            self._newcomers.add(member)
            self._scripts.call(member, hooks.CallScriptHook(member.setup.default_script_id), self.now)

    def _act(self, member: DrawnActor, hook: hooks.Hook) -> None:
        match hook:
            case hooks.CallScriptHook():
                self._scripts.call(member, hook, self.now)
            case hooks.CreateParticleHook():
                self._create_emitter(member, hook)
            case hooks.StopParticleHook():
                for source in self._sources.get(member, ()):
                    if source.handle == hook.handle:
                        source.emitter.stop(self.now)
            case hooks.DestroyParticleHook():
                self._destroy_emitter(member, hook.handle)
            case hooks.TransparentHook():
                ramp = _Ramp(partial(setattr, member, "opacity"), 1 - hook.start, 1 - hook.end, self.now, hook.time)
                self._ramps[member, "opacity"] = ramp
            case hooks.TransparentPartHook():
                fade = partial(self._set_bones, member, hook.part, "translucency", ...)
                self._ramps[member, hook.part] = _Ramp(fade, hook.start, hook.end, self.now, hook.time)
            case hooks.ScaleHook():
                growth = hook.end / (member.actor.scale or 1.0)
                ramp = _Ramp(partial(setattr, member, "growth"), member.growth, growth, self.now, hook.time)
                self._ramps[member, "growth"] = ramp
            case hooks.NoDrawHook():
                member.hidden = bool(hook.no_draw)
                self._crowd.refresh(member)
            case hooks.SetOmegaHook() if member.actor.guid < 0:  # A server's objects turn as the server says.
                self._spins[member] = hook.axis
            case hooks.TextureVelocityHook():
                self._set_bones(member, None, "data", SCROLL, (hook.u_speed, hook.v_speed))
            case hooks.TextureVelocityPartHook():
                self._set_bones(member, hook.part, "data", SCROLL, (hook.u_speed, hook.v_speed))
            case hooks.ReplaceObjectHook():
                self._replace_part(member, ActorPartSwap(hook.part, hook.gfxobj_id))
            case _:
                self.on_other_hook(member.actor, hook)

    def _create_emitter(self, member: DrawnActor, hook: hooks.CreateParticleHook) -> None:
        if hook.handle and any(source.handle == hook.handle for source in self._sources.get(member, ())):
            if isinstance(hook, hooks.CreateBlockingParticleHook):
                return
            self._destroy_emitter(member, hook.handle)
        if record := find(self._dats, ParticleEmitter, hook.emitter_id):
            endless = record.total_particles <= 0 and record.total_seconds <= 0
            early = _HEAD_START if endless and member in self._newcomers and not record.initial_particles else 0.0
            sources = self._sources.setdefault(member, [])
            emitter = Emitter(record, hook.offset.origin, self.now - early, self._random)
            sources.append(Source(emitter, hook.part, hook.handle))
            del sources[:-_MOST_EMITTERS_EACH]

    def _destroy_emitter(self, member: DrawnActor, handle: int) -> None:
        if member in self._sources:
            self._sources[member] = [source for source in self._sources[member] if source.handle != handle]

    def _set_bones(
        self, member: DrawnActor, part: int | None, column: str, within: slice | EllipsisType, value: object
    ) -> None:
        if thing := member.thing:
            for bone, carried in enumerate(thing.shape.parts, thing.bones.start):
                if part in (None, carried):
                    self._stage.bones[column][bone, within] = value

    def _replace_part(self, member: DrawnActor, swap: ActorPartSwap) -> None:
        if swap not in member.replaced_parts:
            member.replaced_parts = (*(other for other in member.replaced_parts if other.part != swap.part), swap)
            self._crowd.reload(member)
