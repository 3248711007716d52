"""Drop-down menus, with their popups and rows."""

from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import Size, solid
from importer.sample.ui.art.chrome import CRIMSON, SLATE
from importer.sample.ui.layouts.frames import SELECTED_ROW
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import (
    BOOK_MENU_TEXT,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    OPTION_MENU_TEXT,
    VENDOR_MENU_TEXT,
    VENDOR_ROW_TEXT,
    WHITE,
)
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    FIELD,
    LIST_BOX,
    MENU,
    STRETCH,
    TOP_RIGHT,
    Base,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    style,
)

MENUS = LayoutSource(0x21000043)
_MENU_STATES = passing(
    "Normal", "Normal_rollover", "Normal_pressed", "Highlight", "Highlight_rollover", "Highlight_pressed"
)
_SLATE_ROWS = solid((4, 4), "#17171a"), SELECTED_ROW
_PAPER_ROWS = chrome.parchment((96, 18)), solid((4, 4), "#d9a85c")


def _arrow_states(width: int) -> dict[str, Image]:
    closed, opened = (chrome.icon_button((width, 19), chrome.arrow("down"), paint) for paint in (SLATE, CRIMSON))
    return {"Normal": closed, "Normal_rollover": closed, "Highlight": opened, "Highlight_rollover": opened}


# fmt: off
def _row(base: Base, element_id: int, family: str, width: int, images: tuple[Image, Image], *children: ElementSource,
         highlight: Keywords | None = None, **more: Any) -> Base:
    plain, lit = images
    return MENUS.add(base(element_id, f"Menu_{family}_PopupItem", (0, 0, width, 18), *children, edges=TOP_RIGHT,
                          image=plain, states={"Normal": plain, "Highlight": style(lit, **highlight or {})}, **more))


def _popup(element_id: int, family: str, size: Size, list_width: int, max_height: int, bar_z: int = 0) -> Base:
    """Its list and scrollbar have the two ids after its own."""
    return MENUS.add(
        FIELD(element_id, f"Menu_{family}_PopupField", (0, 0, *size),
            LIST_BOX(element_id + 1, f"Menu_{family}_PopupListBox", (0, 0, list_width, size[1]), edges=STRETCH,
                     passes=True, click_select=True, drag_select=False, max_columns=1, item_normal_state="Normal",
                     item_selected_state="Highlight", selected_item_state_change=True,
                     vertical_scrollbar=element_id + 2),
            V_SCROLLBAR(element_id + 2, f"Menu_{family}_Scrollbar", (list_width, 0, 16, size[1]), edges=ALONG_RIGHT,
                        z=bar_z),
            passes=True, max_height=max_height))


def _menu(base: Base, element_id: int, family: str, width: int, display: ElementSource, popup: Base, row: Base) -> Base:
    x = display.rect[2] or 0
    return MENUS.add(
        base(element_id, f"Menu_{family}", (0, 0, width, 18), display,
            FIELD(display.id + 1, f"Menu_{family}_SelectionWidget", (x, 0, width - x, 19), edges=TOP_RIGHT,
                  default="Normal", states=_arrow_states(width - x)),
            edges=STRETCH, default="Normal", passes=True, states=_MENU_STATES, rollover=True,
            selection_display=display.id, listbox=popup.element + 1, popup=popup, popup_layout=popup, text_item=row,
            text_item_layout=row))


def _page_number(element_id: int, name: str) -> ElementSource:
    return BOOK_MENU_TEXT(element_id, name, (0, 0, 273, 18), edges=STRETCH, left_margin=8, **FLUSH_LEFT)


_DISPLAY: Keywords = {"edges": STRETCH, "image": chrome.thirds(chrome.recess((104, 18)), 2)[1]}
_BOOK_CAPTION: Keywords = {"left_margin": 60, "right_margin": 8, **FLUSH_RIGHT, **SHORTENED}

VENDOR_MENU = _menu(MENU, 0x1000034B, "Vendor", 117,
    VENDOR_MENU_TEXT(0x1000034D, "Menu_Vendor_SelectionDisplay", (0, 0, 100, 18), **_DISPLAY),
    _popup(0x1000034F, "Vendor", (120, 108), 100, 126, bar_z=1),
    _row(VENDOR_ROW_TEXT, 0x10000352, "Vendor", 100, _SLATE_ROWS, highlight={"font_colors": [WHITE]}))
OPTION_MENU = _menu(game_class(0x38), 0x10000353, "OptionUI", 117,
    OPTION_MENU_TEXT(0x10000355, "Menu_OptionUI_SelectionDisplay", (0, 0, 100, 18), **_DISPLAY),
    _popup(0x10000357, "OptionUI", (120, 108), 100, 300),
    _row(OPTION_MENU_TEXT, 0x1000035A, "OptionUI", 100, _SLATE_ROWS))
BOOK_MENU = _menu(MENU, 0x10000471, "Book", 292,
    BOOK_MENU_TEXT(0x10000473, "Menu_Book_SelectionDisplay", (0, 0, 273, 18),
        _page_number(0x1000047B, "Menu_Book_Selection_PageNumber_Text"),
        edges=STRETCH, image=_PAPER_ROWS[0], **_BOOK_CAPTION),
    _popup(0x10000475, "Book", (292, 90), 273, 90),
    _row(BOOK_MENU_TEXT, 0x10000478, "Book", 273, _PAPER_ROWS, _page_number(0x10000479, "Menu_Book_PageNumber_Text"),
         **_BOOK_CAPTION))
