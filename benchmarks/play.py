"""The whole client: from the command to the world, peak memory, and the Python of a whole frame in a fight.

python -m benchmarks.play [SEED]

A frame is the session, the interface and the drawing, at 1280 x 720 in a town as heavy as Holtburg, with the combat
bar, the inventory and its 3D figure open. *Python* is the main thread's CPU time outside OpenGL's draw, clear and flush
calls. The clock is simulated, at 60 frames a second, and the sandbox's own work is left out.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.support.frames import CREATURES, SIZE
from benchmarks.support.gl_calls import DRIVER_CALLS, wrapped
from benchmarks.support.whole_game import client_of, heavy_dats
from client.net import messages as m
from client.render import gl
from client.sandbox.movement import order_to
from client.sandbox.world import catalog
from client.sandbox.world.weenies import Spawn, SpawnPoint
from client.scripting import Bot
from importer.dat import open_dats
from importer.sample import SAMPLE_FOLDER
from importer.scene.coordinates import outdoor_position
from tests.support.sandbox import MemorySandbox

FRAMES = 900
ARENA = "0xA9B40029 120.8 12 94"


def start_up(name, dats):
    """Up to a whole picture of the world. The least of three runs, since others only add the machine's noise."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "arrive.py")
        script.write_text("def main(bot):\n    print('arrived', flush=True)\n", "utf-8")
        options = ["--dats", dats, "--headless", "--script", script, "--screenshot", Path(folder, "a.png")]
        runs = [_timed_run([sys.executable, "-m", "acdream_cli", "play", *options]) for _ in range(3)]
    arrived, ended, cpu, megabytes = map(min, zip(*runs, strict=True))
    print(
        f"start, {name}: free to move after {arrived:.1f} s; all in view loaded, drawn, saved and logged off after "
        f"{ended:.1f} s ({cpu:.1f} s of CPU); peak {megabytes} MB"
    )


def _timed_run(command):
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        arrived = [time.perf_counter() - began for line in process.stdout if line.strip() == b"arrived"]
        usage = os.wait4(process.pid, 0)[2]
    return arrived[0], time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def gather_crowd(server_world, count, dice):
    """Dressed people round the fight. A quarter keep walking to one another."""
    people = []
    for _ in range(count):
        cell, (x, y, _) = outdoor_position(catalog.ARRIVAL.cell, (dice.uniform(60, 150), dice.uniform(2, 28), 0.0))
        place = SpawnPoint(cell, x, y, 94.005, dice.uniform(0, 360))
        wears = *catalog.STARTING_WORN, *dice.sample((catalog.SWORD, catalog.HELM, catalog.COAT), 2)
        people.append(server_world.spawn(Spawn(0, catalog.INNKEEPER.weenie, place, wears=wears)))

    def stroll(person):
        while True:
            yield dice.uniform(0.5, 4.0)
            server_world.move(person, order_to(dice.choice(people), person, 1.0))

    for person in people[::4]:
        server_world.run(stroll(person))


def fight(dats, creatures, seed):
    box = MemorySandbox(dats, start=ARENA, seed=seed)
    monster = box.world.entities[catalog.MONSTER.guid]
    monster.weenie, monster.health = replace(monster.weenie, health=5000), 5000
    gather_crowd(box.world, creatures, random.Random(seed))
    with client_of(dats, box.port(), SIZE) as (session, frontend, draw):
        bot, costs, driver = Bot(session), [], []
        bot.enter(bot.characters()[0])
        bot.wield(catalog.SWORD.name)
        frontend.ui.settings.show_figure = True
        frontend.screenshot()
        frontend.ui.perform("toggle_inventory")
        session.game.select(monster.guid)

        def timed(function, *arguments):
            began = time.thread_time()
            function(*arguments)
            driver.append(time.thread_time() - began)

        # Filling pixels would only make the run longer.
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        with wrapped(DRIVER_CALLS, timed):
            for _ in range(FRAMES):
                if session.game.combat.attacking is None:
                    session.game.combat.attack(monster.guid, m.AttackHeight.MEDIUM, 0.2)
                box.advance(1 / 60)
                driver.clear()
                began, on_the_clock = time.thread_time(), time.perf_counter()
                frontend.pump()
                middle = time.thread_time()
                draw(on_the_clock)
                costs.append(((middle - began) * 1000, (time.thread_time() - middle - sum(driver)) * 1000))
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
    del costs[:60]
    game, drawing = map(statistics.mean, zip(*costs, strict=True))
    whole = sorted(map(sum, costs))
    print(
        f"fight among {creatures} more people: Python {game + drawing:.1f} ms a frame on average (game and panels "
        f"{game:.1f}, painting and drawing {drawing:.1f}), 99% {whole[len(whole) * 99 // 100]:.1f} ms, "
        f"worst {whole[-1]:.1f} ms; {5000 - monster.health} damage dealt"
    )


def main(seed):
    with heavy_dats() as folder:
        if sys.platform == "linux":
            start_up("sample", SAMPLE_FOLDER)
            start_up("heavy town", folder)
        with open_dats(folder) as dats:
            for creatures in 0, CREATURES:
                fight(dats, creatures, seed)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
