"""The UDP datagrams in a pcap or pcapng file."""

import ipaddress
import struct
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import dpkt

from client.capture import pcapng
from client.net.errors import CaptureError

_ETHERNET = 1
# Link types whose frames are a header of fixed length and then IP: BSD loopback, raw IP, and Linux's "any" device.
_HEADER_LENGTHS = {0: 4, 108: 4, 12: 0, 14: 0, 101: 0, 228: 0, 229: 0, 113: 16, 276: 20}
# dpkt lets all of these out when its input is damaged.
_DAMAGE = (
    dpkt.Error,
    struct.error,
    ValueError,
    LookupError,
    AttributeError,
    ArithmeticError,
    MemoryError,
    RecursionError,
)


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


class PcapFile:
    """Iterate over it. Afterwards `frames` is how many were read, and `cut_short` whether the file broke off."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.frames = 0
        self.cut_short = False

    def __iter__(self) -> Iterator[CapturedDatagram]:
        links = set()
        for time, link, frame in self._read():
            self.frames += 1
            links.add(link)
            ip = _ip_packet(frame, link)
            if ip is not None and isinstance(udp := ip.data, dpkt.udp.UDP):
                ends = _endpoint(ip.src, udp.sport), _endpoint(ip.dst, udp.dport)
                yield CapturedDatagram(self.frames - 1, time, *ends, udp.data)
        if links:
            self._check_links(links)

    def _check_links(self, links: set[int]) -> None:
        if links.isdisjoint({_ETHERNET, *_HEADER_LENGTHS}):
            raise CaptureError(f"{self.path} has link type {min(links)}; only Ethernet, loopback and IP can be read.")

    def _read(self) -> Iterator[pcapng.PcapngFrame]:
        with self.path.open("rb") as file:
            if file.peek(4)[:4] == pcapng.MAGIC:
                frames = pcapng.read_frames(file)
            else:
                try:
                    reader = dpkt.pcap.Reader(file)
                except _DAMAGE:
                    raise CaptureError(f"{self.path} is not a pcap or pcapng file.") from None
                self._check_links({reader.datalink()})
                frames = (pcapng.PcapngFrame(float(time), reader.datalink(), data) for time, data in reader)
            try:
                yield from frames
            except _DAMAGE:
                self.cut_short = True


def _ip_packet(frame: bytes, link: int) -> Any:
    try:
        if link == _ETHERNET:
            packet = dpkt.ethernet.Ethernet(frame).data
            return packet if isinstance(packet, dpkt.ip.IP | dpkt.ip6.IP6) else None
        data = frame[_HEADER_LENGTHS[link] :]
        return {4: dpkt.ip.IP, 6: dpkt.ip6.IP6}[data[0] >> 4](data)
    except _DAMAGE:
        return None


@lru_cache(256)
def _endpoint(address: bytes, port: int) -> Endpoint:
    return Endpoint(str(ipaddress.ip_address(address)), port)
