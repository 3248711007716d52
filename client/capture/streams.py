"""One direction of one recorded connection: checking its checksums and joining its fragments."""

from collections import deque
from dataclasses import dataclass, field

from client.capture.pcap import Endpoint
from client.net.checksum import key_stream
from client.net.packet import Flag, Fragment, Packet

# A fragment is remembered for at least this long. Retail sends some again, in new packets, nearly three minutes later.
REPEAT_SECONDS = 600
CLOCK_JITTER = 0.1  # Seconds by which frames may be out of order, as those of two interfaces are.
MAX_PARTIAL_BYTES = 16 << 20
MAX_KEY_GAP = 1 << 16  # Packets in a row that a recording may lack and still be verified afterwards.

_KEYS_AHEAD, _KEYS_BEHIND = 64, 4096
_REORDER_PACKETS, _REORDER_SECONDS = 100, 5.0  # No network delivers a packet later than either.
_USUAL_GAP = 3  # In sequence numbers, from loss or reordering.
_PROOF = 3  # One is too few: the early keys of different seeds often coincide.
_PIECE_OVERHEAD = 128  # Charged per piece, so that a flood of empty fragments meets the limit too.


@dataclass(slots=True)
class Totals:
    packets: int = 0
    bad_checksums: int = 0
    unverified: int = 0
    cut_packets: int = 0  # Recorded only in part, as with a short snap length.
    malformed_packets: int = 0  # Between a client and its server, and yet not game packets.
    missing_packets: int = 0  # Sequence numbers that were skipped and never made up for.
    repeated_fragments: int = 0
    incomplete_messages: int = 0
    incomplete_bytes: int = 0
    clients: set[Endpoint] = field(default_factory=set)


class RecordedKeys:
    """A sender's recent and coming keys. Unlike a live connection, a recording may lack many packets for good."""

    def __init__(self, seed: int) -> None:
        self._stream = key_stream(seed)
        self._places: dict[int, int] = {}
        self._order: deque[int] = deque()
        self._drawn = self._latest = 0

    def knows(self, key: int, sequence: int) -> bool:
        if key not in self._places:
            # A key's place in the stream is at most about its packet's sequence number.
            reach = max(self._latest, sequence if sequence < self._latest + MAX_KEY_GAP else 0) + _KEYS_AHEAD
            while self._drawn < reach:
                self._order.append(drawn := next(self._stream))
                self._places[drawn] = self._drawn
                self._drawn += 1
            while self._drawn - len(self._order) < self._latest - _KEYS_BEHIND:
                self._places.pop(self._order.popleft(), None)
            if key not in self._places:
                return False
        self._latest = max(self._latest, self._places[key])
        return True


class Stream:
    """A message is known by its whole 64-bit fragment id. Retail uses the same low word for many at once."""

    def __init__(self, totals: Totals, seed: int | None = None, sender: tuple[int, int] | None = None) -> None:
        self._totals = totals
        self._keys = None if seed is None else RecordedKeys(seed)
        self._doubt = 0  # Keys that must match in a row before a mismatch counts as a wrong checksum.
        self._sender = sender  # The id and iteration in its keyed packets' headers.
        self._first = self._highest = 0  # Packet sequence numbers.
        self._highest_time = 0.0
        self._missing: set[int] = set()
        # Two generations of each table, so that memory does not grow with the length of the recording.
        self._generation_start = float("-inf")
        self._seen: set[int] = set()
        self._seen_before: set[int] = set()
        self._partial: dict[tuple[int, int, int], dict[int, bytes]] = {}
        self._stale: set[tuple[int, int, int]] = set()
        self._partial_bytes = 0

    def receive(self, packet: Packet, time: float) -> bool | None:
        """Call it before `add`. Gives whether the checksum is right, or None if that cannot be told."""
        if abs(time - self._generation_start) > REPEAT_SECONDS:
            self._age()
            self._generation_start = time
        sequence = packet.sequence
        if not packet.flags & Flag.KEYED:
            if not packet.flags & (Flag.ACK | Flag.REQUEST_RESEND):  # Those two repeat the latest number.
                self._count_missing(sequence, time)
            return packet.key == 0
        if not packet.flags & Flag.RETRANSMISSION:
            sender = packet.id, packet.iteration
            if self._sender not in (None, sender) or (sequence <= self._highest and self._is_too_old(sequence, time)):
                self._restart()
            self._sender = sender
        if sequence > self._highest + _USUAL_GAP:
            self._doubt = _PROOF  # The recording may have gone on to another session.
        self._count_missing(sequence, time)
        if self._keys and self._keys.knows(packet.key, sequence):
            self._doubt = max(0, self._doubt - 1)
            return True
        if self._keys and not self._doubt:
            return False
        self._doubt = _PROOF
        return None

    def _is_too_old(self, sequence: int, time: float) -> bool:
        """Whether a packet that is not a resend cannot be merely late, or doubled by the network."""
        behind, since = self._highest - sequence, time - self._highest_time
        if sequence in self._missing or (sequence < self._first and behind <= _REORDER_PACKETS):
            return False
        return behind > _REORDER_PACKETS or since < -CLOCK_JITTER or (behind > 1 and since > _REORDER_SECONDS)

    def _restart(self) -> None:
        """Another session has begun between the same addresses, and its handshake was not recorded."""
        self._age()
        self._age()
        self._highest, self._doubt = 0, _PROOF

    def _age(self) -> None:
        for identity in list(self._stale):
            self._abandon(identity)
        self._stale = set(self._partial)
        self._seen_before, self._seen = self._seen, set()
        self._missing.clear()

    def _count_missing(self, sequence: int, time: float) -> None:
        if sequence > self._highest:
            if not self._highest:
                self._first = sequence
            elif 1 < sequence - self._highest <= MAX_KEY_GAP:
                self._totals.missing_packets += sequence - self._highest - 1
                if len(self._missing) < MAX_KEY_GAP:
                    self._missing.update(range(max(self._highest + 1, sequence - _KEYS_BEHIND), sequence))
            self._highest, self._highest_time = sequence, time
        elif sequence in self._missing:
            self._missing.remove(sequence)
            self._totals.missing_packets -= 1

    def add(self, fragment: Fragment) -> bytes | None:
        """The message that this fragment completes, if any."""
        digest = hash(fragment)  # Of the data too: another session may use the same id.
        if digest in self._seen or digest in self._seen_before:
            self._totals.repeated_fragments += 1
            return None
        self._seen.add(digest)
        if fragment.parts == 1:
            return fragment.data
        identity = fragment.sequence, fragment.id, fragment.parts
        if fragment.part in self._partial.get(identity, ()):
            self._abandon(identity)
        while self._partial_bytes > MAX_PARTIAL_BYTES:
            self._abandon(next(iter(self._partial)))
        pieces = self._partial.setdefault(identity, {})
        pieces[fragment.part] = fragment.data
        self._partial_bytes += len(fragment.data) + _PIECE_OVERHEAD
        return self._take(identity) if len(pieces) == fragment.parts else None

    def close(self) -> None:
        for identity in list(self._partial):
            self._abandon(identity)

    def _take(self, identity: tuple[int, int, int]) -> bytes:
        pieces = self._partial.pop(identity)
        self._stale.discard(identity)
        data = b"".join(pieces[part] for part in sorted(pieces))
        self._partial_bytes -= len(data) + len(pieces) * _PIECE_OVERHEAD
        return data

    def _abandon(self, identity: tuple[int, int, int]) -> None:
        self._totals.incomplete_messages += 1
        self._totals.incomplete_bytes += len(self._take(identity))
