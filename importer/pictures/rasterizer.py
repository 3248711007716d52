"""Draws placed models in parallel projection with numpy, so that a picture needs no graphics driver.

Triangles are cut into spans and spans into fragments, a band of rows at a time. Of the solid fragments only the
nearest in each pixel is shaded; the see-through ones in front of it are then blended in order of depth.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from importer.errors import AcdreamError
from importer.pictures.texture_atlas import TextureAtlas
from importer.scene import vectors
from importer.scene.animation.poses import matrices_of
from importer.scene.assembly import PlacedModel
from importer.scene.limits import FARTHEST
from importer.scene.models.materials import CLIP_THRESHOLD, Blend, Material
from importer.scene.models.meshes import Facing
from importer.scene.models.models import Piece
from importer.scene.models.parts import ModelPart

Array = NDArray[Any]
Colour = tuple[int, int, int]

MAX_SIDE = 8192
_SMOOTHED_SIDE = 2048  # Up to this, a picture is drawn at twice its size and reduced.
_BAND_FRAGMENTS = 1 << 16  # Few enough to stay in the processor's cache.
_MOST_PIXELS = 100_000_000
_MARGIN = 1.06
_AMBIENT = 0.55
#: Along the view's right, up and ahead.
_KEY_LIGHT = np.array([-0.3, 0.35, -0.45])
# The columns of a corner, then of a triangle's planes, which interpolate all but its first two.
_X, _Y = 0, 1
_DEPTH, _U, _V, _LIGHT = range(4)


class Triangles(NamedTuple):
    corners: Array
    """Shape (n, 3, 6): metres right, up and ahead, then u, v and light."""
    looks: Array
    """For each triangle, an index into `materials`."""
    opacities: Array
    materials: list[tuple[Material, bool]]
    """Each with whether its texture repeats."""


class Framing(NamedTuple):
    """What a picture shows: its centre, in metres right and up, and the size of its pixels."""

    right: float
    up: float
    metres_per_pixel: float


def check_size(size: tuple[int, int]) -> None:
    if not 0 < min(size) <= max(size) <= MAX_SIDE:
        raise AcdreamError(f"A picture must be 1 to {MAX_SIDE} pixels each way, not {size[0]}x{size[1]}")


def project(models: Iterable[PlacedModel], heading: float, pitch: float) -> Triangles:
    """The triangles that face someone who looks towards `heading`, and `pitch` degrees down."""
    orientation = vectors.from_heading(heading, -pitch)
    axes = np.array([vectors.rotate(orientation, axis) for axis in (vectors.RIGHT, vectors.UP, vectors.FORWARD)])
    copies: dict[int, tuple[Piece, list[ModelPart], list[float]]] = {}
    for model in models:
        for part in model.parts:
            frame = part.frame.within(model.origin, model.rotation, model.scale)
            for piece in part.pieces:
                _, frames, opacities = copies.setdefault(id(piece), (piece, [], []))
                frames.append(_facing(frame, piece.level.facing, orientation, heading))
                opacities.append(model.opacity * piece.material.opacity)
    batches = [(np.zeros((0, 3, 6), np.float32), np.zeros(0, np.intp), np.zeros(0, np.float32))]
    with np.errstate(all="ignore"):  # What a damaged number spoils is dropped below.
        for look, (piece, frames, opacities) in enumerate(copies.values()):
            placed = axes @ matrices_of(frames)
            rows, turns = piece.patch.vertices, placed[:, :, :3].transpose(0, 2, 1)
            points, normals = rows[:, :3] @ turns + placed[:, None, :, 3], rows[:, 3:6] @ turns
            lit = np.maximum(normals @ _KEY_LIGHT / (np.linalg.norm(normals, axis=2) + 1e-9), 0)
            light = np.clip(np.nan_to_num(_AMBIENT + lit + piece.material.luminosity), 0, 1)
            uvs = np.broadcast_to(rows[:, 6:], (*light.shape, 2))
            corners = np.dstack([points, uvs, light]).astype(np.float32)[:, piece.patch.indices].reshape(-1, 3, 6)
            shown = (_doubled_areas(corners) > 0) & (np.abs(corners).max(axis=(1, 2)) <= FARTHEST)
            each = np.repeat(np.nan_to_num(opacities).clip(0, 1), len(corners) // len(frames)).astype(np.float32)
            batches.append((corners[shown], np.full(np.count_nonzero(shown), look), each[shown]))
    corners, looks, each = (np.concatenate(arrays) for arrays in zip(*batches, strict=True))
    return Triangles(corners, looks, each, [(piece.material, piece.patch.wraps) for piece, _, _ in copies.values()])


def _facing(frame: ModelPart, facing: Facing, orientation: vectors.Quat, heading: float) -> ModelPart:
    if facing == Facing.FIXED:
        return frame
    return frame._replace(rotation=vectors.from_heading(heading) if facing == Facing.ABOUT_Z else orientation)


def _doubled_areas(corners: Array) -> Array:
    """Of the triangles in the first two columns; positive where they run counter-clockwise."""
    a, b = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    areas: Array = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    return areas


def framing_around(frames: Iterable[Triangles], size: tuple[int, int]) -> Framing:
    """The framing that just takes in every frame."""
    extremes = [f(each.corners[..., :2], axis=(0, 1)) for each in frames if each.corners.size for f in (np.min, np.max)]
    low, high = (f(extremes or [(0.0, 0.0)], axis=0) for f in (np.min, np.max))
    right, up = ((low + high) / 2).tolist()
    return Framing(right, up, max(float(((high - low) / size).max()) * _MARGIN, 1e-7))


def rasterize(
    triangles: Triangles,
    framing: Framing,
    size: tuple[int, int],
    background: Colour | None = None,
    atlas: TextureAtlas | None = None,
) -> Image.Image:
    """RGBA, clear where nothing is drawn unless there is a background. The frames of a clip can share an `atlas`."""
    check_size(size)
    factor = 2 if max(size) <= _SMOOTHED_SIDE else 1
    width, height, scale = size[0] * factor, size[1] * factor, factor / framing.metres_per_pixel
    corners = triangles.corners.astype(np.float64)
    # Whole numbers are the centres of pixels.
    corners[..., _X] = (corners[..., _X] - framing.right) * scale + width / 2 - 0.5
    corners[..., _Y] = (framing.up - corners[..., _Y]) * scale + height / 2 - 0.5
    backdrop = np.array((*background, 255) if background else (0, 0, 0, 0), np.uint8)
    pixels = np.full(height * width, backdrop.view(np.uint32)[0]).view(np.uint8).reshape(-1, 4)
    owners, rows, lefts, lengths = _spans(corners, width, height)
    if len(owners):
        shader = _Shader(triangles, corners, atlas or TextureAtlas())
        for band in _bands(rows, lengths):
            first, last = rows[band][[0, -1]]
            spans = owners[band], rows[band], lefts[band], lengths[band]
            shader.draw(*spans, pixels[first * width : (last + 1) * width], width)
    return Image.frombuffer("RGBa", (width, height), pixels, "raw", "RGBa", 0, 1).reduce(factor).convert("RGBA")


def draw_models(
    frames: Sequence[Sequence[PlacedModel]],
    size: tuple[int, int],
    headings: Sequence[float],
    pitch: float,
    background: Colour | None = None,
) -> list[Image.Image]:
    """Each frame, all with the same framing."""
    check_size(size)
    if len(frames) * size[0] * size[1] > _MOST_PIXELS:
        raise AcdreamError(f"{len(frames):,} frames of {size[0]}x{size[1]} pass the limit of {_MOST_PIXELS:,} pixels")

    def projected() -> Iterator[Triangles]:
        return (project(models, heading, pitch) for models, heading in zip(frames, headings, strict=True))

    # A clip is projected twice, rather than held in memory.
    still = list(projected()) if len(frames) == 1 else None
    framing, atlas = framing_around(still or projected(), size), TextureAtlas()
    return [rasterize(triangles, framing, size, background, atlas) for triangles in still or projected()]


def _runs(lengths: Array) -> tuple[Array, Array]:
    """For runs of these lengths laid end to end: the run of each item, and its place in the run."""
    runs = np.repeat(np.arange(len(lengths)), lengths)
    return runs, np.arange(len(runs)) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def _spans(corners: Array, width: int, height: int) -> tuple[Array, Array, Array, Array]:
    """The triangle, row, first column and length of every span, by row. Triangles that share an edge share no pixel."""
    by_height = np.take_along_axis(corners[..., :2], np.argsort(corners[..., _Y], axis=1)[..., None], axis=1)
    top, bottom = np.ceil(by_height[:, ::2, _Y].T).clip(0, height).astype(np.intp)
    in_view = (corners[..., _X].max(axis=1) >= 0) & (corners[..., _X].min(axis=1) <= width)
    owners, rows = _runs((bottom - top) * in_view)
    rows += top[owners]

    def crossing(upper: Array, lower: Array) -> Array:
        slopes = (lower[:, _X] - upper[:, _X]) / np.maximum(lower[:, _Y] - upper[:, _Y], 1e-12)
        columns: Array = upper[owners, _X] + (rows - upper[owners, _Y]) * slopes[owners]
        return columns

    a, b, c = by_height.transpose(1, 0, 2)
    long, short = crossing(a, c), np.where(rows < b[owners, _Y], crossing(a, b), crossing(b, c))
    lefts, rights = (np.ceil(f(long, short)).clip(0, width).astype(np.intp) for f in (np.minimum, np.maximum))
    order = np.flatnonzero(rights > lefts)
    order = order[np.argsort(rows[order].astype(np.uint16), kind="stable")]
    return owners[order], rows[order], lefts[order], (rights - lefts)[order]


def _bands(rows: Array, lengths: Array) -> Iterator[slice]:
    totals = np.cumsum(lengths)
    cuts = np.searchsorted(totals, np.arange(0, totals[-1], _BAND_FRAGMENTS))
    starts = np.unique(np.searchsorted(rows, rows[cuts])).tolist()
    return (slice(start, stop) for start, stop in pairwise([*starts, len(rows)]))


class _Shader:
    def __init__(self, triangles: Triangles, corners: Array, atlas: TextureAtlas) -> None:
        self._atlas, self._opacities = atlas, triangles.opacities
        self._origins = corners[:, 0].T.copy()
        a, b = (corners[:, 1] - corners[:, 0]).T, (corners[:, 2] - corners[:, 0]).T
        areas = np.minimum(_doubled_areas(corners), -1e-9)  # Negative, as rows run downwards.
        self._across = (a[2:] * b[_Y] - b[2:] * a[_Y]) / areas
        self._down = (b[2:] * a[_X] - a[2:] * b[_X]) / areas
        uv_per_pixel = np.abs(_doubled_areas(corners[..., 2 + _U : 2 + _LIGHT]) / areas)
        self._textures = atlas.choose(triangles.materials, triangles.looks, uv_per_pixel)

        def having(*blends: Blend) -> Array:
            return np.array([material.blend in blends for material, _ in triangles.materials])[triangles.looks]

        self._clipped = having(Blend.CLIPPED)
        self._solid = having(Blend.OPAQUE, Blend.CLIPPED) & (triangles.opacities >= 1)
        self._inverse = having(Blend.INVERSE_ALPHA, Blend.ADD_BY_INVERSE_ALPHA)
        self._ignores_alpha = having(Blend.OPAQUE, Blend.CLIPPED, Blend.ADD)
        self._adds = having(*(blend for blend in Blend if blend.adds))

    def draw(self, owners: Array, rows: Array, lefts: Array, lengths: Array, pixels: Array, width: int) -> None:
        """Draws spans into the premultiplied `pixels` of their band."""
        origins, across = self._origins[:, owners], self._across[:, owners]
        starts = origins[2:] + across * (lefts - origins[_X]) + self._down[:, owners] * (rows - origins[_Y])
        starts, across = starts.astype(np.float32), across.astype(np.float32)
        spans, steps = _runs(lengths)
        places, triangles = ((rows - rows[0]) * width + lefts).take(spans) + steps, owners.take(spans)
        steps = steps.astype(np.float32)

        def value(column: int, chosen: Array | slice) -> Array:
            values: Array = starts[column].take(spans[chosen]) + across[column].take(spans[chosen]) * steps[chosen]
            return values

        def colours(chosen: Array) -> Array:
            textures = self._textures.take(triangles[chosen], axis=1)
            rgba = self._atlas.sample(textures, value(_U, chosen), value(_V, chosen))
            rgba[:3] *= value(_LIGHT, chosen).clip(0, 1)
            return rgba

        depths = value(_DEPTH, slice(None))
        if len(clipped := np.flatnonzero(self._clipped.take(triangles))):
            depths[clipped[colours(clipped)[3] < CLIP_THRESHOLD]] = np.inf
        solid = self._solid.take(triangles)
        nearest = np.full(len(pixels), FARTHEST * 2, np.float32)
        np.minimum.at(nearest, places[solid], depths[solid])
        in_front = depths <= nearest.take(places)
        shown = np.flatnonzero(in_front & solid)
        rgba = colours(shown) + 0.5
        rgba[3] = 255
        pixels.view(np.uint32)[places[shown], 0] = rgba.T.astype(np.uint8, order="C").view(np.uint32)[:, 0]
        if len(shown := np.flatnonzero(in_front & ~solid)):
            shown = shown[np.lexsort((depths[shown], places[shown]))]
            self._blend(colours(shown), triangles[shown], places[shown], pixels)

    def _blend(self, rgba: Array, triangles: Array, places: Array, pixels: Array) -> None:
        """Fragments come by pixel, nearest first. Each is dimmed by what the ones before it let through."""
        alpha = np.where(self._inverse[triangles], 1 - rgba[3] / 255, rgba[3] / 255)
        alpha = np.where(self._ignores_alpha[triangles], 1, alpha) * self._opacities[triangles]
        passed = np.log(np.maximum(1 - alpha * ~self._adds[triangles], 1e-4), dtype=np.float64)
        firsts = np.flatnonzero(np.diff(places, prepend=-1))
        before = np.cumsum(passed) - passed
        before -= np.repeat(before[firsts], np.diff(firsts, append=len(places)))
        left = np.exp(np.add.reduceat(passed, firsts))
        result = pixels[places[firsts]].T * left
        result[:3] += np.add.reduceat(rgba[:3] * (alpha * np.exp(before)), firsts, axis=1)
        # Light added to a clear background needs as much coverage to be seen.
        result[3] = np.maximum(result[3] + 255 * (1 - left), result[:3].max(axis=0))
        pixels[places[firsts]] = (result.T + 0.5).clip(0, 255)
