"""The slowest frames while the world streams in: across landblocks, into a cold town, and down a huge dungeon.

python -m benchmarks.travel [KILOMETRES]

Figures are *Python*, as in `benchmarks.frame`, with the garbage collector running as it does in play. The run passes
through towns that each have their own models, and their own crowd of 200 people with 100 swords. It is made twice: with
the crowds' objects coming as fast as any capture shows, and with the last crowd deleted and the next created all in one
frame.
"""

import gc
import math
import statistics
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from unittest.mock import patch

from benchmarks.support import heavy_town
from benchmarks.support.frames import (
    CREATURES,
    SIZE,
    SQUARE,
    FrameTimer,
    arrival,
    resident_megabytes,
    run_in_heavy_town,
    town,
)
from client.app.garbage_collection import full_collections_by_growth
from client.render.offscreen import Offscreen
from client.render.world import WorldRenderer
from importer.dat import open_dats
from importer.scene import vectors
from importer.scene.camera import Camera
from importer.scene.coordinates import FIRST_ROOM, outdoor_position

_STRIP_METRES = 12_500
# The most CreateObject messages in a sixtieth of a second, at a login to a public ACE server. Retail's most is 13.
_BUSIEST_FRAME = 72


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


def journey(name, renderer, folk, places):
    """Carry the player and the camera through some places, one to a frame. Few frames are rasterised."""
    meter, loading = FrameTimer(renderer, folk, (160, 90)), 0
    with full_collections() as pauses:
        for step, (cell, (x, y, z)) in enumerate(places):
            folk.carry_player(cell, (x, y, z))
            heading = vectors.from_heading(90 + 60 * math.sin(step / 100))
            meter.frame(Camera(cell, (x, y, z + 3), heading), step % 20 == 0)
            loading += renderer.loading
    python = sorted(meter.python)
    median = statistics.median(python)
    print(
        f"{name}: Python median {median:.1f} ms, 99% {python[len(python) * 99 // 100]:.1f} ms, "
        f"worst {python[-1]:.1f} ms, ratio {python[-1] / median:.1f}; {sum(cost > 3 * median for cost in python)} of "
        f"{len(python)} frames over 3; {len(pauses)} full collections, the longest {max(pauses, default=0):.0f} ms; "
        f"loading for {loading / 60:.1f} s of {len(python) / 60:.0f}; at most {max(meter.calls):.0f} draw calls"
    )


def long_run(name, renderer, folk, kilometres, objects_a_frame):
    """At 30 m/s, twice a fast run, up and down the strip of towns."""
    memory = [resident_megabytes()]

    def places():
        last_town = 0
        for step in range(int(kilometres * 2000)):
            east = _STRIP_METRES - abs(step / 2 % (2 * _STRIP_METRES) - _STRIP_METRES)
            cell, (x, y, _) = outdoor_position(SQUARE.cell, (84.0 + east, 22.0, 0.0))
            if (this_town := ((cell >> 24) - 0xA8) // 3) != last_town:
                folk.invite(CREATURES, last_town := this_town, objects_a_frame)
                memory.append(resident_megabytes())
            yield cell, (x, y, folk.world.landscape.block(cell >> 16).terrain.height_at(x, y))

    journey(name, renderer, folk, places())
    print("  resident MB on entering each town:", *memory)


def cold_town(folder):
    """Everything is decoded for the first time, on an ordinary frame's budget and not behind portal space."""
    no_arrival = patch("client.render.world._LONGEST_ARRIVAL_FRAMES", 0)
    with open_dats(folder) as dats, Offscreen(*SIZE).bound(), no_arrival, full_collections_by_growth():
        folk = heavy_town.SimulatedCrowd(dats)
        folk.frame()
        folk.invite(CREATURES, objects_a_frame=_BUSIEST_FRAME)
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


def paced_run(folder, kilometres):
    with town(folder) as (renderer, folk):
        long_run(f"{kilometres:g} km, {_BUSIEST_FRAME} objects a frame", renderer, folk, kilometres, _BUSIEST_FRAME)
        with full_collections() as pauses:
            gc.collect()
        print(f"  a full collection would now take {pauses[0]:.0f} ms")
        labyrinth(renderer, folk)


def sudden_run(folder, kilometres):
    with town(folder) as (renderer, folk):
        long_run(f"{kilometres:g} km, each crowd in one frame", renderer, folk, kilometres, math.inf)


if __name__ == "__main__":
    distance = float(sys.argv[1]) if len(sys.argv) > 1 else 4.0
    run_in_heavy_town(partial(paced_run, kilometres=distance), partial(sudden_run, kilometres=distance), cold_town)
