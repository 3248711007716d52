"""The scrollbar and slider bases."""

from PIL.Image import Image, Transpose

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import Size, draw, grid, over, ramp, solid
from importer.sample.ui.art.chrome import AMBER, Direction
from importer.sample.ui.art.shapes import area
from importer.sample.ui.layouts.buttons import icon_plates, plates
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    BOTTOM_RIGHT,
    BUTTON,
    COPY,
    FIELD,
    SCROLLBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Art,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
)

SCROLLBARS = LayoutSource(0x2100003E)
ARROW_STATES = "Normal Normal_rollover Normal_pressed"
ARROW: Keywords = {
    "default": "Normal",
    "rollover": True,
    "hot_button": True,
    "hot_click_first_interval": 0.5,
    "hot_click_interval": 0.1,
}
"""A scrollbar's arrow, which repeats while it is held."""
SLIDING: Keywords = {
    "scrollbar_position": 0.5,
    "stops_dont_include_endpoints": False,
    "proportional": False,
    "scrollbar_smooth_movement": True,
}
HORIZONTAL_SLIDER: Keywords = {**SLIDING, "scrollbar_horizontal": True, "move_to_touched_position": True}
_STATES = ARROW_STATES.split()
_BAR: Keywords = {
    "proportional": True,
    "scrollbar_smooth_movement": True,
    "min_widget_size": 16,
    "hide_when_disabled": True,
}
_TRACK = ramp(grid((16, 16))[1], "#000000", "#0c0c0e", "#141417", "#19191c", "#1c1c1f", "#2e2a24")


def _states(pictures: list[Image], first_id: int, draw_mode: int) -> dict[str, Art]:
    return {state: Art(first_id + index, pictures[index], draw_mode) for index, state in enumerate(_STATES)}


def _thumb_third(third: int, upright: bool, first_id: int) -> dict[str, Art]:
    pictures = [chrome.thirds(plate, 3)[third] for plate in plates((16, 16), ARROW_STATES, AMBER).values()]
    return _states([p.transpose(Transpose.TRANSPOSE) if upright else p for p in pictures], first_id, BLEND)


def _thumb(*thirds: ElementSource) -> ElementSource:
    return BUTTON(1, "", (None, None, 16, 16), *thirds, states=passing(*_STATES), default="Normal", z=0, rollover=True)


def _arrow(element_id: int, way: Direction, at: tuple[int, int], edges: Edges, first_id: int) -> ElementSource:
    states = _states(list(icon_plates((16, 16), chrome.arrow(way), ARROW_STATES).values()), first_id, COPY)
    return BUTTON(element_id, f"ScrollBar_{way.title()}", (*at, 16, 16), states=states, edges=edges, z=0, **ARROW)


def groove(size: Size) -> Image:
    """A slider's track."""
    return over(solid(size), chrome.rail(("#000000", "#0c0c0e", "#19191c", "#6b5a3c")).resize((size[0], 4)))


def knob(size: Size) -> Image:
    """A slider's thumb."""
    width, height = size
    outline = area(f"{width / 2},1 {width - 2},{height / 2} {width / 2},{height - 1} 2,{height / 2}")
    return draw([(outline, paints.GOLD)], size)


# fmt: off
# As in retail, the arrows are stored the wrong way round: the scrollbar moves each to its own end.
V_SCROLLBAR = SCROLLBARS.add(
    SCROLLBAR(0x10000367, "VScrollbar_16", (0, 0, 16, 48),
        _thumb(
            FIELD(0x10000364, "widget_top_field", (0, 0, 16, 3), z=0, edges=ALONG_TOP,
                  states=_thumb_third(0, True, 0x06004C60)),
            FIELD(0x10000365, "widget_mid_field", (0, 3, 16, 10), z=0, edges=STRETCH,
                  states=_thumb_third(1, True, 0x06004C63)),
            FIELD(0x10000366, "widget_bottom_field", (0, 13, 16, 3), z=0, edges=ALONG_BOTTOM,
                  states=_thumb_third(2, True, 0x06004C66))),
        _arrow(0x10000071, "down", (0, 0), TOP_RIGHT, 0x06004C69),
        _arrow(0x10000072, "up", (0, 32), BOTTOM_RIGHT, 0x06004C6C),
        image=Art(0x06004C5F, _TRACK.transpose(Transpose.TRANSPOSE), BLEND),
        increment_button=0x10000072, decrement_button=0x10000071, **_BAR))

H_SCROLLBAR = SCROLLBARS.add(
    SCROLLBAR(0x1000036D, "HScrollbar_16", (0, 0, 48, 16),
        _thumb(
            FIELD(0x10000369, "widget_left_field", (0, 0, 3, 16), edges=ALONG_LEFT,
                  states=_thumb_third(0, False, 0x06004C80)),
            FIELD(0x10000365, "widget_mid_field", (3, 0, 10, 16), edges=STRETCH,
                  states=_thumb_third(1, False, 0x06004C83)),
            FIELD(0x1000036A, "widget_right_field", (13, 0, 3, 16), edges=ALONG_RIGHT,
                  states=_thumb_third(2, False, 0x06004C86))),
        _arrow(0x1000036B, "right", (32, 0), TOP_RIGHT, 0x06004C89),
        _arrow(0x1000036C, "left", (0, 0), TOP_LEFT, 0x06004C8C),
        image=Art(0x06004C7F, _TRACK, BLEND), scrollbar_horizontal=True, increment_button=0x1000036C,
        decrement_button=0x1000036B, **_BAR))

OPTION_SLIDER = SCROLLBARS.add(
    game_class(0x37)(0x1000036E, "OptionSliderTemplate", (0, 0, 120, 12),
        BUTTON(1, "", (0, 0, 7, 12), image=chrome.plate((7, 12), AMBER, "hover")),
        image=groove((16, 12)), edges=TOP_LEFT, **HORIZONTAL_SLIDER))
