"""Maps of the outdoors, north up, at any scale: shaded relief from afar, and the world from above when close."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.pictures.labels import label, round_step
from importer.pictures.rasterizer import Framing, check_size, project, rasterize
from importer.pictures.relief import ABSENT, NO_LAND, SHADES, read_vertices, shaded_colours, shades
from importer.records.cell import LandBlockInfo
from importer.scene.assembly import MeshAssembler, PlacedModel, rooms_of
from importer.scene.coordinates import BLOCK_SIZE, BLOCKS_PER_SIDE, CELL_SIZE, MAP_CENTRE, METRES_PER_DEGREE
from importer.scene.limits import is_sane_frame
from importer.scene.lookup import find
from importer.scene.terrain.ground_layers import ROAD

#: Of the one tile at zoom 0. The world is one landblock less.
WORLD_SIDE = 256 * BLOCK_SIZE
MAX_ZOOM = 12
#: Metres a pixel, up to which the ground's textures, the buildings and the scenery are drawn.
DETAILED = 1.5
_MOST_DETAILED_BLOCKS = 121
#: Metres a pixel, up to which roads are lines and buildings are marked.
_MARKED = 12.0
_OVERHANG = 40.0  # How far outside the picture a model may stand and still reach into it.
_BUILDING, _BUILDING_EDGE = (214, 72, 52), (40, 16, 12)
_GRID = (255, 255, 255, 56)


class MapArea(NamedTuple):
    """`west` and `north` are the picture's edges, in metres from the world's south-west corner."""

    west: float
    north: float
    metres_per_pixel: float
    size: tuple[int, int]

    @classmethod
    def world(cls, size: tuple[int, int] | None = None) -> "MapArea":
        """By default, a pixel for each terrain vertex."""
        side = BLOCKS_PER_SIDE * BLOCK_SIZE
        return cls.around(side / 2, side / 2, side + CELL_SIZE, size or (2041, 2041))

    @classmethod
    def around(cls, x: float, y: float, side: float, size: tuple[int, int]) -> "MapArea":
        """The least area of this shape that holds a square about a point."""
        scale = side / min(size)
        return cls(x - size[0] * scale / 2, y + size[1] * scale / 2, scale, size)

    @classmethod
    def around_block(cls, block: int, radius: int, size: tuple[int, int]) -> "MapArea":
        """A landblock, and `radius` more on each side."""
        x, y = ((number + 0.5) * BLOCK_SIZE for number in divmod(block, 256))
        return cls.around(x, y, (2 * radius + 1) * BLOCK_SIZE, size)

    @property
    def east(self) -> float:
        return self.west + self.size[0] * self.metres_per_pixel

    @property
    def south(self) -> float:
        return self.north - self.size[1] * self.metres_per_pixel

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.west) / self.metres_per_pixel, (self.north - y) / self.metres_per_pixel

    def blocks(self, margin: float) -> tuple[range, range]:
        """The columns and rows of the world's landblocks that come within `margin` metres."""
        columns, rows = (
            range(max(math.floor(low / BLOCK_SIZE), 0), min(math.ceil(high / BLOCK_SIZE), BLOCKS_PER_SIDE))
            for low, high in ((self.west - margin, self.east + margin), (self.south - margin, self.north + margin))
        )
        return columns, rows


class DerethMap:
    """Keep one to draw many tiles. Where the dats have no landblock, the map is dark."""

    def __init__(self, dats: DatSet) -> None:
        self._dats = dats
        self._assembler = MeshAssembler(dats)

    def tile(self, zoom: int, x: int, y: int, side: int = 256) -> Image.Image:
        """As web maps number them: zoom 0 is one tile, and x and y count from the west and north."""
        if not (0 <= zoom <= MAX_ZOOM and 0 <= min(x, y) <= max(x, y) < 1 << zoom):
            raise AcdreamError(f"The map has no tile {x}, {y} at zoom {zoom}")
        metres = WORLD_SIDE / (1 << zoom)
        return self.draw(MapArea(x * metres, WORLD_SIDE - y * metres, metres / side, (side, side)))

    def draw(self, area: MapArea) -> Image.Image:
        """RGB, and bare: see `add_coordinates`."""
        check_size(area.size)
        self._dats.file("cell")
        columns, rows = area.blocks(_OVERHANG)
        if not (columns and rows):
            return Image.new("RGB", area.size, NO_LAND)
        if area.metres_per_pixel <= DETAILED and len(columns) * len(rows) <= _MOST_DETAILED_BLOCKS:
            framing = Framing(area.size[0] * area.metres_per_pixel / 2, 0.0, area.metres_per_pixel)
            return rasterize(project(self._models(area), 0, 90), framing, area.size, NO_LAND).convert("RGB")
        if area.metres_per_pixel > _MARKED:
            return _cut_out(self._whole_world, range(BLOCKS_PER_SIDE), range(BLOCKS_PER_SIDE), area)
        return self._marked(area, *area.blocks(4 * CELL_SIZE))

    @cached_property
    def _whole_world(self) -> Image.Image:
        vertices = read_vertices(self._dats, range(BLOCKS_PER_SIDE), range(BLOCKS_PER_SIDE))
        np.copyto(vertices.kinds, ROAD, where=vertices.roads)
        return self._relief(vertices.kinds, shades(vertices, self._assembler.landscape.region))

    def _relief(self, kinds: "np.ndarray", shade: "np.ndarray") -> Image.Image:
        present = np.flatnonzero(Image.fromarray(kinds).histogram()).tolist()
        colours = np.zeros(((ABSENT + 1) * SHADES, 4), np.uint8)
        colours[:, :3] = shaded_colours(self._dats, self._assembler.landscape.region, present).reshape(-1, 3)
        pixels = colours.view(np.uint32)[:, 0][shade + kinds * np.int16(SHADES)]
        return Image.frombytes("RGB", kinds.shape[::-1], np.ascontiguousarray(pixels), "raw", "RGBX")

    def _marked(self, area: MapArea, columns: range, rows: range) -> Image.Image:
        region, vertices = self._assembler.landscape.region, read_vertices(self._dats, columns, rows)
        picture = _cut_out(self._relief(vertices.kinds, shades(vertices, region)), columns, rows, area)
        draw, roads = ImageDraw.Draw(picture), vertices.roads
        step = CELL_SIZE / area.metres_per_pixel
        left, top = area.pixel(columns.start * BLOCK_SIZE, rows.stop * BLOCK_SIZE)
        paved = set(map(tuple, np.argwhere(roads).tolist()))
        colour = tuple(shaded_colours(self._dats, region, [ROAD] if paved else [])[ROAD, SHADES // 2].tolist())
        for row, column in paved:
            for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
                # A diagonal is a road only where the road does not go round the corner.
                corner = down and across and ((row + 1, column) in paved or (row, column + across) in paved)
                if (row + down, column + across) in paved and not corner:
                    x, y = left + column * step, top + row * step
                    draw.line((x, y, x + across * step, y + down * step), colour, max(round(step * 0.4), 1))
        half = max(6 / area.metres_per_pixel, 1.5)
        for block in vertices.blocks:
            info = find(self._dats, LandBlockInfo, block << 16 | 0xFFFE)
            for east, north, _ in (b.frame.origin for b in (info.buildings if info else ()) if is_sane_frame(*b.frame)):
                x, y = area.pixel((block >> 8) * BLOCK_SIZE + east, (block & 0xFF) * BLOCK_SIZE + north)
                draw.rectangle((x - half, y - half, x + half, y + half), _BUILDING, _BUILDING_EDGE)
        return picture

    def _models(self, area: MapArea) -> Iterator[PlacedModel]:
        """Relative to the middle of the area's west edge, since 32-bit floats are too coarse for the whole world."""
        assembler, (columns, rows) = self._assembler, area.blocks(_OVERHANG)
        cell_pixels = min(max(1 << math.ceil(math.log2(1.4 * CELL_SIZE / area.metres_per_pixel)), 16), 256)
        width, half_height = area.east - area.west, (area.north - area.south) / 2
        for block in filter(None, (assembler.landscape.block(x << 8 | y) for x in columns for y in rows)):
            east = (block.id >> 8) * BLOCK_SIZE - area.west
            north = (block.id & 0xFF) * BLOCK_SIZE - area.north + half_height
            if -BLOCK_SIZE < east < width and -BLOCK_SIZE - half_height < north < half_height:
                yield assembler.terrain(block, cell_pixels)._replace(origin=(east, north, 0.0))
            if block.is_dungeon:
                continue
            # The rooms at a building's openings supply floors that are seen from above, as on a roof terrace.
            cells = sorted({cell for building in block.buildings for cell in building.entry_cells})
            rooms = (next(assembler.room(room)) for room in rooms_of(assembler.landscape, cells))
            for model in (*assembler.structures_on(block), *assembler.statics(block.scenery, "scenery"), *rooms):
                x, y, z = model.origin[0] + east, model.origin[1] + north, model.origin[2]
                if -_OVERHANG < x < width + _OVERHANG and abs(y) < half_height + _OVERHANG:
                    yield model._replace(origin=(x, y, z))


def _cut_out(relief: Image.Image, columns: range, rows: range, area: MapArea) -> Image.Image:
    """The area, from a picture of these landblocks that has a pixel for each vertex."""
    left = (area.west - columns.start * BLOCK_SIZE) / CELL_SIZE + 0.5
    top = (rows.stop * BLOCK_SIZE - area.north) / CELL_SIZE + 0.5
    step = area.metres_per_pixel / CELL_SIZE
    if (left, top, step, area.size) == (0, 0, 1, relief.size):
        return relief.copy()
    factor = max(int(step), 1)
    matrix = [value / factor for value in (step, 0, left, 0, step, top)]
    smooth = Image.Resampling.BICUBIC
    return relief.reduce(factor).transform(area.size, Image.Transform.AFFINE, matrix, smooth, fillcolor=NO_LAND)


def add_coordinates(picture: Image.Image, area: MapArea) -> None:
    """Draws lines of latitude and longitude and, where there is room, the landblocks' numbers."""
    draw, (width, height) = ImageDraw.Draw(picture, "RGBA"), picture.size
    size = min(max(min(width, height) // 80, 11), 32)
    step = max(round_step(7 * size * area.metres_per_pixel / METRES_PER_DEGREE), 0.1)

    def lines(low: float, high: float, letters: str) -> Iterator[tuple[float, str]]:
        first, last = ((edge / METRES_PER_DEGREE - MAP_CENTRE) for edge in (low, high))
        for number in range(math.ceil(max(first, -102) / step), math.floor(min(last, 102) / step) + 1):
            text = f"{abs(number * step):.{int(step < 1)}f}{letters[number > 0] if number else ''}"
            yield (number * step + MAP_CENTRE) * METRES_PER_DEGREE, text

    for metres, text in lines(area.west, area.east, "WE"):
        x = area.pixel(metres, 0)[0]
        draw.line((x, 0, x, height), _GRID)
        if 2 * size < x < width - 2 * size:
            label(draw, (x, 3), text, size, "ma")
    for metres, text in lines(area.south, area.north, "SN"):
        y = area.pixel(0, metres)[1]
        draw.line((0, y, width, y), _GRID)
        if 2 * size < y < height - size:
            label(draw, (4, y), text, size, "lm")
    if BLOCK_SIZE / area.metres_per_pixel >= 7 * size:
        columns, rows = area.blocks(0)
        for column, row in ((column, row) for column in columns for row in rows):
            x, y = area.pixel((column + 1) * BLOCK_SIZE, row * BLOCK_SIZE)
            draw.line((x - size, y, x, y, x, y - size), (255, 255, 255, 200), 2)
            label(draw, (x - 4, y - 3), f"{column:02X}{row:02X}", size, "rd")
