"""Whether the dats have the place that a server or a recording has put an object in."""

from client.physics.space import Space
from client.world.entity import Entity
from importer.scene.coordinates import is_indoors

_SLACK = 1.5  # metres


def is_in_dats(space: Space, entity: Entity) -> bool:
    """A cell with the same id but another shape, as in other dats than the server's, does not count."""
    body = entity.body
    if is_indoors(body.cell):
        room = space.interior(body.cell)
        return room is not None and room.contains(body.centre, _SLACK)
    ground = space.ground(body.x, body.y, wading=False)
    return ground is not None and body.z > ground[0] - _SLACK
