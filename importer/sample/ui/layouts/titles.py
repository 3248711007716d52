"""The character sheet's page of titles."""

from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.frames import BLACK_TILE, SELECTED_ROW, SLATE_TILE, divider, row_background
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TALL_PAGE
from importer.sample.ui.layouts.text_styles import BASEFONT_18, FLUSH_LEFT, side_margins
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BOTTOM_LEFT,
    FIELD,
    LIST_BOX,
    TOP_LEFT,
    LayoutSource,
    game_class,
    selectable_rows,
    toggled_by,
)

TITLES = LayoutSource(0x2100005E, "classic_charactertitle")
_ROW = (0, 0, 270, 24)

# fmt: off
_TITLE = TITLES.add(
    FIELD(0x10000536, "CharacterTitle_EntryTemplate", _ROW,
        BASEFONT_18(0x10000537, "CharacterTitle_EntryTemplate_Name", _ROW, **side_margins(6), **FLUSH_LEFT,
                    **SHORTENED),
        image=row_background(24), states={"Highlight": SELECTED_ROW}))

TITLES_PAGE = TITLES.add(
    game_class(0x46)(0x1000052D, "RootCharacterTitle_Field", TALL_PAGE,
        BASEFONT_18(0x1000052E, "CharacterTitle_CurrentDisplayLabel", (8, 20, 270, 18), edges=TOP_LEFT,
                    entry="Others know you as", left_margin=6, **FLUSH_LEFT),
        BASEFONT_18(0x1000052F, "CharacterTitle_CurrentDisplayText", (8, 40, 270, 18), edges=TOP_LEFT,
                    **side_margins(5), **SHORTENED),
        FIELD(0x10000530, "CharacterTitle_Spacer1", (0, 60, 300, 9), edges=BOTTOM_LEFT, image=divider(9)),
        BASEFONT_18(0x10000531, "CharacterTitle_ListLabel", (8, 70, 270, 18), edges=TOP_LEFT, entry="Your titles",
                    left_margin=6, **FLUSH_LEFT),
        LIST_BOX(0x10000532, "CharacterTitle_ListBox", (8, 90, 270, 455), edges=ALONG_LEFT, image=BLACK_TILE,
                 vertical_scrollbar=0x10000533, **selectable_rows(_TITLE)),
        V_SCROLLBAR(0x10000533, "CharacterTitle_ListBox_Scrollbar", (280, 90, 16, 455), edges=ALONG_LEFT),
        FIELD(0x10000534, "CharacterTitle_Spacer2", (0, 550, 300, 9), edges=BOTTOM_LEFT, image=divider(9)),
        RED_BUTTON(0x10000535, "CharacterTitle_SetAsDisplayButton", (53, 560, 200, 32), edges=(2, 2, 2, 1),
                   default="Ghosted", entry="Display this title"),
        image=SLATE_TILE, **toggled_by(0x1000011A)))
