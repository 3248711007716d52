"""Whole records to and from their bytes."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, Protocol, Self, TypeAlias, TypeVar

from importer.codec import READ_ERRORS, WRITE_ERRORS, DecodeError, Reader, class_codec, join_path, located
from importer.errors import FormatError
from importer.steps import Steps

Record: TypeAlias = object  # Any dataclass or NamedTuple that `importer.codec` can read.
R = TypeVar("R")


class LargeRecord(Protocol):
    """One that can take longer to decode than a frame can spare."""

    @classmethod
    def read_in_steps(cls, reader: Reader) -> Steps[Self]: ...


def decode(record_class: type[R], data: bytes, property_kinds: Callable[[], Mapping[int, int]] = dict) -> R:
    """One whole record. Raises FormatError unless it ends exactly where its bytes do."""
    cls: Any = record_class
    record: R
    if hasattr(cls, "read"):
        record, end = _read_by_hand(cls, Reader(data, property_kinds))
    else:
        try:
            record, end = class_codec(cls).read(data, 0)
        except READ_ERRORS:
            from importer.codec.interpreter import explain

            raise explain(cls, data) from None
    if end < len(data):
        raise DecodeError(f"{len(data) - end} bytes are left over after the {cls.__name__}", end)
    if end > len(data):
        raise DecodeError(f"the {cls.__name__} ends early, after {len(data)} bytes", len(data))
    return record


def _read_by_hand(cls: Any, reader: Reader) -> tuple[Any, int]:
    try:
        return cls.read(reader), reader.offset
    except READ_ERRORS as error:
        path = reduce(lambda rest, step: join_path(step, rest), reversed(reader.path), "")
        if isinstance(error, FormatError):
            raise DecodeError(error.cause, error.offset, path) from None
        size = len(reader.data)
        raise DecodeError(
            f"the {cls.__name__} ends early, after {size} bytes", min(reader.offset, size), path
        ) from None


def encode(record: Record) -> bytes:
    """Raises FieldError for a value that its field cannot hold."""
    out = bytearray()
    cls: type = type(record)
    try:
        class_codec(cls).write(out, record)
    except WRITE_ERRORS as error:
        raise located(error) from None
    return bytes(out)
