"""The UDP datagrams in a pcap or pcapng file."""

import ipaddress
import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from client.capture.frames import FrameError, is_capture, read_frames
from client.net.errors import CaptureError
from client.net.tuples import new_tuple

_ETHERNET = 1
# The bytes before the IP header, by link type: Ethernet, BSD loopback, raw IP, and Linux's "any" device.
_LINK_HEADERS = {_ETHERNET: 14, 0: 4, 108: 4, 12: 0, 14: 0, 101: 0, 228: 0, 229: 0, 113: 16, 276: 20}
_IP_ETHER_TYPES = b"\x08\x00", b"\x86\xdd"
_TAG_LENGTHS = {b"\x81\x00": 4, b"\x88\xa8": 4}  # VLAN tags.
_UDP = 17
_ARCHIVE_MAGICS = b"PK", b"\x1f\x8b", b"7z", b"Rar!"
_SUFFIXES = ".pcap", ".pcapng", ".cap"


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class CapturedDatagram(NamedTuple):
    frame: int  # Counted from 0, over all traffic.
    time: float
    source: Endpoint
    destination: Endpoint
    data: bytes
    cut: bool  # The recorder kept only the start of it.


class PcapFile:
    """Iterate over it once. The attributes say what has been met so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.frames = 0
        self.start = 0.0  # The time of the first frame.
        self.on_progress: Callable[[int], None] | None = None  # Called now and then with the bytes read.
        self.unread_bytes = 0
        self.damage: str | None = None  # Why the rest is unread, such as "ends inside a frame".
        self.unknown_links: Counter[int] = Counter()  # Frames passed over, by link type.

    def seconds_at(self, time: float) -> float:
        """Since the first frame, to the microsecond."""
        return round(time - self.start, 6)

    def __iter__(self) -> Iterator[CapturedDatagram]:
        with self.path.open("rb") as file:
            magic = file.peek(4)[:4]
            if not is_capture(magic):
                hint = ": it is compressed, so unpack it first" if magic.startswith(_ARCHIVE_MAGICS) else ""
                raise CaptureError(f"{self.path} is not a pcap or pcapng file{hint if magic else ': it is empty'}.")
            try:
                for time, link, frame in read_frames(file, magic):
                    if not self.frames:
                        self.start = time
                    self.frames += 1
                    if not self.frames & 0xFFF and self.on_progress and file.seekable():
                        self.on_progress(file.tell())
                    if link not in _LINK_HEADERS:
                        self.unknown_links[link] += 1
                    elif datagram := _datagram(self.frames - 1, time, frame, link):
                        yield datagram
            except FrameError as error:
                self.damage = str(error)
                self.unread_bytes = max(0, self.path.stat().st_size - error.offset)
        if self.damage and not self.frames:
            raise CaptureError(f"{self.path} {self.damage}, before any frame could be read.")
        if self.frames and self.unknown_links.total() == self.frames:
            link = min(self.unknown_links)
            raise CaptureError(f"{self.path} has link type {link}; only Ethernet, loopback and IP can be read.")


def find_captures(folder: Path) -> list[Path]:
    """The captures in and below a folder, in the order of their paths. They are known by their suffixes."""

    def fail(error: OSError) -> None:
        raise error

    walk = os.walk(folder, onerror=fail)
    return sorted(Path(parent, name) for parent, _, names in walk for name in names if name.lower().endswith(_SUFFIXES))


def _datagram(number: int, time: float, frame: bytes, link: int) -> CapturedDatagram | None:
    """IP's length is not used: the recorder of the retail captures made up its headers, and left that at 0."""
    at = _LINK_HEADERS[link]
    if link == _ETHERNET:
        while (ether_type := frame[at - 2 : at]) not in _IP_ETHER_TYPES:
            if ether_type not in _TAG_LENGTHS:
                return None
            at += _TAG_LENGTHS[ether_type]
    if len(frame) < at + 28:
        return None
    version = frame[at] >> 4
    if version == 4 and frame[at + 9] == _UDP and not (frame[at + 6] & 0x1F or frame[at + 7]):  # Not a later fragment.
        addresses, udp = frame[at + 12 : at + 20], at + (frame[at] & 15) * 4
    elif version == 6 and frame[at + 6] == _UDP:
        addresses, udp = frame[at + 8 : at + 40], at + 40
    else:
        return None
    if len(frame) < udp + 8:
        return None
    source, destination = _endpoints(addresses, frame[udp : udp + 4])
    length = frame[udp + 4] << 8 | frame[udp + 5]
    data = frame[udp + 8 : udp + length if length >= 8 else None]
    return new_tuple(CapturedDatagram, (number, time, source, destination, data, udp + length > len(frame)))


@lru_cache(1024)
def _endpoints(addresses: bytes, ports: bytes) -> tuple[Endpoint, Endpoint]:
    half = len(addresses) // 2
    return (
        Endpoint(str(ipaddress.ip_address(addresses[:half])), int.from_bytes(ports[:2])),
        Endpoint(str(ipaddress.ip_address(addresses[half:])), int.from_bytes(ports[2:])),
    )
