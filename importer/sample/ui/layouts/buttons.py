"""The button bases, tabs, and the title bar that panel pages share."""

from collections.abc import Callable, Iterable
from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import Size
from importer.sample.ui.art.chrome import AMBER, CRIMSON, SLATE, Mood
from importer.sample.ui.fonts import BOLD_16, FONT_14, FONT_20
from importer.sample.ui.layouts.text_styles import BASEFONT_18, CREAM, DIM, FLUSH_LEFT, GOLDEN, WHITE, centred
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    BUTTON,
    COPY,
    FIELD,
    PASS,
    STRETCH,
    TEXT,
    TOP_RIGHT,
    Art,
    ElementSource,
    LayoutSource,
    Maker,
    StateSource,
    game_class,
    look,
)

BUTTONS = LayoutSource(0x21000040)
MOODS: dict[str, Mood] = {
    "Normal": "normal",
    "Normal_rollover": "hover",
    "Normal_pressed": "pressed",
    "Ghosted": "ghosted",
}
_CAP = 4


def faces(paint: Callable[[Mood], Image], draw_mode: int = COPY, **ids: int) -> dict[str, Art]:
    """A button's states under retail's image ids, given as `Normal=0x06…`."""
    return {state: Art(image_id, paint(MOODS[state]), draw_mode) for state, image_id in ids.items()}


def picture_button(
    element_id: int, name: str, at: tuple[int, int], size: Size, face: Image, **more: Any
) -> ElementSource:
    """A button with a picture and no caption."""
    states = {state: chrome.faced(size, face, mood=mood) for state, mood in MOODS.items()}
    return BUTTON(element_id, name, (*at, *size), states=states, default="Normal", rollover=True, **more)


def _strips(height: int, plates: dict[str, Image]) -> Iterable[ElementSource]:
    """Three children that show a plate at any width."""
    cut = {state: chrome.thirds(plate, _CAP) for state, plate in plates.items()}
    for third, (element_id, name, rect, edges) in enumerate(
        (
            (0x100002CE, "StripButtonLeft", (0, 0, _CAP, height), ALONG_LEFT),
            (0x100002CF, "StripButtonMiddle", (_CAP, 0, 100 - 2 * _CAP, height), STRETCH),
            (0x100002D0, "StripButtonRight", (100 - _CAP, 0, _CAP, height), ALONG_RIGHT),
        )
    ):
        states = {state: pieces[third] for state, pieces in cut.items()}
        yield FIELD(element_id, name, rect, states=states, default=next(iter(states)), edges=edges)


def _strip_button(element_id: int, name: str, height: int, paint: paints.Paint, font: int, colour: str) -> Maker:
    plates = {state: chrome.plate((24, height), paint, mood) for state, mood in MOODS.items()}
    for state in "", "_rollover", "_pressed":
        plates[f"Highlight{state}"] = chrome.plate((24, height), AMBER, MOODS[f"Normal{state}"])
    states = dict.fromkeys(plates, PASS) | {"Ghosted": look(passes=True, font_colors=[DIM])}
    return BUTTONS.add(
        BUTTON(
            element_id, name, (0, 0, 100, height), *_strips(height, plates),
            states=states, rollover=True, outline=True, draw_after_children=True, **centred(font, colour),
        )
    )  # fmt: skip


IMAGE_BUTTON = BUTTONS.add(BUTTON(0x1000047F, "button_image", (0, 0, 16, 16), states={"Normal_pressed": None}))
# These stretch to any width, but keep the height that they are named for.
BUTTON_18 = _strip_button(0x100002D4, "Button_BrownStrip", 18, SLATE, FONT_14, CREAM)
BUTTON_24 = _strip_button(0x100002CD, "Button_RedBar", 24, CRIMSON, BOLD_16, CREAM)
BUTTON_36 = _strip_button(0x100002D1, "Button_RedLarge_Shadow", 36, CRIMSON, FONT_20, GOLDEN)

_LAMPS = {
    "Normal": Art(0x06004D15, chrome.lamp(None), BLEND),
    "Normal_pressed": Art(0x06004D16, chrome.lamp(paints.IRON), BLEND),
    "Highlight": Art(0x06004D17, chrome.lamp(paints.GREEN._replace(body="#55d04a")), BLEND),
    "Highlight_pressed": Art(0x06004D18, chrome.lamp(paints.GREEN), BLEND),
    "Ghosted": Art(0x06004D19, chrome.greyed(chrome.lamp(None)), BLEND),
}


def _check_box(maker: Maker, element_id: int, name: str) -> Maker:
    lamp = FIELD(0x10000328, "image", (0, 1, 13, 13), states=_LAMPS, edges=ALONG_LEFT)
    caption = centred(FONT_14, left_margin=16, **FLUSH_LEFT)
    states = dict.fromkeys(_LAMPS, PASS)
    return BUTTONS.add(maker(element_id, name, (0, 0, 100, 14), lamp, states=states, boolean_button=True, **caption))


CHECK_BOX = _check_box(BUTTON, 0x10000329, "SmallRoundCheckBox")
OPTION_CHECK_BOX = _check_box(game_class(0x35), 0x1000032B, "OptionCheckboxTemplate")

_TAB_STATES: dict[str, StateSource] = {"Closed": PASS, "Open": look(passes=True, font_colors=[WHITE])}
TAB_23 = BUTTONS.add(
    TEXT(
        0x1000043A, "PanelTabTemplate", (0, 0, 100, 23),
        *_strips(23, {"Closed": chrome.plate((24, 23)), "Open": chrome.plate((24, 23), CRIMSON, "hover")}),
        states=_TAB_STATES, outline=True, draw_after_children=True, **centred(BOLD_16, "#B9AF99"),
    )
)  # fmt: skip

TITLE_BAR = Art(0x06004CFA, chrome.title_bar((32, 25)), BLEND)
CLOSE_FACES = faces(
    lambda mood: chrome.faced((24, 23), chrome.cross(20), CRIMSON, mood), Normal=0x06004D0C, Normal_pressed=0x06004D0D
)


def close_button(element_id: int, name: str, x: int, y: int = 0, **more: Any) -> ElementSource:
    """24×23, kept in its parent's top right corner."""
    return IMAGE_BUTTON(element_id, name, (x, y, 24, 23), states=CLOSE_FACES, default="Normal", edges=TOP_RIGHT, **more)


def title_text(element_id: int, name: str, width: int, at: tuple[int, int] = (0, 0), **more: Any) -> ElementSource:
    """A 25-high title bar with its caption."""
    margins: dict[str, Any] = {"left_margin": 5, "right_margin": 5, "bottom_margin": 2}
    return BASEFONT_18(
        element_id, name, (*at, width, 25), image=TITLE_BAR, edges=ALONG_TOP, **SHORTENED | margins | more
    )
