"""What can be seen from where: a walk through the portals that narrows the view at each.

A *window* is a rectangle of the view, as (left, bottom, right, top) in metres sideways per metre ahead.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from importer.scene import frames
from importer.scene.camera import Camera
from importer.scene.coordinates import block_offset, is_indoors
from importer.scene.frames import Vec3
from importer.scene.rooms import OUTDOORS, Portal, Room

Window = tuple[float, float, float, float]

# An eye this near a portal's plane sees through it whichever side rounding puts it on.
_IN_THE_PLANE = 0.02
_NEAREST = 0.001
_MOST_STEPS = 1500


class Opening(NamedTuple):
    """A portal between a room and the outdoors."""

    cell: int
    portal: Portal


@dataclass(slots=True)
class Sight:
    """From indoors: `inner` rooms, their `exits`, perhaps the `outdoors`. From there: `doorways`, `outer` rooms."""

    inner: dict[int, Window] = field(default_factory=dict)
    exits: list[Opening] = field(default_factory=list)
    outdoors: Window | None = None
    doorways: list[Opening] = field(default_factory=list)
    outer: dict[int, Window] = field(default_factory=dict)
    #: Cells (or OUTDOORS) next to those seen. What stands in them may reach into view.
    adjacent: set[int] = field(default_factory=set)
    #: Rooms that would be seen if they were loaded.
    missing: set[int] = field(default_factory=set)


def whole_view(camera: Camera, aspect: float) -> Window:
    up = math.tan(math.radians(camera.field_of_view) / 2)
    return -up * aspect, -up, up * aspect, up


class Survey:
    """One frame's look around. `rooms` gives a room if it is loaded."""

    def __init__(self, camera: Camera, aspect: float, rooms: Callable[[int], Room | None]) -> None:
        self._camera, self._rooms = camera, rooms
        self._whole = whole_view(camera, aspect)
        self._axes = [frames.rotate(camera.orientation, axis) for axis in (frames.RIGHT, frames.FORWARD, frames.UP)]
        self._windows: dict[int, Window | None] = {}
        self._eyes: dict[int, Vec3] = {}
        self._steps = 0
        self.sight = Sight()

    def look_around(self, near_doorways: Iterable[Opening]) -> Sight:
        sight, near_doorways = self.sight, list(near_doorways)
        cell = self._true_cell(near_doorways)
        if cell == OUTDOORS:
            sight.outdoors = self._whole
        else:
            exits = self._walk(cell, self._whole, sight.inner)
            sight.exits = list({id(opening.portal): opening for opening, _ in exits}.values())
            for _, view_out in exits:
                sight.outdoors = _union(sight.outdoors, view_out)
        if sight.outdoors:
            for opening in near_doorways:
                sight.adjacent.add(opening.cell)
                if opening.cell in sight.inner and opening in sight.exits:
                    continue
                if window := self._through(opening.portal, self._eye_for(opening.cell), -1.0, sight.outdoors):
                    sight.doorways.append(opening)
                    self._walk(opening.cell, window, sight.outer)
        return sight

    def _eye_for(self, cell: int) -> Vec3:
        block = cell >> 16
        if block not in self._eyes:
            self._eyes[block] = frames.subtract(self._camera.eye, block_offset(block, self._camera.cell >> 16))
        return self._eyes[block]

    def _true_cell(self, near_doorways: list[Opening]) -> int:
        """The camera's cell, corrected if the eye has in fact just passed through a portal."""
        cell = self._camera.cell
        if not is_indoors(cell):
            for entry, portal in near_doorways:
                eye = self._eye_for(entry)
                if math.dist(eye, portal.centre) < portal.radius and portal.depth(eye) > 0 and self._holds(entry, eye):
                    return entry
            return OUTDOORS
        eye, room = self._camera.eye, self._rooms(cell)
        for portal in room.portals if room else ():
            if math.dist(eye, portal.centre) < portal.radius and portal.depth(eye) < 0:
                left = portal.leads_to == OUTDOORS and not self._holds(cell, eye)
                if left or self._holds(portal.leads_to, eye):
                    return portal.leads_to
        return cell

    def _holds(self, cell: int, point: Vec3) -> bool:
        room = self._rooms(cell)
        return room is not None and room.contains(point)

    def _walk(self, start: int, window: Window, seen: dict[int, Window]) -> list[tuple[Opening, Window]]:
        """Adds the rooms seen to `seen`, and gives the ways out that were met."""
        eye, exits, pending = self._eye_for(start), [], [(start, window)]
        while pending and self._steps < _MOST_STEPS:
            self._steps += 1
            cell, window = pending.pop()
            known = seen.get(cell)
            window = _union(known, window)
            if window == known:
                continue
            room = self._rooms(cell)
            if room is None:
                self.sight.missing.add(cell)
                continue
            seen[cell] = window
            for portal in room.portals:
                self.sight.adjacent.add(portal.leads_to)
                if portal.leads_to == OUTDOORS and seen is self.sight.outer:
                    continue
                if narrowed := self._through(portal, eye, 1.0, window):
                    if portal.leads_to == OUTDOORS:
                        exits.append((Opening(cell, portal), narrowed))
                    else:
                        pending.append((portal.leads_to, narrowed))
        return exits

    def _through(self, portal: Portal, eye: Vec3, side: float, window: Window) -> Window | None:
        """What is left of `window` beyond a portal, looked at from its room (side 1) or from outside it (-1)."""
        (nx, ny, nz), (cx, cy, cz) = portal.inward, portal.centre
        depth = side * (nx * (eye[0] - cx) + ny * (eye[1] - cy) + nz * (eye[2] - cz))
        if depth < _IN_THE_PLANE:
            return window if depth > -_IN_THE_PLANE and math.dist(eye, portal.centre) < portal.radius else None
        if id(portal) not in self._windows:
            self._windows[id(portal)] = self._outline(portal.corners, eye)
        outline = self._windows[id(portal)]
        if outline is None:
            return None
        (left, bottom, right, top), (least_x, least_y, most_x, most_y) = outline, window
        if left >= most_x or right <= least_x or bottom >= most_y or top <= least_y:
            return None
        return max(left, least_x), max(bottom, least_y), min(right, most_x), min(top, most_y)

    def _outline(self, corners: Iterable[Vec3], eye: Vec3) -> Window | None:
        """The window around the part of a polygon that is ahead of the eye."""
        (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = self._axes
        ex, ey, ez = eye
        points = []
        for x, y, z in corners:
            x, y, z = x - ex, y - ey, z - ez
            points.append((x * rx + y * ry + z * rz, x * fx + y * fy + z * fz, x * ux + y * uy + z * uz))
        across, up = [], []
        last_x, last_depth, last_z = points[-1]
        for x, depth, z in points:
            if (depth > _NEAREST) != (last_depth > _NEAREST):
                share = (_NEAREST - depth) / (last_depth - depth)
                across.append((x + (last_x - x) * share) / _NEAREST)
                up.append((z + (last_z - z) * share) / _NEAREST)
            if depth > _NEAREST:
                across.append(x / depth)
                up.append(z / depth)
            last_x, last_depth, last_z = x, depth, z
        return (min(across), min(up), max(across), max(up)) if across else None


def _union(a: Window | None, b: Window) -> Window:
    return b if a is None else (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]))
