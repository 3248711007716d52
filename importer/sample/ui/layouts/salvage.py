"""The salvage window: a list of items, and the button that destroys them."""

from importer.sample.ui.layouts.buttons import close_button
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import TAKES_DROPS, item_row
from importer.sample.ui.layouts.text_styles import BASEFONT_16, FLUSH_LEFT
from importer.sample.ui.layouts.vendor import VENDOR_BUTTON
from importer.sample.ui.vocabulary import ALONG_BOTTOM, ALONG_TOP, STRETCH, TOP_RIGHT, LayoutSource, game_class

SALVAGE = LayoutSource(0x2100000C, "classic_salvage")

# fmt: off
_BUTTON = SALVAGE.add(VENDOR_BUTTON(0x10000079, "SalvageButton_Template", (0, 0, 64, 22), edges=STRETCH))
SALVAGE_PAGE = SALVAGE.add(
    game_class(0x11)(0x10000073, "RootSalvage_Field", (0, 0, 800, 110),
        *item_row((0x10000074, "SalvageItemsList"), (0x10000075, "Salvage_ItemListScroll"), (10, 40), 700, 1,
                  ALONG_BOTTOM, is_salvage=True, **TAKES_DROPS),
        BASEFONT_16(0x10000077, "SalvageWarning_Text", (10, 14, 700, 17), edges=ALONG_TOP, **FLUSH_LEFT,
                    entry="Drag items here. Salvaging destroys them."),
        close_button(0x10000078, "CloseSalvagePanelButton", (776, 0, 22, 20), edges=TOP_RIGHT),
        _BUTTON(0x10000076, "Salvage_Button", (732, 44, 64, 22), edges=TOP_RIGHT, entry="Salvage"),
        edges=ALONG_TOP, image=SLATE_TILE))
