"""The coarse map: regions joined by gates, and the length of the way from each gate to the goal.

A region is a room, or a quarter of a land cell. The quarters lie between both diagonals, so each is flat whichever way
the cell is split. A gate is a room's portal or the middle of a quarter's side. Furniture and scenery are left out:
where this map has no way there is none, but a way that it has may prove blocked.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from math import dist, inf
from typing import NamedTuple

from client.navigation.goal import Goal, NoPath
from client.navigation.obstacles import Hindrances
from client.physics.body import Body
from client.physics.interiors import CollisionPortal
from client.physics.shapes import CollisionPolygon
from client.physics.space import Space, land_cell_at
from importer.scene.coordinates import BLOCK_SIZE, CELL_SIZE, block_of, is_indoors, relative_point
from importer.scene.interiors.rooms import OUTDOORS, WALKABLE, Portal
from importer.scene.vectors import Vec3
from importer.steps import Steps

#: How far a way may stray outside the rectangle that its two ends span.
WIDEST_DETOUR = 2 * BLOCK_SIZE
MOST_GATES = 30_000
# Metres added for what can rarely be walked: a steep slope that a bridge or stairs may cross, or an opening that is
# low or far above the ground. Such a gate is tried when there is no other way.
_DOUBTFUL = 300.0
_HIGHEST_SILL = 2.5
_STRUCTURE_REACH = 1.5 * CELL_SIZE
_DOOR_REACH = 0.45  # From the middle of a portal to a locked door that closes it.
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)

#: An indoor cell, or a quarter: the world-wide column and row of its land cell, and an index into `_SIDES`.
Region = int | tuple[int, int, int]


class Gate(NamedTuple):
    #: On the ground, or on the sill.
    point: Vec3
    beyond: Region
    penalty: float = 0.0
    #: The level direction in which a body passes through, or zero.
    onward: tuple[float, float] = 0.0, 0.0


def region_of(cell: int, point: Vec3) -> Region:
    if is_indoors(cell):
        return cell
    (column, x), (row, y) = divmod(point[0], CELL_SIZE), divmod(point[1], CELL_SIZE)
    east, north = x - CELL_SIZE / 2, y - CELL_SIZE / 2
    return int(column), int(row), (0 if north > 0 else 2) if abs(north) > abs(east) else (1 if east > 0 else 3)


def _cell_of(region: Region) -> int:
    if isinstance(region, int):
        return region
    return land_cell_at((region[0] + 0.5) * CELL_SIZE, (region[1] + 0.5) * CELL_SIZE)


class RegionMap:
    """Distances come from an A* search backwards from the goal, which is resumed whenever a new region is asked for."""

    def __init__(self, space: Space, start: Body, goal: Goal, hindrances: Hindrances) -> None:
        self._space, self._goal, self._hindrances, self._start = space, goal, hindrances, start.point
        self._limits = [
            (min(a, b) - WIDEST_DETOUR, max(a, b) + WIDEST_DETOUR) for a, b in zip(start.point, goal.point, strict=True)
        ]
        self.goal_region = region_of(goal.cell, goal.point)
        self._ends = {self.goal_region, region_of(start.cell, start.point)}
        self._gates: dict[Region, list[Gate]] = {}
        self._entrances: dict[int, dict[Region, list[Gate]]] = {}
        self._slopes: dict[Region, float] = {}
        self._settled: dict[frozenset[Region], float] = {}
        self._exits: dict[Region, list[tuple[Gate, float]]] = {}
        self._frontier: list[tuple[float, int, float, Region, Gate]] = []
        self._order = count()
        self._has_begun = False

    def exits(self, region: Region) -> Steps[list[tuple[Gate, float]]]:
        """The gates of a region that lead to the goal, each with the length of the way from it."""
        if region not in self._exits:
            if not self._has_begun:
                self._has_begun = True
                yield from self._spread(self.goal_region, self._goal.point, 0.0, None)
            gates = yield from self._gates_of(region)
            for gate in gates:
                while self._frontier and _key(region, gate) not in self._settled:
                    yield from self._settle_next()
            known = [(gate, self._settled.get(_key(region, gate), inf)) for gate in gates]
            self._exits[region] = [
                (gate, length)
                for gate, length in known
                if length < inf and not self._hindrances.is_barred(_cell_of(gate.beyond))
            ]
        return self._exits[region]

    def _settle_next(self) -> Steps[None]:
        _, _, length, region, gate = heapq.heappop(self._frontier)
        if (key := _key(region, gate)) in self._settled:
            return
        if len(self._settled) >= MOST_GATES:
            raise NoPath("The way there, if any, is too long to plan. Give a stop on the way.")
        self._settled[key] = length
        yield from self._spread(gate.beyond, gate.point, length, region)
        yield

    def _spread(self, region: Region, point: Vec3, length: float, came_from: Region | None) -> Steps[None]:
        gates = yield from self._gates_of(region)
        for gate in () if self._hindrances.is_barred(_cell_of(region)) else gates:
            if gate.beyond != came_from and _key(region, gate) not in self._settled:
                further = length + dist(point, gate.point) + gate.penalty
                entry = further + dist(gate.point, self._start), next(self._order), further, region, gate
                heapq.heappush(self._frontier, entry)

    def _gates_of(self, region: Region) -> Steps[list[Gate]]:
        if region not in self._gates:
            if isinstance(region, int):
                gates = yield from self._room_gates(region)
            else:
                block = block_of(_cell_of(region))
                gates = [*self._land_gates(region), *(yield from self._entrances_of(block)).get(region, ())]
            self._gates[region] = gates
        return self._gates[region]

    # Indoors

    def _room_gates(self, cell: int) -> Steps[list[Gate]]:
        room = yield from self._space.landscape.load_room(cell)
        return [gate for portal in room.portals if (gate := self._portal_gate(cell, portal))] if room else []

    def _portal_gate(self, cell: int, portal: Portal) -> Gate | None:
        x, y, middle = relative_point(cell, portal.centre, 0)
        is_upright = abs(portal.inward[2]) < 0.5
        z = min(corner[2] for corner in portal.corners) if is_upright else middle
        is_low = CollisionPortal(portal.leads_to, CollisionPolygon(portal.corners)).is_window
        if (is_low and portal.leads_to == OUTDOORS) or self._is_locked(x, y, z + 1.0):
            return None
        onward = (-portal.inward[0], -portal.inward[1]) if is_upright else (0.0, 0.0)
        if portal.leads_to != OUTDOORS:
            return Gate((x, y, z), portal.leads_to, _DOUBTFUL * is_low, onward)
        ground = self._space.ground(x, y)
        is_high = ground is None or z - ground[0] > _HIGHEST_SILL
        return Gate((x, y, z), region_of(0, (x + onward[0], y + onward[1], z)), _DOUBTFUL * is_high, onward)

    def _is_locked(self, x: float, y: float, z: float) -> bool:
        reach = _DOOR_REACH
        box = x - reach, y - reach, z - reach, x + reach, y + reach, z + reach
        return any(shape.overlap(x, y, z, reach) for shape in self._hindrances.locked_doors(box))

    def _entrances_of(self, block_id: int) -> Steps[dict[Region, list[Gate]]]:
        if block_id not in self._entrances:
            block, found = self._space.landscape.block(block_id), defaultdict[Region, list[Gate]](list)
            for cell in (cell for building in block.buildings for cell in building.entry_cells) if block else ():
                for gate in (yield from self._gates_of(cell)):
                    if not isinstance(gate.beyond, int):
                        found[gate.beyond].append(gate._replace(beyond=cell, onward=(-gate.onward[0], -gate.onward[1])))
                yield
            self._entrances[block_id] = found
        return self._entrances[block_id]

    # Outdoors

    def _land_gates(self, region: tuple[int, int, int]) -> Iterator[Gate]:
        column, row, side = region
        east, north = _SIDES[side]
        neighbours = [((column + east, row + north, (side + 2) % 4), east / 2, north / 2)]
        for other in (side + 1) % 4, (side - 1) % 4:
            neighbours.append(((column, row, other), (east + _SIDES[other][0]) / 4, (north + _SIDES[other][1]) / 4))
        for beyond, dx, dy in neighbours:
            x, y = (column + 0.5 + dx) * CELL_SIZE, (row + 0.5 + dy) * CELL_SIZE
            penalty = max(self._slope_penalty(region), self._slope_penalty(beyond))
            if penalty < inf and (ground := self._space.ground(x, y)):
                yield Gate((x, y, ground[0]), beyond, penalty)

    def _slope_penalty(self, region: tuple[int, int, int]) -> float:
        if region not in self._slopes:
            column, row, side = region
            x, y = (column + 0.5 + _SIDES[side][0] / 3) * CELL_SIZE, (row + 0.5 + _SIDES[side][1] / 3) * CELL_SIZE
            (west, east), (south, north), _ = self._limits
            ground = self._space.ground(x, y) if west < x < east and south < y < north else None
            if ground is None:
                self._slopes[region] = inf
            elif ground[1][2] >= WALKABLE:
                self._slopes[region] = 0.0
            else:
                self._slopes[region] = _DOUBTFUL if region in self._ends or self._has_structure(x, y) else inf
        return self._slopes[region]

    def _has_structure(self, x: float, y: float) -> bool:
        cell = land_cell_at(x, y)
        block, local = self._space.landscape.block(block_of(cell)), relative_point(0, (x, y, 0.0), cell)
        placed = [*block.statics, *(building.shell for building in block.buildings)] if block else []
        return any(dist(each.origin[:2], local[:2]) < _STRUCTURE_REACH for each in placed)


def _key(region: Region, gate: Gate) -> frozenset[Region]:
    """The same from both sides. Gates that join the same two regions count as one."""
    return frozenset((region, gate.beyond))
