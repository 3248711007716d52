"""Drawing into a small picture that is then stretched over the view, for things too blurry to be worth every pixel."""

from collections.abc import Iterator
from contextlib import contextmanager

from client.render import gl
from client.render.gl_objects import Program, delete, generate, smooth_texture
from client.render.offscreen import drawing_into
from client.render.view import Box

_REDUCTION = 3


class Backdrop:
    def __init__(self) -> None:
        self._program = Program("backdrop")
        self._texture, self._frame_buffer = smooth_texture(), generate(gl.glGenFramebuffers)
        self._size = 0, 0

    @contextmanager
    def collecting(self, box: Box, scissors: Box) -> Iterator[None]:
        """What is blended meanwhile has no depth or stencil test; the whole of it meets them afterwards."""
        size = box[2] // _REDUCTION + 1, box[3] // _REDUCTION + 1
        with drawing_into(self._frame_buffer):
            if size != self._size:
                self._resize(size)
            gl.glViewport(0, 0, *size)
            # With a margin, since stretching reads each pixel's neighbours.
            left, bottom = ((scissors[axis] - box[axis]) // _REDUCTION - 1 for axis in (0, 1))
            gl.glScissor(left, bottom, scissors[2] // _REDUCTION + 5, scissors[3] // _REDUCTION + 5)
            gl.glClearColor(0.0, 0.0, 0.0, 0.0)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            yield
        gl.glViewport(*box)
        gl.glScissor(*scissors)
        self._program.use()
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)

    def _resize(self, size: tuple[int, int]) -> None:
        self._size = size
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        # Sixteen bits, so that faint layers add no bands.
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA16, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_SHORT, None)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self._texture, 0)

    def close(self) -> None:
        self._program.close()
        delete(gl.glDeleteFramebuffers, self._frame_buffer)
        delete(gl.glDeleteTextures, self._texture)
