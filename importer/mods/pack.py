"""Writing a complete set of dats with mods in them: each dat is copied, and the copy then edited."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from importer.dat import DatFile, DatSet
from importer.dat.header import DAT_KINDS
from importer.errors import AcdreamError, DatError
from importer.files import OutputError, check_output
from importer.mods.staging import staged_folder

if TYPE_CHECKING:
    from importer.mods.check import Fault, ModChange

RECEIPT_NAME = ".acdream-pack.json"
_RECEIPT_VERSION = 1


class PackFaultsError(AcdreamError):
    """The mods have faults. Nothing was written."""

    def __init__(self, faults: list["Fault"]) -> None:
        self.faults = [fault.error for fault in faults]
        self.has_unreadable_file = any(fault.key is None for fault in faults)
        super().__init__("\n".join(map(str, self.faults)))


class Packed(NamedTuple):
    changes: list["ModChange"]
    files: dict[str, Path]
    bumped: dict[str, int]
    """The new iteration of each dat that `bump` raised."""


def pack(dats: DatSet, folder: Path, *, bump: bool = False, force: bool = False) -> Packed:
    """Writes `dats`, with its mods, to `folder`. Dats already there are replaced only if `pack` wrote them.

    `bump` raises the iteration of each changed dat by one and stamps its changed records, which ACE then sends.
    """
    files = {kind: file for kind in DAT_KINDS if (file := dats.optional_file(kind))}
    if not files:
        from importer.toolkit.lookup import no_dats_error

        raise no_dats_error(dats)
    for file in files.values():
        if file.cut_off:
            raise DatError(file.cut_off, file.path, subject="")
    names = {kind: _usual_name(file) for kind, file in files.items()}
    replaced = _replaceable(dats, files, folder, names, force)
    bumped = {}
    with staged_folder(folder, replaced, last=DAT_KINDS["portal"].file_name) as staging:
        # The copies are hidden until all is well, so they can be made while the mods are checked.
        with _copying([(file.path, staging / kind) for kind, file in files.items()]):
            from importer.mods.check import check_mods

            changes, faults = check_mods(dats)
            if faults:
                raise PackFaultsError(faults)
        for kind, file in files.items():
            own = [change for change in changes if change.key[0] == kind]
            if bump and any(change.kind in ("added", "changed") for change in own):
                bumped[kind] = dats.iteration(kind) + 1
            if own or file.header != file.base.header:
                _edit(dats, file, staging / kind, own, bumped.get(kind))
        for kind, name in names.items():  # Only now, so that what a kill leaves behind does not look like a dat.
            (staging / kind).rename(staging / name)
        receipt = {"version": _RECEIPT_VERSION, "files": {name: _stamp(staging / name) for name in names.values()}}
        (staging / RECEIPT_NAME).write_text(json.dumps(receipt), encoding="utf-8")
    return Packed(changes, {kind: folder / name for kind, name in names.items()}, bumped)


@contextmanager
def _copying(copies: list[tuple[Path, Path]]) -> Iterator[None]:
    """Copies files while the block runs. The largest sets the pace, so it starts first and never shares its core."""
    copies = sorted(copies, key=lambda copy: -copy[0].stat().st_size)
    pool = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1))
    try:
        futures = [pool.submit(_copy, *copy) for copy in copies]
        yield
        for copy, future in reversed([*zip(copies, futures, strict=True)]):
            if future.cancel():
                _copy(*copy)
            else:
                future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _copy(source: Path, target: Path) -> None:
    """Never a hard link, through which a client would patch the original."""
    if sys.platform == "linux":
        # On Btrfs and XFS this shares the blocks until either file is written. It fails across some file systems.
        with source.open("rb", 0) as old, target.open("xb", 0) as new, suppress(OSError, AttributeError):
            while os.copy_file_range(old.fileno(), new.fileno(), 1 << 30):
                pass
            if new.tell() == source.stat().st_size:
                return
        target.unlink()
    shutil.copyfile(source, target)


def _usual_name(file: DatFile) -> str:
    usual = DAT_KINDS[file.kind].file_name
    is_another_language = file.kind == "local" and file.header.subset != DAT_KINDS["local"].subset
    return file.path.name if is_another_language else usual


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _replaceable(
    dats: DatSet, files: dict[str, DatFile], folder: Path, names: dict[str, str], force: bool
) -> list[Path]:
    """The files in `folder` that make way for the new set."""
    if not folder.is_dir():
        return []
    homes = {dats.folder, *(Path(os.path.realpath(file.path)).parent for file in files.values())}
    if any(map(folder.samefile, homes)):
        raise OutputError(f"{folder} holds the original dats, which are never written. Choose another folder")
    usual = {name.lower() for name in (*names.values(), *(kind.file_name for kind in DAT_KINDS.values()))}
    found = sorted(path for path in folder.iterdir() if path.name.lower() in usual)
    written = {}
    with suppress(OSError, ValueError, LookupError, TypeError):
        written = dict(json.loads((folder / RECEIPT_NAME).read_bytes())["files"])
    for path in found:
        check_output(path, force=True, is_dat=True)
        if not force and written.get(path.name) != _stamp(path):
            cause = "has changed since it was packed" if path.name in written else "was not written by pack"
            raise OutputError(f"{path} {cause}. Choose another folder, or replace the dats there with --force")
    return found + [folder / RECEIPT_NAME] * (folder / RECEIPT_NAME).exists()


def _edit(dats: DatSet, file: DatFile, path: Path, changes: list["ModChange"], iteration: int | None) -> None:
    from importer.dat.editor import DatEditor
    from importer.dat.header import COMPRESSED
    from importer.records.binary import encode
    from importer.records.registry import ITERATION_ID

    with path.open("r+b") as copy:
        editor = DatEditor(file.base, copy)
        for change in sorted(changes, key=lambda change: change.after is not None):  # Removals free blocks.
            before, after, only_entry = change
            if after is None:
                editor.remove(change.stored.id)
            elif iteration and after.id == ITERATION_ID:
                continue
            elif before and only_entry and not (before.entry.flags ^ after.entry.flags) & COMPRESSED:
                editor.put(after.entry._replace(offset=before.entry.offset, size=before.entry.size))
            else:
                editor.put(after.entry._replace(iteration=iteration or after.entry.iteration), after.read())
        if iteration and (entry := file.entry(ITERATION_ID)):
            editor.put(entry, encode(dats.updates(file.kind).with_next()))
        editor.finish(file.header)
