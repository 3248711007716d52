"""The contents of an open chest or corpse."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import close_button, icon_plates
from importer.sample.ui.layouts.cells import PACK_CELL
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import ITEM_LIST, ONE_CELL, ONE_ROW, TAKES_DROPS, item_row
from importer.sample.ui.layouts.scrollbars import ARROW, ARROW_STATES
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_RIGHT,
    BUTTON,
    FIELD,
    SCROLLBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    LayoutSource,
    game_class,
)

EXTERNAL_CONTAINER = LayoutSource(0x21000008, "classic_externalcontainer")
_RAIL, _UPRIGHT_RAIL = chrome.rail(chrome.THIN_RAIL), chrome.rail(chrome.THIN_RAIL, upright=True)

# fmt: off
# It has no thumb, and does not say that it is horizontal.
ARROWS_ONLY_SCROLLBAR = EXTERNAL_CONTAINER.add(
    SCROLLBAR(0x10000070, "ScrollTemplate", (0, 0, 86, 36),
        BUTTON(0x10000071, "ScrollBar_Down", (63, 0, 23, 36), edges=TOP_RIGHT,
               states=icon_plates((23, 36), chrome.arrow("right", 20), ARROW_STATES), **ARROW),
        BUTTON(0x10000072, "ScrollBar_Up", (0, 0, 23, 36), edges=BOTTOM_RIGHT,
               states=icon_plates((23, 36), chrome.arrow("left", 20), ARROW_STATES), **ARROW),
        increment_button=0x10000072, decrement_button=0x10000071, hide_when_disabled=True, proportional=True,
        move_to_touched_position=False, scrollbar_smooth_movement=True))

CONTAINER_PAGE = EXTERNAL_CONTAINER.add(
    game_class(0x0D)(0x10000063, "RootExternalContainer_Field", (0, 400, 800, 110),
        ITEM_LIST(0x10000064, "Container", (5, 5, 36, 36), edges=TOP_LEFT, item_slot_id=PACK_CELL, is_container=True,
                  **ONE_CELL),
        FIELD(0x10000065, "ContainerArea", (44, 5, 726, 36),
            ARROWS_ONLY_SCROLLBAR(0x10000066, "Ext_ContainerListScroll", (0, 0, 726, 36), edges=STRETCH),
            ITEM_LIST(0x10000067, "ContainerList", (23, 0, 680, 36), edges=STRETCH, item_slot_id=PACK_CELL,
                      is_container=True, horizontal_scrollbar=0x10000066, **ONE_ROW, **TAKES_DROPS),
            edges=ALONG_TOP),
        close_button(0x10000068, "CloseExtContainerPanelButton", (770, 1, 25, 23), edges=TOP_RIGHT),
        FIELD(0x10000069, "ItemsArea", (5, 44, 790, 58),
            *item_row((0x1000006A, "Ext_Container_ItemList"), (0x1000006B, "Ext_ItemListScroll"), (3, 3), 784, 2,
                      edges=STRETCH, **TAKES_DROPS),
            FIELD(0x1000006C, "LeftEdge", (0, 0, 3, 58), edges=ALONG_LEFT, image=_UPRIGHT_RAIL),
            FIELD(0x1000006D, "RightEdge", (787, 0, 3, 58), edges=ALONG_RIGHT, image=_UPRIGHT_RAIL),
            FIELD(0x1000006E, "TopEdge", (3, 0, 784, 3), edges=ALONG_TOP, image=_RAIL),
            FIELD(0x1000006F, "BottomEdge", (3, 55, 784, 3), edges=ALONG_BOTTOM, image=_RAIL),
            edges=STRETCH),
        edges=ALONG_TOP, z=1000, image=SLATE_TILE))
