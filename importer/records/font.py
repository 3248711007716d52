"""Font: where each character lies on a bitmap sheet, and how it is spaced."""

from typing import NamedTuple

from importer.codec import I8, U8, U16, DataId, Hex


class Glyph(NamedTuple):
    code: U16
    x: U16
    y: U16
    width: U8
    height: U8
    before: I8 = 0
    after: I8 = 0
    top: I8 = 0
    """How far below the top of the line the glyph starts."""

    @property
    def advance(self) -> int:
        return self.before + self.width + self.after


class Font(NamedTuple):
    id: Hex
    line_height: int
    max_width: int
    glyphs: list[Glyph]
    border_x: int
    """How far a glyph's outline reaches past the glyph, on each side."""
    border_y: int
    baseline: int
    foreground: DataId
    """The A8 image that holds the glyphs."""
    background: DataId = 0
    """The A8 image that holds their outlines, if there is one."""
