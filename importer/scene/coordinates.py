"""Cell ids, landblocks and map coordinates.

A cell id is 0xXXYYCCCC. A *block* is its upper half, 0xXXYY. Every position is relative to its block's south-west
corner, indoors as well.
"""

import re

from importer.errors import AcdreamError
from importer.scene.vectors import Vec3

BLOCK_SIZE = 192.0
CELL_SIZE = 24.0
CELLS_PER_SIDE = 8
BLOCKS_PER_SIDE = 255
FIRST_ROOM = 0x100

METRES_PER_DEGREE = 240.0
# The game's own read-out has this centre; ACE rounds it to 102.
MAP_CENTRE = 101.95
_MAP_COORDINATES = re.compile(r"\s*(\d+(?:\.\d*)?)\s*([NS])[\s,]*(\d+(?:\.\d*)?)\s*([EW])\s*", re.IGNORECASE)


def block_of(cell: int) -> int:
    return cell >> 16


def is_indoors(cell: int) -> bool:
    return cell & 0xFFFF >= FIRST_ROOM


def block_offset(block: int, relative_to: int) -> Vec3:
    """Where the corner of `block` lies in the coordinates of the block `relative_to`."""
    east, north = (block >> 8) - (relative_to >> 8), (block & 0xFF) - (relative_to & 0xFF)
    return east * BLOCK_SIZE, north * BLOCK_SIZE, 0.0


def relative_point(cell: int, point: Vec3, relative_to_cell: int) -> Vec3:
    """`point` of `cell`, in the coordinates that `relative_to_cell` uses."""
    east, north, _ = block_offset(cell >> 16, relative_to_cell >> 16)
    return point[0] + east, point[1] + north, point[2]


def blocks_apart(a: int, b: int) -> int:
    """0 for the same block, 1 for its eight neighbours, and so on."""
    return max(abs((a >> 8) - (b >> 8)), abs((a & 0xFF) - (b & 0xFF)))


def blocks_around(block: int, radius: int) -> list[int]:
    """The square of blocks about `block`, cut off at the edge of the world, nearest first."""
    x, y = block >> 8, block & 0xFF
    steps = range(-radius, radius + 1)
    nearest_first = sorted((dx * dx + dy * dy, x + dx, y + dy) for dx in steps for dy in steps)
    return [bx << 8 | by for _, bx, by in nearest_first if 0 <= bx < BLOCKS_PER_SIDE and 0 <= by < BLOCKS_PER_SIDE]


def land_cell(block: int, x: float, y: float) -> int:
    """The outdoor cell of `block` that holds (x, y), or the nearest one if the point lies outside the block."""
    column = min(max(int(x // CELL_SIZE), 0), CELLS_PER_SIDE - 1)
    row = min(max(int(y // CELL_SIZE), 0), CELLS_PER_SIDE - 1)
    return block << 16 | 1 + CELLS_PER_SIDE * column + row


def land_cell_centre(cell: int) -> tuple[float, float]:
    column, row = divmod((cell & 0xFFFF) - 1, CELLS_PER_SIDE)
    return (column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE


def outdoor_position(cell: int, point: Vec3) -> tuple[int, Vec3]:
    """The outdoor cell under `point` of `cell`, and the point in that cell's block. The world's edge does not wrap."""
    x, y, z = point
    old_x, old_y = cell >> 24, cell >> 16 & 0xFF
    new_x = min(max(old_x + int(x // BLOCK_SIZE), 0), BLOCKS_PER_SIDE - 1)
    new_y = min(max(old_y + int(y // BLOCK_SIZE), 0), BLOCKS_PER_SIDE - 1)
    x -= (new_x - old_x) * BLOCK_SIZE
    y -= (new_y - old_y) * BLOCK_SIZE
    return land_cell(new_x << 8 | new_y, x, y), (x, y, z)


def map_coordinates(cell: int, point: Vec3) -> tuple[float, float]:
    """Degrees (north, east) as the game's map gives them; south and west are negative."""
    east, north, _ = relative_point(cell, point, 0)
    return north / METRES_PER_DEGREE - MAP_CENTRE, east / METRES_PER_DEGREE - MAP_CENTRE


def format_map_coordinates(cell: int, point: Vec3) -> str:
    north, east = map_coordinates(cell, point)
    return f"{abs(north):.1f}{'N' if north >= 0 else 'S'}, {abs(east):.1f}{'E' if east >= 0 else 'W'}"


def parse_map_coordinates(text: str) -> tuple[int, Vec3] | None:
    """The outdoor cell and point (at height 0) that `42.1N, 33.6E` names, or None if the text has another form."""
    match = _MAP_COORDINATES.fullmatch(text)
    if not match:
        return None
    north = float(match[1]) * (1 if match[2] in "Nn" else -1)
    east = float(match[3]) * (1 if match[4] in "Ee" else -1)
    x, y = (east + MAP_CENTRE) * METRES_PER_DEGREE, (north + MAP_CENTRE) * METRES_PER_DEGREE
    if min(x, y) < 0 or max(x, y) >= BLOCKS_PER_SIDE * BLOCK_SIZE:
        raise AcdreamError(f"{text.strip()} is off the map, which reaches 101.9 degrees each way.")
    return outdoor_position(0, (x, y, 0.0))
