"""Any record as JSON-ready data, with ids and masks in hex, and back."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from importer.codec import FieldError
from importer.codec.json_data import from_json, to_json
from importer.errors import FormatError
from importer.records.binary import R, decode, encode
from importer.toolkit.lookup import Stored

_PRINTABLE = bytes(byte if 0x20 <= byte < 0x7F else ord(".") for byte in range(256))


def to_plain(value: Any, *, storage: bool = True) -> Any:
    """A record, a part of one, or a list or dict of parts. `storage` adds what only affects the bytes."""
    if hasattr(value, "_fields") or hasattr(value, "__dataclass_fields__"):
        return to_json(value, storage=storage)
    if isinstance(value, Mapping):
        return {str(key): to_plain(item, storage=storage) for key, item in value.items()}
    return [to_plain(item, storage=storage) for item in value] if isinstance(value, list | tuple) else value


def from_plain(record_class: type[R], plain: Any, property_kinds: Callable[[], Mapping[int, int]] | None = None) -> R:
    """The inverse of `to_plain`. Raises FieldError, with the field's path, unless the record can be encoded.

    Given `lambda: dats.property_kinds`, it also makes sure that those dats' readers would take the bytes.
    """
    record = from_json(record_class, plain)
    data = encode(record)
    if property_kinds:
        try:
            same = encode(decode(record_class, data, property_kinds)) == data
        except FormatError as error:
            raise FieldError(f"the record would not read back: {error.cause}") from None
        if not same:
            raise FieldError("the record would read back as another")
    return record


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


def hex_rows(data: bytes, first_offset: int = 0) -> Iterator[tuple[str, str, str]]:
    """A hex dump's rows: the offset, 16 bytes in hex, and the same as text, each padded to its column."""
    for start in range(0, len(data), 16):
        row = data[start : start + 16]
        yield f"{first_offset + start:08X}  ", f"{row.hex(' ').upper():<49}", row.translate(_PRINTABLE).decode()
