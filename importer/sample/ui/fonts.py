"""The sample's bitmap fonts, rasterised from the openly licensed faces in `faces/`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from importer.records.binary import CODE_PAGE
from importer.records.font import Font, Glyph
from importer.records.image import PixelFormat, RenderSurface

SERIF, BOLD, CAPITALS = "pt-serif-latin-400-normal", "pt-serif-latin-700-normal", "cinzel-latin-700-normal"

# Named by line height. The first five have retail's ids and heights.
FONT_16, FONT_18, FONT_14, FONT_11, FONT_20 = 0x40000000, 0x40000001, 0x40000002, 0x40000025, 0x4000000B
BOLD_16, FANCY_30 = 0x40000F00, 0x40000F01


class Cut(NamedTuple):
    face: str
    size: int
    line_height: int
    baseline: int


CUTS = {
    FONT_16: Cut(SERIF, 12, 16, 12),
    FONT_18: Cut(BOLD, 13, 18, 13),
    FONT_14: Cut(SERIF, 11, 14, 11),
    FONT_11: Cut(BOLD, 10, 11, 9),
    FONT_20: Cut(CAPITALS, 16, 20, 16),
    BOLD_16: Cut(BOLD, 12, 16, 12),
    FANCY_30: Cut(CAPITALS, 24, 30, 24),
}

# Everything that the game's eight-bit strings can hold.
_CHARACTERS = sorted({c for c in bytes(range(32, 256)).decode(CODE_PAGE, "ignore") if c.isprintable()} | {"\xa0"})
_SHEETS = 0x06F0F000
_SHEET_WIDTH = 256
_BORDER = 1
_SPACE = 0.3  # Of the size. The faces' own spaces run words together when this small.
# Light text on a dark ground looks thin unless partial coverage is raised.
_WEIGHT = [round(255 * (level / 255) ** 0.8) for level in range(256)]


def face(name: str, size: int) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("faces") / f"{name}.woff"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def font_records() -> Iterator[Font | RenderSurface]:
    for place, (font_id, cut) in enumerate(CUTS.items()):
        glyphs, sheet = _rasterise(cut)
        foreground, background = _SHEETS + 2 * place, _SHEETS + 2 * place + 1
        widest = max(glyph.width for glyph in glyphs)
        yield Font(font_id, cut.line_height, widest, glyphs, _BORDER, _BORDER, cut.baseline, foreground, background)
        yield RenderSurface.from_image(foreground, sheet, PixelFormat.A8)
        outlines = sheet.filter(ImageFilter.MaxFilter(2 * _BORDER + 1))
        yield RenderSurface.from_image(background, outlines, PixelFormat.A8)


def _rasterise(cut: Cut) -> tuple[list[Glyph], Image.Image]:
    typeface = face(cut.face, cut.size)
    lacking = bytes(typeface.getmask("\uffff"))
    sheet = Image.new("L", (_SHEET_WIDTH, 1024))
    glyphs = []
    x = y = row_end = _BORDER
    for character in _CHARACTERS:
        if not character.isspace() and bytes(typeface.getmask(character)) == lacking:
            continue
        cell = Image.new("L", (4 * cut.size, cut.line_height))
        ImageDraw.Draw(cell).text((cut.size, cut.baseline), character, 255, typeface, "ls")
        left, top, right, bottom = cell.getbbox() or (cut.size, 0, cut.size + 1, 1)
        width, height, before = right - left, bottom - top, left - cut.size
        if x + width + _BORDER > _SHEET_WIDTH:
            x, y = _BORDER, row_end + 2 * _BORDER
        sheet.paste(cell.crop((left, top, right, bottom)), (x, y))
        advance = max(typeface.getlength(character), _SPACE * cut.size * character.isspace())
        after = round(advance) - before - width
        glyphs.append(Glyph(ord(character), x, y, width, height, before, after, top))
        x, row_end = x + width + 2 * _BORDER, max(row_end, y + height)
    return glyphs, sheet.crop((0, 0, _SHEET_WIDTH, row_end + _BORDER)).point(_WEIGHT)
