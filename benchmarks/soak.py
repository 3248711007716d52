"""Whether memory stays flat while the whole client plays on, over a link that loses a tenth of its packets each way.

python -m benchmarks.soak [MINUTES] [sample|heavy]

Each round runs across landblocks, takes the portal to the dungeon and back, fights, loots, chats and opens every panel;
every fifth logs off and on. The clock is simulated: the game and the interface run 8 times a second, and a fully loaded
1280 x 720 picture is drawn about once a minute. `heavy` is 80 landblocks of heavy towns, so that the caches must evict.
Memory is sampled in the town square after each round, and includes the sandbox's, as it does in `acdream play`.
"""

import gc
import random
import statistics
import sys
from collections import Counter
from contextlib import nullcontext, suppress

from benchmarks.support.frames import SIZE, resident_megabytes
from benchmarks.support.heavy_town import STRIP
from benchmarks.support.whole_game import client_of, heavy_dats
from client.input.actions import ACTIONS
from client.render import gl
from client.sandbox.faults import Faults
from client.sandbox.world import catalog
from client.scripting import Bot
from client.scripting.driver import Refused, TimedOut
from importer.dat import open_dats
from importer.sample import SAMPLE_FOLDER
from tests.support.sandbox import MemorySandbox

PICTURE_SECONDS = 60
FRAME_SECONDS = 1 / 8
SQUARE = "0xA9B40019 84 7.1 94"
PANEL_KEYS = [chord for action in ACTIONS.values() for chord in action.chords[:1] if chord[1:].isdigit()]


class SoakPlayer:
    def __init__(self, box, session, frontend, draw, columns):
        self.box, self.session, self.frontend, self.draw, self.columns = box, session, frontend, draw, columns
        self.bot, self.dice = Bot(session, self.pump), random.Random(1)
        self.next_picture = 0.0
        self.counts = Counter()
        self.blocks = set()
        box.sandbox.on_message = lambda message: None  # The test double would keep every message.

    def pump(self):
        self.box.advance(FRAME_SECONDS)
        self.frontend.pump()
        if position := self.session.world.position:
            self.blocks.add(position.cell >> 16)
        if self.session.now() >= self.next_picture and self.session.world.ready:
            self.draw(complete=True)
            gl.glFinish()
            self.next_picture = self.session.now() + self.dice.uniform(0, 2 * PICTURE_SECONDS)
            self.counts["pictures"] += 1

    def play_round(self, number):
        steps = [self.travel, self.take_portals, self.fight, self.chat, self.open_panels]
        for step in [*steps, self.relog] if number % 5 == 4 else steps:
            try:
                step()
                self.counts[step.__name__] += 1
            except (Refused, TimedOut) as error:
                print(f"  {step.__name__}: {error}", flush=True)
                self.counts["steps that failed"] += 1
        self.go_to(SQUARE)

    def go_to(self, place):
        self.arrive(lambda: self.bot.say(f"@tele {place}"))

    def arrive(self, set_off):
        world = self.session.world
        arrivals = world.player.arrivals
        set_off()
        self.bot.wait_for(lambda: world.player.arrivals != arrivals and world.ready, "the arrival")

    def travel(self):
        for _ in range(3):
            self.go_to(f"0x{self.dice.choice(self.columns):02X}{self.dice.choice((0xB3, 0xB4)):02X}0039")
            with suppress(Refused):  # A tree is in the way.
                self.bot.walk_to((205.0, 12.0))

    def take_portals(self):
        self.go_to("0xA9B40019 77 19 94")
        self.arrive(lambda: self.session.game.use(self.bot.find(catalog.PORTAL.name).guid))
        self.go_to("0x019E0121 20.5 -39.7 0")
        self.arrive(lambda: self.session.game.use(self.bot.find("Surface").guid))

    def fight(self):
        self.go_to("0xA9B40021 116 11 94")
        self.bot.say("@heal")
        self.bot.loot(self.bot.kill(self.bot.find(catalog.DRUDGE.name, timeout=40), power=0.3))
        self.bot.use(catalog.VENDOR.weenie.name)
        self.bot.sell(catalog.GEM.name)
        self.bot.sell(catalog.APPLE.name)
        inventory = self.session.game.inventory
        purse, *coins = (item.guid for item in inventory.items() if item.name == catalog.PYREAL.name)
        for stack in coins:  # Each sale pays in a new stack, and they would fill the pack.
            inventory.merge(stack, purse)
            self.bot.wait(0.5)

    def chat(self):
        for _ in range(10):
            self.press("Enter")
            self.frontend.input.text(" ".join(f"{self.dice.getrandbits(20):x}" for _ in range(12)))
            self.press("Enter")
        self.bot.tell("Wren", "Still here")

    def open_panels(self):
        for key in [*PANEL_KEYS, "Tab", "E", "Escape", "Escape"]:
            self.press(key)

    def press(self, key):
        self.frontend.input.key_down(key, ())
        self.frontend.input.key_up(key)
        self.bot.wait(FRAME_SECONDS)

    def relog(self):
        self.bot.enter(self.bot.characters()[0])


def main(minutes, world):
    with heavy_dats() if world == "heavy" else nullcontext(SAMPLE_FOLDER) as folder, open_dats(folder) as dats:
        box = MemorySandbox(dats, faults=Faults(drop=0.1))
        with client_of(dats, box.port(), SIZE) as client:
            columns = STRIP[5:-5] if world == "heavy" else range(0xA7, 0xAC)
            tourist, samples, began = SoakPlayer(box, *client, columns), [], box.now
            tourist.relog()
            tourist.bot.wield(catalog.SWORD.name)
            while not samples or samples[-1][0] < minutes:
                tourist.play_round(len(samples))
                samples.append(((box.now - began) / 60, resident_megabytes(), sys.getallocatedblocks()))
                print("{:5.1f} min: {} MB resident, {:,} Python blocks".format(*samples[-1]), flush=True)
            print(
                f"{gc.collect():,} unreachable objects at the end, {gc.get_stats()[2]['collections']} full collections"
            )
    print(f"{len(tourist.blocks)} landblocks;", ", ".join(f"{name} {n:,}" for name, n in tourist.counts.items()))
    times, megabytes, blocks = zip(*samples[len(samples) // 2 :], strict=True)
    if len(times) > 1 and sys.platform == "linux":
        slopes = (statistics.linear_regression(times, series).slope for series in (megabytes, blocks))
        print("second half: {:+.2f} MB and {:+,.0f} Python blocks a minute".format(*slopes), end="; ")
        print(f"{min(megabytes)} to {max(megabytes)} MB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 120.0, sys.argv[2] if len(sys.argv) > 2 else "sample")
