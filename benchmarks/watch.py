"""What watching a mod costs a frame, and how long each kind of saved file takes to show in `play --mod`.

python -m benchmarks.watch [PEOPLE]

Watching is timed on a mod of 1,000 files. Saves are timed in the whole client, in a town as heavy as Holtburg with 200
people and the inventory open, from the frame that takes the file in to the first that has nothing left to load. Each is
the main thread's CPU time outside OpenGL's draw, clear and flush calls, shader compilation included.
"""

import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from PIL import Image

from benchmarks.play import gather_crowd
from benchmarks.support.frames import CREATURES, SIZE
from benchmarks.support.gl_calls import DRIVER_CALLS, wrapped
from benchmarks.support.whole_game import client_of, heavy_dats
from client.game.events import DatsChanged
from client.render import gl
from client.scripting import Bot
from importer.dat import open_dats
from importer.mods import Mod
from importer.mods.watch import ModWatcher
from importer.records.gfxobj import GfxObj
from importer.records.image import RenderSurface
from importer.records.region import Region
from importer.records.surface import Surface, SurfaceTexture
from importer.sample import SAMPLE_FOLDER
from importer.scene.models.parts import find_model
from tests.support.dats.mods import write_mod
from tests.support.sandbox import MemorySandbox

PAPERDOLL = 0x21000024


def watching():
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{0x0A00F000 + number:08X}.bin") for number in range(1000)]
        with open_dats(SAMPLE_FOLDER) as dats:
            wave = dats.raw(dats.file("portal").ids(0x0A000000, 0x0AFFFFFF)[0])[4:]
        for file in files:
            file.write_bytes(int(file.stem, 16).to_bytes(4, "little") + wave)
        watcher, costs = ModWatcher(open_dats(SAMPLE_FOLDER, [Mod(folder)])), []
        for frame in range(720):
            began = time.process_time()
            watcher.poll(frame / 60)
            costs.append(1000 * (time.process_time() - began))
        print(f"idle: {mean(costs[120:]):.2f} ms of CPU a frame, {max(costs[120:]):.2f} ms at most")
        files[0].unlink()
        frames = next(number for number in range(1, 600) if watcher.poll((719 + number) / 60))
        print(f"a change is taken in after {frames} frames at 60 a second")


def files_to_save(dats, world):
    """Any saved file counts as a change, so most of these are the record as it is."""

    def copy(record_id, dat=None):
        return {f"{dat or 'records'}/{record_id:08X}.bin": dats.raw(record_id, dat)}

    def image_of(texture_id):
        return dats.load(RenderSurface, next(filter(dats.holder, dats.load(SurfaceTexture, texture_id).image_ids)))

    def painted(image, scale):
        return {f"{image.id:08X}.png": Image.new("RGB", (image.width * scale, image.height * scale), "teal")}

    block = world.landscape.block(world.position.cell >> 16)
    room = world.landscape.room(block.buildings[0].entry_cells[0])
    shell = find_model(dats, block.buildings[0].shell.model_id).part_ids[0]
    surfaces = (dats.load(Surface, each) for each in dats.load(GfxObj, shell).surface_ids)
    wall = image_of(next(surface.texture_id for surface in surfaces if surface.texture_id))
    player, entities = world.player.entity, world.entity_table.entities.values()
    parts = (dict(enumerate(e.setup.part_ids)) | dict(e.actor.appearance.part_swaps) for e in entities if e.setup)
    ((body, wearers),) = Counter(each[0] for each in parts).most_common(1)
    return {
        "a layout": copy(PAPERDOLL),
        "a wall, repainted": painted(wall, 1),
        "a wall, resized": painted(wall, 2),
        "the ground, resized": painted(image_of(world.landscape.region.texture_merge.textures[1].texture_id), 2),
        "a building's mesh": copy(shell),
        "a tree": copy(block.scenery[0].model_id),
        "a landblock": copy(block.id << 16 | 0xFFFF, "cell"),
        "a cell": copy(room.cell, "cell"),
        "an Environment": copy(room.record.environment_id),
        "an animation": copy(player.actor.animation_id),
        "the region": copy(Region.ID),
        f"a mesh that {wearers} people wear": copy(body),
    }


def saving(dats, folder, people):
    box, changes, driver = MemorySandbox(dats.base), [], []
    gather_crowd(box.world, people, random.Random(1))

    def timed(function, *arguments):
        began = time.thread_time()
        function(*arguments)
        driver.append(time.thread_time() - began)

    with client_of(dats, box.port(), SIZE) as (session, frontend, draw):

        def frame():
            box.advance(0.05)
            driver.clear()
            began = time.thread_time()
            frontend.pump()
            if changes:
                draw()
            return time.thread_time() - began - sum(driver)

        bot = Bot(session)
        bot.enter(bot.characters()[0])
        frontend.ui.settings.show_figure = True
        frontend.ui.perform("toggle_inventory")
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)  # Filling pixels would only make the run longer.
        draw(complete=True)
        session.game.on(DatsChanged, changes.append)
        with wrapped(DRIVER_CALLS, timed):
            for name, files in files_to_save(dats.base, session.world).items():
                write_mod(folder, files)
                changes.clear()
                while not changes:
                    costs = [frame()]
                while frontend.display.world_renderer.reloading:
                    costs.append(frame())
                print(f"{name}: {sum(costs):.2f} s in {len(costs)} frames")


def main(people):
    watching()
    with heavy_dats() as heavy, tempfile.TemporaryDirectory() as folder, open_dats(heavy, [Mod(folder)]) as dats:
        saving(dats, Path(folder), people)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else CREATURES)
