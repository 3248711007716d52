"""Paints shapes as lit, rounded solids, and makes the grain and gradients that go behind them."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from importer.sample.ui.art.paints import Paint, rgb
from importer.sample.ui.art.shapes import Outline, Point, View

Layer = tuple[Outline, Paint]
Drawing = Sequence[Layer]
Size = tuple[int, int]
Levels = NDArray[np.floating]

_OVERSAMPLE = 4
_OUTLINE = (14, 10, 7)


def as_mask(levels: Levels) -> Image.Image:
    return Image.fromarray((np.clip(levels, 0, 1) * 255).astype(np.uint8))


def ramp(levels: Levels, *colours: str) -> Image.Image:
    """Turn levels from 0 to 1 into evenly spaced colours."""
    stops = np.linspace(0, 255, len(colours))
    table = np.stack([np.interp(np.arange(256), stops, channel) for channel in zip(*map(rgb, colours), strict=True)], 1)
    image = as_mask(levels)
    image.putpalette(table.round().astype(np.uint8).tobytes())
    return image.convert("RGBA")


def grain(size: Size, seed: int, roughness: float = 1.0) -> Levels:
    """Noise about zero, of unit spread, that tiles without a seam. A lower roughness gives softer clouds."""
    width, height = size
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width)[None, :])
    frequency[0, 0] = np.inf
    spectrum = np.fft.rfft2(np.random.RandomState(seed).standard_normal((height, width)))
    noise = np.fft.irfft2(spectrum * frequency ** (-1 / roughness), (height, width))
    return np.asarray(noise / noise.std())


def grid(size: Size) -> tuple[Levels, Levels]:
    """The x and y of each pixel's centre, from 0 to 1."""
    x, y = np.meshgrid((np.arange(size[0]) + 0.5) / size[0], (np.arange(size[1]) + 0.5) / size[1])
    return x, y


def solid(size: Size, colour: str = "#00000000") -> Image.Image:
    return Image.new("RGBA", size, colour)


def tinted(mask: Image.Image, colour: str, opacity: float = 1) -> Image.Image:
    image = solid(mask.size, colour)
    image.putalpha(mask.point(lambda level: min(255, round(level * opacity))))
    return image


def over(background: Image.Image, *pictures: Image.Image, at: tuple[int, int] | None = None) -> Image.Image:
    """A copy of the background with pictures laid on it, in the middle unless told where."""
    result = background.convert("RGBA")
    for picture in pictures:
        centred = ((background.width - picture.width) // 2, (background.height - picture.height) // 2)
        result.alpha_composite(picture, at or centred)
    return result


def halo(picture: Image.Image, colour: str, radius: float, strength: float = 1.5) -> Image.Image:
    """The picture over a glow or shadow of its own shape."""
    blurred = picture.getchannel("A").filter(ImageFilter.GaussianBlur(radius))
    return over(tinted(blurred, colour, strength), picture)


def emboss(mask: Image.Image, paint: Paint, unit: float) -> Image.Image:
    """Light a mask from the upper left as if it were a rounded solid. ``unit`` is the pixels in one shape unit."""
    if not paint.relief:
        return tinted(mask, paint.body)
    radius = paint.relief * unit
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    height = np.asarray(mask.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255
    slope_y, slope_x = np.gradient(height)
    across = (np.arange(mask.width, dtype=np.float32) - left) / (right - left) - 0.5
    down = (np.arange(mask.height, dtype=np.float32) - top) / (bottom - top) - 0.5
    light = 0.53 + radius * (0.75 * slope_x + 0.95 * slope_y) - 0.2 * across[None, :] - 0.22 * down[:, None]
    image = ramp(light, paint.dark, paint.body, paint.light)
    image.putalpha(mask)
    return image


def draw(drawing: Iterable[Layer], size: Size, scale: float = 1, origin: Point = (0, 0)) -> Image.Image:
    """Paint layers, first at the back, on a clear picture."""
    large = (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE)
    view = View(large, scale * _OVERSAMPLE, (origin[0] * _OVERSAMPLE, origin[1] * _OVERSAMPLE))
    picture = Image.new("RGBA", large)
    for shape, paint in drawing:
        mask = shape.mask(view)
        if paint.outlined:
            edge = Image.new("RGBA", large, _OUTLINE)
            edge.putalpha(mask.filter(ImageFilter.BoxBlur(2)).point(lambda level: min(200, level * 4)))
            picture.alpha_composite(edge)
        picture.alpha_composite(emboss(mask, paint, view.scale))
    return picture.reduce(_OVERSAMPLE)


def glyph(drawing: Iterable[Layer], side: int = 32) -> Image.Image:
    """Paint a drawing made for a 32-unit square at any size."""
    return draw(drawing, (side, side), side / 32)


def repainted(drawing: Iterable[Layer], paint: Paint) -> Drawing:
    """The same drawing cast in one material, keeping its inked lines."""
    return [(shape, paint if old.relief else old) for shape, old in drawing]
