"""Portal culling: a walk from the camera's cell that narrows the view at each portal.

A *window* is a rectangle of the view, as (left, bottom, right, top) in metres sideways per metre ahead.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from importer.scene import vectors
from importer.scene.camera import Camera
from importer.scene.coordinates import block_offset, is_indoors
from importer.scene.interiors.rooms import OUTDOORS, PORTAL_CORNER, PORTAL_HEAD, Portal, Room
from importer.scene.vectors import Vec3

Window = tuple[float, float, float, float]

# An eye this near a portal's plane sees through it whichever side rounding puts it on.
_IN_THE_PLANE = 0.02
_NEAREST = 0.001
_MOST_STEPS = 1500


class OutsidePortal(NamedTuple):
    """A portal between a room and the outdoors."""

    cell: int
    portal: Portal


@dataclass(slots=True)
class Visibility:
    """From indoors: `inner` rooms, their `exits`, perhaps the `outdoors`. From there: `doorways`, `outer` rooms."""

    inner: dict[int, Window] = field(default_factory=dict)
    exits: list[OutsidePortal] = field(default_factory=list)
    outdoors: Window | None = None
    doorways: list[OutsidePortal] = field(default_factory=list)
    outer: dict[int, Window] = field(default_factory=dict)
    #: Cells (or OUTDOORS) next to those seen. What stands in them may reach into view.
    adjacent: set[int] = field(default_factory=set)
    #: Rooms that would be seen if they were loaded.
    missing: set[int] = field(default_factory=set)


def whole_view(camera: Camera, aspect: float) -> Window:
    up = math.tan(math.radians(camera.field_of_view) / 2)
    return -up * aspect, -up, up * aspect, up


class PortalWalk:
    """One frame's portal traversal. `rooms` gives a room if it is loaded."""

    def __init__(self, camera: Camera, aspect: float, rooms: Callable[[int], Room | None]) -> None:
        self._camera, self._rooms = camera, rooms
        self._whole = whole_view(camera, aspect)
        self._axes = [vectors.rotate(camera.orientation, axis) for axis in (vectors.RIGHT, vectors.FORWARD, vectors.UP)]
        self._eyes: dict[int, Vec3] = {}
        self.visibility = Visibility()

    def run(self, near_doorways: Iterable[OutsidePortal]) -> Visibility:
        visibility, near_doorways = self.visibility, list(near_doorways)
        cell = self._true_cell(near_doorways)
        if cell == OUTDOORS:
            visibility.outdoors = self._whole
        else:
            exits = self._walk({cell: self._whole}, visibility.inner)
            visibility.exits = list({id(opening.portal): opening for opening, _ in exits}.values())
            for _, view_out in exits:
                visibility.outdoors = _union(visibility.outdoors, view_out)
        if visibility.outdoors:
            entered: dict[int, Window] = {}
            for opening in near_doorways:
                visibility.adjacent.add(opening.cell)
                if opening.cell in visibility.inner and opening in visibility.exits:
                    continue
                if window := self._through(opening.portal, self._eye_for(opening.cell), -1.0, visibility.outdoors):
                    visibility.doorways.append(opening)
                    entered[opening.cell] = _union(entered.get(opening.cell), window)
            self._walk(entered, visibility.outer)
        return visibility

    def _eye_for(self, cell: int) -> Vec3:
        block = cell >> 16
        if block not in self._eyes:
            self._eyes[block] = vectors.subtract(self._camera.eye, block_offset(block, self._camera.cell >> 16))
        return self._eyes[block]

    def _true_cell(self, near_doorways: list[OutsidePortal]) -> int:
        """The camera's cell, corrected if the eye has in fact just passed through a portal."""
        cell = self._camera.cell
        if not is_indoors(cell):
            for entry, portal in near_doorways:
                eye = self._eye_for(entry)
                if _is_near(portal, eye) and portal.depth(eye) > 0 and self._holds(entry, eye):
                    return entry
            return OUTDOORS
        eye, room = self._camera.eye, self._rooms(cell)
        for portal in room.portals if room else ():
            if _is_near(portal, eye) and portal.depth(eye) < 0:
                left = portal.leads_to == OUTDOORS and not self._holds(cell, eye)
                if left or self._holds(portal.leads_to, eye):
                    return portal.leads_to
        return cell

    def _holds(self, cell: int, point: Vec3) -> bool:
        room = self._rooms(cell)
        return room is not None and room.contains(point)

    def _walk(self, pending: dict[int, Window], seen: dict[int, Window]) -> list[tuple[OutsidePortal, Window]]:
        """Adds the rooms seen to `seen`, and returns the outdoor portals that it met.

        It goes breadth first, so that the views into a room have mostly been joined before it is entered.
        """
        exits, adjacent, from_within = [], self.visibility.adjacent, seen is self.visibility.inner
        for _ in range(_MOST_STEPS):
            if not pending:
                break
            cell = next(iter(pending))
            known = seen.get(cell)
            window = _union(known, pending.pop(cell))
            if window == known:
                continue
            if (room := self._rooms(cell)) is None:
                self.visibility.missing.add(cell)
                continue
            seen[cell] = window
            eye = self._eye_for(cell)
            for portal in room.portals:
                adjacent.add(beyond := portal.leads_to)
                if (from_within or beyond != OUTDOORS) and (narrowed := self._through(portal, eye, 1.0, window)):
                    if beyond == OUTDOORS:
                        exits.append((OutsidePortal(cell, portal), narrowed))
                    else:
                        pending[beyond] = _union(pending.get(beyond), narrowed)
        return exits

    def _through(self, portal: Portal, eye: Vec3, side: float, window: Window) -> Window | None:
        """The part of a window that a portal covers, looked at from its room (side 1) or from outside it (-1)."""
        (nx, ny, nz, cx, cy, cz, radius), (ex, ey, ez) = PORTAL_HEAD.unpack_from(portal.packed), eye
        depth = side * (nx * (ex - cx) + ny * (ey - cy) + nz * (ez - cz))
        if depth < _IN_THE_PLANE:
            return window if depth > -_IN_THE_PLANE and _is_near(portal, eye) else None
        (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = self._axes
        x, y, z = cx - ex, cy - ey, cz - ez
        ahead, across, (left, _, right, _) = x * fx + y * fy + z * fz, x * rx + y * ry + z * rz, window
        beside = left * ahead - across > radius * (1 + abs(left)) or across - right * ahead > radius * (1 + abs(right))
        if beside or ahead < -radius:
            return None
        corners: Iterable[Vec3] = PORTAL_CORNER.iter_unpack(portal.packed[PORTAL_HEAD.size :])
        if ahead < radius + _NEAREST:
            corners = _ahead_of(eye, self._axes[1], portal.corners)
        left = bottom = math.inf
        right = top = -math.inf
        for x, y, z in corners:
            x, y, z = x - ex, y - ey, z - ez
            depth = x * fx + y * fy + z * fz
            across, up = (x * rx + y * ry + z * rz) / depth, (x * ux + y * uy + z * uz) / depth
            # Several times faster than min and max, and this is the hottest loop of the walk.
            left, right = across if across < left else left, across if across > right else right
            bottom, top = up if up < bottom else bottom, up if up > top else top
        return _overlap((left, bottom, right, top), window)


def _is_near(portal: Portal, eye: Vec3) -> bool:
    head = PORTAL_HEAD.unpack_from(portal.packed)
    return bool(math.dist(eye, head[3:6]) < head[6])


def _ahead_of(eye: Vec3, forward: Vec3, corners: Sequence[Vec3]) -> list[Vec3]:
    """The part of a polygon that is ahead of the eye."""
    kept, depths = [], [vectors.dot(forward, vectors.subtract(corner, eye)) for corner in corners]
    last, last_depth = corners[-1], depths[-1]
    for corner, depth in zip(corners, depths, strict=True):
        if (depth > _NEAREST) != (last_depth > _NEAREST):
            share = (_NEAREST - depth) / (last_depth - depth)
            kept.append(vectors.add(corner, vectors.scaled(vectors.subtract(last, corner), share)))
        if depth > _NEAREST:
            kept.append(corner)
        last, last_depth = corner, depth
    return kept


def _overlap(a: Window, b: Window) -> Window | None:
    (left, bottom, right, top), (least_x, least_y, most_x, most_y) = a, b
    if not (left < most_x and right > least_x and bottom < most_y and top > least_y):
        return None
    return (
        left if left > least_x else least_x,
        bottom if bottom > least_y else least_y,
        right if right < most_x else most_x,
        top if top < most_y else most_y,
    )


def _union(a: Window | None, b: Window) -> Window:
    return b if a is None else (min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3]))
