"""What differs between two dat sets: records added, removed and changed, down to the field."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from importer.dat import DatFile, DatSet
from importer.dat.bulk_compare import unlike_ids
from importer.dat.header import DAT_KINDS, IDENTITY_FIELDS
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.toolkit.lookup import Stored, no_dats_error
from importer.toolkit.plain import to_plain

MAX_FIELD_CHANGES = 200
_LONGEST_HEX = 200
_ENTRY_FIELDS = "flags", "version", "date", "iteration"


class FieldChange(NamedTuple):
    path: str
    before: Any
    """None where only the other side has this field."""
    after: Any


class RecordChange(NamedTuple):
    before: Stored | None
    after: Stored | None
    fields: tuple[FieldChange, ...] = ()
    more_fields: bool = False
    """More than MAX_FIELD_CHANGES differ."""
    problem: str | None = None
    """Why one side could not be read."""
    entry: tuple[FieldChange, ...] = ()
    """Differences in the directory entry: flags, version, date and iteration."""

    @property
    def kind(self) -> str:
        """`added`, `removed`, `changed`, or `entry` if the bytes are the same and only the entry differs."""
        if self.before is None or self.after is None:
            return "added" if self.before is None else "removed"
        return "changed" if self.fields or self.problem or not self.entry else "entry"

    @property
    def stored(self) -> Stored:
        return next(filter(None, (self.after, self.before)))


def unmatched_dats(before: DatSet, after: DatSet) -> dict[str, DatFile]:
    """The dats, by kind, that only one of the sets has. `compare_dats` passes over these."""
    pairs = {kind: (before.optional_file(kind), after.optional_file(kind)) for kind in DAT_KINDS}
    return {kind: file for kind, pair in pairs.items() if None in pair for file in pair if file}


def compare_headers(before: DatSet, after: DatSet) -> dict[str, list[FieldChange]]:
    """By kind of dat, the header fields that differ, other than those that say where its blocks lie."""
    changes = {}
    for kind in DAT_KINDS:
        if (old := before.optional_file(kind)) and (new := after.optional_file(kind)):
            changes[kind] = list(_differences(_header_fields(old), _header_fields(new), ""))
    return {kind: fields for kind, fields in changes.items() if fields}


def _header_fields(file: DatFile) -> dict[str, object]:
    header = file.header
    fields = {name: getattr(header, name) for name in IDENTITY_FIELDS}
    return fields | {"master_map_id": format_id(header.master_map_id), "major_version": header.major_version.hex()}


def compare_dats(before: DatSet, after: DatSet) -> Iterator[RecordChange]:
    """Records are compared by their bytes and their entries. Where they lie in the file makes no difference."""
    for dats in before, after:
        if not any(map(dats.optional_file, DAT_KINDS)):
            raise no_dats_error(dats)
    for kind in DAT_KINDS:
        old_file, new_file = before.optional_file(kind), after.optional_file(kind)
        for old, new in paired_records(old_file, new_file) if old_file and new_file else ():
            if old is None or new is None:
                yield RecordChange(old, new)
            elif change := _compare_records(before, old, after, new):
                yield change


def paired_records(before: DatFile, after: DatFile) -> Iterator[tuple[Stored | None, Stored | None]]:
    """The records that may differ, side by side."""
    if (ids := unlike_ids(before.base, after.base)) is not None:
        for record_id in sorted({*ids, *before.overlaid_ids(), *after.overlaid_ids()}):
            old_entry, new_entry = before.entry(record_id), after.entry(record_id)
            if old_entry or new_entry:
                yield old_entry and Stored(before, old_entry), new_entry and Stored(after, new_entry)
        return
    olds = (Stored(before, entry) for entry in before.entries())
    news = (Stored(after, entry) for entry in after.entries())
    old, new = next(olds, None), next(news, None)
    while old or new:
        if old and new and old.entry.id == new.entry.id:
            yield old, new
            old, new = next(olds, None), next(news, None)
        elif old and (new is None or old.id < new.id):
            yield old, None
            old = next(olds, None)
        else:
            yield None, new
            new = next(news, None)


def _compare_records(before: DatSet, old: Stored, after: DatSet, new: Stored) -> RecordChange | None:
    values = ((name, getattr(old.entry, name), getattr(new.entry, name)) for name in _ENTRY_FIELDS)
    entry = tuple(FieldChange(name, was, now) for name, was, now in values if was != now)
    try:
        old_data, new_data = old.read(), new.read()
        if old_data == new_data:
            return RecordChange(old, new, entry=entry) if entry else None
        old_record, new_record = old.decode(before, old_data), new.decode(after, new_data)
    except AcdreamError as error:
        return RecordChange(old, new, problem=str(error), entry=entry)
    fields = []
    if old_record is not None and new_record is not None:
        plain = to_plain(old_record, storage=False), to_plain(new_record, storage=False)
        fields = list(islice(_differences(*plain, ""), MAX_FIELD_CHANGES + 1))
    # Bytes can differ where no field does: in padding, bucket counts, or the order of a table.
    fields = fields or list(_differences(old_data.hex(), new_data.hex(), "bytes"))
    return RecordChange(old, new, tuple(fields[:MAX_FIELD_CHANGES]), len(fields) > MAX_FIELD_CHANGES, entry=entry)


def _differences(old: Any, new: Any, path: str) -> Iterator[FieldChange]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), f"{path}.{key}" if path else key)
    elif isinstance(old, list) and isinstance(new, list):
        # Setting aside a common tail keeps one insertion from showing as a change to all that follows it.
        shorter, tail = min(len(old), len(new)), 0
        while tail < shorter and old[-1 - tail] == new[-1 - tail]:
            tail += 1
        for index in range(max(len(old), len(new)) - tail):
            was, now = (items[index] if index < len(items) - tail else None for items in (old, new))
            yield from _differences(was, now, f"{path}[{index}]")
    elif path in ("data", "bytes") and isinstance(old, str) and max(len(old), len(new)) > _LONGEST_HEX:
        yield FieldChange(path, _digest(old), _digest(new))
    else:
        yield FieldChange(path, old, new)


def _digest(hex_text: str) -> str:
    from hashlib import sha256

    return f"{len(hex_text) // 2:,} bytes, SHA-256 {sha256(bytes.fromhex(hex_text)).hexdigest()[:12]}"
