"""The slumlord's window: a page for buying a house, and one for paying its maintenance."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import SINKING_BUTTON, close_button, plates
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import TAKES_DROPS, item_row
from importer.sample.ui.layouts.text_styles import BASEFONT_16, FLUSH_LEFT
from importer.sample.ui.layouts.vendor import SHOP_PAGE, SHOP_TAB
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    BOTTOM_LEFT,
    FIELD,
    PANEL,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    ElementSource,
    LayoutSource,
    game_class,
    tab_pages,
)

SLUMLORD = LayoutSource(0x2100000E, "classic_slumlord")


# fmt: off
def _page(page_id: int, name: str, caption: str) -> ElementSource:
    return SHOP_PAGE(page_id, f"{name}Page", (0, 20, 800, 90),
        BASEFONT_16(page_id + 1, f"{name}RequirementsText", (0, 3, 245, 87)),
        FIELD(page_id + 2, f"{name}ItemListFrame", (245, 3, 555, 87),
            BASEFONT_16(page_id + 3, f"{name}_HouseOwner", (0, 15, 150, 16), edges=TOP_LEFT, **FLUSH_LEFT),
            SINKING_BUTTON(page_id + 4, f"{name}_Button", (455, 7, 94, 22), edges=TOP_RIGHT, entry=caption,
                           states=plates((94, 22), "Normal Normal_pressed Ghosted")),
            *item_row((page_id + 5, f"{name}ItemsList"), (page_id + 6, f"{name}_ItemListScroll"), (0, 34), 555, 0,
                      is_vendor=True, **TAKES_DROPS),
            edges=STRETCH),
        edges=STRETCH)


SLUMLORD_PAGE = SLUMLORD.add(
    game_class(0x13)(0x1000008C, "RootSlumlord_Field", (0, 0, 800, 110),
        PANEL(0x1000008D, "TabBackground", (0, 0, 800, 20), edges=ALONG_TOP, image=chrome.title_bar((32, 20))),
        SHOP_TAB(0x1000008E, "HouseBuyTab", (0, 0, 92, 20), edges=BOTTOM_LEFT, entry="Buy"),
        SHOP_TAB(0x1000008F, "HouseMaintenanceTab", (92, 0, 92, 20), edges=BOTTOM_LEFT, entry="Maintenance"),
        _page(0x10000090, "HouseBuy", "Buy"),
        _page(0x10000097, "HouseMaintenance", "Pay"),
        close_button(0x1000009E, "CloseSlumlordButton", (776, 0, 22, 20), edges=TOP_RIGHT),
        image=SLATE_TILE, pages=tab_pages((0x1000008E, 0x10000090), (0x1000008F, 0x10000097))))
