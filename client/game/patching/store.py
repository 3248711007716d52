"""One server's patch as a layer over the dats, kept in an SQLite file. docs/network.md describes the format."""

import hashlib
import logging
import os
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from platformdirs import user_data_path

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.dat.set import Reload
from importer.errors import DatError
from importer.ids import format_id
from importer.records.registry import ITERATION_ID

log = logging.getLogger("acdream.patches")

VERSION = 1
FOLDER_VARIABLE = "ACDREAM_PATCH_DIR"
MAX_STORED_BYTES = 2 << 30
MAX_RECORDS = 1_000_000
MIN_FREE_BYTES = 256 << 20
_PAGE_BYTES = 4096

RecordKey = tuple[str, int]

# A record counts once its iteration is listed. NULL data is a purge.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS iterations (dat TEXT, iteration INTEGER, PRIMARY KEY (dat, iteration));
CREATE TABLE IF NOT EXISTS records (dat TEXT, id INTEGER, iteration INTEGER, data BLOB, UNIQUE (dat, id, iteration));
CREATE INDEX IF NOT EXISTS by_iteration ON records (dat, iteration);
"""


class PatchError(DatError):
    """A patch cannot be accepted or stored."""


def patch_path(host: str, port: int, dats: DatSet) -> Path:
    """One file for each server and each set of dats, since a patch is right only for the dats it was sent for."""
    root = Path(os.environ.get(FOLDER_VARIABLE) or user_data_path("acdream", appauthor=False) / "patches")
    host = host.lower().rstrip(".")
    readable = re.sub(r"[^a-z0-9]+", "-", host)[:40].strip("-")
    files = filter(None, map(dats.base.optional_file, DAT_KINDS))
    base = [(*file.header, ITERATION_ID in file and file.read(ITERATION_ID)) for file in files]
    return root / f"{readable}_{port}_{_digest(host)[:8]}" / f"{_digest(base)}.v{VERSION}.sqlite"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


class ServerPatch:
    """A `Layer`. Each change is one transaction, so a killed client or a second client leaves it consistent."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.iterations: dict[str, set[int]] = {}
        self._has_data: dict[RecordKey, bool] = {}
        self._changed: set[RecordKey] = set()
        self._connection: sqlite3.Connection | None = None
        self._lock = RLock()

    @contextmanager
    def _database(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                if self._connection is None:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self._connection = sqlite3.connect(self.path, timeout=10, check_same_thread=False)
                    limit = f"PRAGMA page_size={_PAGE_BYTES}; PRAGMA max_page_count={MAX_STORED_BYTES // _PAGE_BYTES};"
                    self._connection.executescript(limit + _SCHEMA)
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._connection
        except (OSError, sqlite3.Error) as error:
            self.close()
            is_full = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL
            cause = f"the disk is full, or it is over the limit of {MAX_STORED_BYTES >> 20:,} MB" if is_full else error
            raise PatchError(f"The server's patch cannot be kept in {self.path}: {cause}") from error

    def close(self) -> None:
        """Any later use opens the file again."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def load(self) -> None:
        """Reads what is stored. A damaged file is deleted, since the server sends the patch again."""
        self.close()
        iterations: dict[str, set[int]] = {}
        has_data: dict[RecordKey, bool] = {}
        try:
            if self.path.exists():
                with self._database() as database:
                    for kind, iteration in database.execute("SELECT dat, iteration FROM iterations"):
                        iterations.setdefault(kind, set()).add(iteration)
                    rows = database.execute("SELECT dat, id, typeof(data) FROM records NATURAL JOIN iterations")
                    has_data = {(kind, record_id): stored == "blob" for kind, record_id, stored in rows}
        except PatchError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            log.warning("%s is damaged, so the server's patch will be downloaded again", self.path)
            self.path.unlink(missing_ok=True)
            iterations = {}
        if (iterations, has_data) != (self.iterations, self._has_data):
            self._changed |= self._has_data.keys() | has_data.keys()
        self.iterations, self._has_data = iterations, has_data

    def clear(self) -> None:
        with self._database(write=True) as database:
            database.execute("DELETE FROM iterations")
            database.execute("DELETE FROM records")
        self.load()

    def stage(self, kind: str, record_id: int, iteration: int, data: bytes) -> None:
        """Stores a record, which has no effect until its iteration is committed."""
        with self._database(write=True) as database:
            self._require_room(len(data))
            if not _is_committed(database, kind, iteration):
                database.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", (kind, record_id, iteration, data))

    def commit(self, kind: str, iteration: int, downloads: set[int], purges: set[int]) -> None:
        """Takes effect at the next `load`."""
        with self._database(write=True) as database:
            if _is_committed(database, kind, iteration):  # By another client.
                return
            self._require_room(64 * len(purges))
            rows = database.execute("SELECT id FROM records WHERE dat = ? AND iteration = ?", (kind, iteration))
            staged = {record_id for (record_id,) in rows}
            if not downloads <= staged:
                raise PatchError("Another client discarded this server's patch during the download. Connect again")
            database.executemany(
                "DELETE FROM records WHERE dat = ? AND id = ? AND iteration = ?",
                ((kind, record_id, iteration) for record_id in staged - downloads),
            )
            database.executemany(
                "DELETE FROM records WHERE dat = ? AND id = ? AND iteration != ?",
                ((kind, record_id, iteration) for record_id in downloads | purges),
            )
            database.executemany(
                "INSERT INTO records VALUES (?, ?, ?, NULL)",
                ((kind, record_id, iteration) for record_id in purges - downloads),
            )
            database.execute("INSERT INTO iterations VALUES (?, ?)", (kind, iteration))

    def fill_cell(self, record_id: int, data: bytes) -> None:
        """Stores a purged cell record that the server has sent on request."""
        with self._database(write=True) as database:
            self._require_room(len(data))
            database.execute("UPDATE records SET data = ? WHERE dat = 'cell' AND id = ?", (data, record_id))
        self._has_data["cell", record_id] = True
        self._changed.add(("cell", record_id))

    def _require_room(self, size: int) -> None:
        if shutil.disk_usage(self.path.parent).free - size < MIN_FREE_BYTES:
            raise OSError(f"it would leave less than {MIN_FREE_BYTES >> 20} MB free on the disk")

    @property
    def record_count(self) -> int:
        return len(self._has_data)

    def keys(self) -> Iterable[RecordKey]:
        return self._has_data.keys()

    def purged_cells(self) -> Iterator[int]:
        return (record_id for (kind, record_id), held in self._has_data.items() if kind == "cell" and not held)

    # The Layer protocol

    def attach(self, dats: DatSet) -> None:
        pass

    def ids(self, kind: str, first: int, last: int) -> Iterable[int]:
        return [record_id for dat, record_id in self._has_data if dat == kind and first <= record_id <= last]

    def holds(self, kind: str, record_id: int) -> bool | None:
        return self._has_data.get((kind, record_id))

    def read(self, kind: str, record_id: int) -> bytes:
        with self._database() as database:
            query = "SELECT data FROM records NATURAL JOIN iterations WHERE dat = ? AND id = ? AND data NOT NULL"
            row = database.execute(query, (kind, record_id)).fetchone()
        if row is None:
            raise PatchError(f"Another client has removed {format_id(record_id)} from {self.path}. Connect again")
        return bytes(row[0])

    def source(self, kind: str, record_id: int) -> Path:
        return self.path

    def entry_fields(self, kind: str, record_id: int) -> Mapping[str, int]:
        return {}

    def header_fields(self, kind: str) -> Mapping[str, Any]:
        return {}

    def reload(self, changed_below: Iterable[RecordKey] = ()) -> Reload:
        changed, self._changed = self._changed, set()
        return Reload(changed, [])


def _is_committed(database: sqlite3.Connection, kind: str, iteration: int) -> bool:
    query = "SELECT 1 FROM iterations WHERE dat = ? AND iteration = ?"
    return database.execute(query, (kind, iteration)).fetchone() is not None
