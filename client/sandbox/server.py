"""The sandbox on two neighbouring loopback UDP ports."""

import logging
import select
import socket
import threading
import time
from typing import Self, cast

from client.net.errors import NetworkError
from client.net.udp import Address, drain, open_socket, send_or_drop
from client.sandbox.core import Sandbox
from client.sandbox.faults import Faults
from importer.dat import DatSet

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
_TICK = 0.02
_TRIES_FOR_FREE_PORTS = 20


class SandboxServer:
    """As a context manager it serves from a background thread. Port 0 picks a free pair of ports."""

    host = HOST

    def __init__(
        self, dats: DatSet, port: int = 0, *, start: str | None = None, faults: Faults | None = None, seed: int = 0
    ) -> None:
        self.sandbox = Sandbox(dats, time.perf_counter(), start=start, faults=faults, seed=seed)
        self._sockets = _open_pair(port)
        self.port: int = self._sockets[0].getsockname()[1]
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self.serve, name="sandbox", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def skip_log_off_wait(self) -> None:
        """For when the sandbox ends with its one client, who would otherwise wait for nothing."""
        self.sandbox.world.log_off_seconds = 0.0

    def serve(self) -> None:
        """Serve on this thread until stopped or interrupted."""
        with self._sockets[0], self._sockets[1]:
            while not self._stopping.is_set():
                select.select(self._sockets, [], [], _TICK)
                try:
                    self._tick(time.perf_counter())
                except Exception:  # Like ACE, it keeps running when a handler raises.
                    log.exception("The sandbox could not answer a message")

    def _tick(self, now: float) -> None:
        for port_offset, sock in enumerate(self._sockets):
            for data, sender in drain(sock):
                self.sandbox.receive(data, sender, port_offset, now)
        for data, address, port_offset in self.sandbox.poll(now):
            send_or_drop(self._sockets[port_offset], data, cast(Address, address))


def _open_pair(port: int) -> tuple[socket.socket, socket.socket]:
    for _ in range(1 if port else _TRIES_FOR_FREE_PORTS):
        first = None
        try:
            first = open_socket((HOST, port))
            return first, open_socket((HOST, first.getsockname()[1] + 1))
        except (OSError, OverflowError):
            if first:
                first.close()
    ports = f"UDP ports {port} and {port + 1}" if port else "two neighbouring UDP ports"
    raise NetworkError(f"The sandbox could not open {ports}. Is another server running? Choose others with --port.")
