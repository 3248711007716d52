"""The secure trade window: the partner's offer on the left, the player's on the right."""

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.layouts.buttons import BUTTON_18, BUTTON_24, close_button, title_text
from importer.sample.ui.layouts.frames import STONE_TILE
from importer.sample.ui.layouts.item_lists import item_row
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, FLUSH_LEFT
from importer.sample.ui.vocabulary import FIELD, LayoutSource, game_class

SECURE_TRADE = LayoutSource(0x2100000D, "classic_securetrade")

# fmt: off
TRADE_PAGE = SECURE_TRADE.add(
    game_class(0x12)(0x1000007A, "RootSecureTrade_Field", (0, 0, 600, 110),
        FIELD(0x1000007B, "TradeOtherField", (0, 0, 301, 110),
            title_text(0x1000007E, "TradeOtherPlayerName", 298),
            FIELD(0x1000007D, "TradeOtherRightSideBevel", (298, 0, 3, 110),
                  image=chrome.rail(chrome.THIN_RAIL, upright=True)),
            FIELD(0x1000007F, "TradeOtherTradeIndicator", (255, 30, 22, 22),
                  states={"Ghosted": chrome.lamp(None, 22), "Highlight": chrome.lamp(paints.GREEN, 22)}),
            BASEFONT_16(0x10000080, "TradeOtherTotalItemsLabel", (21, 33, 200, 16), font_colors=[CREAM], **FLUSH_LEFT),
            *item_row(0x10000081, "TradeOtherItemsList", 0x10000082, "TradeOther_ItemListScroll", (21, 59), 256,
                      allow_dragging=False)),
        FIELD(0x10000083, "TradeSelfField", (301, 0, 299, 110),
            title_text(0x10000085, "TradeSelfPlayerName", 299),
            BUTTON_24(0x10000086, "TradeSelfTradeButton", (197, 29, 80, 24), entry="Trade", boolean_button=True),
            BASEFONT_16(0x10000087, "TradeSelfTotalItemsLabel", (21, 33, 100, 16), font_colors=[CREAM], **FLUSH_LEFT),
            *item_row(0x10000088, "TradeSelfItemsList", 0x10000089, "TradeSelf_ItemListScroll", (21, 59), 256,
                      allow_dragging=False)),
        BUTTON_18(0x1000008A, "Trade_ClearAllButon", (424, 32, 68, 18), entry="Clear All"),
        close_button(0x1000008B, "CloseSecureTradeButton", 576),
        image=STONE_TILE))
