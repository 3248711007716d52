"""The bases and list rows that the pages of character creation are built from."""

from typing import Any

from PIL.Image import Transpose

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.art.chrome import AMBER, CRIMSON, Direction
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.fonts import FANCY_30, FANCY_36, NUMERALS_36, SANS_14, SANS_16, SANS_24
from importer.sample.ui.layouts.buttons import CLICK_ONLY
from importer.sample.ui.layouts.frames import RAIL, SLATE_TILE, heading_background, slices
from importer.sample.ui.layouts.scrollbars import ARROW, ARROW_STATES, HORIZONTAL_SLIDER, groove, knob
from importer.sample.ui.layouts.text_styles import (
    EDITABLE,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    WHITE,
    YELLOW,
    centred,
    colors_by_state,
)
from importer.sample.ui.layouts.tooltips import CREATION_TIP, tooltip
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    BUTTON,
    FIELD,
    LEFT,
    SCROLLBAR,
    STRETCH,
    TEXT,
    TOP_LEFT,
    TOP_RIGHT,
    Base,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    States,
    passing,
    style,
)

CREATION_PARTS = LayoutSource(0x2100004C)
CREATION_TEXT: Keywords = {"fonts": [SANS_16], "font_colors": [WHITE]}
_BOX = (0, 0, 100, 100)
_ROW_COLORS = colors_by_state(Normal="#A3A3A3", Highlight=WHITE)
_LOCKS = passing("Unlocked", "Locked")


def explained(text: str | None = None) -> Keywords:
    return tooltip(text, CREATION_TIP)


def label_style(font: int, colour: str | None, **changes: Any) -> Keywords:
    """A caption at the left of its box."""
    return centred(font, colour, **{"bottom_margin": 0} | FLUSH_LEFT | changes)


def radio_lamp(side: int, lamp_side: int) -> States:
    unlit, lit = (over(solid((side, side)), chrome.lamp(paint, lamp_side)) for paint in (None, paints.ORANGE))
    return {"Unselected": unlit, "Selected": lit}


def _add(base: Base, element_id: int, name: str, rect: Box, *children: ElementSource, **more: Any) -> Base:
    return CREATION_PARTS.add(base(element_id, name, rect, *children, **more))


# fmt: off
def _scroll_arrow(element_id: int, direction: Direction, y: int, edges: Edges) -> ElementSource:
    face = over(solid((37, 17)), chrome.icon_button((17, 17), chrome.arrow(direction)))
    return BUTTON(element_id, f"ScrollBar_{direction.title()}", (0, y, 37, 17), edges=edges,
                  states=dict.fromkeys(ARROW_STATES.split(), face), **ARROW)


def _skill_arrow(element_id: int, direction: Direction, x: int, paint: Paint, tip: str) -> ElementSource:
    active = over(solid((30, 26)), chrome.arrow(direction, 30, paint).crop((0, 2, 30, 28)))
    return BUTTON(element_id, f"Skill{direction.title()}Arrow", (x, 0, 30, 26), edges=TOP_LEFT, default="Inactive",
                  states={"Active": active, "Inactive": chrome.greyed(active), **CLICK_ONLY}, **explained(tip))


_THUMB = over(solid((37, 39)), knob((21, 23)))
# Its increment button is the down arrow, unlike that of every other vertical scrollbar.
CREATION_SCROLLBAR = _add(SCROLLBAR, 0x100002DC, "CGScrollbar", (0, 0, 37, 100),
    BUTTON(1, "", (0, 0, 37, 39), default="Normal", rollover=True, states=dict.fromkeys(ARROW_STATES.split(), _THUMB)),
    _scroll_arrow(0x10000072, "up", 0, TOP_LEFT),
    _scroll_arrow(0x10000071, "down", 83, BOTTOM_RIGHT),
    image=groove((16, 37)).transpose(Transpose.TRANSPOSE), increment_button=0x10000071, decrement_button=0x10000072,
    hide_when_disabled=True, min_widget_size=37, proportional=False, scrollbar_smooth_movement=True)

# The lower pieces overhang the box by three pixels.
CREATION_BOX = _add(TEXT, 0x100002DD, "CGBox", _BOX,
    *slices(chrome.framed(solid((100, 100)), chrome.NARROW_RAIL),
        (0x100002DE, "UpLeftCorner", (0, 0, 34, 34), TOP_LEFT), (0x100002DF, "UpRightCorner", (66, 0, 34, 34),
                                                                 TOP_RIGHT),
        (0x100002E0, "LowLeftCorner", (0, 68, 34, 35), BOTTOM_LEFT),
        (0x100002E1, "LowRightCorner", (66, 68, 34, 35), BOTTOM_RIGHT),
        (0x100002E2, "Top", (34, 0, 32, 7), ALONG_TOP), (0x100002E3, "Bottom", (34, 96, 32, 7), ALONG_BOTTOM),
        (0x100000E8, "left", (0, 34, 5, 35), ALONG_LEFT), (0x100000EA, "right", (95, 34, 5, 35), ALONG_RIGHT)),
    edges=STRETCH, image=SLATE_TILE)
TEXT_BOX = _add(CREATION_BOX, 0x100002E4, "CGTextBox", _BOX, edges=STRETCH, left_margin=9, right_margin=26,
                top_margin=15, bottom_margin=15, one_line=False, **FLUSH_LEFT)
ENTRY_BOX = _add(CREATION_BOX, 0x100002E5, "CGEntryTextBox", _BOX, edges=STRETCH, editable=True, selectable=True,
                 one_line=True, left_margin=6, right_margin=0, top_margin=0, bottom_margin=0,
                 vertical_justification=LEFT, **FLUSH_LEFT)
SCROLLING_TEXT_BOX = _add(TEXT_BOX, 0x100002E6, "CGScrollTextBox", _BOX,
    CREATION_SCROLLBAR(0x100002E7, "Scrollbar", (67, 15, 37, 70), edges=ALONG_RIGHT),
    edges=STRETCH, vertical_scrollbar=0x100002E7)

# It has a pressed state, but no Normal one to return to.
RADIO = _add(BUTTON, 0x100002DB, "HeritageRadio", (21, 102, 305, 94), edges=ALONG_LEFT, default="Unselected",
             passes=True,
    states={"Unselected": style(passes=True, font_colors=["#B1A177"]),
            "Selected": style(passes=True, font_colors=["#FFCE6C"]), **CLICK_ONLY},
    outline=True, boolean_button=True, rollover=True, **centred(FANCY_30, None, left_margin=64, **FLUSH_LEFT))
LARGE_RADIO = _add(RADIO, 0x100002E8, "CGSkillButton", (0, 0, 100, 54),
    FIELD(0x100002E9, "ButtonImage", (0, 0, 54, 54), edges=TOP_LEFT, states=radio_lamp(54, 26)),
    edges=TOP_LEFT, default="Unselected", fonts=[FANCY_36], left_margin=60, top_margin=7, bottom_margin=0)

_SLIDER = _add(SCROLLBAR, 0x100002EA, "CGSlider", (0, 0, 100, 39),
    FIELD(4, "", (0, 0, 100, 39), edges=ALONG_TOP, default="Unlocked", passes=True,
          states={"Unlocked": over(solid((16, 39)), RAIL),
                  "Locked": over(solid((16, 39)), chrome.rail(chrome.IRON_RAIL))}),
    BUTTON(1, "", (0, 0, 37, 39), image=_THUMB),
    edges=ALONG_TOP, default="Unlocked", states=_LOCKS, **HORIZONTAL_SLIDER)
ATTRIBUTE_ROW = _add(FIELD, 0x100002EB, "CGAttribSlider", (0, 0, 487, 39),
    BUTTON(0x100002EC, "Locker", (4, 4, 15, 24), edges=TOP_LEFT, default="Unlocked", passes=True, boolean_button=True,
           states={state: over(solid((15, 24)), chrome.lamp(paint, 15), at=(0, 9))
                   for state, paint in (("Unlocked", None), ("Locked", paints.GOLD))},
           **explained("Keep this attribute as it is when the credits run out.")),
    BUTTON(0x100002ED, "AttribText", (33, 8, 115, 24), edges=TOP_LEFT, outline=True, one_line=True,
           **label_style(SANS_24, "#B1A177", left_margin=2)),
    _SLIDER(0x100002EE, "AttribSlider", (148, 0, 291, 39), edges=STRETCH, default="Unlocked", passes=True),
    TEXT(0x100002EF, "AttribValue", (440, 0, 47, 39), edges=STRETCH, one_line=True, max_chars=3,
         lose_focus_on_acceptinput=True, **EDITABLE, **label_style(SANS_24, WHITE, right_margin=0, **FLUSH_RIGHT)),
    edges=ALONG_TOP, default="Unlocked", passes=True)

_METER_LABEL = label_style(SANS_24, "#FFCE6C", left_margin=2, outline=True)
BIG_METER = _add(BUTTON, 0x100002F0, "CGBigMeter", (0, 0, 150, 50),
    TEXT(0x100002F1, "CGBigMeterValue", (90, 0, 60, 50), outline=False, **label_style(NUMERALS_36, WHITE,
                                                                                      **FLUSH_RIGHT)),
    **_METER_LABEL)
SMALL_METER = _add(BUTTON, 0x100002F2, "CGSmallMeter", (0, 0, 150, 28),
    TEXT(0x100002F3, "CGSmallMeterValue", (116, 0, 34, 28), edges=ALONG_RIGHT, outline=False,
         **label_style(SANS_24, WHITE, **FLUSH_RIGHT)),
    **_METER_LABEL)

_COLUMN_TITLE = label_style(SANS_14, WHITE, left_margin=7)
SKILL_HEADING = _add(FIELD, 0x100002F4, "CGSkillTitlePanel", (0, 0, 421, 26),
    FIELD(0x100002F5, "SkillPanelBack", (0, 0, 421, 26), image=heading_background(26, AMBER)),
    BUTTON(0x100002F6, "TypeText", (0, 0, 175, 26), **_COLUMN_TITLE, **explained()),
    BUTTON(0x100002F7, "SkillLevelText", (225, 0, 107, 26), entry="Starting level", **_COLUMN_TITLE,
           **explained("What the skill will be, from your attributes and your training.")),
    edges=STRETCH)
# A row's texts have a colour only in their states, and neither they nor the row has a default state.
_SKILL_TEXT = _add(TEXT, 0x100002FE, "SkillText", (0, 0, 100, 26), default="Normal", states=_ROW_COLORS,
                   **label_style(SANS_14, None))
SKILL_ROW = _add(FIELD, 0x100002FF, "CGSkillPanel", (0, 0, 421, 26),
    FIELD(0x10000300, "SkillWidget", (0, 0, 26, 26), edges=STRETCH, image=chrome.recess((26, 26))),
    _SKILL_TEXT(0x10000301, "SkillName", (37, 0, 200, 26)),
    _SKILL_TEXT(0x10000302, "SkillLevel", (255, 0, 34, 26)),
    _SKILL_TEXT(0x10000303, "SkillUpCost", (325, 0, 34, 26)),
    _skill_arrow(0x10000304, "up", 346, paints.GREEN, "Train or specialize this skill."),
    _skill_arrow(0x10000305, "down", 373, paints.RED, "Take back the credits spent on this skill."),
    _SKILL_TEXT(0x10000306, "SkillDownCost", (403, 0, 34, 26)),
    edges=ALONG_LEFT, passes=True, states=passing("Normal", "Highlight"))

_SUMMARY_ROW = (0, 0, 250, 20)
SUMMARY_ROWS = (
    _add(FIELD, 0x100002F8, "CGSummaryTextPlainPanel", _SUMMARY_ROW,
        TEXT(0x100002F9, "PlainText", (0, 0, 175, 20), **label_style(SANS_16, WHITE, left_margin=7)),
        edges=STRETCH),
    _add(FIELD, 0x100002FA, "CGSummaryTextTitlePanel", _SUMMARY_ROW,
        TEXT(0x100000FE, "TitleText", _SUMMARY_ROW, **centred(SANS_16, YELLOW, bottom_margin=0)),
        edges=STRETCH, image=heading_background(20, CRIMSON)),
    _add(FIELD, 0x100002FB, "CGSummaryTextValuesPanel", _SUMMARY_ROW,
        TEXT(0x100002FC, "ValueName", (0, 0, 150, 20), states=_ROW_COLORS,
             **label_style(SANS_16, "#A3A3A3", left_margin=7)),
        TEXT(0x100002FD, "ValueNumber", (150, 0, 100, 20), states=_ROW_COLORS,
             **label_style(SANS_16, "#A3A3A3", right_margin=20, **FLUSH_RIGHT)),
        edges=ALONG_LEFT),
)
