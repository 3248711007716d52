"""The panel page that shows a book, a letter or a sign, and the paper that it shares with the map."""

from PIL.Image import Image

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import over
from importer.sample.ui.art.chrome import AMBER, ButtonState, Direction
from importer.sample.ui.layouts.buttons import close_button, painted
from importer.sample.ui.layouts.frames import SLATE_TILE, cropped
from importer.sample.ui.layouts.menus import BOOK_MENU
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_18, BLACK, BOOK_PAGE_TEXT, side_margins
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    BUTTON,
    FIELD,
    STRETCH,
    Box,
    LayoutSource,
    game_class,
    toggled_by,
)

BOOK = LayoutSource(0x21000019, "classic_book")
_TOGGLE = 0x10000004
_SHEET = over(chrome.parchment((300, 161)), chrome.paper_edges((300, 161)))
_LEFT, PAPER_CENTRE, _RIGHT = (cropped(_SHEET, (x, 33, width, 96)) for x, width in ((0, 22), (22, 257), (279, 21)))


def corner_faces(rect: Box, direction: Direction) -> dict[str, Image]:
    """A page-turning button, over the corner of the paper that it covers."""

    def paint(state: ButtonState) -> Image:
        return over(cropped(_SHEET, rect), chrome.icon_button((36, 18), chrome.arrow(direction, 18), AMBER, state))

    return painted(paint, "Normal Normal_pressed Ghosted")


# fmt: off
PAPER = BOOK.add(
    FIELD(0x10000116, "PaperBackgroundTemplate", (0, 0, 300, 600),
        FIELD(0x10000117, "BookPaper_Top", (0, 0, 300, 33), edges=ALONG_TOP, image=cropped(_SHEET, (0, 0, 300, 33))),
        FIELD(0x10000118, "BookPaper_Left", (0, 33, 22, 535), edges=ALONG_LEFT, image=_LEFT),
        FIELD(0x10000110, "BookPage_Background", (22, 33, 257, 535), edges=STRETCH, image=PAPER_CENTRE),
        FIELD(0x10000119, "BookPaper_Right", (279, 33, 21, 535), edges=ALONG_RIGHT, image=_RIGHT),
        FIELD(0x1000011A, "BookPaper_Bottom", (0, 568, 300, 32), edges=ALONG_BOTTOM,
              image=cropped(_SHEET, (0, 129, 300, 32)))))

BOOK_PAGE = BOOK.add(
    game_class(0x19)(0x1000010D, "RootBook_Field", (0, 0, 300, 362),
        PAPER(0x10000110, "BookPage_Background", (0, 30, 300, 306),
            BUTTON(0x10000114, "BookPreviousButton", (0, 0, 54, 33), edges=ALONG_TOP,
                   states=corner_faces((0, 0, 54, 33), "left")),
            BUTTON(0x10000115, "BookNextButton", (235, 274, 65, 32), edges=BOTTOM_RIGHT,
                   states=corner_faces((235, 129, 65, 32), "right")),
            BOOK_PAGE_TEXT(0x10000111, "BookPageText", (22, 26, 262, 240), edges=STRETCH, right_margin=4,
                           max_chars=999, vertical_scrollbar=0x1000048A),
            V_SCROLLBAR(0x1000048A, "BookTextScrollbar", (284, 26, 16, 240), edges=ALONG_RIGHT),
            image=PAPER_CENTRE, edges=STRETCH),
        FIELD(0x10000112, "BookFiller_Left", (0, 336, 8, 20), edges=BOTTOM_LEFT, image=SLATE_TILE),
        FIELD(0x10000113, "BookAbs_Bottom", (0, 356, 300, 6), edges=ALONG_BOTTOM, image=SLATE_TILE),
        BOOK_MENU(0x10000470, "BookPagePullDownList", (8, 337, 292, 18), edges=ALONG_BOTTOM),
        close_button(0x1000010E, "CloseBookPanelButton", (276, 0, 24, 30), z=10, click_action=_TOGGLE),
        FIELD(0x100000FD, "TitleBackground", (0, 0, 276, 30),
            BASEFONT_18(0x1000010F, "DisplayedBookNameText", (0, 0, 276, 30), font_colors=[BLACK], **side_margins(24),
                        **SHORTENED),
            edges=ALONG_TOP, z=100, image=chrome.framed(chrome.parchment((276, 30)), chrome.THIN_RAIL)),
        edges=ALONG_RIGHT, z=1000, restore_last_open_panel_when_closed=True, **toggled_by(_TOGGLE)))
