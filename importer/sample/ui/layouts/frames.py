"""Boxes with borders, and the sixteen border pieces that every floating window has."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL.Image import Image, Transpose

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import Size, grid, over, ramp, solid
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.fonts import SANS_16
from importer.sample.ui.layouts.text_styles import PARAGRAPH, centred
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    BUTTON,
    DRAGBAR,
    FIELD,
    RESIZEBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Art,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    passing,
)

FRAMES = LayoutSource(0x21000042)
SLATE_TILE = Art(0x06004CC2, chrome.stone(brightness=0.27))
SLATE_BLEND = SLATE_TILE._replace(draw_mode=BLEND)
STONE_TILE = chrome.stone()
RAIL, UPRIGHT_RAIL = chrome.rail(), chrome.rail(upright=True)
HAIRLINE = Art(0x06004CC8, solid((4, 4), "#bf9c5d"))
SHADE = solid((4, 4), "#00000058")
BLACK_TILE = solid((4, 4), "#0c0c0e")
SELECTED_ROW = solid((4, 4), "#6d1a18")
BORDER = 5

_MOVE = Art(0x06006119, marks.move_cursor())
_RESIZE_CURSORS = {
    frozenset(sides.split()): Art(image_id, marks.resize_cursor(degrees))
    for image_id, degrees, choices in (
        (0x06005E66, 0, ("top", "bottom")),
        (0x06006127, 45, ("top right", "bottom left")),
        (0x06006128, 90, ("left", "right")),
        (0x06006126, -45, ("top left", "bottom right")),
    )
    for sides in choices
}
_STUD = Art(0x06006129, chrome.stud())
_IRON_STUD = chrome.stud(paints.STEEL)
_IRON, _UPRIGHT_IRON = chrome.rail(chrome.IRON_RAIL), chrome.rail(chrome.IRON_RAIL, upright=True)


class BorderPiece(NamedTuple):
    name: str
    sides: str
    edges: Edges
    unlocked: Art
    locked: Art

    def rect(self, size: Size) -> Box:
        def span(near: str, far: str, length: int) -> tuple[int, int]:
            if near in self.sides:
                return 0, BORDER
            return (length - BORDER, BORDER) if far in self.sides else (BORDER, length - 2 * BORDER)

        (x, width), (y, height) = span("left", "right", size[0]), span("top", "bottom", size[1])
        return x, y, width, height

    def handle(self, element_id: int, prefix: str, rect: Box, sides: Iterable[str], drags: bool) -> ElementSource:
        """A Resizebar for some sides, or a Dragbar. Retail stores sides on some Dragbars too, to no effect."""
        moved = frozenset(sides)
        base, cursor = (DRAGBAR, _MOVE) if drags or not moved else (RESIZEBAR, _RESIZE_CURSORS[moved])
        borders: Keywords = {f"border_{side}": True for side in sorted(moved)}
        return base(
            element_id, prefix + self.name, rect, image=self.unlocked, edges=self.edges, cursor=cursor, **borders
        )


BORDER_PIECES = (
    BorderPiece("TopLeftCorner", "top left", TOP_LEFT, _STUD, Art(0x060074C3, _IRON_STUD)),
    BorderPiece("TopBorder", "top", ALONG_TOP, Art(0x0600612A, RAIL), Art(0x060074BF, _IRON)),
    BorderPiece("TopRightCorner", "top right", TOP_RIGHT, _STUD, Art(0x060074C4, _IRON_STUD)),
    BorderPiece("LeftBorder", "left", ALONG_LEFT, Art(0x0600612B, UPRIGHT_RAIL), Art(0x060074C0, _UPRIGHT_IRON)),
    BorderPiece("BottomLeftCorner", "bottom left", BOTTOM_LEFT, _STUD, Art(0x060074C5, _IRON_STUD)),
    BorderPiece("BottomBorder", "bottom", ALONG_BOTTOM, Art(0x0600612C, RAIL), Art(0x060074C1, _IRON)),
    BorderPiece("BottomRightCorner", "bottom right", BOTTOM_RIGHT, _STUD, Art(0x060074C6, _IRON_STUD)),
    BorderPiece("RightBorder", "right", ALONG_RIGHT, Art(0x0600612D, UPRIGHT_RAIL), Art(0x060074C2, _UPRIGHT_IRON)),
)


def window_border(
    first_id: int, prefix: str, size: Size, resizes: str, *, fixed_size: bool = False, **exceptions: str
) -> list[ElementSource]:
    """Eight hidden pieces for when the UI is locked, then eight that resize the window by the sides named, or drag it.

    The top piece always drags, as all do with `fixed_size`. `exceptions` gives a piece's sides by its name.
    """
    locked, unlocked = [], []
    for index, piece in enumerate(BORDER_PIECES):
        name, rect, is_top = f"{prefix}{piece.name}_Locked", piece.rect(size), piece.sides == "top"
        locked.append(FIELD(first_id + index, name, rect, image=piece.locked, edges=piece.edges, hide=True))
        sides = set(piece.sides.split()) & set(exceptions.get(piece.name, "" if is_top else resizes).split())
        unlocked.append(piece.handle(first_id + 8 + index, prefix, rect, sides, drags=is_top or fixed_size))
    return locked + unlocked


def cropped(picture: Image, rect: Box) -> Image:
    x, y, width, height = rect
    return picture.crop((x, y, x + width, y + height))


def slices(picture: Image, *pieces: tuple[int, str, Box, Edges]) -> list[ElementSource]:
    """Fields that each show the part of a picture under their rect."""
    return [
        FIELD(element_id, name, rect, image=cropped(picture, rect), edges=edges)
        for element_id, name, rect, edges in pieces
    ]


def edge_lines(size: Size, image: Art | Image) -> list[ElementSource]:
    width, height = size
    return [
        FIELD(0x100002B5, "top_edge", (0, 0, width, 1), image=image, edges=ALONG_TOP),
        FIELD(0x10000209, "left_edge", (0, 0, 1, height), image=image, edges=ALONG_LEFT),
        FIELD(0x1000020A, "right_edge", (width - 1, 0, 1, height), image=image, edges=ALONG_RIGHT),
        FIELD(0x1000020B, "bottom_edge", (0, height - 1, width, 1), image=image, edges=ALONG_BOTTOM),
    ]


def divider(height: int, upright: bool = False) -> Image:
    """A thin rail in the middle of a slate strip."""
    strip = over(chrome.stone((96, height), 0.27), chrome.rail(chrome.THIN_RAIL).resize((96, 3)))
    return strip.transpose(Transpose.TRANSPOSE) if upright else strip


def row_background(height: int) -> Image:
    """A list row with a line beneath it."""
    return over(chrome.stone((96, height), 0.27), solid((96, 1), "#2c2a27"), at=(0, height - 1))


def heading_background(height: int, paint: Paint) -> Image:
    return ramp(grid((4, height))[1], paint.body, paint.dark, paint.dark)


# fmt: off
def _nine_slice(corner: int, top: int, side: int, side_length: int, rail: tuple[str, ...]) -> list[ElementSource]:
    """The corners and edges of a 78x79 box."""
    picture = chrome.framed(solid((78, 79)), rail)
    far, across = 78 - corner, 78 - 2 * corner
    return slices(picture,
        (0x100002B1, "top_left_corner", (0, 0, corner, corner), TOP_LEFT),
        (0x100002B2, "top_right_corner", (far, 0, corner, corner), TOP_RIGHT),
        (0x100002B3, "bottom_left_corner", (0, far, corner, corner + 1), BOTTOM_LEFT),
        (0x100002B4, "bottom_right_corner", (far, far, corner, corner + 1), BOTTOM_RIGHT),
        (0x100002B5, "top_edge", (corner, 0, across, top), ALONG_TOP),
        (0x10000209, "left_edge", (0, corner, side, side_length), ALONG_LEFT),
        (0x1000020A, "right_edge", (78 - side, corner, side, side_length), ALONG_RIGHT),
        (0x1000020B, "bottom_edge", (corner, 79 - top, across, top), ALONG_BOTTOM))


DIALOG_BOX = FRAMES.add(
    FIELD(0x100002AF, "DialogBox", (0, 0, 78, 79), *_nine_slice(13, 6, 4, 53, chrome.NARROW_RAIL), image=STONE_TILE))
GOLD_BOX = FRAMES.add(FIELD(0x100002B0, "Box_GoldBorder", (0, 0, 78, 79),
                            *_nine_slice(34, 7, 5, 10, chrome.BRONZE_RAIL)))
TEXT_INPUT_BOX = FRAMES.add(
    FIELD(0x10000456, "TextInputBox", (0, 0, 30, 24),
        *slices(chrome.recess((30, 24)), (0x10000459, "TextInputLeft", (0, 0, 11, 24), TOP_LEFT),
                (0x10000458, "TextInputMiddle", (11, 0, 8, 24), ALONG_TOP),
                (0x10000457, "TextInputRight", (19, 0, 11, 24), TOP_RIGHT))))
GREEN_OUTLINE = FRAMES.add(
    FIELD(0x100002B7, "Field_ThinGreenOutline", (0, 0, 100, 100), *edge_lines((100, 100), solid((4, 4), "#59e05a")),
          edges=STRETCH))

# Neither the row's parts nor their base states have a Normal image, so leaving a highlight draws nothing over it.
_SLOT_STATES = dict.fromkeys(("Normal_rollover", "Normal_pressed"), solid((4, 4), "#2e2c2c"))
_SLOT_STATES |= dict.fromkeys(("Highlight", "Highlight_rollover"), SELECTED_ROW)
CHARACTER_SLOT = FRAMES.add(
    BUTTON(0x10000488, "CharacterSlotBox", (0, 0, 160, 16),
        FIELD(0x10000481, "CharSlot_Top", (0, 0, 160, 4), edges=TOP_LEFT, states=_SLOT_STATES),
        FIELD(0x10000482, "CharSlot_Middle", (0, 4, 160, 10), edges=ALONG_LEFT, states=_SLOT_STATES),
        FIELD(0x10000483, "CharSlot_Bottom", (0, 14, 160, 4), edges=BOTTOM_LEFT, states=_SLOT_STATES),
        states={**passing("Normal", "Normal_rollover", "Highlight", "Highlight_rollover"), "Normal_pressed": None},
        passes=True, rollover=True, draw_after_children=True,
        **centred(SANS_16, "#FFF2CC", left_margin=6, **PARAGRAPH)))
