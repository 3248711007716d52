"""The viewer: where it stands, and the mapping between its pixels and the world."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from importer.scene.vectors import IDENTITY, Quat, Vec3, looking_along, normalized, rotate, subtract, to_local

NEAR_PLANE = 0.1


class ViewportRect(NamedTuple):
    """A rectangle of pixels, with y running down from the top."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Camera:
    """Like a model, it looks along its own +Y with +Z up. Points are in the coordinates of its cell's block."""

    #: The cell that holds the eye, which need not be the player's.
    cell: int
    eye: Vec3
    orientation: Quat = IDENTITY
    #: Vertical, in degrees.
    field_of_view: float = 60.0

    @classmethod
    def looking_at(cls, cell: int, eye: Vec3, target: Vec3, field_of_view: float = 60.0) -> "Camera":
        return cls(cell, eye, looking_along(subtract(target, eye)), field_of_view)

    def focal_length(self, height: float) -> float:
        """The pixels that one metre covers at a depth of one metre, in a picture `height` pixels tall."""
        return height / 2 / math.tan(math.radians(self.field_of_view) / 2)

    def project(self, point: Vec3, width: float, height: float) -> Vec3 | None:
        """The pixel (x, y from the top left) and the depth in metres of `point`; None if it is behind the eye."""
        right, depth, up = to_local(self.eye, self.orientation, point)
        if depth < NEAR_PLANE:
            return None
        pixels_per_metre = self.focal_length(height) / depth
        return width / 2 + right * pixels_per_metre, height / 2 - up * pixels_per_metre, depth

    def unproject(self, x: float, y: float, width: float, height: float) -> Vec3:
        """The unit direction from the eye through a pixel."""
        return rotate(self.orientation, normalized((x - width / 2, self.focal_length(height), height / 2 - y)))
