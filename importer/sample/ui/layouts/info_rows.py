"""The list rows that the character sheet, the spellbook and the effects list share."""

from typing import Any

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import grid, ramp, solid
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, FLUSH_LEFT
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import ALONG_BOTTOM, FIELD, RIGHT, ElementSource

PAGE = (0, 0, 300, 362)
RULE = chrome.rail(chrome.THIN_RAIL)
FADED = "#C9BFA6"
SHADE = solid((4, 4), "#00000058")
SELECTION = {"Normal": solid((4, 4), "#00000001"), "Highlight": solid((4, 4), "#6d1a18")}
# Plain, raised by a spell, lowered by a spell.
TONES: dict[str, Any] = {"font_colors": [CREAM, "#7FE07A", "#FF7A6B"]}


def hairline(width: int, y: int) -> ElementSource:
    return FIELD(0x1000020B, "bottom_edge", (0, y, width, 1), image=solid((4, 4), "#2c2a27"), edges=ALONG_BOTTOM)


def band(height: int, paint: paints.Paint) -> dict[str, Any]:
    """The ground of a heading in a list."""
    return {"image": ramp(grid((4, height))[1], paint.body, paint.dark, paint.dark), "outline": True}


def info_row(element_id: int, name: str, icon_side: int) -> ElementSource:
    """An icon, a label and a value."""
    height, indent = icon_side + 2, icon_side + 10
    return FIELD(element_id, name, (0, 0, 284, height),
        hairline(284, height - 1),
        FIELD(0x10000129, "InfoRegion_Icon", (4, 1, icon_side, icon_side)),
        BASEFONT_16(0x1000012A, "InfoRegion_Label", (indent, 0, 206 - indent, height - 1), font_colors=[CREAM],
                    **FLUSH_LEFT, **SHORTENED),
        BASEFONT_16(0x1000012B, "InfoRegion_Value", (190, 0, 88, height - 1), horizontal_justification=RIGHT, **TONES),
        states=SELECTION, default="Normal")  # fmt: skip
