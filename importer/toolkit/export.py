"""Records as ordinary files: images and fonts as PNG, sounds as WAV or MP3, models as glTF, the rest as JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from importer.dat import DatSet
from importer.errors import AcdreamError, FormatError, RecordError
from importer.files import OutputError, write_atomically
from importer.ids import format_id
from importer.records.font import Font
from importer.records.image import RenderSurface, load_image
from importer.records.palette import Palette
from importer.records.sound import Wave
from importer.toolkit.csv_tables import table_csv
from importer.toolkit.gltf_views import SetupOptions, gltf_view
from importer.toolkit.lookup import Stored
from importer.toolkit.plain import record_json

if TYPE_CHECKING:
    from PIL.Image import Image


_SHORT_LIST = re.compile(rb"\[\n((?: *+[-+.e\d]++,?\n){1,16}+) *+\]")


class Form(Enum):
    NATURAL = auto()
    JSON = auto()
    RAW = auto()
    # These two are for other programs, and a mod does not take them back.
    GLTF = auto()
    CSV = auto()


def picture_of(dats: DatSet, stored: Stored, record: Any) -> "Image | None":
    """An image's pixels, or a font's sheet of glyphs; None for other records."""
    if isinstance(record, Font):
        return load_image(dats, record.foreground)
    if not isinstance(record, RenderSurface):
        return None
    try:
        return record.to_image(dats.load(Palette, record.palette_id) if record.is_indexed else None)
    except FormatError as error:
        raise RecordError(str(stored.file.path), stored.id, error.offset, error.cause) from None


def convert(
    dats: DatSet, stored: Stored, form: Form = Form.NATURAL, setups: SetupOptions | None = None
) -> tuple[str, bytes]:
    """The suffix and contents of a record's file. One that has no decoder comes out raw, unless JSON is asked for."""
    if form is Form.GLTF:
        return gltf_view(dats, stored, setups)
    if form is Form.CSV:
        return ".csv", table_csv(dats, stored)
    record = None if form is Form.RAW else stored.decode(dats)
    if record is None and form is not Form.JSON:
        return ".bin", stored.read()
    if form is Form.NATURAL:
        if isinstance(record, Wave):
            return record.to_file()
        if stored.type_name in ("GfxObj", "Setup"):
            from importer.scene.gltf import model_to_glb

            return ".glb", model_to_glb(dats, stored.id)
        # PNG cannot hold a picture without pixels.
        if (picture := picture_of(dats, stored, record)) and 0 not in picture.size:
            from importer.golden.pictures import png_bytes

            return ".png", png_bytes(picture)
    document = record_json(stored, record)
    if form is Form.NATURAL and stored.type_name == "LayoutDesc":
        from importer.toolkit.layout_json import LayoutJson

        document["fields"] = LayoutJson(dats).shorten(document["fields"])
    return ".json", json_bytes(document)


def json_bytes(document: object) -> bytes:
    """Indented for editors and for git, with each short list of numbers on one line."""
    try:
        text = orjson.dumps(document, option=orjson.OPT_INDENT_2)
    except orjson.JSONEncodeError:  # It refuses a lone surrogate, and nesting as deep as a BSP tree's can be.
        text = json.dumps(document, indent=2).encode()
    return _SHORT_LIST.sub(lambda match: b"[%s]" % b" ".join(match[1].split()), text) + b"\n"


def _is_twin(dats: DatSet, stored: Stored) -> bool:
    """A mod would take such a file for the portal dat's image, unless its folder says otherwise."""
    portal = dats.optional_file("portal") if stored.file.kind == "highres" else None
    return portal is not None and stored.type_name == "RenderSurface" and stored.id in portal


def export(
    dats: DatSet,
    records: Iterable[Stored],
    folder: Path,
    form: Form = Form.NATURAL,
    *,
    by_dat: bool = False,
    force: bool = False,
    setups: SetupOptions | None = None,
) -> Iterator[Path | AcdreamError]:
    """Writes each record, yielding its file, or else the reason for skipping it.

    Files go in a subfolder named for their dat with `by_dat`, and whenever another dat's record took the same id.
    A file that exists with other contents is replaced only with `force`.
    """
    first_dat: dict[int, str] = {}
    for stored in records:
        kind = stored.file.kind
        try:
            suffix, data = convert(dats, stored, form, setups)
        except AcdreamError as error:
            is_named = isinstance(error, RecordError) and error.record_id == stored.id
            yield error if is_named else AcdreamError(f"{stored.type_name} {format_id(stored.id)}: {error}")
            continue
        apart = by_dat or first_dat.setdefault(stored.id, kind) != kind or _is_twin(dats, stored)
        path = (folder / kind if apart else folder) / f"{stored.id:08X}{suffix}"
        try:
            write_atomically(path, data, force=force)
        except OutputError as error:
            yield error
        else:
            yield path
