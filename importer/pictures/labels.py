"""Lettering on pictures."""

from functools import cache

from PIL import ImageDraw, ImageFont

BACKDROP = (64, 71, 84)
INK = (236, 238, 242)
SHADOW = (16, 18, 24)


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def label(draw: ImageDraw.ImageDraw, at: tuple[float, float], text: str, size: int = 12, anchor: str = "la") -> None:
    """Outlined, so that it can be read on any ground."""
    draw.text(at, text, INK, font(size), anchor, stroke_width=max(size // 9, 1), stroke_fill=SHADOW)


def round_step(least: float) -> float:
    """The first of …, 0.5, 1, 2, 5, 10, … that is at least `least`."""
    return next(step for power in range(-2, 9) for digit in (1, 2, 5) if (step := digit * 10.0**power) >= least)
