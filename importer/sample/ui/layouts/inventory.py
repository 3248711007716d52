"""The inventory page, and the pack column and item grid that it mounts beside the paperdoll."""

from PIL.Image import Transpose

from importer.sample.ui.art import chrome, paints, scenes
from importer.sample.ui.layouts.buttons import IMAGE_BUTTON, TITLE_BAR, close_faces
from importer.sample.ui.layouts.cells import PACK_CELL, UPRIGHT_METER_STYLE
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import ITEM_LIST, ONE_CELL
from importer.sample.ui.layouts.paperdoll import FIGURE
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_16, BASEFONT_18
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    FIELD,
    METER,
    RIGHT,
    STRETCH,
    TOP_LEFT,
    Art,
    Caption,
    LayoutSource,
    game_class,
    toggled_by,
)

ITEMS = LayoutSource(0x21000021, "classic_3ditems")
BACKPACK = LayoutSource(0x21000022, "classic_backpack")
INVENTORY = LayoutSource(0x21000023, "classic_inventory")
TOGGLE_INVENTORY = 0x10000019
_BURDEN_BACK, _BURDEN_FILL = (
    chrome.gauge((58, 11), paints.ORANGE, full).transpose(Transpose.TRANSPOSE) for full in (False, True)
)
_CLOSE_FACES = {
    state: Art(0x06004D0C + index, face) for index, (state, face) in enumerate(close_faces((24, 23)).items())
}

# fmt: off
_GRID = ITEMS.add(
    game_class(0x21)(0x100001C4, "Root3DItems_Field", (0, 0, 234, 120),
        BASEFONT_16(0x100001C5, "Inv_ContentsText", (15, 0, 192, 15), z=10, **SHORTENED),
        ITEM_LIST(0x100001C6, "Inv_3DItemList", (15, 20, 192, 96), edges=STRETCH, z=10,
                  fixed_list_size=102, listbox_horizontal=True, max_columns=6,
                  vertical_scrollbar=0x100001C7,
                  container=True, drag_scroll_item_scrolling=True, drag_scroll_vertical=True,
                  drag_scroll_jump_distance=32, drag_scroll_margin_height=32, drag_scroll_delay=0.4),
        V_SCROLLBAR(0x100001C7, "Inv_3DItemList_Scrollbar", (207, 20, 16, 96), edges=ALONG_RIGHT, z=9,
                    scrollbar_smooth_movement_duration=1.0),
        edges=STRETCH, z=1000))

_PACKS = BACKPACK.add(
    game_class(0x22)(0x100001C8, "RootBackpack_Field", (0, 0, 61, 339),
        BASEFONT_16(0x100001D7, "Inv_BurdenTextBegin", (0, 7, 36, 15), horizontal_justification=RIGHT,
                    entry=Caption(0x074464BE, "Load")),
        BASEFONT_16(0x100001D8, "Inv_BurdenText", (0, 18, 36, 15), horizontal_justification=RIGHT),
        METER(0x100001D9, "Inv_BurdenBar", (44, 8, 11, 58),
            FIELD(2, "", (0, 0, 11, 61), image=Art(0x0600121C, _BURDEN_FILL)),
            image=Art(0x0600121D, _BURDEN_BACK), **UPRIGHT_METER_STYLE),
        ITEM_LIST(0x100001C9, "Inv_MainPackSlot", (6, 32, 36, 36), z=10, item_slot_id=PACK_CELL, is_container=True,
                  **ONE_CELL),
        ITEM_LIST(0x100001CA, "Inv_ContainerList", (6, 73, 36, 252), edges=STRETCH, z=10,
                  item_slot_id=PACK_CELL, fixed_list_size=7, listbox_horizontal=False, max_columns=1,
                  vertical_scrollbar=0x100001CB, is_container=True, container=True),
        V_SCROLLBAR(0x100001CB, "Inv_ContainerList_Scrollbar", (41, 73, 16, 252), edges=ALONG_RIGHT, z=9),
        z=1000))

INVENTORY_PAGE = INVENTORY.add(
    game_class(0x23)(0x100001CC, "RootInventory_Field", (500, 138, 300, 362),
        FIGURE(0x100001CD, "PaperDollField", (0, 23, 224, 214), edges=TOP_LEFT, z=0),
        _PACKS(0x100001CE, "BackpackField", (239, 23, 61, 339), edges=ALONG_RIGHT, z=0),
        # The stored 0 is what brings the grid, whose root is at 1000, in front of the backdrop.
        _GRID(0x100001CF, "ThreeDItemsField", (0, 237, 234, 120), edges=STRETCH, z=0),
        FIELD(0x100001D0, "InvBackgroundImage", (0, 0, 300, 362), edges=ALONG_TOP, z=100,
              image=Art(0x06004D0A, scenes.inventory_backdrop(), BLEND)),
        FIELD(0x100001D1, "Blackness", (0, 361, 300, 1), edges=STRETCH, z=50,
              image=Art(0x06004D0B, scenes.inventory_extension())),
        IMAGE_BUTTON(0x100001D2, "CloseInvPanelButton", (276, 0, 24, 23), edges=ALONG_TOP, z=10, image=SLATE_TILE,
                     states=_CLOSE_FACES, click_action=TOGGLE_INVENTORY),
        BASEFONT_18(0x100001D3, "InvTitleText", (0, 0, 276, 25), z=10, image=TITLE_BAR,
                    left_margin=5, right_margin=5, **SHORTENED),
        edges=ALONG_RIGHT, z=1000, **toggled_by(TOGGLE_INVENTORY)))
