"""Where a path should end: at a point, or within reach of an object."""

from math import dist
from typing import NamedTuple

from client.physics.body import Body, BodySize, cylinder_gap
from client.physics.movement import place
from client.physics.sight import trace
from client.physics.space import Space, land_cell_at
from importer.errors import AcdreamError
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.interiors.rooms import WALKABLE
from importer.scene.vectors import Vec3, add
from importer.steps import Steps

SAME_FLOOR = 1.5  # Metres of height. Steps and slopes differ by less, and storeys by more.
TOLERANCE = 0.05
_SEEN = 0.5  # A line of sight that ends this near an object has reached it: many are set into a wall or the floor.
_EYE_SHARE = 0.75  # Of an object's height. Looking at that point clears a counter.


class NoPath(AcdreamError):
    """The message gives the reason."""


class Goal(NamedTuple):
    cell: int
    point: Vec3
    #: For a point, the level distance to it. For an object, the gap between the bodies, as the server measures reach.
    within: float = 0.0
    #: An object's radius and height. None for a point.
    cylinder: tuple[float, float] | None = None
    #: Outdoors, whatever lies at the point will do: a bridge as well as the ground.
    any_height: bool = False

    def is_in_reach(self, body: Body) -> bool:
        if self.cylinder and cylinder_gap(body.point, body.size.cylinder, self.point, self.cylinder) <= self.within:
            return True
        is_level = abs(body.z - self.point[2]) <= SAME_FLOOR or (self.any_height and not is_indoors(body.cell))
        level_limit = TOLERANCE if self.cylinder else self.within + TOLERANCE
        return is_level and dist(body.point[:2], self.point[:2]) <= level_limit

    def is_obstructed(self, space: Space, size: BodySize) -> bool:
        """Whether the point is too near a wall or a static for a body to stand within range of it."""
        body = Body(size, self.cell, *self.point)
        shapes = [] if self.cylinder else space.around(self.cell, body.reach(0.0, 0.0, 0.0)).shapes
        x, y, z = self.point
        overlaps = (
            shape.overlap(x, y, z + height, radius)
            for height, radius in size.spheres
            for shape in shapes
            if shape.stops(x, y, z + height)
        )
        return any(each and abs(each[3]) < WALKABLE and each[0] > self.within + TOLERANCE for each in overlaps)

    def is_in_sight(self, space: Space, body: Body) -> bool:
        """The server measures reach through walls, but a path should end on the object's side of them."""
        if self.cylinder is None:
            return True
        radius, height = self.cylinder
        eye, seen = (body.x, body.y, body.z + body.size.spheres[-1][0]), add(self.point, (0, 0, _EYE_SHARE * height))
        end = trace(space, space.find_cell(body.cell, eye), eye, seen, None, seen, through_windows=False)
        return dist(end.point, seen) <= min(radius, _SEEN) + _SEEN / 2 or end.share == 1.0


def goal_on_floor(space: Space, start: Body, x: float, y: float, within: float = 0.0) -> Steps[Goal]:
    """The goal for a point given without a height: on the ground from outdoors, and else on the nearest storey."""
    landscape, floors = space.landscape, list[tuple[float, int]]()
    block = landscape.block(start.cell >> 16)
    if is_indoors(start.cell) and block:
        local = relative_point(0, (x, y, start.z), start.cell)
        for cell in block.room_ids:
            if room := (yield from landscape.load_room(cell)):
                floors += [(z, cell) for z in room.floor_heights(*local[:2])]
            yield
    if floors:
        z, cell = min(floors, key=lambda floor: abs(floor[0] - start.z))
        return Goal(cell, (x, y, z), within)
    if block and block.is_dungeon:
        raise NoPath("The dungeon has no floor there.")
    cell, ground = land_cell_at(x, y), space.ground(x, y)
    if ground is None:
        raise NoPath("That is open sea, or off the map.")
    yield from space.load_cell(cell, (x, y, ground[0]))
    body = place(space, BodySize(), cell, (x, y, ground[0]))
    return Goal(body.cell, body.point, within, any_height=not is_indoors(body.cell))
