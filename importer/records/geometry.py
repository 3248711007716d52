"""The small shapes that world records share. Units are metres; +X is east, +Y north and +Z up."""

from struct import Struct
from typing import NamedTuple

from importer.codec import Hex, ListCodec, number

# Unlike a message's Vector and Quaternion, these may hold any float.
Vector3 = tuple[float, float, float]
Rotation = tuple[float, float, float, float]  # w, x, y, z

# By count, for the counts that fit a byte. The inner loops of meshes and cells index this rather than call a function.
U16_RUNS = [Struct(f"<{count}H") for count in range(256)]
U16S = ListCodec(number("H"), container=tuple)

ZERO: Vector3 = (0.0, 0.0, 0.0)
IDENTITY: Rotation = (1.0, 0.0, 0.0, 0.0)


class Frame(NamedTuple):
    origin: Vector3 = ZERO
    rotation: Rotation = IDENTITY


class Position(NamedTuple):
    """A frame relative to the south-west corner of the cell's landblock."""

    cell_id: Hex = 0
    frame: Frame = Frame()


class Sphere(NamedTuple):
    origin: Vector3 = ZERO
    radius: float = 0.0


class CylSphere(NamedTuple):
    """An upright cylinder that stands on its origin."""

    origin: Vector3 = ZERO
    radius: float = 0.0
    height: float = 0.0


class Plane(NamedTuple):
    """The points p for which normal · p + d is 0."""

    normal: Vector3
    d: float
