"""Putting a body into the world, and moving it through one tick."""

from math import hypot

from client.physics.body import Body, BodySize, Obstacles
from client.physics.flight import fly
from client.physics.probe import CollisionProbe
from client.physics.space import CRACK, Space, land_cell_at
from client.physics.walking import walk
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.interiors.rooms import WALKABLE, Room
from importer.scene.vectors import ORIGIN, UP, Vec3, scaled

LONGEST_TICK = 0.1
_FRICTION = 0.95
_SLOWEST_SLIDE = 0.25
_SETTLING = 0.3  # servers place objects a little above the floor


def place(space: Space, size: BodySize, cell: int, point: Vec3) -> Body:
    """A body at a world point that the server chose: in the cell that really holds it, and on the ground if near."""
    body = Body(size, cell, *point)
    body.cell = space.find_cell(cell, body.centre)
    if not space.is_mapped(body.cell):
        _glide(space, body, 0.0, 0.0)
        return body
    if is_indoors(body.cell) and (room := space.landscape.room(body.cell)):
        _bring_within(body, room)
    probe = CollisionProbe(space, body, body.reach(0.0, _SETTLING, size.step_up), None)
    support = probe.support(body.x, body.y, body.z - _SETTLING, body.z + size.step_up)
    if not is_indoors(body.cell):
        support = probe.with_terrain(support, body.x, body.y, body.z - _SETTLING)
    if support:
        body.z, body.ground_z, body.ground_normal = support.z, support.contact_z, support.normal
        body.on_ground = support.is_firm and support.normal[2] >= WALKABLE
        body.cell = space.find_cell(body.cell, body.centre)
    return body


def _bring_within(body: Body, room: Room) -> None:
    """Servers' tables hold spots that lie in no room. There a body could neither stand nor take a step."""
    if not room.contains(relative_point(0, body.centre, room.cell), CRACK):
        body.x, body.y, body.z = relative_point(room.cell, room.standing_point, 0)


def move(
    space: Space, body: Body, east: float, north: float, seconds: float, obstacles: Obstacles | None = None
) -> None:
    """One tick. On the ground the body walks (`east`, `north`) metres; in the air it cannot steer."""
    if not space.is_mapped(body.cell):
        _glide(space, body, east, north)
    elif body.on_ground:
        vx, vy, _ = body.velocity
        sliding = hypot(vx, vy) >= _SLOWEST_SLIDE
        body.velocity = scaled(body.velocity, (1 - _FRICTION) ** seconds) if sliding else ORIGIN
        walk(space, body, east + vx * seconds, north + vy * seconds, obstacles)
    else:
        fly(space, body, seconds, obstacles)


def _glide(space: Space, body: Body, east: float, north: float) -> None:
    """Where the dats have no ground keep the height, and at sea float, so that no body falls for ever."""
    body.x, body.y, body.velocity, body.on_ground = body.x + east, body.y + north, ORIGIN, True
    if not is_indoors(body.cell):
        body.cell = land_cell_at(body.x, body.y)
        body.z, body.ground_normal = space.ground(body.x, body.y, wading=False) or (body.z, UP)
    body.ground_z = body.z
