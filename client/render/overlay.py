"""Draws painted 2D images, such as the interface's windows, over the world."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from client.render import gl
from client.render.gl_objects import Program, delete, generate, smooth_texture


class OverlayImage(NamedTuple):
    """An RGBA image at a place, in interface pixels from the top left."""

    #: Names the texture that is kept from frame to frame.
    key: Hashable
    #: The image is uploaded again only when this differs from last frame's.
    version: int
    image: Image.Image
    x: float
    y: float
    opacity: float = 1.0
    #: The size to stretch to, if not the image's own.
    size: tuple[float, float] | None = None


@dataclass(slots=True)
class _Texture:
    name: int
    version: int | None = None
    size: tuple[int, int] = (0, 0)


class Overlay:
    def __init__(self) -> None:
        self._program = Program("overlay")
        self._no_vertices = generate(gl.glGenVertexArrays)
        self._textures: dict[Hashable, _Texture] = {}
        self.uploads = 0

    def draw(self, sprites: Iterable[OverlayImage], frame_size: tuple[int, int], scale: float = 1.0) -> None:
        """Draw back to front; call once a frame, since textures that go unused are dropped.

        At a whole-number scale every pixel is reproduced exactly; at others, only pixel edges are smoothed.
        """
        for feature in (gl.GL_DEPTH_TEST, gl.GL_STENCIL_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST):
            gl.glDisable(feature)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glViewport(0, 0, *frame_size)
        gl.glBindVertexArray(self._no_vertices)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        self._program.use()
        gl.glUniform2f(self._program["frame_size"], *frame_size)
        used: dict[Hashable, _Texture] = {}
        for sprite in sprites:
            texture = used.get(sprite.key) or self._textures.pop(sprite.key, None) or _Texture(smooth_texture())
            used[sprite.key] = texture
            self._draw_sprite(sprite, texture, scale)
        self._drop_textures()
        self._textures = used

    def _draw_sprite(self, sprite: OverlayImage, texture: _Texture, scale: float) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture.name)
        if (texture.version, texture.size) != (sprite.version, sprite.image.size):
            _upload(sprite.image, resized=texture.size != sprite.image.size)
            texture.version, texture.size = sprite.version, sprite.image.size
            self.uploads += 1
        width, height = sprite.size or sprite.image.size
        rect = (round(length * scale) for length in (sprite.x, sprite.y, width, height))
        gl.glUniform4f(self._program["rect"], *rect)
        gl.glUniform1f(self._program["opacity"], sprite.opacity)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)

    def _drop_textures(self) -> None:
        while self._textures:
            delete(gl.glDeleteTextures, self._textures.popitem()[1].name)

    def close(self) -> None:
        self._drop_textures()
        self._program.close()
        delete(gl.glDeleteVertexArrays, self._no_vertices)


def _upload(image: Image.Image, resized: bool) -> None:
    # Premultiplied, so that smoothing never drags in the colour of a clear pixel.
    pixels = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, image.convert("RGBa").tobytes())
    if resized:
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *image.size, 0, *pixels)
    else:
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, *image.size, *pixels)
