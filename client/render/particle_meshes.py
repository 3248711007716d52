"""Meshes that stand nowhere of their own, and the particles that are copies of them."""

from collections import OrderedDict
from collections.abc import Iterable
from functools import partial
from operator import attrgetter

import numpy as np

from client.render.actors import DrawnActor
from client.render.instances import LIGHT, OPACITY, SUNLIT, Instance, InstanceTable
from client.render.jobs import Jobs
from client.render.painter import Painter
from client.render.view import squared_distances
from importer.scene.animation.particles import Emitter, particle_poses
from importer.scene.camera import Camera
from importer.scene.coordinates import block_offset, is_indoors
from importer.scene.models.actor import PLAIN
from importer.scene.models.models import Models
from importer.scene.models.parts import find_model
from importer.steps import Steps

MOST_PARTICLES = 4096
_MESHES_KEPT = 128
_PRIORITY = 1.0


class ParticleMeshes:
    """Each mesh loads when first wanted, and is left out until then."""

    def __init__(self, stage: InstanceTable, models: Models, jobs: Jobs, painter: Painter) -> None:
        self._stage, self._models, self._jobs, self._painter = stage, models, jobs, painter
        self._things: OrderedDict[int, Instance | None] = OrderedDict()
        self._first_particle: int = stage.bones.take(MOST_PARTICLES).start
        self._particles: list[tuple[Instance, slice]] = []

    def arrange_particles(self, sources: Iterable[tuple[DrawnActor, Emitter]], now: float, camera: Camera) -> None:
        things, emitters, lights, room = [], [], [], MOST_PARTICLES
        for member, emitter in sources:
            if len(emitter.particles) <= room and (thing := self.thing(emitter.gfxobj_id)):
                things.append(thing)
                emitters.append(emitter)
                lights.append(member.light if is_indoors(member.actor.cell) else SUNLIT)
                room -= len(emitter.particles)
        self._particles = []
        if not emitters:
            return
        matrices, opacities = particle_poses(emitters, now, block_offset(self._stage.anchor, 0))
        counts = [len(emitter.particles) for emitter in emitters]
        meshes, lit = np.array([[thing.row for thing in things], lights]).repeat(counts, axis=1)
        order = np.lexsort((-squared_distances(matrices[:, :, 3], camera), meshes))
        span = slice(self._first_particle, self._first_particle + len(order))
        bones = self._stage.bones["data"][span]
        bones[:, :LIGHT] = matrices[order].reshape(-1, LIGHT)
        bones[:, LIGHT], bones[:, OPACITY] = lit[order], opacities[order]
        self._stage.touch(span)
        totals, start = dict.fromkeys(things, 0), span.start
        for thing, count in zip(things, counts, strict=True):
            totals[thing] += count
        for thing in sorted(totals, key=attrgetter("row")):
            self._particles.append((thing, slice(start, start := start + totals[thing])))

    def draw_particles(self) -> None:
        for thing, bones in self._particles:
            self._painter.draw_copies(thing, bones)

    def thing(self, gfxobj_id: int) -> Instance | None:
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
