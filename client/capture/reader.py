"""Finding the game's packets and messages in recorded traffic, which may start anywhere and hold anything else."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from client.capture.masking import mask_message, mask_packet
from client.capture.pcap import CapturedDatagram, Endpoint, PcapFile
from client.net.channel import CLIENT
from client.net.checksum import KeyWindow
from client.net.errors import PacketError
from client.net.fragments import MAX_BUFFERED_BYTES, Joiner
from client.net.listener import SERVER_ID
from client.net.packet import HEADER, ConnectRequest, Flag, Packet

MAX_CONNECTIONS = 500  # Followed at once. Each holds its next keys, and a day at a server has thousands.

_ONLY_FROM_CLIENTS = Flag.LOGIN_REQUEST | Flag.CONNECT_RESPONSE | Flag.ECHO_REQUEST | Flag.FLOW
_ONLY_FROM_SERVERS = Flag.CONNECT_REQUEST | Flag.ECHO_RESPONSE
_USUAL_SERVER_PORTS = range(9000, 9100)
_SENDER_BY_OPCODE = {b"\xb1\xf7\0\0": True, b"\xb0\xf7\0\0": False}


class CapturedPacket(NamedTuple):
    frame: int
    time: float
    from_client: bool
    client: Endpoint
    server: Endpoint
    packet: Packet  # With any password masked.
    intact: bool | None  # None where the checksum is keyed and the seeds were not captured.


class CapturedMessage(NamedTuple):
    carrier: CapturedPacket  # The packet that completed it.
    sequence: int
    queue: int
    data: bytes


@dataclass(slots=True)
class Totals:
    packets: int = 0
    bad_checksums: int = 0
    unverified: int = 0
    repeated_fragments: int = 0
    clients: set[Endpoint] = field(default_factory=set)


@dataclass(slots=True)
class _Stream:
    """One direction of one connection."""

    keys: KeyWindow | None = None
    verified: set[tuple[int, int]] = field(default_factory=set)
    joiner: Joiner = field(default_factory=Joiner)
    complete: set[int] = field(default_factory=set)

    def verify(self, packet: Packet) -> bool | None:
        if not packet.flags & Flag.KEYED:
            return packet.key == 0
        if self.keys is None:
            return None
        identity = packet.sequence, packet.key  # A packet that is resent keeps both.
        if identity not in self.verified and self.keys.claim(packet.key):
            self.verified.add(identity)
        return identity in self.verified


class Capture:
    """Read it once, through `packets` or `messages`; `totals` and `file` then say what was met."""

    def __init__(self, path: Path) -> None:
        self.file = PcapFile(path)
        self.totals = Totals()
        self._streams: dict[tuple[Endpoint, bool], _Stream] = {}
        self._offers: set[ConnectRequest] = set()

    @property
    def incomplete_messages(self) -> int:
        return sum(len(stream.joiner) for stream in self._streams.values())

    def packets(self) -> Iterator[CapturedPacket]:
        for datagram in self.file:
            packet = _game_packet(datagram.data)
            if packet is None:
                continue
            from_client = self._is_from_client(datagram, packet)
            ends = datagram.source, datagram.destination
            client, server = ends if from_client else ends[::-1]
            if Flag.CONNECT_REQUEST in packet.options:
                self._start_connection(client, ConnectRequest(*packet.options[Flag.CONNECT_REQUEST]))
            intact = self._stream(client, from_client).verify(packet)
            self.totals.packets += 1
            self.totals.bad_checksums += intact is False
            self.totals.unverified += intact is None
            self.totals.clients.add(client)
            shown = mask_packet(packet) if from_client else packet
            yield CapturedPacket(datagram.frame, datagram.time, from_client, client, server, shown, intact)

    def messages(self) -> Iterator[CapturedMessage]:
        """Each message once, in the order of completion."""
        for carrier in self.packets():
            stream = self._stream(carrier.client, carrier.from_client)
            for fragment in carrier.packet.fragments:
                if fragment.sequence in stream.complete:
                    self.totals.repeated_fragments += 1
                elif (data := stream.joiner.add(fragment)) is not None:
                    stream.complete.add(fragment.sequence)
                    yield CapturedMessage(carrier, fragment.sequence, fragment.queue, mask_message(data))
            if stream.joiner.buffered > MAX_BUFFERED_BYTES:
                stream.joiner = Joiner()

    def _stream(self, client: Endpoint, from_client: bool) -> _Stream:
        stream = self._streams.pop((client, from_client), None) or _Stream()
        self._streams[client, from_client] = stream
        while len(self._streams) > 2 * MAX_CONNECTIONS:
            del self._streams[next(iter(self._streams))]  # The one silent for longest.
        return stream

    def _start_connection(self, client: Endpoint, offer: ConnectRequest) -> None:
        if offer not in self._offers:
            self._offers.add(offer)
            for from_client, seed in (True, offer.client_seed), (False, offer.server_seed):
                self._streams[client, from_client] = _Stream(KeyWindow(seed, CLIENT.receive_window))

    def _is_from_client(self, datagram: CapturedDatagram, packet: Packet) -> bool:
        """By the surest sign there is, since servers may use any port."""
        if packet.flags & (_ONLY_FROM_CLIENTS | _ONLY_FROM_SERVERS):
            return bool(packet.flags & _ONLY_FROM_CLIENTS)
        for fragment in packet.fragments:
            if fragment.part == 0 and fragment.data[:4] in _SENDER_BY_OPCODE:
                return _SENDER_BY_OPCODE[fragment.data[:4]]
        for points_to_client, points_to_server in (
            (datagram.source in self.totals.clients, datagram.destination in self.totals.clients),
            (datagram.destination.port in _USUAL_SERVER_PORTS, datagram.source.port in _USUAL_SERVER_PORTS),
        ):
            if points_to_client != points_to_server:
                return points_to_client
        return packet.id != SERVER_ID


def _game_packet(data: bytes) -> Packet | None:
    """Other protocols do not get the flags, the size and the fragments all right by chance."""
    try:
        packet = Packet.decode(data)
    except PacketError:
        return None
    return packet if packet.flags and HEADER.unpack_from(data)[5] == len(data) - HEADER.size else None
