"""Issuing the draw calls for chosen runs of the stage."""

from itertools import pairwise

import numpy as np

from client.render import gl
from client.render.culling import Rows
from client.render.objects import INDEX_BYTES, Program, draw_ranges
from client.render.shapes import BLENDED, CLIPPED, FACING, PAGE_SHIFT
from client.render.stage import Stage, Thing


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
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._programs: dict[tuple[str, ...], Program] = {}

    def _use(self, batch: int, *macros: str) -> Program:
        """Switch to the shader and the textures for a batch."""
        if batch & CLIPPED and not batch & BLENDED:
            macros += ("CLIPPED",)
        if batch & FACING:
            macros += ("FACING",)
        if macros not in self._programs:
            self._programs[macros] = Program("thing", *macros)
        self._programs[macros].use()
        self._stage.textures.pages[batch >> PAGE_SHIFT].array.bind()
        return self._programs[macros]

    def draw_solid(self, rows: Rows) -> None:
        batches = self._stage.runs["batch"].take(rows)
        # Clip maps go last: they are dearer, and by then more of their pixels are hidden.
        order = np.argsort(batches | (batches & CLIPPED) << 14, kind="stable")
        self._draw(rows[order], 0)

    def draw_blended(self, rows: Rows) -> None:
        """In the order given. Blending must be on."""
        self._draw(rows, BLENDED)

    def _draw(self, rows: Rows, extra_bits: int) -> None:
        if not len(rows):
            return
        runs = self._stage.runs
        batches, firsts, counts = (
            runs["batch"].take(rows) | extra_bits,
            runs["first"].take(rows),
            runs["count"].take(rows),
        )
        apart = (batches[1:] != batches[:-1]) | (firsts[1:] != firsts[:-1] + counts[:-1])
        starts = np.flatnonzero(np.concatenate(([True], apart)))
        batches, counts = batches[starts], np.add.reduceat(counts, starts, dtype=np.int32)
        firsts = firsts[starts]
        self._stage.bind()
        for start, stop in pairwise([0, *(np.flatnonzero(np.diff(batches)) + 1).tolist(), len(batches)]):
            self._use(int(batches[start]))
            draw_ranges(firsts[start:stop], counts[start:stop])

    def draw_sky(self, thing: Thing, bone: int, luminosity: float, diffuse: float) -> None:
        self._stage.bind()
        for batch, count, offset in self._nearest_runs(thing):
            program = self._use(batch | BLENDED, "SKY", "COPIES")
            gl.glUniform1i(program["first_bone"], bone)
            gl.glUniform2f(program["sky_levels"], luminosity, diffuse)
            gl.glDrawElements(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset)

    def draw_copies(self, thing: Thing, bones: slice) -> None:
        """A blended copy of a thing of one part for each of some bones."""
        self._stage.bind()
        for batch, count, offset in self._nearest_runs(thing):
            gl.glUniform1i(self._use(batch | BLENDED, "COPIES")["first_bone"], bones.start)
            gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset, bones.stop - bones.start)

    def _nearest_runs(self, thing: Thing) -> list[tuple[int, int, int]]:
        """The (batch, index count, byte offset) of each run of a thing's finest level."""
        runs = self._stage.runs
        columns = (runs[name][thing.runs].tolist() for name in ("batch", "count", "first", "near"))
        return [
            (batch, count, first * INDEX_BYTES) for batch, count, first, near in zip(*columns, strict=True) if not near
        ]

    def close(self) -> None:
        for program in self._programs.values():
            program.close()
