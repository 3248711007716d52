"""Updates to one property. The private forms are about the player; the public ones name their object."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from importer.codec import F64, I32, I64, U8, Align, Hex

from .envelope import Message, server_message
from .movement import Position


class PropertyUpdate(Message):
    """`seq` is a counter kept for each object and property; `table` names the table that the property is in."""

    __slots__ = ()
    table: ClassVar[str]
    if TYPE_CHECKING:
        seq: int
        key: int
        value: Any


@dataclass(slots=True)
class _Private(PropertyUpdate):
    seq: U8
    key: int


@dataclass(slots=True)
class _Public(PropertyUpdate):
    seq: U8
    guid: Hex
    key: int


@server_message(0x02CD)
class PrivateUpdateInt(_Private):
    table = "ints"
    value: I32


@server_message(0x02CE)
class PublicUpdateInt(_Public):
    table = "ints"
    value: I32


@server_message(0x02CF)
class PrivateUpdateInt64(_Private):
    table = "int64s"
    value: I64


@server_message(0x02D0)
class PublicUpdateInt64(_Public):
    table = "int64s"
    value: I64


@server_message(0x02D1)
class PrivateUpdateBool(_Private):
    table = "bools"
    value: bool


@server_message(0x02D2)
class PublicUpdateBool(_Public):
    table = "bools"
    value: bool


@server_message(0x02D3)
class PrivateUpdateFloat(_Private):
    table = "floats"
    value: F64


@server_message(0x02D4)
class PublicUpdateFloat(_Public):
    table = "floats"
    value: F64


@server_message(0x02D7)
class PrivateUpdateDataId(_Private):
    table = "data_ids"
    value: Hex


@server_message(0x02D8)
class PublicUpdateDataId(_Public):
    table = "data_ids"
    value: Hex


@server_message(0x02D9)
class PrivateUpdateGuid(_Private):
    table = "guids"
    value: Hex


@server_message(0x02DA)
class PublicUpdateGuid(_Public):
    table = "guids"
    value: Hex


@server_message(0x02DB)
class PrivateUpdatePosition(_Private):
    table = "positions"
    value: Position


@server_message(0x02DC)
class PublicUpdatePosition(_Public):
    table = "positions"
    value: Position


@server_message(0x02D5)
class PrivateUpdateString(_Private):
    table = "strings"
    _padding: ClassVar = Align()
    value: str


@server_message(0x02D6)
class PublicUpdateString(_Private):
    """Alone among the public forms, this has the property before the guid."""

    table = "strings"
    guid: Hex
    _padding: ClassVar = Align()
    value: str
