"""A landblock's collision geometry: terrain, building shells and their portals, statics and scenery."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, product

from client.physics.interiors import CollisionPortal, RoomCollision
from client.physics.shapes import Box, CollisionPolygon
from client.physics.solids import PlacedHull, Solid, Solids
from importer.scene.coordinates import CELL_SIZE, block_offset
from importer.scene.interiors.rooms import OUTDOORS
from importer.scene.terrain.landscape import Block, PlacedBuilding
from importer.steps import Steps

#: How far a landblock's objects may extend into the next landblock.
OVERHANG = 48.0
#: The first column and row of some outdoor cells, counted world-wide, then the last.
Span = tuple[int, int, int, int]


@dataclass(slots=True)
class LandCellCollision:
    """The solids and portals that overlap one land cell."""

    shells: list[Solid] = field(default_factory=list)
    statics: list[Solid] = field(default_factory=list)
    entrances: list[CollisionPortal] = field(default_factory=list)


def cell_span(box: Box) -> Span:
    x0, y0, _, x1, y1, _ = box
    return int(x0 // CELL_SIZE), int(y0 // CELL_SIZE), int(x1 // CELL_SIZE), int(y1 // CELL_SIZE)


def cell_keys(span: Span) -> Iterator[tuple[int, int]]:
    west, south, east, north = span
    return product(range(west, east + 1), range(south, north + 1))


class LandblockCollision:
    """Filled an object at a time by `loading`, so that the work can be spread over frames."""

    def __init__(
        self, block: Block, solids: Solids, load_interior: Callable[[int], Steps[RoomCollision | None]]
    ) -> None:
        self.terrain = block.terrain
        self._block, self._solids, self._load_interior = block, solids, load_interior
        self._corner = x, y, _ = block_offset(block.id, 0)
        self._limits = x - OVERHANG, y - OVERHANG, x + 8 * CELL_SIZE + OVERHANG, y + 8 * CELL_SIZE + OVERHANG
        self._land_cells: defaultdict[tuple[int, int], LandCellCollision] = defaultdict(LandCellCollision)
        self.loading = self._load()

    def land_cells(self, span: Span) -> list[LandCellCollision]:
        for _ in self.loading:
            pass
        return [land_cell for key in cell_keys(span) if (land_cell := self._land_cells.get(key))]

    def _load(self) -> Iterator[None]:
        for building in self._block.buildings:
            yield from self._add_building(building)
        for placed in chain(self._block.statics, self._block.grow_scenery()):
            yield from self._solids.prepare(placed.model_id)
            for solid in self._solids.of_static(placed, self._corner):
                for land_cell in self._land_cells_under(solid.box):
                    land_cell.statics.append(solid)

    def _add_building(self, building: PlacedBuilding) -> Iterator[None]:
        yield from self._solids.prepare(building.shell.model_id)
        shell = self._solids.of_static(building.shell, self._corner)
        for solid in shell:
            for land_cell in self._land_cells_under(solid.box):
                land_cell.shells.append(solid)
        for cell in building.entry_cells:
            if (interior := (yield from self._load_interior(cell))) is None:
                continue
            yield
            for opening, outline in zip(interior.openings, interior.outlines, strict=True):
                if opening.leads_to != OUTDOORS:
                    continue
                entrance = CollisionPortal(cell, CollisionPolygon(outline[::-1]))
                for land_cell in self._land_cells_under(entrance.polygon.box):
                    land_cell.entrances.append(entrance)
                for solid in shell:
                    if interior.was_sealed and isinstance(solid, PlacedHull):
                        solid.removed |= solid.covering(outline)

    def _land_cells_under(self, box: Box) -> list[LandCellCollision]:
        west, south, east, north = self._limits  # which also bound the work that a damaged record can cause
        clipped = max(west, box[0]), max(south, box[1]), 0.0, min(east, box[3]), min(north, box[4]), 0.0
        return [self._land_cells[key] for key in cell_keys(cell_span(clipped))]
