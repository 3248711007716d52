"""The records that a mod's files have been converted to."""

import weakref
from typing import IO

from importer.mods.folder import ModFile
from importer.mods.keys import RecordKey, Records

_BYTES_IN_MEMORY = 32 << 20


class Conversions:
    """None is ever evicted, as a file that is saved broken cannot be converted again. Past a bound they go to disk."""

    def __init__(self) -> None:
        self._spool: IO[bytes] | None = None
        self._places: dict[ModFile, dict[RecordKey, tuple[int, int]]] = {}

    def __contains__(self, file: ModFile) -> bool:
        return file in self._places

    def keys_of(self, file: ModFile) -> set[RecordKey]:
        return set(self._places.get(file, ()))

    def keep(self, file: ModFile, records: Records) -> None:
        if self._spool is None:
            from tempfile import SpooledTemporaryFile

            self._spool = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
            weakref.finalize(self, self._spool.close)
        spool = self._spool
        self._places[file] = {key: (spool.seek(0, 2), spool.write(data)) for key, data in records.items()}

    def read(self, file: ModFile, key: RecordKey) -> bytes:
        assert self._spool
        offset, size = self._places[file][key]
        self._spool.seek(offset)
        return self._spool.read(size)

    def forget(self, file: ModFile) -> None:
        self._places.pop(file, None)
