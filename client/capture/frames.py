"""The frames of a pcap or pcapng file.

dpkt's readers do not serve: one hands over a cut-off frame as if it were whole, and the other gives every frame the
first interface's link type and clock.
"""

import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

MAX_FRAME = 16 << 20

# Byte order and ticks a second, by a pcap file's first four bytes.
_PCAP_FORMATS = {
    struct.pack(order + "I", magic): (order, ticks)
    for order in "<>"
    for magic, ticks in ((0xA1B2C3D4, 10**6), (0xA1B23C4D, 10**9))
}
_PCAPNG_MAGIC = b"\n\r\r\n"
_SECTION, _INTERFACE, _SIMPLE_PACKET = 0x0A0D0D0A, 1, 3
_PACKET_HEADS = {2: "H2xIII4x", 6: "IIII4x"}  # The interface, the time in two words, and the length.
_BYTE_ORDERS = {b"\x4d\x3c\x2b\x1a": "<", b"\x1a\x2b\x3c\x4d": ">"}
_RESOLUTION, _OFFSET = 9, 14

Frame = tuple[float, int, bytes]  # Time, link type, data.


class FrameError(Exception):
    """Nothing from byte `offset` on can be read. The message completes "The file ..."."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


class _Interface(NamedTuple):
    link: int
    ticks_a_second: int
    offset: int


def is_capture(head: bytes) -> bool:
    return head[:4] == _PCAPNG_MAGIC or head[:4] in _PCAP_FORMATS


def read_frames(file: BinaryIO, magic: bytes) -> Iterator[Frame]:
    return _read_pcapng(file) if magic == _PCAPNG_MAGIC else _read_pcap(file)


def _read_pcap(file: BinaryIO) -> Iterator[Frame]:
    offset = 0
    while head := file.read(16):
        if head[:4] in _PCAP_FORMATS:  # The file's header, which comes again where files were joined with `cat`.
            order, ticks_a_second = _PCAP_FORMATS[head[:4]]
            if len(head := head + file.read(8)) < 24:
                raise FrameError("ends inside its header", offset)
            link = struct.unpack_from(order + "I", head, 20)[0] & 0xFFFF
            unpack = struct.Struct(order + "IIII").unpack
            offset += 24
            continue
        if len(head) < 16:
            raise FrameError("ends inside a frame", offset)
        seconds, ticks, length, _ = unpack(head)
        if not length and not any(head):  # As a crash often leaves it.
            raise FrameError("has zeros in place of a frame", offset)
        if length > MAX_FRAME:
            raise FrameError("has a frame of impossible length", offset)
        if len(data := file.read(length)) < length:
            raise FrameError("ends inside a frame", offset)
        offset += 16 + length
        yield seconds + ticks / ticks_a_second, link, data


def _read_pcapng(file: BinaryIO) -> Iterator[Frame]:
    order, time, offset = "<", 0.0, 0
    interfaces: list[_Interface] = []
    while head := file.read(12):
        if len(head) < 12:
            raise FrameError("ends inside a block", offset)
        try:
            if head[:4] == _PCAPNG_MAGIC:
                order = _BYTE_ORDERS[head[8:]]
            kind, size = struct.unpack_from(order + "II", head)
            if not 12 <= size <= MAX_FRAME:
                raise FrameError("has a block of impossible length", offset)
            if len(body := head[8:] + file.read(size - 12)) < size - 8:
                raise FrameError("ends inside a block", offset)
            if body[-4:] != head[4:8]:
                raise ValueError("The block's two lengths differ.")
            body = body[:-4]
            if kind == _SECTION:
                interfaces = []
            elif kind == _INTERFACE:
                interfaces.append(_interface(body, order))
            elif kind in _PACKET_HEADS:
                index, high, low, length = struct.unpack_from(order + _PACKET_HEADS[kind], body)
                link, ticks_a_second, epoch = interfaces[index]
                time = epoch + (high << 32 | low) / ticks_a_second
                yield time, link, body[20 : 20 + length]
            elif kind == _SIMPLE_PACKET:  # It has no time of its own.
                yield time, interfaces[0].link, body[4:]
        except (ValueError, LookupError, struct.error):
            raise FrameError("has a damaged block", offset) from None
        offset += size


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
