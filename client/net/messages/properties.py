"""Updates and removals of one property. The private forms are about the player; the public ones name their object."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from importer.codec import F64, I32, I64, U8, Align, Hex

from .envelope import Message, server_message
from .fields import (
    Guid,
    Named,
)
from .movement import Position
from .naming import value_table

# For each property table, the table of names for its keys.
PROPERTY_NAMES = {
    "ints": "PropertyInt",
    "int64s": "PropertyInt64",
    "bools": "PropertyBool",
    "floats": "PropertyFloat",
    "strings": "PropertyString",
    "data_ids": "PropertyDataId",
    "guids": "PropertyInstanceId",
    "positions": "PositionType",
}

_Key = Annotated[int, Named(lambda update: PROPERTY_NAMES[update.table])]
_VALUE = Named(lambda update: value_table(PROPERTY_NAMES[update.table], update.key))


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
    key: _Key


@dataclass(slots=True)
class _Public(PropertyUpdate):
    seq: U8
    guid: Guid
    key: _Key


@server_message(0x02CD)
class PrivateUpdateInt(_Private):
    table = "ints"
    value: Annotated[I32, _VALUE]


@server_message(0x02CE)
class PublicUpdateInt(_Public):
    table = "ints"
    value: Annotated[I32, _VALUE]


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
    value: Annotated[Hex, _VALUE]


@server_message(0x02D8)
class PublicUpdateDataId(_Public):
    table = "data_ids"
    value: Annotated[Hex, _VALUE]


@server_message(0x02D9)
class PrivateUpdateGuid(_Private):
    table = "guids"
    value: Guid


@server_message(0x02DA)
class PublicUpdateGuid(_Public):
    table = "guids"
    value: Guid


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
    guid: Guid
    _padding: ClassVar = Align()
    value: str


class PropertyRemoval(Message):
    """The property no longer has a value. Retail sends these; ACE does not."""

    __slots__ = ()
    table: ClassVar[str]
    if TYPE_CHECKING:
        seq: int
        key: int


@dataclass(slots=True)
class _PrivateRemoval(PropertyRemoval):
    seq: U8
    key: _Key


@dataclass(slots=True)
class _PublicRemoval(PropertyRemoval):
    seq: U8
    guid: Guid
    key: _Key


@server_message(0x01D1)
class PrivateRemoveInt(_PrivateRemoval):
    table = "ints"


@server_message(0x01D2)
class PublicRemoveInt(_PublicRemoval):
    table = "ints"


@server_message(0x02B8)
class PrivateRemoveInt64(_PrivateRemoval):
    table = "int64s"


@server_message(0x02B9)
class PublicRemoveInt64(_PublicRemoval):
    table = "int64s"


@server_message(0x01D3)
class PrivateRemoveBool(_PrivateRemoval):
    table = "bools"


@server_message(0x01D4)
class PublicRemoveBool(_PublicRemoval):
    table = "bools"


@server_message(0x01D5)
class PrivateRemoveFloat(_PrivateRemoval):
    table = "floats"


@server_message(0x01D6)
class PublicRemoveFloat(_PublicRemoval):
    table = "floats"


@server_message(0x01D7)
class PrivateRemoveString(_PrivateRemoval):
    table = "strings"


@server_message(0x01D8)
class PublicRemoveString(_PublicRemoval):
    table = "strings"


@server_message(0x01D9)
class PrivateRemoveDataId(_PrivateRemoval):
    table = "data_ids"


@server_message(0x01DA)
class PublicRemoveDataId(_PublicRemoval):
    table = "data_ids"


@server_message(0x01DB)
class PrivateRemoveGuid(_PrivateRemoval):
    table = "guids"


@server_message(0x01DC)
class PublicRemoveGuid(_PublicRemoval):
    table = "guids"


@server_message(0x01DD)
class PrivateRemovePosition(_PrivateRemoval):
    table = "positions"


@server_message(0x01DE)
class PublicRemovePosition(_PublicRemoval):
    table = "positions"
