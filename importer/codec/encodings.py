"""How single values are stored, and the annotations that name each encoding. Everything is little-endian.

A bare `int` is a u32, a `float` an f32, a `bool` a u32 and a `str` the padded Windows-1252 form.
"""

import math
import struct
from codecs import charmap_build, charmap_decode, charmap_encode
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Annotated, Any, NoReturn

from importer.errors import FormatError
from importer.ids import format_id

from .errors import FieldError
from .source import bind

Read = Callable[[bytes, int], tuple[Any, int]]
Write = Callable[[bytearray, Any], None]

_U16 = struct.Struct("<H")
_U32 = struct.Struct("<I")


class Codec:
    """`read(data, offset)` gives a value and the next offset; `write(out, value)` appends to all the bytes so far."""

    code = ""  # The struct codes of a value of fixed size, so that neighbours can be unpacked in one call.
    template = "{}"  # Makes a value from its one unpacked number.
    hexadecimal = False
    reference = False  # The value is the id of a portal or local record, or 0.
    limits: range | None = None  # Of a whole number.
    is_packed = False
    text_type: type[str] = str

    def __init__(self, read: Read, write: Write, code: str = "", **traits: Any) -> None:
        self.read, self.write, self.code = read, write, code
        vars(self).update(traits)

    def assemble(self, names: list[str], scope: dict[str, Any]) -> str:
        """Source that makes a value of fixed size from its unpacked numbers, whose names it adds to `names`."""
        names.append(f"n{len(names)}_")
        return self.template.format(names[-1])

    def label(self, key: Any) -> str:
        """A table's key as JSON and error paths spell it."""
        return format_id(key) if self.hexadecimal and isinstance(key, int) else str(key)


def number(code: str, *, hexadecimal: bool = False, reference: bool = False) -> Codec:
    form = struct.Struct("<" + code)
    unpack, size = form.unpack_from, form.size
    lowest = -(1 << 8 * size - 1) if code.islower() else 0
    return Codec(
        lambda data, at: (unpack(data, at)[0], at + size),
        lambda out, value: out.extend(form.pack(value)),
        code,
        hexadecimal=hexadecimal or reference,
        reference=reference,
        limits=None if code in "fd" else range(lowest, lowest + (1 << 8 * size)),
    )


def boolean(code: str) -> Codec:
    word = number(code)

    def read(data: bytes, at: int) -> tuple[bool, int]:
        value, at = word.read(data, at)
        return value != 0, at

    return Codec(read, word.write, code, template="{} != 0")


def enumeration(members: type[IntEnum]) -> Codec:
    def read(data: bytes, at: int) -> tuple[IntEnum, int]:
        (value,) = _U32.unpack_from(data, at)
        try:
            return members(value), at + 4
        except ValueError:
            raise FormatError(f"{members.__name__} {value} is unknown", at) from None

    return Codec(read, lambda out, value: out.extend(_U32.pack(members(value))))


class VectorCodec(Codec):
    """Floats that must be finite, because a position from the network goes straight into physics."""

    def __init__(self, length: int) -> None:
        self.code, self._form = "f" * length, struct.Struct(f"<{length}f")

    def assemble(self, names: list[str], scope: dict[str, Any]) -> str:
        own = [PLAIN[float].assemble(names, scope) for _ in self.code]
        finite = f"{bind(scope, math.isfinite)}({' + '.join(own)})"
        return f"(({', '.join(own)}) if {finite} else {bind(scope, self._refuse)}(at_))"

    def _refuse(self, at: int) -> NoReturn:
        raise FormatError("a coordinate is not a finite number", at)

    def read(self, data: bytes, at: int) -> tuple[tuple[float, ...], int]:
        value = self._form.unpack_from(data, at)
        return value if math.isfinite(sum(value)) else self._refuse(at), at + self._form.size

    def write(self, out: bytearray, value: tuple[float, ...]) -> None:
        out += self._form.pack(*value)


def take(data: bytes, at: int, size: int) -> bytes:
    if not 0 <= size <= len(data) - at:
        raise FormatError(f"{size} bytes are called for, but only {max(len(data) - at, 0)} remain", at)
    return data[at : at + size]


def align(out: bytearray) -> None:
    out += bytes(-len(out) & 3)


def read_compressed(data: bytes, at: int) -> tuple[int, int]:
    """A number below 2**30 in one, two or four bytes."""
    first = data[at]
    if first < 0x80:
        return first, at + 1
    high = (first & 0x3F) << 8 | data[at + 1]
    return (high, at + 2) if first < 0xC0 else (high << 16 | _U16.unpack_from(data, at + 2)[0], at + 4)


def write_compressed(out: bytearray, value: int) -> None:
    if value < 0x80:
        out.append(value)
    elif value < 0x4000:
        out += (0x8000 | value).to_bytes(2, "big")
    else:
        out += (0xC000 + (value >> 16)).to_bytes(2, "big") + _U16.pack(value & 0xFFFF)


class LongPacked(int):
    """A packed number that was stored in four bytes though two would do. Retail does so from 0x4000, ACE never."""

    __slots__ = ()


def packed(type_bits: int) -> Codec:
    """One or two u16. A dat id is stored without its type byte, which is `type_bits`."""

    def read(data: bytes, at: int) -> tuple[int, int]:
        value = data[at] | data[at + 1] << 8
        if value & 0x8000:
            value = (value & 0x7FFF) << 16 | data[at + 2] | data[at + 3] << 8
            return value | type_bits if value > 0x7FFF else LongPacked(value | type_bits), at + 4
        return value and value | type_bits, at + 2

    def write(out: bytearray, value: int) -> None:
        if value >> 24 and value & type_bits != type_bits:
            raise FieldError(f"{format_id(value)} is not an id of type {type_bits >> 24:02X}")
        is_long, value = isinstance(value, LongPacked), value & ~type_bits
        if is_long or value > 0x7FFF:
            out += _U16.pack(value >> 16 | 0x8000)
            value &= 0xFFFF
        out += _U16.pack(value)

    return Codec(
        read, write, hexadecimal=bool(type_bits), reference=bool(type_bits), limits=range(1 << 31), is_packed=True
    )


# Windows-1252 as Windows has it: the five bytes that Python's codec leaves out stand for control characters.
_CHARACTERS = "".join(
    chr(byte) if character == "\ufffd" else character
    for byte, character in enumerate(bytes(range(256)).decode("cp1252", "replace"))
)
_BYTES = charmap_build(_CHARACTERS)


def decode_text(raw: bytes) -> str:
    return charmap_decode(raw, "strict", _CHARACTERS)[0]


def encode_text(value: str, errors: str = "strict") -> bytes:
    try:
        return charmap_encode(value, errors, _BYTES)[0]
    except UnicodeEncodeError as error:
        raise FieldError(f"{value[error.start]!r} is not in Windows-1252, the game's character set") from None


def padded_text(
    decode: Callable[[bytes], str] = decode_text, encode: Callable[[str], bytes] = encode_text, **traits: Any
) -> Codec:
    """A u16 length, or 0xFFFF and a u32 length; the bytes; and zeros up to a multiple of four."""

    def read(data: bytes, at: int) -> tuple[str, int]:
        size, start = data[at] | data[at + 1] << 8, at + 2
        if size == 0xFFFF:
            (size,), start = _U32.unpack_from(data, start), at + 6
        end = start + size
        return decode(data[start:end] if end <= len(data) else take(data, start, size)), end + (at - end & 3)

    def write(out: bytearray, value: str) -> None:
        raw = encode(value)
        out += _U16.pack(len(raw)) if len(raw) < 0xFFFF else b"\xff\xff" + _U32.pack(len(raw))
        out += raw + bytes(-(len(raw) + 2) & 3)

    return Codec(read, write, **traits)


class VerbatimText(str):
    """Client text that came from bytes or JSON, and so is written as it is, ASCII or not."""

    __slots__ = ()


def _decode_client_text(raw: bytes) -> str:
    return raw.decode() if raw.isascii() else VerbatimText(decode_text(raw))


def _encode_client_text(value: str) -> bytes:
    return encode_text(value) if isinstance(value, VerbatimText) else value.encode("ascii", "replace")


def _read_text(data: bytes, at: int) -> tuple[str, int]:
    size, at = read_compressed(data, at)
    return decode_text(take(data, at, size)), at + size


def _write_text(out: bytearray, value: str) -> None:
    write_compressed(out, len(value))
    out += encode_text(value)


def _read_wide(data: bytes, at: int) -> tuple[str, int]:
    length, at = read_compressed(data, at)
    return take(data, at, 2 * length).decode("utf-16-le", "surrogatepass"), at + 2 * length


def _write_wide(out: bytearray, value: str) -> None:
    raw = value.encode("utf-16-le", "surrogatepass")
    write_compressed(out, len(raw) // 2)
    out += raw


def wide_before(trailer: int) -> Codec:
    """Text that ends `trailer` bytes before the message does. ACE sends only the low byte of a length over 255."""

    def read(data: bytes, at: int) -> tuple[str, int]:
        stated, end = _read_wide(data, at)
        lost = len(data) - trailer - end
        if not data[at] & 0x80 or lost <= 0 or lost % 512:
            return stated, end
        return data[at + 2 : end + lost].decode("utf-16-le", "surrogatepass"), end + lost

    return Codec(read, _write_wide)


# A server must be able to pass on any text, so characters that the game lacks become "?".
_MESSAGE_TEXT = padded_text(encode=lambda value: encode_text(value, "replace"))
PLAIN: Mapping[Any, Codec] = {int: number("I"), float: number("f"), bool: boolean("I"), str: _MESSAGE_TEXT}
TEXT = Codec(_read_text, _write_text)

I8 = Annotated[int, number("b")]
U8 = Annotated[int, number("B")]
I16 = Annotated[int, number("h")]
U16 = Annotated[int, number("H")]
I32 = Annotated[int, number("i")]
I64 = Annotated[int, number("q")]
U64 = Annotated[int, number("Q")]
F64 = Annotated[float, number("d")]
Bool8 = Annotated[bool, boolean("B")]
Hex = Annotated[int, number("I", hexadecimal=True)]  # Guids, cells, masks, colours and codes.
Hex16 = Annotated[int, number("H", hexadecimal=True)]
DataId = Annotated[int, number("I", reference=True)]
Vector = Annotated[tuple[float, float, float], VectorCodec(3)]
Quaternion = Annotated[tuple[float, float, float, float], VectorCodec(4)]  # w x y z
Packed = Annotated[int, packed(0)]
PackedModel = Annotated[int, packed(0x01000000)]
PackedPalette = Annotated[int, packed(0x04000000)]
PackedTexture = Annotated[int, packed(0x05000000)]
PackedIcon = Annotated[int, packed(0x06000000)]
Text = Annotated[str, TEXT]  # A compressed length, and no padding.
Wide = Annotated[str, Codec(_read_wide, _write_wide)]  # The same in UTF-16.
PaddedText = Annotated[str, padded_text()]  # As a bare `str`, but refuses characters that the game lacks.
# ACE reads a client's text as that many UTF-8 characters, so any other byte derails its parser.
Ascii = Annotated[str, padded_text(_decode_client_text, _encode_client_text, text_type=VerbatimText)]
# Text that ends a message and is left out when there is none.
Trailing = Annotated[
    str,
    Codec(
        lambda data, at: _MESSAGE_TEXT.read(data, at) if at < len(data) else ("", at),
        lambda out, value: _MESSAGE_TEXT.write(out, value) if value else None,
    ),
]
Rest = Annotated[bytes, Codec(lambda data, at: (data[at:], len(data)), bytearray.extend)]
