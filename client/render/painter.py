"""Batches the visible index runs into draw calls, and issues them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from client.render import gl
from client.render.culling import Pass, VisibleSet
from client.render.gl_objects import INDEX_BYTES, Program, Ranges, delete, generate
from client.render.gpu_models import BLENDED, CLIPPED, FACING, PAGE_SHIFT
from client.render.instances import Instance, RenderScene
from importer.scene.lighting.daylight import SkyObjectState

_COPIES, _SKY = 8, 16
_PASSES = tuple(map(int, Pass))
_SOLID_PASSES = _PASSES[:-1]
_VARIANT_BITS, _BATCHES = CLIPPED | FACING | BLENDED, 1 << 16
_MESHES_REMEMBERED = 64
_MACROS = {CLIPPED: "CLIPPED", BLENDED: "BLENDED", FACING: "FACING", _COPIES: "COPIES", _SKY: "SKY"}


class SkyLayer(NamedTuple):
    instance: Instance
    bone: int
    state: SkyObjectState


def begin_frame() -> None:
    """Put OpenGL in the state that the painters expect, whatever drew last."""
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
    gl.glEnable(gl.GL_CULL_FACE)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    set_blending(False)


def set_blending(blending: bool) -> None:
    (gl.glEnable if blending else gl.glDisable)(gl.GL_BLEND)
    gl.glDepthMask(not blending)


class Painter:
    def __init__(self, scene: RenderScene) -> None:
        self._scene = scene
        self._programs: dict[int, Program] = {}
        self._nearest_runs = lru_cache(_MESHES_REMEMBERED)(self._find_nearest_runs)
        self._without_mipmaps = generate(gl.glGenSamplers)
        gl.glSamplerParameteri(self._without_mipmaps, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        self._ranges: Ranges
        #: For each pass: a texture page, a variant of the shader, and a span of `_ranges`.
        self._calls: dict[int, list[tuple[int, int, int, int]]] = {}

    def prepare_all(self) -> None:
        """Compile every shader now, and not in the middle of play."""
        for variant in (0, CLIPPED, BLENDED, BLENDED | _COPIES, BLENDED | _COPIES | _SKY):
            self._program(variant)
            self._program(variant | FACING)

    def _program(self, variant: int) -> Program:
        if variant not in self._programs:
            self._programs[variant] = Program("instance", *(name for bit, name in _MACROS.items() if variant & bit))
        return self._programs[variant]

    def _use(self, batch: int, variant: int) -> Program:
        program = self._program(variant | BLENDED | batch & FACING)
        program.use()
        self._scene.textures.pages[batch >> PAGE_SHIFT].array.bind()
        return program

    def arrange(self, selection: VisibleSet) -> None:
        """Turn a frame's runs into draw calls, for all its passes at once."""
        runs, solid = self._scene.runs, selection.solid
        batches = runs["batch"].take(solid)
        # Clip maps go last: they are dearer, and by then more of their pixels are hidden.
        order = np.argsort(batches | (batches & (CLIPPED | FACING)) << 12, kind="stable")
        solid, passes = solid.take(order), selection.solid_passes.take(order)
        groups = [*(solid.compress(passes & bit) for bit in _SOLID_PASSES), selection.blended]
        rows = np.concatenate(groups)
        self._calls = {kind: [] for kind in _PASSES}
        if not len(rows):
            return
        batches, firsts, counts = (runs[name].take(rows) for name in ("batch", "first", "count"))
        blended = batches[len(rows) - len(selection.blended) :]
        blended[:] = blended & ~CLIPPED | BLENDED
        keys = batches + np.repeat(_PASSES, [len(group) for group in groups]) * _BATCHES
        new_call = np.ones(len(rows), bool)
        new_call[1:] = keys[1:] != keys[:-1]
        new_range = new_call.copy()
        new_range[1:] |= firsts[1:] != firsts[:-1] + counts[:-1]
        starts = new_range.nonzero()[0]
        self._ranges = Ranges(firsts[starts], np.add.reduceat(counts, starts, dtype=np.int32))
        spans = pairwise([*new_call[starts].nonzero()[0].tolist(), len(starts)])
        for key, (start, stop) in zip(keys[new_call].tolist(), spans, strict=True):
            self._calls[key // _BATCHES].append((key % _BATCHES >> PAGE_SHIFT, key & _VARIANT_BITS, start, stop))

    def draw(self, kind: Pass) -> None:
        """One pass of what was last arranged. Blending must be on for Pass.SEE_THROUGH."""
        pages, last_variant = self._scene.textures.pages, None
        self._scene.bind()
        for page, variant, start, stop in self._calls[kind]:
            if variant != last_variant:
                last_variant = variant
                self._program(variant).use()
            pages[page].array.bind()
            self._ranges.draw(start, stop)

    def draw_sky(self, layers: Iterable[SkyLayer]) -> None:
        """The sky's pictures are stretched, not shrunk, so choosing a mipmap would be wasted."""
        self._scene.bind()
        gl.glBindSampler(0, self._without_mipmaps)
        for instance, bone, state in layers:
            for batch, count, offset in self._nearest_runs(instance):
                program = self._use(batch, _SKY | _COPIES)
                gl.glUniform1i(program["first_bone"], bone)
                gl.glUniform2f(program["sky_levels"], state.luminosity, state.brightness)
                gl.glDrawElements(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset)
        gl.glBindSampler(0, 0)

    def draw_copies(self, instance: Instance, bones: slice) -> None:
        """Draws a one-part model instanced and blended, once for each of `bones`."""
        self._scene.bind()
        for batch, count, offset in self._nearest_runs(instance):
            gl.glUniform1i(self._use(batch, _COPIES)["first_bone"], bones.start)
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset, bones.stop - bones.start)

    def _find_nearest_runs(self, instance: Instance) -> list[tuple[int, int, int]]:
        """The (batch, index count, byte offset) of each run of an instance's finest level of detail."""
        runs = self._scene.runs
        columns = (runs[name][instance.runs].tolist() for name in ("batch", "count", "first", "near"))
        return [
            (batch, count, first * INDEX_BYTES) for batch, count, first, near in zip(*columns, strict=True) if not near
        ]

    def close(self) -> None:
        delete(gl.glDeleteSamplers, self._without_mipmaps)
        for program in self._programs.values():
            program.close()
