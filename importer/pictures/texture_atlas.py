"""The textures of a picture in one array, so that fragments of any material are sampled together."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from importer.scene.models.materials import Material

Array = NDArray[Any]
_LEVELS = 14


class TextureAtlas:
    """Holds only the mipmap levels that are asked for. Each has a border, repeated or clamped, for filtering."""

    def __init__(self) -> None:
        self._pictures: dict[Hashable, Image.Image] = {}
        self._levels: dict[Hashable, tuple[int, int, int, int]] = {}
        self._texels: Array = np.zeros(0, np.uint32)

    def choose(self, materials: Sequence[tuple[Material, bool]], looks: Array, uv_per_pixel: Array) -> Array:
        """Shape (4, triangles): the start, width and height of the level that suits each, and whether it repeats."""
        for material, _ in materials:
            if material.key not in self._pictures:
                self._pictures[material.key] = material.pixels()
        areas = np.array([np.prod(self._pictures[material.key].size) for material, _ in materials])
        levels = (np.log2(np.maximum(areas[looks] * uv_per_pixel, 1)) / 2).clip(0, _LEVELS - 1).astype(np.intp)
        wanted, chosen = np.unique(looks * _LEVELS + levels, return_inverse=True)
        added, end, rows = [self._texels], len(self._texels), []
        for look, level in (divmod(number, _LEVELS) for number in wanted.tolist()):
            material, wraps = materials[look]
            if (key := (material.key, wraps, level)) not in self._levels:
                # Band by band, since Pillow would otherwise weigh colours by an alpha that opaque surfaces ignore.
                bands = [np.asarray(band.reduce(1 << level)) for band in self._pictures[material.key].split()]
                texels = np.dstack(bands).view(np.uint32)[..., 0]
                self._levels[key] = end, texels.shape[1], texels.shape[0], wraps
                added.append((np.pad(texels, 1, "wrap") if wraps else np.pad(texels, 1, "edge")).ravel())
                end += len(added[-1])
            rows.append(self._levels[key])
        if len(added) > 1:
            self._texels = np.concatenate(added)
        return np.array(rows, np.int32).T.take(chosen, axis=1)

    def sample(self, textures: Array, u: Array, v: Array) -> Array:
        """Shape (4, n): RGBA from 0 to 255, filtered bilinearly. `textures` has a column of `choose` for each."""
        start, width, height, wraps = textures
        x, y = (
            np.where(wraps, along - np.floor(along), along.clip(0, 1)) * side.astype(np.float32) + 0.5
            for along, side in ((u, width), (v, height))
        )
        column, row = np.floor(x), np.floor(y)
        above = start + row.astype(np.int32) * (width + 2) + column.astype(np.int32)
        below = above + width + 2
        a, b, c, d = (
            self._texels.take(index, mode="clip").view(np.uint8).reshape(-1, 4).T.astype(np.float32, order="C")
            for index in (above, above + 1, below, below + 1)
        )
        x -= column
        a += (b - a) * x
        c += (d - c) * x
        blended: Array = a + (c - a) * (y - row)
        return blended
