"""A folder of goldens: for each layout, a picture and a snapshot to compare the dats against."""

import re
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.golden.changes import Change, compare_snapshots
from importer.golden.pictures import PictureDifference, compare_pictures, png_bytes, read_picture
from importer.golden.snapshot import Snapshot, read_snapshot, take_snapshot
from importer.golden.still import render_element
from importer.layout import Layout, Layouts
from importer.widgets import WidgetFactory

DIFFS_SUFFIX = ".diffs"
# Fixed here rather than taken from the dats, whose names a mod may change and many sets lack.
_SHORT_NAMES = {
    0x21000004: "characters",
    0x21000005: "gameplay",
    0x21000006: "chat",
    0x21000016: "toolbar",
    0x21000023: "inventory",
    0x21000024: "paperdoll",
    0x2100006C: "vitals",
    0x2100006F: "chat",
    0x21000070: "toolbar",
    0x21000074: "radar",
}
_GOLDEN_FILE = re.compile(r"\w+_(21[0-9A-F]{6})\.(?:json|png)", re.IGNORECASE)


class Mode(Enum):
    FILL = "write what is missing and compare the rest"
    CHECK = "change nothing"
    UPDATE = "overwrite what differs"


class Outcome(NamedTuple):
    name: str
    status: str
    """`ok`, `written` or `updated`; or, failing, `missing`, `differs`, `removed` (from the dats) or `error`."""
    changes: Sequence[Change] = ()
    pixels: PictureDifference | None = None
    picture: Path | None = None
    """Before, after and difference, side by side."""

    @property
    def ok(self) -> bool:
        return self.status in ("ok", "written", "updated")


def golden_name(layout_id: int) -> str:
    return f"{_SHORT_NAMES.get(layout_id, 'layout')}_{layout_id:08X}"


def golden_picture(layouts: Layouts, layout: Layout) -> Image.Image:
    if not layout.elements:
        return Image.new("RGBA", (1, 1))
    return render_element(WidgetFactory(layouts), layout.root()).image


class GoldenSet:
    def __init__(self, folder: Path, diffs: Path | None = None) -> None:
        self.folder = folder
        self.diffs = diffs or folder.with_name(folder.name + DIFFS_SUFFIX)

    def layout_ids(self) -> list[int]:
        matches = (_GOLDEN_FILE.fullmatch(path.name) for path in self.folder.glob("*"))
        return sorted({int(match[1], 16) for match in matches if match})

    def run(self, layouts: Layouts, layout: Layout, mode: Mode) -> Outcome:
        name = golden_name(layout.id)
        snapshot, picture = take_snapshot(layouts, layout), golden_picture(layouts, layout)
        snapshot_path, picture_path = self.folder / f"{name}.json", self.folder / f"{name}.png"
        missing = [path for path in (snapshot_path, picture_path) if not path.exists()]
        diff_path = self.diffs / f"{name}.png"
        try:
            changes = [] if snapshot_path in missing else compare_snapshots(read_snapshot(snapshot_path), snapshot)
            pixels = None if picture_path in missing else compare_pictures(read_picture(picture_path), picture)
        except AcdreamError:
            if mode is not Mode.UPDATE:
                raise
            self._write([snapshot_path, picture_path], snapshot, picture)
            return Outcome(name, "updated")
        if (changes or pixels) and mode is not Mode.UPDATE:
            shown = pixels or PictureDifference(picture, picture, Image.new("L", picture.size))
            write_atomically(diff_path, png_bytes(shown.side_by_side()))
            return Outcome(name, "differs", changes, pixels, diff_path)
        diff_path.unlink(missing_ok=True)
        if changes or pixels:
            self._write([snapshot_path, *([picture_path] if pixels else []), *missing], snapshot, picture)
            return Outcome(name, "updated", changes, pixels)
        if missing and mode is Mode.CHECK:
            return Outcome(name, "missing")
        self._write(missing, snapshot, picture)
        return Outcome(name, "written" if missing else "ok")

    def _write(self, paths: list[Path], snapshot: Snapshot, picture: Image.Image) -> None:
        for path in dict.fromkeys(paths):
            write_atomically(path, snapshot.to_json().encode() if path.suffix == ".json" else png_bytes(picture))
