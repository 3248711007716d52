"""Bounds on the numbers in records and messages, since one NaN or huge value would corrupt a position for good."""

import math
from collections.abc import Iterable

from importer.scene.vectors import Quat, Vec3

#: Metres. Retail's largest mesh, a layer of cloud, is 20 km across.
FARTHEST = 1e5
_SMALLEST_SCALE, _LARGEST_SCALE = 0.01, 100.0


def are_within(values: Iterable[float], limit: float = FARTHEST) -> bool:
    return all(abs(value) <= limit for value in values)


def is_sane_frame(origin: Vec3, rotation: Quat) -> bool:
    return math.hypot(*origin) <= FARTHEST and 0.5 < math.hypot(*rotation) < 1.5


def sane_scale(scale: float | None) -> float:
    return scale if scale and _SMALLEST_SCALE <= scale <= _LARGEST_SCALE else 1.0
