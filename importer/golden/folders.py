"""Comparing golden files, or whole folders of them, with each other or with the dats."""

from collections.abc import Iterator
from pathlib import Path

from importer.errors import AcdreamError
from importer.golden.changes import compare_snapshots
from importer.golden.openac import layout_id_in_name
from importer.golden.pictures import compare_pictures, read_picture
from importer.golden.snapshot import Snapshot, read_snapshot, take_snapshot
from importer.golden.store import DIFFS_SUFFIX, Outcome, golden_picture
from importer.layout import Layouts
from importer.missing import listing_missing
from importer.records.layout import LayoutDesc


def is_picture(path: Path) -> bool:
    return path.suffix.lower() == ".png"


def golden_files(folder: Path) -> dict[str, Path]:
    """The snapshots and pictures beneath a folder, by relative path in lower case."""
    paths = (path for path in folder.rglob("*") if path.suffix.lower() in (".json", ".png"))
    return {
        path.relative_to(folder).as_posix().lower(): path
        for path in paths
        if path.parent == folder or not path.parent.name.endswith(DIFFS_SUFFIX)
    }


def compare_files(name: str, before: Path, after: Path) -> Outcome:
    if is_picture(before) != is_picture(after):
        raise AcdreamError(f"{before} and {after} cannot be compared: only one is a PNG")
    if is_picture(before):
        pixels = compare_pictures(read_picture(before), read_picture(after))
        return Outcome(name, "differs" if pixels else "ok", pixels=pixels)
    return _snapshots_outcome(name, read_snapshot(before), read_snapshot(after))


def _snapshots_outcome(name: str, before: Snapshot, after: Snapshot) -> Outcome:
    if changes := compare_snapshots(before, after):
        return Outcome(name, "differs", changes, iterations=before.iterations_unlike(after))
    return Outcome(name, "ok")


def compare_folders(before: Path, after: Path) -> Iterator[Outcome]:
    old, new = golden_files(before), golden_files(after)
    for key in sorted(old | new):
        name = (new[key].relative_to(after) if key in new else old[key].relative_to(before)).as_posix()
        if key in old and key in new:
            yield compare_files(name, old[key], new[key])
        else:
            yield Outcome(name, "added" if key in new else "removed")


def compare_with_dats(path: Path, layouts: Layouts, layout_id: int | None, *, dats_first: bool = False) -> Outcome:
    """One snapshot or picture against the layout that it names, or against `layout_id`."""
    stored = None if is_picture(path) else read_snapshot(path)
    layout_id = layout_id or (stored.layout if stored else layout_id_in_name(path.name))
    if layout_id is None:
        raise AcdreamError(f"{path} does not say which layout it shows: name it with --layout")
    if layouts.dats.get(LayoutDesc, layout_id) is None:
        return Outcome(path.name, "added" if dats_first else "removed")
    layout = layouts.resolve(layout_id)
    order = -1 if dats_first else 1
    if stored is None:
        with listing_missing() as missing:
            pixels = compare_pictures(*[read_picture(path), golden_picture(layouts, layout)][::order])
        status = "differs" if pixels else "no-art" if missing else "ok"
        return Outcome(path.name, status, pixels=pixels, missing_art=missing)
    return _snapshots_outcome(path.name, *[stored, take_snapshot(layouts, layout)][::order])
