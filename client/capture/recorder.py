"""Writing traffic as a classic pcap file with Ethernet framing, with passwords masked."""

import logging
import socket
from contextlib import suppress
from io import FileIO
from pathlib import Path

from client.capture.masking import mask_packet
from client.net.errors import CaptureError, PacketError
from client.net.packet import Packet
from client.net.udp import Address
from importer.files import check_output

log = logging.getLogger(__name__)


class Recorder:
    """Unbuffered, so that the file is whole up to the moment of a crash, which is when it is wanted.

    `path` must be new; `importer.files.growing` gives such a name. If the disk fills, play goes on and `close` raises.
    """

    def __init__(self, path: Path) -> None:
        import dpkt

        self._path = path
        self._failure: str | None = None
        try:
            self._file = check_output(path, force=False).open("xb", buffering=0)
            self._writer = dpkt.pcap.Writer(_WholeWrites(self._file), snaplen=65535)
        except OSError as error:
            raise CaptureError(f"Cannot record to {path}: {error.strerror}.") from None

    def write(self, data: bytes, source: Address, destination: Address, time: float | None = None) -> None:
        if self._file.closed:
            return
        with suppress(PacketError):  # What cannot be parsed is not ours, and is kept as it came.
            packet = Packet.decode(data)
            if (masked := mask_packet(packet)) != packet:
                data = masked.encode()
        try:
            self._writer.writepkt(ethernet_frame(data, source, destination), time)
        except OSError as error:
            log.warning("The recording has stopped: %s.", error.strerror)
            self._failure = error.strerror
            self._file.close()

    def close(self) -> None:
        self._file.close()
        if failure := self._failure:
            self._failure = None
            raise CaptureError(f"The recording {self._path} stopped early, and holds only the start: {failure}.")


class _WholeWrites:
    """An unbuffered write to a disk that is filling may be short. This leaves all of a frame or none of it."""

    def __init__(self, file: FileIO) -> None:
        self._file = file

    def write(self, data: bytes) -> None:
        written = 0
        try:
            while written < len(data):
                written += self._file.write(data[written:])
        except OSError:
            with suppress(OSError):
                self._file.truncate(self._file.tell() - written)
            raise


def ethernet_frame(data: bytes, source: Address, destination: Address) -> bytes:
    import dpkt

    udp = dpkt.udp.UDP(sport=source[1], dport=destination[1], ulen=8 + len(data), data=data)
    ip = dpkt.ip.IP(
        src=socket.inet_aton(source[0]), dst=socket.inet_aton(destination[0]), p=dpkt.ip.IP_PROTO_UDP, data=udp
    )
    return bytes(dpkt.ethernet.Ethernet(type=dpkt.ethernet.ETH_TYPE_IP, data=ip))
