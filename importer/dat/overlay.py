"""A dat with a layer of changes over it: the one place where a mod or a server's patch replaces a record's bytes."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from importer.dat.file import LAST_ID, DatFile, OnDamage
from importer.dat.header import COMPRESSED, ENTRY, ENTRY_VERSION, Entry, ids_in
from importer.errors import AcdreamError, DatError, MissingRecordError
from importer.ids import format_id
from importer.records.registry import ITERATION_ID

# The offset in the entry of a record that a layer holds. No block can start there.
_IN_A_LAYER = 0xFFFFFFFF


class RecordOverrides(Protocol):
    """What a layer supplies, removes or alters, by kind of dat and id."""

    def ids(self, kind: str, first: int, last: int) -> Iterable[int]:
        """The ids in this range that it supplies, removes or gives entry fields to, in any order."""

    def holds(self, kind: str, record_id: int) -> bool | None:
        """True if it supplies the record, False if it removes it, and None if it leaves it to the dat below."""

    def read(self, kind: str, record_id: int) -> bytes: ...

    def source(self, kind: str, record_id: int) -> Path: ...

    def entry_fields(self, kind: str, record_id: int) -> Mapping[str, int]: ...

    def header_fields(self, kind: str) -> Mapping[str, Any]: ...


class OverlayFile(DatFile):
    """Reads like the dat that `pack` would write. A replaced record keeps its entry's date and iteration."""

    def __init__(self, below: DatFile, layer: RecordOverrides) -> None:
        self.below = below
        self._layer = layer
        self.path, self.kind, self.size = below.path, below.kind, below.size
        self.header = below.header._replace(**layer.header_fields(self.kind))

    def close(self) -> None:
        self.below.close()

    @property
    def base(self) -> DatFile:
        return self.below.base

    def overlaid_ids(self) -> set[int]:
        return self.below.overlaid_ids().union(self._layer.ids(self.kind, 0, LAST_ID))

    def source(self, record_id: int) -> Path:
        if self._layer.holds(self.kind, record_id):
            return self._layer.source(self.kind, record_id)
        return self.below.source(record_id)

    def __contains__(self, record_id: int) -> bool:
        held = self._layer.holds(self.kind, record_id)
        return record_id in self.below if held is None else held

    def entry(self, record_id: int) -> Entry | None:
        held = self._layer.holds(self.kind, record_id)
        if held is False:
            return None
        entry = self._supplied_entry(record_id) if held else self.below.entry(record_id)
        if entry is None or not (fields := self._layer.entry_fields(self.kind, record_id)):
            return entry
        if (fields.get("flags", entry.flags) ^ entry.flags) & COMPRESSED:  # The stored blocks no longer suit.
            entry = entry._replace(offset=_IN_A_LAYER, size=len(self.read(record_id)))
        return entry._replace(**fields)

    def _supplied_entry(self, record_id: int) -> Entry:
        data, old = self._layer.read(self.kind, record_id), None
        with suppress(AcdreamError):  # A layer may well replace a damaged record.
            old = self.below.entry(record_id)
            if old and (old.size == len(data) or old.flags & COMPRESSED) and self.below.read_entry(old) == data:
                return old
        if old:
            return old._replace(flags=old.flags & ~COMPRESSED, offset=_IN_A_LAYER, size=len(data))
        total = self.below.read(ITERATION_ID)[:4] if ITERATION_ID in self.below else b""
        return Entry(0, ENTRY_VERSION, record_id, _IN_A_LAYER, len(data), 0, int.from_bytes(total, "little"))

    def entry_tables(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> Iterator[bytes]:
        pending = sorted(self._layer.ids(self.kind, first, last), reverse=True)
        for table in self.below.entry_tables(first, last, on_damage):
            ids, start = ids_in(table) if pending else array("I"), 0
            while ids and pending and pending[-1] <= ids[-1]:
                index = bisect_left(ids, record_id := pending.pop())
                yield table[start * ENTRY.size : index * ENTRY.size] + self._packed_entry(record_id, on_damage)
                start = index + (ids[index] == record_id)
            yield table[start * ENTRY.size :]
        yield from (self._packed_entry(record_id, on_damage) for record_id in reversed(pending))

    def _packed_entry(self, record_id: int, on_damage: OnDamage | None) -> bytes:
        try:
            entry = self.entry(record_id)
        except DatError as error:
            if on_damage is None:
                raise
            on_damage(error)
            return b""
        return ENTRY.pack(*entry) if entry else b""

    def id_runs(self, first: int = 0, last: int = LAST_ID, on_damage: OnDamage | None = None) -> Iterator["array[int]"]:
        """Unlike listing entries, which have sizes, this converts no file."""
        pending = sorted(self._layer.ids(self.kind, first, last), reverse=True)
        for below in self.below.id_runs(first, last, on_damage):
            ids, start = array("I"), 0
            while below and pending and pending[-1] <= below[-1]:
                index = bisect_left(below, record_id := pending.pop())
                ids += below[start:index]
                if record_id in self:
                    ids.append(record_id)
                start = index + (below[index] == record_id)
            yield ids + below[start:]
        yield array("I", filter(self.__contains__, reversed(pending)))

    def read(self, record_id: int) -> bytes:
        held = self._layer.holds(self.kind, record_id)
        if held is False:
            raise MissingRecordError(f"{self.path} has no record {format_id(record_id)}: a mod removes it")
        return self._layer.read(self.kind, record_id) if held else self.below.read(record_id)

    def read_entry(self, entry: tuple[int, ...]) -> bytes:
        return self.read(entry[2]) if entry[3] == _IN_A_LAYER else self.base.read_entry(entry)
