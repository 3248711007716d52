"""The secure trade window: the partner's offer on the left, the player's on the right."""

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.art.chrome import AMBER, CRIMSON
from importer.sample.ui.layouts.buttons import TEXT_BUTTON_16, close_button, plates
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import TAKES_DROPS, item_row
from importer.sample.ui.layouts.text_styles import BASEFONT_18
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    FIELD,
    TOP_CENTRE,
    TOP_LEFT,
    TOP_RIGHT,
    Keywords,
    LayoutSource,
    game_class,
)

SECURE_TRADE = LayoutSource(0x2100000D, "classic_securetrade")
_NAME, _TOTAL = (200, 3, 150, 18), (125, 35, 150, 18)
_OFFER: Keywords = {"is_vendor": True, "allow_dragging": False}
_LAMPS = {
    state: over(solid((35, 27)), chrome.lamp(lit, 22))
    for state, lit in (("Ghosted", None), ("Highlight", paints.GREEN))
}

# fmt: off
TRADE_PAGE = SECURE_TRADE.add(
    game_class(0x12)(0x1000007A, "RootSecureTrade_Field", (0, 0, 800, 110),
        FIELD(0x1000007B, "TradeOtherField", (0, 0, 400, 110),
            FIELD(0x1000007D, "TradeOtherRightSideBevel", (396, 0, 3, 110), edges=ALONG_RIGHT,
                  image=chrome.rail(chrome.THIN_RAIL, upright=True)),
            BASEFONT_18(0x1000007E, "TradeOtherPlayerName", _NAME, edges=TOP_CENTRE, **SHORTENED),
            FIELD(0x1000007F, "TradeOtherTradeIndicator", (362, 3, 35, 27), edges=TOP_RIGHT, states=_LAMPS),
            BASEFONT_18(0x10000080, "TradeOtherTotalItemsLabel", _TOTAL, edges=TOP_CENTRE),
            *item_row((0x10000081, "TradeOtherItemsList"), (0x10000082, "TradeOther_ItemListScroll"), (2, 57), 395, 0,
                      **_OFFER),
            edges=(1, 1, 4, 2), image=SLATE_TILE),
        FIELD(0x10000083, "TradeSelfField", (400, 0, 400, 110),
            BASEFONT_18(0x10000085, "TradeSelfPlayerName", _NAME, edges=TOP_CENTRE, boolean_button=True, entry="You"),
            TEXT_BUTTON_16(0x10000086, "TradeSelfTradeButton", (0, 3, 46, 30), edges=TOP_LEFT, boolean_button=True,
                           states={**plates((46, 30), "Normal Ghosted"), "Highlight": chrome.plate((46, 30), AMBER)},
                           entry="Trade"),
            BASEFONT_18(0x10000087, "TradeSelfTotalItemsLabel", _TOTAL, edges=TOP_CENTRE),
            *item_row((0x10000088, "TradeSelfItemsList"), (0x10000089, "TradeSelf_ItemListScroll"), (2, 57), 395, 0,
                      **_OFFER, **TAKES_DROPS),
            edges=(4, 1, 1, 2), image=SLATE_TILE),
        TEXT_BUTTON_16(0x1000008A, "Trade_ClearAllButon", (370, 40, 60, 14), edges=TOP_CENTRE, entry="Clear All",
                       states={**plates((60, 14)), "Normal_ghosted": chrome.plate((60, 14), CRIMSON, "ghosted")}),
        close_button(0x1000008B, "CloseSecureTradeButton", (778, 0, 22, 20), edges=TOP_RIGHT)))
