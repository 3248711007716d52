"""A picture as a RenderSurface that stays as close to the one that it replaces as it can."""

import io
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, JpegImagePlugin, PngImagePlugin

from importer.codec import FieldError
from importer.ids import format_id
from importer.records.image import CLIPPED_INDICES, MAX_SIDE, PixelFormat, RenderSurface
from importer.records.palette import Palette

Pixels = NDArray[Any]
"""Rows of RGBA."""

INDEXED = PixelFormat.P8, PixelFormat.INDEX16
COVERAGE = PixelFormat.A8, PixelFormat.LSCAPE_ALPHA
_DXT = PixelFormat.DXT1, PixelFormat.DXT3, PixelFormat.DXT5
_ONE_BIT_ALPHA = PixelFormat.DXT1, PixelFormat.A1R5G5B5
_FULL_ALPHA = PixelFormat.A8R8G8B8, PixelFormat.A8B8G8R8, PixelFormat.A4R4G4B4, PixelFormat.DXT3, PixelFormat.DXT5
_COLORS_SHOWN = 5
_OPAQUE = 0xFF000000


def open_picture(data: bytes) -> Image.Image:
    """A PNG or a JPEG. Its size is checked before any pixel is decoded."""
    try:
        is_jpeg = data.startswith(b"\xff\xd8")
        picture: Image.Image = (JpegImagePlugin.JpegImageFile if is_jpeg else PngImagePlugin.PngImageFile)(
            io.BytesIO(data)
        )
        if max(picture.size) > MAX_SIDE:
            raise FieldError(f"it is {picture.width}x{picture.height}, and the limit is {MAX_SIDE} pixels a side")
        picture.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise FieldError(f"it cannot be read as a picture: {error}") from None
    # Pillow would clip 16-bit grey, not scale it.
    return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8)) if picture.mode[0] == "I" else picture


def pixels_of(picture: Image.Image) -> Pixels:
    return np.asarray(picture.convert("RGBA"))


def alike(new: Pixels, old: Pixels) -> NDArray[np.bool_]:
    """Which pixels look the same. Editors discard the colour of those that are wholly transparent."""
    if new.shape != old.shape:
        return np.zeros(new.shape[:2], bool)
    same: NDArray[np.bool_] = (new.view("<u4") == old.view("<u4"))[..., 0] | ((new[..., 3] | old[..., 3]) == 0)
    return same


def format_for(pixels: Pixels, old: RenderSurface | None) -> PixelFormat:
    """The old format if it can hold the picture's transparency, colour and size."""
    if old is None:
        return PixelFormat.A8R8G8B8
    alpha, size = pixels[..., 3], pixels.shape[1::-1]
    if old.format in _DXT and (size[0] % 4 or size[1] % 4) and size != (old.width, old.height):
        return PixelFormat.A8R8G8B8
    if old.is_indexed or old.format in _FULL_ALPHA:
        return old.format
    if old.format in _ONE_BIT_ALPHA:
        fits = bool(((alpha == 0) | (alpha == 255)).all())
    else:
        fits = bool(alpha.min() == 255 and (old.format not in COVERAGE or (pixels[..., :3] == pixels[..., :1]).all()))
    return old.format if fits else PixelFormat.DXT5 if old.format == PixelFormat.DXT1 else PixelFormat.A8R8G8B8


def to_surface(
    image_id: int, picture: Image.Image, pixel_format: PixelFormat, old: RenderSurface | None, palette: Palette | None
) -> RenderSurface:
    """An indexed format needs `palette`."""
    kept = old if old and old.format == pixel_format else None
    if pixel_format in INDEXED:
        assert palette
        indices = Image.fromarray(_indices(picture, palette, pixel_format, old if old and old.is_indexed else None))
        surface = RenderSurface.from_image(image_id, indices, pixel_format, palette.id)
    else:
        surface = RenderSurface.from_image(image_id, picture.convert("RGBA"), pixel_format)
    if pixel_format in _DXT and kept and (kept.width, kept.height) == picture.size:
        surface.data = _with_old_blocks(surface.data, alike(pixels_of(picture), pixels_of(kept.to_image())), kept.data)
    elif pixel_format in _DXT and (picture.width % 4 or picture.height % 4):
        raise FieldError(f"it is {picture.width}x{picture.height}, and {pixel_format.name} needs multiples of 4")
    if pixel_format == PixelFormat.JPEG and not (kept and kept.width):
        surface.width = surface.height = 0  # As retail stores them.
    return replace(surface, category=old.category) if old else surface


def _with_old_blocks(data: bytes, same: NDArray[np.bool_], old: bytes) -> bytes:
    """DXT loses a little each time, so blocks that were not painted keep their bytes."""
    same = np.pad(same, [(0, -side % 4) for side in same.shape], constant_values=True)
    untouched = same.reshape(len(same) // 4, 4, -1, 4).all(axis=(1, 3)).reshape(-1, 1)
    new, kept = (np.frombuffer(each, np.uint8) for each in (data, old[: len(data)].ljust(len(data), b"\0")))
    return np.where(untouched, kept.reshape(len(untouched), -1), new.reshape(len(untouched), -1)).tobytes()


def _indices(picture: Image.Image, palette: Palette, pixel_format: PixelFormat, old: RenderSurface | None) -> Any:
    """Dyes act on ranges of indices, and a colour may be in several, so the old image's choices come first."""
    colors = palette.colors[: 256 if pixel_format == PixelFormat.P8 else 65536]
    if picture.mode == "P" and picture.getpalette("RGB") == [
        *b"".join((c & 0xFFFFFF).to_bytes(3) for c in colors[:256])
    ]:
        return np.asarray(picture)
    pixels, stored = pixels_of(picture), np.zeros(0, np.uint16)
    result, same = np.zeros(pixels.shape[:2], np.uint16), np.zeros(pixels.shape[:2], bool)
    if old:
        stored = np.frombuffer(old.data, "u1" if old.format == PixelFormat.P8 else "<u2", old.width * old.height)
        if (old.width, old.height) == picture.size:
            result = stored.reshape(same.shape).astype(np.uint16)
            same = alike(pixels, pixels_of(old.to_image(palette))) | (pixels[..., 3] == 0) & (result < CLIPPED_INDICES)
            same &= (result < 256) | (pixel_format != PixelFormat.P8)
    uses = np.bincount(stored, minlength=len(colors)).tolist()
    lookup = _lookup(colors, sorted(range(len(colors)), key=lambda index: (-uses[index], index < CLIPPED_INDICES)))
    if old is None or any(uses[:CLIPPED_INDICES]):
        lookup.setdefault(0, 0)
    argb = np.ascontiguousarray(pixels[..., [2, 1, 0, 3]]).view("<u4")[..., 0]
    argb[pixels[..., 3] == 0] = 0
    distinct, places = np.unique(argb[~same], return_inverse=True)
    if foreign := [color for color in distinct.tolist() if color not in lookup]:
        named = ", ".join(_describe(color, (argb == color) & ~same) for color in foreign[:_COLORS_SHOWN])
        more = f" and {len(foreign) - _COLORS_SHOWN:,} more" * (len(foreign) > _COLORS_SHOWN)
        raise FieldError(
            f"palette {format_id(palette.id)} lacks these colours: {named}{more}. "
            'Paint with its colours, or give up dyes and choose A8R8G8B8 under "formats" in mod.json'
        )
    result[~same] = np.array([lookup[color] for color in distinct.tolist()], np.uint16)[places]
    return result


def _lookup(colors: list[int], preferred: Iterable[int]) -> dict[int, int]:
    exact: dict[int, int] = {}
    opaque: dict[int, int] = {}  # For a picture that was saved without its alpha channel.
    for index in preferred:
        exact.setdefault(colors[index] if colors[index] & _OPAQUE else 0, index)
        opaque.setdefault(colors[index] | _OPAQUE, index)
    return opaque | exact


def _describe(color: int, where: NDArray[np.bool_]) -> str:
    y, x = divmod(int(where.argmax()), where.shape[1])
    alpha = f"{color >> 24:02X}" * (color < _OPAQUE)
    return f"{f'#{color & 0xFFFFFF:06X}{alpha}' if color else 'transparent'} (at {x},{y})"
