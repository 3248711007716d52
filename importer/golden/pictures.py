"""Comparing pictures by their pixels, and showing where they differ."""

import io
import warnings
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, UnidentifiedImageError

from importer.errors import AcdreamError

_GAP, _CAPTION_HEIGHT, _MIN_COLUMN = 8, 18, 64
_BACKDROP, _MARK = (44, 44, 48, 255), (255, 40, 160, 255)


class PictureDifference(NamedTuple):
    before: Image.Image
    after: Image.Image
    mask: Image.Image
    """255 where a pixel differs, or lies in only one of the two."""

    @property
    def pixel_count(self) -> int:
        return self.mask.histogram()[255]

    def __str__(self) -> str:
        left, top, right, bottom = self.mask.getbbox() or (0, 0, 0, 0)
        resized = "" if self.before.size == self.after.size else "size {}x{} -> {}x{}; "
        sizes = resized.format(*self.before.size, *self.after.size)
        return f"{sizes}{self.pixel_count:,} pixels differ, within {left},{top} {right - left}x{bottom - top}"

    def side_by_side(self) -> Image.Image:
        """Before, after, and the differing pixels marked on a faded copy."""
        marked = Image.new("RGBA", self.mask.size)
        marked.paste(self.after.convert("LA").convert("RGBA"))
        marked.putalpha(marked.getchannel("A").point(lambda alpha: alpha // 3))
        marked.paste(_MARK, mask=self.mask)
        column = max(self.mask.width, _MIN_COLUMN) + _GAP
        sheet = Image.new("RGBA", (3 * column + _GAP, self.mask.height + _CAPTION_HEIGHT + _GAP), _BACKDROP)
        for index, (caption, picture) in enumerate(
            {"before": self.before, "after": self.after, "difference": marked}.items()
        ):
            ImageDraw.Draw(sheet).text((_GAP + index * column, 3), caption, fill="white")
            sheet.alpha_composite(picture, (_GAP + index * column, _CAPTION_HEIGHT))
        return sheet


def compare_pictures(before: Image.Image, after: Image.Image) -> PictureDifference | None:
    """None if every pixel is the same."""
    before, after = before.convert("RGBA"), after.convert("RGBA")
    if before.size == after.size and before.tobytes() == after.tobytes():
        return None
    mask = Image.new("L", (max(before.width, after.width), max(before.height, after.height)))
    for picture in before, after:
        mask.paste(255, (0, 0, *picture.size))
    overlap = reduce(ImageChops.lighter, ImageChops.difference(before, after).split())
    mask.paste(overlap.point(lambda level: 255 if level else 0))
    return PictureDifference(before, after, mask)


def read_picture(path: Path) -> Image.Image:
    data = path.read_bytes()
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            return Image.open(io.BytesIO(data), formats=["PNG"]).convert("RGBA")
    except UnidentifiedImageError:
        raise AcdreamError(f"{path} is not a PNG") from None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise AcdreamError(f"{path} is not a readable PNG: {error}") from None


def png_bytes(picture: Image.Image, *, quick: bool = False) -> bytes:
    """`quick` takes under half the time, for a file some 6% larger."""
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", compress_level=3 if quick else -1)
    return buffer.getvalue()
