"""A moving object's position and collision spheres."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, Self

from client.physics.shapes import Box, Shape
from importer.records.setup import Setup
from importer.scene.vectors import ORIGIN, UP, Vec3

#: The shapes of server objects within a box.
Obstacles = Callable[[Box], Iterable[Shape]]
_LARGEST = 30.0  # metres, of any part of a mover


class BodySize(NamedTuple):
    """A mover's size: a Setup's first two spheres, as (height of the centre, radius), lowest first."""

    spheres: tuple[tuple[float, float], ...] = ((0.475, 0.48), (1.35, 0.48))
    step_up: float = 0.6
    step_down: float = 1.5
    #: The radius and height by which the server measures reach.
    cylinder: tuple[float, float] = 0.679, 1.835

    @classmethod
    def of(cls, setup: Setup | None, scale: float = 1.0) -> Self:
        """A Setup that is missing or has no usable sphere moves as a human does."""
        spheres = [(s.origin[2] * scale, s.radius * scale) for s in setup.spheres[:2]] if setup else []
        if setup is None or not spheres or not all(0.02 < radius < _LARGEST > abs(z) for z, radius in spheres):
            return cls()
        up, down = (min(_LARGEST, max(0.0, step * scale)) for step in (setup.step_up_height, setup.step_down_height))
        return cls(tuple(sorted(spheres)), up, down, (setup.radius * scale, setup.height * scale))

    @property
    def longest_step(self) -> float:
        """Half a radius, so that no wall can be crossed and no edge left behind between two checks."""
        return min(self.spheres[0][1], self.spheres[-1][1]) / 2


def cylinder_gap(one: Vec3, one_size: tuple[float, float], other: Vec3, other_size: tuple[float, float]) -> float:
    """The distance between two bodies, each of a radius and height, measured as ACE does to decide what is in reach."""
    reach = math.dist(one, other) - one_size[0] - other_size[0]
    above = abs(other[2] - one[2]) - (one_size if one[2] <= other[2] else other_size)[1]
    return math.hypot(reach, above) if reach > 0 and above > 0 else reach


@dataclass(slots=True)
class Body:
    """The feet are at (x, y, z) in world metres, counted from the south-west corner of the map."""

    size: BodySize
    cell: int
    x: float
    y: float
    z: float
    velocity: Vec3 = ORIGIN
    on_ground: bool = False
    #: The slope underfoot, and the height at which it is touched. Steps are measured from there.
    ground_normal: Vec3 = UP
    ground_z: float = 0.0
    #: Held up by steep surfaces with nothing to stand on. It counts as ground, or there would be no way out.
    wedged: bool = False
    stalled_at: Vec3 = ORIGIN
    stalled_for: float = 0.0

    def __copy__(self) -> "Body":
        """Every tick makes one, and the general way takes five times as long."""
        return Body(*_fields_of(self))

    @property
    def point(self) -> Vec3:
        return self.x, self.y, self.z

    @property
    def centre(self) -> Vec3:
        """The middle of the lower sphere, which decides the cell."""
        return self.x, self.y, self.z + self.size.spheres[0][0]

    def reach(self, distance: float, below: float, above: float) -> Box:
        """A box around all that the spheres could touch, moving `distance` sideways and so far down and up."""
        (low, low_radius), (high, high_radius) = self.size.spheres[0], self.size.spheres[-1]
        wide = max(low_radius, high_radius) + distance
        bottom, top = self.z + low - low_radius - below, self.z + high + high_radius + above
        return self.x - wide, self.y - wide, bottom, self.x + wide, self.y + wide, top

    def steps_for(self, distance: float) -> int:
        return max(1, math.ceil(distance / self.size.longest_step))

    def leave_ground(self, velocity: Vec3) -> None:
        self.velocity, self.on_ground, self.wedged, self.stalled_for = velocity, False, False, 0.0


_fields_of = attrgetter(*Body.__slots__)
