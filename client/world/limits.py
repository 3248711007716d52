"""Range checks on a server's positions, MoveTo motions and speeds."""

from client.net import messages as m
from importer.scene.limits import are_within

_FASTEST_MOTION = 20.0


def is_sane_position(position: m.Position | None) -> bool:
    return position is not None and bool(position.cell) and are_within(position.origin)


def is_sane_move_to(motion: m.Motion) -> bool:
    return are_within((*motion.origin, motion.heading, motion.desired_heading, motion.distance_to_object))


def sane_speed(speed: float) -> float:
    return speed if abs(speed) <= _FASTEST_MOTION else 1.0
