"""The health, stamina and mana bars, stacked and side by side."""

from PIL.Image import Image

from importer.records.strings import string_key
from importer.sample.ui.art import chrome, icons, paints
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.layouts.frames import window_border
from importer.sample.ui.layouts.text_styles import BASEFONT_16
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    FIELD,
    METER,
    PASS,
    STRETCH,
    Art,
    Caption,
    Edges,
    ElementSource,
    LayoutSource,
    Rect,
    game_class,
    style,
)

VITALS = LayoutSource(0x2100006C, "classic_floatyvitals")
SIDE_VITALS = LayoutSource(0x21000075, "classic_floatysidevitals")
BAR_LABEL = Caption(string_key("ID_Vitals_VitalBarLabel"), "{CUR}/{MAX}")
DETAIL_STATES = {"HideDetail": PASS, "ShowDetail": PASS}
_BAR = (0, 0, 150, 16)
STAMINA_PAINT = paints.Paint("#3d2603", "#a87410", "#ffe28a")
_METERS = (
    ("Health", 0x100000E6, 0x100000EB, paints.RED, "heart", 18),
    ("Stamina", 0x100000EC, 0x100000ED, STAMINA_PAINT, "bolt", 85),
    ("Mana", 0x100000EE, 0x100000EF, paints.BLUE, "star", 100),
)

# fmt: off


def _layer(element_id: int, name: str, gauge: Image, first_id: int, emblem: Art, emblem_rect: Rect) -> ElementSource:
    """A bar's back or its fill: three slices, and the emblem that ShowDetail shows in place of the numbers."""
    left, middle, right = (Art(first_id + index, third) for index, third in enumerate(chrome.thirds(gauge, 10)))
    return FIELD(element_id, name, _BAR,
        FIELD(0x100000E8, "left", (0, 0, 10, 16), image=left, edges=ALONG_LEFT),
        FIELD(0x100000E9, "middle", (10, 0, 130, 16), image=middle, edges=STRETCH),
        FIELD(0x100000EA, "right", (140, 0, 10, 16), image=right, edges=ALONG_RIGHT),
        FIELD(0x100004A9, "detail", emblem_rect, edges=(3, 1, 3, 1), states={"HideDetail": None, "ShowDetail": emblem}),
        edges=STRETCH, passes=True, states=DETAIL_STATES)


def _meter(row: int, at: tuple[int, int], edges: Edges) -> ElementSource:
    name, meter_id, label_id, paint, symbol, width = _METERS[row]
    slices, emblems, x = 0x0600747E + 6 * row, 0x06007490 + 2 * row, (150 - width) // 2
    dull, bright = (over(solid((width, 16)), icons.picture(symbol, 16, cast)) for cast in (paints.IRON, paints.IVORY))
    # Retail's stamina emblem overhangs its bar.
    fill_height = 28 if name == "Stamina" else 16
    return METER(meter_id, f"{name}Meter", (*at, 150, 16),
        _layer(0x100000E7, "meter_background", chrome.gauge((30, 16), paint, full=False), slices,
               Art(emblems, dull, BLEND), (x, 0, width, 16)),
        _layer(2, "", chrome.gauge((30, 16), paint), slices + 3,
               Art(emblems + 1, bright, BLEND), (x, 0, width, fill_height)),
        BASEFONT_16(label_id, f"Player{name}Label", _BAR, edges=STRETCH,
                    states={"HideDetail": style(hide=False), "ShowDetail": style(hide=True)}),
        edges=edges, passes=True, states=DETAIL_STATES)


VITALS_WINDOW = VITALS.add(
    game_class(0x4D)(0x100005F9, "RootFloatyVitals_Field", (0, 0, 160, 58),
        *window_border(0x10000633, "Vitals", (160, 58), "left right"),
        *(_meter(row, (5, 5 + 16 * row), STRETCH) for row in range(3)),
        edges=ALONG_TOP, passes=True, states=DETAIL_STATES, min_width=160, max_width=610, min_height=58, max_height=58))

SIDE_VITALS_WINDOW = SIDE_VITALS.add(
    game_class(0x56)(0x100006D4, "RootFloatySideVitals_Field", (0, 0, 460, 26),
        *window_border(0x100006D6, "SideVitals", (460, 26), "left right"),
        _meter(0, (5, 5), (1, 1, 4, 1)),
        _meter(1, (155, 5), (4, 1, 4, 1)),
        _meter(2, (305, 5), (4, 1, 1, 1)),
        edges=ALONG_TOP, passes=True, states=DETAIL_STATES, min_width=360, max_width=3000, min_height=26,
        max_height=26))
