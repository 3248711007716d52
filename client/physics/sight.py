"""Line-of-sight tracing through indoor cells and over terrain.

Of statics only tall ones made of polygons stop it: the collision shapes of furniture and trees are much coarser than
what the eye sees.
"""

from collections.abc import Sequence
from math import ceil, dist
from typing import NamedTuple

from client.physics.body import Obstacles
from client.physics.interiors import CollisionPortal
from client.physics.shapes import CollisionPolygon, between, box_around, boxes_meet
from client.physics.solids import Solid, shapes_within
from client.physics.space import Space, land_cell_at
from importer.scene.coordinates import is_indoors
from importer.scene.interiors.rooms import OUTDOORS
from importer.scene.vectors import Vec3

_MOST_PORTALS = 64
_WALL_HEIGHT = 2.4
_GROUND_STRIDE = 2.0
_REFINEMENTS = 10


class TraceResult(NamedTuple):
    share: float  # of the way that was clear: 1 for all of it
    point: Vec3
    cell: int


def trace(
    space: Space,
    cell: int,
    start: Vec3,
    end: Vec3,
    obstacles: Obstacles | None = None,
    subject: Vec3 | None = None,
    *,
    through_windows: bool = True,
) -> TraceResult:
    """How far one can see from `start`, which is in `cell`, towards `end`.

    A static that surrounds the `subject` being looked at, as a shelf does a book, is not in the way. The eye sees
    `through_windows`; the camera must not pass them.
    """
    place, entered = cell if is_indoors(cell) else OUTDOORS, 0.0
    stop = 1.0
    doors = list(obstacles(box_around([start, end]))) if obstacles else []
    for _ in range(_MOST_PORTALS):
        box = box_around([between(start, end, entered), end])
        walls: list[Solid] = []
        statics: Sequence[Solid] = []
        openings: list[CollisionPortal] = []
        if place == OUTDOORS:
            land_cells = space.land_cells(box)
            walls = list({id(shell): shell for land_cell in land_cells for shell in land_cell.shells}.values())
            statics = [static for land_cell in land_cells for static in land_cell.statics]
            openings = [entrance for land_cell in land_cells for entrance in land_cell.entrances]
        elif interior := space.interior(place):
            walls, statics, openings = [interior.walls], space.furniture(place), interior.openings
        walls += [static for static in statics if _is_wall(static, subject)]

        leaves, beyond = 1.0, None
        for opening in openings:
            share = opening.polygon.crossing(start, end)
            if share is not None and entered - 1e-6 <= share < leaves:
                leaves, beyond = share, opening.leads_to if through_windows or not opening.is_window else None
        stop = leaves
        for shape in *shapes_within(walls, box), *doors:
            share = shape.crossing(start, end) if isinstance(shape, CollisionPolygon) else None
            if share is not None and entered - 1e-6 <= share < stop - 1e-6:
                stop = share
            elif share is not None and not through_windows and abs(share - leaves) <= 1e-6:
                beyond = None  # A pane, which lies in the plane of its portal.
        if place == OUTDOORS:
            stop = _above_ground_until(space, start, end, entered, stop)
        if beyond is None or stop < leaves:
            break
        place, entered = beyond, leaves
    point = between(start, end, stop)
    return TraceResult(stop, point, land_cell_at(point[0], point[1]) if place == OUTDOORS else place)


def _is_wall(static: Solid, subject: Vec3 | None) -> bool:
    box = static.box
    return box[5] - box[2] >= _WALL_HEIGHT and not (subject and boxes_meet(box, (*subject, *subject)))


def _above_ground_until(space: Space, start: Vec3, end: Vec3, first: float, last: float) -> float:
    def is_buried(share: float) -> bool:
        x, y, z = between(start, end, share)
        ground = space.ground(x, y, wading=False)
        return ground is not None and z < ground[0] - 0.001

    strides = max(1, ceil(dist(start, end) * (last - first) / _GROUND_STRIDE))
    clear = first
    for stride in range(1, strides + 1):
        buried = first + (last - first) * stride / strides
        if is_buried(buried):
            for _ in range(_REFINEMENTS):
                middle = (clear + buried) / 2
                clear, buried = (clear, middle) if is_buried(middle) else (middle, buried)
            return clear
        clear = buried
    return last
