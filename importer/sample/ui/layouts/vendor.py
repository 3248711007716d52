"""A vendor's wares, and the lists of what the player means to buy and to sell."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import BUTTON_18, BUTTON_24, TAB_23, close_button
from importer.sample.ui.layouts.frames import STONE_TILE
from importer.sample.ui.layouts.item_lists import item_row
from importer.sample.ui.layouts.menus import VENDOR_MENU
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, FLUSH_LEFT, HEADING
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    FIELD,
    PANEL,
    STRETCH,
    TOP_RIGHT,
    ElementSource,
    LayoutSource,
    game_class,
    tab_pages,
)

VENDOR = LayoutSource(0x21000012, "classic_vendor")
_PAGE = (0, 26, 600, 84)
_LINE: dict[str, Any] = {**FLUSH_LEFT, **SHORTENED}

# fmt: off


def _list_page(page: int, verb: str) -> ElementSource:
    """The buying and the selling pages differ only in their words and their first id."""
    buttons = {f"{verb}Item": f"{verb} Item", f"{verb}All": f"{verb} All", "ClearItem": "Remove", "ClearAll": "Clear"}
    return FIELD(page, f"Vendor{verb}Page", _PAGE,
        *item_row(page + 1, f"Vendor{verb}List", page + 2, f"Vendor_{verb}ListScroll", (8, 36), 416),
        HEADING(page + 3, f"Vendor{verb}Cost_Text", (8, 2, 416, 16), **_LINE),
        BASEFONT_16(page + 4, f"Vendor{verb}Purse_Text", (8, 18, 416, 16), font_colors=[CREAM], **_LINE),
        *((BUTTON_24 if n < 2 else BUTTON_18)(
            page + 5 + n, f"Vendor{verb}{name}_Button", (432 + 82 * (n % 2), 14 + 32 * (n // 2), 78, None),
            edges=TOP_RIGHT, entry=caption) for n, (name, caption) in enumerate(buttons.items())),
        edges=STRETCH)


VENDOR_PAGE = VENDOR.add(
    game_class(0x17)(0x100000B7, "RootVendor_Field", (0, 0, 600, 110),
        FIELD(0x1000008D, "TabBackground", (0, 0, 600, 25), image=chrome.title_bar((32, 25)), edges=ALONG_TOP),
        PANEL(0x100000B8, "VendorPanel", (0, 0, 600, 110),
            TAB_23(0x100000B9, "VendorItemsTab", (0, 0, 100, 23), entry="Items"),
            TAB_23(0x100000BA, "VendorBuyTab", (100, 0, 100, 23), entry="Buying"),
            TAB_23(0x100000BB, "VendorSellTab", (200, 0, 100, 23), entry="Selling"),
            FIELD(0x100000BC, "VendorItemsPage", _PAGE,
                *item_row(0x100000BD, "VendorItemsList", 0x100000BE, "Vendor_ItemListScroll", (8, 36), 480,
                          is_vendor=True, allow_dragging=False),
                VENDOR_MENU(0x100000BF, "VendorItemTypeList", (8, 9, 130, 18)),
                HEADING(0x100000C0, "VendorItemName_Text", (148, 2, 340, 16), **_LINE),
                BASEFONT_16(0x100000C1, "VendorItemCost_Text", (148, 18, 340, 16), font_colors=[CREAM], **_LINE),
                BUTTON_24(0x100000C2, "VendorItemBuy_Button", (498, 14, 94, 24), edges=TOP_RIGHT, entry="Buy"),
                BUTTON_18(0x100000C3, "VendorItemAdd_Button", (498, 46, 94, 18), edges=TOP_RIGHT, entry="Add to List"),
                edges=STRETCH),
            _list_page(0x100000C4, "Buy"),
            _list_page(0x100000CD, "Sell"),
            edges=STRETCH,
            pages=tab_pages((0x100000B9, 0x100000BC), (0x100000BA, 0x100000C4), (0x100000BB, 0x100000CD))),
        close_button(0x100000D6, "CloseVendorPanelButton", 576),
        image=STONE_TILE))
