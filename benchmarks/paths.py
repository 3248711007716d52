"""Pathfinding between seeded random places: how many are reached, and the CPU time of planning.

python -m benchmarks.paths [WALKS] [DAT_FOLDER LANDBLOCK...]

On the sample, or on the dats named, a bot walks on the sandbox, among its doors and people. The conformance set, a maze
and mountains have no sandbox, so there a bare body walks each path. A *step* is the work between two chances to draw.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from client.navigation import NoPath
from client.physics.body import BodySize
from client.physics.movement import place
from client.physics.space import Space
from client.sandbox import ACCOUNT, PASSWORD
from client.scripting import Bot, Refused
from client.session import Session
from importer.dat import open_dats
from importer.ids import format_id
from importer.sample import open_sample
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.terrain.landscape import Landscape
from importer.steps import finish
from tests.support.sandbox import MemorySandbox
from tests.support.world.maze_and_mountains import build_hard_places, room_in_maze, spot_in_mountains, travel
from tests.support.world.random_walk import starts_in

CONFORMANCE = Path(__file__).parents[1] / "fixtures" / "conformance"
MAZE_SIDE, MOUNTAIN_SIDE = 40, 5


class Stopwatch:
    def __init__(self):
        self.steps = []

    def timed(self, steps):
        while True:
            began = time.process_time()
            try:
                next(steps)
            except StopIteration as end:
                return end.value
            finally:
                self.steps.append(time.process_time() - began)
            yield

    def report(self, title, walk, walks):
        reached, refused = [], []
        for _ in range(walks):
            first = len(self.steps)
            try:
                walk()
                reached.append(sum(self.steps[first:]))
            except (Refused, NoPath) as refusal:
                refused.append(sum(self.steps[first:]))
                print(f"  {refusal}")
        self.steps.sort()
        print(
            f"{title}: reached {len(reached)} of {walks}; planning median {statistics.median(reached or [0]):.2f} s,"
            f" most {max(reached, default=0):.2f} s; slowest refusal {max(refused, default=0):.2f} s;"
            f" 99.9% of steps within {1000 * self.steps[len(self.steps) * 999 // 1000]:.1f} ms,"
            f" longest {1000 * self.steps[-1]:.0f} ms"
        )


def place_picker(landscape, block, *, rooms_only=False):
    """Half of the places are rooms, where there are any."""
    dice, places = random.Random(block), starts_in(landscape, block)
    rooms = [each for each in places if is_indoors(each[0])]
    return lambda: dice.choice(rooms if rooms and (rooms_only or dice.random() < 0.5) else places)


def walk_bot(dats, block, walks):
    """Each walk starts where the last one ended."""
    pick, watch = place_picker(Landscape(dats), block), Stopwatch()

    class TimedBot(Bot):
        def _plan(self, steps):
            return super()._plan(watch.timed(steps))

    def text():
        cell, point = pick()
        return f"{format_id(cell)} {' '.join(f'{value:.2f}' for value in point)}"

    bot = TimedBot(Session(dats, MemorySandbox(dats, start=text()).port(), ACCOUNT, PASSWORD))
    bot.enter(bot.characters()[0])
    watch.report(f"Bot in 0x{block:04X}", lambda: bot.walk_to_place(text(), within=0.5), walks)


def walk_body(title, space, pick, walks):
    watch = Stopwatch()
    watch.report(title, lambda: travel(space, pick(), pick(), plan=lambda steps: finish(watch.timed(steps))), walks)


def walk_bodies(walks):
    with open_dats(CONFORMANCE) as dats:
        space = Space(Landscape(dats))
        for block in 0xA9B4, 0x01D9:
            pick = place_picker(space.landscape, block, rooms_only=block == 0x01D9)

            def body(pick=pick):
                cell, point = pick()
                return place(space, BodySize(), cell, relative_point(cell, point, 0))

            walk_body(f"Conformance 0x{block:04X}", space, body, walks)
    with tempfile.TemporaryDirectory() as folder, build_hard_places(Path(folder), MAZE_SIDE, MOUNTAIN_SIDE) as dats:
        space, dice = Space(Landscape(dats)), random.Random(1)
        walk_body("Maze", space, lambda: room_in_maze(space, dice.randrange(MAZE_SIDE**2 - 1)), walks)
        walk_body("Mountains", space, lambda: spot_in_mountains(space, dice, MOUNTAIN_SIDE), walks)


def main(walks="30", folder=None, *blocks):
    with open_dats(Path(folder)) if folder else open_sample() as dats:
        for block in blocks or ("A9B4", "019E"):
            walk_bot(dats, int(block, 16), int(walks))
    if not folder:
        walk_bodies(int(walks))


if __name__ == "__main__":
    main(*sys.argv[1:])
