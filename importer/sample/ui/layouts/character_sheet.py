"""The character sheet: a page of attributes and one of skills, both made from one template."""

from typing import Any

from importer.sample.ui.art import chrome, icons, paints
from importer.sample.ui.layouts.buttons import RAISE_10_BUTTON, RAISE_BUTTON, close_button
from importer.sample.ui.layouts.cells import METER_STYLE
from importer.sample.ui.layouts.frames import (
    SELECTED_ROW,
    SLATE_TILE,
    UPRIGHT_RAIL,
    divider,
    heading_background,
    row_background,
)
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TabSource, tab_page, tabbed
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_16,
    BASEFONT_18,
    BASEFONT_20,
    FANCYFONT_36,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    STAT_COLORS,
    side_margins,
)
from importer.sample.ui.layouts.titles import TITLES_PAGE
from importer.sample.ui.layouts.tooltips import NAME_TIP, SHORTENED, tooltip
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    FIELD,
    LIST_BOX,
    METER,
    STRETCH,
    TOP_LEFT,
    Art,
    Base,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    row_templates,
    style,
    toggled_by,
)

STAT_PARTS = LayoutSource(0x21000045)
ATTRIBUTES = LayoutSource(0x2100002C, "classic_attribute")
SKILLS = LayoutSource(0x2100002D, "classic_skill")
CHARACTER_SHEET = LayoutSource(0x2100002E, "classic_skillmanagement")

_TOGGLE = 0x10000013
_PREFIX = "StatManagement_"
_PAGE = (0, 0, 300, 337)
_FOOTERS = {"Footer_Default": 0x10000240, "Footer_Text": 0x10000241, "Footer_Meter": 0x10000247}
_FOOTER_STATES = passing(*(_PREFIX + state for state in _FOOTERS))
_FIRST_FOOTER = _PREFIX + "Footer_Default"
_SECTIONS = {"Specialized": paints.PURPLE, "Trained": paints.TEAL, "Untrained": paints.BRONZE, "Unusable": paints.IRON}


# fmt: off
def _small_icons(*icon_rows: tuple[int, int, str]) -> dict[int, Art]:
    return {key: Art(image_id, icons.emblem(*name.split()).resize((20, 20))) for key, image_id, name in icon_rows}


def attribute_icons() -> dict[int, Art]:
    return _small_icons(
        (1, 0x060002C8, "hand red"), (2, 0x060002C4, "shield orange"), (3, 0x060002C6, "boots green"),
        (4, 0x060002C9, "bow teal"), (5, 0x060002C5, "eye blue"), (6, 0x060002C7, "star purple"))


def vital_icons() -> dict[int, Art]:
    """By the id of a vital's current level."""
    return _small_icons((2, 0x06004C3B, "heart red"), (4, 0x06004C3C, "bolt yellow"), (6, 0x06004C3D, "drop blue"))


def _part(base: Base, element_id: int, name: str, rect: Box, *children: ElementSource, edges: Edges = STRETCH,
          **more: Any) -> ElementSource:
    return base(element_id, _PREFIX + name, rect, *children, edges=edges, **more)


def _label_and_value(label_id: int, name: str, rect: Box, value_width: int, **label: Any) -> list[ElementSource]:
    """`rect` is the label's. The value is to its right, and has the next id."""
    x, y, width, height = rect
    return [_part(BASEFONT_16, label_id, f"{name}Label", rect, **FLUSH_LEFT, **label),
            _part(BASEFONT_16, label_id + 1, f"{name}Value", (x + width, y, value_width, height), **FLUSH_RIGHT)]


def _meter(element_id: int, name: str, at: tuple[int, int], width: int, *children: ElementSource) -> ElementSource:
    empty, full = (chrome.gauge((width, height), paints.TEAL, full) for height, full in ((17, False), (15, True)))
    return _part(METER, element_id, name, (*at, width, 17), FIELD(2, "", (0, 1, width, 15), image=full, edges=STRETCH),
                 *children, image=empty, **METER_STYLE)


def _footer(name: str) -> ElementSource:
    can_raise = name != "Footer_Default"
    label_width = 145 if can_raise else 195
    raising: Keywords = {"edges": BOTTOM_LEFT, "default": "Ghosted"}
    return _part(FIELD, _FOOTERS[name], name, (0, 282, 300, 55),
        _part(BASEFONT_20, 0x1000024E, "Footer_Title", (0, 0, 300, 20), font_colors=[*STAT_COLORS, "#7FFFFF"]),
        # The meter has the same id as its parent.
        *[_meter(0x10000247, "Footer_Meter", (5, 20), 240)] * (name == "Footer_Meter"),
        *_label_and_value(0x10000242, "Footer_LineOne", (5, 20, label_width, 17), 95),
        *_label_and_value(0x10000244, "Footer_LineTwo", (5, 37, label_width, 18), 95),
        *[_part(RAISE_BUTTON, 0x10000246, "Footer_RaiseButton", (260, 26, 30, 26), **raising),
          _part(RAISE_10_BUTTON, 0x100005EB, "Footer_Raise10Button", (260, 0, 30, 26), **raising)] * can_raise,
        edges=ALONG_BOTTOM, default=_FIRST_FOOTER,
        states={_PREFIX + state: style(hide=state != name) for state in _FOOTERS})


_ROW = STAT_PARTS.add(
    _part(FIELD, 0x10000248, "ListInfo_Template", (0, 0, 282, 20),
        FIELD(0x10000129, "InfoRegion_Icon", (0, 0, 20, 20), edges=TOP_LEFT),
        BASEFONT_18(0x1000012A, "InfoRegion_Label", (25, 0, 150, 20), edges=STRETCH, **FLUSH_LEFT),
        BASEFONT_18(0x1000012B, "InfoRegion_Value", (175, 0, 100, 20), edges=STRETCH, font_colors=STAT_COLORS,
                    **FLUSH_RIGHT),
        edges=ALONG_TOP, states={"Normal": row_background(20), "Highlight": SELECTED_ROW}, **tooltip(box=NAME_TIP)))
_HEADINGS = [
    STAT_PARTS.add(_part(BASEFONT_18, element_id, f"ListHeader_{name}_Template", (0, 0, 280, 20), edges=ALONG_TOP,
                         image=heading_background(20, paint), entry=name, **FLUSH_LEFT, **side_margins(5)))
    for element_id, (name, paint) in enumerate(_SECTIONS.items(), 0x10000249)
]

_HEADER = _part(FIELD, 0x10000230, "Header", (0, 0, 300, 110),
    _part(BASEFONT_18, 0x10000231, "Header_Name", (0, 0, 230, 20), **SHORTENED),
    _part(BASEFONT_14, 0x10000232, "Header_Title", (0, 20, 230, 15), **side_margins(5), **SHORTENED),
    _part(BASEFONT_14, 0x10000233, "Header_PKStatus", (0, 35, 230, 15)),
    *_label_and_value(0x100005C5, "Header_Luminance", (0, 52, 110, 18), 120),
    *_label_and_value(0x10000234, "Header_TotalXP", (0, 70, 130, 18), 100, entry="Total experience"),
    _meter(0x10000236, "Header_XPToLevelMeter", (0, 88), 230,
        *_label_and_value(0x10000237, "Header_XPToLevelMeter", (0, 0, 130, 17), 100, entry="To the next level")),
    _part(FIELD, 0x10000239, "Divider_Header", (230, 0, 5, 105), image=UPRIGHT_RAIL),
    _part(BASEFONT_16, 0x1000023A, "Header_LevelLabel", (235, 0, 65, 35), entry="Level"),
    _part(FANCYFONT_36, 0x1000023B, "Header_LevelValue", (235, 35, 65, 50)),
    edges=ALONG_TOP)

_TEMPLATE = STAT_PARTS.add(
    _part(FIELD, 0x1000022F, "Template", _PAGE,
        _HEADER,
        _part(FIELD, 0x1000023C, "Divider_Top", (0, 105, 300, 7), image=divider(7), edges=ALONG_TOP),
        _part(LIST_BOX, 0x1000023D, "List", (0, 112, 300, 160), click_select=True, vertical_scrollbar=0x1000023E,
              entry_templates=row_templates(_ROW, *_HEADINGS)),
        _part(V_SCROLLBAR, 0x1000023E, "List_Scrollbar", (281, 112, 16, 160), edges=ALONG_RIGHT),
        _part(FIELD, 0x1000023F, "Divider_Bottom", (0, 272, 300, 7), image=divider(7), edges=ALONG_BOTTOM),
        *map(_footer, _FOOTERS),
        image=SLATE_TILE, states=_FOOTER_STATES, default=_FIRST_FOOTER))


def _stat_page(class_number: int, element_id: int, name: str, action: int) -> ElementSource:
    return game_class(class_number)(element_id, name, _PAGE,
        _TEMPLATE(0x10000226, "SkillManagement_Attribute_Field", _PAGE, edges=STRETCH),
        edges=STRETCH, states=_FOOTER_STATES, default=_FIRST_FOOTER, **toggled_by(action))


_ATTRIBUTE_PAGE = ATTRIBUTES.add(_stat_page(0x2A, 0x10000225, "RootAttribute_Field", 0x10000014))
_SKILL_PAGE = SKILLS.add(_stat_page(0x2B, 0x1000022E, "RootSkill_Field", 0x10000015))
_TABS = (
    TabSource("Attributes", (0x10000228, "AttributeTab"), (0, 92), tab_page(_ATTRIBUTE_PAGE, 0x1000022B,
                                                                            "AttributePage")),
    TabSource("Skills", (0x10000229, "SkillTab"), (92, 92), tab_page(_SKILL_PAGE, 0x1000022C, "SkillPage")),
    TabSource("Titles", (0x10000538, "CharacterTitleTab"), (184, 92),
              tab_page(TITLES_PAGE, 0x10000539, "CharacterTitlePage")),
)
SHEET_PAGE = CHARACTER_SHEET.add(
    tabbed((0x10000227, "RootSkillManagement_Field"), _TOGGLE, _TABS,
           close_button(0x1000022A, "CloseSkillPanelButton", click_action=_TOGGLE), edges=STRETCH))
