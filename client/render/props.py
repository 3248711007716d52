"""Meshes that are drawn in many copies or in special ways: particles, and the objects of the sky."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from operator import attrgetter

import numpy as np

from client.render.crowd import Member
from client.render.jobs import Jobs
from client.render.painter import Painter
from client.render.stage import LIGHT, OPACITY, SUNLIT, TRANSLATION, Stage, Thing
from importer.scene.actor import PLAIN
from importer.scene.camera import Camera
from importer.scene.coordinates import block_offset, is_indoors
from importer.scene.daylight import Body
from importer.scene.meshes import Floats
from importer.scene.models import Models
from importer.scene.particles import Emitter, particle_poses
from importer.scene.parts import Part, find_model
from importer.scene.poses import matrices_of
from importer.steps import Steps

MOST_PARTICLES = 4096
_MOST_BODIES = 32
_MESHES_KEPT = 128
_PRIORITY = 1.0
_WEATHER_HEIGHT = -120.0


class Props:
    """Each mesh loads when first wanted, and is left out until then."""

    def __init__(self, stage: Stage, models: Models, jobs: Jobs, painter: Painter) -> None:
        self._stage, self._models, self._jobs, self._painter = stage, models, jobs, painter
        self._things: OrderedDict[int, Thing | None] = OrderedDict()
        self._first_particle: int = stage.bones.take(MOST_PARTICLES).start
        self._first_body: int = stage.bones.take(_MOST_BODIES).start
        self._particles: list[tuple[Thing, slice]] = []
        self._sky: list[tuple[Thing, int, Body]] = []

    def arrange_sky(self, bodies: Sequence[Body], camera: Camera) -> None:
        loaded = [(thing, body) for body in bodies[:_MOST_BODIES] if (thing := self._thing(body.gfxobj_id))]
        self._sky = [(thing, bone, body) for bone, (thing, body) in enumerate(loaded, self._first_body)]
        if loaded:
            span, (x, y, z) = slice(self._first_body, self._first_body + len(loaded)), camera.eye
            bones = self._stage.bones["data"][span]
            bones[:] = _sky_bones(tuple(body for _, body in loaded))
            bones[:, TRANSLATION] = [(x, y, _WEATHER_HEIGHT if body.fixed_height else z) for _, body in loaded]
            self._stage.touch(span)

    def draw_sky(self, in_front: bool) -> None:
        if bodies := [entry for entry in self._sky if entry[2].in_front == in_front]:
            self._painter.draw_sky(bodies)

    def arrange_particles(self, sources: Iterable[tuple[Member, Emitter]], now: float, camera: Camera) -> None:
        things, emitters, lights, room = [], [], [], MOST_PARTICLES
        for member, emitter in sources:
            if len(emitter.particles) <= room and (thing := self._thing(emitter.gfxobj_id)):
                things.append(thing)
                emitters.append(emitter)
                lights.append(member.light if is_indoors(member.actor.cell) else SUNLIT)
                room -= len(emitter.particles)
        self._particles = []
        if not emitters:
            return
        matrices, opacities = particle_poses(emitters, now, block_offset(self._stage.anchor, 0))
        counts = [len(emitter.particles) for emitter in emitters]
        meshes = np.repeat([thing.row for thing in things], counts)
        order = np.lexsort((-np.square(matrices[:, :, 3] - camera.eye).sum(axis=1), meshes))
        span = slice(self._first_particle, self._first_particle + len(order))
        bones = self._stage.bones["data"][span]
        bones[:, :LIGHT] = matrices[order].reshape(-1, LIGHT)
        bones[:, LIGHT], bones[:, OPACITY] = np.repeat(lights, counts)[order], opacities[order]
        self._stage.touch(span)
        totals, start = Counter[Thing](), span.start
        for thing, count in zip(things, counts, strict=True):
            totals[thing] += count
        for thing in sorted(totals, key=attrgetter("row")):
            self._particles.append((thing, slice(start, start := start + totals[thing])))

    def draw_particles(self) -> None:
        for thing, bones in self._particles:
            self._painter.draw_copies(thing, bones)

    def _thing(self, gfxobj_id: int) -> Thing | None:
        if gfxobj_id not in self._things:
            self._things[gfxobj_id] = None
            self._jobs.add(("prop", gfxobj_id), _PRIORITY, self._load(gfxobj_id))
        self._things.move_to_end(gfxobj_id)
        return self._things[gfxobj_id]

    def _load(self, gfxobj_id: int) -> Steps[None]:
        if setup := find_model(self._models.dats, gfxobj_id):
            shape = yield from self._stage.shapes.acquire((gfxobj_id, PLAIN), partial(self._models.pieces, setup))
            self._things[gfxobj_id] = self._stage.add(shape)
        loaded = [key for key, thing in self._things.items() if thing]
        for key in loaded[:-_MESHES_KEPT]:
            if thing := self._things.pop(key):
                self._stage.remove(thing)


@lru_cache(maxsize=1)
def _sky_bones(bodies: tuple[Body, ...]) -> Floats:
    matrices = matrices_of([Part(0, rotation=body.rotation) for body in bodies]).reshape(-1, LIGHT)
    return np.hstack([matrices, np.array([(SUNLIT, body.opacity, *body.scroll) for body in bodies], np.float32)])
