"""Before and after pictures of what differs between two dat sets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PIL import Image

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.golden.pictures import compare_pictures
from importer.golden.store import golden_picture
from importer.layout import Layouts
from importer.toolkit.compare import RecordChange
from importer.toolkit.export import picture_of
from importer.toolkit.lookup import Stored

_PICTURES = {"RenderSurface", "Font"}
_SEEN_IN_LAYOUTS = {*_PICTURES, "LayoutDesc", "StringTable", "Palette", "DidMapper"}


def change_pictures(
    before: DatSet, after: DatSet, changes: Sequence[RecordChange]
) -> Iterator[tuple[int, Image.Image]]:
    """A sheet for each image, font and layout that looks different, with its id.

    A layout is included even if its own record is the same, when a base, image or string that it uses has changed.
    """
    for change in changes:
        if change.stored.type_name in _PICTURES:
            sides = partial(_record_picture, before, change.before), partial(_record_picture, after, change.after)
            yield from _sheet(change.stored.id, *sides)
    if any(change.stored.type_name in _SEEN_IN_LAYOUTS for change in changes):
        old, new = Layouts(before), Layouts(after)
        layout_ids = {i for layouts in (old, new) if layouts.dats.optional_file("local") for i in layouts.ids()}
        for layout_id in sorted(layout_ids):
            yield from _sheet(
                layout_id, partial(_layout_picture, old, layout_id), partial(_layout_picture, new, layout_id)
            )


def _record_picture(dats: DatSet, stored: Stored | None) -> Image.Image | None:
    return stored and picture_of(dats, stored, stored.decode(dats))


def _layout_picture(layouts: Layouts, layout_id: int) -> Image.Image:
    return golden_picture(layouts, layouts.resolve(layout_id))


def _sheet(record_id: int, *sides: Callable[[], Image.Image | None]) -> Iterator[tuple[int, Image.Image]]:
    """A side that is absent, or cannot be drawn, is shown empty."""
    pictures = []
    for draw in sides:
        try:
            pictures.append(draw() or Image.new("RGBA", (1, 1)))
        except AcdreamError:
            pictures.append(Image.new("RGBA", (1, 1)))
    if difference := compare_pictures(*pictures):
        yield record_id, difference.side_by_side()
