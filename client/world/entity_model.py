"""What an entity takes from the dats. Objects with the same Setup, motion table and scale share it."""

from math import hypot
from typing import NamedTuple, Self

from client.physics.body import BodySize
from importer.records.geometry import Sphere
from importer.records.setup import Setup
from importer.scene.animation.motion_table import ResolvedMotionTable

#: The bounds of an object whose Setup is missing.
PLACEHOLDER_SPHERE = Sphere((0.0, 0.0, 0.5), 0.5)
_ANIMATION_MARGIN = 3.0  # how far an animated part may stray beyond the size that its Setup states


class EntityModel(NamedTuple):
    setup: Setup | None
    motion_table: ResolvedMotionTable | None
    size: BodySize
    #: No part of it is further than this from its origin.
    reach: float

    @classmethod
    def of(cls, setup: Setup | None, motion_table: ResolvedMotionTable | None, scale: float = 1.0) -> Self:
        sorting = setup.sorting_sphere if setup else PLACEHOLDER_SPHERE
        extent = max(hypot(*sorting.origin) + sorting.radius, *((setup.radius, setup.height) if setup else (0.0,)))
        return cls(setup, motion_table, BodySize.of(setup, scale), extent * scale + _ANIMATION_MARGIN)
