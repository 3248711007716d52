"""A bitmap font, ready to measure and draw text.

Glyphs are kept as columns of coverage, left to right, so that a run of text is their bytes joined together: far
quicker than pasting each one. Glyphs that overlap go on separate layers, which are then combined.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

from PIL import Image, ImageChops

from importer.records.font import Font, Glyph
from importer.widgets.canvas import rgba

V = TypeVar("V")

_MAX_BORDER = 16
_NOTHING = Glyph(0, 0, 0, 0, 0)


class _Columns(NamedTuple):
    left: int
    """From the pen."""
    width: int
    coverage: bytes


class _OnDemand(dict[str, V]):
    def __init__(self, make: Callable[[str], V]) -> None:
        self._make = make

    def __missing__(self, character: str) -> V:
        value = self[character] = self._make(character)
        return value


class Typeface:
    def __init__(
        self, font: Font, load_sheet: Callable[[int], Image.Image | None], fallback: "Callable[[], Typeface | None]"
    ) -> None:
        self.font = font
        self.line_height = max(font.line_height, 1)
        self.advances = _OnDemand(lambda character: max(self._find(character)[1].advance, 0))
        self._load_sheet = load_sheet
        self._fallback = fallback
        self._glyphs = {glyph.code: glyph for glyph in font.glyphs}
        self._codes = range(min(self._glyphs, default=0), max(self._glyphs, default=-1) + 1)
        self._border = (min(font.border_x, _MAX_BORDER), min(font.border_y, _MAX_BORDER)) if font.background else (1, 1)
        self._top = min((glyph.top for glyph in font.glyphs), default=0) - self._border[1]
        bottom = max((glyph.top + glyph.height for glyph in font.glyphs), default=0) + self._border[1]
        self._height = max(bottom - self._top, 1)
        self._columns = {outline: self._columns_table(outline) for outline in (False, True)}

    def width(self, text: str) -> int:
        return sum(map(self.advances.__getitem__, text))

    def draw(self, text: str, color: int, outline: bool = False) -> Image.Image:
        """One line of text, or its outline. The pen starts at `origin` in the image."""
        height, columns, advances = self._height, self._columns[outline], self.advances
        layers: list[bytearray] = []
        pen = self.origin[0]
        for character in text:
            left, width, coverage = columns[character]
            if width:
                start = (pen + left) * height
                for layer in layers:
                    if len(layer) <= start:
                        break
                else:
                    layers.append(layer := bytearray())
                layer += bytes(start - len(layer)) + coverage
            pen += advances[character]
        length = max(map(len, layers), default=height)
        mask = Image.new("L", (height, length // height))
        for layer in layers:
            mask = ImageChops.screen(mask, Image.frombytes("L", mask.size, bytes(layer).ljust(length, b"\0")))
        mask = mask.transpose(Image.Transpose.TRANSPOSE)
        if color >> 24 < 255:
            mask = ImageChops.multiply(mask, Image.new("L", mask.size, color >> 24))
        image = Image.new("RGBA", mask.size, rgba(color))
        image.putalpha(mask)
        return image

    @cached_property
    def origin(self) -> tuple[int, int]:
        """Where the pen starts, and the line's top lies, in an image from `draw`."""
        return self._border[0] - min(0, *(glyph.before for glyph in self.font.glyphs), 0), -self._top

    def _find(self, character: str) -> "tuple[Typeface, Glyph]":
        code = ord(character)
        if code in self._codes:
            return self, self._glyphs.get(code, self.font.glyphs[0])
        fallback = self._fallback()
        if fallback and code in fallback._glyphs:
            return fallback, fallback._glyphs[code]
        return self, self._glyphs.get(ord("?"), _NOTHING)

    def _columns_table(self, outline: bool) -> _OnDemand[_Columns]:
        def make(character: str) -> _Columns:
            owner, glyph = self._find(character)
            if not glyph.width or not glyph.height:
                return _Columns(0, 0, b"")
            picture = owner._outline(glyph) if outline else owner._body(glyph)
            grown_x, grown_y = (picture.width - glyph.width) // 2, (picture.height - glyph.height) // 2
            cell = Image.new("L", (picture.width, self._height))
            cell.paste(picture, (0, glyph.top - grown_y - self._top))
            if not (inked := cell.getbbox()):
                return _Columns(0, 0, b"")
            cell = cell.crop((inked[0], 0, inked[2], self._height))
            left = max(glyph.before - grown_x + inked[0], -self.origin[0])
            return _Columns(left, cell.width, cell.transpose(Image.Transpose.TRANSPOSE).tobytes())

        return _OnDemand(make)

    @cached_property
    def _foreground(self) -> Image.Image | None:
        return self._load_sheet(self.font.foreground)

    @cached_property
    def _background(self) -> Image.Image | None:
        return self._load_sheet(self.font.background)

    def _body(self, glyph: Glyph) -> Image.Image:
        if self._foreground is None:
            return Image.new("L", (glyph.width, glyph.height), 255)
        return self._foreground.crop((glyph.x, glyph.y, glyph.x + glyph.width, glyph.y + glyph.height))

    def _outline(self, glyph: Glyph) -> Image.Image:
        if self._background is not None:
            x, y = self._border
            right, bottom = glyph.x + glyph.width, glyph.y + glyph.height
            return self._background.crop((glyph.x - x, glyph.y - y, right + x, bottom + y))
        body = self._body(glyph)
        outline = Image.new("L", (glyph.width + 2, glyph.height + 2))
        for offset in (0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2):
            outline.paste(255, offset, body)
        return outline
