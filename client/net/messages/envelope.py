"""The registry of messages, and the way between whole messages and bytes.

Every message starts with an opcode. Most of a client's are *actions* and many of a server's are *events*: one opcode
each, then a counter (and for an event its recipient), then the number that says which.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import cache
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, dataclass_transform

from client.net.tuples import new_tuple
from importer.caching import Memo
from importer.codec import READ_ERRORS, FieldError, class_codec
from importer.codec.json_data import dumper, shape_of
from importer.codec.json_scalars import Style
from importer.errors import AcdreamError

ACTION = 0xF7B1
EVENT = 0xF7B0

_OPCODE = struct.Struct("<I")
_ACTION = struct.Struct("<III")
_EVENT = struct.Struct("<IIII")


class Queue(IntEnum):
    """The queue named in a fragment's header."""

    CONTROL = 2
    ACTION = 3
    LOGIN = 4
    DATABASE = 5
    INTERFACE = 9
    WORLD = 10


class Message:
    __slots__ = ()
    opcode: ClassVar[int]
    subtype: ClassVar[int | None]  # Which action or event.
    queue: ClassVar[int]


@dataclass(slots=True)
class Undecoded(Message):
    """A message that is unknown, or `malformed`. It is a value, since neither may end a connection."""

    data: bytes = field(repr=False)
    reason: str
    malformed: bool = False


class Header(NamedTuple):
    opcode: int
    subtype: int | None = None
    sequence: int = 0
    recipient: int = 0
    size: int = 4


MESSAGES: dict[tuple[bool, int, int | None], type[Message]] = {}  # By (from the client, opcode, subtype).

_BARE_HEADERS = Memo(Header)
_READERS = Memo(lambda cls: class_codec(cls).read)

_M = TypeVar("_M", bound=Message)


class _Declare(Protocol):
    def __call__(self, cls: type[_M], /) -> type[_M]: ...


def _values(message: Any) -> dict[str, Any]:
    return {entry.name: getattr(message, entry.name) for entry in fields(message)}


def _equal(message: Message, other: Any) -> Any:
    return _values(message) == _values(other) if type(other) is type(message) else NotImplemented


def _describe(message: Message) -> str:
    return f"{type(message).__name__}({', '.join(f'{name}={value!r}' for name, value in _values(message).items())})"


def _declare(senders: tuple[bool, ...], opcode: int, subtype: int | None, queue: int) -> _Declare:
    def register(cls: type[_M]) -> type[_M]:
        cls.opcode, cls.subtype, cls.queue = opcode, subtype, queue
        # Generating these for each of some 360 classes would double the time that importing them takes.
        for name, shared in ("__eq__", _equal), ("__hash__", None), ("__repr__", _describe):
            setattr(cls, name, shared)
        cls.__doc__ = cls.__doc__ or f"{cls.__name__}(...)"
        cls = dataclass(slots=True, eq=False, repr=False)(cls)
        MESSAGES.update({(sender, opcode, subtype): cls for sender in senders})
        return cls

    return register


@dataclass_transform(field_specifiers=(field,))
def action(subtype: int) -> _Declare:
    return _declare((True,), ACTION, subtype, Queue.ACTION)


@dataclass_transform(field_specifiers=(field,))
def event(subtype: int) -> _Declare:
    return _declare((False,), EVENT, subtype, Queue.INTERFACE)


@dataclass_transform(field_specifiers=(field,))
def client_message(opcode: int, queue: int = Queue.LOGIN) -> _Declare:
    return _declare((True,), opcode, None, queue)


@dataclass_transform(field_specifiers=(field,))
def server_message(opcode: int, queue: int = Queue.INTERFACE) -> _Declare:
    return _declare((False,), opcode, None, queue)


@dataclass_transform(field_specifiers=(field,))
def two_way_message(opcode: int, queue: int) -> _Declare:
    return _declare((True, False), opcode, None, queue)


def read_header(data: bytes) -> Header:
    """The opcode and, for an action or event, what follows it. A message too short for them gives what it has."""
    opcode = _OPCODE.unpack_from(data)[0] if len(data) >= 4 else int.from_bytes(data, "little")
    if opcode == EVENT and len(data) >= 16:
        _, recipient, sequence, subtype = _EVENT.unpack_from(data)
        return new_tuple(Header, (opcode, subtype, sequence, recipient, 16))
    if opcode == ACTION and len(data) >= 12:
        _, sequence, subtype = _ACTION.unpack_from(data)
        return new_tuple(Header, (opcode, subtype, sequence, 0, 12))
    header: Header = _BARE_HEADERS[opcode]
    return header


def decode_message(
    data: bytes, *, from_client: bool = False, exact: bool = False, header: Header | None = None
) -> Message:
    """The message in `data`, or `Undecoded`. Like ACE, it ignores bytes past the last field, unless `exact`.

    A caller that has already read its `header` may pass it.
    """
    opcode, subtype, _, _, start = header or read_header(data)
    cls: Any = MESSAGES.get((from_client, opcode, subtype))
    if cls is None:
        kind = {ACTION: "action", EVENT: "event"}[opcode] if subtype is not None else "opcode"
        return Undecoded(data, f"unknown {kind} 0x{opcode if subtype is None else subtype:04X}")
    read: Callable[[bytes, int], tuple[Message, int]] = _READERS[cls]
    try:
        message, end = read(data, start)
    except READ_ERRORS:
        from importer.codec.interpreter import explain

        error = explain(cls, data, start, short := f"is cut short at {len(data)} bytes")
        return Undecoded(data, f"{cls.__name__}{' ' if error.cause.startswith(short) else ': '}{error}", malformed=True)
    if exact and end != len(data):
        return Undecoded(data, f"{cls.__name__} takes {end} bytes, not {len(data)}", malformed=True)
    return message


def encode_message(message: Message, *, sequence: int = 0, recipient: int = 0) -> bytes:
    """The bytes of a message. `sequence` counts actions or events; `recipient` is the player an event is for."""
    if message.opcode == ACTION:
        out = bytearray(_ACTION.pack(ACTION, sequence, message.subtype))
    elif message.opcode == EVENT:
        out = bytearray(_EVENT.pack(EVENT, recipient, sequence, message.subtype))
    else:
        out = bytearray(_OPCODE.pack(message.opcode))
    cls: type = type(message)
    try:
        class_codec(cls).write(out, message)
    except FieldError as error:
        raise AcdreamError(f"{type(message).__name__} cannot be sent: {error}.") from error
    return bytes(out)


def message_fields(message: Message) -> dict[str, Any] | None:
    """The fields as JSON data, with guids, ids and masks in hexadecimal. None for an undecoded message."""
    cls: type = type(message)
    return fields_dumper(cls)(message)


@cache
def fields_dumper(cls: type) -> Callable[[Message], dict[str, Any] | None]:
    """`message_fields` for messages of one class."""
    return (lambda _: None) if cls is Undecoded else dumper(shape_of(cls), Style(nulls=False, storage=True))
