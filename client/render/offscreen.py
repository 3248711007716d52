"""Drawing into memory, and reading a picture back."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from PIL import Image

from client.render import gl
from client.render.context import GraphicsError, ensure_context
from client.render.gl_objects import delete, generate, integer

LARGEST_SIDE = 8192


class Offscreen:
    """A frame buffer with depth and stencil. It uses the open window's context, or makes a hidden one."""

    def __init__(self, width: int, height: int) -> None:
        ensure_context()
        largest = min(LARGEST_SIDE, integer(gl.GL_MAX_RENDERBUFFER_SIZE))
        if not (0 < width <= largest and 0 < height <= largest):
            raise GraphicsError(f"A picture must be 1 to {largest} pixels each way, not {width}x{height}.")
        self.size = width, height
        self._name = generate(gl.glGenFramebuffers)
        self._storage = [generate(gl.glGenRenderbuffers) for _ in range(2)]
        uses = (gl.GL_RGBA8, gl.GL_COLOR_ATTACHMENT0), (gl.GL_DEPTH24_STENCIL8, gl.GL_DEPTH_STENCIL_ATTACHMENT)
        with self.bound():
            for storage, (stored, attachment) in zip(self._storage, uses, strict=True):
                gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, storage)
                gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, stored, width, height)
                gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, storage)

    def bound(self) -> AbstractContextManager[None]:
        """Send drawing here for a while."""
        return drawing_into(self._name)

    def read(self, transparent: bool = False) -> Image.Image:
        with self.bound():
            return read_picture(*self.size, transparent)

    def close(self) -> None:
        delete(gl.glDeleteFramebuffers, self._name)
        for storage in self._storage:
            delete(gl.glDeleteRenderbuffers, storage)


@contextmanager
def drawing_into(frame_buffer: int) -> Iterator[None]:
    previous = integer(gl.GL_DRAW_FRAMEBUFFER_BINDING)
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, frame_buffer)
    try:
        yield
    finally:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, previous)


def smoothed_size(size: tuple[int, int]) -> tuple[int, int]:
    """The size at which to draw a still, so that reducing it smooths its edges. Huge ones are drawn as they are."""
    return (size[0] * 2, size[1] * 2) if 0 < min(size) <= max(size) <= LARGEST_SIDE // 4 else size


def clear(colour: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0), stencil: int = 0) -> None:
    """Wipe the bound frame buffer."""
    gl.glClearColor(*colour)
    gl.glClearStencil(stencil)
    gl.glStencilMask(0xFF)
    gl.glDepthMask(True)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT)


def read_picture(width: int, height: int, transparent: bool = False) -> Image.Image:
    """What the bound frame buffer holds (for a window, call this before it flips): RGB, or RGBA if asked."""
    pixels = (gl.GLubyte * (width * height * 4))()
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
    mode, stored = ("RGBA", "RGBa") if transparent else ("RGB", "RGBX")
    return Image.frombytes(mode, (width, height), bytes(pixels), "raw", stored, 0, -1)
