"""Stone, bronze and parchment: the surfaces, frames, buttons and bars that windows are made of.

The client tiles images and never scales them. An image for a resizable element must therefore tile without a seam, or
be uniform along the axis that grows.
"""

from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

from importer.sample.ui.art import paints
from importer.sample.ui.art.canvas import Size, as_mask, draw, grain, grid, over, ramp, solid, tinted
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.art.shapes import area, oval, stroke

ButtonState = Literal["normal", "hover", "pressed", "ghosted"]
Direction = Literal["up", "left", "down", "right"]

SLATE = Paint("#131316", "#35353a", "#77736c")
CHARCOAL = Paint("#050506", "#17171a", "#303034")
CRIMSON = Paint("#220607", "#6d1a18", "#c4614a")
AMBER = Paint("#2b1905", "#86591a", "#e8bd62")
BRONZE_RAIL = ("#0c0906", "#d8b878", "#96703a", "#573c1b", "#0c0906")
NARROW_RAIL = ("#0c0906", "#d8b878", "#573c1b", "#0c0906")
THIN_RAIL = ("#d8b878", "#6f5026", "#0c0906")
IRON_RAIL = ("#08090b", "#8f949b", "#565b63", "#30333a", "#08090b")


def stone(size: Size = (96, 96), brightness: float = 0.4, seed: int = 1) -> Image.Image:
    """Dark slate that tiles both ways."""
    relief = grain(size, seed + 100, 0.8)
    levels = brightness + 0.025 * grain(size, seed) + 0.06 * (relief - np.roll(relief, (1, 1), (0, 1)))
    return ramp(levels, "#08080a", "#232327", "#4c4a48")


def parchment(size: Size) -> Image.Image:
    """Paper that tiles both ways."""
    return ramp(0.56 + 0.05 * grain(size, 7, 0.8) + 0.025 * grain(size, 8, 4), "#b8985e", "#dcc898", "#f3e7c3")


def paper_edges(size: Size, sides: bool = True, ends: bool = True) -> Image.Image:
    """The browned edges of a sheet, to lay over parchment. Without its ends, it tiles downwards."""
    x, y = grid(size)
    across, down = np.minimum(x, 1 - x) * size[0], np.minimum(y, 1 - y) * size[1]
    burn = np.maximum(sides * np.exp(-across / 6), ends * np.exp(-down / 6)) * (0.75 + 0.15 * grain(size, 9))
    return tinted(as_mask(burn), "#4a2f14")


def bevel(picture: Image.Image, light: str, dark: str, inset: int = 0) -> Image.Image:
    """A one-pixel edge, ``light`` above and to the left, ``dark`` below and to the right."""
    edge = solid(picture.size)
    right, bottom = picture.width - 1 - inset, picture.height - 1 - inset
    pen = ImageDraw.Draw(edge)
    pen.line([(inset, bottom), (inset, inset), (right, inset)], light)
    pen.line([(inset, bottom), (right, bottom), (right, inset)], dark)
    return over(picture, edge)


def framed(picture: Image.Image, rail: tuple[str, ...] = BRONZE_RAIL) -> Image.Image:
    """A rail round a picture of fixed size."""
    for inset, (light, dark) in enumerate(zip(rail, reversed(rail), strict=True)):
        picture = bevel(picture, light, dark, inset)
    return picture


def rail(colours: tuple[str, ...] = BRONZE_RAIL, upright: bool = False) -> Image.Image:
    """A length of moulding, one pixel thick for each colour."""
    strip = solid((16, len(colours)))
    for row, colour in enumerate(colours):
        strip.paste(colour, (0, row, 16, row + 1))
    return strip.transpose(Image.Transpose.TRANSPOSE) if upright else strip


def stud(paint: Paint = paints.GOLD) -> Image.Image:
    """The 5×5 block where two rails meet."""
    block = bevel(bevel(solid((5, 5), paint.body), paint.dark, "#0c0906"), paint.light, paint.dark, 1)
    return bevel(block, "#0c0906", "#0c0906")


def recess(size: Size) -> Image.Image:
    """A recessed box for an icon, a list or an entry."""
    _, y = grid(size)
    floor = ramp(0.3 + 0.35 * y + 0.03 * grain(size, 3, 2), "#050506", "#1f1e20")
    return bevel(bevel(floor, "#000000", "#6b5a3c"), "#00000090", "#00000050", 1)


def plate(size: Size, paint: Paint = SLATE, state: ButtonState = "normal") -> Image.Image:
    """A bronze-edged button face. It is the same all along its width, so it can be cut in three and stretched."""
    _, y = grid(size)
    levels = 0.22 + 0.2 * y if state == "pressed" else 0.64 - 0.36 * y + 0.13 * (state == "hover")
    face = ramp(levels, paint.dark, paint.body, paint.light)
    if state == "pressed":
        face = bevel(face, "#4a3417", "#a5834a", 1)
    else:
        face = bevel(face, "#f0d59a" if state == "hover" else "#bf9c5d", "#5c411d", 1)
    face = bevel(face, "#0a0806", "#0a0806")
    return greyed(face) if state == "ghosted" else face


def greyed(picture: Image.Image) -> Image.Image:
    return ImageEnhance.Brightness(ImageEnhance.Color(picture).enhance(0.1)).enhance(0.6)


def icon_button(size: Size, face: Image.Image, paint: Paint = SLATE, state: ButtonState = "normal") -> Image.Image:
    """A button with a picture on it, which sinks a pixel when pressed."""
    sunk = state == "pressed"
    at = ((size[0] - face.width) // 2 + sunk, (size[1] - face.height) // 2 + sunk)
    return over(plate(size, paint, state), greyed(face) if state == "ghosted" else face, at=at)


def arrow(direction: Direction, side: int = 16, paint: Paint = paints.GOLD) -> Image.Image:
    head = area("16,9 24,21 8,21").turned({"up": 0, "right": 90, "down": 180, "left": 270}[direction])
    return draw([(head, paint)], (side, side), side / 32)


def cross(side: int, paint: Paint = paints.GOLD) -> Image.Image:
    return draw([(stroke("10,10 22,22; 22,10 10,22", 4), paint)], (side, side), side / 32)


def lamp(lit: Paint | None, side: int = 13) -> Image.Image:
    """A round check box."""
    glass = (lit or Paint("#000000", "#17171a", "#3a3a40"))._replace(relief=4)
    return draw([(oval(16, 16, 14.5), paints.BRONZE), (oval(16, 16, 9.5), glass)], (side, side), side / 32)


def gauge(size: Size, paint: Paint, full: bool = True) -> Image.Image:
    """A glass gauge lying on its side, the same all along its length but for its ends."""
    _, y = grid(size)
    gloss = 0.52 - 0.36 * y + 0.3 * np.exp(-(((y - 0.22) / 0.13) ** 2)) + 0.1 * np.exp(-(((y - 0.88) / 0.08) ** 2))
    glass = ramp(gloss, paint.dark, paint.body, paint.light) if full else ramp(0.25 + 0.6 * y, "#030304", paint.dark)
    return bevel(glass, "#050404", "#050404")


def thirds(picture: Image.Image, cap: int) -> tuple[Image.Image, Image.Image, Image.Image]:
    """The left cap, the middle and the right cap of a picture."""
    width, height = picture.size
    left, middle, right = (0, cap), (cap, width - cap), (width - cap, width)
    return (
        picture.crop((left[0], 0, left[1], height)),
        picture.crop((middle[0], 0, middle[1], height)),
        picture.crop((right[0], 0, right[1], height)),
    )


def title_bar(size: Size) -> Image.Image:
    """A crimson band with a bronze rail beneath, the same all along its width."""
    _, y = grid(size)
    band = ramp(0.5 - 0.42 * y, CRIMSON.dark, CRIMSON.body, CRIMSON.light)
    return over(band, rail(THIN_RAIL).resize((size[0], 3)), at=(0, size[1] - 3))
