"""The social panel's page of squelched players."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.frames import BLACK_TILE, SELECTED_ROW, SLATE_TILE, divider, row_background
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TALL_PAGE
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_18,
    EDITABLE,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    RED,
    WHITE,
    side_margins,
)
from importer.sample.ui.layouts.tooltips import NAME_TOOLTIP, SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BOTTOM_LEFT,
    FIELD,
    LIST_BOX,
    TOP_LEFT,
    Keywords,
    LayoutSource,
    game_class,
    selectable_rows,
    style,
    toggled_by,
)

SQUELCHES = LayoutSource(0x21000060, "classic_squelch")
_ROW = (0, 0, 270, 24)
_BUTTON: Keywords = {"edges": BOTTOM_LEFT, "default": "Ghosted"}

# fmt: off
_SQUELCH = SQUELCHES.add(
    FIELD(0x10000541, "SquelchEntryTemplate", _ROW,
        BASEFONT_18(0x10000542, "SquelchName", _ROW,
            BASEFONT_18(0x1000054D, "SquelchStatus", _ROW, one_line=True,
                        states={"IsCharacter": style(entry="Character", font_colors=["#FFFF19"]),
                                "IsAccount": style(entry="Account", font_colors=[RED])},
                        **side_margins(6), **FLUSH_RIGHT, **NAME_TOOLTIP),
            states=dict.fromkeys(("IsCharacter", "IsAccount"), style(passes=True, font_colors=[WHITE])),
            **side_margins(6), **FLUSH_LEFT, **SHORTENED),
        image=row_background(24), states={"Highlight": SELECTED_ROW}))

SQUELCHES_PAGE = SQUELCHES.add(
    game_class(0x47)(0x1000053C, "RootSquelch_Field", TALL_PAGE,
        BASEFONT_18(0x1000053D, "SquelchLabel", (8, 20, 270, 18), edges=TOP_LEFT, entry="Squelched", left_margin=6,
                    **FLUSH_LEFT),
        BASEFONT_18(0x1000051E, "OnlineLabel", (8, 20, 270, 18), edges=TOP_LEFT, entry="Extent", right_margin=6,
                    **FLUSH_RIGHT),
        LIST_BOX(0x1000053E, "SquelchListBox", (8, 40, 270, 430), edges=ALONG_LEFT, image=BLACK_TILE,
                 vertical_scrollbar=0x10000543, **selectable_rows(_SQUELCH)),
        V_SCROLLBAR(0x10000543, "SquelchListBoxScrollbar", (280, 40, 16, 430), edges=ALONG_LEFT),
        RED_BUTTON(0x10000547, "SquelchRemoveButton", (100, 480, 100, 33), entry="Remove", **_BUTTON),
        FIELD(0x10000548, "SquelchSpacer2", (0, 520, 300, 9), edges=BOTTOM_LEFT, image=divider(9)),
        BASEFONT_18(0x1000053F, "SquelchNameLabel", (0, 536, 100, 18), edges=BOTTOM_LEFT, entry="Name", right_margin=6,
                    **FLUSH_RIGHT),
        BASEFONT_18(0x10000540, "SquelchNameEntryBox", (100, 536, 184, 18), edges=BOTTOM_LEFT, one_line=True,
                    max_chars=34, image=chrome.recess((184, 18)), **side_margins(6), **FLUSH_LEFT, **EDITABLE),
        RED_BUTTON(0x1000054B, "SquelchCharacterButton", (20, 562, 130, 33), entry="Add character", **_BUTTON),
        RED_BUTTON(0x1000054C, "SquelchAccountButton", (155, 562, 130, 33), entry="Add account", **_BUTTON),
        image=SLATE_TILE, **toggled_by(0x10000124)))
