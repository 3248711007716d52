"""The only sockets: one unconnected UDP socket that talks to both of a server's ports."""

import logging
import select
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Protocol

from client.net.connection import DEFAULT_PORT, Datagram
from client.net.errors import NetworkError

log = logging.getLogger(__name__)

_RECEIVE_BUFFER = 4 << 20  # Entering a busy town is a burst of a thousand packets.
_MOST_PER_ROUND = 4096

Address = tuple[str, int]


class TrafficLog(Protocol):
    """Takes a copy of each datagram. `client.capture.recorder.Recorder` writes them to a pcap file."""

    def write(self, data: bytes, source: Address, destination: Address) -> None: ...

    def close(self) -> None: ...


def open_socket(address: Address) -> socket.socket:
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    sock.setblocking(False)
    with suppress(OSError):  # Linux clamps a size above its limit; macOS refuses it.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
    try:
        sock.bind(address)
    except OSError:
        sock.close()
        raise
    return sock


def drain(sock: socket.socket) -> Iterator[tuple[bytes, Address]]:
    """The datagrams that are waiting, with their senders."""
    for _ in range(_MOST_PER_ROUND):
        try:
            yield sock.recvfrom(65536)
        except ConnectionError:
            continue  # Windows reports an unreachable port as a reset on the next receive.
        except OSError:
            return


def send_or_drop(sock: socket.socket, data: bytes, address: Address) -> None:
    """A full buffer or a network that is down for a moment is one more lost packet, which the transport recovers."""
    try:
        sock.sendto(data, address)
    except OSError as error:
        log.debug("Could not send to %s: %s", address, error)


class UdpPort:
    """`open_recorder` is called once the host is found, so that a wrong name leaves no empty recording."""

    def __init__(
        self, host: str, port: int = DEFAULT_PORT, open_recorder: Callable[[], TrafficLog] | None = None
    ) -> None:
        if not 0 < port < 0xFFFF:
            raise NetworkError(f"{port} cannot be a server's port: it must be from 1 to 65534.")
        self.host = host
        self.port = port
        try:
            self._server_ip = socket.gethostbyname(host)
        except (OSError, UnicodeError, TypeError):
            raise NetworkError(f"The server's name, {host!r}, could not be found. Check its spelling.") from None
        self._recorder = open_recorder() if open_recorder else None
        self._open()

    def now(self) -> float:
        return time.perf_counter()  # Also monotonic, and on Windows far finer than time.monotonic.

    def send(self, datagram: Datagram) -> None:
        address = self._server_ip, self.port + datagram.port_offset
        send_or_drop(self._socket, datagram.data, address)
        if self._recorder:
            self._recorder.write(datagram.data, self._local, address)

    def receive(self) -> Iterator[bytes]:
        for data, sender in drain(self._socket):
            if sender[0] == self._server_ip:
                if self._recorder:
                    self._recorder.write(data, sender, self._local)
                yield data

    def wait(self, seconds: float) -> None:
        select.select([self._socket], [], [], seconds)

    def reopen(self) -> None:
        old = self._socket
        self._open()  # While the old one is open, so that the port is sure to differ.
        old.close()

    def close(self) -> None:
        self._socket.close()
        if self._recorder:
            self._recorder.close()

    def _open(self) -> None:
        # Staying on loopback for a local server spares the user a firewall prompt.
        self._socket = open_socket(("127.0.0.1" if self._server_ip.startswith("127.") else "0.0.0.0", 0))
        self._local: Address = self._socket.getsockname()
