"""Palette: the colours that an indexed image looks up."""

import struct
from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer


class Palette(NamedTuple):
    id: int
    colors: list[int]
    """Each is 0xAARRGGBB."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), reader.u32s(reader.u32()))

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, len(self.colors)))
        writer.u32s(self.colors)

    def bgra(self) -> bytes:
        return struct.pack(f"<{len(self.colors)}I", *self.colors)

    def overlaid(self, other: "Palette", first: int, count: int) -> "Palette":
        """This palette with a range of colours taken from the same places in `other`."""
        end = min(first + count, len(self.colors), len(other.colors))
        if first >= end:
            return self
        return Palette(self.id, self.colors[:first] + other.colors[first:end] + self.colors[end:])
