"""The JSON forms of numbers, text, bytes and enums."""

import math
import re
import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, NoReturn

from importer.caching import Memo
from importer.ids import format_id

from .containers import Prefix
from .encodings import Codec
from .errors import FieldError
from .source import Scope, bind

Schema = dict[str, Any]

HEX_PATTERN, DECIMAL_PATTERN = "0[xX][0-9a-fA-F]{1,16}", "-?[0-9]{1,20}"
_NOT_FINITE = "-?inf|nan(:0x[7F]FF[0-9A-F]{13})?"
_DOUBLE, _SINGLE = struct.Struct(">d"), struct.Struct(">f")
_ID_TEXTS = Memo(format_id)  # The same guids, cells and masks recur, and formatting takes eight times as long.


class Style(NamedTuple):
    nulls: bool
    storage: bool


def refuse(expected: str, data: Any) -> NoReturn:
    names: dict[type, str] = {dict: "an object", list: "a list", type(None): "null"}
    found = names.get(type(data)) or (str(data).lower() if isinstance(data, bool) else f"{data!r:.60}")
    raise FieldError(f"expected {expected}, not {found}")


def unknown_name(noun: str, name: str, known: Sequence[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, known, 1)
    return f"unknown {noun}; " + (f"did you mean {close[0]}?" if close else f"expected one of {', '.join(known)}")


def text_schema(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^({pattern})$"}


class Shape:
    """The JSON form of one type."""

    has_tables = False
    is_packed = False

    def source(self, value: str, style: Style, scope: Scope) -> str:
        """An expression for the JSON data of `value`, which is a name and not None."""
        return value

    def lines(self, style: Style, scope: Scope) -> Iterator[str]:
        """The body of a function that gives the JSON data of `self_`."""
        yield f"return {self.source('self_', style, scope)}"

    def load(self, data: Any) -> Any:
        raise NotImplementedError

    def schema(self, definitions: Schema) -> Schema:
        raise NotImplementedError

    def tables(self, value: Any, path: str) -> Iterator[tuple[str, Prefix, Any]]:
        """The tables in a value, short of any structure in it, which has its own `$buckets`."""
        return iter(())


class IntShape(Shape):
    def __init__(self, codec: Codec) -> None:
        self.hexadecimal, self.limits = codec.hexadecimal, codec.limits or range(-1 << 63, 1 << 64)
        self.is_packed = codec.is_packed

    def source(self, value: str, style: Style, scope: Scope) -> str:
        if self.hexadecimal:
            return f"{bind(scope, _ID_TEXTS)}[{value}]"
        return f"({value} if type({value}) is int else int({value}))"

    def load(self, data: Any) -> int:
        if isinstance(data, str) and re.fullmatch(HEX_PATTERN, data):
            value = int(data, 16)
        elif type(data) is int or (type(data) is float and data.is_integer()):
            value = int(data)
        else:
            refuse('a whole number, or hex text such as "0x0600ABCD"' if self.hexadecimal else "a whole number", data)
        if value not in self.limits:
            raise FieldError(f"{data} is out of range: it must be from {self.limits.start} to {self.limits.stop - 1}")
        return value

    def schema(self, definitions: Schema) -> Schema:
        bounds = {"minimum": self.limits.start, "maximum": self.limits.stop - 1}
        return text_schema(HEX_PATTERN) | {"type": ["integer", "string"]} | bounds


def _spell_float(value: float) -> str:
    bits = _DOUBLE.pack(value)
    return str(value) if value == value or bits == _DOUBLE.pack(math.nan) else f"nan:0x{bits.hex().upper()}"


class FloatShape(Shape):
    def __init__(self, codec: Codec) -> None:
        self.form = _DOUBLE if codec.code == "d" else _SINGLE

    def source(self, value: str, style: Style, scope: Scope) -> str:
        return f"({value} if {bind(scope, math.isfinite)}({value}) else {bind(scope, _spell_float)}({value}))"

    def load(self, data: Any) -> float:
        if isinstance(data, str) and re.fullmatch(_NOT_FINITE, data):
            return float(_DOUBLE.unpack(bytes.fromhex(data[6:]))[0] if ":" in data else data)
        if type(data) not in (int, float):
            refuse("a number", data)
        try:
            self.form.pack(value := float(data))
        except OverflowError:
            raise FieldError(f"{data} is out of range for a {8 * self.form.size}-bit float") from None
        return value

    def schema(self, definitions: Schema) -> Schema:
        return text_schema(_NOT_FINITE) | {"type": ["number", "string"]}


class BoolShape(Shape):
    def load(self, data: Any) -> bool:
        return data if isinstance(data, bool) else refuse("true or false", data)

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "boolean"}


class TextShape(Shape):
    def __init__(self, codec: Codec) -> None:
        self.text_type = codec.text_type

    def load(self, data: Any) -> str:
        return self.text_type(data) if isinstance(data, str) else refuse("text", data)

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "string"}


class BytesShape(Shape):
    def source(self, value: str, style: Style, scope: Scope) -> str:
        return f"bytes({value}).hex()"

    def load(self, data: Any) -> bytes:
        try:
            return bytes.fromhex(data)
        except (TypeError, ValueError):
            refuse("bytes as pairs of hex digits", data)

    def schema(self, definitions: Schema) -> Schema:
        return text_schema("[0-9a-fA-F ]*")


class EnumShape(Shape):
    def __init__(self, members: type[IntEnum]) -> None:
        self.members = members

    def source(self, value: str, style: Style, scope: Scope) -> str:
        return f"{bind(scope, self.members)}({value}).name"

    def load(self, data: Any) -> IntEnum:
        if not isinstance(data, str) or data not in self.members.__members__:
            raise FieldError(
                unknown_name(f"{self.members.__name__} {data!r:.60}", str(data), [*self.members.__members__])
            )
        return self.members[data]

    def schema(self, definitions: Schema) -> Schema:
        return {"enum": [*self.members.__members__]}
