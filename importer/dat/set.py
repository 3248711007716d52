"""A folder's dats as one source of decoded records."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self, cast

from importer.codec import Reader
from importer.dat.cache import RecordCache
from importer.dat.file import DatFile
from importer.dat.header import DAT_KINDS, read_header
from importer.dat.locate import find_dat
from importer.dat.overlay import OverlayFile, RecordOverrides
from importer.errors import AcdreamError, DatError, FormatError, MissingRecordError, RecordError
from importer.ids import format_id
from importer.records.binary import LargeRecord, R, Record, decode
from importer.records.iteration import Iteration
from importer.records.registry import (
    ITERATION_ID,
    TYPES_BY_NAME,
    cell_ids_of,
    is_placeholder,
    type_of,
    type_outside_cells,
)
from importer.steps import Steps

MASTER_PROPERTY_ID = 0x39000001


class MissingDatError(DatError):
    """The folder has no dat of a kind that is needed."""


class Reload(NamedTuple):
    changed: set[tuple[str, int]]
    """The kind of dat and the id of each record that may now read differently."""
    problems: list[AcdreamError]
    """Files that were saved broken, each reported once. Their records stay as they were."""


class Layer(RecordOverrides, Protocol):
    """Changes to a set of dats. `importer.mods.Mod` is a folder of them."""

    def attach(self, dats: "DatSet") -> None:
        """`dats` is the set with this layer on top, and `dats.below` the set without it."""

    def reload(self, changed_below: set[tuple[str, int]]) -> Reload:
        """Takes in its own changes, and makes again whatever it derived from the records that changed below it."""


class DatSet:
    """Each dat is found and opened when first needed, and each record decoded when first asked for.

    Decoded records are shared between callers: do not change them.
    """

    def __init__(self, path: str | PathLike[str], layers: Sequence[Layer] = ()) -> None:
        """`path` is a folder, or a dat inside it, which then wins over others of its kind. Later `layers` win."""
        self.path = Path(path).expanduser()
        self._files: dict[str, DatFile | None] = {}
        self._named: dict[str, Path] = {}
        if self.path.is_dir():
            self.folder = self.path
        elif self.path.exists():
            self.folder = self.path.parent
            self._named[read_header(self.path).kind] = self.path
        else:
            raise DatError(f"{self.path} does not exist")
        self.set_layers(layers)

    def set_layers(self, layers: Sequence[Layer]) -> None:
        """Lays mods or a server's patch over the dats, in place of any earlier ones. Each serves one set at a time."""
        self.layers = tuple(layers)
        self._below = DatSet(self.path, layers[:-1]) if layers else None
        self._files = {}
        self.forget_all()
        if layers:
            layers[-1].attach(self)

    @property
    def below(self) -> "DatSet":
        """The set without its last layer."""
        return self._below or self

    @property
    def base(self) -> "DatSet":
        """The set without any layer."""
        return self.below.base if self.layers else self

    def reload(self) -> Reload:
        """Takes in the layers' files that were saved, added or deleted since the last call, and drops stale records."""
        if not self.layers:
            return Reload(set(), [])
        below = self.below.reload()
        self.forget(below.changed)
        top = self.layers[-1].reload(below.changed)
        self.forget(top.changed)
        return Reload(below.changed | top.changed, below.problems + top.problems)

    def forget(self, records: Iterable[tuple[str, int]]) -> None:
        """Drops what was decoded from these, each a kind of dat and an id."""
        changed = {record_id for _, record_id in records}
        if MASTER_PROPERTY_ID in changed:  # It says how other records decode.
            self.forget_all()
        elif changed:
            self._cache.forget(changed)
            for record_id in changed:
                self.summaries.pop(record_id, None)

    def forget_all(self) -> None:
        self._cache = RecordCache()
        #: By id, a few numbers that callers keep in place of a large record. Each is dropped if its record changes.
        self.summaries: dict[int, Any] = {}
        vars(self).pop("property_kinds", None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._files:
            if (file := self._files.popitem()[1]) is not None:
                file.close()
        if self.layers:
            self.below.close()

    def optional_file(self, kind: str) -> DatFile | None:
        if kind not in self._files and self.layers:
            below = self.below.optional_file(kind)
            self._files[kind] = None if below is None else OverlayFile(below, self.layers[-1])
        elif kind not in self._files:
            path = self._named.get(kind) or find_dat(self.folder, kind)
            self._files[kind] = None if path is None else DatFile(path)
        return self._files[kind]

    def replace_file(self, kind: str, path: Path | None) -> None:
        """Uses another dat of this kind than the folder's, or none."""
        self._files[kind] = None if path is None else DatFile(path)

    def file(self, kind: str) -> DatFile:
        """The `portal`, `cell`, `local` or `highres` dat."""
        file = self.optional_file(kind)
        if file is None:
            raise MissingDatError(f"{self.folder} has no {kind} dat ({DAT_KINDS[kind].file_name})")
        return file

    def holder(self, record_id: int, dat: str | None = None) -> DatFile | None:
        """The file that has this record. Without `dat`, the id is taken not to be a cell's.

        An image is looked for in the portal dat, then in the high-resolution one.
        """
        if dat is not None:
            return self.file(dat) if record_id in self.file(dat) else None
        record_type = type_outside_cells(record_id)
        file = self.holder(record_id, record_type.dat if record_type else "portal")
        if file is None and record_type and record_type.name == "RenderSurface" and self.optional_file("highres"):
            return self.holder(record_id, "highres")
        return file

    def raw(self, record_id: int, dat: str | None = None) -> bytes:
        file = self.holder(record_id, dat)
        if file is None:
            raise MissingRecordError(f"The dats in {self.folder} have no record {format_id(record_id)}")
        return file.read(record_id)

    def get(self, record_class: type[R], record_id: int) -> R | None:
        """A decoded record, or None if the dats have no record of this type with this id."""
        if (cached := self._cache.get(record_class, record_id)) is not None:
            return cast(R, cached)
        if (stored := self._stored(record_class, record_id)) is None:
            return None
        file, data = stored
        record = self.decode(record_class, file, record_id, data)
        self._cache.keep(record, record_id, len(data))
        return record

    def preload(self, record_class: type[LargeRecord], record_id: int) -> Steps[None]:
        """Decode a record a little at a time, so that `get` finds it ready. Damage is left for `get` to report."""
        with suppress(DatError, FormatError, struct.error, IndexError):
            if self._cache.get(record_class, record_id) is None and (stored := self._stored(record_class, record_id)):
                reader = Reader(stored[1])
                record = yield from record_class.read_in_steps(reader)
                if not reader.remaining:
                    self._cache.keep(record, record_id, reader.offset)

    def _stored(self, record_class: type[Record], record_id: int) -> tuple[DatFile, bytes] | None:
        record_type = TYPES_BY_NAME[record_class.__name__]
        if type_of(record_type.dat, record_id) is not record_type:
            return None
        file = self.holder(record_id, "cell" if record_type.dat == "cell" else None)
        if file is None:
            return None
        data = file.read(record_id)
        return None if is_placeholder(file.kind, len(data)) else (file, data)

    def load(self, record_class: type[R], record_id: int) -> R:
        record = self.get(record_class, record_id)
        if record is None:
            name = record_class.__name__
            raise MissingRecordError(f"The dats in {self.folder} have no {name} {format_id(record_id)}")
        return record

    def decode(self, record_class: type[R], file: DatFile, record_id: int, data: bytes) -> R:
        """Decodes bytes already read from `file`, bypassing the cache."""
        try:
            return decode(record_class, data, lambda: self.property_kinds)
        except FormatError as error:
            raise RecordError(str(file.source(record_id)), record_id, error.offset, error.cause) from None

    def ids(self, record_class: type[Record]) -> list[int]:
        """The ids of all records of one type, ascending."""
        record_type = TYPES_BY_NAME[record_class.__name__]
        ids = self.file(record_type.dat).ids(record_type.first, record_type.last)
        if record_type.dat == "cell":
            return cell_ids_of(record_type, ids)
        if record_type.name == "RenderSurface" and (highres := self.optional_file("highres")):
            return sorted({*ids, *highres.ids(record_type.first, record_type.last)})
        return ids.tolist()

    def iteration(self, kind: str) -> int:
        """How many of the game's updates a dat holds."""
        return self.updates(kind).total

    def updates(self, kind: str) -> Iteration:
        file = self.file(kind)
        return self.decode(Iteration, file, ITERATION_ID, file.read(ITERATION_ID))

    @cached_property
    def property_kinds(self) -> Mapping[int, int]:
        from importer.records.properties import MasterProperty

        return self.load(MasterProperty, MASTER_PROPERTY_ID).kinds()


def open_dats(path: str | PathLike[str], layers: Sequence[Layer] = ()) -> DatSet:
    """The dats in a folder, or beside the dat named. They are only ever read."""
    return DatSet(path, layers)
