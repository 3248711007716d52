"""The ground of one landblock: its triangles, heights, water and roads."""

import math
from collections.abc import Sequence

from importer.records.cell import LandBlock
from importer.scene.coordinates import CELL_SIZE, CELLS_PER_SIDE
from importer.scene.vectors import Vec3

VERTICES_PER_SIDE = CELLS_PER_SIDE + 1
#: What to add to the index of a cell's south-west vertex to reach its corners: SW, SE, NE, NW.
CORNER_STEPS = (0, VERTICES_PER_SIDE, VERTICES_PER_SIDE + 1, 1)
#: A cell's two triangles as corner numbers, counter-clockwise from above, by whether it is cut from SW to NE.
CELL_TRIANGLES = {True: ((0, 1, 2), (0, 2, 3)), False: ((0, 1, 3), (2, 3, 1))}

_WATER_TYPES = range(16, 21)
_ROAD_WIDTH = 5.0

Triangle = tuple[Vec3, Vec3, Vec3]


def unit_hash(value: int) -> float:
    """A hash wrapped at 32 bits, as a fraction from 0 up to 1."""
    return (value & 0xFFFFFFFF) / 2**32


def cut_sw_ne(x: int, y: int) -> bool:
    """Which diagonal divides the cell at world-wide column x and row y."""
    return unit_hash(214614067 * x * y + 1813693831 * y - 1109124029 * x - 1369149221) >= 0.5


class Terrain:
    """Vertex lists are indexed `9 * x + y`. A point outside the block is answered by the nearest cell."""

    def __init__(self, block: int, record: LandBlock, height_table: Sequence[float]) -> None:
        self.block = block
        #: The world-wide column and row of the south-west cell.
        self.corner = (block >> 8) * CELLS_PER_SIDE, (block & 0xFF) * CELLS_PER_SIDE
        self.heights = tuple(height_table[step] for step in record.heights)
        self.roads = tuple(word & 3 for word in record.terrain)
        self.types = tuple(word >> 2 & 31 for word in record.terrain)
        self.scene_slots = tuple(word >> 11 for word in record.terrain)
        west, south = self.corner
        #: By `8 * column + row`.
        self.cuts = tuple(cut_sw_ne(west + x, south + y) for x in range(CELLS_PER_SIDE) for y in range(CELLS_PER_SIDE))
        self._wet = bytes(kind in _WATER_TYPES for kind in self.types)
        #: Such a block is a wall to walkers.
        self.all_water = all(self._wet)

    def cell_triangles(self, column: int, row: int) -> tuple[Triangle, Triangle]:
        first = VERTICES_PER_SIDE * column + row
        corners = [self._vertex(first + step) for step in CORNER_STEPS]
        one, other = ((corners[a], corners[b], corners[c]) for a, b, c in CELL_TRIANGLES[self._cut(column, row)])
        return one, other

    def height_at(self, x: float, y: float) -> float:
        return self._plane_at(x, y)[0]

    def normal_at(self, x: float, y: float) -> Vec3:
        return self.surface_at(x, y)[1]

    def surface_at(self, x: float, y: float) -> tuple[float, Vec3]:
        """The height and the normal."""
        height, rise_east, rise_north = self._plane_at(x, y)
        length = math.hypot(rise_east, rise_north, CELL_SIZE)
        return height, (-rise_east / length, -rise_north / length, CELL_SIZE / length)

    def water_depth(self, x: float, y: float) -> float:
        """How far feet sink below the ground."""
        column, row, u, v = _locate(x, y)
        first, wet = VERTICES_PER_SIDE * column + row, self._wet
        wet_corners = wet[first] + wet[first + 1] + wet[first + VERTICES_PER_SIDE] + wet[first + VERTICES_PER_SIDE + 1]
        if wet_corners in (0, 4):
            return 0.9 if wet_corners else 0.0
        return 0.45 if wet[first + VERTICES_PER_SIDE * (u >= 0.5) + (v >= 0.5)] else 0.1

    def on_road(self, x: float, y: float) -> bool:
        column, row, u, v = _locate(x, y)
        sw, se, ne, nw = (bool(self.roads[VERTICES_PER_SIDE * column + row + step]) for step in CORNER_STEPS)
        count = sw + se + ne + nw
        if count in (0, 4):
            return count == 4
        if count == 1:
            gaps = [(sw, u + v), (se, 1 - u + v), (ne, 2 - u - v), (nw, u + 1 - v)]
        elif count == 2 and sw == ne:
            gaps = [(sw, abs(u - v)), (se, abs(u + v - 1))]
        else:
            gaps = [(sw and se, v), (se and ne, 1 - u), (ne and nw, 1 - v), (nw and sw, u)]
        return any(paved and gap * CELL_SIZE < _ROAD_WIDTH for paved, gap in gaps)

    def _cut(self, column: int, row: int) -> bool:
        return self.cuts[CELLS_PER_SIDE * column + row]

    def _vertex(self, index: int) -> Vec3:
        column, row = divmod(index, VERTICES_PER_SIDE)
        return column * CELL_SIZE, row * CELL_SIZE, self.heights[index]

    def _plane_at(self, x: float, y: float) -> Vec3:
        """The height at a point, and what its triangle rises across one cell eastward and northward."""
        column, row, u, v = _locate(x, y)
        first = VERTICES_PER_SIDE * column + row
        sw, nw = self.heights[first : first + 2]
        se, ne = self.heights[first + VERTICES_PER_SIDE : first + VERTICES_PER_SIDE + 2]
        if self._cut(column, row):
            east, north = (se - sw, ne - se) if u >= v else (ne - nw, nw - sw)
        elif u + v <= 1:
            east, north = se - sw, nw - sw
        else:
            east, north = ne - nw, ne - se
            return ne + (u - 1) * east + (v - 1) * north, east, north
        return sw + u * east + v * north, east, north


def _locate(x: float, y: float) -> tuple[int, int, float, float]:
    """The column and row of the cell at a point, and the fractions of the way across it."""
    column, row = int(x // CELL_SIZE), int(y // CELL_SIZE)
    if not (0 <= column < CELLS_PER_SIDE and 0 <= row < CELLS_PER_SIDE):
        column, row = (min(max(index, 0), CELLS_PER_SIDE - 1) for index in (column, row))
    return column, row, x / CELL_SIZE - column, y / CELL_SIZE - row
