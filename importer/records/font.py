"""Font: where each character lies on a bitmap sheet, and how it is spaced."""

import struct
from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer

_GLYPH = struct.Struct("<3H2B3b")


class Glyph(NamedTuple):
    code: int
    x: int
    y: int
    width: int
    height: int
    before: int = 0
    after: int = 0
    top: int = 0
    """How far below the top of the line the glyph starts."""

    @property
    def advance(self) -> int:
        return self.before + self.width + self.after


class Font(NamedTuple):
    id: int
    line_height: int
    max_width: int
    glyphs: list[Glyph]
    border_x: int
    """How far a glyph's outline reaches past the glyph, on each side."""
    border_y: int
    baseline: int
    foreground: int
    """The A8 image that holds the glyphs."""
    background: int = 0
    """The A8 image that holds their outlines, if there is one."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        font_id, line_height, max_width, count = reader.u32s(4)
        glyphs = [Glyph(*fields) for fields in _GLYPH.iter_unpack(reader.take(count * _GLYPH.size))]
        return cls(font_id, line_height, max_width, glyphs, *reader.u32s(5))

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.line_height, self.max_width, len(self.glyphs)))
        for glyph in self.glyphs:
            writer.pack(_GLYPH, *glyph)
        writer.u32s((self.border_x, self.border_y, self.baseline, self.foreground, self.background))
