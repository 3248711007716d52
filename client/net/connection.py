"""The client's end of the transport: the handshake, keeping alive, and giving up. No I/O; the clock is passed in."""

import enum
import logging
from typing import NamedTuple

from client.net.channel import CLIENT, ReliableChannel
from client.net.errors import NetworkError, PacketError
from client.net.login_request import LoginRequest
from client.net.packet import ConnectRequest, Flag, Packet

log = logging.getLogger(__name__)

DEFAULT_PORT = 9000
ACTION_QUEUE = 3
MAX_DATAGRAM = 2048
MAX_UNANSWERED = 4  # Logins sent to a server that has never answered.
MAX_UNCONFIRMED = 3  # Logins whose handshake never finished.
MAX_IN_USE = 4  # Logins refused because the account is in use.
MAX_ATTEMPTS = 10  # Logins in all.
LOGIN_WAIT = 4.0
CONFIRM_WAIT = 8.0
CONFIRM_INTERVAL = 0.3
ECHO_INTERVAL = 3.0
SILENCE_LIMIT = 30.0
STALL_LIMIT = 90.0

# CharacterError, AccountBoot and AccountBanned, which are all that the handshake needs to know about messages.
_REFUSALS = {opcode.to_bytes(4, "little") for opcode in (0xF659, 0xF7DC, 0xF7C1)}
_ACCOUNT_IN_USE = bytes.fromhex("59f60000 01000000")


class ConnectionState(enum.Enum):
    LOGGING_IN = "waiting for the server to answer"
    CONFIRMING = "waiting for the server to accept the account"
    CONNECTED = "connected"
    REFUSED = "refused"  # The reason is the last message delivered.
    FAILED = "failed"  # The reason is in `Connection.failure`.
    CLOSED = "closed"


class Datagram(NamedTuple):
    data: bytes
    port_offset: int  # From the server's base port: 0, or 1 for the handshake's confirmation.


class Connection:
    """Feed it with `receive`, then send what `poll` returns. Each new `attempt` must come from a new local port."""

    def __init__(self, request: LoginRequest, server: str = "the server", port: int = DEFAULT_PORT) -> None:
        request.check()
        self.state = ConnectionState.LOGGING_IN
        self.failure: str | None = None
        self.attempt = 0
        self.round_trip: float | None = None
        self.channel: ReliableChannel | None = None
        self._request = request
        self._server = server
        self._port = port
        self._offer: ConnectRequest | None = None
        self._unconfirmed = self._found_in_use = 0
        self._retry_at = self._next_send = float("-inf")
        self._started = 0.0
        self._clock_offset: float | None = None

    @property
    def is_open(self) -> bool:
        return self.state in (ConnectionState.LOGGING_IN, ConnectionState.CONFIRMING, ConnectionState.CONNECTED)

    def server_time(self, now: float) -> float | None:
        """The game's clock in seconds, once the server has told it."""
        return None if self._clock_offset is None else now + self._clock_offset

    def send(self, message: bytes, queue: int = ACTION_QUEUE) -> None:
        """Queue a whole message. Without a connection it is dropped, as it would be on the way."""
        if self.channel is not None and self.state is ConnectionState.CONNECTED:
            try:
                self.channel.send(message, queue)
            except NetworkError as error:
                self._give_up(error)

    def receive(self, data: bytes, now: float) -> list[bytes]:
        """The messages, in order, that this datagram completes."""
        if not self.is_open or len(data) > MAX_DATAGRAM:
            return []
        try:
            packet = Packet.decode(data)
            if self.channel is None:
                return self._on_first_answer(packet, now)
            if not self.channel.receive(packet, now):
                return []
        except PacketError as error:
            log.debug("Dropped a datagram: %s", error)
            return []
        except NetworkError as error:
            self._give_up(error)
            return []
        self._read_clocks(packet, now)
        messages = self.channel.take_messages()
        if packet.flags & (Flag.DISCONNECT | Flag.ERROR_DISCONNECT):
            self._fail(f"The connection was closed by {self._server}.")
        elif self.state is ConnectionState.CONFIRMING:
            if messages and messages[0][:4] in _REFUSALS:
                return self._on_refusal(messages[0], now)
            if messages or Flag.TIME_SYNC in packet.options:
                self.state = ConnectionState.CONNECTED
                self._next_send = now + ECHO_INTERVAL
        return messages

    def poll(self, now: float) -> list[Datagram]:
        """The datagrams that are due. Call it a few times a second at least."""
        if not self.is_open:
            return []
        if self.state is not ConnectionState.CONNECTED and now >= self._retry_at:
            return self._next_attempt(now)
        if self.channel is None or self._offer is None:
            return []
        datagrams = []
        if self.state is ConnectionState.CONFIRMING and now >= self._next_send:
            # Repeated because the server discards one that arrives before it has checked the password.
            self._next_send = now + CONFIRM_INTERVAL
            confirmation = Packet(id=self._offer.client_id, options={Flag.CONNECT_RESPONSE: (self._offer.cookie,)})
            datagrams.append(Datagram(confirmation.encode(), 1))
        elif self.state is ConnectionState.CONNECTED:
            self._keep_alive(self.channel, now)
        return datagrams + [Datagram(data, 0) for data in self.channel.poll(now)]

    def close(self, now: float) -> list[Datagram]:
        """The last datagrams to send. Without them the account stays in use until the server's time-out."""
        datagrams = self.poll(now) if self.state is ConnectionState.CONNECTED else []
        if self.is_open:
            self.state = ConnectionState.CLOSED
        return datagrams + self._disconnect()

    def _disconnect(self) -> list[Datagram]:
        offer, self._offer = self._offer, None
        if offer is None:
            return []
        # Twice, since nothing acknowledges it.
        return [Datagram(Packet(flags=Flag.DISCONNECT, id=offer.client_id).encode(), 0)] * 2

    def _next_attempt(self, now: float) -> list[Datagram]:
        self._unconfirmed += self.state is ConnectionState.CONFIRMING
        if self._is_hopeless():
            self._fail(self._explain_silence())
            return []
        if farewell := self._disconnect():
            self._await_login(now)  # The server takes a moment to free the account.
            return farewell
        self.attempt += 1
        self._await_login(now)
        login = Packet(iteration=0, options={Flag.LOGIN_REQUEST: (self._request.encode(),)})
        return [Datagram(login.encode(), 0)]

    def _is_hopeless(self) -> bool:
        most = MAX_UNANSWERED if self._clock_offset is None else MAX_ATTEMPTS
        return self.attempt >= most or self._unconfirmed >= MAX_UNCONFIRMED

    def _await_login(self, now: float) -> None:
        self.state = ConnectionState.LOGGING_IN
        self.channel = self._offer = None
        self._retry_at = now + LOGIN_WAIT

    def _explain_silence(self) -> str:
        if self._clock_offset is not None:
            return (
                f"The login request was answered by {self._server}, but the handshake that follows was not. "
                f"It uses a second UDP port, {self._port + 1}, which a firewall or router may be blocking."
            )
        return (
            f"No answer to the login request from {self._server} on UDP port {self._port}, after {self.attempt} "
            "tries. Check the address and the port, that the server is running, and that no firewall is in the way."
        )

    def _on_first_answer(self, packet: Packet, now: float) -> list[bytes]:
        if Flag.CONNECT_REQUEST in packet.options and packet.key == 0:
            offer = ConnectRequest(*packet.options[Flag.CONNECT_REQUEST])
            self._offer = offer = offer._replace(client_id=offer.client_id & 0xFFFF)
            self.channel = ReliableChannel(CLIENT, offer.client_id, offer.client_seed, offer.server_seed, now)
            self.state = ConnectionState.CONFIRMING
            self._clock_offset = offer.time - now
            self._started = self._next_send = now
            self._retry_at = now + CONFIRM_WAIT
        elif packet.fragments and packet.fragments[0].data[:4] in _REFUSALS:
            # It cannot be verified without the seeds, but a wrong version is refused in just this way.
            return self._on_refusal(packet.fragments[0].data, now)
        return []

    def _on_refusal(self, message: bytes, now: float) -> list[bytes]:
        self._found_in_use += message == _ACCOUNT_IN_USE
        if message == _ACCOUNT_IN_USE and self._found_in_use < MAX_IN_USE and not self._is_hopeless():
            # The holder is usually ourselves: an attempt whose answer was lost, or a run that ended a moment ago.
            # The server ends that connection along with this one.
            self._await_login(now)
            return []
        self.state = ConnectionState.REFUSED
        return [message]

    def _read_clocks(self, packet: Packet, now: float) -> None:
        if packet.flags & Flag.RETRANSMISSION:
            return  # Its times are stale.
        if Flag.TIME_SYNC in packet.options:
            self._clock_offset = packet.options[Flag.TIME_SYNC][0] - now
        if Flag.ECHO_RESPONSE in packet.options:
            self.round_trip = max(0.0, now - self._started - packet.options[Flag.ECHO_RESPONSE][0])

    def _keep_alive(self, channel: ReliableChannel, now: float) -> None:
        if now - channel.last_heard > SILENCE_LIMIT:
            self._fail(
                f"The connection was lost: nothing has come from {self._server} for {SILENCE_LIMIT:.0f} seconds."
            )
        elif channel.oldest_unacked_age(now) > STALL_LIMIT:
            self._fail(f"The connection was lost: {self._server} has stopped acknowledging what is sent to it.")
        elif now >= self._next_send:
            self._next_send = now + ECHO_INTERVAL
            channel.attach(Flag.ECHO_REQUEST, now - self._started)

    def _give_up(self, error: NetworkError) -> None:
        self._fail(f"The connection to {self._server} was given up. {error}")

    def _fail(self, reason: str) -> None:
        self.state = ConnectionState.FAILED
        self.failure = reason
