"""Stencil masks for the portals between indoor cells and the outdoors.

Terrain has no holes: it runs through cellars and lies in the plane of ground floors. So each opening that is in view
marks its pixels in the stencil buffer and pushes their depth to infinity, and the other side is drawn only there.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from client.render import gl
from client.render.gl_objects import Buffer, Program, attach_vertices, delete, generate
from importer.scene.coordinates import block_offset
from importer.scene.interiors.portal_visibility import OutsidePortal
from importer.scene.interiors.rooms import PORTAL_CORNER, PORTAL_HEAD

#: Stencil bits: the outdoors shows here; terrain was drawn here; a doorway leads back indoors here.
OPEN, LAND, DOORWAY = 1, 2, 4
_BEHIND, _IN_FRONT = (0.05, 8.0), (-0.05, -8.0)
_CORNER = np.dtype([("position", "f4", 3)])


def only_where(present: int, absent: int = 0, mark: int = 0) -> None:
    """Draw only on pixels that have some stencil bits and lack others, and give them the bits `mark`."""
    gl.glEnable(gl.GL_STENCIL_TEST)
    gl.glStencilFunc(gl.GL_EQUAL, present | mark, present | absent)
    gl.glStencilMask(mark)
    gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE if mark else gl.GL_KEEP)


def everywhere() -> None:
    gl.glDisable(gl.GL_STENCIL_TEST)


@lru_cache(maxsize=512)
def _fan(packed_portal: bytes, block: int, anchor: int) -> bytes:
    """A portal's triangles, as the GPU takes them."""
    east, north, _ = block_offset(block, anchor)
    corners = PORTAL_CORNER.iter_unpack(packed_portal[PORTAL_HEAD.size :])
    first, *others = ((x + east, y + north, z) for x, y, z in corners)
    return np.array([(first, *pair) for pair in pairwise(others)], np.float32).tobytes()


class Openings:
    def __init__(self) -> None:
        self._program = Program("opening")
        self._corners = Buffer(_CORNER, 1024)
        self._vertex_array = generate(gl.glGenVertexArrays)
        attach_vertices(self._vertex_array, self._corners, _CORNER)

    def cut(self, openings: Sequence[OutsidePortal], anchor: int, *, from_within: bool) -> None:
        """Open their unhidden pixels: from within to the outdoors, painted as fog; from without to the rooms."""
        within, mark = (0, OPEN) if from_within else (OPEN, DOORWAY)
        fans = b"".join([_fan(portal.packed, cell >> 16, anchor) for cell, portal in openings])
        corners = np.frombuffer(fans, _CORNER)
        if self._corners.reserve(len(corners)):
            attach_vertices(self._vertex_array, self._corners, _CORNER)
        self._corners.write(0, corners)
        gl.glBindVertexArray(self._vertex_array)
        self._program.use()
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glEnable(gl.GL_DEPTH_CLAMP)  # The eye may be nearer to a doorway than the near plane is.
        gl.glColorMask(False, False, False, False)
        gl.glDepthMask(False)
        only_where(within, mark=mark)
        # Of what lies in its very plane, an opening loses to a window's bars and beats the ground around a hatch.
        gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
        gl.glPolygonOffset(*(_BEHIND if from_within else _IN_FRONT))
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(corners))
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)

        gl.glColorMask(*[from_within] * 4)
        gl.glDepthMask(True)
        gl.glDepthFunc(gl.GL_ALWAYS)
        gl.glDepthRange(1.0, 1.0)
        only_where(mark)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(corners))

        gl.glDepthRange(0.0, 1.0)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glColorMask(True, True, True, True)
        gl.glDisable(gl.GL_DEPTH_CLAMP)
        gl.glEnable(gl.GL_CULL_FACE)

    def close(self) -> None:
        self._program.close()
        self._corners.close()
        delete(gl.glDeleteVertexArrays, self._vertex_array)
