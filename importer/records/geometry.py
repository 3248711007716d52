"""The small shapes that world records share. Units are metres; +X is east, +Y north and +Z up."""

from struct import Struct
from typing import NamedTuple

from importer.records.binary import Reader, Writer
from importer.records.fields import F32, IDENTITY, ZERO, Hex, Quaternion, Vector

VECTOR, FRAME = Struct("<3f"), Struct("<7f")
_FOUR_FLOATS, _FIVE_FLOATS = Struct("<4f"), Struct("<5f")


class Frame(NamedTuple):
    origin: Vector = ZERO
    rotation: Quaternion = IDENTITY

    @classmethod
    def read(cls, reader: Reader) -> "Frame":
        values = reader.unpack(FRAME)
        return cls(values[:3], values[3:])

    def write(self, writer: Writer) -> None:
        writer.pack(FRAME, *self.origin, *self.rotation)


class Position(NamedTuple):
    """A frame relative to the south-west corner of the cell's landblock."""

    cell_id: Hex = 0
    frame: Frame = Frame()


class Sphere(NamedTuple):
    origin: Vector = ZERO
    radius: F32 = 0.0

    @classmethod
    def read(cls, reader: Reader) -> "Sphere":
        values = reader.unpack(_FOUR_FLOATS)
        return cls(values[:3], values[3])

    def write(self, writer: Writer) -> None:
        writer.pack(_FOUR_FLOATS, *self.origin, self.radius)


class CylSphere(NamedTuple):
    """An upright cylinder that stands on its origin."""

    origin: Vector = ZERO
    radius: F32 = 0.0
    height: F32 = 0.0

    @classmethod
    def read(cls, reader: Reader) -> "CylSphere":
        values = reader.unpack(_FIVE_FLOATS)
        return cls(values[:3], values[3], values[4])

    def write(self, writer: Writer) -> None:
        writer.pack(_FIVE_FLOATS, *self.origin, self.radius, self.height)


class Plane(NamedTuple):
    """The points p for which normal · p + d is 0."""

    normal: Vector
    d: F32

    def write(self, writer: Writer) -> None:
        writer.pack(_FOUR_FLOATS, *self.normal, self.d)
