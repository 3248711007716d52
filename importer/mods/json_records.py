"""A record from the JSON that `export` or `show --json` writes."""

from contextlib import suppress
from typing import Any

from importer.codec import FieldError
from importer.codec.json_scalars import BytesShape, unknown_name
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.ids import format_id, parse_id
from importer.records.binary import Record, decode, encode
from importer.records.registry import type_of
from importer.toolkit.plain import from_plain

# All but the last two only describe the record that was exported.
ENVELOPE_KEYS = ("$schema", "id", "dat", "type", "name", "size", "iteration", "fields", "hex")


def record_from_json(dats: DatSet, kind: str, record_id: int, document: dict[str, Any], old: bytes | None) -> bytes:
    """`old` is returned if it holds the same values, since padding in it may be anything."""
    for key in document:
        if key not in ENVELOPE_KEYS:
            raise FieldError(unknown_name("key", key, ENVELOPE_KEYS), key)
    if document.get("fields") is None:
        if "hex" not in document:
            raise FieldError('missing. A record is an object with its values under "fields"', "fields")
        return BytesShape().load(document["hex"])
    record_type = type_of(kind, record_id)
    if record_type is None or (record_class := record_type.record_class()) is None:
        raise FieldError(f"the format of {format_id(record_id)} is unknown, so it can only be a .bin")
    if document.get("type", record_type.name) != record_type.name:
        raise FieldError(f"{format_id(record_id)} in the {kind} dat is of type {record_type.name}", "type")
    fields = document["fields"]
    try:
        if record_type.name == "LayoutDesc":
            from importer.toolkit.layout_json import LayoutJson

            fields = LayoutJson(dats).expand(fields)
        record = from_plain(record_class, fields, lambda: dats.property_kinds)
    except RecursionError:
        raise FieldError("the JSON is nested too deeply") from None
    data, previous = encode(record), None
    if data == old:
        return data
    with suppress(AcdreamError):
        previous = None if old is None else decode(record_class, old, lambda: dats.property_kinds)
        if old is not None and encode(previous) == data:
            return old
    _check_id(record_id, record, previous, document)
    return data


def _check_id(record_id: int, record: Record, previous: Record, document: dict[str, Any]) -> None:
    """Or a file that was meant to be a new record would replace the one that it was copied from."""
    stated = getattr(record, "id", parse_id(str(document.get("id"))))
    if stated not in (None, record_id, getattr(previous, "id", None)):
        cause = f"it is {format_id(stated or 0)}, but the file's name says {format_id(record_id)}. Make them the same"
        raise FieldError(cause, "fields.id" if hasattr(record, "id") else "id")
