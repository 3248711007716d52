"""What the benchmarks of the 3D world share: the heavy town on screen, and a timer for its frames."""

import gc
import multiprocessing
import sys
import tempfile
import time
from array import array
from contextlib import contextmanager
from pathlib import Path

from benchmarks.support import heavy_town
from benchmarks.support.gl_calls import DRAW_CALLS, DRIVER_CALLS, wrapped
from benchmarks.support.triangles_alone import link_for_capture
from client.app.garbage_collection import full_collections_by_growth
from client.render import gl
from client.render.offscreen import Offscreen
from client.render.world import WorldRenderer
from importer.dat import open_dats
from importer.scene.camera import Camera

SIZE = (1280, 720)
CREATURES = 200
AFTERNOON = 9201.6
SQUARE = Camera.looking_at(0xA9B40019, (84.0, 1.0, 98.0), (92.0, 36.0, 95.0))


class FrameTimer:
    """Draws frames, and keeps the draw calls and milliseconds of each."""

    def __init__(self, renderer, folk, size=SIZE):
        self.renderer, self.folk, self.size = renderer, folk, size
        self.now = AFTERNOON
        self.calls, self.python, self.whole, self.wall = (array("f") for _ in range(4))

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
            self.renderer.draw(camera, actors, self.now, (0, 0, *self.size), began=wall)
            self.python.append((time.thread_time() - python - sum(spent)) * 1000)
            gl.glFinish()
        self.whole.append((time.process_time() - whole) * 1000)
        self.wall.append((time.perf_counter() - wall) * 1000)
        self.calls.append(sum(function in draws for function in called))


def arrival(name, renderer, folk, camera):
    meter = FrameTimer(renderer, folk)
    while renderer.arriving or not meter.calls:
        meter.frame(camera)
    gc.collect()  # As `Display` does when the veil lifts.
    print(f"arrival, {name}: {len(meter.calls)} slow frames and {sum(meter.python) / 1000:.1f} s of Python")


def resident_megabytes():
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * 4096 >> 20 if status.exists() else "?"


@contextmanager
def town(folder):
    """A renderer and a crowd, just after arrival."""
    with open_dats(folder) as dats, Offscreen(*SIZE).bound(), full_collections_by_growth():
        folk = heavy_town.SimulatedCrowd(dats)
        folk.gather(CREATURES)
        with wrapped(["glLinkProgram"], link_for_capture):
            renderer = WorldRenderer(dats, folk.world.landscape)
        arrival("town", renderer, folk, SQUARE)
        print(f"  {renderer.scene.textures.bytes >> 20} MB of textures, {resident_megabytes()} MB resident")
        yield renderer, folk


def run_in_heavy_town(*parts):
    """Calls each with the dats' folder, in a process of its own, so that no one's memory is counted against another."""
    with tempfile.TemporaryDirectory() as folder:
        for part in heavy_town.build, *parts:
            process = multiprocessing.get_context("spawn").Process(target=part, args=(Path(folder),))
            process.start()
            process.join()
            if process.exitcode:
                sys.exit(1)
