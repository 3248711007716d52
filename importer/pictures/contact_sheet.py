"""Many pictures on one labelled sheet."""

import math
from unicodedata import combining, normalize

from PIL import Image, ImageDraw

from importer.errors import AcdreamError
from importer.pictures.labels import BACKDROP, INK, font

_PAPER, _DIM = (30, 33, 40), (160, 168, 182)
_GAP, _LINE, _NARROWEST = 6, 13, 72
_LONGEST_SIDE = 8192


def _grid(cell: tuple[int, int], columns: int | None, scale: float) -> tuple[tuple[int, int], int, int]:
    """The distance from picture to picture, and the most columns and rows of a sheet that will be magnified."""
    width, height = max(cell[0], _NARROWEST) + _GAP, cell[1] + 2 * _LINE + _GAP + 2
    across, down = ((int(_LONGEST_SIDE / max(scale, 1)) - _GAP) // side for side in (width, height))
    if across < (columns or 1) or down < 1:
        shape = f"{columns} columns" if columns and across else "a picture"
        raise AcdreamError(f"A sheet is at most {_LONGEST_SIDE} pixels a side, too few for {shape} of that size")
    return (width, height), columns or across, down


def sheet_capacity(cell: tuple[int, int], columns: int | None = None, scale: float = 1.0) -> int:
    _, across, down = _grid(cell, columns, scale)
    return across * down


class ContactSheet:
    """Pictures are added one by one, so that only the sheet is held in memory."""

    def __init__(self, count: int, cell: tuple[int, int], columns: int | None = None, scale: float = 1.0) -> None:
        """`count` is from 1 to `sheet_capacity`."""
        self._cell = cell
        self._pitch, across, _ = _grid(cell, columns, scale)
        width, height = self._pitch
        self._columns = min(columns or math.ceil(math.sqrt(1.4 * count * height / width)), across, count)
        size = self._columns * width + _GAP, -(-count // self._columns) * height + _GAP
        self.image = Image.new("RGBA", size, _PAPER)
        self._added = 0

    def add(self, picture: Image.Image | None, title: str, subtitle: str = "") -> None:
        """A large picture is reduced to fit, and a small one enlarged by a whole factor. None is crossed out."""
        row, column = divmod(self._added, self._columns)
        self._added += 1
        left, top = _GAP + column * self._pitch[0], _GAP + row * self._pitch[1]
        width, height = self._pitch[0] - _GAP, self._cell[1]
        draw = ImageDraw.Draw(self.image)
        draw.rectangle((left, top, left + width - 1, top + height - 1), BACKDROP)
        if picture is None:
            draw.line((left, top + height - 1, left + width - 1, top), _DIM)
        else:
            factor = min(self._cell[0] / picture.width, height / picture.height)
            factor, how = (int(factor), Image.Resampling.NEAREST) if factor >= 1 else (factor, Image.Resampling.LANCZOS)
            size = max(round(picture.width * factor), 1), max(round(picture.height * factor), 1)
            corner = left + (width - size[0]) // 2, top + (height - size[1]) // 2
            self.image.alpha_composite(picture.convert("RGBA").resize(size, how), corner)
        for line, (text, colour) in enumerate(((title, INK), (subtitle, _DIM))):
            # Pillow's own font has no accented letters.
            shown = " ".join("".join(c for c in normalize("NFKD", text[:200]) if not combining(c)).split())
            while draw.textlength(shown, font(11)) > width:
                shown = shown.removesuffix("..")[:-1] + ".."
            draw.text((left, top + height + 1 + line * _LINE), shown, colour, font(11))
