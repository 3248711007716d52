"""Saving a picture or a page, and saying what art it lacked."""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from acdream_cli.common.output import note
from importer.files import OutputError, check_output, write_atomically

if TYPE_CHECKING:
    from PIL.Image import Image

_EXPORTED_NAME = re.compile(r"(0x)?[0-9a-f]{8}\.png", re.IGNORECASE)
_PNG_KEY = "acdream pixels"
# Beyond this, as in a map of the world, the usual compression takes longer than the drawing.
_LARGE_PIXELS = 4_000_000
_STRIP_ROWS = 64


def note_missing(missing: Mapping[int, str]) -> None:
    for reason in missing.values():
        note(f"Missing art: {reason}")


def save(path: Path, data: bytes, *, force: bool, chosen: bool, is_own: Callable[[Path], bool]) -> None:
    """A file that the user has `chosen` by name is replaced. Any other must be this command's own output."""
    if force or chosen:
        write_atomically(path, data, force=force or None)
    else:
        write_atomically(path, data, force=check_output(path).exists() and is_own(path))


def save_picture(path: Path, image: "Image", *, force: bool, chosen: bool) -> None:
    """The PNG carries a checksum of its pixels, which tells it later from one that was exported or edited."""
    import io

    from PIL.PngImagePlugin import PngInfo

    info, buffer = PngInfo(), io.BytesIO()
    info.add_text(_PNG_KEY, _checksum(image))
    is_large = image.width * image.height > _LARGE_PIXELS
    image.save(buffer, "PNG", pnginfo=info, compress_level=1 if is_large else 6)
    chosen = chosen and not _EXPORTED_NAME.fullmatch(path.name)
    save(path, buffer.getvalue(), force=force, chosen=chosen, is_own=_is_unedited)


def check_not_exported(path: Path) -> Path:
    """For a command with no --force: refuses a picture that `export` may have written and a modder edited."""
    if check_output(path).exists() and _EXPORTED_NAME.fullmatch(path.name):
        raise OutputError(f"{path} is named like an exported picture, and may hold edits. Choose another name")
    return path


def save_clip(path: Path, frames: Sequence["Image"], fps: float, *, force: bool, chosen: bool) -> None:
    """A looping GIF or lossless WebP, by the file's suffix."""
    import io

    is_gif, buffer = path.suffix.lower() == ".gif", io.BytesIO()
    tick = 10 if is_gif else 1  # Milliseconds. Each frame ends on the tick nearest its time, so the length is kept.
    ends = [round(1000 * number / fps / tick) * tick for number in range(len(frames) + 1)]
    durations = [end - start for start, end in pairwise(ends)]
    options: dict[str, Any] = {"disposal": 2} if is_gif else {"lossless": True, "quality": 20, "method": 1}
    timing = {"duration": durations if len(frames) > 1 else durations[0], "loop": 0}
    frames[0].save(buffer, "GIF" if is_gif else "WEBP", save_all=True, append_images=frames[1:], **timing, **options)
    save(path, buffer.getvalue(), force=force, chosen=chosen, is_own=lambda _: False)


def _checksum(image: "Image") -> str:
    """A strip at a time, as a contact sheet may take 270 MB."""
    checksum = 0
    for top in range(0, image.height, _STRIP_ROWS):
        strip = image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height)))
        checksum = zlib.crc32(strip.convert("RGBA").tobytes(), checksum)
    return f"{checksum:08X}"


def _is_unedited(path: Path) -> bool:
    from importer.errors import AcdreamError
    from importer.golden.pictures import read_picture

    try:
        picture = read_picture(path)
    except AcdreamError:
        return False
    return picture.info.get(_PNG_KEY) == _checksum(picture)
