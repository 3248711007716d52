"""Bounds on the numbers that a server sends. One NaN or one huge speed would otherwise spoil a body for good."""

from collections.abc import Iterable

from client.net import messages as m

_FARTHEST = 1e5
_FASTEST_MOTION = 20.0
_SMALLEST, _LARGEST = 0.01, 100.0


def are_within(values: Iterable[float], limit: float = _FARTHEST) -> bool:
    return all(abs(value) <= limit for value in values)


def is_sane_position(position: m.Position | None) -> bool:
    return position is not None and bool(position.cell) and are_within(position.origin)


def is_sane_order(motion: m.Motion) -> bool:
    return are_within((*motion.origin, motion.heading, motion.desired_heading, motion.distance_to_object))


def sane_speed(speed: float) -> float:
    return speed if abs(speed) <= _FASTEST_MOTION else 1.0


def sane_scale(scale: float | None) -> float:
    return scale if scale and _SMALLEST <= scale <= _LARGEST else 1.0
