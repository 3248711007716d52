"""Tooltip boxes, and the properties that give an element one."""

from importer.records.strings import string_key
from importer.sample.ui.layouts.frames import HAIRLINE, SLATE_BLEND, edge_lines
from importer.sample.ui.layouts.text_styles import MAP_NOTE_TEXT, TOOLTIP_TEXT
from importer.sample.ui.vocabulary import FIELD, STRETCH, Base, Caption, Keywords, LayoutSource

TOOLTIPS = LayoutSource(0x21000041)
ELLIPSIS = Caption(string_key("ID_Ellipsis"), "...")


def _box(element_id: int, name: str, font: Base, top: int, max_height: int) -> Base:
    tip = font(0x10000396, "theTip", (2, top, 26, 30 - 2 * top), edges=STRETCH, max_width=256, max_height=max_height)
    lines = edge_lines((30, 30), HAIRLINE)
    return TOOLTIPS.add(
        FIELD(element_id, name, (0, 0, 30, 30), *lines, tip, image=SLATE_BLEND, z=-1, tooltip_text_id=tip.id)
    )


NAME_TIP = _box(0x10000395, "ToolTip_ObjectName", TOOLTIP_TEXT, 1, 128)
OPTION_TIP = _box(0x10000397, "ToolTip_Options", TOOLTIP_TEXT, 2, 512)
MAP_TIP = _box(0x10000398, "ToolTip_MapPlace", MAP_NOTE_TEXT, 1, 128)
CREATION_TIP = _box(0x10000487, "ToolTip_CharGen", TOOLTIP_TEXT, 2, 512)

NAME_TOOLTIP: Keywords = {"tooltip_id": NAME_TIP, "tooltip_layout": NAME_TIP}
SHORTENED: Keywords = {
    "one_line": True,
    "truncate_text_to_fit": ELLIPSIS,
    "auto_tooltip_truncated_text": True,
    **NAME_TOOLTIP,
}
"""One line, truncated if need be and then shown whole in a tooltip."""


def tooltip(caption: Caption | str | None = None, box: Base = OPTION_TIP) -> Keywords:
    """With no caption, the client's code supplies the text."""
    entry = {"tooltip_entry": caption} if caption else {}
    return {"tooltip_id": box, "tooltip_layout": box, "tooltips_on": True, **entry}
