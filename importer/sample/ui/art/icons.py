"""32×32 icons: items, emblems, the empty slots' silhouettes, and the layers that icons are composed from."""

from functools import cache

import numpy as np
from PIL import Image, ImageFilter

from importer.sample.ui.art import paints
from importer.sample.ui.art.apparel import APPAREL, dyed
from importer.sample.ui.art.canvas import glyph, grain, grid, halo, over, ramp, repainted, solid, tinted
from importer.sample.ui.art.chrome import bevel, recess
from importer.sample.ui.art.goods import GOODS, SYMBOLS

SIZE = (32, 32)
DRAWINGS = APPAREL | GOODS | SYMBOLS
_SILHOUETTE = paints.Paint("#2a2622", "#4a453c", "#7a705e")


@cache
def picture(name: str, side: int = 32, paint: paints.Paint | None = None) -> Image.Image:
    """A named drawing on a clear background, in its own colours or cast in one material."""
    return glyph(repainted(DRAWINGS[name], paint) if paint else DRAWINGS[name], side)


def item(name: str, dye: int | None = None) -> Image.Image:
    """An item's icon. Opaque pure white marks the rim that the client recolours, so it appears nowhere else."""
    drawn = picture(name) if dye is None else glyph(dyed(name, dye), SIZE[0])
    body = drawn.getchannel("A").point(lambda level: 255 * (level > 70))
    rim = body.filter(ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), 1))
    icon = tinted(rim, "#ffffff")
    icon.paste(over(solid(SIZE, "#0e0a07"), drawn), mask=body)
    return icon


def background(paint: paints.Paint, brightness: float = 0.36) -> Image.Image:
    """A tile that glows from its middle, to stand behind an icon."""
    x, y = grid(SIZE)
    levels = brightness * (1.45 - 1.25 * np.hypot(x - 0.45, y - 0.4)) + 0.012 * grain(SIZE, 5)
    return bevel(ramp(levels, "#08070a", paint.dark, paint.body, paint.light), "#ffffff28", "#000000b0")


def emblem(name: str, tint: str) -> Image.Image:
    return over(background(paints.TINTS[tint], 0.42), halo(picture(name, 28, paints.IVORY), "#000000", 1))


def effect(paint: paints.Paint) -> Image.Image:
    """The colours that replace an icon's white rim."""
    x, y = grid(SIZE)
    return ramp(0.5 + 0.4 * np.sin(9 * (x + y)), paint.body, paint.light)


def empty_slot(name: str | None = None, tint: paints.Paint | None = None) -> Image.Image:
    """A recessed cell, with the silhouette of what belongs in it."""
    if name is None:
        return recess(SIZE)
    paint = _SILHOUETTE._replace(light=tint.body, body=tint.dark) if tint else _SILHOUETTE
    lit = [layer for layer in DRAWINGS[name] if layer[1] != paints.GLINT]
    return over(recess(SIZE), glyph(repainted(lit, paint), 28))
