"""The contents of an open chest or corpse."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import close_button, picture_button
from importer.sample.ui.layouts.cells import PACK_CELL
from importer.sample.ui.layouts.frames import STONE_TILE
from importer.sample.ui.layouts.item_lists import GROWS, ITEM_LIST, item_row, slot
from importer.sample.ui.vocabulary import ALONG_TOP, FIELD, SCROLLBAR, LayoutSource, game_class

EXTERNAL_CONTAINER = LayoutSource(0x21000008, "classic_externalcontainer")

# fmt: off
CONTAINER_PAGE = EXTERNAL_CONTAINER.add(
    game_class(0x0D)(0x10000063, "RootExternalContainer_Field", (0, 0, 600, 110),
        slot(0x10000064, "Container", (12, 8, 36, 36), PACK_CELL, is_container=True),
        FIELD(0x10000065, "ContainerArea", (52, 8, 514, 36),
            # As in retail, it has no thumb and does not say that it is horizontal.
            SCROLLBAR(0x10000066, "Ext_ContainerListScroll", (0, 0, 514, 36),
                picture_button(0x10000072, "ScrollBar_Up", (428, 0), (23, 36), chrome.arrow("left", 20)),
                picture_button(0x10000071, "ScrollBar_Down", (491, 0), (23, 36), chrome.arrow("right", 20)),
                edges=ALONG_TOP, increment_button=0x10000072, decrement_button=0x10000071, hide_when_disabled=True),
            ITEM_LIST(0x10000067, "ContainerList", (23, 0, 468, 36), edges=ALONG_TOP, item_slot_id=PACK_CELL,
                      fixed_list_size=GROWS, max_columns=GROWS, listbox_horizontal=True, is_container=True,
                      horizontal_scrollbar=0x10000066),
            edges=ALONG_TOP),
        close_button(0x10000068, "CloseExtContainerPanelButton", 576),
        FIELD(0x1000006E, "TopEdge", (0, 50, 600, 3), image=chrome.rail(chrome.THIN_RAIL), edges=ALONG_TOP),
        FIELD(0x10000069, "ItemsArea", (12, 60, 576, 48),
            *item_row(0x1000006A, "Ext_Container_ItemList", 0x1000006B, "Ext_ItemListScroll", (0, 0), 576),
            edges=ALONG_TOP),
        image=STONE_TILE))
