"""The floor plan of a landblock's cells: a dungeon, or the insides of a town's buildings."""

import math
from colorsys import hsv_to_rgb
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw

from importer.dat import DatSet
from importer.errors import MissingRecordError
from importer.pictures.labels import INK, SHADOW, font, label, round_step
from importer.pictures.rasterizer import check_size
from importer.pictures.world_map import MapArea
from importer.scene.assembly import rooms_of
from importer.scene.interiors.rooms import OUTDOORS, Room, polygon_normal
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import Vec3

_PAPER, _GRID, _EXIT = (24, 28, 36), (44, 50, 62), (90, 255, 130)
_MARGIN = 44  # Pixels, for the axes and the key.
_LONGEST_SIDE, _MOST_PIXELS_PER_METRE = 2048, 20
_LABEL_WIDTH = 28
_UPRIGHT = 0.3  # The greatest normal z of a wall.
_HEADROOM = 1.0  # A face that begins this far above the floor is a lintel, and no wall.


class PlanCell(NamedTuple):
    room: Room
    height: float
    """Of its lowest floor; of its origin if it has none."""
    walls: list[tuple[Vec3, ...]]


class FloorPlan:
    """Floors are coloured by height, and higher ones cover lower ones. Coordinates are the landblock's own."""

    def __init__(self, dats: DatSet, block: int, below: float = math.inf) -> None:
        """Cells whose floors are not `below` a height are left out, which uncovers the storey beneath."""
        self.block = block
        ids = dats.file("cell").ids(block << 16 | 0x100, block << 16 | 0xFFFD)
        cells = sorted(map(_plan_cell, rooms_of(Landscape(dats), ids)), key=lambda cell: cell.height)
        self.cells = [cell for cell in cells if cell.height < below]
        self.rooms = [cell.room for cell in self.cells]
        self._lowest = cells[0].height if cells else None

    def area(self, size: tuple[int, int] | None = None) -> MapArea:
        """What `draw` shows at that size, in the landblock's coordinates."""
        if not self.cells:
            why = "indoor cells" if self._lowest is None else f"floor so low: its lowest is at {self._lowest:g} m"
            raise MissingRecordError(f"Landblock 0x{self.block:04X} has no {why}")
        points = [point for cell in self.cells for face in (*cell.room.floors, *cell.walls) for point in face]
        x, y, _ = zip(*points or [cell.room.origin for cell in self.cells], strict=True)
        spans = max(x) - min(x) + 1, max(y) - min(y) + 1
        if size is None:
            scale = min((_LONGEST_SIDE - 2 * _MARGIN) / max(spans), _MOST_PIXELS_PER_METRE)
            size = max(round(spans[0] * scale) + 2 * _MARGIN, 480), max(round(spans[1] * scale) + 2 * _MARGIN, 240)
        check_size(size)
        metres = max(span / max(side - 2 * _MARGIN, side / 2) for span, side in zip(spans, size, strict=True))
        return MapArea((min(x) + max(x) - size[0] * metres) / 2, (min(y) + max(y) + size[1] * metres) / 2, metres, size)

    def draw(self, size: tuple[int, int] | None = None, labelled: bool = True) -> Image.Image:
        area = self.area(size)
        factor = 2 if max(area.size) <= _LONGEST_SIDE else 1  # Pillow does not smooth the edges of shapes.
        fine = MapArea(area.west, area.north, area.metres_per_pixel / factor, area.size)
        picture = Image.new("RGB", (area.size[0] * factor, area.size[1] * factor), _PAPER)
        draw = ImageDraw.Draw(picture)
        columns, rows = _grid_lines(area) if labelled else ([], [])
        for x in (fine.pixel(metres, 0)[0] for metres in columns):
            draw.line((x, 0, x, picture.height), _GRID, factor)
        for y in (fine.pixel(0, metres)[1] for metres in rows):
            draw.line((0, y, picture.width, y), _GRID, factor)
        for _, storey in groupby(self.cells, lambda cell: round(cell.height)):
            self._draw_storey(draw, fine, list(storey), factor)
        picture = picture.reduce(factor)
        if labelled:
            self._label(ImageDraw.Draw(picture), area, columns, rows)
        return picture

    def _draw_storey(self, draw: ImageDraw.ImageDraw, area: MapArea, cells: list[PlanCell], pen: int) -> None:
        def pixels(face: tuple[Vec3, ...]) -> list[tuple[float, float]]:
            return [area.pixel(x, y) for x, y, _ in face]

        for floor in sorted((floor for cell in cells for floor in cell.room.floors), key=_mean_height):
            draw.polygon(pixels(floor), self._colour(_mean_height(floor)))
        for cell in cells:
            for portal in cell.room.portals:
                if abs(portal.inward[2]) < _UPRIGHT:
                    way_out = portal.leads_to == OUTDOORS
                    draw.line(pixels(portal.corners), _EXIT if way_out else _GRID, 3 * pen if way_out else 1)
        for wall in (wall for cell in cells for wall in cell.walls):
            draw.line(pixels(wall), INK, 2 * pen)

    def _colour(self, height: float) -> tuple[int, ...]:
        """From blue at the lowest floor to orange at the highest."""
        low, high = self.cells[0].height, self.cells[-1].height
        share = min(max((height - low) / (high - low), 0), 1) if high - low > 0.1 else 0.2
        return tuple(round(255 * level) for level in hsv_to_rgb(0.62 - 0.54 * share, 0.48, 0.8))

    def _label(self, draw: ImageDraw.ImageDraw, area: MapArea, columns: list[float], rows: list[float]) -> None:
        width, height = area.size
        for metres in columns:
            if 30 < (x := area.pixel(metres, 0)[0]) < width - 15:
                label(draw, (x, 3), f"{metres:g}", 11, "ma")
        for metres in rows:
            if 22 < (y := area.pixel(0, metres)[1]) < height - 30:
                label(draw, (3, y), f"{metres:g}", 11, "lm")
        taken: set[tuple[int, int]] = set()
        for room in reversed(self.rooms):  # From the top, so that a cell that is covered goes without.
            across = [x for floor in room.floors for x, _, _ in floor]
            if room.floor_point and max(across) - min(across) > _LABEL_WIDTH * area.metres_per_pixel:
                x, y = area.pixel(*room.floor_point[:2])
                squares = {(int(x + a) // 10, int(y + b) // 10) for a in (-10, 0, 10) for b in (-4, 4)}
                if taken.isdisjoint(squares):
                    taken |= squares
                    draw.text((x, y), f"{room.cell & 0xFFFF:04X}", SHADOW, font(10), "mm")
        label(draw, (8, height - 6), f"0x{self.block:04X}: {len(self.cells):,} cells; metres, north up", 12, "ld")
        low, high = self.cells[0].height, self.cells[-1].height
        if width >= 480 and high - low > 0.1:
            for step in range(100):
                x = width - 160 + step
                draw.line((x, height - 19, x, height - 8), self._colour(low + (high - low) * step / 99))
            label(draw, (width - 165, height - 6), f"z {low:.0f}", 12, "rd")
            label(draw, (width - 55, height - 6), f"{high:.0f}", 12, "ld")


def _plan_cell(room: Room) -> PlanCell:
    height = min((z for floor in room.floors for _, _, z in floor), default=room.origin[2])
    reach = max((z for floor in room.floors for _, _, z in floor), default=math.inf) + _HEADROOM
    upright = (face for face in room.solid_faces() if abs(polygon_normal(face)[2]) < _UPRIGHT)
    return PlanCell(room, height, [face for face in upright if min(z for _, _, z in face) < reach])


def _mean_height(face: tuple[Vec3, ...]) -> float:
    return sum(z for _, _, z in face) / len(face)


def _grid_lines(area: MapArea) -> tuple[list[float], list[float]]:
    step = round_step(60 * area.metres_per_pixel)
    columns, rows = (
        [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
        for low, high in ((area.west, area.east), (area.south, area.north))
    )
    return columns, rows
