"""The sample's bitmap fonts, rasterised from the openly licensed faces in `faces/`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from importer.records.font import Font, Glyph
from importer.records.image import PixelFormat, RenderSurface

SERIF, BOLD, CAPITALS = "pt-serif-latin-400-normal", "pt-serif-latin-700-normal", "cinzel-latin-700-normal"

# Retail's ids, named for its text styles and their line heights. Our faces are sized to fit retail's boxes.
FONT_11, FONT_14, FONT_16, FONT_18 = 0x40000025, 0x40000002, 0x40000000, 0x40000001
FONT_20, FONT_24 = 0x40000004, 0x40000006
SANS_14, SANS_16, SANS_18, SANS_20, SANS_22, SANS_24 = range(0x40000008, 0x4000000E)
FANCY_30, FANCY_36, FANCY_38, FANCY_40 = range(0x4000000F, 0x40000013)
FANCY_18, FANCY_42, FANCY_48, NUMERALS_36 = 0x40000016, 0x40000024, 0x40000014, 0x4000001B
MAP_20 = 0x40000015
# Retail's line heights are not known for these two.
PRESSED_20, DEBUG_14 = 0x40000019, 0x4000001A


class FontSpec(NamedTuple):
    face: str
    size: int
    line_height: int
    baseline: int


FONT_SPECS = {
    FONT_11: FontSpec(BOLD, 10, 11, 9),
    **dict.fromkeys((FONT_14, SANS_14, DEBUG_14), FontSpec(SERIF, 11, 14, 11)),
    **dict.fromkeys((FONT_16, SANS_16), FontSpec(SERIF, 12, 16, 12)),
    **dict.fromkeys((FONT_18, SANS_18, FANCY_18), FontSpec(BOLD, 13, 18, 13)),
    **dict.fromkeys((FONT_20, SANS_20, MAP_20, PRESSED_20), FontSpec(BOLD, 15, 20, 15)),
    SANS_22: FontSpec(BOLD, 16, 22, 16),
    **dict.fromkeys((FONT_24, SANS_24), FontSpec(BOLD, 16, 24, 17)),
    FANCY_30: FontSpec(BOLD, 19, 30, 22),
    **dict.fromkeys((FANCY_36, NUMERALS_36), FontSpec(BOLD, 21, 36, 25)),
    FANCY_42: FontSpec(BOLD, 21, 42, 28),
    FANCY_38: FontSpec(CAPITALS, 26, 38, 28),
    FANCY_40: FontSpec(CAPITALS, 26, 40, 29),
    FANCY_48: FontSpec(BOLD, 21, 48, 31),
}

# Everything that the game's eight-bit strings can hold.
_CHARACTERS = sorted({c for c in bytes(range(32, 256)).decode("cp1252", "ignore") if c.isprintable()} | {"\xa0"})
_SHEETS = 0x06F0F000
_SHEET_WIDTH = 256
_BORDER = 1
_SPACE = 0.3  # Of the size. The faces' own spaces run words together when this small.
# Light text on a dark background looks thin unless partial coverage is raised.
_WEIGHT = [round(255 * (level / 255) ** 0.8) for level in range(256)]


def face(name: str, size: int) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("faces") / f"{name}.woff"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def font_records() -> Iterator[Font | RenderSurface]:
    """Fonts that differ only in line height share their glyph sheets."""
    sheet_ids: dict[bytes, int] = {}
    for font_id, spec in FONT_SPECS.items():
        glyphs, sheet = _rasterise(spec)
        is_new = sheet.tobytes() not in sheet_ids
        foreground = sheet_ids.setdefault(sheet.tobytes(), _SHEETS + 2 * len(sheet_ids))
        background, widest = foreground + 1, max(glyph.width for glyph in glyphs)
        yield Font(font_id, spec.line_height, widest, glyphs, _BORDER, _BORDER, spec.baseline, foreground, background)
        if is_new:
            yield RenderSurface.from_image(foreground, sheet, PixelFormat.A8)
            outlines = sheet.filter(ImageFilter.MaxFilter(2 * _BORDER + 1))
            yield RenderSurface.from_image(background, outlines, PixelFormat.A8)


@cache
def _rasterise(spec: FontSpec) -> tuple[list[Glyph], Image.Image]:
    typeface = face(spec.face, spec.size)
    lacking = bytes(typeface.getmask("\uffff"))
    sheet = Image.new("L", (_SHEET_WIDTH, 1024))
    glyphs = []
    x = y = row_end = _BORDER
    for character in _CHARACTERS:
        if not character.isspace() and bytes(typeface.getmask(character)) == lacking:
            continue
        cell = Image.new("L", (4 * spec.size, spec.line_height))
        ImageDraw.Draw(cell).text((spec.size, spec.baseline), character, 255, typeface, "ls")
        left, top, right, bottom = cell.getbbox() or (spec.size, 0, spec.size + 1, 1)
        width, height, before = right - left, bottom - top, left - spec.size
        if x + width + _BORDER > _SHEET_WIDTH:
            x, y = _BORDER, row_end + 2 * _BORDER
        sheet.paste(cell.crop((left, top, right, bottom)), (x, y))
        advance = max(typeface.getlength(character), _SPACE * spec.size * character.isspace())
        after = round(advance) - before - width
        glyphs.append(Glyph(ord(character), x, y, width, height, before, after, top))
        x, row_end = x + width + 2 * _BORDER, max(row_end, y + height)
    return glyphs, sheet.crop((0, 0, _SHEET_WIDTH, row_end + _BORDER)).point(_WEIGHT)
