"""A cursor for the few readers that are written by hand, because they recurse or fill arrays."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NoReturn, Self

from importer.errors import FormatError

from .containers import HashTable, fitting
from .encodings import Codec, read_compressed, take

_WORD = struct.Struct("<I")


class Reader:
    """Running off the end raises struct.error or IndexError, which `records.binary.decode` turns into a DecodeError.

    `path` is the names and keys that lead to the field being read. `property_kinds` gives each property id's kind,
    which the bytes of a property do not.
    """

    __slots__ = ("data", "offset", "path", "property_kinds")

    def __init__(self, data: bytes, property_kinds: Callable[[], Mapping[int, int]] = dict, offset: int = 0) -> None:
        self.data = data
        self.offset = offset
        self.path: list[str | int] = []
        self.property_kinds = property_kinds

    def field(self, name: str) -> Self:
        """Puts `name` in place of the last step of the path."""
        self.path[-1:] = (name,)
        return self

    def fail(self, cause: str) -> NoReturn:
        raise FormatError(cause, self.offset)

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def read(self, codec: Codec) -> Any:
        value, self.offset = codec.read(self.data, self.offset)
        return value

    def unpack(self, fields: struct.Struct) -> tuple[Any, ...]:
        values = fields.unpack_from(self.data, self.offset)
        self.offset += fields.size
        return values

    def take(self, size: int) -> bytes:
        raw = take(self.data, self.offset, size)
        self.offset += size
        return raw

    def u32(self) -> int:
        value: int = _WORD.unpack_from(self.data, self.offset)[0]
        self.offset += 4
        return value

    def compressed(self) -> int:
        value, self.offset = read_compressed(self.data, self.offset)
        return value

    def fitting(self, count: int, item_size: int = 1) -> int:
        return fitting(count, item_size, self.data, self.offset)

    def hash_table(self) -> tuple[int, dict[Any, Any]]:
        """The count from the head of an IntrusiveHashTable, and a table to fill."""
        data, at = self.data, self.offset
        if not (data[at] or data[at + 1]):
            self.offset += 2
            return 0, {}
        table = HashTable()
        table.buckets = data[at]
        count, self.offset = read_compressed(data, at + 1)
        return fitting(count, 5, data, self.offset), table

    def align(self) -> None:
        self.offset += -self.offset & 3
