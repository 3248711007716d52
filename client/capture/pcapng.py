"""The frames of a pcapng file. dpkt's reader gives every frame the first interface's framing and clock."""

import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

MAGIC = b"\n\r\r\n"
MAX_BLOCK = 16 << 20

_SECTION, _INTERFACE, _SIMPLE_PACKET = 0x0A0D0D0A, 1, 3
_PACKET_HEADS = {2: "H2xIII4x", 6: "IIII4x"}  # The interface, the time in two words, and the length.
_BYTE_ORDERS = {b"\x4d\x3c\x2b\x1a": "<", b"\x1a\x2b\x3c\x4d": ">"}
_RESOLUTION, _OFFSET = 9, 14


class PcapngFrame(NamedTuple):
    time: float
    link: int
    data: bytes


class _Interface(NamedTuple):
    link: int
    ticks_a_second: int
    offset: int


def read_frames(file: BinaryIO) -> Iterator[PcapngFrame]:
    """Damage comes out as a `ValueError`, a `LookupError` or a `struct.error`."""
    order, time = "<", 0.0
    interfaces: list[_Interface] = []
    while head := file.read(12):
        if head[:4] == MAGIC:
            order = _BYTE_ORDERS[head[8:]]
        kind, size = struct.unpack_from(order + "II", head)
        if not 12 <= size <= MAX_BLOCK or len(body := head[8:] + file.read(size - 12)) != size - 8:
            raise ValueError("a block has a wrong length")
        body = body[:-4]
        if kind == _SECTION:
            interfaces = []
        elif kind == _INTERFACE:
            interfaces.append(_interface(body, order))
        elif kind in _PACKET_HEADS:
            index, high, low, length = struct.unpack_from(order + _PACKET_HEADS[kind], body)
            link, ticks_a_second, offset = interfaces[index]
            time = offset + (high << 32 | low) / ticks_a_second
            yield PcapngFrame(time, link, body[20 : 20 + length])
        elif kind == _SIMPLE_PACKET:  # It has no time of its own.
            yield PcapngFrame(time, interfaces[0].link, body[4:])


def _interface(body: bytes, order: str) -> _Interface:
    options, at = {}, 8
    while at < len(body):
        code, length = struct.unpack_from(order + "HH", body, at)
        options[code] = body[at + 4 : at + 4 + length]
        at += 4 + length + -length % 4
    (resolution,) = options.get(_RESOLUTION, b"\x06")
    (offset,) = struct.unpack(order + "q", options.get(_OFFSET, bytes(8)))
    ticks_a_second = (2 if resolution & 0x80 else 10) ** (resolution & 0x7F)
    return _Interface(struct.unpack_from(order + "H", body)[0], ticks_a_second, offset)
