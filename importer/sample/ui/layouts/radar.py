"""The radar disc, its compass letters, and the coordinates beneath it."""

import numpy as np
from PIL.Image import Image

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import draw, glyph, grid, over, ramp, solid
from importer.sample.ui.art.paints import Paint, flat
from importer.sample.ui.art.shapes import Outline, box, hoop, oval, stroke, symmetric
from importer.sample.ui.layouts.buttons import IMAGE_BUTTON
from importer.sample.ui.layouts.text_styles import BASEFONT_18
from importer.sample.ui.layouts.tooltips import NAME_TIP
from importer.sample.ui.layouts.vitals import DETAIL_STATES
from importer.sample.ui.vocabulary import (
    BLEND,
    DRAGBAR,
    FIELD,
    OWN_SURFACE,
    STRETCH,
    Art,
    ElementSource,
    LayoutSource,
    game_class,
)

RADAR = LayoutSource(0x21000074, "classic_floatyradar")
_DISC = (120, 120)


def _disc() -> Image:
    x, y = grid(_DISC)
    glass = ramp(1 - 2.2 * np.hypot(x - 0.5, y - 0.45), "#04070a", "#0d1c24", "#173240")
    glass.putalpha(draw([(oval(60, 60, 56), paints.INK)], _DISC).getchannel("A"))
    rings = hoop(60, 60, 17, 0.5) | hoop(60, 60, 34, 0.5) | stroke("60,60 27,20; 60,60 93,20", 0.5)
    dial = Paint("#0c0c0e", "#26262a", "#55534e")
    bezel = [(hoop(60, 60, 59, 9), dial), (hoop(60, 60, 59.5, 1.6) | hoop(60, 60, 50.5, 1.4), paints.BRONZE)]
    return over(glass, draw([(rings, flat("#2f5666")), *bezel], _DISC))


def _round_button(sign: Outline) -> Image:
    layers = [(oval(16, 16, 15), paints.BRONZE), (oval(16, 16, 12), chrome.SLATE), (sign, paints.GOLD)]
    return over(solid((27, 27)), glyph(layers, 18))


def _letter(element_id: int, name: str, x: int, y: int, image_id: int) -> ElementSource:
    picture = marks.lettering(name[0], (10, 9), 9, "#ff9b85" if name == "North" else "#f0d59a")
    return FIELD(element_id, f"Radar{name}", (x, y, 10, 9), image=Art(image_id, picture, BLEND))


_LOCK_BODY = box(10, 15, 22, 24, 1)
_LOCKED = _round_button(_LOCK_BODY | stroke("12.5,15 12.5,12 ~16,6 19.5,12 19.5,15", 2))
_UNLOCKED = _round_button(_LOCK_BODY | stroke("12.5,15 12.5,10 ~16,4 19.5,10", 2))
_HANDLE = _round_button(symmetric("16,6 19.5,11 17,11 17,16").repeated(4))

# fmt: off
RADAR_WINDOW = RADAR.add(
    game_class(0x10)(0x100006D3, "RootFloatyRadar_Field", (0, 0, 120, 140),
        BASEFONT_18(0x1000003E, "RadarCoords", (0, 120, 120, 18),
                    image=Art(0x06004CC0, chrome.plate((120, 18), state="pressed"))),
        FIELD(0x1000003F, "RadarImage", (0, 0, *_DISC), image=Art(0x06004CC1, _disc())),
        IMAGE_BUTTON(0x10000619, "LockUI", (6, 6, 27, 27),
                     states={"LockedUI": Art(0x060074B7, _LOCKED, BLEND),
                             "UnlockedUI": Art(0x060074B8, _UNLOCKED, BLEND)}),
        DRAGBAR(0x100006A3, "RadarDrag", (87, 6, 27, 27), image=Art(0x060074C9, _HANDLE, BLEND)),
        _letter(0x10000040, "North", 55, 1, 0x060011FB),
        _letter(0x10000041, "East", 110, 55, 0x06001938),
        _letter(0x10000042, "South", 55, 110, 0x0600193A),
        _letter(0x10000043, "West", 0, 55, 0x0600193C),
        edges=STRETCH, object_mode=OWN_SURFACE, should_erase_background=True, tooltip_id=NAME_TIP,
        tooltip_layout=NAME_TIP, radius=50, center_point={"x": 60, "y": 60}, combined_coords_field=0x1000003E,
        north_token=0x10000040, east_token=0x10000041, south_token=0x10000042, west_token=0x10000043,
        window_id=14, passes=True, states=DETAIL_STATES))
