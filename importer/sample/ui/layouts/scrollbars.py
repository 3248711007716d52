"""The scrollbar and slider bases."""

from typing import Any

from PIL.Image import Image, Transpose

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import Size, draw, grid, over, ramp, solid
from importer.sample.ui.art.chrome import AMBER, Direction, Mood
from importer.sample.ui.art.shapes import area
from importer.sample.ui.layouts.buttons import MOODS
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
    PASS,
    SCROLLBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Art,
    Edges,
    ElementSource,
    LayoutSource,
)

SCROLLBARS = LayoutSource(0x2100003E)
_STATES = ("Normal", "Normal_rollover", "Normal_pressed")
_REPEATS: dict[str, Any] = {"hot_button": True, "hot_click_first_interval": 0.5, "hot_click_interval": 0.1}
_BAR: dict[str, Any] = {"proportional": True, "scrollbar_smooth_movement": True, "min_widget_size": 16}
_TRACK = ramp(grid((16, 16))[1], "#000000", "#0c0c0e", "#141417", "#19191c", "#1c1c1f", "#2e2a24")


def _states(pictures: list[Image], first_id: int | None, draw_mode: int) -> dict[str, Art | Image]:
    return {
        state: Art(first_id + place, picture, draw_mode) if first_id else picture
        for place, (state, picture) in enumerate(zip(_STATES, pictures, strict=True))
    }


def _thumb_third(third: int, upright: bool, first_id: int | None = None) -> dict[str, Art | Image]:
    pictures = [chrome.thirds(chrome.plate((16, 16), AMBER, MOODS[state]), 3)[third] for state in _STATES]
    return _states([p.transpose(Transpose.TRANSPOSE) if upright else p for p in pictures], first_id, BLEND)


def _thumb(*thirds: ElementSource) -> ElementSource:
    states = dict.fromkeys(_STATES, PASS)
    return BUTTON(1, "", (None, None, 16, 16), *thirds, states=states, default="Normal", z=0, rollover=True)


def _arrow(
    element_id: int, way: Direction, at: tuple[int, int], edges: Edges, first_id: int | None = None
) -> ElementSource:
    moods: list[Mood] = [MOODS[state] for state in _STATES]
    states = _states([chrome.faced((16, 16), chrome.arrow(way), mood=mood) for mood in moods], first_id, COPY)
    return BUTTON(
        element_id, f"ScrollBar_{way.title()}", (*at, 16, 16),
        states=states, default="Normal", edges=edges, z=0, rollover=True, **_REPEATS,
    )  # fmt: skip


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
        increment_button=0x10000072, decrement_button=0x10000071, hide_when_disabled=True, **_BAR))

H_SCROLLBAR = SCROLLBARS.add(
    SCROLLBAR(0x1000036D, "HScrollbar_16", (0, 0, 48, 16),
        _thumb(
            FIELD(0x10000369, "widget_left_field", (0, 0, 3, 16), edges=ALONG_LEFT, states=_thumb_third(0, False)),
            FIELD(0x10000365, "widget_mid_field", (3, 0, 10, 16), edges=STRETCH, states=_thumb_third(1, False)),
            FIELD(0x1000036A, "widget_right_field", (13, 0, 3, 16), edges=ALONG_RIGHT, states=_thumb_third(2, False))),
        _arrow(0x1000036C, "left", (0, 0), TOP_LEFT),
        _arrow(0x1000036B, "right", (32, 0), TOP_RIGHT),
        image=_TRACK, scrollbar_horizontal=True, increment_button=0x1000036C, decrement_button=0x1000036B, **_BAR))
# fmt: on


def groove(size: Size) -> Image:
    """A slider's track."""
    return over(solid(size), chrome.rail(("#000000", "#0c0c0e", "#19191c", "#6b5a3c")).resize((size[0], 4)))


def knob(size: Size) -> Image:
    """A slider's handle."""
    width, height = size
    return draw(
        [(area(f"{width / 2},1 {width - 2},{height / 2} {width / 2},{height - 1} 2,{height / 2}"), paints.GOLD)], size
    )


SLIDER = SCROLLBARS.add(
    SCROLLBAR(
        0x1000036E, "OptionSliderTemplate", (0, 0, 100, 14), FIELD(1, "", (0, 0, 16, 14), image=knob((16, 14))),
        image=groove((16, 14)), scrollbar_horizontal=True, move_to_touched_position=True,
    )
)  # fmt: skip
