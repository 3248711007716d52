"""Many pictures on one labelled sheet."""

import math

from PIL import Image, ImageDraw

from importer.errors import AcdreamError
from importer.pictures.labels import BACKDROP, INK, font
from importer.pictures.rasterizer import MAX_SIDE

_PAPER, _DIM = (30, 33, 40), (160, 168, 182)
_GAP, _LINE, _NARROWEST = 6, 13, 72


class ContactSheet:
    """Pictures are added one by one, so that only the sheet is held in memory."""

    def __init__(self, count: int, cell: tuple[int, int], columns: int | None = None) -> None:
        self._cell = cell
        self._pitch = width, height = max(cell[0], _NARROWEST) + _GAP, cell[1] + 2 * _LINE + _GAP + 2
        across, down = (MAX_SIDE - _GAP) // width, (MAX_SIDE - _GAP) // height
        self._columns = min(columns or min(math.ceil(math.sqrt(1.4 * count * height / width)), across), count)
        if not 0 < self._columns <= across or count > self._columns * down:
            most = down * (columns or across) * (self._columns <= across)
            raise AcdreamError(
                f"A sheet is at most {MAX_SIDE} pixels a side, which holds {most:,} pictures of {cell[0]}x{cell[1]}"
                f"{f' in {columns} columns' * bool(columns)}, not {count:,}. Choose fewer records or a smaller size"
            )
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
            shown = " ".join(text[:200].split())
            while draw.textlength(shown, font(11)) > width:
                shown = shown.removesuffix("..")[:-1] + ".."
            draw.text((left, top + height + 1 + line * _LINE), shown, colour, font(11))
