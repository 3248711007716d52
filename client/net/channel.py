"""Reliable, ordered messages over lossy datagrams: the part of the transport that both ends share.

There is no I/O here. Packets and the time go in; messages and datagrams come out. The rules:

- Each packet that carries anything takes the next sequence number, from 2, and the next key. It is kept until acked.
- Bare acks and resend requests repeat a number and have no key, so they are acted on before duplicates are dropped.
- A receiver acts on numbered packets in order, and asks for those that are missing.

The ends differ only in `Policy`. The server's is ACE's, which is slow to notice loss; the client's makes up for it.
"""

from collections import deque
from dataclasses import dataclass
from itertools import islice

from client.net.checksum import KeyWindow, key_stream
from client.net.errors import NetworkError
from client.net.fragments import MAX_BUFFERED_BYTES, OrderedMessages, split
from client.net.packet import FRAGMENT_HEADER, MAX_BODY, Flag, Fragment, Options, Packet, options_size

ACK_INTERVAL = 2.0
KEEP_SENT_SECONDS = 120.0
MAX_RESEND_REQUEST = 115
_BEFORE_FIRST_PACKET = 1
_IN_FLIGHT_SECONDS = 0.6  # An ack that leaves out an older packet means that it was lost.
_UNASKED_RESENDS = 64
_CONTROL_RESERVE = (
    40  # Room in the send window for acks and echoes, which are what prompt ACE to ask for a lost packet.
)
_SKIP_DELAY = 1.0


@dataclass(frozen=True, slots=True)
class Policy:
    first_message_out: int
    first_message_in: int
    receive_window: int  # How far past a missing packet others are accepted.
    send_window: int  # The most packets that may be unacked.
    ask_interval: float
    is_client: bool


# ACE drops a client that gets more than 256 packets ahead of it, but sends bursts of any length itself.
CLIENT = Policy(1, 0, receive_window=2048, send_window=250, ask_interval=0.25, is_client=True)
SERVER = Policy(0, 1, receive_window=257, send_window=1 << 16, ask_interval=1.0, is_client=False)


class ReliableChannel:
    def __init__(self, policy: Policy, own_id: int, send_seed: int, receive_seed: int, now: float) -> None:
        self.lost_for_good = 0  # Packets that the peer can no longer resend.
        self.last_heard = now
        self._policy = policy
        self._id = own_id
        self._started = now

        self._send_keys = key_stream(send_seed)
        self._last_sent = self._last_acked = _BEFORE_FIRST_PACKET
        self._next_message = policy.first_message_out
        self._options: Options = {}
        self._backlog: deque[Fragment] = deque()
        self._unacked: dict[int, tuple[Packet, float]] = {}
        self._to_resend: dict[int, None] = {}
        self._to_reject: dict[int, None] = {}

        self._receive_keys = KeyWindow(receive_seed, policy.receive_window)
        self._received = self._highest_seen = _BEFORE_FIRST_PACKET
        self._early: dict[int, list[Fragment]] = {}
        self._messages = OrderedMessages(policy.first_message_in)
        self._delivered: list[bytes] = []
        self._next_ack = now + ACK_INTERVAL
        self._next_ask = now
        self._may_ask = False
        self._unblocked_at = now

    def send(self, message: bytes, queue: int) -> None:
        if len(self._backlog) * MAX_BODY + len(message) > MAX_BUFFERED_BYTES:
            raise NetworkError("Messages are being sent faster than the other end takes them.")
        sequence = self._next_message
        self._next_message += 1
        # ACE ignores the id. These are the values that it and the retail client send.
        fragment_id = (0x03000000 if queue == 3 else 0x23000000) | sequence if self._policy.is_client else 0x80000000
        self._backlog.extend(split(message, sequence, fragment_id, queue))

    def attach(self, flag: int, *values: float) -> None:
        """Send an optional header with the next packet."""
        self._options[flag] = values

    def take_messages(self) -> list[bytes]:
        messages, self._delivered = self._delivered, []
        return messages

    def oldest_unacked_age(self, now: float) -> float:
        return next((now - sent_at for _, sent_at in self._unacked.values()), 0.0)

    def receive(self, packet: Packet, now: float) -> bool:
        """Take in a packet. False means that it was damaged, forged or a repeat, and its options are not to be used."""
        keyed = packet.flags & Flag.KEYED
        horizon = self._received + self._policy.receive_window + 1
        if keyed and packet.sequence > horizon and self._policy.is_client:
            return False  # Its key must stay unused, for when it is asked for again.
        if not (self._receive_keys.claim(packet.key) if keyed else packet.key == 0):
            return False
        self.last_heard = now
        if Flag.ACK in packet.options:
            self._on_ack(packet.options[Flag.ACK][0], now)
        if Flag.REJECT_RESEND in packet.options and self._policy.is_client:
            self._on_reject(packet.options[Flag.REJECT_RESEND])
        asks = Flag.REQUEST_RESEND in packet.options and not keyed
        if asks:
            self._on_request(packet.options[Flag.REQUEST_RESEND])

        if packet.sequence > horizon and not self._policy.is_client:
            raise NetworkError("A packet's sequence number jumped too far ahead.")
        # ACE asks only on the arrival of a packet two or more past the missing one.
        self._may_ask |= not asks and packet.sequence > self._received + 2
        self._highest_seen = max(self._highest_seen, min(packet.sequence, horizon))
        if not asks and packet.flags != Flag.ACK and self._received < packet.sequence <= horizon:
            self._early.setdefault(packet.sequence, packet.fragments)
        was_blocked = self._messages.blocked
        while (fragments := self._early.pop(self._received + 1, None)) is not None:
            self._received += 1
            for fragment in fragments:
                self._delivered += self._messages.add(fragment)
        if self._early or self._delivered or not was_blocked:
            self._unblocked_at = now
        elif self.lost_for_good and now - self._unblocked_at > _SKIP_DELAY:
            # What a refused packet held is unknown, so it is whatever stays missing while no packet is.
            self._delivered += self._messages.skip_gaps()
        return True

    def poll(self, now: float) -> list[bytes]:
        """The datagrams that are due."""
        packets = [*self._resends(), *self._request(now)]
        if self._to_reject:
            rejected = tuple(islice(self._to_reject, MAX_RESEND_REQUEST))
            packets.append(self._number(Packet(options={Flag.REJECT_RESEND: rejected}), now))
            self._to_reject.clear()
        if now >= self._next_ack:
            self._next_ack = now + ACK_INTERVAL
            packets += self._acknowledge(now)
        while (self._backlog and self._has_room(_CONTROL_RESERVE)) or (self._options and self._has_room()):
            packets.append(self._number(self._fill(), now))
        return [packet.encode() for packet in packets]

    def _on_ack(self, ack: int, now: float) -> None:
        if not self._last_acked <= ack <= self._last_sent:
            return
        for sequence in range(self._last_acked + 1, ack + 1):
            self._unacked.pop(sequence, None)
        self._last_acked = ack
        if self._policy.is_client:
            # ACE asks for a packet only once later ones arrive, so its ack is the one sign that the newest was lost.
            for sequence, (_, sent_at) in islice(self._unacked.items(), _UNASKED_RESENDS):
                if now - sent_at > _IN_FLIGHT_SECONDS:
                    self._to_resend[sequence] = None

    def _on_request(self, sequences: tuple[int, ...]) -> None:
        for sequence in sequences:
            if sequence in self._unacked:
                self._to_resend[sequence] = None
            elif not self._policy.is_client:
                self._to_reject[sequence] = None

    def _on_reject(self, sequences: tuple[int, ...]) -> None:
        for sequence in sequences:
            if self._received < sequence <= self._highest_seen and sequence not in self._early:
                self._early[sequence] = []
                self.lost_for_good += 1

    def _resends(self) -> list[Packet]:
        packets = [self._unacked[sequence][0] for sequence in self._to_resend if sequence in self._unacked]
        self._to_resend.clear()
        for packet in packets:
            packet.flags |= Flag.RETRANSMISSION
        return packets

    def _request(self, now: float) -> list[Packet]:
        prompted, self._may_ask = self._may_ask or self._policy.is_client, False
        if not prompted or now < self._next_ask or self._highest_seen <= self._received:
            return []
        self._next_ask = now + self._policy.ask_interval
        wanted = (n for n in range(self._received + 1, self._highest_seen + 1) if n not in self._early)
        missing = tuple(islice(wanted, MAX_RESEND_REQUEST))
        return [self._stamp(Packet(self._last_sent, options={Flag.REQUEST_RESEND: missing}), now)]

    def _acknowledge(self, now: float) -> list[Packet]:
        if not self._policy.is_client:
            while self.oldest_unacked_age(now) > KEEP_SENT_SECONDS:
                del self._unacked[next(iter(self._unacked))]
            repeated = self._last_sent
        elif self._unacked and self._has_room():
            # A bare ack must not repeat the number of a packet that may be lost. ACE would file it in that packet's
            # place, then use up the real one's key while discarding it, and the connection would never recover.
            self.attach(Flag.ACK, self._received)
            return []
        else:
            repeated = self._last_acked
        return [self._stamp(Packet(repeated, options={Flag.ACK: (self._received,)}), now)]

    def _has_room(self, reserve: int = 0) -> bool:
        return len(self._unacked) + reserve < self._policy.send_window

    def _fill(self) -> Packet:
        packet = Packet(flags=Flag.KEYED, key=next(self._send_keys), options=self._options)
        self._options = {}
        room = MAX_BODY - options_size(packet.options)
        while self._backlog and (room := room - FRAGMENT_HEADER.size - len(self._backlog[0].data)) >= 0:
            packet.fragments.append(self._backlog.popleft())
        return packet

    def _number(self, packet: Packet, now: float) -> Packet:
        self._last_sent = packet.sequence = self._last_sent + 1
        self._unacked[packet.sequence] = packet, now
        return self._stamp(packet, now)

    def _stamp(self, packet: Packet, now: float) -> Packet:
        packet.id = self._id
        packet.time = (1 + int(2 * (now - self._started))) & 0xFFFF
        return packet
