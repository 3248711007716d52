"""The character sheet: a page of attributes and one of skills, both made from one template."""

from typing import Any

from importer.sample.ui.art import chrome, icons, marks, paints
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.layouts.buttons import BUTTON_24
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.info_rows import FADED, RULE, SHADE, band, info_row
from importer.sample.ui.layouts.tabbed import scrolling_list, tabbed
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_18,
    CREAM,
    DIM,
    FANCYFONT_30,
    FLUSH_LEFT,
    HEADING,
)
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_TOP,
    FIELD,
    METER,
    PASS,
    RIGHT,
    STRETCH,
    Art,
    ElementSource,
    LayoutSource,
    Rect,
    game_class,
    look,
)

STAT_PARTS = LayoutSource(0x21000045)
ATTRIBUTES = LayoutSource(0x2100002C, "classic_attribute")
SKILLS = LayoutSource(0x2100002D, "classic_skill")
CHARACTER_SHEET = LayoutSource(0x2100002E, "classic_skillmanagement")

_TOGGLE = 0x10000013
_PREFIX = "StatManagement_"
_FOOTERS = {"Footer_Default": 0x10000240, "Footer_Text": 0x10000241, "Footer_Meter": 0x10000247}
_SECTIONS = {"Specialized": paints.PURPLE, "Trained": paints.TEAL, "Untrained": paints.BRONZE, "Unusable": paints.IRON}


def _small_icons(*icon_rows: tuple[int, int, str]) -> dict[int, Art]:
    return {key: Art(image_id, icons.emblem(*name.split()).resize((18, 18))) for key, image_id, name in icon_rows}


def attribute_icons() -> dict[int, Art]:
    return _small_icons(
        (1, 0x060002C8, "hand red"), (2, 0x060002C4, "shield orange"), (3, 0x060002C6, "boots green"),
        (4, 0x060002C9, "bow teal"), (5, 0x060002C5, "eye blue"), (6, 0x060002C7, "star purple"),
    )  # fmt: skip


def vital_icons() -> dict[int, Art]:
    """By the id of a vital's current level."""
    return _small_icons((2, 0x06004C3B, "heart red"), (4, 0x06004C3C, "bolt yellow"), (6, 0x06004C3D, "drop blue"))


def _pair(label: tuple[int, str], value: tuple[int, str], rect: Rect, **more: Any) -> list[ElementSource]:
    return [
        BASEFONT_14(label[0], _PREFIX + label[1], rect, font_colors=[FADED], outline=True, **FLUSH_LEFT | more),
        BASEFONT_14(value[0], _PREFIX + value[1], rect, font_colors=[CREAM], outline=True,
                    horizontal_justification=RIGHT),
    ]  # fmt: skip


def _meter(
    element_id: int, name: str, at: tuple[int, int], size: tuple[int, int], *children: ElementSource
) -> ElementSource:
    empty, full = (over(solid(size, "#000000"), chrome.tube(size, paints.TEAL, full)) for full in (False, True))
    fill = FIELD(2, "", (0, 0, *size), image=full)
    return METER(element_id, _PREFIX + name, (*at, *size), fill, *children, image=empty)


def _footer(name: str) -> ElementSource:
    extras = [_meter(0x10000247, "Footer_Meter", (8, 54), (180, 4))] if name == "Footer_Meter" else []
    return FIELD(_FOOTERS[name], _PREFIX + name, (0, 275, 300, 62),
        HEADING(0x1000024E, _PREFIX + "Footer_Title", (8, 3, 284, 18), **FLUSH_LEFT, **SHORTENED),
        *_pair((0x10000242, "Footer_LineOneLabel"), (0x10000243, "Footer_LineOneValue"), (8, 22, 180, 15)),
        *_pair((0x10000244, "Footer_LineTwoLabel"), (0x10000245, "Footer_LineTwoValue"), (8, 37, 180, 15)),
        BUTTON_24(0x100005EB, _PREFIX + "Footer_Raise10Button", (198, 27, 46, 24), entry="+10"),
        BUTTON_24(0x10000246, _PREFIX + "Footer_RaiseButton", (248, 27, 46, 24), entry="+"),
        *extras, image=SHADE, edges=ALONG_BOTTOM,
        states={_PREFIX + state: look(hide=state != name) for state in _FOOTERS})  # fmt: skip


# fmt: off
_ROW = STAT_PARTS.add(info_row(0x10000248, _PREFIX + "ListInfo_Template", 18))
_HEADINGS = [
    STAT_PARTS.add(HEADING(element_id, f"{_PREFIX}ListHeader_{name}_Template", (0, 0, 284, 20), entry=name,
                           font_colors=[CREAM], **band(20, paint)))
    for element_id, (name, paint) in enumerate(_SECTIONS.items(), 0x10000249)
]

_HEADER = FIELD(0x10000230, _PREFIX + "Header", (0, 0, 300, 88),
    BASEFONT_18(0x10000231, _PREFIX + "Header_Name", (8, 3, 224, 20), **FLUSH_LEFT, **SHORTENED),
    BASEFONT_14(0x10000232, _PREFIX + "Header_Title", (8, 22, 224, 14), font_colors=[FADED], **FLUSH_LEFT, **SHORTENED),
    BASEFONT_14(0x10000233, _PREFIX + "Header_PKStatus", (8, 36, 224, 14), font_colors=[DIM], **FLUSH_LEFT),
    *_pair((0x10000234, "Header_TotalXPLabel"), (0x10000235, "Header_TotalXPValue"), (8, 51, 220, 15),
           entry="Total experience"),
    _meter(0x10000236, "Header_XPToLevelMeter", (4, 68), (228, 16),
        *_pair((0x10000237, "Header_XPToLevelMeterLabel"), (0x10000238, "Header_XPToLevelMeterValue"), (4, 0, 220, 16),
               entry="To the next level")),
    FIELD(0x10000239, _PREFIX + "Divider_Header", (236, 60, 60, 9), image=marks.flourish(60)),
    BASEFONT_14(0x1000023A, _PREFIX + "Header_LevelLabel", (234, 12, 64, 14), font_colors=[FADED], entry="Level"),
    FANCYFONT_30(0x1000023B, _PREFIX + "Header_LevelValue", (234, 26, 64, 34)),
    image=SHADE, edges=ALONG_TOP)

_BODY = (
    _HEADER,
    FIELD(0x1000023C, _PREFIX + "Divider_Top", (0, 88, 300, 3), image=RULE, edges=ALONG_TOP),
    *scrolling_list((0x1000023D, _PREFIX + "List"), (0x1000023E, _PREFIX + "List_Scrollbar"), (0, 91, 300, 181),
                    _ROW, *_HEADINGS),
    FIELD(0x1000023F, _PREFIX + "Divider_Bottom", (0, 272, 300, 3), image=RULE, edges=ALONG_BOTTOM),
    *map(_footer, _FOOTERS),
)
_SIZE = (0, 0, 300, 337)
_TEMPLATE = STAT_PARTS.add(
    FIELD(0x1000022F, _PREFIX + "Template", _SIZE, *_BODY, image=SLATE_TILE, edges=STRETCH,
          states={_PREFIX + state: PASS for state in _FOOTERS}, default=_PREFIX + "Footer_Default"))
_FILLING = _TEMPLATE(0x10000226, "SkillManagement_Attribute_Field", _SIZE, edges=STRETCH,
                     default=_PREFIX + "Footer_Default")

_ATTRIBUTE_PAGE = ATTRIBUTES.add(game_class(0x2A)(0x10000225, "RootAttribute_Field", _SIZE, _FILLING))
_SKILL_PAGE = SKILLS.add(game_class(0x2B)(0x1000022E, "RootSkill_Field", _SIZE, _FILLING))
SHEET_PAGE = CHARACTER_SHEET.add(tabbed(
    (0x10000227, "RootSkillManagement_Field"), (0x1000022A, "CloseSkillPanelButton"), _TOGGLE,
    ("Attributes", (0x10000228, "AttributeTab"), _ATTRIBUTE_PAGE, (0x1000022B, "AttributePage")),
    ("Skills", (0x10000229, "SkillTab"), _SKILL_PAGE, (0x1000022C, "SkillPage"))))
