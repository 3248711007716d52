"""The panel page that shows a book, a letter or a sign."""

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import over
from importer.sample.ui.layouts.buttons import close_button, picture_button, title_text
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.menus import BOOK_MENU
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_16, PARAGRAPH, SEPIA
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    FIELD,
    STRETCH,
    LayoutSource,
    game_class,
)

BOOK = LayoutSource(0x21000019, "classic_book")
_TOGGLE_BOOK = 0x10000004
_MIDDLE = over(chrome.parchment((300, 128)), chrome.scorch((300, 128), ends=False))
_TOP, _FOOT = (chrome.scorch((100, 64), sides=False).crop((0, top, 100, top + 32)) for top in (0, 32))

# fmt: off
BOOK_PAGE = BOOK.add(
    game_class(0x19)(0x1000010D, "RootBook_Field", (0, 0, 300, 362),
        FIELD(0x10000110, "BookPage_Background", (0, 25, 300, 311),
            FIELD(0x10000117, "BookPaper_Top", (0, 0, 300, 32), image=_TOP, edges=ALONG_TOP),
            FIELD(0x1000011A, "BookPaper_Bottom", (0, 279, 300, 32), image=_FOOT, edges=ALONG_BOTTOM),
            BASEFONT_16(0x10000111, "BookPageText", (22, 20, 260, 254), edges=STRETCH, font_colors=[SEPIA],
                        editable=True, selectable=True, max_chars=999, lose_focus_on_escape=True,
                        vertical_scrollbar=0x1000048A, **PARAGRAPH),
            V_SCROLLBAR(0x1000048A, "BookTextScrollbar", (284, 20, 16, 254), edges=ALONG_RIGHT),
            picture_button(0x10000114, "BookPreviousButton", (14, 280), (40, 22), chrome.arrow("left", 20),
                           edges=BOTTOM_LEFT),
            picture_button(0x10000115, "BookNextButton", (246, 280), (40, 22), chrome.arrow("right", 20),
                           edges=BOTTOM_RIGHT),
            image=_MIDDLE, edges=STRETCH),
        BOOK_MENU(0x10000470, "BookPagePullDownList", (8, 340, 284, 18), edges=ALONG_BOTTOM, open_up=True),
        title_text(0x1000010F, "DisplayedBookNameText", 276),
        close_button(0x1000010E, "CloseBookPanelButton", 276, click_action=_TOGGLE_BOOK),
        image=SLATE_TILE, edges=ALONG_RIGHT, z=1000, restore_last_open_panel_when_closed=True,
        visibility_toggle_input_action=_TOGGLE_BOOK, visibility_toggle_toggle_type=1))
