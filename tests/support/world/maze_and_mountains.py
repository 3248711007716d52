"""Places that are hard to find a way through, in real record formats: a maze of rooms, and mountains."""

import copy
import random
from math import dist

from client.navigation import Goal, find_path
from client.physics.body import BodySize
from client.physics.movement import move, place
from client.physics.space import land_cell_at
from importer.dat import open_dats
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records.binary import encode
from importer.records.bsp import branch, leaf
from importer.records.cell import CellPortal, EnvCell, LandBlock, LandBlockInfo, Static
from importer.records.environment import CellStruct, Environment
from importer.records.geometry import CylSphere, Frame, Plane, Sphere
from importer.records.mesh import Polygon, Vertex
from importer.records.setup import Setup
from importer.scene.coordinates import relative_point
from importer.steps import finish

MAZE, MOUNTAINS = 0x0140, 0x6060
_ENVIRONMENT, _PILLAR = 0x0D000001, 0x02000001
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
_DOORWAY = 1.0, 2.3  # Off centre, and 34 cm wider than a body.


def build_hard_places(folder, maze_side, mountain_side):
    """`maze_side` rooms of 10 m square, each with a pillar; `mountain_side` landblocks north and east of MOUNTAINS."""
    dice = random.Random(3)
    environment = Environment(_ENVIRONMENT, {openings: _room(openings) for openings in range(16)})
    portal = [environment, Setup(_PILLAR, cyl_spheres=[CylSphere((0.0, 0.0, 0.0), 1.2, 4.0)])]
    cells = [*_maze(dice, maze_side), *_mountains(dice, mountain_side)]
    for kind, records in ("portal", portal), ("cell", cells):
        write_dat(folder / DAT_KINDS[kind].file_name, kind, sorted((record.id, encode(record)) for record in records))
    return open_dats(folder)


def _room(openings):
    """Bit n of `openings` puts a doorway, whose polygon is number n, in side n."""
    room = CellStruct()

    def polygon(*corners):
        first = len(room.vertices)
        room.vertices |= {first + n: Vertex(corner) for n, corner in enumerate(corners)}
        return Polygon(tuple(range(first, first + len(corners))), stippling=4)

    solid = [polygon((-5.0, -5.0, 0.0), (5.0, -5.0, 0.0), (5.0, 5.0, 0.0), (-5.0, 5.0, 0.0))]
    for side, (east, north) in enumerate(_SIDES):

        def wall(start, end, east=east, north=north):
            ends = [(5.0 * east or along, 5.0 * north or along) for along in (start, end)][:: north - east]
            return polygon((*ends[0], 0.0), (*ends[1], 0.0), (*ends[1], 4.0), (*ends[0], 4.0))

        if openings >> side & 1:
            room.polygons[side] = wall(*_DOORWAY)
            solid += wall(-5.0, _DOORWAY[0]), wall(_DOORWAY[1], 5.0)
        else:
            solid.append(wall(-5.0, 5.0))
        room.cell_bsp = branch(Plane((-east, -north, 0.0), 5.0), room.cell_bsp)
    room.physics_polygons = dict(enumerate(solid))
    room.physics_bsp = leaf(0, range(len(solid)), Sphere((0.0, 0.0, 0.0), 9.0))
    return room


def _maze(dice, side):
    """One way between any two rooms. The last room is walled in."""
    links = {(x, y): {} for x in range(side) for y in range(side)}
    stack, seen = [(0, 0)], {(0, 0), (side - 1, side - 1)}
    while stack:
        x, y = here = stack[-1]
        ways = [(n, to) for n, (dx, dy) in enumerate(_SIDES) if (to := (x + dx, y + dy)) in links and to not in seen]
        if not ways:
            stack.pop()
            continue
        n, to = dice.choice(ways)
        links[here][n], links[to][(n + 2) % 4] = to, here
        seen.add(to)
        stack.append(to)
    yield LandBlock(MAZE << 16 | 0xFFFF, [0] * 81, bytes(81), has_info=True)
    yield LandBlockInfo(MAZE << 16 | 0xFFFE, len(links))
    for (x, y), ways in links.items():
        portals = [CellPortal(0, n, 0x100 + to[0] * side + to[1], 0) for n, to in ways.items()]
        frame, pillar = Frame((10.0 * x, -10.0 * (side - y), 0.0)), Frame((10.0 * x + 2, 2 - 10.0 * (side - y), 0.0))
        cell, structure = MAZE << 16 | 0x100 + x * side + y, sum(1 << n for n in ways)
        yield EnvCell(cell, _ENVIRONMENT, structure, frame, portals=portals, statics=[Static(_PILLAR, pillar)])


def _mountains(dice, side):
    """Heights at random, so that about a fifth of the ground is too steep to stand on."""
    heights = [[dice.randint(20, 38) for _ in range(8 * side + 1)] for _ in range(8 * side + 1)]
    for east in range(side):
        for north in range(side):
            block = bytes(heights[8 * east + x][8 * north + y] for x in range(9) for y in range(9))
            yield LandBlock(MOUNTAINS + (east << 8) + north << 16 | 0xFFFF, [4] * 81, block)


def room_in_maze(space, number):
    cell = MAZE << 16 | 0x100 + number
    return place(space, BodySize(), cell, relative_point(cell, space.landscape.room(cell).standing_point, 0))


def spot_in_mountains(space, dice, side):
    while True:
        x, y, _ = relative_point(MOUNTAINS << 16, (dice.uniform(0, 192 * side), dice.uniform(0, 192 * side), 0), 0)
        if (body := place(space, BodySize(), land_cell_at(x, y), (x, y, space.ground(x, y)[0]))).on_ground:
            return body


def travel(space, start, end, referee=None, plan=finish):
    """The length of the path, once a body has been seen to get there by it."""
    path, body = plan(find_path(space, start, Goal(end.cell, end.point))), copy.copy(start)
    for x, y, _ in path:
        for _ in range(5000):
            if (left := dist((body.x, body.y), (x, y))) < 0.05:
                break
            before, share = copy.copy(body), min(1.0, 0.4 / left)
            move(space, body, (x - body.x) * share, (y - body.y) * share, 0.05)
            assert referee is None or referee.fault(before, body) is None
    assert dist(body.point, end.point) < 0.3
    return sum(map(dist, [start.point, *path], path))
