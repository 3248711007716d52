"""A weighted A* search whose moves are tried only when they come up, since trying one is the costly part.

Long moves go straight to a gate or to the goal. Short ones, on a lattice, feel their way round what blocks those.
"""

import heapq
from dataclasses import dataclass
from itertools import count, product
from math import dist, floor, inf

from client.navigation.goal import Goal, NoPath
from client.navigation.obstacles import Hindrances
from client.navigation.regions import Gate, RegionMap, region_of
from client.navigation.strides import Walker
from client.physics.body import Body
from client.physics.space import Space
from importer.scene.coordinates import block_of, is_indoors
from importer.scene.vectors import Vec3
from importer.steps import Steps

FARTHEST = 2000.0  # Metres, in a straight line.
#: The search gives up after this many collision steps that have brought it no nearer.
PATIENCE = 15_000
_SPACING = 0.8  # Of the lattice. Bodies slide along walls, so they also find doorways that lie between its points.
_STOREY = 1.0
_GREED = 2.0  # The weight of the estimate. The detours that it causes are taken out afterwards.
_LATTICE_COST = 1.5  # Per metre, so that long moves come first.
_THROUGH = 0.6  # How far beyond a doorway a move to it ends.
_STRAIGHT = 0.4  # How far a slope or a corner may push a shortcut off its line.
_NO_WAY = "Walls, steep ground or water close off every way there."

_Spot = tuple[int, int, int]


@dataclass(slots=True, eq=False)
class _SearchNode:
    body: Body
    cost: float
    parent: "_SearchNode | None"


def find_path(space: Space, start: Body, goal: Goal, hindrances: Hindrances | None = None) -> Steps[list[Vec3]]:
    """The points to walk through in straight lines, the start left out. Raises `NoPath`."""
    hindrances = hindrances or Hindrances()
    blocks = [space.landscape.block(block_of(cell)) for cell in (start.cell, goal.cell)]
    if block_of(start.cell) != block_of(goal.cell) and any(block and block.is_dungeon for block in blocks):
        raise NoPath("Only a portal leads into or out of a dungeon.")
    if (distance := dist(start.point, goal.point)) > FARTHEST:
        raise NoPath(f"It is {distance:.0f} m away, and a walk can be {FARTHEST:.0f} m. Give a stop on the way.")
    yield from space.load_cell(goal.cell, goal.point)
    if hindrances.is_barred(goal.cell):
        raise NoPath("A barrier keeps you out of that house.")
    if goal.is_obstructed(space, start.size):
        raise NoPath("There is no room to stand there.")
    walker = Walker(space, hindrances)
    bodies = yield from _Search(space, walker, goal, RegionMap(space, start, goal, hindrances)).run(start)
    return (yield from _straightened(walker, bodies))


class _Search:
    def __init__(self, space: Space, walker: Walker, goal: Goal, regions: RegionMap) -> None:
        self._space, self._walker, self._goal, self._regions = space, walker, goal, regions
        #: Priority, order, the node to move from, the point to move to, and whether that is on the lattice.
        self._moves: list[tuple[float, int, _SearchNode, Vec3, bool]] = []
        self._order = count()
        self._visited: set[_Spot] = set()
        self._nearest, self._patience_ends = inf, PATIENCE
        #: A place within reach but out of sight, such as before a barred window. It will do if there is no better.
        self._second_best: _SearchNode | None = None

    def run(self, start: Body) -> Steps[list[Body]]:
        node: _SearchNode | None = _SearchNode(start, 0.0, None)
        yield from self._space.load_cell(start.cell, start.point)
        while not (node and self._has_arrived(node.body)):
            if node:
                yield from self._expand(node)
            if not self._moves or self._walker.steps > self._patience_ends:
                if (node := self._second_best) is None:
                    raise NoPath("Something blocks every way that was tried." if self._nearest < inf else _NO_WAY)
                break
            node = yield from self._try_next_move()
        bodies = []
        while node:
            bodies.append(node.body)
            node = node.parent
        return bodies[::-1]

    def _has_arrived(self, body: Body) -> bool:
        return self._goal.is_in_reach(body) and self._goal.is_in_sight(self._space, body)

    def _try_next_move(self) -> Steps[_SearchNode | None]:
        _, _, parent, target, is_short = heapq.heappop(self._moves)
        if target != self._goal.point and _spot(target) in self._visited:
            return None
        body, _ = yield from self._walker.stride(parent.body, *target[:2], self._has_arrived)
        if _spot(body.point) in self._visited and not self._has_arrived(body):
            return None
        return _SearchNode(
            body, parent.cost + dist(parent.body.point, body.point) * (_LATTICE_COST if is_short else 1), parent
        )

    def _expand(self, node: _SearchNode) -> Steps[None]:
        body, goal = node.body, self._goal
        self._visited.add(here := _spot(body.point))
        if self._second_best is None and goal.is_in_reach(body):
            self._second_best = node
        region = region_of(body.cell, body.point)
        targets = [(_past(gate), length) for gate, length in (yield from self._regions.exits(region))]
        if region == self._regions.goal_region or (node.parent is None and targets and _are_outdoors(body, goal)):
            targets.append((goal.point, 0.0))
        if not targets:
            return
        for point, length in targets:
            way = dist(body.point, point)
            self._push(node.cost + way + _GREED * length, node, point, False)
        if region != self._regions.goal_region:
            targets = [target for target in targets if target[0] != goal.point]

        def estimate(point: Vec3) -> float:
            return min(dist(point, target) + length for target, length in targets)

        if (left := estimate(body.point)) < self._nearest - _SPACING:
            self._nearest, self._patience_ends = left, self._walker.steps + PATIENCE
        for east, north in product((-1, 0, 1), repeat=2):
            if (here[0] + east, here[1] + north, here[2]) not in self._visited:
                point = (here[0] + east + 0.5) * _SPACING, (here[1] + north + 0.5) * _SPACING, body.z
                cost = node.cost + _LATTICE_COST * dist(body.point, point)
                self._push(cost + _GREED * estimate(point), node, point, True)

    def _push(self, priority: float, node: _SearchNode, point: Vec3, is_short: bool) -> None:
        heapq.heappush(self._moves, (priority, next(self._order), node, point, is_short))


def _are_outdoors(body: Body, goal: Goal) -> bool:
    return not is_indoors(body.cell) and not is_indoors(goal.cell)


def _spot(point: Vec3) -> _Spot:
    return floor(point[0] / _SPACING), floor(point[1] / _SPACING), floor(point[2] / _STOREY + 0.37)


def _past(gate: Gate) -> Vec3:
    x, y, z = gate.point
    return x + _THROUGH * gate.onward[0], y + _THROUGH * gate.onward[1], z


def _straightened(walker: Walker, bodies: list[Body]) -> Steps[list[Vec3]]:
    """Leave out each point that a straight walk can skip. The reach doubles, so a long path is walked few times."""
    points, at, last = [], 0, len(bodies) - 1

    def can_skip_to(index: int) -> Steps[bool]:
        end, has_arrived = yield from walker.stride(bodies[at], *bodies[index].point[:2], drift=_STRAIGHT)
        return has_arrived and abs(end.z - bodies[index].z) < _STOREY / 2

    while at < last:
        good, bad = at + 1, last + 1
        while bad - good > 1:
            index = min(last, at + 2 * (good - at)) if bad > last else (good + bad) // 2
            good, bad = (index, bad) if (yield from can_skip_to(index)) else (good, index)
        points.append(bodies[at := good].point)
    return points
