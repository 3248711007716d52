"""Walks a bot between seeded random places, and reports how many it reached and what planning cost.

python -m benchmarks.paths [WALKS] [DAT_FOLDER LANDBLOCK...]
"""

import random
import statistics
import sys
import time
from pathlib import Path

from client.sandbox import ACCOUNT, PASSWORD
from client.scripting import Bot, Refused
from client.session import Session
from importer.dat import open_dats
from importer.ids import format_id
from importer.sample import open_sample
from importer.scene.coordinates import is_indoors
from importer.scene.terrain.landscape import Landscape
from tests.support.sandbox import MemorySandbox
from tests.support.wander import starts_in


class TimedBot(Bot):
    """Adds up the CPU time of planning, and keeps the longest stretch between two yields."""

    planning = longest_step = 0.0

    def _plan(self, steps):
        def timed():
            while True:
                began = time.process_time()
                try:
                    next(steps)
                except StopIteration as end:
                    return end.value
                finally:
                    spent = time.process_time() - began
                    self.planning, self.longest_step = self.planning + spent, max(self.longest_step, spent)
                yield

        return super()._plan(timed())


def measure(dats, block, walks):
    """Half of the places are rooms, where there are any. Each walk starts where the last one ended."""
    dice, places = random.Random(block), starts_in(Landscape(dats), block)
    rooms = [place for place in places if is_indoors(place[0])]

    def pick():
        cell, point = dice.choice(rooms if rooms and dice.random() < 0.5 else places)
        return f"{format_id(cell)} {' '.join(f'{value:.2f}' for value in point)}"

    bot = TimedBot(Session(dats, MemorySandbox(dats, start=pick()).port(), ACCOUNT, PASSWORD))
    bot.enter(bot.characters()[0])
    reached, refused = [], []
    for _ in range(walks):
        bot.planning, start = 0.0, bot.position
        try:
            bot.walk_to_place(pick(), within=0.5)
            reached.append(bot.planning)
        except Refused as refusal:
            refused.append(bot.planning)
            print(f"  from {format_id(start.cell)}: {refusal}")
    print(
        f"0x{block:04X}: reached {len(reached)} of {walks}; planning median {statistics.median(reached or [0]):.2f} s,"
        f" most {max(reached, default=0):.2f} s; slowest refusal {max(refused, default=0):.2f} s;"
        f" longest step {1000 * bot.longest_step:.1f} ms"
    )


def main(walks="20", folder=None, *blocks):
    with open_dats(Path(folder)) if folder else open_sample() as dats:
        for block in blocks or ("A9B4", "019E"):
            measure(dats, int(block, 16), int(walks))


if __name__ == "__main__":
    main(*sys.argv[1:])
