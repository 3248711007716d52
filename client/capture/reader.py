"""Finding the game's packets and messages in recorded traffic, which may start anywhere and hold anything else."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from client.capture.masking import mask_message, mask_packet
from client.capture.pcap import Endpoint, PcapFile
from client.capture.streams import CLOCK_JITTER, Stream, Totals
from client.net.errors import CaptureError, PacketError
from client.net.listener import SERVER_ID
from client.net.packet import HEADER, ConnectRequest, Flag, Packet
from client.net.tuples import new_tuple

MAX_CONNECTIONS = 500  # Followed at once. Each holds its next keys, and a day at a server has thousands.

_ONLY_FROM_CLIENTS = Flag.LOGIN_REQUEST | Flag.WORLD_LOGIN | Flag.CONNECT_RESPONSE
_ONLY_FROM_SERVERS = Flag.CONNECT_REQUEST | Flag.REFERRAL | Flag.SERVER_SWITCH
_ENDING = Flag.DISCONNECT | Flag.ERROR_DISCONNECT | Flag.LOGIN_REQUEST
_USUALLY_FROM_CLIENTS = Flag.COMMAND | Flag.ECHO_REQUEST  # Not FLOW: retail's servers send it too.
_USUAL_SERVER_PORTS = range(9000, 10014)
_RECORDER_CLIENT_PORT = 12345  # What the recorder of the retail captures writes for the client.
_SENT_BY_CLIENT = {b"\xb1\xf7\0\0": True, b"\xb0\xf7\0\0": False}  # By opcode: actions and events.
_TIMEOUT = 60  # Seconds of silence after which a server drops a client.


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
    sequence: int  # The low word of its fragment id.
    queue: int
    data: bytes
    id: int  # The high word: retail's ephemeral bit, ordering type, server and stamp.


@dataclass(slots=True)
class _Connection:
    """One client with one server. On retail a client has several at once, each with its own counters and keys."""

    streams: tuple[Stream, Stream]  # To the client, and from it.
    time: float
    offer: ConnectRequest | None = None
    ended: bool = False

    def is_repeat(self, offer: ConnectRequest, time: float) -> bool:
        """A server sends its offer again until it is answered."""
        return offer == self.offer and not self.ended and -CLOCK_JITTER < time - self.time < _TIMEOUT


class Capture:
    """Read it once, through `packets` or `messages`; `totals` and `file` then say what was met."""

    def __init__(self, path: Path | str) -> None:
        self.file = PcapFile(Path(path))
        self.totals = Totals()
        self._connections: dict[tuple[Endpoint, Endpoint], _Connection] = {}  # By client and server.

    def packets(self) -> Iterator[CapturedPacket]:
        return (captured for captured, _ in self._read())

    def messages(self) -> Iterator[CapturedMessage]:
        """Each message once, in the order of completion."""
        for carrier, stream in self._read():
            for fragment in carrier.packet.fragments:
                if (data := stream.add(fragment)) is not None:
                    fields = carrier, fragment.sequence, fragment.queue, mask_message(data), fragment.id
                    yield new_tuple(CapturedMessage, fields)

    @property
    def damaged(self) -> bool:
        """Whether the file itself is at fault, as against the network or the moment at which recording began."""
        return bool(self.file.damage or self.totals.cut_packets)

    def losses(self) -> list[str]:
        """A sentence for each kind of data that was left out or is in doubt, with its amount."""
        file, totals = self.file, self.totals
        links = ", ".join(map(str, sorted(file.unknown_links)))
        absent = max(0, totals.missing_packets - totals.cut_packets - totals.malformed_packets)
        kinds = (
            (file.damage, f"The file {file.damage}. Frames read: {file.frames}; bytes unread: {file.unread_bytes}."),
            (links, f"Frames left out because their link type ({links}) is unknown: {file.unknown_links.total()}."),
            (totals.cut_packets, f"Packets left out because only their start was recorded: {totals.cut_packets}."),
            (totals.malformed_packets, f"Packets left out because they are malformed: {totals.malformed_packets}."),
            (absent, f"Packets that were sent but are not in the file: {absent}."),
            (totals.bad_checksums, f"Packets with a wrong checksum, shown all the same: {totals.bad_checksums}."),
            (
                totals.incomplete_messages,
                f"Messages left out because a fragment is missing: {totals.incomplete_messages}, "
                f"of which {totals.incomplete_bytes} bytes are there.",
            ),
        )
        return [sentence for amount, sentence in kinds if amount]

    def _read(self) -> Iterator[tuple[CapturedPacket, Stream]]:
        totals = self.totals
        for frame, time, source, destination, data, cut in self.file:
            packet = _game_packet(data)
            if packet is None:
                self._count_unread(source, destination, cut)
                continue
            from_client = self._is_from_client(source, destination, packet)
            client, server = (source, destination) if from_client else (destination, source)
            stream = self._stream(client, server, from_client, packet, time)
            intact = stream.receive(packet, time)
            totals.packets += 1
            if intact is None:
                totals.unverified += 1
            elif not intact:
                totals.bad_checksums += 1
            shown = mask_packet(packet) if from_client else packet
            yield new_tuple(CapturedPacket, (frame, time, from_client, client, server, shown, intact)), stream
        for connection in self._connections.values():
            _close(connection)
        if not totals.packets:
            problem = f"{self.file.path} has no Asheron's Call packet in its {self.file.frames} frames."
            raise CaptureError(" ".join([problem, *self.losses()]))

    def _count_unread(self, source: Endpoint, destination: Endpoint, cut: bool) -> None:
        known = (source, destination) in self._connections or (destination, source) in self._connections
        if cut:
            usual = source.port in _USUAL_SERVER_PORTS or destination.port in _USUAL_SERVER_PORTS
            self.totals.cut_packets += known or usual
        else:
            self.totals.malformed_packets += known

    def _stream(self, client: Endpoint, server: Endpoint, from_client: bool, packet: Packet, time: float) -> Stream:
        connection = self._connections.get((client, server))
        offer = packet.flags & Flag.CONNECT_REQUEST and _offer_in(packet)
        if not connection or (offer and not connection.is_repeat(offer, time)):
            connection = self._connect(client, server, time, packet)
        if packet.flags & _ENDING:
            connection.ended = True
        connection.time = time
        return connection.streams[from_client]

    def _connect(self, client: Endpoint, server: Endpoint, time: float, packet: Packet) -> _Connection:
        offer = _offer_in(packet)
        streams = Stream(self.totals), Stream(self.totals)
        if offer:
            streams = (
                Stream(self.totals, offer.server_seed, (packet.id, packet.iteration)),
                Stream(self.totals, offer.client_seed, (offer.client_id, packet.iteration)),
            )
        connection = _Connection(streams, time, offer)
        self.totals.clients.add(client)
        # A server makes its offer from the first of its two ports, and may use either afterwards.
        for port in range(server.port, server.port + (2 if offer else 1)):
            ends = client, Endpoint(server.host, port)
            if ends in self._connections:
                _close(self._connections[ends])
            self._connections[ends] = connection
        while len(self._connections) > 2 * MAX_CONNECTIONS:
            _close(self._connections.pop(min(self._connections, key=lambda ends: self._connections[ends].time)))
        return connection

    def _is_from_client(self, source: Endpoint, destination: Endpoint, packet: Packet) -> bool:
        """By the surest sign there is, since servers may use any port."""
        if packet.flags & (_ONLY_FROM_CLIENTS | _ONLY_FROM_SERVERS):
            return bool(packet.flags & _ONLY_FROM_CLIENTS)
        for fragment in packet.fragments:
            if (opcode := fragment.data[:4]) in _SENT_BY_CLIENT and fragment.part == 0:
                return _SENT_BY_CLIENT[opcode]
        clients = self.totals.clients
        if (from_client := source in clients) != (destination in clients):
            return from_client
        for points_to_client, points_to_server in (
            (source.port == _RECORDER_CLIENT_PORT, destination.port == _RECORDER_CLIENT_PORT),
            (destination.port in _USUAL_SERVER_PORTS, source.port in _USUAL_SERVER_PORTS),
            (bool(packet.flags & _USUALLY_FROM_CLIENTS), bool(packet.flags & Flag.ECHO_RESPONSE)),
        ):
            if points_to_client != points_to_server:
                return points_to_client
        return packet.id != SERVER_ID


def _offer_in(packet: Packet) -> ConnectRequest | None:
    return ConnectRequest(*packet.options[Flag.CONNECT_REQUEST]) if packet.flags & Flag.CONNECT_REQUEST else None


def _close(connection: _Connection) -> None:
    for stream in connection.streams:
        stream.close()


def _game_packet(data: bytes) -> Packet | None:
    """Other protocols do not get the flags, the size and the fragments all right by chance."""
    try:
        packet = Packet.decode(data)
    except PacketError:
        return None
    return packet if packet.flags and HEADER.unpack_from(data)[5] == len(data) - HEADER.size else None
