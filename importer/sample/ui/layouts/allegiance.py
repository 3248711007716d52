"""The allegiance page."""

from typing import Any

from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.check_boxes import OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import BLACK_TILE, SELECTED_ROW, SLATE_TILE, STONE_TILE, divider
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TALL_PAGE
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_18,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    GREEN,
    colors_by_state,
)
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BOTTOM_LEFT,
    CENTRE,
    FIELD,
    LIST_BOX,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    selectable_rows,
    toggled_by,
)

ALLEGIANCE = LayoutSource(0x2100002F, "classic_allegiance")
_SUPERIOR: Keywords = {"passes": True, "states": passing("Normal", "Ghosted")}
_NAME: Keywords = {"right_margin": 2, **SHORTENED}


# fmt: off
def _text(element_id: int, name: str, x: int, y: int, width: int, **more: Any) -> ElementSource:
    return BASEFONT_18(element_id, name, (x, y, width, 18), left_margin=2, **FLUSH_LEFT | more)


def _spacer(element_id: int, name: str, y: int) -> ElementSource:
    return FIELD(element_id, name, (0, y, 300, 9), image=divider(9))


def _experience_produced(x: int) -> ElementSource:
    width = 300 - x
    return FIELD(0x10000490, "XPProducedFrame", (x, 0, width, 36),
        BASEFONT_18(0x10000491, "XPProducedLabel", (0, 0, width, 18), entry="Passed up", one_line=True, **FLUSH_RIGHT),
        BASEFONT_18(0x10000492, "XPProduced", (0, 18, width, 18), right_margin=2, **FLUSH_RIGHT))


_VASSAL = ALLEGIANCE.add(
    FIELD(0x10000266, "VassalEntryTemplate", (0, 0, 279, 32),
        FIELD(0x10000267, "VassalNameWrapperField", (0, 0, 279, 16),
            BASEFONT_14(0x10000268, "VassalName", (0, 0, 279, 16), left_margin=2, **FLUSH_LEFT, **_NAME),
            image=STONE_TILE, states={"Highlight": SELECTED_ROW}),
        BASEFONT_14(0x100004AA, "VassalOffline", (0, 16, 100, 16), left_margin=5, entry="Offline", **FLUSH_LEFT),
        BASEFONT_14(0x10000269, "VassalExperience", (100, 16, 179, 16), **FLUSH_RIGHT),
        states=passing("Normal", "Highlight")))

ALLEGIANCE_PAGE = ALLEGIANCE.add(
    game_class(0x2C)(0x1000024F, "RootAllegiance_Field", TALL_PAGE,
        FIELD(0x10000250, "PlayerField", (0, 0, 300, 45),
            _text(0x10000251, "PlayerName", 0, 0, 300, horizontal_justification=CENTRE, **_NAME),
            _text(0x10000252, "PlayerFollowers", 0, 18, 120),
            _text(0x10000253, "PlayerRank", 120, 18, 280, states=colors_by_state(Buffed=GREEN)),
            _spacer(0x10000254, "Spacer1", 36)),
        FIELD(0x10000255, "MonarchField", (0, 45, 300, 63),
            _text(0x10000256, "MonarchLabel", 0, 0, 210, entry="Monarch"),
            _text(0x10000257, "MonarchName", 0, 18, 210, **_NAME),
            _experience_produced(210),
            _text(0x10000258, "MonarchFollowers", 0, 36, 280),
            _spacer(0x10000259, "Spacer3", 54),
            **_SUPERIOR),
        FIELD(0x1000025A, "PatronField", (0, 108, 300, 45),
            _text(0x1000025B, "PatronLabel", 0, 0, 100, entry="Patron", hide=False),
            _text(0x1000025C, "PatronName", 0, 18, 280, **_NAME),
            _experience_produced(220),
            _spacer(0x1000025D, "Spacer2", 36),
            **_SUPERIOR),
        _text(0x1000025E, "VassalsListBoxLabel", 0, 153, 100, entry="Vassals"),
        BASEFONT_18(0x1000025F, "VassalsXPProducedLabel", (179, 153, 100, 18), entry="Passed up", right_margin=2,
                    **FLUSH_RIGHT),
        LIST_BOX(0x10000260, "VassalsListBox", (0, 171, 279, 350), edges=ALONG_LEFT, image=BLACK_TILE,
                 vertical_scrollbar=0x10000261, **selectable_rows(_VASSAL)),
        V_SCROLLBAR(0x10000261, "VassalsListBoxScrollbar", (280, 171, 16, 350), edges=ALONG_LEFT),
        OPTION_CHECK_BOX(0x10000262, "IgnoreAllegianceRequests", (9, 535, 275, 14), edges=BOTTOM_LEFT),
        RED_BUTTON(0x10000263, "SwearButton", (9, 562, 88, 33), edges=BOTTOM_LEFT, default="Ghosted", entry="Swear"),
        RED_BUTTON(0x10000264, "BreakButton", (106, 562, 88, 33), edges=BOTTOM_LEFT, default="Ghosted", entry="Break"),
        RED_BUTTON(0x10000265, "KickButton", (203, 562, 88, 32), edges=BOTTOM_LEFT, default="Ghosted", entry="Dismiss"),
        image=SLATE_TILE, **toggled_by(0x1000000E)))
