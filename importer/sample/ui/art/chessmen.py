"""The chess window's pieces, squares and selection mark."""

from PIL import Image, ImageDraw

from importer.sample.ui.art import paints
from importer.sample.ui.art.canvas import glyph, halo, solid
from importer.sample.ui.art.shapes import area, box, oval, stroke, symmetric

_EBONY = paints.Paint("#050507", "#2c2a33", "#8d8898")
_FOOT = box(8, 25, 24, 29, 1.5)
# In the order of retail's PieceIconArray: pawn, bishop, knight, rook, queen, king.
_OUTLINES = (
    oval(16, 12, 4) | symmetric("16,14 18,14 21,26 16,26"),
    (oval(16, 12, 5, 6.5) - stroke("16,13 20,7", 1.6)) | oval(16, 4.5, 1.8) | symmetric("16,17 18,17 21,26 16,26"),
    area("10,26 12,20 16,15 9,18 6,15 12,7 13,3 16,6 ~25,8 23,26"),
    symmetric("16,6 17.7,6 17.7,9 20,9 20,6 23,6 23,12 20.5,14 21.5,26 16,26"),
    symmetric("16,3 18,13 22,5 22,14 28,8 22,21 22,26 16,26"),
    box(14.8, 2, 17.2, 12) | box(12, 4.5, 20, 7) | symmetric("16,11 ~27,9 21,21 22,26 16,26"),
)


def pieces() -> list[Image.Image]:
    """White's six, then black's."""
    return [
        halo(glyph([(outline | _FOOT, paint)]), "#000000", 1)
        for paint in (paints.IVORY, _EBONY)
        for outline in _OUTLINES
    ]


def squares() -> Image.Image:
    """Four squares, which tile the board."""
    tile = solid((64, 64), "#d2b887")
    for box_ in (32, 0, 64, 32), (0, 32, 32, 64):
        tile.paste("#8a5f38", box_)
    return tile


def selection() -> Image.Image:
    mark = solid((32, 32))
    ImageDraw.Draw(mark).rectangle((0, 0, 31, 31), outline="#38d848", width=2)
    return mark
