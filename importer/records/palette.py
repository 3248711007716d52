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
