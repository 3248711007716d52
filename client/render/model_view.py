"""One model alone, lit from the front: the paperdoll, the character creation preview, or `acdream render`."""

import math
from collections import deque
from collections.abc import Sequence, Set
from dataclasses import replace

import numpy as np
from PIL import Image

from client.render import gl
from client.render.actors import ActorRenderer
from client.render.context import ensure_context
from client.render.culling import CullResult, Pass, select_runs
from client.render.effects import Effects
from client.render.instances import LIGHT, RenderScene, transform
from client.render.jobs import Jobs
from client.render.offscreen import Offscreen, clear, smoothed_size
from client.render.openings import everywhere
from client.render.painter import Painter, begin_frame, set_blending
from client.render.particle_meshes import ParticleMeshes
from client.render.view import ViewBlock, camera_axes
from importer.dat import DatSet
from importer.scene import vectors
from importer.scene.camera import Camera
from importer.scene.lighting.daylight import Lighting
from importer.scene.models.actor import Actor
from importer.scene.models.meshes import Floats
from importer.scene.models.models import Models

_FIELD_OF_VIEW = 25.0
_MARGIN = 1.06
_AMBIENT = (0.55, 0.55, 0.55)
#: Along the camera's right, ahead and up.
_KEY_LIGHT = (-0.3, -0.45, 0.35)


class ModelViewRenderer:
    def __init__(self, dats: DatSet) -> None:
        ensure_context()
        models = self._models = Models(dats)
        self._jobs = Jobs()
        self._scene = RenderScene(texture_bytes=48 << 20, vertex_count=1 << 15)
        self._painter, self._view = Painter(self._scene), ViewBlock()
        self._particle_meshes = ParticleMeshes(self._scene, models, self._jobs, self._painter)
        self._actor_renderer = ActorRenderer(self._scene, models, self._jobs)
        self._effects = Effects(dats, self._scene, self._actor_renderer)
        self._target: Offscreen | None = None
        self._framed: tuple[object, Camera] | None = None

    def reload(self, changed: Set[int]) -> None:
        """Takes in changed records."""
        self._models.forget(changed)
        self._scene.gpu_models.forget(changed)
        for part in self._actor_renderer, self._particle_meshes, self._effects:
            part.reload_changed(changed)
        self._framed = None

    def picture(
        self,
        actors: Sequence[Actor],
        size: tuple[int, int],
        turn: float = 0.0,
        pitch: float = 0.0,
        zoom: float = 1.0,
        background: tuple[float, float, float] | None = None,
    ) -> Image.Image:
        """The first actor and what it holds, wherever they stand, as RGBA. Without a background the rest is clear.

        It faces the viewer, turned by `turn` degrees, and is seen from `pitch` degrees above. It fills the picture
        at a zoom of 1; greater zooms close in on its top, where a face is.
        """
        subject = replace(actors[0], origin=vectors.ORIGIN, rotation=vectors.IDENTITY, holder=0)
        posed = [replace(actor, cell=1, full_detail=True, pending_hooks=deque()) for actor in (subject, *actors[1:])]
        self._pose(posed)
        camera = self._camera(posed, size[0] / size[1], turn, pitch, zoom)
        for _ in range(2):  # The first round asks for the particles' meshes.
            self._jobs.run(math.inf)
            view = self._everything()
            self._particle_meshes.arrange_particles(self._effects.emitters_in_view(view), self._effects.now, camera)
        light = Lighting(sun=vectors.rotate(camera.orientation, _KEY_LIGHT), object_ambient=_AMBIENT)
        self._view.set(camera, size[0] / size[1], light, _AMBIENT, 0.0)
        self._painter.arrange(select_runs(self._scene, camera, view))
        target = self._target_for(size)
        with target.bound():
            gl.glViewport(0, 0, *target.size)
            self._scene.upload_bones()
            begin_frame()
            everywhere()
            clear((*background, 1.0) if background else (0.0, 0.0, 0.0, 0.0))
            self._painter.draw(Pass.LOOSE)
            set_blending(True)
            self._painter.draw(Pass.SEE_THROUGH)
            self._particle_meshes.draw_particles()
            set_blending(False)
        return target.read(transparent=True).reduce(target.size[0] // size[0])

    def _pose(self, posed: list[Actor]) -> None:
        self._actor_renderer.place(posed, {})
        if self._jobs:
            self._jobs.run(math.inf)
            self._effects.advance(0.0, self._actor_renderer.place(posed, {}))
        self._actor_renderer.pose(self._everything().passes)

    def _everything(self) -> CullResult:
        shown = self._scene.instances["zone"] != 0
        return CullResult(shown * np.uint8(Pass.LOOSE), np.zeros(len(shown), np.float32), shown)

    def _camera(self, posed: list[Actor], aspect: float, turn: float, pitch: float, zoom: float) -> Camera:
        """Framed anew only when the model or the view changes, so that breathing does not sway the picture."""
        key = posed[0].setup_id, posed[0].scale, aspect, turn, pitch, zoom
        if self._framed is None or self._framed[0] != key:
            orientation = vectors.from_heading(180.0 + turn, -pitch)
            self._framed = key, _framing(self._points(posed[0]), Camera(1, vectors.ORIGIN, orientation), aspect, zoom)
        return self._framed[1]

    def _points(self, actor: Actor) -> Floats:
        instance = self._actor_renderer.drawn_actors[actor.guid].instance
        if instance is None or not instance.gpu_model.parts:
            return np.array([(-1, -1, 0), (1, 1, 2)], np.float32)
        matrices = self._scene.bones["data"][instance.bones, :LIGHT].reshape(-1, 3, 4)
        return transform(
            matrices[instance.gpu_model.vertices["bone"].astype(np.intp)], instance.gpu_model.vertices["position"]
        )

    def _target_for(self, size: tuple[int, int]) -> Offscreen:
        if self._target is None or self._target.size != smoothed_size(size):
            if self._target:
                self._target.close()
            self._target = Offscreen(*smoothed_size(size))
        return self._target

    def close(self) -> None:
        self._jobs.clear()
        for owned in (self._target, self._view, self._painter, self._scene):
            if owned:
                owned.close()


def _framing(points: Floats, looking: Camera, aspect: float, zoom: float) -> Camera:
    """The camera with this orientation that just takes in all the points."""
    local = points @ camera_axes(looking).T
    low, high = local.min(axis=0), local.max(axis=0)
    right, ahead, up = (local - (low + high) / 2).T
    slope = math.tan(math.radians(_FIELD_OF_VIEW) / 2) / _MARGIN
    distance = max(float((np.maximum(abs(right) / aspect, abs(up)) / slope - ahead).max()), float(-ahead.min()) + 0.2)
    x, y, z = ((low + high) / 2).tolist()
    z += float(high[2] - z) * (1 - 1 / zoom)
    eye = vectors.rotate(looking.orientation, (x, y - distance, z))
    narrowed = 2 * math.degrees(math.atan(slope * _MARGIN / zoom))
    return replace(looking, eye=eye, field_of_view=narrowed)
