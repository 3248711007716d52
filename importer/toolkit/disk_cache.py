"""What searches derive from large dats, kept between runs. Deleting the folder is always safe.

An entry is a zip file, whose checksums reveal damage. Its comment is its key: the format's version, Python's, a
checksum of the code that reads dats, and each dat's `fingerprint`. An entry with another key is ignored, then replaced.
Only the files on disk are ever cached, never a mod's records.
"""

import os
import sys
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from importer.dat import DatFile, DatSet
from importer.dat.change_time import fingerprint
from importer.errors import AcdreamError
from importer.files import replacing
from importer.records.registry import type_name

CACHE_DIR_VARIABLE = "ACDREAM_CACHE_DIR"
MAX_BYTES, MAX_ENTRIES = 512 << 20, 32
SMALL_DAT_BYTES = 24 << 20
"""A smaller dat is quick to search as it is."""
_VERSION = 1
_SOURCE_FOLDERS = ".", "codec", "dat", "layout", "records", "toolkit"
_SUFFIX = ".acdream-index"


def cache_folder() -> Path:
    if configured := os.environ.get(CACHE_DIR_VARIABLE):
        return Path(configured)
    from platformdirs import user_cache_path

    return user_cache_path("acdream", appauthor=False) / "indexes"


def _code_checksum() -> int | None:
    """Unlike the version number, it also changes in a checkout. None if the source cannot be read."""
    root, checksum = Path(__file__).parent.parent, 0
    try:
        for folder in (root / name for name in _SOURCE_FOLDERS):
            for name in sorted(name for name in os.listdir(folder) if name.endswith(".py")):  # noqa: PTH208
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (Paths would double the time.)
                    checksum = zlib.crc32(file.read(), checksum)
    except OSError:
        return None
    return checksum or None


# Taken on import, since a process that outlives an upgrade still runs the old code.
_LOADED_CODE = _code_checksum()


class CacheEntry:
    """Named parts, derived from `files` alone."""

    def __init__(self, subject: str, files: Sequence[DatFile]) -> None:
        self._files = files
        self._key = self._current_key()
        paths = b"\0".join(os.fsencode(file.path.resolve()) for file in files)
        self._path = cache_folder() / f"{subject}-{zlib.crc32(paths):08x}{_SUFFIX}"

    @classmethod
    def of(cls, subject: str, files: Sequence[DatFile]) -> Self | None:
        """None if the dats are small, or if a change to them could go unnoticed."""
        if sum(file.size for file in files) < SMALL_DAT_BYTES or None in map(fingerprint, files):
            return None
        return cls(subject, files)

    @classmethod
    def of_types(cls, subject: str, dats: DatSet, type_names: Iterable[str]) -> Self | None:
        """For what comes from these types in the portal and local dats. Also None if a mod changes one of them."""
        try:
            files = [dats.file("portal"), dats.file("local")]
            overlaid = {type_name(file.kind, record_id) for file in files for record_id in file.overlaid_ids()}
        except AcdreamError:
            return None
        return cls.of(subject, files) if overlaid.isdisjoint(type_names) else None

    def _current_key(self) -> bytes | None:
        fingerprints = [*map(fingerprint, self._files)]
        key = _VERSION, sys.hexversion, _LOADED_CODE, fingerprints
        return None if None in (_LOADED_CODE, *fingerprints) else repr(key).encode()

    def read(self, *names: str) -> list[bytes] | None:
        from zipfile import ZipFile

        # A damaged zip file can raise almost anything.
        with suppress(Exception), ZipFile(self._path) as archive:
            if archive.comment == self._key:
                parts = [*map(archive.read, names)]
                with suppress(OSError):
                    os.utime(self._path)  # The entries least recently used are deleted first.
                return parts
        return None

    def write(self, parts: Mapping[str, bytes]) -> None:
        """Does nothing if the folder cannot be written, or if a dat or the code has changed meanwhile."""
        from zipfile import ZipFile

        if not self._key or self._key != self._current_key() or _code_checksum() != _LOADED_CODE:
            return
        with suppress(OSError, AcdreamError):
            with replacing(self._path, force=True) as file, ZipFile(file, "w") as archive:
                archive.comment = self._key
                for name, data in parts.items():
                    archive.writestr(name, data)
                    if file.tell() > MAX_BYTES:
                        raise AcdreamError("The entry is too large to keep")
            _trim(self._path.parent)


def _trim(folder: Path) -> None:
    # The pattern also takes in the partial files of runs that were killed.
    entries = sorted(((path.stat(), path) for path in folder.glob(f"*{_SUFFIX}*")), key=lambda e: -e[0].st_mtime_ns)
    total = 0
    for count, (status, path) in enumerate(entries, 1):
        if (total := total + status.st_size) > MAX_BYTES or count > MAX_ENTRIES:
            path.unlink()
