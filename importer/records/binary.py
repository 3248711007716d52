"""The primitives that records are made of, each read beside how it is written. All are little-endian."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NoReturn, Protocol, Self, TypeVar

from importer.errors import FormatError
from importer.steps import Steps

T = TypeVar("T")

CODE_PAGE = "cp1252"
_BUCKET_COUNTS = (11, 23, 47, 89, 191, 383, 761, 1531, 3067, 6143, 12281, 24571, 49139, 98299)
_U16, _U32, _U64 = struct.Struct("<H"), struct.Struct("<I"), struct.Struct("<Q")
_I32, _F32, _F64 = struct.Struct("<i"), struct.Struct("<f"), struct.Struct("<d")
_NAME_HEAD = struct.Struct("<IB")


class Writable(Protocol):
    def write(self, writer: "Writer") -> None: ...


class Record(Writable, Protocol):
    """What every record type offers."""

    @classmethod
    def read(cls, reader: "Reader") -> Self: ...


class LargeRecord(Record, Protocol):
    """One that can take longer to decode than a frame can spare."""

    @classmethod
    def read_in_steps(cls, reader: "Reader") -> Steps[Self]: ...


R = TypeVar("R", bound=Record)


class Reader:
    """A cursor over one record. Running off the end raises struct.error or IndexError, which `decode` explains.

    `property_kinds` gives each property id's kind, which the bytes of a property do not.
    """

    __slots__ = ("data", "offset", "property_kinds")

    def __init__(self, data: bytes, property_kinds: Callable[[], Mapping[int, int]] = dict) -> None:
        self.data = data
        self.offset = 0
        self.property_kinds = property_kinds

    def fail(self, cause: str) -> NoReturn:
        raise FormatError(cause, self.offset)

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def unpack(self, fields: struct.Struct) -> tuple[Any, ...]:
        values = fields.unpack_from(self.data, self.offset)
        self.offset += fields.size
        return values

    def take(self, size: int) -> bytes:
        if not 0 <= size <= self.remaining:
            self.fail(f"{size} bytes are called for, but only {self.remaining} remain")
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def u8(self) -> int:
        value = self.data[self.offset]
        self.offset += 1
        return value

    def flag(self) -> bool:
        """The one-byte boolean of UI records."""
        return self.u8() != 0

    def u16(self) -> int:
        value: int = _U16.unpack_from(self.data, self.offset)[0]
        self.offset += 2
        return value

    def u32(self) -> int:
        value: int = _U32.unpack_from(self.data, self.offset)[0]
        self.offset += 4
        return value

    def i32(self) -> int:
        return int(self.unpack(_I32)[0])

    def u64(self) -> int:
        return int(self.unpack(_U64)[0])

    def f32(self) -> float:
        return float(self.unpack(_F32)[0])

    def f64(self) -> float:
        return float(self.unpack(_F64)[0])

    def compressed_uint(self) -> int:
        first = self.u8()
        if first < 0x80:
            return first
        high = (first & 0x3F) << 8 | self.u8()
        return high if first < 0xC0 else high << 16 | self.u16()

    def packed_id(self, base: int) -> int:
        first = self.u16()
        return base + ((first & 0x3FFF) << 16 | self.u16() if first & 0x8000 else first)

    def fitting(self, count: int, item_size: int = 1) -> int:
        """`count`, once it is known that so many items of at least `item_size` bytes can follow."""
        if not 0 <= count * item_size <= self.remaining:
            self.fail(f"a count of {count} is impossible with {self.remaining} bytes left")
        return count

    def u32s(self, count: int) -> list[int]:
        values = struct.unpack_from(f"<{self.fitting(count, 4)}I", self.data, self.offset)
        self.offset += 4 * count
        return list(values)

    def table_size(self) -> int:
        """The head of a hash table: a bucket-size index, which readers have no use for, and the count."""
        self.offset += 1
        count = self.compressed_uint()
        return self.fitting(count, 5) if count else 0

    def table(self, read_value: Callable[["Reader"], T]) -> dict[int, T]:
        return {self.u32(): read_value(self) for _ in range(self.table_size())}

    def string(self) -> str:
        return self.take(self.compressed_uint()).decode(CODE_PAGE, "replace")

    def names(self) -> dict[int, str]:
        """A table of strings. Every layout command reads some 2,000, so the record is turned to text just once."""
        text, names = self.data.decode(CODE_PAGE, "replace"), {}
        for _ in range(self.table_size()):
            key, length = _NAME_HEAD.unpack_from(self.data, self.offset)
            if length < 0x80:
                self.offset = end = self.offset + _NAME_HEAD.size + length
                names[key] = text[end - length : end]
            else:
                self.offset += 4
                names[key] = self.string()
        return names

    def wide_string(self) -> str:
        return self.take(2 * self.compressed_uint()).decode("utf-16-le", "replace")

    def padded_string(self) -> str:
        length = self.u16()
        text = self.take(self.u32() if length == 0xFFFF else length).decode(CODE_PAGE, "replace")
        self.align()
        return text

    def align(self) -> None:
        self.offset += -self.offset & 3


class Writer:
    """The inverse of `Reader`, method for method."""

    __slots__ = ("data",)

    def __init__(self) -> None:
        self.data = bytearray()

    def pack(self, fields: struct.Struct, *values: Any) -> None:
        self.data += fields.pack(*values)

    def put(self, data: bytes) -> None:
        self.data += data

    def item(self, item: "Writable") -> None:
        item.write(self)

    def u8(self, value: int) -> None:
        self.data.append(value)

    def flag(self, value: bool) -> None:
        self.data.append(value)

    def u16(self, value: int) -> None:
        self.data += _U16.pack(value)

    def u32(self, value: int) -> None:
        self.data += _U32.pack(value)

    def i32(self, value: int) -> None:
        self.data += _I32.pack(value)

    def u64(self, value: int) -> None:
        self.data += _U64.pack(value)

    def f32(self, value: float) -> None:
        self.data += _F32.pack(value)

    def f64(self, value: float) -> None:
        self.data += _F64.pack(value)

    def compressed_uint(self, value: int) -> None:
        if value < 0x80:
            self.u8(value)
        elif value < 0x4000:
            self.put((0x8000 | value).to_bytes(2, "big"))
        else:
            self.put((0xC000 + (value >> 16)).to_bytes(2, "big"))
            self.u16(value & 0xFFFF)

    def packed_id(self, base: int, value: int) -> None:
        value -= base
        if value > 0x7FFF:
            self.u16(0x8000 | value >> 16)
        self.u16(value & 0xFFFF)

    def u32s(self, values: "list[int] | tuple[int, ...]") -> None:
        self.data += struct.pack(f"<{len(values)}I", *values)

    def table(self, items: Mapping[int, T], write_value: Callable[["Writer", T], None]) -> None:
        """A hash table, in the bucket order that the game's own tools store."""
        index = next((i for i, buckets in enumerate(_BUCKET_COUNTS) if buckets >= len(items)), len(_BUCKET_COUNTS) - 1)
        self.u8(index)
        self.compressed_uint(len(items))
        for key in sorted(items, key=lambda key: key % _BUCKET_COUNTS[index]):
            self.u32(key)
            write_value(self, items[key])

    def string(self, text: str) -> None:
        self.compressed_uint(len(text))
        self.put(text.encode(CODE_PAGE))

    def wide_string(self, text: str) -> None:
        data = text.encode("utf-16-le")
        self.compressed_uint(len(data) // 2)
        self.put(data)

    def padded_string(self, text: str) -> None:
        self.u16(min(len(text), 0xFFFF))
        if len(text) >= 0xFFFF:
            self.u32(len(text))
        self.put(text.encode(CODE_PAGE))
        self.align()

    def align(self) -> None:
        self.put(bytes(-len(self.data) & 3))


def decode(record_class: type[R], data: bytes, property_kinds: Callable[[], Mapping[int, int]] = dict) -> R:
    """One whole record. Raises FormatError unless it ends exactly where its bytes do."""
    reader = Reader(data, property_kinds)
    try:
        record = record_class.read(reader)
    except (struct.error, IndexError):
        raise FormatError(f"the {record_class.__name__} ends early, after {len(data)} bytes", reader.offset) from None
    if reader.offset < len(data):
        reader.fail(f"{reader.remaining} bytes are left over after the {record_class.__name__}")
    if reader.offset > len(data):
        raise FormatError(f"the {record_class.__name__} ends early, after {len(data)} bytes", len(data))
    return record


def encode(record: Writable) -> bytes:
    writer = Writer()
    record.write(writer)
    return bytes(writer.data)
