"""What a frame of the 3D world costs, in a town as heavy as Holtburg with 200 animated people in view.

python -m benchmarks.frame [KILOMETRES]

A frame is the simulation of the world and the drawing of it. *Python* is the main thread's CPU time outside OpenGL's
draw, clear and flush calls, in which a software driver does its vertex work. *Alone* is the same frame's triangles,
captured from the driver, already transformed, and drawn again in the same order by one call: depth-tested and opaque,
with one mipmapped texture, and no light, fog or stencil. The *bare pose pass* is the numpy that turns each person's
animation frame into a matrix for each of its parts, and nothing else, timed between frames. Python's garbage collector
runs at its default thresholds. All figures are CPU time, over all threads, unless they say
otherwise.
"""

import ctypes
import gc
import math
import multiprocessing
import statistics
import sys
import tempfile
import time
from array import array
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PIL import Image

from benchmarks.support import heavy_town
from client.render import gl, gl_objects
from client.render.offscreen import Offscreen, clear
from client.render.painter import begin_frame
from client.render.world import WorldRenderer
from importer.dat import open_dats
from importer.scene import vectors
from importer.scene.animation import poses
from importer.scene.camera import Camera
from importer.scene.coordinates import FIRST_ROOM, outdoor_position

SIZE = (1280, 720)
CREATURES = 200
AFTERNOON = 9201.6
STRIP_METRES = 12_500
DRAW_CALLS = ("glMultiDrawElements", "glDrawElements", "glDrawElementsInstanced", "glDrawArrays")
DRIVER_CALLS = (*DRAW_CALLS, "glClear", "glFlush")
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
        setattr(gl, name, partial(wrapper, function))
    try:
        yield
    finally:
        vars(gl).update(originals)


class FrameTimer:
    """Draws frames, and keeps the draw calls and milliseconds of each."""

    def __init__(self, renderer, folk, size=SIZE):
        self.renderer, self.folk, self.size = renderer, folk, size
        self.now = AFTERNOON
        self.calls, self.simulation, self.python, self.whole, self.wall = (array("f") for _ in range(5))

    def frame(self, camera, rasterise=True):
        self.now += 1 / 60
        spent, called, draws = [], [], [getattr(gl, name) for name in DRAW_CALLS]

        def timed(function, *arguments):
            began = time.thread_time()
            if rasterise:
                function(*arguments)
            called.append(function)
            spent.append(time.thread_time() - began)

        with wrapped(DRIVER_CALLS, timed):
            wall, whole, python = time.perf_counter(), time.process_time(), time.thread_time()
            actors = self.folk.frame()
            self.simulation.append((time.thread_time() - python) * 1000)
            self.renderer.draw(camera, actors, self.now, (0, 0, *self.size), began=wall)
            self.python.append((time.thread_time() - python - sum(spent)) * 1000)
            gl.glFinish()
        self.whole.append((time.process_time() - whole) * 1000)
        self.wall.append((time.perf_counter() - wall) * 1000)
        self.calls.append(sum(function in draws for function in called))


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


def capture(meter, camera):
    """The corners of every triangle of a frame, as the vertex shaders leave them."""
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
        meter.renderer.draw(camera, meter.folk.world.actors(), meter.now, (0, 0, *SIZE))
    buffer.close()
    return np.concatenate(pieces)


@contextmanager
def plain_drawing(corners):
    """Gives a function that draws the triangles alone and says how many milliseconds that took."""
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


def bare_pose_pass(dats, actors):
    """Returns a function that poses the animated actors and gives its milliseconds, and the number of parts."""
    actors = [actor for actor in actors if actor.animation_id]
    bank, ids = poses.AnimationBank(dats), [actor.animation_id for actor in actors]
    frames = np.array([actor.frame for actor in actors])
    roots = np.array([(*actor.origin, *actor.rotation) for actor in actors], np.float32).T.copy()
    counts = bank.lookup(ids, frames).part_counts
    owners, parts = np.arange(len(actors)).repeat(counts), np.concatenate([np.arange(count) for count in counts])
    rest, scales = np.zeros((len(parts), 7), np.float32), np.ones((3, len(parts)), np.float32)

    def pose():
        began = time.thread_time()
        local = bank.sample(bank.lookup(ids, frames), owners, parts, rest)
        np.ascontiguousarray(poses.matrices(poses.compose(roots.take(owners, axis=1), 1.0, local), scales))
        return (time.thread_time() - began) * 1000

    return pose, len(parts)


@contextmanager
def full_collections():
    """Gives a list that gains the milliseconds of each full garbage collection."""
    pauses = []

    def note(phase, info):
        if info["generation"] == 2:
            now = time.thread_time() * 1000
            pauses.append(now if phase == "start" else now - pauses.pop())

    gc.callbacks.append(note)
    try:
        yield pauses
    finally:
        gc.callbacks.remove(note)


def still_view(name, renderer, folk, camera, people):
    """With nothing left to load, for the eye or for collision. `journey` times the frames that load."""
    folk.carry_player(*heavy_town.ARRIVAL)
    folk.gather(people)
    folk.run(0.5)
    body = folk.world.player.entity.body
    folk.world.space.prepare(body.cell, body.point, math.inf)
    renderer.load(camera, folk.frame(), AFTERNOON, SIZE[0] / SIZE[1])
    meter, alone, posing = FrameTimer(renderer, folk), [], []
    pose, parts = bare_pose_pass(folk.world.landscape.dats, folk.world.actors())
    meter.frame(camera)
    corners = capture(meter, camera)
    with plain_drawing(corners) as draw_alone:
        for _ in range(30):
            meter.frame(camera)
            posing.append(pose())
            alone.append(draw_alone())
    figures = meter.simulation, meter.python, meter.whole, meter.wall, alone, posing
    simulation, python, whole, wall, baseline, posed = map(statistics.median, figures)
    print(
        f"{name}, {people} people: {len(corners) // 3:,} triangles, {max(meter.calls):.0f} draw calls, "
        f"Python {python:.1f} ms ({simulation:.1f} simulating), "
        + (f"bare pose pass of {parts:,} parts {posed:.2f} ms, ratio {python / posed:.1f}; " if people else "")
        + f"whole frame {whole:.0f} ms ({wall:.0f} on the clock), alone {baseline:.0f} ms, ratio {whole / baseline:.2f}"
    )


def arrival(name, renderer, folk, camera):
    meter = FrameTimer(renderer, folk)
    while renderer.arriving or not meter.calls:
        meter.frame(camera)
    print(f"arrival, {name}: {len(meter.calls)} slow frames and {sum(meter.python) / 1000:.1f} s of Python")


def journey(name, renderer, folk, places):
    """Carry the player and the camera through some places, one to a frame. Few frames are rasterised."""
    meter = FrameTimer(renderer, folk, (160, 90))
    with full_collections() as pauses:
        for step, (cell, (x, y, z)) in enumerate(places):
            folk.carry_player(cell, (x, y, z))
            heading = vectors.from_heading(90 + 60 * math.sin(step / 100))
            meter.frame(Camera(cell, (x, y, z + 3), heading), step % 20 == 0)
    if not (python := sorted(meter.python)):
        return
    median = statistics.median(python)
    print(
        f"{name}: Python median {median:.1f} ms, 99% {python[len(python) * 99 // 100]:.1f} ms, "
        f"worst {python[-1]:.1f} ms, {sum(cost > 3 * median for cost in python)} of {len(python)} frames over "
        f"3 times the median; {len(pauses)} full collections, the longest {max(pauses, default=0):.0f} ms; "
        f"at most {max(meter.calls):.0f} draw calls"
    )


def long_walk(renderer, folk, kilometres):
    """At 30 m/s, twice a fast run, up and down a strip of towns, in each of which a new crowd is sent at once."""
    memory = [resident_megabytes()]

    def places():
        last_town = 0
        for step in range(int(kilometres * 2000)):
            east = STRIP_METRES - abs(step / 2 % (2 * STRIP_METRES) - STRIP_METRES)
            cell, (x, y, _) = outdoor_position(SQUARE.cell, (84.0 + east, 22.0, 0.0))
            if (town := ((cell >> 24) - 0xA8) // 3) != last_town:
                folk.invite(CREATURES, last_town := town)
                memory.append(resident_megabytes())
            yield cell, (x, y, folk.world.landscape.block(cell >> 16).terrain.height_at(x, y))

    journey(f"walk of {kilometres:g} km", renderer, folk, places())
    print("  resident MB on entering each town:", *memory)


def cold_town(folder):
    """Everything is decoded for the first time, on an ordinary frame's budget and not behind portal space."""
    no_arrival = patch("client.render.world._LONGEST_ARRIVAL_FRAMES", 0)
    with open_dats(folder) as dats, Offscreen(*SIZE).bound(), no_arrival:
        gc.freeze()  # As `open_frontend` does.
        folk = heavy_town.SimulatedCrowd(dats)
        folk.frame()
        folk.invite(CREATURES)
        # With dats of its own, the renderer gains nothing from what collision has read.
        with open_dats(folder) as unread, closing(WorldRenderer(unread)) as renderer:
            journey("town streamed in from cold", renderer, folk, [heavy_town.ARRIVAL] * 2500)


def labyrinth(renderer, folk):
    """Down a gallery of the 4,213-cell block at 15 m/s."""
    first = heavy_town.LABYRINTH << 16 | FIRST_ROOM
    steps = [step / 4 for step in range((heavy_town.GALLERY_CELLS - 1) * 20)]
    places = [(first + 2 * int((x + 4.2) // 10) + ((x + 4.2) % 10 > 8.4), (x, 0.0, 0.0)) for x in steps]
    folk.gather(0)
    folk.carry_player(*places[0])
    arrival("dungeon", renderer, folk, Camera(first, (0.0, 0.0, 3.0), vectors.from_heading(90)))
    journey("dungeon", renderer, folk, places)


def resident_megabytes():
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * 4096 >> 20 if status.exists() else "?"


@contextmanager
def town(folder):
    """A renderer and a crowd, just after arrival."""
    with open_dats(folder) as dats, Offscreen(*SIZE).bound():
        gc.freeze()  # As `open_frontend` does.
        folk = heavy_town.SimulatedCrowd(dats)
        folk.gather(CREATURES)
        with wrapped(["glLinkProgram"], link_for_capture):
            renderer = WorldRenderer(dats, folk.world.landscape)
        arrival("town", renderer, folk, SQUARE)
        print(f"  {renderer.scene.textures.bytes >> 20} MB of textures, {resident_megabytes()} MB resident")
        yield renderer, folk


def still_views(folder):
    with town(folder) as (renderer, folk):
        print(ctypes.string_at(gl.glGetString(gl.GL_RENDERER)).decode())
        for name, camera, people in ("square", SQUARE, CREATURES), ("inn", INN, CREATURES), ("square", SQUARE, 0):
            still_view(name, renderer, folk, camera, people)


def travels(folder, kilometres):
    with town(folder) as (renderer, folk):
        long_walk(renderer, folk, kilometres)
        labyrinth(renderer, folk)
        still_view("square after all that", renderer, folk, SQUARE, CREATURES)


def main(kilometres):
    with tempfile.TemporaryDirectory() as folder:
        # Each has a process of its own, so that no one's memory is counted against another.
        for part in heavy_town.build, still_views, cold_town, partial(travels, kilometres=kilometres):
            process = multiprocessing.get_context("spawn").Process(target=part, args=(Path(folder),))
            process.start()
            process.join()
            if process.exitcode:
                sys.exit(1)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 4.0)
