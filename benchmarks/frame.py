"""What a frame of the 3D world costs, in a town as heavy as Holtburg with 200 animated people in view.

python -m benchmarks.frame [KILOMETRES]

*Python* is the main thread's CPU time outside OpenGL's draw and clear calls, in which a software driver does its
vertex work. *Alone* is the same frame's triangles, captured from the driver, already transformed, and drawn again by
one call with one texture. All figures are CPU time unless they say otherwise.
"""

import ctypes
import math
import multiprocessing
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import heavy_town
from client.render import gl, objects
from client.render.jobs import rare_full_collections
from client.render.offscreen import Offscreen, clear
from client.render.painter import begin_frame
from client.render.world import WorldRenderer
from importer.dat import open_dats
from importer.scene import frames
from importer.scene.camera import Camera
from importer.scene.coordinates import outdoor_position
from importer.scene.landscape import Landscape

SIZE = (1280, 720)
CREATURES = 200
AFTERNOON = 9201.6
DRAW_CALLS = ("glMultiDrawElements", "glDrawElements", "glDrawElementsInstanced", "glDrawArrays")
SQUARE = Camera.looking_at(0xA9B40019, (84.0, 1.0, 98.0), (92.0, 36.0, 95.0))
INN = Camera.looking_at(0xA9B40155, (108.0, 34.0, 96.0), (97.0, 36.0, 95.3))
_CAPTURED = np.dtype([("position", "f4", 4), ("texel", "f4", 2)])
_PLAIN_SHADERS = {
    "GL_VERTEX_SHADER": """layout(location = 0) in vec4 position; layout(location = 1) in vec2 texel; out vec2 uv;
        void main() { gl_Position = position; uv = texel; }""",
    "GL_FRAGMENT_SHADER": """uniform sampler2DArray colours; in vec2 uv; out vec4 colour;
        void main() { colour = texture(colours, vec3(uv, 0)); }""",
}


@contextmanager
def wrapped(names, wrapper):
    """Route some OpenGL functions through `wrapper(function, *arguments)`."""
    originals = {name: getattr(gl, name) for name in names}
    for name, function in originals.items():
        setattr(gl, name, lambda *arguments, function=function: wrapper(function, *arguments))
    try:
        yield
    finally:
        vars(gl).update(originals)


class Meter:
    """Draws frames, and keeps the draw calls and milliseconds of each."""

    def __init__(self, renderer, size=SIZE):
        self.renderer, self.size = renderer, size
        self.now = AFTERNOON
        self.calls, self.python, self.whole, self.wall = [], [], [], []

    def frame(self, camera, actors, rasterise=True):
        self.now += 1 / 60
        for actor in actors:
            actor.frame = (self.now * 30 + actor.guid) % 16
        spent = []

        def timed(function, *arguments):
            began = time.thread_time()
            if rasterise:
                function(*arguments)
            spent.append(time.thread_time() - began)

        with wrapped((*DRAW_CALLS, "glClear"), timed):
            wall, whole, python = time.perf_counter(), time.process_time(), time.thread_time()
            self.renderer.draw(camera, actors, self.now, (0, 0, *self.size))
            self.python.append((time.thread_time() - python - sum(spent)) * 1000)
            gl.glFinish()
        self.whole.append((time.process_time() - whole) * 1000)
        self.wall.append((time.perf_counter() - wall) * 1000)
        self.calls.append(len(spent) - 1)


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


def capture(meter, camera, actors):
    """The corners of every triangle of a frame, as the vertex shaders leave them."""
    buffer, query, pieces = objects.Buffer(_CAPTURED, 3 << 19), objects.generate(gl.glGenQueries), []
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
        meter.renderer.draw(camera, actors, meter.now, (0, 0, *SIZE))
    buffer.close()
    return np.concatenate(pieces)


@contextmanager
def plain_drawing(corners):
    """Gives a function that draws the triangles alone and says how many milliseconds that took."""
    _, firsts, inverse = np.unique(corners.view(f"V{_CAPTURED.itemsize}"), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    vertices, indices = objects.Buffer(_CAPTURED, len(firsts)), objects.Buffer(np.dtype("u4"), len(corners))
    vertices.write(0, corners[firsts[order]])
    indices.write(0, np.argsort(order)[inverse].astype("u4"))
    vertex_array, program = objects.generate(gl.glGenVertexArrays), gl.glCreateProgram()
    objects.attach_vertices(vertex_array, vertices, _CAPTURED)
    gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, indices.name)
    for stage, source in _PLAIN_SHADERS.items():
        gl.glAttachShader(program, objects.compile_shader(getattr(gl, stage), "#version 330 core\n" + source))
    gl.glLinkProgram(program)
    texture = objects.TextureArray(256, 1)
    texture.write(0, Image.effect_noise((256, 256), 64).convert("RGBA").convert("RGBa"))

    def draw():
        began = time.process_time()
        begin_frame()
        clear()
        gl.glUseProgram(program)
        gl.glBindVertexArray(vertex_array)
        texture.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, len(corners), gl.GL_UNSIGNED_INT, 0)
        gl.glFinish()
        return (time.process_time() - began) * 1000

    yield draw
    for owned in (vertices, indices, texture):
        owned.close()


def still_view(name, renderer, camera, actors):
    renderer.load(camera, actors, AFTERNOON, SIZE[0] / SIZE[1])
    meter, alone = Meter(renderer), []
    meter.frame(camera, actors)
    corners = capture(meter, camera, actors)
    with plain_drawing(corners) as draw_alone:
        for _ in range(24):
            meter.frame(camera, actors)
            alone.append(draw_alone())
    python, whole, wall, baseline = map(statistics.median, (meter.python, meter.whole, meter.wall, alone))
    print(
        f"{name}: {len(corners) // 3:,} triangles, {max(meter.calls)} draw calls, Python {python:.1f} ms, whole frame "
        f"{whole:.0f} ms ({wall:.0f} on the clock), alone {baseline:.0f} ms, ratio {whole / baseline:.2f}"
    )


def arrival(renderer, actors):
    meter = Meter(renderer)
    while renderer.arriving or not meter.calls:
        meter.frame(SQUARE, actors)
    print(f"arrival: {len(meter.calls)} slow frames and {sum(meter.python) / 1000:.1f} s of Python")


def long_walk(dats, renderer, kilometres):
    """East through town after town at 30 m/s, twice a fast run, with a new crowd in each. Few frames are rasterised."""
    landscape, meter, actors, memory, last_town = Landscape(dats), Meter(renderer, (160, 90)), [], [], None
    steps = int(kilometres * 2000)
    for step in range(steps):
        cell, (x, y, _) = outdoor_position(SQUARE.cell, (84.0 + step / 2, 22.0, 0.0))
        eye = x, y, landscape.block(cell >> 16).terrain.height_at(x, y) + 3
        if (town := ((cell >> 24) - 0xA8) // 3) != last_town:
            last_town, actors = town, heavy_town.crowd(dats, CREATURES, seed=town + 1)
            for actor in actors:
                actor.cell += 3 * town << 24
            memory.append(resident_megabytes())
        meter.frame(Camera(cell, eye, frames.from_heading(90 + 60 * math.sin(step / 100))), actors, step % 20 == 0)
    python = sorted(meter.python)
    print(
        f"walk of {kilometres:g} km: Python median {statistics.median(python):.1f} ms, "
        f"99% {python[steps * 99 // 100]:.1f} ms, "
        f"worst {python[-1]:.1f} ms, {sum(cost > 10 for cost in python)} of {steps} frames over 10 ms; "
        f"at most {max(meter.calls)} draw calls"
    )
    print("  resident MB on entering each town:", *memory)


def resident_megabytes():
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * 4096 >> 20 if status.exists() else "?"


def main(kilometres):
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, so that its memory is not counted.
        builder = multiprocessing.get_context("spawn").Process(target=heavy_town.build, args=(Path(folder),))
        builder.start()
        builder.join()
        with open_dats(folder) as dats, Offscreen(*SIZE).bound(), rare_full_collections():
            print(ctypes.string_at(gl.glGetString(gl.GL_RENDERER)).decode())
            actors = heavy_town.crowd(dats, CREATURES)
            with wrapped(["glLinkProgram"], link_for_capture):
                renderer = WorldRenderer(dats)
                arrival(renderer, actors)
                print(f"  {renderer.stage.textures.bytes >> 20} MB of textures, {resident_megabytes()} MB resident")
                if kilometres:
                    long_walk(dats, renderer, kilometres)
                still_view(f"square, {CREATURES} people", renderer, SQUARE, actors)
                still_view("square, empty", renderer, SQUARE, [])
                still_view("inn", renderer, INN, actors)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 4.0)
