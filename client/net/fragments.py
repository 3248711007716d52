"""Cutting messages into fragments, and joining fragments that arrive in any order."""

from client.net.errors import NetworkError
from client.net.packet import MAX_FRAGMENT_DATA, Fragment

MAX_BUFFERED_BYTES = 16 << 20
_BOOKKEEPING_BYTES = 128  # Charged per piece, so that a flood of empty fragments meets the limit too.


def split(message: bytes, sequence: int, fragment_id: int, queue: int) -> list[Fragment]:
    starts = range(0, max(len(message), 1), MAX_FRAGMENT_DATA)
    return [
        Fragment(sequence, fragment_id, len(starts), part, queue, message[start : start + MAX_FRAGMENT_DATA])
        for part, start in enumerate(starts)
    ]


class Joiner:
    """Gives back each message when its last missing fragment arrives."""

    def __init__(self) -> None:
        self._partial: dict[int, dict[int, bytes]] = {}
        self.buffered = 0

    def __len__(self) -> int:
        return len(self._partial)

    def add(self, fragment: Fragment) -> bytes | None:
        if fragment.parts == 1:
            return fragment.data
        pieces = self._partial.setdefault(fragment.sequence, {})
        if fragment.part not in pieces:
            pieces[fragment.part] = fragment.data
            self.buffered += len(fragment.data) + _BOOKKEEPING_BYTES
        if len(pieces) < fragment.parts:
            return None
        self.discard(fragment.sequence)
        return b"".join(pieces[part] for part in sorted(pieces))

    def discard(self, sequence: int) -> None:
        self.buffered -= sum(len(piece) + _BOOKKEEPING_BYTES for piece in self._partial.pop(sequence, {}).values())


class OrderedMessages:
    """Releases whole messages strictly by sequence number, holding at most MAX_BUFFERED_BYTES meanwhile."""

    def __init__(self, first: int) -> None:
        self._next = first
        self._joiner = Joiner()
        self._waiting: dict[int, bytes] = {}
        self._waiting_bytes = 0

    @property
    def blocked(self) -> bool:
        return bool(self._waiting)

    def add(self, fragment: Fragment) -> list[bytes]:
        if fragment.sequence < self._next or fragment.sequence in self._waiting:
            return []
        message = self._joiner.add(fragment)
        if message is not None:
            self._waiting[fragment.sequence] = message
            self._waiting_bytes += len(message) + _BOOKKEEPING_BYTES
        if self._waiting_bytes + self._joiner.buffered > MAX_BUFFERED_BYTES:
            raise NetworkError(f"Over {MAX_BUFFERED_BYTES >> 20} MB of messages are waiting for one that never came.")
        return self._release()

    def skip_gaps(self) -> list[bytes]:
        """Give up on the messages that hold others back, for when their packets are gone for good."""
        released = []
        while self._waiting:
            self._joiner.discard(self._next)
            self._next = min(self._waiting)
            released += self._release()
        return released

    def _release(self) -> list[bytes]:
        released = []
        while (message := self._waiting.pop(self._next, None)) is not None:
            self._waiting_bytes -= len(message) + _BOOKKEEPING_BYTES
            self._next += 1
            released.append(message)
        return released
