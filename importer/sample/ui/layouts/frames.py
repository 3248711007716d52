"""Boxes with borders, and the sixteen border pieces that every floating window has."""

from typing import Any, NamedTuple

from PIL.Image import Image

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import Size, solid
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    DRAGBAR,
    FIELD,
    RESIZEBAR,
    TOP_LEFT,
    TOP_RIGHT,
    Art,
    Edges,
    ElementSource,
    LayoutSource,
    Rect,
)

FRAMES = LayoutSource(0x21000042)
SLATE_TILE = Art(0x06004CC2, chrome.stone(brightness=0.27))
STONE_TILE = chrome.stone()
RAIL, UPRIGHT_RAIL = chrome.rail(), chrome.rail(upright=True)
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


class _Piece(NamedTuple):
    name: str
    sides: str
    edges: Edges
    live: Art
    locked: Art

    def rect(self, size: Size) -> Rect:
        def span(near: str, far: str, length: int) -> tuple[int, int]:
            if near in self.sides:
                return 0, BORDER
            return (length - BORDER, BORDER) if far in self.sides else (BORDER, length - 2 * BORDER)

        (x, width), (y, height) = span("left", "right", size[0]), span("top", "bottom", size[1])
        return x, y, width, height


_PIECES = (
    _Piece("TopLeftCorner", "top left", TOP_LEFT, _STUD, Art(0x060074C3, _IRON_STUD)),
    _Piece("TopBorder", "top", ALONG_TOP, Art(0x0600612A, RAIL), Art(0x060074BF, _IRON)),
    _Piece("TopRightCorner", "top right", TOP_RIGHT, _STUD, Art(0x060074C4, _IRON_STUD)),
    _Piece("LeftBorder", "left", ALONG_LEFT, Art(0x0600612B, UPRIGHT_RAIL), Art(0x060074C0, _UPRIGHT_IRON)),
    _Piece("BottomLeftCorner", "bottom left", BOTTOM_LEFT, _STUD, Art(0x060074C5, _IRON_STUD)),
    _Piece("BottomBorder", "bottom", ALONG_BOTTOM, Art(0x0600612C, RAIL), Art(0x060074C1, _IRON)),
    _Piece("BottomRightCorner", "bottom right", BOTTOM_RIGHT, _STUD, Art(0x060074C6, _IRON_STUD)),
    _Piece(
        "RightBorder",
        "right",
        ALONG_RIGHT,
        Art(0x0600612D, UPRIGHT_RAIL),
        Art(0x060074C2, _UPRIGHT_IRON),
    ),
)


def window_border(first_id: int, prefix: str, size: Size, resizes: str = "") -> list[ElementSource]:
    """Eight hidden pieces for when the UI is locked, then eight that drag the window or resize it by the sides
    named. The top piece always drags."""
    locked, live = [], []
    for place, piece in enumerate(_PIECES):
        name, rect = prefix + piece.name, piece.rect(size)
        locked.append(FIELD(first_id + place, f"{name}_Locked", rect, image=piece.locked, edges=piece.edges, hide=True))
        sides = frozenset(piece.sides.split()) & frozenset(resizes.split() if piece.sides != "top" else ())
        maker, cursor = (RESIZEBAR, _RESIZE_CURSORS[sides]) if sides else (DRAGBAR, _MOVE)
        moved: dict[str, Any] = {f"border_{side}": True for side in sorted(sides)}
        live.append(
            maker(first_id + 8 + place, name, rect, image=piece.live, edges=piece.edges, cursor=cursor, **moved)
        )
    return locked + live


def edge_lines(size: Size, thickness: int, level: Art | Image, upright: Art | Image) -> list[ElementSource]:
    width, height = size
    return [
        FIELD(0x100002B5, "top_edge", (0, 0, width, thickness), image=level, edges=ALONG_TOP),
        FIELD(0x10000209, "left_edge", (0, 0, thickness, height), image=upright, edges=ALONG_LEFT),
        FIELD(0x1000020A, "right_edge", (width - thickness, 0, thickness, height), image=upright, edges=ALONG_RIGHT),
        FIELD(0x1000020B, "bottom_edge", (0, height - thickness, width, thickness), image=level, edges=ALONG_BOTTOM),
    ]


# Both boxes stretch to any size.
GOLD_BOX = FRAMES.add(
    FIELD(
        0x100002B0, "Box_GoldBorder", (0, 0, 100, 100),
        *edge_lines((100, 100), BORDER, RAIL, UPRIGHT_RAIL),
        FIELD(0x100002B1, "top_left_corner", (0, 0, 5, 5), image=_STUD, edges=TOP_LEFT),
        FIELD(0x100002B2, "top_right_corner", (95, 0, 5, 5), image=_STUD, edges=TOP_RIGHT),
        FIELD(0x100002B3, "bottom_left_corner", (0, 95, 5, 5), image=_STUD, edges=BOTTOM_LEFT),
        FIELD(0x100002B4, "bottom_right_corner", (95, 95, 5, 5), image=_STUD, edges=BOTTOM_RIGHT),
        image=SLATE_TILE,
    )
)  # fmt: skip
_THIN = solid((4, 4), "#6b5a3c")
THIN_BOX = FRAMES.add(
    FIELD(0x100002B6, "Field_ThinBorder", (0, 0, 100, 100), *edge_lines((100, 100), 1, _THIN, _THIN), image=SLATE_TILE)
)
