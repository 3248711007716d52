"""An obstacle course in real record formats: each rule of movement has a lane of its own, running north."""

import math
import random

from client.physics.body import BodySize
from client.physics.movement import move, place
from importer.dat import open_dats
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records.binary import encode
from importer.records.bsp import leaf
from importer.records.cell import LandBlock, LandBlockInfo, Static
from importer.records.geometry import CylSphere, Frame, Sphere
from importer.records.gfxobj import GfxObj
from importer.records.mesh import Polygon, Vertex
from importer.records.setup import Setup
from importer.scene.coordinates import block_offset, land_cell
from importer.scene.vectors import about_axis, normalized

BLOCK = 0x5A31
WEST, SOUTH, _ = block_offset(BLOCK, 0)
GROUND = 20.0
#: Where each lane lies, in metres east. Its obstacle begins at y = 10.
LOW_STEP, HIGH_STEP, WALL, STAIRS, RAMP, STEEP_RAMP, TREE, BOULDER, LOW_ROOF, TROUGH, TOWER, FUNNEL = range(6, 102, 8)
JUNKYARD = (60.0, 60.0)
_FACES = [(0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7), (4, 5, 6, 7), (3, 2, 1, 0)]


def build_course(folder):
    portal, statics = {}, []

    def block(x, y, width, depth, height, near_height=None, z=0.0, rotation=(1.0, 0.0, 0.0, 0.0)):
        near = height if near_height is None else near_height
        outline = [(-width / 2, 0.0), (width / 2, 0.0), (width / 2, depth), (-width / 2, depth)]
        corners = [(*at, 0.0) for at in outline] + [(a, b, height if b else near) for a, b in outline]
        model = GfxObj(0x01000001 + len(portal), vertices={n: Vertex(corner) for n, corner in enumerate(corners)})
        model.physics_polygons = {n: Polygon(face, stippling=4) for n, face in enumerate(_FACES)}
        model.physics_bsp = leaf(0, range(6), Sphere((0.0, 0.0, 0.0), math.hypot(width, depth, height)))
        portal[model.id] = model
        statics.append(Static(model.id, Frame((x, y, GROUND + z), rotation)))

    def rounded(x, y, **shapes):
        setup = Setup(0x02000001 + len(portal), **shapes)
        portal[setup.id] = setup
        statics.append(Static(setup.id, Frame((x, y, GROUND))))

    block(LOW_STEP, 10, 4, 4, 0.58)
    block(HIGH_STEP, 10, 4, 4, 0.65)
    block(WALL, 10, 6, 0.05, 3)
    for step in range(10):
        block(STAIRS, 10 + 0.3 * step, 3, 6 - 0.3 * step, 0.25 * (step + 1))
    block(RAMP, 10, 4, 3, 3, near_height=0.0)
    block(STEEP_RAMP, 10, 4, 2, 3, near_height=0.0)
    rounded(TREE, 11, cyl_spheres=[CylSphere((0.0, 0.0, 0.0), 1.0, 5.0)], spheres=[Sphere((0.0, 0.0, 0.0), 3.0)])
    rounded(BOULDER, 11.5, spheres=[Sphere((0.0, 0.0, 0.5), 1.5)])
    block(LOW_ROOF, 10, 4, 4, 0.2, z=1.6)
    block(TROUGH, 12, 4, 1.5, 3, near_height=0.0)
    block(TROUGH, 12, 4, 1.5, 3, near_height=0.0, rotation=(0.0, 0.0, 0.0, 1.0))
    block(TOWER, 10, 6, 4, 1.6)
    for side in (-1, 1):
        block(FUNNEL, 16, 0.1, 6, 3, rotation=about_axis((0, 0, 1), math.pi + side * 0.3))

    dice = random.Random(7)
    for _ in range(70):
        x, y = (centre + dice.uniform(-12, 12) for centre in JUNKYARD)
        tilt = normalized((dice.gauss(0, 0.2), dice.gauss(0, 0.2), 1.0))
        size = [dice.uniform(0.1, 3.5) for _ in range(3)]
        near = dice.choice([None, 0.0])
        block(x, y, *size, near, z=dice.uniform(-1, 0.3), rotation=about_axis(tilt, dice.uniform(0, 6.3)))
    for _ in range(10):
        x, y = (centre + dice.uniform(-12, 12) for centre in JUNKYARD)
        rounded(x, y, cyl_spheres=[CylSphere((0.0, 0.0, 0.0), dice.uniform(0.1, 1), dice.uniform(0.2, 3))])
        rounded(y, x, spheres=[Sphere((0.0, 0.0, dice.uniform(-0.5, 0.5)), dice.uniform(0.3, 1.2))])

    # Level, but for a cliff that rises from y = 120 and a lake from x = 144. To the east lies open sea.
    heights = bytes(10 if y <= 5 else 30 for _ in range(9) for y in range(9))
    terrain = [(16 if x >= 6 else 1) << 2 for x in range(9) for _ in range(9)]
    cells = [
        LandBlock(BLOCK << 16 | 0xFFFF, terrain, heights, has_info=True),
        LandBlockInfo(BLOCK << 16 | 0xFFFE, statics=statics),
        LandBlock(BLOCK + 0x100 << 16 | 0xFFFF, [16 << 2] * 81, heights),
        LandBlock(BLOCK - 1 << 16 | 0xFFFF, [4] * 81, bytes([10] * 81)),
    ]
    for kind, records in ("portal", portal.values()), ("cell", cells):
        write_dat(folder / DAT_KINDS[kind].file_name, kind, sorted((record.id, encode(record)) for record in records))
    return open_dats(folder)


def stand(space, x, y, z=GROUND, cell=None):
    cell = cell or land_cell(BLOCK, x, y)
    west, south, _ = block_offset(cell >> 16, 0)
    return place(space, BodySize(), cell, (west + x, south + y, z))


def local(body):
    west, south, _ = block_offset(body.cell >> 16, 0)
    return body.x - west, body.y - south, body.z


def go(space, body, east, north, seconds, obstacles=None):
    """Keep walking at this velocity, 30 ticks to the second. Gives where the body ends, in its landblock."""
    for _ in range(round(seconds * 30)):
        move(space, body, east / 30, north / 30, 1 / 30, obstacles)
    return local(body)
