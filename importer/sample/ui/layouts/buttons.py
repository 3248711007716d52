"""The button bases, and the title bar and close button that panel pages share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import Size, draw, over, solid
from importer.sample.ui.art.chrome import CRIMSON, SLATE, ButtonState, Direction
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.art.shapes import oval
from importer.sample.ui.fonts import (
    FANCY_18,
    FANCY_30,
    FANCY_36,
    FANCY_38,
    FANCY_40,
    FANCY_42,
    FONT_11,
    FONT_14,
    FONT_16,
    FONT_18,
    PRESSED_20,
    SANS_18,
    SANS_20,
    SANS_22,
)
from importer.sample.ui.layouts.frames import cropped
from importer.sample.ui.layouts.text_styles import (
    FLUSH_LEFT,
    PALE_GOLD,
    RED,
    WHITE,
    centred,
    colors_by_state,
    side_margins,
)
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    BUTTON,
    COPY,
    FIELD,
    STRETCH,
    Art,
    Base,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    States,
    passing,
    style,
)

BUTTONS = LayoutSource(0x21000040)
BUTTON_STATES: dict[str, ButtonState] = {
    "Normal": "normal",
    "Normal_rollover": "hover",
    "Normal_pressed": "pressed",
    "Ghosted": "ghosted",
}
TITLE_BAR = Art(0x06004CFA, chrome.title_bar((32, 25)), BLEND)
CLICK_ONLY: States = {"Normal_pressed": None}
"""Retail's pressed state often holds only a sound."""
_UNSIZED = (0, 0, 0, 0)
_Painter = Callable[[ButtonState], Image]


def faces(paint: _Painter, draw_mode: int = COPY, **ids: int) -> dict[str, Art]:
    """A button's images under retail's ids, given as `Normal=0x06…`."""
    return {state: Art(image_id, paint(BUTTON_STATES[state]), draw_mode) for state, image_id in ids.items()}


def painted(paint: _Painter, names: str = "Normal Normal_pressed") -> dict[str, Image]:
    """A button's images for the states named."""
    return {name: paint(BUTTON_STATES[name]) for name in names.split()}


def plates(size: Size, names: str = "Normal Normal_pressed", paint: Paint = CRIMSON) -> dict[str, Image]:
    return painted(partial(chrome.plate, size, paint), names)


def icon_plates(
    size: Size, icon: Image, names: str = "Normal Normal_pressed", paint: Paint = SLATE
) -> dict[str, Image]:
    return painted(partial(chrome.icon_button, size, icon, paint), names)


def close_faces(size: Size) -> dict[str, Image]:
    return icon_plates(size, chrome.cross(min(*size, 23) - 3), paint=CRIMSON)


def close_button(
    element_id: int, name: str, rect: Box = (276, 0, 24, 25), edges: Edges = ALONG_TOP, **more: Any
) -> ElementSource:
    """Most of retail's are anchored along the top, though they are at the right."""
    return BUTTON(element_id, name, rect, states=close_faces(rect[2:]), edges=edges, **more)


def _caption_button(element_id: int, name: str, states: States = CLICK_ONLY, **more: Any) -> Base:
    return BUTTONS.add(IMAGE_BUTTON(element_id, name, _UNSIZED, default="Normal", states=states, **more))


def _centred_plate(size: Size, plate_size: Size, state: ButtonState) -> Image:
    return over(solid(size), chrome.plate(plate_size, CRIMSON, state))


def _arrow_faces(direction: Direction) -> States:
    def paint(state: ButtonState) -> Image:
        return over(solid((47, 44)), chrome.icon_button((36, 32), chrome.arrow(direction, 26), state=state))

    return {**painted(paint, "Normal Normal_rollover Ghosted"), **CLICK_ONLY}


def _medallion(state: ButtonState) -> Image:
    body = {"hover": "#8a2420", "pressed": "#521210"}.get(state, CRIMSON.body)
    layers = [(oval(105, 105, 84), paints.BRONZE), (oval(105, 105, 76), CRIMSON._replace(body=body, relief=9))]
    disc = draw(layers, (211, 211))
    return chrome.greyed(disc) if state == "ghosted" else disc


# fmt: off
def _large_button(element_id: int, name: str, size: Size, plate_size: Size, font: int, pressed_font: int) -> Base:
    """Only the plate in its middle takes clicks."""
    paint = partial(_centred_plate, size, plate_size)
    states = {"Normal": style(paint("normal")), "Normal_rollover": style(paint("hover"), font_colors=["#FFD24C"]),
              "Normal_pressed": style(paint("pressed"), fonts=[pressed_font], font_colors=[PALE_GOLD]),
              "Ghosted": style(paint("ghosted"), font_colors=["#A8966D"])}
    return BUTTONS.add(BUTTON(element_id, name, (0, 0, *size), states=states, default="Normal", passes=True,
                              hit_mask=paint("normal"), outline=True, rollover=True, **centred(font, "#FFB219")))


def _strip(element_id: int, name: str, x: int, width: int, edges: Edges) -> ElementSource:
    """A third of the red bar. Retail uses the bar at heights from 30 to 33, so the plate has clear rows round it."""
    def paint(state: ButtonState) -> Image:
        return cropped(_centred_plate((79, 33), (77, 26), state), (x, 0, width, 33))

    return FIELD(element_id, name, (x, 0, width, 32), edges=edges, states=painted(paint, " ".join(BUTTON_STATES)))


def _raise_button(element_id: int, name: str, icon: Image) -> Base:
    return BUTTONS.add(BUTTON(element_id, name, (0, 0, 30, 26), edges=STRETCH,
                              states=icon_plates((30, 26), icon, "Normal Ghosted")))


IMAGE_BUTTON = BUTTONS.add(BUTTON(0x1000047F, "button_image", _UNSIZED, default="Normal", states=CLICK_ONLY))
TEXT_BUTTON_11 = _caption_button(0x100002B9, "button_basefont12", **centred(FONT_11))
TEXT_BUTTON_14 = _caption_button(0x100002BA, "button_basefont14", **centred(FONT_14))
TEXT_BUTTON_16 = _caption_button(0x100002BB, "button_basefont16", **centred(FONT_16))
TEXT_BUTTON_18 = _caption_button(0x100002BC, "button_basefont18", **centred(FONT_18))
SANS_BUTTON_20 = _caption_button(0x100002CA, "button_sansfont20", **centred(SANS_20))
_RESTING, _SUNK = style(left_margin=0, top_margin=0), style(left_margin=1, top_margin=1)
SINKING_BUTTON = _caption_button(0x100002BD, "button_presseffect_basefont16",
    {"Normal": _RESTING, "Normal_pressed": _SUNK, "Highlight": _RESTING, "Highlight_pressed": _SUNK},
    **centred(FONT_16))
STEP_BUTTON = _caption_button(0x100002C1, "button_blank_hilite_stone30",
    {state: style(left_margin=0, top_margin=0, font_colors=[colour])
     for state, colour in (("Normal", "#956A4A"), ("Highlight", "#F5CD6A"))},
    boolean_button=True, **centred(FANCY_30, None))
# Stored as ghosted. Entering the default state is what enables it.
LINK_BUTTON = _caption_button(0x100002C5, "button_blank_3state_Tahoma20",
    colors_by_state(Normal="#FFF287", Normal_rollover=RED, Ghosted=WHITE),
    outline=True, ghosted=True, rollover=True, **centred(SANS_20, None))

_LARGE_CAPTION: Keywords = {"outline": True, "bottom_margin": 0, "rollover": True, **FLUSH_LEFT}
LEFT_ARROW = BUTTONS.add(
    BUTTON(0x100002C6, "Button_ArrowLeft", (0, 0, 47, 44), default="Normal", rollover=True,
           states=_arrow_faces("left")))
RIGHT_ARROW = BUTTONS.add(
    BUTTON(0x100002C7, "Button_ArrowRight", (0, 0, 47, 44), default="Normal", states=_arrow_faces("right"),
           **centred(FANCY_36, None, **_LARGE_CAPTION)))
FINISH_BUTTON = BUTTONS.add(
    IMAGE_BUTTON(0x100002C8, "Button_Finish", (0, 0, 97, 44), default="Normal", entry="Create",
                 states=colors_by_state(Normal="#66FF00", Normal_rollover=RED),
                 **centred(FANCY_42, None, **_LARGE_CAPTION)))

RED_BUTTON = BUTTONS.add(
    BUTTON(0x100002CD, "Button_RedBar", (0, 0, 79, 32),
        _strip(0x100002CE, "StripButtonLeft", 0, 32, ALONG_LEFT),
        _strip(0x100002CF, "StripButtonMiddle", 32, 15, STRETCH),
        _strip(0x100002D0, "StripButtonRight", 47, 32, ALONG_RIGHT),
        states={**passing(*BUTTON_STATES), "Normal_pressed": style(passes=True, outline=True)},
        edges=ALONG_TOP, default="Normal", passes=True, draw_after_children=True, rollover=True, min_width=65,
        one_line=True, **centred(FONT_18, **side_margins(7))))
LARGE_BUTTON = _large_button(0x100002D1, "Button_RedLarge_Shadow", (170, 99), (140, 42), SANS_20, SANS_18)
HUGE_BUTTON = _large_button(0x100002D2, "Button_RedHuge_Shadow", (254, 113), (210, 52), SANS_22, PRESSED_20)
OVAL_BUTTON = BUTTONS.add(
    BUTTON(0x100002D3, "Button_OvalSparkleBorder", (0, 0, 105, 55), default="Normal", passes=True, outline=True,
           states=painted(lambda state: over(solid((105, 55)), chrome.plate((90, 29), CRIMSON, state), at=(5, 8)),
                          " ".join(BUTTON_STATES)),
           rollover=True, **centred(FANCY_18)))
ENTER_BUTTON = BUTTONS.add(
    BUTTON(0x100002D9, "Button_CharManagement_EnterGame", _UNSIZED, hit_mask=_medallion("normal"),
        states={"Normal": style(_medallion("normal"), font_colors=[PALE_GOLD]),
                "Normal_rollover": style(_medallion("hover"), font_colors=[PALE_GOLD]),
                "Normal_pressed": style(_medallion("hover"), fonts=[FANCY_38], font_colors=["#C6B26D"]),
                "Ghosted": style(_medallion("ghosted"), font_colors=["#4C472D"])},
        outline=True, rollover=True, **centred(FANCY_40, PALE_GOLD)))
RAISE_BUTTON = _raise_button(0x100002DA, "Button_GreenTriangle", chrome.arrow("up", 26, paints.GREEN))
RAISE_10_BUTTON = _raise_button(0x100005EC, "Button_GreenTriangle_10", marks.lettering("+10", (26, 20), 13, "#8fe07a"))

_MORE_BELOW = Art(0x06005F0E, chrome.icon_button((16, 16), chrome.arrow("down"), CRIMSON))
UNREAD_MARKER = BUTTONS.add(
    BUTTON(0x10000527, "button_ChatLogNewNonVisibleTextIndicator", (0, 0, 16, 16), default="Ghosted",
        states={"Normal": style(_MORE_BELOW, hide=False), "Normal_pressed": style(_MORE_BELOW, hide=False),
                "Ghosted": style(hide=True)}))
