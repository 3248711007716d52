"""A connection joined to a port: all that the rest of the client needs from the network."""

import time
from collections.abc import Iterable
from typing import Protocol

from client.net.connection import ACTION_QUEUE, Connection, Datagram
from client.net.login_request import LoginRequest

_LONGEST_WAIT = 0.1  # The transport's timers are looked at no less often than this.


class Port(Protocol):
    """Datagrams to and from one server, and the clock that goes with them. `UdpPort` is the real one."""

    host: str
    port: int

    def now(self) -> float: ...
    def send(self, datagram: Datagram) -> None: ...
    def receive(self) -> Iterable[bytes]: ...
    def wait(self, seconds: float) -> None: ...
    def close(self) -> None: ...

    def reopen(self) -> None:
        """Move to a new local port."""


class ServerLink:
    """Logs in at the first `flush`. Nothing blocks but `wait`; its status is in `connection.state`."""

    def __init__(self, port: Port, account: str, password: str) -> None:
        self.port = port
        request = LoginRequest(account, password, int(time.time()))
        self.connection = Connection(request, port.host, port.port)
        self._attempt = 1

    def now(self) -> float:
        return self.port.now()

    def send(self, message: bytes, queue: int = ACTION_QUEUE) -> None:
        """Queue a message for the next `flush`."""
        self.connection.send(message, queue)

    def receive(self) -> list[bytes]:
        """The whole messages that have arrived, in order."""
        now = self.now()
        return [message for data in self.port.receive() for message in self.connection.receive(data, now)]

    def flush(self) -> None:
        """Send what is queued, with any acks, resends and handshake steps that are due."""
        datagrams = self.connection.poll(self.now())
        if self.connection.attempt > self._attempt:
            self._attempt = self.connection.attempt
            self.port.reopen()
        for datagram in datagrams:
            self.port.send(datagram)

    def wait(self, seconds: float) -> None:
        """Sleep until something arrives, `seconds` have passed, or it is time to `flush` again."""
        self.port.wait(max(0.0, min(seconds, _LONGEST_WAIT)))

    def close(self) -> None:
        for datagram in self.connection.close(self.now()):
            self.port.send(datagram)
        self.port.close()
