"""Issuing the draw calls for chosen runs of the stage."""

from itertools import pairwise

import numpy as np

from client.render import gl
from client.render.culling import Rows
from client.render.objects import INDEX_BYTES, Program, Ranges
from client.render.shapes import BLENDED, CLIPPED, FACING, PAGE_SHIFT
from client.render.stage import Stage, Thing

_COPIES, _SKY = 8, 16
_MACROS = {CLIPPED: "CLIPPED", BLENDED: "BLENDED", FACING: "FACING", _COPIES: "COPIES", _SKY: "SKY"}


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
        self._programs: dict[int, Program] = {}

    def prepare_all(self) -> None:
        """Compile every shader now, and not in the middle of play."""
        for variant in (0, CLIPPED, BLENDED, BLENDED | _COPIES, BLENDED | _COPIES | _SKY):
            self._program(variant)
            self._program(variant | FACING)

    def _program(self, variant: int) -> Program:
        if variant not in self._programs:
            self._programs[variant] = Program("thing", *(name for bit, name in _MACROS.items() if variant & bit))
        return self._programs[variant]

    def _use(self, batch: int, variant: int) -> Program:
        program = self._program(variant | BLENDED | batch & FACING)
        program.use()
        self._stage.textures.pages[batch >> PAGE_SHIFT].array.bind()
        return program

    def draw_solid(self, rows: Rows) -> None:
        batches = self._stage.runs["batch"].take(rows)
        # Clip maps go last: they are dearer, and by then more of their pixels are hidden.
        self._draw(rows[np.argsort(batches | (batches & (CLIPPED | FACING)) << 12, kind="stable")], CLIPPED | FACING)

    def draw_blended(self, rows: Rows) -> None:
        """In the order given. Blending must be on."""
        self._draw(rows, FACING, BLENDED)

    def _draw(self, rows: Rows, variant_bits: int, always: int = 0) -> None:
        if not len(rows):
            return
        batches, firsts, counts = (self._stage.runs[name].take(rows) for name in ("batch", "first", "count"))
        batches &= -1 << PAGE_SHIFT | variant_bits
        new_batch = np.ones(len(rows), bool)
        new_batch[1:] = batches[1:] != batches[:-1]
        new_range = new_batch.copy()
        new_range[1:] |= firsts[1:] != firsts[:-1] + counts[:-1]
        starts = new_range.nonzero()[0]
        ranges = Ranges(firsts[starts], np.add.reduceat(counts, starts, dtype=np.int32))
        calls = pairwise([*new_batch[starts].nonzero()[0].tolist(), len(starts)])
        pages, variant = self._stage.textures.pages, None
        self._stage.bind()
        for batch, (start, stop) in zip(batches[new_batch].tolist(), calls, strict=True):
            if variant != batch & variant_bits:
                variant = batch & variant_bits
                self._program(variant | always).use()
            pages[batch >> PAGE_SHIFT].array.bind()
            ranges.draw(start, stop)

    def draw_sky(self, thing: Thing, bone: int, luminosity: float, diffuse: float) -> None:
        self._stage.bind()
        for batch, count, offset in self._nearest_runs(thing):
            program = self._use(batch, _SKY | _COPIES)
            gl.glUniform1i(program["first_bone"], bone)
            gl.glUniform2f(program["sky_levels"], luminosity, diffuse)
            gl.glDrawElements(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset)

    def draw_copies(self, thing: Thing, bones: slice) -> None:
        """A blended copy of a thing of one part for each of some bones."""
        self._stage.bind()
        for batch, count, offset in self._nearest_runs(thing):
            gl.glUniform1i(self._use(batch, _COPIES)["first_bone"], bones.start)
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
