"""Where a static model stands, outdoors or in a cell."""

from typing import NamedTuple

from importer.scene.vectors import IDENTITY, ORIGIN, Quat, Vec3


class Placed(NamedTuple):
    """A model standing somewhere in a landblock."""

    model_id: int
    origin: Vec3 = ORIGIN
    rotation: Quat = IDENTITY
    scale: float = 1.0
