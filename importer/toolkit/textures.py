"""The images that records are drawn with, at any remove."""

from collections.abc import Iterable

from importer.dat import DatSet
from importer.records.registry import type_name
from importer.toolkit.lookup import Stored, holders
from importer.toolkit.uses import used_ids

# The way to an image. Animations and scripts lead to other objects' art, and a layout's bases to every window's.
_FOLLOWED = {"Setup", "GfxObj", "DegradeInfo", "Surface", "SurfaceTexture", "Font", "RenderSurface"}


def images_of(dats: DatSet, records: Iterable[Stored]) -> list[Stored]:
    """Each size of each texture, from the high-resolution dat too."""
    pending, images = list(records), []
    seen = {stored.id for stored in pending if stored.file.kind != "cell"}
    while pending:
        if (stored := pending.pop()).type_name == "RenderSurface":
            images.append(stored)
        elif (record := stored.decode(dats)) is not None:
            wanted = {used for used in used_ids(record) if type_name("portal", used) in _FOLLOWED} - seen
            seen |= wanted
            pending += [each for used in wanted for each in holders(dats, used) if each.file.kind != "cell"]
    return sorted(images, key=lambda stored: (stored.id, stored.file.kind != "portal"))
