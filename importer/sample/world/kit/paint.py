"""Painting with numpy. A picture is a float array of rows, columns and channels, from 0 to 1, and it tiles."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Pixels = NDArray[np.floating[Any]]
_OVERSAMPLING = 3


def rgb(color: int) -> Pixels:
    return np.array([(color >> shift & 255) / 255 for shift in (16, 8, 0)])


def grid(size: int) -> tuple[Pixels, Pixels]:
    """The u and v of every pixel's centre."""
    steps = (np.arange(size) + 0.5) / size
    u, v = np.meshgrid(steps, steps)
    return u, v


def noise(size: int, seed: int, across: float, down: float = 0.0) -> Pixels:
    """Blotches with a spread of 1, about `across` by `down` of them to the picture."""
    waves = np.fft.fftfreq(size, 1 / size)
    spread = (waves[None, :] / across) ** 2 + (waves[:, None] / (down or across)) ** 2
    field = np.fft.ifft2(np.fft.fft2(np.random.RandomState(seed).randn(size, size)) / (1 + spread) ** 1.5).real
    return np.asarray((field - field.mean()) / field.std())


def ramp(value: Pixels, *colors: int) -> Pixels:
    """Maps 0 to 1 onto evenly spaced colours."""
    stops, table = np.linspace(0, 1, len(colors)), np.array([rgb(color) for color in colors])
    return np.stack([np.interp(value, stops, table[:, channel]) for channel in range(3)], axis=-1)


def step(value: Pixels, start: float, end: float) -> Pixels:
    """Eases from 0 at `start` to 1 at `end`."""
    t = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def over(below: Pixels, above: Pixels | int, cover: Pixels) -> Pixels:
    layer = rgb(above) if isinstance(above, int) else above
    return np.asarray(below + (layer - below) * cover[..., None])


def with_alpha(picture: Pixels, alpha: Pixels) -> Pixels:
    return np.dstack([picture, alpha])


def pebbles(size: int, seed: int, across: int, down: int = 0) -> tuple[Pixels, Pixels, Pixels]:
    """Irregular stones: the distance to the nearest joint, a tone for each stone, and the height within it."""
    down = down or across
    u, v = grid(size)
    x, y = u * across, v * down
    chance = np.random.RandomState(seed).rand(down, across, 3)
    found = []
    for row in (np.floor(y).astype(int) + offset for offset in (-1, 0, 1)):
        for column in (np.floor(x).astype(int) + offset for offset in (-1, 0, 1)):
            stone = chance[row % down, column % across]
            dx, dy = column + 0.1 + 0.8 * stone[..., 0] - x, row + 0.2 + 0.6 * stone[..., 1] - y
            found.append((np.hypot(dx, dy), stone[..., 2], dy))
    distances, tones, rises = (np.array(layers) for layers in zip(*found, strict=True))
    nearest, ordered = distances.argmin(axis=0)[None], np.sort(distances, axis=0)
    return ordered[1] - ordered[0], np.take_along_axis(tones, nearest, 0)[0], np.take_along_axis(rises, nearest, 0)[0]


def courses(size: int, seed: int, across: int, down: int) -> tuple[Pixels, Pixels, Pixels]:
    """Staggered rows of tiles or bricks: u and v within each, and a tone for each."""
    u, v = grid(size)
    row = (v * down).astype(int)
    x = u * across + row % 2 / 2
    return x % 1, v * down % 1, np.random.RandomState(seed).rand(down, across)[row, x.astype(int) % across]


class Pen:
    """Draws smooth shapes in u and v. `cover` says how much of each pixel was drawn on, and `tone` with what."""

    def __init__(self, size: int) -> None:
        self._size = size * _OVERSAMPLING
        self._image = Image.new("LA", (self._size, self._size))
        self._draw = ImageDraw.Draw(self._image)

    def oval(self, u: float, v: float, wide: float, high: float, tone: float = 1.0) -> "Pen":
        self._draw.ellipse(self._scaled(u - wide, v - high, u + wide, v + high), self._ink(tone))
        return self

    def line(self, width: float, *points: float, tone: float = 1.0) -> "Pen":
        self._draw.line(self._scaled(*points), self._ink(tone), max(1, round(width * self._size)), "curve")
        return self

    def patch(self, *points: float, tone: float = 1.0) -> "Pen":
        self._draw.polygon(self._scaled(*points), self._ink(tone))
        return self

    @property
    def cover(self) -> Pixels:
        return self._channel(1)

    @property
    def tone(self) -> Pixels:
        return self._channel(0)

    def _channel(self, index: int) -> Pixels:
        return np.asarray(np.asarray(self._image.reduce(_OVERSAMPLING))[..., index] / 255)

    def _scaled(self, *values: float) -> list[float]:
        return [value * self._size for value in values]

    @staticmethod
    def _ink(tone: float) -> tuple[int, int]:
        return round(255 * min(max(tone, 0), 1)), 255


Painter = Callable[[], Pixels]
