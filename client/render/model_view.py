"""One model alone, lit from the front: the paperdoll's figure, a new character's preview, or a picture of a prop."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from client.render import gl
from client.render.actors import ActorRenderer
from client.render.context import ensure_context
from client.render.culling import InView, Pass, select_runs
from client.render.effects import Effects
from client.render.instances import LIGHT, InstanceTable, transform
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
        models = Models(dats)
        self._jobs = Jobs()
        self._stage = InstanceTable(texture_bytes=48 << 20, vertex_count=1 << 15)
        self._painter, self._view = Painter(self._stage), ViewBlock()
        self._props = ParticleMeshes(self._stage, models, self._jobs, self._painter)
        self._crowd = ActorRenderer(self._stage, models, self._jobs)
        self._effects = Effects(dats, self._stage, self._crowd)
        self._target: Offscreen | None = None
        self._framed: tuple[object, Camera] | None = None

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
        figure = replace(actors[0], origin=vectors.ORIGIN, rotation=vectors.IDENTITY, holder=0)
        cast = [replace(actor, cell=1, full_detail=True, cues=deque()) for actor in (figure, *actors[1:])]
        self._pose(cast)
        camera = self._camera(cast, size[0] / size[1], turn, pitch, zoom)
        for _ in range(2):  # The first round asks for the particles' meshes.
            self._jobs.run(math.inf)
            view = self._everything()
            self._props.arrange_particles(self._effects.emitters_in_view(view), self._effects.now, camera)
        light = Lighting(sun=vectors.rotate(camera.orientation, _KEY_LIGHT), object_ambient=_AMBIENT)
        self._view.set(camera, size[0] / size[1], light, _AMBIENT, 0.0)
        self._painter.arrange(select_runs(self._stage, camera, view))
        target = self._target_for(size)
        with target.bound():
            gl.glViewport(0, 0, *target.size)
            self._stage.upload_bones()
            begin_frame()
            everywhere()
            clear((*background, 1.0) if background else (0.0, 0.0, 0.0, 0.0))
            self._painter.draw(Pass.LOOSE)
            set_blending(True)
            self._painter.draw(Pass.SEE_THROUGH)
            self._props.draw_particles()
            set_blending(False)
        return target.read(transparent=True).reduce(target.size[0] // size[0])

    def _pose(self, cast: list[Actor]) -> None:
        self._crowd.place(cast, {})
        if self._jobs:
            self._jobs.run(math.inf)
            self._effects.advance(0.0, self._crowd.place(cast, {}))
        self._crowd.pose(self._everything().passes)

    def _everything(self) -> InView:
        shown = self._stage.things["zone"] != 0
        return InView(shown * np.uint8(Pass.LOOSE), np.zeros(len(shown), np.float32), shown)

    def _camera(self, cast: list[Actor], aspect: float, turn: float, pitch: float, zoom: float) -> Camera:
        """Framed anew only when the model or the view changes, so that breathing does not sway the picture."""
        key = cast[0].setup_id, cast[0].scale, aspect, turn, pitch, zoom
        if self._framed is None or self._framed[0] != key:
            orientation = vectors.from_heading(180.0 + turn, -pitch)
            self._framed = key, _framing(self._points(cast[0]), Camera(1, vectors.ORIGIN, orientation), aspect, zoom)
        return self._framed[1]

    def _points(self, actor: Actor) -> Floats:
        thing = self._crowd.members[actor.guid].thing
        if thing is None or not thing.shape.parts:
            return np.array([(-1, -1, 0), (1, 1, 2)], np.float32)
        matrices = self._stage.bones["data"][thing.bones, :LIGHT].reshape(-1, 3, 4)
        return transform(matrices[thing.shape.vertices["bone"].astype(np.intp)], thing.shape.vertices["position"])

    def _target_for(self, size: tuple[int, int]) -> Offscreen:
        if self._target is None or self._target.size != smoothed_size(size):
            if self._target:
                self._target.close()
            self._target = Offscreen(*smoothed_size(size))
        return self._target

    def close(self) -> None:
        self._jobs.clear()
        for owned in (self._target, self._view, self._painter, self._stage):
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
