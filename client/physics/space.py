"""Static collision geometry, loaded on demand and queried by position. Points are in world metres."""

import time
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

from client.physics.interiors import RoomCollision
from client.physics.outdoors import OVERHANG, LandblockCollision, LandCellCollision, Span, cell_span
from client.physics.shapes import Box, Shape, box_of_boxes, boxes_meet
from client.physics.solids import Solid, Solids, shapes_within
from importer.caching import clear_caches
from importer.scene.coordinates import (
    BLOCK_SIZE,
    BLOCKS_PER_SIDE,
    CELL_SIZE,
    is_indoors,
    outdoor_position,
    relative_point,
)
from importer.scene.interiors.rooms import OUTDOORS
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import Vec3
from importer.steps import Steps, finish

_BLOCKS_KEPT = 12
_ROOMS_KEPT = _CELLS_KEPT = 256
_SPANS_KEPT = 32
_FURNITURE_DEPTH = 2  # a room's statics may reach through this many portals
CRACK = 0.01  # retail's rooms meet only to within 4 mm
_LOOK_AHEAD = 48.0
_OTHERS_REACH = 54.0  # those who collide are within 30 m of the player, who may be a cell further on
_BLOCKS_AHEAD = OVERHANG + 2 * _LOOK_AHEAD


def land_cell_at(x: float, y: float) -> int:
    return _land_cell(x // CELL_SIZE, y // CELL_SIZE)


@lru_cache(_CELLS_KEPT)
def _land_cell(column: float, row: float) -> int:
    return outdoor_position(0, (column * CELL_SIZE, row * CELL_SIZE, 0.0))[0]


class Surroundings(NamedTuple):
    """What a box touches, as far as it can be reached through portals."""

    start: int
    interiors: list[RoomCollision]
    outdoors: bool
    shapes: list[Shape]

    def cell_at(self, x: float, y: float, z: float) -> int | None:
        """The cell that holds a point; a room beats the land. None for a point inside a wall or beyond the rooms."""
        for interior in self.interiors:
            if interior.contains((x, y, z)):
                return interior.cell
        if not is_indoors(self.start) or any(
            opening.leads_to == OUTDOORS and opening.polygon.height_of(x, y, z) < 0.0
            for interior in self.interiors
            for opening in interior.openings
        ):
            return land_cell_at(x, y) if self.outdoors else None
        return next((interior.cell for interior in self.interiors if interior.contains((x, y, z), CRACK)), None)


class Space:
    def __init__(self, landscape: Landscape) -> None:
        self.landscape = landscape
        self.solids = Solids(landscape.dats)
        self.interior = lru_cache(_ROOMS_KEPT)(self._make_interior)
        self._outdoors = lru_cache(_BLOCKS_KEPT)(self._make_outdoors)
        self.furniture = lru_cache(_ROOMS_KEPT)(self._furniture_reaching)
        self._land_cells = lru_cache(_SPANS_KEPT)(self._find_land_cells)
        self._preparing: tuple[int, Iterator[None]] = (0, iter(()))

    def forget(self, changed: Set[int]) -> None:
        """After these records have changed. Everything is placed again, but only their hulls are built again."""
        clear_caches(self)
        self.solids.forget(changed)
        self._preparing = 0, iter(())

    def is_mapped(self, cell: int) -> bool:
        """Whether the dats have this cell, and it is not open sea."""
        if is_indoors(cell):
            return self.interior(cell) is not None
        block = self.landscape.block(cell >> 16)
        return block is not None and not block.terrain.all_water

    def ground(self, x: float, y: float, *, wading: bool = True) -> tuple[float, Vec3] | None:
        """The terrain's height and normal; None off the map. Waders sink in water, and have no ground at open sea."""
        column, x = divmod(x, BLOCK_SIZE)
        row, y = divmod(y, BLOCK_SIZE)
        on_map = 0 <= column < BLOCKS_PER_SIDE and 0 <= row < BLOCKS_PER_SIDE
        block = self.landscape.block(int(column) << 8 | int(row)) if on_map else None
        if block is None or (wading and block.terrain.all_water):
            return None
        height, normal = block.terrain.surface_at(x, y)
        return height - block.terrain.water_depth(x, y) if wading else height, normal

    def around(self, cell: int, box: Box, *, furnished: bool = True) -> Surroundings:
        interiors: list[RoomCollision] = []
        solids: dict[int, Solid] = {}
        reached = [cell if is_indoors(cell) else OUTDOORS]
        for place in reached:
            found: list[Solid] = []
            openings = []
            if place == OUTDOORS:
                for land_cell in self.land_cells(box):
                    found += [*land_cell.shells, *land_cell.statics] if furnished else land_cell.shells
                    openings += land_cell.entrances
            elif interior := self.interior(place):
                interiors.append(interior)
                found = [interior.walls, *self.furniture(place)] if furnished else [interior.walls]
                openings = interior.openings
            solids.update((id(solid), solid) for solid in found)
            for opening in openings:
                if opening.leads_to not in reached and opening.meets(box):
                    reached.append(opening.leads_to)
        return Surroundings(cell, interiors, OUTDOORS in reached, shapes_within(solids.values(), box))

    def land_cells(self, box: Box) -> list[LandCellCollision]:
        return self._land_cells(cell_span(box))

    def _find_land_cells(self, span: Span) -> list[LandCellCollision]:
        west, south, east, north = (edge * CELL_SIZE for edge in span)
        blocks = self._blocks_near((west, south, 0.0, east, north, 0.0), OVERHANG)
        return [land_cell for outdoors in blocks for land_cell in outdoors.land_cells(span)]

    def find_cell(self, hint: int, point: Vec3) -> int:
        """The cell that holds a point said to be in or near `hint`. Underground, the hint stands if none does."""
        landscape = self.landscape
        named = landscape.room(hint) if is_indoors(hint) else None
        if named and named.contains(relative_point(0, point, hint), CRACK):
            return hint
        starts = [named] if is_indoors(hint) else map(landscape.room, self._entered_near(point))
        near = dict.fromkeys(cell for room in starts if room for cell in (room.cell, *room.visible_cells))
        for room in filter(None, map(landscape.room, near)):
            if room.encloses(relative_point(0, point, room.cell)):
                return room.cell
        if landscape.sees_outside(hint):
            return land_cell_at(*point[:2])
        anywhere = landscape.room_at(hint >> 16, relative_point(0, point, hint)) if named else None
        return anywhere.cell if anywhere else hint

    def _entered_near(self, point: Vec3, reach: float = _LOOK_AHEAD / 2) -> list[int]:
        land_cells = self.land_cells(_grown((*point, *point), reach))
        return sorted({entrance.leads_to for land_cell in land_cells for entrance in land_cell.entrances})

    def prepare(self, cell: int, point: Vec3, seconds: float) -> None:
        """Spend about so long loading what a walker here will need next, so that no one step has to wait for it."""
        if self._preparing[0] != cell:
            self._preparing = cell, self._load_near(cell, point)
        deadline = time.perf_counter() + seconds
        for _ in self._preparing[1]:
            if time.perf_counter() > deadline:
                return

    def load_cell(self, cell: int, point: Vec3) -> Steps[None]:
        """Load, a little at a time, what a step in or just out of this cell can touch."""
        yield from self._load(cell, point, OVERHANG + 2 * CELL_SIZE, _FURNITURE_DEPTH + 1, 0.0)

    def _load_near(self, cell: int, point: Vec3) -> Iterator[None]:
        return self._load(cell, point, _BLOCKS_AHEAD, _FURNITURE_DEPTH + 2, _OTHERS_REACH)

    def _load(self, cell: int, point: Vec3, blocks_reach: float, depth: int, others_reach: float) -> Iterator[None]:
        rooms, further = [cell], []
        if self.landscape.sees_outside(cell):
            for outdoors in self._blocks_near((*point, *point), blocks_reach):
                for _ in outdoors.loading:  # not `yield from`, which would close the loader along with this generator
                    yield
            rooms += self._entered_near(point)
            further = self._entered_near(point, others_reach)
        wanted = chain(self._cells_from(rooms, depth), self._cells_from(further, _FURNITURE_DEPTH))
        for near in islice(wanted, _ROOMS_KEPT * 3 // 4):
            if interior := (yield from self._load_interior(near)):
                yield
                for static in interior.room.statics:
                    yield from self.solids.prepare(static.model_id)
                _ = interior.furniture
            yield

    def _load_interior(self, cell: int) -> Steps[RoomCollision | None]:
        """The same as `interior`, a little at a time."""
        if room := (yield from self.landscape.load_room(cell)):
            yield
            yield from self.solids.hull_of(room)
        return self.interior(cell)

    def _cells_from(self, cells: list[int], depth: int) -> Iterator[int]:
        """These rooms and those up to `depth` portals away, nearest first. Each is named before it is read."""
        seen: set[int] = set()
        for _ in range(depth + 1):
            beyond = []
            for cell in cells:
                if cell not in seen and is_indoors(cell):
                    yield cell
                    if interior := self.interior(cell):
                        beyond += [opening.leads_to for opening in interior.openings]
                seen.add(cell)
            cells = beyond

    def _furniture_reaching(self, cell: int) -> list[Solid]:
        own, *others = filter(None, map(self.interior, self._cells_from([cell], _FURNITURE_DEPTH)))
        box = box_of_boxes([own.walls.box, *(opening.polygon.box for opening in own.openings)])
        return [*own.furniture, *(solid for other in others for solid in other.furniture if boxes_meet(solid.box, box))]

    def _blocks_near(self, box: Box, margin: float) -> Iterator[LandblockCollision]:
        x0, y0, _, x1, y1, _ = _grown(box, margin)
        columns = range(max(0, int(x0 // BLOCK_SIZE)), min(BLOCKS_PER_SIDE, int(x1 // BLOCK_SIZE) + 1))
        rows = range(max(0, int(y0 // BLOCK_SIZE)), min(BLOCKS_PER_SIDE, int(y1 // BLOCK_SIZE) + 1))
        return (outdoors for column, row in product(columns, rows) if (outdoors := self._outdoors(column << 8 | row)))

    def _make_outdoors(self, block_id: int) -> LandblockCollision | None:
        block = self.landscape.block(block_id)
        return LandblockCollision(block, self.solids, self._load_interior) if block else None

    def _make_interior(self, cell: int) -> RoomCollision | None:
        room = self.landscape.room(cell)
        return RoomCollision(room, finish(self.solids.hull_of(room)), self.solids) if room else None


def _grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2], box[3] + margin, box[4] + margin, box[5]
