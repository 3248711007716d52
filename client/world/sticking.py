"""Keeping to a foe. Whoever strikes a blow is drawn along, facing it, for a second; the server does the same."""

from collections.abc import Mapping
from math import hypot

from client.world.entity import Entity
from importer.scene.vectors import subtract, vector_heading

_SECONDS = 1.0
_GAP = 0.3  # between the two bodies
_SPEED = 15.0
_TURN_RATE = 540.0


def stick(entity: Entity, foe: int) -> None:
    """A foe of 0 lets go."""
    entity.stuck_to, entity.stuck_for = foe, _SECONDS


def cling(entity: Entity, entities: Mapping[int, Entity], seconds: float) -> tuple[float, float]:
    """Turn something that is stuck to its foe, and give the step east and north that it should take."""
    foe = entities.get(entity.stuck_to)
    entity.stuck_for -= seconds
    if foe is None or foe is entity or not foe.is_placed or entity.stuck_for < 0.0:
        entity.stuck_to = 0
        return 0.0, 0.0
    apart = east, north, _ = subtract(foe.body.point, entity.body.point)
    distance = hypot(east, north)
    if not distance:
        return 0.0, 0.0
    entity.turn_towards(vector_heading(apart), _TURN_RATE * seconds)
    most = _SPEED * seconds
    share = min(most, max(-most, distance - entity.radius - foe.radius - _GAP)) / distance
    return east * share, north * share
