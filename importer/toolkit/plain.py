"""Any record as JSON-ready data, with ids and masks in hex."""

import math
from collections.abc import Iterator, Mapping
from enum import Enum, Flag
from typing import Any

from importer.ids import format_id
from importer.records.fields import Meaning
from importer.toolkit.lookup import Stored
from importer.toolkit.meanings import fields_of, is_structure

TYPE_KEY = "$type"


def to_plain(value: Any, keys: Meaning | None = None, values: Meaning | None = None) -> Any:
    """Bytes become hex text, and floats that JSON lacks become "nan" or "inf". Hooks and media gain a `$type`."""
    cls = type(value)
    if cls is float:
        return value if math.isfinite(value) else str(value)
    if value is None or cls is str or cls is bool:
        return value
    if isinstance(value, int):
        if isinstance(value, Enum) and not isinstance(value, Flag):
            return value.name
        return format_id(value) if values else value
    if cls is bytes:
        return value.hex()
    if is_structure(cls):
        if cls.__name__ == "Property":
            return _plain_property(value)
        plain = {TYPE_KEY: cls.__name__} if cls.__name__.endswith(("Hook", "Media")) else {}
        for field in fields_of(cls):
            plain[field.name] = to_plain(getattr(value, field.name), field.keys, field.values)
        return plain
    if isinstance(value, Mapping):
        label = format_id if keys else str
        return {label(key): to_plain(item, keys, values) for key, item in value.items()}
    return [to_plain(item, keys, values) for item in (value.tolist() if hasattr(value, "tolist") else value)]


def _plain_property(item: Any) -> dict[str, Any]:
    from importer.records.properties import PropertyKind

    kind = PropertyKind(item.kind)
    value = to_plain(item.value, Meaning.HEX, None if kind is PropertyKind.INTEGER else Meaning.HEX)
    return {"id": format_id(item.id), "kind": kind.name, "value": value}


def leaves(plain: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Every number and string in plain data, with a path such as `lights.0.frame.origin[2]`."""
    if isinstance(plain, dict):
        for key, item in plain.items():
            yield from leaves(item, f"{path}.{key}" if path else key)
    elif isinstance(plain, list):
        for index, item in enumerate(plain):
            yield from leaves(item, f"{path}[{index}]")
    else:
        yield path, plain


def record_json(stored: Stored, record: object) -> dict[str, Any]:
    """What `show --json` prints. Without a decoded `record`, `fields` is null and `hex` holds the bytes."""
    head = stored.summary() | {"size": stored.entry.size, "iteration": stored.entry.iteration}
    return head | ({"fields": None, "hex": stored.read().hex()} if record is None else {"fields": to_plain(record)})
