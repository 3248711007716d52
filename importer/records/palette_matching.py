"""Turning a picture's colours into indices of a palette. Pillow's own quantiser stops at 256 colours."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from importer.codec import FieldError

_COLORS_AT_ONCE = 2048


def _channels(colors: NDArray[np.uint32]) -> NDArray[np.float32]:
    return colors.view(np.uint8).reshape(-1, 4).astype(np.float32)


def nearest_indices(image: Image, colors: Sequence[int], clipped: int) -> NDArray[np.intp]:
    """For each pixel, the first of the nearest 0xAARRGGBB `colors`. The first `clipped` stand for transparency."""
    if len(colors) <= clipped:
        raise FieldError("the palette has no colours to choose from")
    pixels = np.frombuffer(image.convert("RGBA").tobytes("raw", "BGRA"), "<u4")
    distinct, places = np.unique(pixels, return_inverse=True)
    wanted, offered = _channels(distinct), _channels(np.array(colors[clipped:], "<u4"))
    nearest = np.empty(len(wanted), np.intp)
    for start in range(0, len(wanted), _COLORS_AT_ONCE):
        # The squared distance, less the term that is the same for every choice.
        distances = (offered**2).sum(1) - 2 * wanted[start : start + _COLORS_AT_ONCE] @ offered.T
        nearest[start : start + _COLORS_AT_ONCE] = clipped + distances.argmin(1)
    if clipped:
        nearest[wanted[:, 3] < 128] = 0
    return nearest[places].reshape(image.height, image.width)
