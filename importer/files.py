"""The one way that acdream writes a file: by rename, and never over a dat or an input."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import BinaryIO

from importer.errors import AcdreamError
from importer.signatures import SIGNATURE_LENGTH, has_dat_magic, is_capture

_inputs: ContextVar[dict[tuple[int, int], Path]] = ContextVar("inputs")
_pending_inputs: ContextVar[list[Iterable[Path]]] = ContextVar("pending inputs")


class OutputError(AcdreamError):
    """Writing this file would destroy something. Nothing was written."""


class OutputExistsError(OutputError):
    """The one refusal that `--force` lifts."""


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within the block, files passed to `protect` cannot be written. Every command runs in one."""
    token, pending_token = _inputs.set({}), _pending_inputs.set([])
    try:
        yield
    finally:
        _inputs.reset(token)
        _pending_inputs.reset(pending_token)


def protect(path: Path) -> Path:
    """Marks a file as an input of the running command, under any name or link that it has. Returns `path`."""
    with suppress(OSError, LookupError):
        status = path.stat()
        _inputs.get()[status.st_dev, status.st_ino] = path
    return path


def protect_lazily(paths: Iterable[Path]) -> None:
    """`protect` for the many files of a mod, which are looked at only if an existing file is to be replaced."""
    _pending_inputs.get([]).append(paths)


def check_output(path: Path, *, force: bool | None = None, is_dat: bool = False) -> Path:
    """Raises unless `path` may be written, and returns the file that it leads to, through any symlink.

    An existing file is refused if `force` is False and replaced if it is True. By default it is replaced unless it is
    a packet capture. Dats, inputs, read-only files, FIFOs and devices are always refused; only `write_dat` passes
    `is_dat`, and it has a check of its own.
    """
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    if not is_dat and ".dat" in (path.suffix.lower(), target.suffix.lower()):
        raise OutputError(f"{path} is named as a dat, and acdream never writes to one. Choose another name")
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return target
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError(errno.EISDIR, "it is a folder, where a file's name is needed", str(path))
    if not stat.S_ISREG(status.st_mode):
        raise OutputError(f"{path} is a FIFO, socket or device, where an ordinary file is needed")
    with path.open("rb") as file:
        start = file.read(SIGNATURE_LENGTH)
    if not is_dat and has_dat_magic(start):
        raise OutputError(f"{path} is a dat, and acdream never writes to one. Choose another name")
    while pending := _pending_inputs.get([]):
        for each in pending.pop():
            protect(each)
    # An inode number is reused once its file is gone, so a match is confirmed.
    source = _inputs.get({}).get((status.st_dev, status.st_ino))
    if source and source.exists() and source.samefile(path):
        alias = "" if source == path else f" ({source})"
        raise OutputError(f"{path} is an input of this command{alias}. Choose another name")
    # The mode is checked too because root has access to everything.
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise OutputError(f"{path} is read-only")
    if force is False:
        raise OutputExistsError(f"{path} already exists. Choose another name, or replace it with --force")
    if force is None and is_capture(start):
        raise OutputError(f"{path} is a packet capture, which would be lost. Choose another name")
    return target


def make_parent(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise NotADirectoryError(errno.ENOTDIR, "it is a file, where a folder is needed", error.filename) from None


@contextmanager
def replacing(path: Path, *, force: bool | None = None, is_dat: bool = False) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once the block has finished. Makes missing folders."""
    target = check_output(path, force=force, is_dat=is_dat)
    make_parent(target)
    partial = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            yield file
        with suppress(OSError):  # There may be no old file, or no modes on this file system.
            partial.chmod(stat.S_IMODE(target.stat().st_mode))
        partial.replace(target)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError) and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise


def write_atomically(path: Path, data: bytes, *, force: bool | None = None) -> None:
    """See `check_output` for `force`. With False, a file that already holds `data` is left as it is."""
    try:
        with replacing(path, force=force) as file:
            file.write(data)
    except OutputExistsError:
        if path.stat().st_size != len(data) or path.read_bytes() != data:
            message = f"{path} already exists and differs from what would be written. To replace it, add --force"
            raise OutputExistsError(message) from None


@contextmanager
def growing(path: Path, *, force: bool = False) -> Iterator[Path]:
    """The name under which to create a file that is written bit by bit and must survive a crash, such as a recording.

    That is `path` itself if it is new. With `force`, an old file is replaced only when the block ends without an
    error; until then, and after an error, the new one is beside it as `NAME.new.SUFFIX`.
    """
    target = check_output(path, force=force)
    make_parent(target)
    if not target.exists():
        yield target
        return
    names = (target.with_name(f"{target.stem}.new{number or ''}{target.suffix}") for number in count())
    beside = next(name for name in names if not os.path.lexists(name))
    try:
        yield beside
    except Exception as error:
        if beside.exists():
            error.add_note(f"{path} is unchanged; what was written is in {beside}")
        raise
    beside.replace(check_output(path, force=True))
