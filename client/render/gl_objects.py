"""Thin wrappers for OpenGL's programs, buffers and textures."""

import ctypes
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from client.render import gl
from client.render.context import GraphicsError

INDEX_BYTES = _COUNT_BYTES = 4
_ANISOTROPY = 0x84FE
_SOFTWARE_RENDERERS = (b"llvmpipe", b"softpipe", b"SwiftShader", b"Software")


def generate(generator: Callable[..., None]) -> int:
    name = ctypes.c_uint()
    generator(1, ctypes.byref(name))
    return name.value


def delete(deleter: Callable[..., None], name: int) -> None:
    deleter(1, ctypes.byref(ctypes.c_uint(name)))


def integer(parameter: int) -> int:
    value = ctypes.c_int()
    gl.glGetIntegerv(parameter, ctypes.byref(value))
    return value.value


@cache
def is_software() -> bool:
    renderer = ctypes.string_at(gl.glGetString(gl.GL_RENDERER))
    return any(name in renderer for name in _SOFTWARE_RENDERERS)


class Program:
    """The two stages of `shaders/<name>.glsl`, compiled with some macros defined."""

    def __init__(self, name: str, *macros: str) -> None:
        shaders = files(__package__) / "shaders"
        source = "".join((shaders / f"{part}.glsl").read_text("utf-8") for part in ("view", name))
        self.name = gl.glCreateProgram()
        for stage, kind in (("VERTEX", gl.GL_VERTEX_SHADER), ("FRAGMENT", gl.GL_FRAGMENT_SHADER)):
            header = "#version 330 core\n" + "".join(f"#define {macro}\n" for macro in (stage, *macros))
            shader = compile_shader(kind, header + source)
            gl.glAttachShader(self.name, shader)
            gl.glDeleteShader(shader)
        gl.glLinkProgram(self.name)
        _check(self.name, gl.glGetProgramiv, gl.GL_LINK_STATUS, gl.glGetProgramInfoLog)
        self._locations: dict[str, int] = {}
        self.use()
        for unit, sampler in enumerate(("colours", "lookup")):
            gl.glUniform1i(self[sampler], unit)

    def use(self) -> None:
        gl.glUseProgram(self.name)

    def __getitem__(self, uniform: str) -> int:
        if uniform not in self._locations:
            self._locations[uniform] = gl.glGetUniformLocation(self.name, uniform.encode())
        return self._locations[uniform]

    def close(self) -> None:
        gl.glDeleteProgram(self.name)


def compile_shader(kind: int, source: str) -> int:
    shader: int = gl.glCreateShader(kind)
    text = ctypes.cast(ctypes.create_string_buffer(source.encode()), ctypes.POINTER(ctypes.c_char))
    gl.glShaderSource(shader, 1, ctypes.byref(text), None)
    gl.glCompileShader(shader)
    _check(shader, gl.glGetShaderiv, gl.GL_COMPILE_STATUS, gl.glGetShaderInfoLog)
    return shader


def _check(name: int, query: Callable[..., None], status: int, read_log: Callable[..., None]) -> None:
    succeeded = ctypes.c_int()
    query(name, status, ctypes.byref(succeeded))
    if not succeeded.value:
        log = ctypes.create_string_buffer(2000)
        read_log(name, len(log), None, log)
        raise GraphicsError(f"The graphics driver refused a shader: {log.value.decode(errors='replace').strip()}")


class Buffer:
    """GPU memory holding items of one numpy type."""

    def __init__(self, dtype: np.dtype[Any], capacity: int) -> None:
        self.item_size = dtype.itemsize
        self.capacity = capacity
        self.name = self._allocate()

    def _allocate(self) -> int:
        name = generate(gl.glGenBuffers)
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, name)
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, self.capacity * self.item_size, None, gl.GL_DYNAMIC_DRAW)
        return name

    def reserve(self, capacity: int) -> bool:
        """Grow if need be, keeping the contents. True means that `name` changed and must be attached again."""
        if capacity <= self.capacity:
            return False
        old_name, old_bytes = self.name, self.capacity * self.item_size
        self.capacity = max(capacity, self.capacity * 3 // 2)
        self.name = self._allocate()
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, old_name)
        gl.glCopyBufferSubData(gl.GL_COPY_READ_BUFFER, gl.GL_COPY_WRITE_BUFFER, 0, 0, old_bytes)
        gl.glFinish()  # Or NVIDIA's driver lets the copy land on top of the next write.
        delete(gl.glDeleteBuffers, old_name)
        return True

    def write(self, first: int, items: NDArray[Any]) -> None:
        items = np.ascontiguousarray(items)
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.name)
        gl.glBufferSubData(gl.GL_COPY_WRITE_BUFFER, first * self.item_size, items.nbytes, items.ctypes.data)

    def close(self) -> None:
        delete(gl.glDeleteBuffers, self.name)


def attach_vertices(vertex_array: int, buffer: Buffer, layout: np.dtype[Any]) -> None:
    """Feed field n of a structured type to attribute location n. Every field arrives as unnormalised floats."""
    gl_types = {"f4": gl.GL_FLOAT, "i1": gl.GL_BYTE, "u1": gl.GL_UNSIGNED_BYTE}
    gl.glBindVertexArray(vertex_array)
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer.name)
    for location, (field, offset, *_) in enumerate((layout.fields or {}).values()):
        size = field.shape[0] if field.shape else 1
        gl.glEnableVertexAttribArray(location)
        gl.glVertexAttribPointer(location, size, gl_types[field.base.str[1:]], False, layout.itemsize, offset)


class Ranges:
    """One or more runs of triangles, given as places in the bound buffer of 32-bit indices."""

    def __init__(self, firsts: NDArray[np.int32], counts: NDArray[np.int32]) -> None:
        self._offsets = firsts.astype(np.uintp) * np.uintp(INDEX_BYTES)
        self._address: int = self._offsets.ctypes.data
        self._first_count = ctypes.c_int.from_buffer(counts.data)

    def draw(self, start: int, stop: int) -> None:
        """Some of them, in one call."""
        counts = ctypes.byref(self._first_count, start * _COUNT_BYTES)
        offsets = self._address + start * self._offsets.itemsize
        gl.glMultiDrawElements(gl.GL_TRIANGLES, counts, gl.GL_UNSIGNED_INT, offsets, stop - start)


def smooth_texture() -> int:
    """An empty, bound 2D texture that is filtered, has no mipmaps and does not repeat."""
    name = generate(gl.glGenTextures)
    gl.glBindTexture(gl.GL_TEXTURE_2D, name)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
    for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)
    return name


class SoftwareFilter(Enum):
    """How a software rasteriser, which pays for every texel that it reads, filters when shrinking and enlarging."""

    SMOOTH = "GL_LINEAR_MIPMAP_NEAREST", "GL_LINEAR"
    SMOOTH_UP_CLOSE = "GL_NEAREST_MIPMAP_NEAREST", "GL_LINEAR"
    UNFILTERED = "GL_NEAREST", "GL_NEAREST"


class TextureArray:
    """Square, mipmapped layers of one size, in Pillow mode RGBa (premultiplied) or L."""

    def __init__(
        self,
        size: int,
        layers: int,
        mode: str = "RGBa",
        repeat: bool = True,
        software_filter: SoftwareFilter = SoftwareFilter.SMOOTH,
    ) -> None:
        self.size = size
        self.name = generate(gl.glGenTextures)
        self._format = gl.GL_RED if mode == "L" else gl.GL_RGBA
        stored = gl.GL_R8 if mode == "L" else gl.GL_RGBA8
        target = gl.GL_TEXTURE_2D_ARRAY
        self.bind()
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(target, axis, gl.GL_REPEAT if repeat else gl.GL_CLAMP_TO_EDGE)
        if is_software():
            shrunk, enlarged = (getattr(gl, name) for name in software_filter.value)
            gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, shrunk)
            gl.glTexParameteri(target, gl.GL_TEXTURE_MAG_FILTER, enlarged)
        else:
            gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
            gl.glTexParameterf(target, _ANISOTROPY, 8.0)
            gl.glGetError()  # Anisotropy is an extension; a driver without it only sets this flag.
        # Told the filter first, a driver makes room for all levels at once, and need not copy them later.
        for level in range(size.bit_length()):
            side = size >> level
            gl.glTexImage3D(target, level, stored, side, side, layers, 0, self._format, gl.GL_UNSIGNED_BYTE, None)

    def bind(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D_ARRAY, self.name)

    def write(self, layer: int, image: Image.Image) -> None:
        self.bind()
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        for level, reduced in enumerate(_mipmaps(image, self.size)):
            where = (level, 0, 0, layer, *reduced.size, 1)
            gl.glTexSubImage3D(gl.GL_TEXTURE_2D_ARRAY, *where, self._format, gl.GL_UNSIGNED_BYTE, reduced.tobytes())

    def close(self) -> None:
        delete(gl.glDeleteTextures, self.name)


def resized(image: Image.Image, width: int, height: int) -> Image.Image:
    size = width, height
    return image if image.size == size else image.resize(size, Image.Resampling.BILINEAR, reducing_gap=1.0)


def _mipmaps(image: Image.Image, size: int) -> Iterable[Image.Image]:
    yield (image := resized(image, size, size))
    while image.width > 1:
        image = image.reduce(2)
        yield image
