"""Collision queries for one step: the deepest overlap at a position, and the walkable surface under it."""

from math import hypot
from typing import NamedTuple

from client.physics.body import Body, Obstacles
from client.physics.shapes import Box, Overlap, RestingContact
from client.physics.space import Space
from importer.scene.interiors.rooms import WALKABLE
from importer.scene.vectors import UP, Vec3

#: Overlap that is ignored as rounding error. It is also how far clear of a surface a body is pushed.
SLACK = 0.001
#: How far a sphere's centre may overhang an edge and still stand, as a share of its radius.
FOOTHOLD = 0.5


class Support(NamedTuple):
    z: float  # of the feet
    contact_z: float
    normal: Vec3
    #: Zero with a firm foothold. Otherwise the shortest way, east and north, to one.
    short_x: float = 0.0
    short_y: float = 0.0

    @property
    def is_firm(self) -> bool:
        return not (self.short_x or self.short_y)


class CollisionProbe:
    """Tries positions near a body, without moving it."""

    __slots__ = ("_body", "_ground", "_ground_place", "_shapes", "_space", "near")

    def __init__(self, space: Space, body: Body, box: Box, obstacles: Obstacles | None) -> None:
        self._space, self._body = space, body
        self.near = space.around(body.cell, box)
        self._shapes = [*self.near.shapes, *obstacles(box)] if obstacles else self.near.shapes
        self._ground_place: tuple[float, float] | None = None

    def cell_at(self, x: float, y: float, z: float) -> int | None:
        return self.near.cell_at(x, y, z + self._body.size.spheres[0][0])

    def ground_at(self, x: float, y: float) -> tuple[float, Vec3] | None:
        """The height of the feet on the terrain, which retail meets with the sphere's lowest point, and its normal."""
        if (x, y) != self._ground_place:  # A step asks about each place more than once.
            self._ground_place, self._ground = (x, y), self._space.ground(x, y)
        if (ground := self._ground) is None:
            return None
        centre, radius = self._body.size.spheres[0]
        return ground[0] + radius - centre, ground[1]

    def blocker(self, x: float, y: float, z: float) -> Overlap | None:
        """The deepest overlap with the feet at (x, y, z).

        Only overlap beyond what the body has already counts. Thus it can always leave something that has closed or
        walked into it, and never sinks further in.
        """
        body, deepest = self._body, None
        for centre, radius in body.size.spheres:
            for shape in self._shapes:
                overlap = shape.overlap(x, y, z + centre, radius)
                if overlap is None or overlap[0] <= SLACK or not shape.stops(body.x, body.y, body.z + centre):
                    continue
                before = shape.overlap(body.x, body.y, body.z + centre, radius)
                excess = overlap[0] - before[0] if before and before[0] > SLACK else overlap[0]
                if excess > 1e-9 and (deepest is None or excess > deepest[0]):
                    deepest = (excess, overlap[1], overlap[2], overlap[3])
        return deepest

    def support(self, x: float, y: float, lowest: float, highest_contact: float) -> Support | None:
        """The highest walkable shape under (x, y) that puts the feet above `lowest`. Terrain is not a shape."""
        centre, radius = self._body.size.spheres[0]
        best: RestingContact | None = None
        nearest: RestingContact | None = None
        least_gap = radius
        for shape in self._shapes:
            rest = shape.rest(x, y, radius)
            if rest is None or rest.contact_z > highest_contact or rest.centre_z - centre < lowest:
                continue
            if best is None or rest.centre_z > best.centre_z:
                best = rest
            if (gap := hypot(rest.gap_x, rest.gap_y)) < least_gap:
                nearest, least_gap = rest, gap
        if best is None or nearest is None:
            return None
        share = 1.0 - (radius * FOOTHOLD - SLACK) / least_gap if least_gap > radius * FOOTHOLD else 0.0
        normal = UP if best.gap_x or best.gap_y else best.normal
        return Support(best.centre_z - centre, best.contact_z, normal, nearest.gap_x * share, nearest.gap_y * share)

    def with_terrain(self, support: Support | None, x: float, y: float, lowest: float) -> Support | None:
        """`support` or the terrain, whichever is higher. Terrain too steep to stand on comes back with its normal."""
        ground = self.ground_at(x, y)
        if ground is None or ground[0] < lowest:
            return support
        z, normal = ground
        if support is None or z > support.z + SLACK:
            return Support(z, z, normal)
        return Support(*support[:3]) if normal[2] >= WALKABLE else support
