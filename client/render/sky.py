"""The sky's layers: dome, stars, sun, clouds and rain.

Several may cover one pixel, and a software rasteriser pays for each. Most are small pictures stretched a long way, so
there they are laid over each other in a backdrop first.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby

import numpy as np

from client.render.backdrop import Backdrop
from client.render.gl_objects import is_software
from client.render.gpu_models import PAGE_SHIFT
from client.render.instances import LIGHT, SUNLIT, TRANSLATION, Instance, RenderScene
from client.render.painter import Painter, SkyLayer
from client.render.particle_meshes import ParticleMeshes
from client.render.view import Box
from importer.scene.animation.poses import matrices_of
from importer.scene.camera import Camera
from importer.scene.lighting.daylight import SkyObjectState
from importer.scene.models.meshes import Floats
from importer.scene.models.parts import ModelPart

_MOST_SKY_OBJECTS = 32
_WEATHER_HEIGHT = -120.0
# Pixels to a texel. What drifts is cloud, which is soft to begin with.
_BLURRY_FROM, _BLURRY_DRIFTING_FROM = 2.0, 1.0


class SkyRenderer:
    def __init__(self, scene: RenderScene, particle_meshes: ParticleMeshes, painter: Painter) -> None:
        self._scene, self._particle_meshes, self._painter = scene, particle_meshes, painter
        self._first_bone: int = scene.bones.take(_MOST_SKY_OBJECTS).start
        self._layers: list[SkyLayer] = []
        self._backdrop = Backdrop() if is_software() else None
        self._texel_angle = lru_cache(_MOST_SKY_OBJECTS)(self._measure_texels)
        self._field_of_view = 1.0

    def arrange(self, states: Sequence[SkyObjectState], camera: Camera) -> None:
        loaded = [
            (instance, state)
            for state in states[:_MOST_SKY_OBJECTS]
            if (instance := self._particle_meshes.instance(state.gfxobj_id))
        ]
        self._layers = [
            SkyLayer(instance, bone, state) for bone, (instance, state) in enumerate(loaded, self._first_bone)
        ]
        self._field_of_view = math.radians(camera.field_of_view)
        if loaded:
            span, (x, y, z) = slice(self._first_bone, self._first_bone + len(loaded)), camera.eye
            bones = self._scene.bones["data"][span]
            bones[:] = _bones_of(tuple(state for _, state in loaded))
            bones[:, TRANSLATION] = [(x, y, _WEATHER_HEIGHT if state.fixed_height else z) for _, state in loaded]
            self._scene.mark_bones_changed(span)

    def draw_behind(self, box: Box, scissors: Box) -> None:
        """Into the part `scissors` of the viewport `box`."""
        is_blurry = partial(self._is_blurry, box[3] / self._field_of_view)
        behind = [layer for layer in self._layers if not layer.state.in_front]
        for are_blurry, group in groupby(behind, is_blurry):
            layers = list(group)
            if self._backdrop and are_blurry and len(layers) > 1:
                with self._backdrop.collecting(box, scissors):
                    self._painter.draw_sky(layers)
            else:
                self._painter.draw_sky(layers)

    def draw_in_front(self) -> None:
        if layers := [layer for layer in self._layers if layer.state.in_front]:
            self._painter.draw_sky(layers)

    def _is_blurry(self, pixels_per_radian: float, layer: SkyLayer) -> bool:
        least = _BLURRY_DRIFTING_FROM if any(layer.state.scroll) else _BLURRY_FROM
        return self._texel_angle(layer.instance) * pixels_per_radian > least

    def _measure_texels(self, instance: Instance) -> float:
        """The radians that a texel spans, on average."""
        gpu_model, pages = instance.gpu_model, self._scene.textures.pages
        corners = gpu_model.vertices[gpu_model.indices]
        directions = corners["position"] / (np.linalg.norm(corners["position"], axis=1, keepdims=True) + 1e-9)
        sizes = np.repeat(
            [pages[batch >> PAGE_SHIFT].array.size for batch in gpu_model.runs["batch"]], gpu_model.runs["count"]
        )
        texels = _area(np.pad(corners["uv"] * sizes[:, None], ((0, 0), (0, 1))))
        # With no texture, the mesh's own edges are all the detail there is.
        return math.sqrt(_area(directions) / texels) if texels else 0.0

    def close(self) -> None:
        if self._backdrop:
            self._backdrop.close()


def _area(corners: Floats) -> float:
    first, second, third = corners.reshape(-1, 3, 3).swapaxes(0, 1)
    return float(np.linalg.norm(np.cross(second - first, third - first), axis=1).sum()) / 2


@lru_cache(maxsize=1)
def _bones_of(states: tuple[SkyObjectState, ...]) -> Floats:
    matrices = matrices_of([ModelPart(0, rotation=state.rotation) for state in states]).reshape(-1, LIGHT)
    return np.hstack([matrices, np.array([(SUNLIT, state.opacity, *state.scroll) for state in states], np.float32)])
