"""Drop-down menus, with their popups and rows."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import solid
from importer.sample.ui.layouts.buttons import MOODS
from importer.sample.ui.layouts.frames import THIN_BOX
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, DIM, FLUSH_LEFT
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    FIELD,
    LIST_BOX,
    MENU,
    PASS,
    STRETCH,
    TOP_RIGHT,
    LayoutSource,
    Maker,
    States,
    game_class,
    look,
)

MENUS = LayoutSource(0x21000043)
_CAPTION: dict[str, Any] = {"font_colors": [CREAM], "left_margin": 6, **FLUSH_LEFT, **SHORTENED}
_PLAIN, _LIT = solid((4, 4), "#17171a"), solid((4, 4), "#7d211d")
_ROW_STATES: States = {
    "Normal": _PLAIN,
    "Ghosted": look(_PLAIN, font_colors=[DIM]),
    **dict.fromkeys(("Normal_rollover", "Highlight", "Highlight_rollover"), _LIT),
}
_ARROWS = {state: chrome.faced((18, 18), chrome.arrow("down"), mood=mood) for state, mood in MOODS.items()}


# fmt: off
def drop_down(family: str, width: int, menu: int, display: int, arrow: int, popup: int, row: int,
              maker: Maker = MENU) -> Maker:
    """Adds an 18-high menu. Its popup's list and scrollbar have the two ids after the popup's own."""
    prefix = f"Menu_{family}"
    rows = MENUS.add(BASEFONT_16(row, f"{prefix}_PopupItem", (0, 0, width - 2, 18), default="Normal",
                                 states=_ROW_STATES, **_CAPTION))
    box = MENUS.add(
        THIN_BOX(popup, f"{prefix}_PopupField", (0, 0, width, 110),
            LIST_BOX(popup + 1, f"{prefix}_PopupListBox", (1, 1, width - 2, 108), edges=STRETCH, click_select=True,
                     max_columns=1, vertical_scrollbar=popup + 2),
            V_SCROLLBAR(popup + 2, f"{prefix}_Scrollbar", (width - 17, 1, 16, 108), edges=ALONG_RIGHT)))
    return MENUS.add(
        maker(menu, prefix, (0, 0, width, 18),
            BASEFONT_16(display, f"{prefix}_SelectionDisplay", (0, 0, width - 18, 18), edges=STRETCH,
                        image=chrome.well((width - 18, 18)), **_CAPTION),
            FIELD(arrow, f"{prefix}_SelectionWidget", (width - 18, 0, 18, 18), edges=TOP_RIGHT, default="Normal",
                  states=_ARROWS),
            states=dict.fromkeys(_ARROWS, PASS), rollover=True, selection_display=display, listbox=popup + 1,
            popup=box, popup_layout=box, text_item=rows, text_item_layout=rows))


VENDOR_MENU = drop_down("Vendor", 130, 0x1000034B, 0x1000034D, 0x1000034E, 0x1000034F, 0x10000352)
OPTION_MENU = drop_down("OptionUI", 130, 0x10000353, 0x10000355, 0x10000356, 0x10000357, 0x1000035A, game_class(0x38))
BOOK_MENU = drop_down("Book", 284, 0x10000471, 0x10000473, 0x10000474, 0x10000475, 0x10000478)
