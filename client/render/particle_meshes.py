"""The GfxObjs of particles and sky objects, and the instanced drawing of particles."""

from collections import OrderedDict
from collections.abc import Iterable, Set
from functools import partial
from operator import attrgetter

import numpy as np

from client.render.actors import DrawnActor
from client.render.instances import LIGHT, OPACITY, SUNLIT, Instance, RenderScene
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

    def __init__(self, scene: RenderScene, models: Models, jobs: Jobs, painter: Painter) -> None:
        self._scene, self._models, self._jobs, self._painter = scene, models, jobs, painter
        self._instances: OrderedDict[int, Instance | None] = OrderedDict()
        # They fill their rows from the end, so that the one range of bones that is uploaded leaves out the rest.
        self._particles_end: int = scene.bones.take(MOST_PARTICLES).stop
        self._particles: list[tuple[Instance, slice]] = []

    def arrange_particles(self, attached: Iterable[tuple[DrawnActor, Emitter]], now: float, camera: Camera) -> None:
        instances, emitters, lights, room = [], [], [], MOST_PARTICLES
        for drawn, emitter in attached:
            if len(emitter.particles) <= room and (instance := self.instance(emitter.gfxobj_id)):
                instances.append(instance)
                emitters.append(emitter)
                lights.append(drawn.light if is_indoors(drawn.actor.cell) else SUNLIT)
                room -= len(emitter.particles)
        self._particles = []
        if not emitters:
            return
        matrices, opacities = particle_poses(emitters, now, block_offset(self._scene.anchor, 0))
        counts = [len(emitter.particles) for emitter in emitters]
        meshes, lit = np.array([[instance.row for instance in instances], lights]).repeat(counts, axis=1)
        order = np.lexsort((-squared_distances(matrices[:, :, 3], camera), meshes))
        span = slice(self._particles_end - len(order), self._particles_end)
        bones = self._scene.bones["data"][span]
        bones[:, :LIGHT] = matrices[order].reshape(-1, LIGHT)
        bones[:, LIGHT], bones[:, OPACITY] = lit[order], opacities[order]
        self._scene.mark_bones_changed(span)
        totals, start = dict.fromkeys(instances, 0), span.start
        for instance, count in zip(instances, counts, strict=True):
            totals[instance] += count
        for instance in sorted(totals, key=attrgetter("row")):
            self._particles.append((instance, slice(start, start := start + totals[instance])))

    def draw_particles(self) -> None:
        for instance, bones in self._particles:
            self._painter.draw_copies(instance, bones)

    def instance(self, gfxobj_id: int) -> Instance | None:
        if gfxobj_id not in self._instances:
            self._instances[gfxobj_id] = None
            self._queue(gfxobj_id)
        self._instances.move_to_end(gfxobj_id)
        return self._instances[gfxobj_id]

    def reload_changed(self, changed: Set[int]) -> None:
        for gfxobj_id, instance in self._instances.items():
            is_loading = ("particle mesh", gfxobj_id) in self._jobs
            if is_loading or gfxobj_id in changed or (instance and instance.gpu_model.is_stale):
                self._queue(gfxobj_id)

    def _queue(self, gfxobj_id: int) -> None:
        self._jobs.add(("particle mesh", gfxobj_id), _PRIORITY, self._load(gfxobj_id))

    def _load(self, gfxobj_id: int) -> Steps[None]:
        new = None
        if setup := find_model(self._models.dats, gfxobj_id):
            gpu_model = yield from self._scene.gpu_models.acquire(
                (gfxobj_id, PLAIN), partial(self._models.pieces, setup)
            )
            new = self._scene.add(gpu_model)
        if old := self._instances.get(gfxobj_id):
            self._scene.remove(old)
        self._instances[gfxobj_id] = new
        loaded = [key for key, instance in self._instances.items() if instance]
        for key in loaded[:-_MESHES_KEPT]:
            if instance := self._instances.pop(key):
                self._scene.remove(instance)
