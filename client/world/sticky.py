"""Sticky melee, as in ACE's StickyManager: an attacker follows and faces its target for a second after each swing."""

from collections.abc import Mapping
from math import hypot

from client.world.entity import Entity
from importer.scene.vectors import subtract, vector_heading

_SECONDS = 1.0
_GAP = 0.3  # between the two bodies
_SPEED = 15.0
_TURN_RATE = 540.0


def stick_to(entity: Entity, target: int) -> None:
    """A target of 0 unsticks."""
    entity.sticky_target, entity.sticky_seconds = target, _SECONDS


def sticky_step(entity: Entity, entities: Mapping[int, Entity], seconds: float) -> tuple[float, float]:
    """Turn the attacker to its target. Returns this tick's step, east and north."""
    target = entities.get(entity.sticky_target)
    entity.sticky_seconds -= seconds
    if target is None or target is entity or not target.is_placed or entity.sticky_seconds < 0.0:
        entity.sticky_target = 0
        return 0.0, 0.0
    apart = east, north, _ = subtract(target.body.point, entity.body.point)
    distance = hypot(east, north)
    if not distance:
        return 0.0, 0.0
    entity.turn_towards(vector_heading(apart), _TURN_RATE * seconds)
    most = _SPEED * seconds
    share = min(most, max(-most, distance - entity.radius - target.radius - _GAP)) / distance
    return east * share, north * share
