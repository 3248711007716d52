"""The bases and list rows that the pages of character creation are built from."""

from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.fonts import FONT_18, FONT_20
from importer.sample.ui.layouts.buttons import picture_button
from importer.sample.ui.layouts.frames import BORDER, RAIL, SLATE_TILE, UPRIGHT_RAIL, edge_lines
from importer.sample.ui.layouts.info_rows import FADED, SELECTION, band, hairline
from importer.sample.ui.layouts.scrollbars import SLIDER
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_16,
    BASEFONT_18,
    BASEFONT_20,
    CREAM,
    FLUSH_LEFT,
    GOLDEN,
    HEADING,
    PARAGRAPH,
    WHITE,
    centred,
)
from importer.sample.ui.vocabulary import BUTTON, FIELD, RIGHT, TEXT, ElementSource, LayoutSource, look

CREATION_PARTS = LayoutSource(0x2100004C)
SKILL_LIST_WIDTH, SUMMARY_WIDTH = 414, 224

_FIGURE: dict[str, Any] = {"horizontal_justification": RIGHT, "right_margin": 10}


def _rails() -> list[ElementSource]:
    return edge_lines((100, 100), BORDER, RAIL, UPRIGHT_RAIL)


def _arrow_faces(direction: chrome.Direction) -> dict[str, Image]:
    moods: dict[str, chrome.Mood] = {"Active": "normal", "Inactive": "ghosted"}
    return {state: chrome.faced((20, 20), chrome.arrow(direction), mood=mood) for state, mood in moods.items()}


# fmt: off
FRAME = CREATION_PARTS.add(TEXT(0x100002DD, "CGBox", (0, 0, 100, 100), *_rails()))
TEXT_BOX = CREATION_PARTS.add(
    TEXT(0x100002E4, "CGTextBox", (0, 0, 100, 100), *_rails(), image=SLATE_TILE,
         **centred(FONT_18, CREAM, font_colors=[CREAM, GOLDEN], left_margin=16, right_margin=16, top_margin=12,
                   bottom_margin=10, **PARAGRAPH)))
RADIO = CREATION_PARTS.add(
    BUTTON(0x100002DB, "HeritageRadio", (0, 0, 220, 52), outline=True, boolean_button=True, default="Unselected",
        states={"Unselected": look(chrome.plate((220, 52)), font_colors=[FADED]),
                "Selected": look(chrome.plate((220, 52), chrome.CRIMSON, "hover"), font_colors=[GOLDEN])},
        **centred(FONT_20, FADED, left_margin=58, **FLUSH_LEFT)))

ATTRIBUTE_ROW = CREATION_PARTS.add(
    FIELD(0x100002EB, "CGAttribSlider", (0, 0, 340, 34),
        BUTTON(0x100002EC, "Locker", (0, 9, 16, 16), default="Unlocked",
               states={"Unlocked": chrome.lamp(None, 16), "Locked": chrome.lamp(paints.GOLD, 16)}),
        BUTTON(0x100002ED, "AttribText", (24, 0, 110, 34), **centred(FONT_18, CREAM, **FLUSH_LEFT)),
        SLIDER(0x100002EE, "AttribSlider", (134, 10, 156, 14)),
        BASEFONT_18(0x100002EF, "AttribValue", (298, 5, 42, 24), image=chrome.well((42, 24)), font_colors=[GOLDEN],
                    editable=True, one_line=True, max_chars=3, select_all_on_gainfocus_mousedown=True)))
BIG_METER = CREATION_PARTS.add(
    BUTTON(0x100002F0, "CGBigMeter", (0, 0, 132, 56), BASEFONT_20(0x100002F1, "CGBigMeterValue", (0, 24, 132, 28)),
           image=chrome.plate((132, 56), chrome.AMBER), outline=True, **centred(FONT_18, CREAM, bottom_margin=26)))
SMALL_METER = CREATION_PARTS.add(
    BUTTON(0x100002F2, "CGSmallMeter", (0, 0, 132, 34),
           BASEFONT_18(0x100002F3, "CGSmallMeterValue", (72, 0, 60, 34), **_FIGURE),
           image=chrome.well((132, 34)), **centred(FONT_18, FADED, left_margin=10, **FLUSH_LEFT)))

SKILL_HEADING = CREATION_PARTS.add(
    FIELD(0x100002F4, "CGSkillTitlePanel", (0, 0, SKILL_LIST_WIDTH, 24),
        HEADING(0x100002F6, "TypeText", (0, 0, SKILL_LIST_WIDTH, 24), font_colors=[CREAM], left_margin=10,
                **band(24, chrome.AMBER), **FLUSH_LEFT),
        BASEFONT_14(0x100002F7, "SkillLevelText", (232, 0, 60, 24), entry="Level", outline=True, **_FIGURE)))
SKILL_ROW = CREATION_PARTS.add(
    FIELD(0x100002FF, "CGSkillPanel", (0, 0, SKILL_LIST_WIDTH, 25),
        hairline(SKILL_LIST_WIDTH, 24),
        FIELD(0x10000129, "InfoRegion_Icon", (6, 2, 20, 20)),
        BASEFONT_16(0x10000301, "SkillName", (34, 0, 200, 24), font_colors=[CREAM], **FLUSH_LEFT),
        BASEFONT_16(0x10000302, "SkillLevel", (232, 0, 60, 24), **_FIGURE),
        BASEFONT_14(0x10000303, "SkillUpCost", (304, 0, 28, 24), font_colors=[GOLDEN]),
        BUTTON(0x10000304, "SkillUpArrow", (332, 2, 20, 20), states=_arrow_faces("up"), default="Inactive"),
        BUTTON(0x10000305, "SkillDownArrow", (356, 2, 20, 20), states=_arrow_faces("down"), default="Inactive"),
        BASEFONT_14(0x10000306, "SkillDownCost", (376, 0, 28, 24), font_colors=[FADED]),
        states=SELECTION, default="Normal"))

SUMMARY_ROWS = [CREATION_PARTS.add(row) for row in (
    FIELD(0x100002F8, "CGSummaryTextPlainPanel", (0, 0, SUMMARY_WIDTH, 20),
        BASEFONT_16(0x100002F9, "PlainText", (8, 0, SUMMARY_WIDTH - 8, 20), font_colors=[CREAM], **FLUSH_LEFT)),
    FIELD(0x100002FA, "CGSummaryTextTitlePanel", (0, 0, SUMMARY_WIDTH, 26),
        HEADING(0x100000FE, "TitleText", (0, 4, SUMMARY_WIDTH, 20), font_colors=[CREAM], **band(20, chrome.AMBER))),
    FIELD(0x100002FB, "CGSummaryTextValuesPanel", (0, 0, SUMMARY_WIDTH, 18),
        BASEFONT_16(0x100002FC, "ValueName", (8, 0, 170, 18), font_colors=[FADED], **FLUSH_LEFT),
        BASEFONT_16(0x100002FD, "ValueNumber", (SUMMARY_WIDTH - 60, 0, 60, 18), **_FIGURE)))]

SPINNER = CREATION_PARTS.add(
    BUTTON(0x10000309, "CGAppearancePicker", (0, 0, 200, 36),
        picture_button(0x1000030A, "LeftArrow", (4, 4), (28, 28), chrome.arrow("left", 20)),
        picture_button(0x1000030B, "RightArrow", (168, 4), (28, 28), chrome.arrow("right", 20)),
        states={"Normal": look(chrome.plate((200, 36)), font_colors=[FADED]),
                "Highlight": look(chrome.plate((200, 36), chrome.CRIMSON, "hover"), font_colors=[WHITE])},
        outline=True, **centred(FONT_18)))
