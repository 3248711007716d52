"""The text bases, and the colours of the sample's own captions."""

from typing import Any

from importer.sample.ui.fonts import BOLD_16, FANCY_30, FONT_14, FONT_16, FONT_18, FONT_20
from importer.sample.ui.vocabulary import CENTRE, LEFT, TEXT, TOP, LayoutSource, Maker, look

WHITE, CREAM, GOLDEN, DIM, SEPIA = "#FFFFFF", "#EDE3CB", "#E8C36E", "#8C867A", "#2B1B0C"
TEXT_STYLES = LayoutSource(0x2100003F)
FLUSH_LEFT: dict[str, Any] = {"horizontal_justification": LEFT}
PARAGRAPH: dict[str, Any] = {"horizontal_justification": LEFT, "vertical_justification": TOP}


def centred(font: int, colour: str = WHITE, **changes: Any) -> dict[str, Any]:
    """The properties of a caption in the middle of its box."""
    placing = {"horizontal_justification": CENTRE, "vertical_justification": CENTRE, "left_margin": 0, "top_margin": 0}
    return {"fonts": [font], "font_colors": [colour], **placing, **changes}


def _style(element_id: int, name: str, font: int, colour: str = WHITE, **more: Any) -> Maker:
    ghosted = {"Ghosted": look(font_colors=["#4C4C4C"])}
    return TEXT_STYLES.add(TEXT(element_id, name, (0, 0, 100, 20), states=ghosted, **centred(font, colour), **more))


BASEFONT_14 = _style(0x10000375, "basefont14", FONT_14)
BASEFONT_16 = _style(0x10000376, "basefont16", FONT_16)
BASEFONT_18 = _style(0x10000377, "basefont18", FONT_18)
BASEFONT_20 = _style(0x10000378, "basefont20", FONT_20, GOLDEN, outline=True)
FANCYFONT_30 = _style(0x10000383, "fancyfont30", FANCY_30, GOLDEN, outline=True)
HEADING = _style(0x1000038C, "UIOption_HeaderText", BOLD_16, GOLDEN)

FIELD_VALUE = TEXT_STYLES.add(
    TEXT(
        0x10000372,
        "fieldvaluemedium",
        (0, 0, 100, 17),
        states={
            **dict.fromkeys(("Normal_rollover", "Highlight", "Highlight_rollover"), look(font_colors=[WHITE])),
            **dict.fromkeys(("Normal_pressed", "Highlight_pressed", "Ghosted"), look(font_colors=["#333333"])),
        },
        **centred(FONT_16) | FLUSH_LEFT,
        tag_fonts=[FONT_16],
        tag_font_colors=["#00B200"],
    )
)
