"""An indoor cell's collision geometry: walls, portals and statics, in world metres."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from client.physics.shapes import Box, CollisionPolygon, boxes_meet
from client.physics.solids import Hull, PlacedHull, Solid, Solids
from importer.scene.coordinates import block_offset
from importer.scene.interiors.rooms import HULL_SLACK, Room, polygon_normal
from importer.scene.models.parts import ModelPart
from importer.scene.vectors import Vec3, add, dot, subtract

_LOWEST_DOORWAY = 1.8


class CollisionPortal(NamedTuple):
    """A portal, facing the side that it is entered from."""

    leads_to: int  # a cell, or OUTDOORS
    polygon: CollisionPolygon

    @property
    def is_window(self) -> bool:
        """An upright opening too low to walk through. The dats do not mark windows, nor give them all a solid pane."""
        box = self.polygon.box
        return abs(self.polygon.normal[2]) < 0.5 and box[5] - box[2] < _LOWEST_DOORWAY

    def meets(self, box: Box) -> bool:
        if not boxes_meet(self.polygon.box, box):
            return False
        x0, y0, z0, x1, y1, z1 = box
        nx, ny, nz = self.polygon.normal
        thickness = abs(nx) * (x1 - x0) + abs(ny) * (y1 - y0) + abs(nz) * (z1 - z0)
        return abs(self.polygon.height_of((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2)) <= thickness / 2


class RoomCollision:
    def __init__(self, room: Room, hull: Hull, solids: Solids) -> None:
        self.cell = room.cell
        self.room = room
        self._solids = solids
        self._corner = block_offset(room.cell >> 16, 0)
        self.walls = PlacedHull(hull, ModelPart(0, add(self._corner, room.origin), room.rotation))
        #: The corners of each portal, counter-clockwise from within.
        self.outlines: list[list[Vec3]] = []
        for portal in room.portals:
            outline = [add(self._corner, corner) for corner in portal.corners]
            self.outlines.append(outline if dot(polygon_normal(portal.corners), portal.inward) > 0 else outline[::-1])
        self.openings = [
            CollisionPortal(portal.leads_to, CollisionPolygon(outline))
            for portal, outline in zip(room.portals, self.outlines, strict=True)
        ]
        # A physics polygon across a portal is a window pane or a barrier, unless some tool has merely copied the drawn
        # polygons, portals and all.
        panes = [self.walls.covering(outline) for outline in self.outlines] if _copies_drawing(room) else []
        self.was_sealed = bool(panes) and all(panes)
        if self.was_sealed:
            self.walls.removed.update(*panes)

    @cached_property
    def furniture(self) -> Sequence[Solid]:
        return [solid for static in self.room.statics for solid in self._solids.of_static(static, self._corner)]

    def contains(self, point: Vec3, slack: float = HULL_SLACK) -> bool:
        return self.room.contains(subtract(point, self._corner), slack)


def _copies_drawing(room: Room) -> bool:
    drawn, solid = (
        [vertex_ids for vertex_ids, *_ in polygons.values()]
        for polygons in (room.shape.polygons, room.shape.physics_polygons)
    )
    return drawn == solid
