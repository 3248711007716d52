"""An image's pixels, with the palette that it names."""

from typing import TYPE_CHECKING

from importer.dat.set import DatSet
from importer.errors import FormatError, RecordError
from importer.records.image import RenderSurface
from importer.records.palette import Palette

if TYPE_CHECKING:
    from PIL.Image import Image


def load_image(dats: DatSet, image_id: int, palette: Palette | None = None, clip_map: bool = False) -> "Image":
    """An image as RGBA. `palette` replaces an indexed image's own."""
    surface = dats.load(RenderSurface, image_id)
    if surface.is_indexed and palette is None:
        palette = dats.load(Palette, surface.palette_id)
    try:
        return surface.to_image(palette, clip_map)
    except FormatError as error:
        file = dats.holder(image_id) or dats.file("portal")
        raise RecordError(str(file.path), image_id, error.offset, error.cause) from None
