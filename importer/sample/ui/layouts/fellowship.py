"""The fellowship page. Both its frames, for founding one and for its members, are stored visible."""

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.cells import METER_STYLE
from importer.sample.ui.layouts.check_boxes import OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import BLACK_TILE, SELECTED_ROW, SLATE_TILE, STONE_TILE, divider
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TALL_PAGE
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_16,
    BASEFONT_18,
    EDITABLE,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    side_margins,
)
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.layouts.vitals import STAMINA_PAINT
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BOTTOM_LEFT,
    FIELD,
    LIST_BOX,
    METER,
    TOP_LEFT,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    selectable_rows,
    toggled_by,
)

FELLOWSHIP = LayoutSource(0x21000030, "classic_fellowship")
_OPTIONS = "IgnoreFellowshipRequests", "FellowshipAutoAcceptRequests", "FellowshipShareXP", "FellowshipShareLoot"
# The client's code captions the button that opens and closes the fellowship.
_BUTTONS = {
    "Leader": "Leader",
    "Quit": "Leave",
    "Open": "",
    "Recruit": "Recruit",
    "Dismiss": "Dismiss",
    "Disband": "Disband",
}


# fmt: off
def _vital(index: int, name: str, paint: Paint) -> ElementSource:
    whole, element_id = (0, 0, 93, 16), 0x10000285 + 2 * index
    return METER(element_id, f"Fellow{name}", (93 * index, 16, 93, 16),
        FIELD(2, "", whole, image=chrome.gauge(whole[2:], paint)),
        BASEFONT_16(element_id + 1, f"Fellow{name}Stats", whole),
        image=chrome.gauge(whole[2:], paint, full=False), **METER_STYLE)


def _button(index: int, name: str, caption: str) -> ElementSource:
    entry: Keywords = {"entry": caption} if caption else {}
    return RED_BUTTON(0x1000027B + index, f"Fellow{name}Button", (18 + 90 * (index % 3), 534 + 33 * (index // 3), 79,
                                                                  30),
                      edges=BOTTOM_LEFT, **entry)


_FELLOW = FELLOWSHIP.add(
    FIELD(0x10000281, "FellowshipListBoxEntryTemplate", (0, 0, 279, 32),
        FIELD(0x10000282, "FellowInfo", (0, 0, 279, 16),
            BASEFONT_16(0x10000283, "FellowName", (0, 0, 190, 16), **side_margins(2), **FLUSH_LEFT, **SHORTENED),
            BASEFONT_16(0x10000284, "FellowStats", (199, 0, 80, 16), right_margin=2, **FLUSH_RIGHT),
            image=STONE_TILE, states={"Highlight": SELECTED_ROW}),
        _vital(0, "Health", paints.RED), _vital(1, "Stamina", STAMINA_PAINT), _vital(2, "Mana", paints.BLUE),
        states=passing("Normal", "Highlight")))

FELLOWSHIP_PAGE = FELLOWSHIP.add(
    game_class(0x2D)(0x1000026A, "RootFellowship_Field", TALL_PAGE,
        FIELD(0x1000026B, "NotInAFellowshipFrame", TALL_PAGE,
            BASEFONT_18(0x1000026C, "FellowshipInstructions", (8, 18, 284, 120), left_margin=2, **FLUSH_LEFT,
                        entry="You hunt alone. Found a fellowship, and up to nine of you can share experience and "
                              "watch one another's health."),
            FIELD(0x1000026D, "Spacer", (0, 191, 300, 9), image=divider(9)),
            BASEFONT_18(0x1000026E, "FellowshipNameLabel", (0, 200, 148, 18), entry="Fellowship name", right_margin=5,
                        **FLUSH_RIGHT),
            BASEFONT_18(0x1000026F, "FellowshipNameEntryBox", (148, 200, 147, 18), image=chrome.recess((147, 18)),
                        one_line=True, max_chars=34, **side_margins(3), **FLUSH_LEFT, **EDITABLE),
            *(OPTION_CHECK_BOX(0x10000270 + index, name, (25, 225 + 14 * index, 275, 14), edges=TOP_LEFT)
              for index, name in enumerate(_OPTIONS)),
            RED_BUTTON(0x10000274, "CreateFellowshipButton", (33, 298, 234, 33), edges=TOP_LEFT, default="Ghosted",
                       entry="Create Fellowship"),
            edges=ALONG_LEFT),
        FIELD(0x10000275, "FellowshipFrame", TALL_PAGE,
            BASEFONT_18(0x10000276, "FellowshipName", (0, 2, 300, 18), edges=TOP_LEFT),
            BASEFONT_16(0x10000277, "FellowNameLabel", (8, 22, 100, 18), edges=TOP_LEFT, entry="Fellow", left_margin=2,
                        **FLUSH_LEFT),
            BASEFONT_16(0x10000278, "FellowStatsLabel", (179, 22, 100, 18), edges=TOP_LEFT, entry="Level",
                        right_margin=2, **FLUSH_RIGHT),
            # The list is 8 pixels narrower than its rows.
            LIST_BOX(0x10000279, "FellowsListBox", (8, 38, 271, 487), edges=ALONG_LEFT, image=BLACK_TILE,
                     vertical_scrollbar=0x1000027A, **selectable_rows(_FELLOW)),
            V_SCROLLBAR(0x1000027A, "FellowsListBoxScrollbar", (279, 38, 16, 487), edges=ALONG_LEFT,
                        hide_when_disabled=False),
            *(_button(index, *each) for index, each in enumerate(_BUTTONS.items())),
            edges=ALONG_LEFT),
        image=SLATE_TILE, **toggled_by(0x1000000F)))
