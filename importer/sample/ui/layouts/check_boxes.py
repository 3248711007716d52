"""The check box bases."""

from typing import Any

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.fonts import FONT_14
from importer.sample.ui.layouts.buttons import TEXT_BUTTON_14
from importer.sample.ui.layouts.text_styles import FLUSH_LEFT, centred
from importer.sample.ui.layouts.tooltips import tooltip
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BLEND,
    BOTTOM_LEFT,
    FIELD,
    Art,
    Base,
    LayoutSource,
    game_class,
    passing,
)

CHECK_BOXES = LayoutSource(0x21000044)
_LAMPS = {
    "Normal": Art(0x06004D15, chrome.lamp(None), BLEND),
    "Normal_pressed": Art(0x06004D16, chrome.lamp(paints.IRON), BLEND),
    "Highlight": Art(0x06004D17, chrome.lamp(paints.GREEN._replace(body="#55d04a")), BLEND),
    "Highlight_pressed": Art(0x06004D18, chrome.lamp(paints.GREEN), BLEND),
    "Ghosted": Art(0x06004D19, chrome.greyed(chrome.lamp(None)), BLEND),
}


# fmt: off
def _check_box(base: Base, element_id: int, name: str, **more: Any) -> Base:
    return CHECK_BOXES.add(
        base(element_id, name, (0, 0, 100, 14),
            FIELD(0x10000328, "image", (0, 1, 13, 13), states=_LAMPS, edges=ALONG_LEFT),
            edges=BOTTOM_LEFT, states=passing(*_LAMPS), boolean_button=True, **centred(FONT_14, **FLUSH_LEFT, **more)))


CHECK_BOX = _check_box(TEXT_BUTTON_14, 0x10000329, "SmallRoundCheckBox", left_margin=16)
OPTION_CHECK_BOX = _check_box(game_class(0x35), 0x1000032B, "OptionCheckboxTemplate", left_margin=18, **tooltip())
