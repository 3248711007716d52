"""The sky's layers: dome, stars, sun, clouds and rain."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from client.render import gl
from client.render.instances import LIGHT, SUNLIT, TRANSLATION, RenderScene
from client.render.painter import Painter, SkyLayer
from client.render.particle_meshes import ParticleMeshes
from importer.scene.animation.poses import matrices_of
from importer.scene.camera import Camera
from importer.scene.lighting.daylight import SkyObjectState
from importer.scene.models.materials import Blend
from importer.scene.models.meshes import Floats
from importer.scene.models.parts import ModelPart

_MOST_SKY_OBJECTS = 32
_WEATHER_HEIGHT = -120.0
# Depths of the last opaque layer and of those over it. Both are farther than anything in the world.
_COVER_DEPTH, _OVER_COVER_DEPTH = 1 - 2**-20, 1 - 2**-19


class SkyRenderer:
    def __init__(self, scene: RenderScene, particle_meshes: ParticleMeshes, painter: Painter) -> None:
        self._scene, self._particle_meshes, self._painter = scene, particle_meshes, painter
        self._first_bone: int = scene.bones.take(_MOST_SKY_OBJECTS).start
        self._layers: list[SkyLayer] = []

    def arrange(self, states: Sequence[SkyObjectState], camera: Camera) -> None:
        loaded = [
            (instance, state)
            for state in states[:_MOST_SKY_OBJECTS]
            if (instance := self._particle_meshes.instance(state.gfxobj_id))
        ]
        self._layers = [
            SkyLayer(instance, bone, state) for bone, (instance, state) in enumerate(loaded, self._first_bone)
        ]
        if loaded:
            span, (x, y, z) = slice(self._first_bone, self._first_bone + len(loaded)), camera.eye
            bones = self._scene.bones["data"][span]
            bones[:] = _bones_of(tuple(state for _, state in loaded))
            bones[:, TRANSLATION] = [(x, y, _WEATHER_HEIGHT if state.fixed_height else z) for _, state in loaded]
            self._scene.mark_bones_changed(span)

    def draw_behind(self) -> None:
        """Needs blending on and a depth range of (1, 1), which it may change."""
        layers = [layer for layer in self._layers if not layer.state.in_front]
        if cover := max((index for index, layer in enumerate(layers) if _is_opaque(layer)), default=0):
            # Night is an opaque layer over the day's dome. Drawn first, it lets the depth test reject what it hides.
            gl.glDepthMask(True)
            self._draw_at(_COVER_DEPTH, layers[cover : cover + 1])
            gl.glDepthMask(False)
            self._draw_at(1.0, layers[:cover])
            self._draw_at(_OVER_COVER_DEPTH, layers[cover + 1 :])
        else:
            self._painter.draw_sky(layers)

    def _draw_at(self, depth: float, layers: list[SkyLayer]) -> None:
        gl.glDepthRange(depth, depth)
        self._painter.draw_sky(layers)

    def draw_in_front(self) -> None:
        if layers := [layer for layer in self._layers if layer.state.in_front]:
            self._painter.draw_sky(layers)


def _is_opaque(layer: SkyLayer) -> bool:
    textures = layer.instance.gpu_model.textures
    return layer.state.opacity >= 1 and all(texture.material.blend is Blend.OPAQUE for texture in textures)


@lru_cache(maxsize=1)
def _bones_of(states: tuple[SkyObjectState, ...]) -> Floats:
    matrices = matrices_of([ModelPart(0, rotation=state.rotation) for state in states]).reshape(-1, LIGHT)
    return np.hstack([matrices, np.array([(SUNLIT, state.opacity, *state.scroll) for state in states], np.float32)])
