"""Records as ordinary files: images and fonts as PNG, sounds as WAV or MP3, models as glTF, the rest as JSON."""

import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import orjson

from importer.dat import DatSet
from importer.dat.header import Entry
from importer.dat.images import load_image
from importer.errors import AcdreamError, FormatError, RecordError
from importer.files import OutputError, OutputExistsError, write_atomically
from importer.ids import format_id
from importer.missing import listing_missing
from importer.records.font import Font
from importer.records.image import RenderSurface
from importer.records.palette import Palette
from importer.records.sound import Wave
from importer.toolkit.csv_tables import table_csv
from importer.toolkit.gltf_views import SetupOptions, gltf_view
from importer.toolkit.lookup import Stored
from importer.toolkit.plain import record_json
from importer.toolkit.workers import map_batches

if TYPE_CHECKING:
    from PIL.Image import Image


_SHORT_LIST = re.compile(rb"\[\n((?: *+[-+.e\d]++,?\n){1,16}+) *+\]")
_SECONDS_ALONE = 0.15
_BATCH_BYTES, _LEAST_RECORD_BYTES = 512 << 10, 2 << 10
_File = tuple[str, bytes]
_Batch = list[tuple[str, Path, Entry]]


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

            return ".png", png_bytes(picture, quick=True)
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
    jobs: int = 1,
) -> Iterator[Path | AcdreamError]:
    """Writes each record, yielding its file, or else the reason for skipping it.

    Files go in a subfolder named for their dat with `by_dat`, and whenever another dat's record took the same id.
    A file that exists with other contents is replaced only with `force`. With several `jobs`, a long export is
    converted in new processes, so a script needs the `if __name__ == "__main__"` guard.
    """
    first_dat: dict[int, str] = {}
    for stored, converted in _converted_ahead(dats, records, form, setups, jobs):
        kind = stored.file.kind
        try:
            suffix, data = converted or convert(dats, stored, form, setups)
        except AcdreamError as error:
            is_named = isinstance(error, RecordError) and error.record_id == stored.id
            yield error if is_named else AcdreamError(f"{stored.type_name} {format_id(stored.id)}: {error}")
            continue
        apart = by_dat or first_dat.setdefault(stored.id, kind) != kind or _is_twin(dats, stored)
        path = (folder / kind if apart else folder) / f"{stored.id:08X}{suffix}"
        try:
            write_atomically(path, data, force=force)
        except OutputError as error:
            is_same = isinstance(error, OutputExistsError) and suffix == ".png" and _has_same_pixels(path, data)
            yield path if is_same else error
        else:
            yield path


def _has_same_pixels(path: Path, png: bytes) -> bool:
    """How a PNG is compressed depends on the versions of acdream and Pillow that wrote it, and is no edit."""
    from PIL.PngImagePlugin import PngImageFile

    try:
        with PngImageFile(path) as old, PngImageFile(io.BytesIO(png)) as new:
            return (old.mode, old.size, old.info) == (new.mode, new.size, new.info) and old.tobytes() == new.tobytes()
    except (OSError, SyntaxError, ValueError):
        return False


def _converted_ahead(
    dats: DatSet, records: Iterable[Stored], form: Form, setups: SetupOptions | None, jobs: int
) -> Iterator[tuple[Stored, _File | None]]:
    """Each record, with its file if a worker made one. Only this process writes, so one place keeps the rules."""
    records = iter(records)
    # How long a record takes varies a thousandfold, so the job itself shows whether workers are worth starting.
    deadline = monotonic() + _SECONDS_ALONE
    for stored in records:
        yield stored, None
        if jobs > 1 and form is not Form.RAW and monotonic() >= deadline:
            break
    waiting: deque[Stored] = deque()

    def batches() -> Iterator[_Batch]:
        batch, size = [], 0
        for stored in records:
            waiting.append(stored)
            batch.append((stored.file.kind, stored.file.path, stored.entry))
            if (size := size + max(stored.entry.size, _LEAST_RECORD_BYTES)) >= _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    if first := list(islice(remaining := batches(), 2)):
        prepare = partial(_converter, form, setups)
        for _, files in map_batches(dats, prepare, chain(first, remaining), jobs if first[1:] else 1):
            yield from ((waiting.popleft(), file) for file in files)


def _converter(form: Form, setups: SetupOptions | None, dats: DatSet) -> Callable[[_Batch], list[_File | None]]:
    def convert_one(kind: str, path: Path, entry: Entry) -> _File | None:
        """None leaves the record to the parent, which converts it again and reports what is damaged or missing."""
        with suppress(AcdreamError), listing_missing() as missing:
            if (file := dats.file(kind)).path == path:
                converted = convert(dats, Stored(file, entry), form, setups)
                return None if missing else converted
        return None

    return lambda batch: [convert_one(*record) for record in batch]
