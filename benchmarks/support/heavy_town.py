"""Dats as heavy to draw as retail's Holtburg, made from the sample, with a huge dungeon and a crowd.

The town's 3 x 3 landblocks are filled up to Holtburg's counts and repeated along a strip, for long walks. Each
town to the east has buildings, rooms, props and textures under ids of its own, so that all must be decoded anew. Ground
textures become 512 x 512 and uncompressed, as retail's are, and every other image is doubled each way.
"""

import math
import random
from collections import deque
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.support.record_copier import RecordCopier
from client.net import messages as m
from client.sandbox.world import catalog
from client.world.controls import MovementKey
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records.binary import encode
from importer.records.cell import EnvCell, LandBlock, LandBlockInfo, Static
from importer.records.geometry import Frame
from importer.records.image import PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.surface import SurfaceTexture
from importer.sample import open_sample
from importer.sample.world import dungeon
from importer.scene.animation.motion_table import RUN_FORWARD, TURN_RIGHT, WALK_FORWARD
from importer.scene.coordinates import FIRST_ROOM, blocks_around, land_cell
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import IDENTITY, add, subtract
from tests.support.world.scripted_world import PLAYER, SOLID_CREATURE, ScriptedWorld, creation, doing

TOWN = 0xA9B4
ARRIVAL = 0xA9B40019, (84.0, 7.1, 94.005)
STRIP = range(0xA0, 0xF0)
OUTDOOR_OBJECTS = 223 + 383
LABYRINTH, GALLERY_CELLS = 0x00D1, 128
_LABYRINTH_CELLS = 4213
_WITH_A_COPIED_HOUSE = (0xA8B3, 0xAAB3, 0xA8B4)
_FIRST_DYE = 0x04F00000
_DYES = 64


def build(folder: Path) -> None:
    with open_sample() as sample:
        portal = dict(_portal_records(sample))
        write_dat(folder / DAT_KINDS["cell"].file_name, "cell", _cell_records(sample, RecordCopier(portal)))
        write_dat(folder / DAT_KINDS["portal"].file_name, "portal", portal)


def _portal_records(sample):
    merge = Landscape(sample).region.texture_merge
    masks = [mask.texture_id for mask in (*merge.corner_maps, *merge.side_maps, *merge.road_maps)]
    textures = [sample.load(SurfaceTexture, n) for n in {*masks, *(texture.texture_id for texture in merge.textures)}]
    ground = {image_id for texture in textures for image_id in texture.image_ids}
    file, images = sample.file("portal"), set(sample.ids(RenderSurface))
    for entry in file.entries():
        is_world_image = entry.id in images and entry.id >> 16 == 0x06F1
        yield (
            entry.id,
            encode(_enlarged(sample, entry.id, entry.id in ground)) if is_world_image else file.read(entry.id),
        )
    for number in range(_DYES):
        tint = np.random.default_rng(number).uniform(0.3, 1.0, 3)
        shades = (np.arange(2048)[:, None] % 8 * 16 + 128) * tint
        colours = 0xFF000000 | shades.astype(np.int64) @ (1 << 16, 1 << 8, 1)
        yield _FIRST_DYE + number, encode(Palette(_FIRST_DYE + number, colours.tolist()))


def _enlarged(sample, image_id, is_ground):
    image = sample.load(RenderSurface, image_id)
    if image.is_indexed:
        indices = np.frombuffer(image.data, "u1" if image.format == PixelFormat.P8 else "<u2").reshape(image.height, -1)
        data = indices.repeat(2, axis=0).repeat(2, axis=1).tobytes()
        return replace(image, width=image.width * 2, height=image.height * 2, data=data)
    picture = image.to_image()
    size = (512, 512) if is_ground else (min(picture.width * 2, 512), min(picture.height * 2, 512))
    stored = PixelFormat.A8R8G8B8 if is_ground and image.format != PixelFormat.LSCAPE_ALPHA else image.format
    return RenderSurface.from_image(image_id, picture.resize(size, Image.Resampling.BICUBIC), stored)


def _cell_records(sample, copies):
    yield from ((record.id, encode(record)) for record in _labyrinth(sample))
    tiles = _filled_tiles(sample)
    for x in STRIP:
        for y in range((TOWN & 0xFF) - 5, (TOWN & 0xFF) + 6):
            town, column = divmod(x - 0xA8, 3)
            source = column + 0xA8 << 8 | y
            records = tiles.get(source) or [sample.load(LandBlock, source << 16 | 0xFFFF)]
            for record in records:
                record_id = x << 24 | record.id & 0xFFFFFF
                own = copies.cell_record(record, town) if town > 0 else record
                yield record_id, encode(replace(own, id=record_id))


def _filled_tiles(sample):
    landscape, dice = Landscape(sample), random.Random(1)
    blocks = [landscape.block(block) for block in blocks_around(TOWN, 1)]
    props = [placed.model_id for placed in blocks[0].statics]
    wanting = OUTDOOR_OBJECTS - sum(len(block.statics) + len(block.scenery) for block in blocks)
    tiles = {}
    for block in blocks:
        source = TOWN - 1 if block.id in _WITH_A_COPIED_HOUSE else block.id
        info = sample.get(LandBlockInfo, source << 16 | 0xFFFE) or LandBlockInfo(0)
        spots = [(dice.uniform(0, 192), dice.uniform(0, 192)) for _ in range(max(wanting, 0) // len(blocks) + 1)]
        extra = [Static(dice.choice(props), Frame((x, y, block.terrain.height_at(x, y)))) for x, y in spots]
        rooms = [sample.load(EnvCell, cell) for cell in landscape.block(source).room_ids]
        records = [
            sample.load(LandBlock, block.id << 16 | 0xFFFF),
            replace(info, id=0xFFFE, statics=info.statics + extra),
        ]
        tiles[block.id] = [replace(record, id=block.id << 16 | record.id & 0xFFFF) for record in records + rooms]
    return tiles


def _labyrinth(sample):
    """As many cells as retail's largest dungeon: the sample's gallery, in rows whose rooms can all see each other."""
    rooms = [sample.load(EnvCell, cell) for cell in Landscape(sample).block(dungeon.BLOCK).room_ids]
    pair = [next(room for room in rooms if room.frame.origin == (x, -40, -6)) for x in (100, 105)]
    yield LandBlock(LABYRINTH << 16 | 0xFFFF, has_info=True)
    yield LandBlockInfo(LABYRINTH << 16 | 0xFFFE, _LABYRINTH_CELLS)
    for number in range(_LABYRINTH_CELLS):
        (row, column), room, cell = divmod(number, GALLERY_CELLS), pair[number % 2], FIRST_ROOM + number
        gallery = range(cell - column, min(cell - column + GALLERY_CELLS, FIRST_ROOM + _LABYRINTH_CELLS))
        shift = subtract((column * 5.0, row * -10.0, 0.0), room.frame.origin)
        ways = [way._replace(other_cell=cell + step) for way, step in zip(room.portals, (-1, 1), strict=True)]
        yield replace(
            room,
            id=LABYRINTH << 16 | cell,
            frame=Frame(add(room.frame.origin, shift)),
            portals=[way for way in ways if way.other_cell in gallery],
            visible_cells=[other for other in gallery if other != cell],
            statics=[Static(model, Frame(add(origin, shift), rotation)) for model, (origin, rotation) in room.statics],
        )


class SimulatedCrowd(ScriptedWorld):
    """The client's own simulation of a crowd in the town square, and of a player who runs in circles among them."""

    def __init__(self, dats):
        super().__init__(dats)
        self._batches, self._invited = deque(), []
        self.enter(*ARRIVAL)
        self.world.hold(MovementKey.FORWARD, True)
        self.world.hold(MovementKey.TURN_RIGHT, True)

    def invite(self, count, town=0, objects_a_frame=math.inf):
        """Send a new crowd in place of the last, for the next frames to take in: so many deleted or created in each.

        No two are dyed alike, and every second one has a sword. A third stand; the rest walk or run in circles.
        """
        block, dice = TOWN + (3 * town << 8), random.Random(town)
        terrain, messages = self.world.landscape.block(block).terrain, [m.DeleteObject(g, 0) for g in self._invited]
        for number in range(count):
            person, guid = dice.choice((catalog.MAN, catalog.WOMAN)), 0x80000000 + (town << 16) + 2 * number
            x, y = dice.uniform(60, 125), dice.uniform(10, 62)
            looks, place = _outfit(person, dice), (land_cell(block, x, y), (x, y, terrain.height_at(x, y)))
            body = {"setup": person.setup, "motion_table": person.motion_table, "item_type": m.ItemType.CREATURE}
            messages.append(creation(guid, *place, dice.uniform(0, 360), model=looks, state=SOLID_CREATURE, **body))
            if gait := dice.choice((0, WALK_FORWARD, RUN_FORWARD)):
                motion = doing(gait, turn_command=TURN_RIGHT, turn_speed=1.0)
                messages.append(m.UpdateMotion(guid, 0, self.count(), 0, False, motion))
            if number % 2:
                held = {"setup": catalog.SWORD.setup, "parent": m.Attachment(guid, 1), "placement": 1}
                messages.append(creation(guid + 1, 0, None, **held))
        self._invited = [message.guid for message in messages if isinstance(message, m.CreateObject)]
        objects, batches = -1, {}
        for message in messages:
            objects += not isinstance(message, m.UpdateMotion)
            batches.setdefault(objects // objects_a_frame, []).append(m.encode_message(message, recipient=PLAYER))
        self._batches += batches.values()

    def gather(self, count):
        """Have a new crowd there at once."""
        self.invite(count)
        while self._batches:
            self._receive()

    def _receive(self):
        for data in self._batches.popleft() if self._batches else ():
            self.game.receive(data)

    def carry_player(self, cell, origin):
        self.world.player.entity.put(m.Position(cell, origin, IDENTITY))

    def frame(self):
        """All that the client does for the world in a frame before drawing it. Gives the actors."""
        self._receive()
        self.run(1 / 60, rate=60)
        self.sent.clear()
        self.world.camera()
        return self.world.actors()


def _outfit(person, dice):
    looks = [person.face, *(garment.worn[person.setup] for garment in catalog.STARTING_WORN)]
    dyes = [m.PaletteSwap(*dye) for dye in person.face.palettes]
    for _, offset, length in (dye for look in looks[1:] for dye in look.palettes):
        dyes.append(m.PaletteSwap(_FIRST_DYE + dice.randrange(_DYES), offset, length))
    textures = [m.TextureSwap(*swap) for look in looks for swap in look.textures]
    parts = [m.PartSwap(*swap) for look in looks for swap in look.parts]
    return m.ModelDesc(catalog.HUMAN_PALETTE, dyes, textures, parts)
