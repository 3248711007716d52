"""The contracts page, and the text button and list row that it shares with the journal."""

from typing import Any

from importer.sample.ui.fonts import FONT_18
from importer.sample.ui.layouts.frames import BLACK_TILE, SELECTED_ROW, SLATE_TILE, row_background
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_16,
    BASEFONT_18,
    FLUSH_LEFT,
    PARAGRAPH,
    RED,
    WHITE,
    YELLOW,
    centred,
    colors_by_state,
    side_margins,
)
from importer.sample.ui.layouts.tooltips import NAME_TOOLTIP, SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BOTTOM_LEFT,
    BUTTON,
    FIELD,
    LIST_BOX,
    Box,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    selectable_rows,
    toggled_by,
)

CONTRACTS = LayoutSource(0x21000069, "classic_contracts")
QUEST_PAGE = (0, 0, 300, 500)

# fmt: off


def green_button(element_id: int, name: str, rect: Box, caption: str, **more: Any) -> ElementSource:
    """It is stored as ghosted. Entering the default state is what enables it."""
    states = colors_by_state(Normal="#00FF7F", Normal_rollover="#FFF287", Normal_pressed=RED, Ghosted=WHITE)
    return BUTTON(element_id, name, rect, default="Normal", states=states, entry=caption, outline=True,
                  font_outline_color="#006600", ghosted=True, rollover=True, **centred(FONT_18, None, **more))


def table_row(element_id: int, name: str, *columns: tuple[int, str, int, int]) -> ElementSource:
    """Each column is an id, a name, an x and a width. Only the first is truncated with an ellipsis."""
    clipped: Keywords = {"one_line": True, **NAME_TOOLTIP}
    return FIELD(element_id, name, (0, 0, 270, 20),
        *(BASEFONT_18(column_id, column, (x, 0, width, 20), **side_margins(6), **FLUSH_LEFT,
                      **(clipped if x else SHORTENED))
          for column_id, column, x, width in columns),
        image=row_background(20), states={"Highlight": SELECTED_ROW})


def _fact(label_id: int, text_id: int, name: str, caption: str, label: Box, x: int, width: int) -> list[ElementSource]:
    common: Keywords = {"edges": BOTTOM_LEFT, "right_margin": 5, **FLUSH_LEFT}
    return [BASEFONT_18(label_id, f"Contract{name}Label", label, entry=caption, **common),
            BASEFONT_18(text_id, f"Contract{name}Text", (x, label[1], width, label[3]), font_colors=[YELLOW], **common)]


_CONTRACT = CONTRACTS.add(
    table_row(0x100005D7, "ContractEntryTemplate", (0x100005D1, "ContractName", 0, 152),
              (0x100005D2, "ContractStatus", 152, 118)))

CONTRACTS_PAGE = CONTRACTS.add(
    game_class(0x4B)(0x100005CD, "RootContracts_Field", QUEST_PAGE,
        green_button(0x100005CE, "ContractNameSortButton", (8, 8, 80, 18), "Contract", **FLUSH_LEFT),
        green_button(0x100005D6, "ContractStatusSortButton", (160, 8, 80, 18), "Status", **FLUSH_LEFT),
        LIST_BOX(0x100005CF, "ContractsBox", (8, 30, 270, 298), edges=ALONG_LEFT, image=BLACK_TILE,
                 vertical_scrollbar=0x100005D0, **selectable_rows(_CONTRACT)),
        V_SCROLLBAR(0x100005D0, "ContractsBoxScrollbar", (278, 30, 16, 298), edges=ALONG_LEFT,
                    hide_when_disabled=False),
        *_fact(0x100005D8, 0x100005DF, "Status", "Status", (8, 332, 56, 18), 64, 232),
        *_fact(0x100005D9, 0x100005E0, "Contact", "Ask", (8, 352, 56, 18), 64, 232),
        *_fact(0x100005DA, 0x100005E1, "ContactLoc", "To be found at", (8, 372, 120, 18), 124, 168),
        *_fact(0x100005DB, 0x100005E2, "Area", "The quest is at", (8, 392, 120, 18), 124, 168),
        BASEFONT_16(0x100005DE, "ContractNotesLabel", (8, 418, 270, 52), edges=BOTTOM_LEFT, right_margin=5,
                    max_chars=2048, one_line=False, **PARAGRAPH),
        *_fact(0x100005DD, 0x100005E3, "Timed", "Timer", (8, 468, 56, 32), 64, 150),
        green_button(0x100005DC, "ContractAbandonButton", (232, 468, 60, 32), "Give up", edges=BOTTOM_LEFT),
        image=SLATE_TILE, **toggled_by(0x1000012E)))
