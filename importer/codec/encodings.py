"""How single values lie on the wire, and the annotations that name each encoding.

A bare `int` is a u32, a `float` an f32, a `bool` a u32 and a `str` the padded Windows-1252 form. A `list` has a u32
count before it, and a `dict` is a table. Everything is little-endian.
"""

import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from importer.errors import FormatError

Read = Callable[[bytes, int], tuple[Any, int]]
Write = Callable[[bytearray, Any], None]

_U16 = struct.Struct("<H")
_U32 = struct.Struct("<I")
_TABLE_HEAD = struct.Struct("<HH")
_BUCKETS = 32  # A hint for the reader's hash table; nothing depends on it.


@dataclass(frozen=True, eq=False)
class Codec:
    """`read(data, offset)` gives a value and the next offset; `write(out, value)` appends to the whole message."""

    read: Read
    write: Write
    code: str = ""  # The struct code of a plain number, so that neighbours can be unpacked in one call.
    hexadecimal: bool = False


def number(code: str, *, hexadecimal: bool = False) -> Codec:
    form = struct.Struct("<" + code)
    unpack, size = form.unpack_from, form.size
    return Codec(
        lambda data, at: (unpack(data, at)[0], at + size),
        lambda out, value: out.extend(form.pack(value)),
        code,
        hexadecimal,
    )


def boolean(code: str) -> Codec:
    word = number(code)

    def read(data: bytes, at: int) -> tuple[bool, int]:
        value, at = word.read(data, at)
        return value != 0, at

    return Codec(read, word.write)


def vector(length: int) -> Codec:
    form = struct.Struct(f"<{length}f")

    def read(data: bytes, at: int) -> tuple[tuple[float, ...], int]:
        value = form.unpack_from(data, at)
        if not math.isfinite(sum(value)):
            raise FormatError("a coordinate is not a finite number", at)
        return value, at + form.size

    return Codec(read, lambda out, value: out.extend(form.pack(*value)))


def take(data: bytes, at: int, size: int) -> bytes:
    if at + size > len(data):
        raise FormatError(f"{size} bytes are announced but the message ends sooner", at)
    return data[at : at + size]


def text(encoding: str) -> Codec:
    def read(data: bytes, at: int) -> tuple[str, int]:
        (size,) = _U16.unpack_from(data, at)
        return take(data, at + 2, size).decode(encoding, "replace"), at + ((size + 5) & ~3)

    def write(out: bytearray, value: str) -> None:
        raw = value.encode(encoding, "replace")
        out += _U16.pack(len(raw)) + raw + bytes(-(len(raw) + 2) & 3)

    return Codec(read, write)


def packed(type_bits: int) -> Codec:
    """One or two u16. A dat id travels without its type byte, which is `type_bits`."""

    def read(data: bytes, at: int) -> tuple[int, int]:
        value = data[at] | data[at + 1] << 8
        if value & 0x8000:
            return (value & 0x7FFF) << 16 | data[at + 2] | data[at + 3] << 8 | type_bits, at + 4
        return value and value | type_bits, at + 2

    def write(out: bytearray, value: int) -> None:
        value &= ~type_bits
        if value > 0x7FFF:
            out += _U16.pack(value >> 16 | 0x8000)
        out += _U16.pack(value & 0xFFFF)

    return Codec(read, write, hexadecimal=bool(type_bits))


def read_items(read: Read, count: int, data: bytes, at: int) -> tuple[list[Any], int]:
    if count > max(len(data) - at, 0):
        raise FormatError(f"{count} items are announced but the message ends sooner", at)
    items = []
    for _ in range(count):
        item, at = read(data, at)
        items.append(item)
    return items, at


def list_of(item: Codec) -> Codec:
    def write(out: bytearray, values: list[Any]) -> None:
        out += _U32.pack(len(values))
        for value in values:
            item.write(out, value)

    return Codec(lambda data, at: read_items(item.read, _U32.unpack_from(data, at)[0], data, at + 4), write)


def table_of(key: Codec, value: Codec) -> Codec:
    pair = struct.Struct("<" + key.code + value.code) if key.code and value.code else None

    def read(data: bytes, at: int) -> tuple[dict[Any, Any], int]:
        count, _ = _TABLE_HEAD.unpack_from(data, at)
        at += 4
        if pair:
            return dict(pair.iter_unpack(take(data, at, count * pair.size))), at + count * pair.size
        table = {}
        for _ in range(count):
            name, at = key.read(data, at)
            table[name], at = value.read(data, at)
        return table, at

    def write(out: bytearray, table: dict[Any, Any]) -> None:
        out += _TABLE_HEAD.pack(len(table), _BUCKETS)
        for name, entry in table.items():
            key.write(out, name)
            value.write(out, entry)

    return Codec(read, write)


def _read_wide(data: bytes, at: int) -> tuple[str, int]:
    length = data[at]
    if length & 0x80:
        at += 1
        length = (length & 0x7F) << 8 | data[at]
    return take(data, at + 1, 2 * length).decode("utf-16-le", "replace"), at + 1 + 2 * length


def _write_wide(out: bytearray, value: str) -> None:
    raw = value.encode("utf-16-le", "replace")
    length = len(raw) // 2
    out += bytes([length]) if length < 0x80 else struct.pack(">H", length + 0x8000)
    out += raw


def wide_before(trailer: int) -> Codec:
    """Text that ends `trailer` bytes before the message does. ACE sends only the low byte of a length over 255."""

    def read(data: bytes, at: int) -> tuple[str, int]:
        stated, end = _read_wide(data, at)
        lost = len(data) - trailer - end
        if not data[at] & 0x80 or lost <= 0 or lost % 512:
            return stated, end
        return data[at + 2 : end + lost].decode("utf-16-le", "replace"), end + lost

    return Codec(read, _write_wide)


_TEXT = text("cp1252")
PLAIN: dict[Any, Codec] = {int: number("I"), float: number("f"), bool: boolean("I"), str: _TEXT}

U8 = Annotated[int, number("B")]
U16 = Annotated[int, number("H")]
I32 = Annotated[int, number("i")]
I64 = Annotated[int, number("q")]
F64 = Annotated[float, number("d")]
Bool8 = Annotated[bool, boolean("B")]
Hex = Annotated[int, number("I", hexadecimal=True)]  # Guids, dat ids, masks and codes.
Vector = Annotated[tuple[float, float, float], vector(3)]
Quaternion = Annotated[tuple[float, float, float, float], vector(4)]  # w x y z
Packed = Annotated[int, packed(0)]
PackedModel = Annotated[int, packed(0x01000000)]
PackedPalette = Annotated[int, packed(0x04000000)]
PackedTexture = Annotated[int, packed(0x05000000)]
PackedIcon = Annotated[int, packed(0x06000000)]
Wide = Annotated[str, Codec(_read_wide, _write_wide)]
# ACE reads a client's text as that many UTF-8 characters, so any other byte derails its parser.
Ascii = Annotated[str, text("ascii")]
# Text that ends a message and is left out when there is none.
Trailing = Annotated[
    str,
    Codec(
        lambda data, at: _TEXT.read(data, at) if at < len(data) else ("", at),
        lambda out, value: _TEXT.write(out, value) if value else None,
    ),
]
Rest = Annotated[bytes, Codec(lambda data, at: (data[at:], len(data)), bytearray.extend)]
