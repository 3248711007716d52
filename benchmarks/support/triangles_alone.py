"""A frame's triangles, captured from the driver and drawn again as plainly as can be."""

import ctypes
import time
from contextlib import contextmanager

import numpy as np
from PIL import Image

from benchmarks.support.gl_calls import DRAW_CALLS, wrapped
from client.render import gl, gl_objects
from client.render.offscreen import clear
from client.render.painter import begin_frame

_CAPTURED = np.dtype([("position", "f4", 4), ("texel", "f4", 2)])
_PLAIN_SHADERS = {
    "GL_VERTEX_SHADER": """layout(location = 0) in vec4 position; layout(location = 1) in vec2 texel; out vec2 uv;
        void main() { gl_Position = position; uv = texel; }""",
    "GL_FRAGMENT_SHADER": """uniform sampler2DArray colours; in vec2 uv; out vec4 colour;
        void main() { colour = texture(colours, vec3(uv, 0)); }""",
}


def link_for_capture(link, program):
    names = (ctypes.c_char_p * 2)(b"gl_Position", b"texel")
    for count in (2, 0):  # Portals have no texel, and are not part of the picture.
        pointer = ctypes.cast(names, ctypes.POINTER(ctypes.POINTER(ctypes.c_char)))
        gl.glTransformFeedbackVaryings(program, count, pointer, gl.GL_INTERLEAVED_ATTRIBS)
        link(program)
        linked = ctypes.c_int()
        gl.glGetProgramiv(program, gl.GL_LINK_STATUS, ctypes.byref(linked))
        if linked.value:
            return


def capture(draw):
    """The corners of every triangle that `draw` draws, as the vertex shaders leave them."""
    buffer, query, pieces = gl_objects.Buffer(_CAPTURED, 3 << 19), gl_objects.generate(gl.glGenQueries), []
    gl.glBindBufferBase(gl.GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer.name)

    def captured(function, *arguments):
        gl.glBeginQuery(gl.GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query)
        gl.glBeginTransformFeedback(gl.GL_TRIANGLES)
        function(*arguments)
        gl.glEndTransformFeedback()
        gl.glEndQuery(gl.GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN)
        count = ctypes.c_uint()
        gl.glGetQueryObjectuiv(query, gl.GL_QUERY_RESULT, ctypes.byref(count))
        pieces.append(corners := np.zeros(count.value * 3, _CAPTURED))
        gl.glGetBufferSubData(gl.GL_TRANSFORM_FEEDBACK_BUFFER, 0, corners.nbytes, corners.ctypes.data)

    with wrapped(DRAW_CALLS[:3], captured):
        draw()
    buffer.close()
    return np.concatenate(pieces)


@contextmanager
def plain_drawing(corners):
    """Gives a function that draws the triangles alone and gives the milliseconds, of CPU and on the clock."""
    _, firsts, inverse = np.unique(corners.view(f"V{_CAPTURED.itemsize}"), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    vertices, indices = gl_objects.Buffer(_CAPTURED, len(firsts)), gl_objects.Buffer(np.dtype("u4"), len(corners))
    vertices.write(0, corners[firsts[order]])
    indices.write(0, np.argsort(order)[inverse].astype("u4"))
    vertex_array, program = gl_objects.generate(gl.glGenVertexArrays), gl.glCreateProgram()
    gl_objects.attach_vertices(vertex_array, vertices, _CAPTURED)
    gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, indices.name)
    for stage, source in _PLAIN_SHADERS.items():
        gl.glAttachShader(program, gl_objects.compile_shader(getattr(gl, stage), "#version 330 core\n" + source))
    gl.glLinkProgram(program)
    texture = gl_objects.TextureArray(256, 1)
    texture.write(0, Image.effect_noise((256, 256), 64).convert("RGBA").convert("RGBa"))

    def draw():
        began, on_the_clock = time.process_time(), time.perf_counter()
        begin_frame()
        clear()
        gl.glUseProgram(program)
        gl.glBindVertexArray(vertex_array)
        texture.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, len(corners), gl.GL_UNSIGNED_INT, 0)
        gl.glFinish()
        return (time.process_time() - began) * 1000, (time.perf_counter() - on_the_clock) * 1000

    yield draw
    for owned in (vertices, indices, texture):
        owned.close()
