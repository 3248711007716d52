"""Visual animation hooks: physics scripts, particle emitters, fades, spins and scrolling textures."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from dataclasses import dataclass
from functools import partial
from random import Random
from types import EllipsisType

from client.render.actors import ActorRenderer, DrawnActor
from client.render.culling import CullResult
from client.render.instances import SCROLL, RenderScene
from importer.dat import DatSet
from importer.records import hooks
from importer.records.animation import Animation
from importer.records.particles import ParticleEmitter
from importer.records.registry import type_name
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
# Endless emitters of a default script start this many seconds ago, so that a fire first seen already has smoke.
_HEAD_START = 30.0


@dataclass(slots=True)
class AttachedEmitter:
    """An emitter on an actor, or on one of its parts."""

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
    def __init__(self, dats: DatSet, scene: RenderScene, actor_renderer: ActorRenderer) -> None:
        #: Gets the non-visual hooks, such as a script's sounds.
        self.on_other_hook: Callable[[Actor, hooks.Hook], None] = lambda actor, hook: None
        self.now = 0.0
        self._dats, self._scene, self._actor_renderer = dats, scene, actor_renderer
        self._random = Random(0)
        self._scripts = ScriptPlayer[DrawnActor](dats, self._random)
        self._attached: dict[DrawnActor, list[AttachedEmitter]] = {}
        self._ramps: dict[tuple[DrawnActor, Hashable], _Ramp] = {}
        self._spins: dict[DrawnActor, Vec3] = {}
        self._just_loaded: set[DrawnActor] = set()
        actor_renderer.on_loaded = self._start_default_script

    def advance(self, seconds: float, cued: Iterable[DrawnActor]) -> None:
        self.now += seconds
        for drawn in cued:
            while drawn.actor.pending_hooks:
                self._act(drawn, drawn.actor.pending_hooks.popleft())
        for drawn, hook in self._scripts.due(self.now):
            if not drawn.gone:
                self._act(drawn, hook)
        self._just_loaded.clear()
        for key, ramp in list(self._ramps.items()):
            share = min((self.now - ramp.began) / ramp.seconds, 1.0) if ramp.seconds > 0 else 1.0
            ramp.apply(ramp.start + (ramp.end - ramp.start) * share)
            if not share < 1.0:
                del self._ramps[key]
            self._actor_renderer.refresh(key[0])
        for drawn, omega in list(self._spins.items()):
            turn = vectors.about_axis(omega, math.hypot(*omega) * _TICKS_PER_SECOND * seconds % math.tau)
            drawn.actor.rotation = vectors.multiply(drawn.actor.rotation, turn)
            if drawn.gone:
                del self._spins[drawn]

    def emitters_in_view(self, view: CullResult) -> Iterator[tuple[DrawnActor, Emitter]]:
        """Advances the emitters that it yields. The others catch up when next in view."""
        for drawn, attached in list(self._attached.items()):
            attached[:] = [source for source in attached if not source.emitter.is_over(self.now)]
            if drawn.instance is None or not attached:
                del self._attached[drawn]
            elif view.in_seen_zone[drawn.instance.row] and view.distances[drawn.instance.row] < _EMITTER_RANGE:
                for source in attached:
                    if source.emitter.is_due(self.now):
                        source.emitter.advance(self.now, *self._frame_of_part(drawn, source.part))
                    if source.emitter.particles:
                        yield drawn, source.emitter

    def _frame_of_part(self, drawn: DrawnActor, index: int) -> tuple[Vec3, Quat]:
        root = self._actor_renderer.frame_of(drawn)
        if not 0 <= index < len(drawn.setup.part_ids):
            return root[:2]
        actor = drawn.actor
        animation = find(self._dats, Animation, actor.animation_id) if actor.animation_id else None
        part = animated(rest_part(drawn.setup, index, actor.placement), index, animation, actor.frame).within(*root)
        return part.origin, part.rotation

    def reload_changed(self, changed: Set[int]) -> None:
        """Default scripts start again, since their emitters may be endless. Other scripts soon end."""
        if any(type_name("portal", record_id) in ("PhysicsScript", "ParticleEmitter") for record_id in changed):
            for drawn in self._actor_renderer.drawn_actors.values():
                if drawn.setup.default_script_id or drawn in self._attached:
                    self._scripts.stop(drawn)
                    self._start_default_script(drawn)

    def _start_default_script(self, drawn: DrawnActor) -> None:
        self._attached.pop(drawn, None)
        if drawn.setup.default_script_id:
            self._just_loaded.add(drawn)
            self._scripts.call(drawn, hooks.CallScriptHook(drawn.setup.default_script_id), self.now)

    def _act(self, drawn: DrawnActor, hook: hooks.Hook) -> None:
        match hook:
            case hooks.CallScriptHook():
                self._scripts.call(drawn, hook, self.now)
            case hooks.CreateParticleHook():
                self._create_emitter(drawn, hook)
            case hooks.StopParticleHook():
                for source in self._attached.get(drawn, ()):
                    if source.handle == hook.handle:
                        source.emitter.stop(self.now)
            case hooks.DestroyParticleHook():
                self._destroy_emitter(drawn, hook.handle)
            case hooks.TransparentHook():
                ramp = _Ramp(partial(setattr, drawn, "opacity"), 1 - hook.start, 1 - hook.end, self.now, hook.time)
                self._ramps[drawn, "opacity"] = ramp
            case hooks.TransparentPartHook():
                fade = partial(self._set_bones, drawn, hook.part, "translucency", ...)
                self._ramps[drawn, hook.part] = _Ramp(fade, hook.start, hook.end, self.now, hook.time)
            case hooks.ScaleHook():
                growth = hook.end / (drawn.actor.scale or 1.0)
                ramp = _Ramp(partial(setattr, drawn, "growth"), drawn.growth, growth, self.now, hook.time)
                self._ramps[drawn, "growth"] = ramp
            case hooks.NoDrawHook():
                drawn.hidden = bool(hook.no_draw)
                self._actor_renderer.refresh(drawn)
            case hooks.SetOmegaHook() if drawn.actor.guid < 0:  # A server's objects turn as the server says.
                self._spins[drawn] = hook.axis
            case hooks.TextureVelocityHook():
                self._set_bones(drawn, None, "data", SCROLL, (hook.u_speed, hook.v_speed))
            case hooks.TextureVelocityPartHook():
                self._set_bones(drawn, hook.part, "data", SCROLL, (hook.u_speed, hook.v_speed))
            case hooks.ReplaceObjectHook():
                self._replace_part(drawn, ActorPartSwap(hook.part, hook.gfxobj_id))
            case _:
                self.on_other_hook(drawn.actor, hook)

    def _create_emitter(self, drawn: DrawnActor, hook: hooks.CreateParticleHook) -> None:
        if hook.handle and any(source.handle == hook.handle for source in self._attached.get(drawn, ())):
            if isinstance(hook, hooks.CreateBlockingParticleHook):
                return
            self._destroy_emitter(drawn, hook.handle)
        if record := find(self._dats, ParticleEmitter, hook.emitter_id):
            endless = record.total_particles <= 0 and record.total_seconds <= 0
            early = _HEAD_START if endless and drawn in self._just_loaded and not record.initial_particles else 0.0
            attached = self._attached.setdefault(drawn, [])
            emitter = Emitter(record, hook.offset.origin, self.now - early, self._random)
            attached.append(AttachedEmitter(emitter, hook.part, hook.handle))
            del attached[:-_MOST_EMITTERS_EACH]

    def _destroy_emitter(self, drawn: DrawnActor, handle: int) -> None:
        if drawn in self._attached:
            self._attached[drawn] = [source for source in self._attached[drawn] if source.handle != handle]

    def _set_bones(
        self, drawn: DrawnActor, part: int | None, column: str, within: slice | EllipsisType, value: object
    ) -> None:
        if instance := drawn.instance:
            for bone, carried in enumerate(instance.gpu_model.parts, instance.bones.start):
                if part in (None, carried):
                    self._scene.bones[column][bone, within] = value
            self._actor_renderer.refresh(drawn)

    def _replace_part(self, drawn: DrawnActor, swap: ActorPartSwap) -> None:
        if swap not in drawn.replaced_parts:
            drawn.replaced_parts = (*(other for other in drawn.replaced_parts if other.part != swap.part), swap)
            self._actor_renderer.reload(drawn)
