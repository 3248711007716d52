"""A vendor's wares, and the lists of what the player means to buy and to sell."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import Size
from importer.sample.ui.art.chrome import CRIMSON, SLATE
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.layouts.buttons import SINKING_BUTTON, close_button, plates
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import TAKES_DROPS, item_row
from importer.sample.ui.layouts.menus import VENDOR_MENU
from importer.sample.ui.layouts.text_styles import BASEFONT_14, FLUSH_RIGHT, TAB_FONT
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    FIELD,
    PANEL,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Base,
    ElementSource,
    LayoutSource,
    game_class,
    tab_pages,
)

VENDOR = LayoutSource(0x21000012, "classic_vendor")
_BUTTON_STATES = "Normal Normal_pressed Ghosted"


# fmt: off
def _button_base(element_id: int, name: str, size: Size, paint: Paint) -> Base:
    return VENDOR.add(SINKING_BUTTON(element_id, name, (0, 0, *size), edges=STRETCH, z=10,
                                     states=plates(size, _BUTTON_STATES, paint)))


SHOP_TAB = VENDOR.add(
    TAB_FONT(0x1000048E, "GenericShopTab", (0, 0, 0, 0),
             states={"Closed": chrome.plate((92, 20), chrome.CHARCOAL),
                     "Open": chrome.plate((92, 20), CRIMSON, "hover")}))
VENDOR_BUTTON = _button_base(0x100000DD, "VendorItemButton", (64, 22), CRIMSON)
_SMALL_BUTTON = _button_base(0x100000DF, "VendorBuyButtonSmall", (65, 14), SLATE)
SHOP_PAGE = VENDOR.add(
    FIELD(0x100000DA, "VendorItemsPageTemplate", (0, 0, 800, 90), edges=STRETCH, image=SLATE_TILE,
          image_tile_offset={"image_tile_offset_x": 0, "image_tile_offset_y": 23}))


def _page(page_id: int, name: str, list_name: str, bar_name: str, *controls: ElementSource,
          **items: Any) -> ElementSource:
    """Its list and scrollbar have the two ids after its own."""
    return SHOP_PAGE(page_id, name, (0, 20, 800, 90),
        *item_row((page_id + 1, list_name), (page_id + 2, bar_name), (10, 30), 710, 1, is_vendor=True, **items),
        *controls, edges=STRETCH)


def _line(element_id: int, name: str, row: int, **more: Any) -> ElementSource:
    return BASEFONT_14(element_id, f"Vendor{name}_Text", (125, 15 * row, 590, 15), edges=ALONG_TOP, **more)


def _button(element_id: int, name: str, row: int, caption: str) -> ElementSource:
    return VENDOR_BUTTON(element_id, f"Vendor{name}_Button", (732, 4 + 26 * row, 64, 22), edges=TOP_RIGHT,
                         entry=caption)


def _list_page(page_id: int, verb: str, **items: Any) -> ElementSource:
    """The buying page or the selling page."""
    return _page(page_id, f"Vendor{verb}Page", f"Vendor{verb}List", f"Vendor_{verb}ListScroll",
        _line(page_id + 3, f"{verb}Cost", 0, **FLUSH_RIGHT),
        _line(page_id + 4, f"{verb}Purse", 1, **FLUSH_RIGHT),
        _button(page_id + 5, f"{verb}{verb}Item", 0, f"{verb} Item"),
        _button(page_id + 6, f"{verb}{verb}All", 1, f"{verb} All"),
        _SMALL_BUTTON(page_id + 7, f"Vendor{verb}ClearItem_Button", (4, 1, 65, 14), edges=TOP_LEFT, entry="Remove"),
        _SMALL_BUTTON(page_id + 8, f"Vendor{verb}ClearAll_Button", (4, 15, 65, 14), edges=TOP_LEFT, entry="Clear"),
        **items)


VENDOR_PAGE = VENDOR.add(
    game_class(0x17)(0x100000B7, "RootVendor_Field", (0, 500, 800, 110),
        PANEL(0x100000B8, "VendorPanel", (0, 0, 800, 110),
            SHOP_TAB(0x100000B9, "VendorItemsTab", (0, 0, 92, 20), edges=TOP_LEFT, entry="Items"),
            SHOP_TAB(0x100000BA, "VendorBuyTab", (92, 0, 92, 20), edges=TOP_LEFT, entry="Buying"),
            SHOP_TAB(0x100000BB, "VendorSellTab", (184, 0, 92, 20), edges=TOP_LEFT, entry="Selling"),
            _page(0x100000BC, "VendorItemsPage", "VendorItemsList", "Vendor_ItemListScroll",
                VENDOR_MENU(0x100000BF, "VendorItemTypeList", (4, 4, 117, 18), edges=TOP_LEFT),
                _line(0x100000C0, "ItemName", 0),
                _line(0x100000C1, "ItemCost", 1),
                _button(0x100000C2, "ItemBuy", 0, "Buy"),
                _button(0x100000C3, "ItemAdd", 1, "Add"),
                allow_dragging=False),
            _list_page(0x100000C4, "Buy", allow_dragging=False, single_selection=True),
            _list_page(0x100000CD, "Sell", **TAKES_DROPS),
            edges=STRETCH,
            pages=tab_pages((0x100000B9, 0x100000BC), (0x100000BA, 0x100000C4), (0x100000BB, 0x100000CD))),
        close_button(0x100000D6, "CloseVendorPanelButton", (776, 0, 22, 20), edges=TOP_RIGHT, z=10),
        PANEL(0x1000008D, "TabBackground", (0, 0, 800, 20), edges=ALONG_TOP, z=100, image=chrome.title_bar((32, 20))),
        edges=ALONG_TOP))
