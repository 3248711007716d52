"""Tooltip boxes, and the properties that give an element one."""

from typing import Any

from importer.records.strings import string_key
from importer.sample.ui.art.canvas import solid
from importer.sample.ui.fonts import FONT_14
from importer.sample.ui.layouts.frames import SLATE_TILE, edge_lines
from importer.sample.ui.layouts.text_styles import WHITE
from importer.sample.ui.vocabulary import BLEND, CENTRE, FIELD, STRETCH, TEXT, Art, LayoutSource, Maker, Words

TOOLTIPS = LayoutSource(0x21000041)
ELLIPSIS = Words(string_key("ID_Ellipsis"), "...")
_HAIRLINE = Art(0x06004CC8, solid((4, 4), "#bf9c5d"))


def _box(element_id: int, name: str, max_height: int) -> Maker:
    tip = TEXT(
        0x10000396,
        "theTip",
        (2, 2, 26, 26),
        edges=STRETCH,
        fonts=[FONT_14],
        font_colors=[WHITE],
        vertical_justification=CENTRE,
        max_width=256,
        max_height=max_height,
        left_margin=2,
        right_margin=2,
        top_margin=2,
        bottom_margin=2,
    )
    ground = SLATE_TILE._replace(draw_mode=BLEND)
    lines = edge_lines((30, 30), 1, _HAIRLINE, _HAIRLINE)
    return TOOLTIPS.add(
        FIELD(element_id, name, (0, 0, 30, 30), *lines, tip, image=ground, z=-1, tooltip_text_id=tip.id)
    )


NAME_TIP = _box(0x10000395, "ToolTip_ObjectName", 128)
OPTION_TIP = _box(0x10000397, "ToolTip_Options", 512)

# One line, cut short if need be and then shown whole in a tooltip.
SHORTENED: dict[str, Any] = {
    "one_line": True,
    "truncate_text_to_fit": ELLIPSIS,
    "auto_tooltip_truncated_text": True,
    "tooltip_id": NAME_TIP,
    "tooltip_layout": NAME_TIP,
}


def tooltip(words: Words | str, box: Maker = OPTION_TIP) -> dict[str, Any]:
    return {"tooltip_id": box, "tooltip_layout": box, "tooltip_entry": words, "tooltips_on": True}
