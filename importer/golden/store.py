"""A folder of goldens: for each layout, a picture and a snapshot to compare the dats against."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.golden.changes import ElementChange, compare_snapshots
from importer.golden.pictures import PictureDifference, compare_pictures, png_bytes, read_picture
from importer.golden.snapshot import Snapshot, read_snapshot, take_snapshot
from importer.golden.still import render_element
from importer.layout import Layout, Layouts
from importer.missing import listing_missing
from importer.widgets import WidgetFactory

DIFFS_SUFFIX = ".diffs"
# Fixed here rather than taken from the dats, whose names a mod may change and many sets lack.
# By offset from the first layout id. Stored goldens are found by these names, so they must not change.
# fmt: off
_SHORT_NAMES = {
    0x00: "patch", 0x01: "intro", 0x02: "disconnected", 0x03: "credits", 0x04: "characters", 0x05: "gameplay",
    0x06: "chat", 0x07: "combat", 0x08: "container", 0x09: "keyboard", 0x0A: "powerbar", 0x0B: "radar",
    0x0C: "salvage", 0x0D: "trade", 0x0F: "smartbox", 0x10: "spellcasting", 0x11: "spewbox", 0x12: "vendor",
    0x14: "vitals", 0x15: "indicators", 0x16: "toolbar", 0x17: "panel", 0x19: "book", 0x1A: "characterinfo",
    0x1B: "effects", 0x1C: "examination", 0x1D: "linkstatus", 0x20: "vitae", 0x21: "items", 0x22: "backpack",
    0x23: "inventory", 0x24: "paperdoll", 0x26: "map", 0x27: "world", 0x28: "charactersettings", 0x29: "config",
    0x2A: "gameplayoptions", 0x2B: "options", 0x2C: "attributes", 0x2D: "skills", 0x2E: "skillmanagement",
    0x2F: "allegiance", 0x30: "fellowship", 0x31: "social", 0x32: "spellbook", 0x33: "components",
    0x34: "spellmanagement", 0x37: "itemslot", 0x38: "chargen", 0x3C: "dialog", 0x3D: "itemlists", 0x3E: "scrollbars",
    0x3F: "textstyles", 0x40: "buttons", 0x41: "tooltips", 0x42: "frames", 0x5D: "friends", 0x6B: "examination",
    0x6C: "vitals", 0x6D: "envpanel", 0x6E: "panel", 0x6F: "chat", 0x70: "toolbar", 0x71: "indicators",
    0x72: "powerbar", 0x73: "combatpanel", 0x74: "radar", 0x75: "sidevitals",
}
# fmt: on
_GOLDEN_FILE = re.compile(r"\w+_(21[0-9A-F]{6})\.(?:json|png)", re.IGNORECASE)


class Mode(Enum):
    FILL = "write what is missing and compare the rest"
    CHECK = "change nothing"
    UPDATE = "overwrite what differs"


class Outcome(NamedTuple):
    name: str
    status: str
    """`ok`, `written` or `updated`; or, failing: `missing`, `differs`, `no-art`, `removed` (from the dats), `error`."""
    changes: Sequence[ElementChange] = ()
    pixels: PictureDifference | None = None
    picture: Path | None = None
    """Before, after and difference, side by side."""
    missing_art: Mapping[int, str] = {}
    iterations: Mapping[str, tuple[int, int]] = {}
    """Before and after, for each dat whose iteration differs."""

    @property
    def ok(self) -> bool:
        return self.status in ("ok", "written", "updated")


def golden_name(layout_id: int) -> str:
    return f"{_SHORT_NAMES.get(layout_id - 0x21000000, 'layout')}_{layout_id:08X}"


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
        snapshot = take_snapshot(layouts, layout)
        with listing_missing() as missing_art:
            picture = golden_picture(layouts, layout)
        if not missing_art:
            return self._run(name, snapshot, picture, mode)
        # A picture with placeholders must not become the one that later runs are held to.
        outcome = self._run(name, snapshot, picture, Mode.CHECK)
        return outcome._replace(status="differs" if outcome.status == "differs" else "no-art", missing_art=missing_art)

    def _run(self, name: str, snapshot: Snapshot, picture: Image.Image, mode: Mode) -> Outcome:
        snapshot_path, picture_path = self.folder / f"{name}.json", self.folder / f"{name}.png"
        missing = [path for path in (snapshot_path, picture_path) if not path.exists()]
        diff_path = self.diffs / f"{name}.png"
        try:
            stored = snapshot if snapshot_path in missing else read_snapshot(snapshot_path)
            changes = [] if stored is snapshot else compare_snapshots(stored, snapshot)
            pixels = None if picture_path in missing else compare_pictures(read_picture(picture_path), picture)
        except AcdreamError:
            if mode is not Mode.UPDATE:
                raise
            self._write([snapshot_path, picture_path], snapshot, picture)
            return Outcome(name, "updated")
        iterations = stored.iterations_unlike(snapshot)
        if (changes or pixels) and mode is not Mode.UPDATE:
            shown = pixels or PictureDifference(picture, picture, Image.new("L", picture.size))
            write_atomically(diff_path, png_bytes(shown.side_by_side()))
            return Outcome(name, "differs", changes, pixels, diff_path, iterations=iterations)
        diff_path.unlink(missing_ok=True)
        if changes or pixels or (iterations and mode is Mode.UPDATE):
            self._write([snapshot_path, *([picture_path] if pixels else []), *missing], snapshot, picture)
            return Outcome(name, "updated", changes, pixels, iterations=iterations)
        if missing and mode is Mode.CHECK:
            return Outcome(name, "missing")
        self._write(missing, snapshot, picture)
        return Outcome(name, "written" if missing else "ok")

    def _write(self, paths: list[Path], snapshot: Snapshot, picture: Image.Image) -> None:
        for path in dict.fromkeys(paths):
            write_atomically(path, snapshot.to_json().encode() if path.suffix == ".json" else png_bytes(picture))
