"""Filling a folder all at once, so that a kill or a full disk leaves nothing half written in it."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from importer.files import OutputError, make_parent

_MARK = ".acdream-partial-"


def is_leftover(path: Path) -> bool:
    return _MARK in path.name and path.name.startswith(".")


@contextmanager
def staged_folder(folder: Path, replaced: Sequence[Path] = (), last: str = "") -> Iterator[Path]:
    """A hidden folder whose contents go to `folder` once the block has finished, in place of the files `replaced`.

    A new folder appears by one rename. In an existing one, the file called `last` is the first to go and the last to
    arrive, so that old and new files never pass for one set.
    """
    folder = folder.resolve()
    if (exists := folder.exists()) and not folder.is_dir():
        raise OutputError(f"{folder} is a file, where a folder is needed")
    make_parent(folder)
    parent, prefix = (folder, _MARK) if exists else (folder.parent, f".{folder.name[:50]}{_MARK}")
    for stale in parent.iterdir():  # Left by a run that was killed.
        if stale.name.startswith(prefix):
            shutil.rmtree(stale, ignore_errors=True)
    work = parent / f"{prefix}{os.urandom(4).hex()}"
    new, old = work / "new", work / "old"
    try:
        new.mkdir(parents=True)
        old.mkdir()
        yield new
        if not exists:
            new.rename(folder)
            return
        leaving = sorted(replaced, key=lambda path: path.name.lower() != last)
        arriving = sorted(new.iterdir(), key=lambda path: path.name == last)
        _move_all([(path, old / path.name) for path in leaving] + [(path, folder / path.name) for path in arriving])
    except OSError as error:
        if error.filename is None or str(work) in f"{error.filename} {error.filename2}":
            error.filename, error.filename2 = str(folder), None
        raise
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Or none: Windows refuses to move a dat that a server has open."""
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            with suppress(OSError):
                target.rename(source)
        raise
