"""The text bases, and the text properties that many elements share."""

from typing import Any

from importer.sample.ui.fonts import (
    FANCY_30,
    FANCY_36,
    FONT_11,
    FONT_14,
    FONT_16,
    FONT_18,
    FONT_20,
    FONT_24,
    MAP_20,
    SANS_16,
    SANS_18,
    SANS_20,
)
from importer.sample.ui.vocabulary import (
    CENTRE,
    LEFT,
    RIGHT,
    STRETCH,
    TEXT,
    TOP,
    TOP_LEFT,
    Base,
    Keywords,
    LayoutSource,
    StateSource,
    passing,
    style,
)

WHITE, BLACK, GREY, DARK_GREY, LIGHT_GREY = "#FFFFFF", "#000000", "#999999", "#4C4C4C", "#CCCCCC"
RED, GREEN, YELLOW, PALE_GOLD = "#FF0000", "#00FF00", "#FFFF00", "#FFF27F"
STAT_COLORS = [WHITE, GREEN, RED]
"""A value as it is, raised by a spell, and lowered by one."""
TEXT_STYLES = LayoutSource(0x2100003F)
FLUSH_LEFT: Keywords = {"horizontal_justification": LEFT}
FLUSH_RIGHT: Keywords = {"horizontal_justification": RIGHT}
MIDDLE: Keywords = {"horizontal_justification": CENTRE, "vertical_justification": CENTRE}
PARAGRAPH: Keywords = {"horizontal_justification": LEFT, "vertical_justification": TOP}
EDITABLE: Keywords = {"editable": True, "selectable": True, "lose_focus_on_escape": True}
WARM_OUTLINED: Keywords = {"font_colors": ["#FFF7CC"], "outline": True, "font_outline_color": "#110F07"}


def centred(font: int, colour: str | None = WHITE, **changes: Any) -> Keywords:
    """The properties of a caption in the middle of its box. With no colour, its states must give one."""
    colours = {"font_colors": [colour]} if colour else {}
    return {"fonts": [font], **colours, **MIDDLE, "left_margin": 0, "top_margin": 0, **changes}


def side_margins(width: int) -> Keywords:
    return {"left_margin": width, "right_margin": width}


def colors_by_state(**colours: str) -> dict[str, StateSource]:
    return {state: style(font_colors=[colour]) for state, colour in colours.items()}


def _text(element_id: int, name: str, **properties: Any) -> Base:
    return TEXT_STYLES.add(TEXT(element_id, name, (0, 0, 0, 0), **properties))


def _plain(element_id: int, name: str, font: int) -> Base:
    return _text(element_id, name, states=colors_by_state(Ghosted=DARK_GREY), **centred(font))


def _fancy(element_id: int, name: str, font: int) -> Base:
    return _text(element_id, name, states=colors_by_state(Ghosted="#4C4726"), outline=True, **centred(font, PALE_GOLD))


def _field_value(element_id: int, name: str, font: int) -> Base:
    lit = dict.fromkeys(("Normal_rollover", "Highlight", "Highlight_rollover"), WHITE)
    dark = dict.fromkeys(("Normal_pressed", "Highlight_pressed", "Ghosted"), "#333333")
    tags: Keywords = {"tag_fonts": [font], "tag_font_colors": ["#00B200"]}
    return _text(
        element_id, name, states=colors_by_state(**lit, **dark), **centred(font, LIGHT_GREY, **PARAGRAPH, **tags)
    )


# fmt: off
TAB_FONT = _text(0x10000370, "tabfont", states=colors_by_state(Closed="#7F7F7F", Open=LIGHT_GREY), **centred(FONT_16))
FIELD_VALUE_18 = _field_value(0x10000371, "fieldvaluelarge", FONT_18)
FIELD_VALUE_16 = _field_value(0x10000372, "fieldvaluemedium", FONT_16)
FIELD_VALUE_14 = _field_value(0x10000373, "fieldvaluesmall", FONT_14)
BASEFONT_14 = _plain(0x10000375, "basefont14", FONT_14)
BASEFONT_16 = _plain(0x10000376, "basefont16", FONT_16)
BASEFONT_18 = _plain(0x10000377, "basefont18", FONT_18)
BASEFONT_20 = _plain(0x10000378, "basefont20", FONT_20)
BASEFONT_24 = _plain(0x1000037A, "basefont24", FONT_24)
SANSFONT_18 = _plain(0x1000037E, "sansfont18", SANS_18)
SANSFONT_20 = _plain(0x1000037F, "sansfont20", SANS_20)
FANCYFONT_30 = _fancy(0x10000383, "fancyfont30", FANCY_30)
FANCYFONT_36 = _fancy(0x10000384, "fancyfont36", FANCY_36)

BOOK_PAGE_TEXT = TEXT_STYLES.add(
    TEXT(0x10000389, "Font_BookEditPage", (0, 0, 257, 243), edges=STRETCH, fonts=[SANS_16], font_colors=[BLACK],
         one_line=False, **EDITABLE, **PARAGRAPH))
BOOK_MENU_TEXT = TEXT_STYLES.add(
    TEXT(0x1000047A, "Font_BookMenu", (0, 0, 273, 18), edges=STRETCH, fonts=[FONT_18], font_colors=[BLACK],
         states=passing("Highlight_rollover")))
VENDOR_MENU_TEXT = TEXT_STYLES.add(
    BASEFONT_14(0x1000038A, "Font_VendorPullDownTitle", (0, 0, 100, 18), edges=TOP_LEFT, left_margin=4, **FLUSH_LEFT))
VENDOR_ROW_TEXT = TEXT_STYLES.add(
    FIELD_VALUE_16(0x1000038B, "Font_VendorPullDownListItem", (0, 0, 100, 18), edges=TOP_LEFT, left_margin=4,
                   vertical_justification=CENTRE))

OPTION_HEADER_TEXT = _text(0x1000038C, "UIOption_HeaderText",
                           **centred(FONT_16, "#FFEF00", left_margin=2, top_margin=2, **FLUSH_LEFT))
OPTION_MENU_TEXT = _text(0x1000038D, "UIOption_MenuItemText", fonts=[FONT_14], font_colors=[WHITE],
                         states=passing("Highlight_rollover"), **MIDDLE)
OPTION_LABEL_TEXT = _text(0x1000038E, "UIOption_SliderText", fonts=[FONT_14], font_colors=[WHITE],
                          **MIDDLE | FLUSH_RIGHT)
OPTION_RANGE_TEXT = _text(0x1000038F, "UIOption_SliderLabelText", fonts=[FONT_11], font_colors=["#E5E5E5"],
                          **MIDDLE | FLUSH_RIGHT)
TOOLTIP_TEXT = _text(0x10000390, "Text_Tooltip", fonts=[FONT_14], font_colors=[WHITE], vertical_justification=CENTRE,
                     top_margin=2, bottom_margin=2, **side_margins(2))
MAP_DATE_TEXT = _text(0x10000391, "Text_MapDateTime", fonts=[FONT_14], font_colors=[BLACK])
MAP_COORDINATES_TEXT = _text(0x10000392, "Text_MapCoordinates", fonts=[FONT_20], font_colors=[BLACK])
MAP_NOTE_TEXT = _text(0x10000393, "Text_MapNote", fonts=[MAP_20], font_colors=[WHITE], **side_margins(2))
