"""The pages that list the helpful and the harmful spells on the player."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import over
from importer.sample.ui.layouts.buttons import TITLE_BAR, close_button
from importer.sample.ui.layouts.frames import RAIL, SELECTED_ROW, row_background
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_18, FLUSH_LEFT, FLUSH_RIGHT
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    FIELD,
    LIST_BOX,
    OVERRIDE,
    STRETCH,
    TOP_LEFT,
    Base,
    LayoutSource,
    game_class,
    row_templates,
    toggled_by,
)

EFFECTS = LayoutSource(0x2100001B, "classic_effects")
HELPFUL, HARMFUL = 1, 2
TOGGLE_HELPFUL, TOGGLE_HARMFUL = 0x10000006, 0x10000007
_PAGE = (0, 0, 300, 362)

# fmt: off
_ROW = EFFECTS.add(
    FIELD(0x10000128, "Effects_ListInfo_Template", (0, 0, 300, 32),
        FIELD(0x10000129, "InfoRegion_Icon", (0, 0, 32, 32), edges=TOP_LEFT),
        BASEFONT_18(0x1000012A, "InfoRegion_Label", (37, 0, 188, 32), edges=STRETCH, **FLUSH_LEFT, **SHORTENED),
        BASEFONT_18(0x1000012B, "InfoRegion_Value", (225, 0, 50, 32), edges=STRETCH, **FLUSH_RIGHT),
        edges=ALONG_TOP, default="Normal", states={"Normal": row_background(32), "Highlight": SELECTED_ROW}))

_TEMPLATE = EFFECTS.add(
    game_class(0x1B)(0x10000122, "EffectsFieldTemplate", _PAGE,
        close_button(0x100000FC, "ClosePanelButton"),
        BASEFONT_18(0x10000120, "Effects_TitleText", (0, 0, 276, 25), edges=ALONG_TOP, image=TITLE_BAR),
        LIST_BOX(0x10000123, "Effects_SpellList", (0, 25, 300, 249), edges=STRETCH, vertical_scrollbar=0x10000124,
                 entry_templates=row_templates(_ROW)),
        V_SCROLLBAR(0x10000124, "Effects_SpellList_Scrollbar", (280, 27, 16, 249), edges=ALONG_RIGHT),
        FIELD(0x10000125, "InfoBackground", (0, 274, 300, 88),
            BASEFONT_18(0x10000126, "Effects_InfoText", (0, 8, 280, 78), vertical_scrollbar=0x10000127),
            V_SCROLLBAR(0x10000127, "Effects_InfoText_Scrollbar", (280, 0, 16, 88), edges=ALONG_RIGHT),
            edges=ALONG_BOTTOM, image=over(chrome.stone((96, 88), 0.2), RAIL.resize((96, 5)), at=(0, 0))),
        edges=ALONG_RIGHT))


def _page(element_id: int, name: str, title: str, action: int, **more: Any) -> Base:
    return EFFECTS.add(
        _TEMPLATE(element_id, f"Root{name}Effects_Field", _PAGE,
            OVERRIDE(0x100000FC, "ClosePanelButton", click_action=action),
            OVERRIDE(0x10000120, "Effects_TitleText", entry=title),
            **toggled_by(action), **more))


HELPFUL_PAGE = _page(0x1000011F, "Positive", "Helpful Spells", TOGGLE_HELPFUL, effects_ui_type=HELPFUL,
                     restore_last_open_panel_when_closed=True)
HARMFUL_PAGE = _page(0x10000121, "Negative", "Harmful Spells", TOGGLE_HARMFUL, effects_ui_type=HARMFUL)
