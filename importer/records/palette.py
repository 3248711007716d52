"""Palette: the colours that an indexed image looks up."""

import struct
from typing import NamedTuple

from importer.codec import Hex


class Palette(NamedTuple):
    id: Hex
    colors: list[Hex]
    """Each is 0xAARRGGBB."""

    def bgra(self) -> bytes:
        return struct.pack(f"<{len(self.colors)}I", *self.colors)
