"""Spreading a burst of the server's messages over frames."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import ceil, inf

from client.net import messages as m

# Walking into a town brings hundreds at once, and each costs a third of a millisecond before it is drawn.
_COMINGS_PER_SECOND = 230
_COMINGS_AND_GOINGS = {m.CreateObject.opcode, m.UpdateObject.opcode, m.DeleteObject.opcode}
# A longer backlog goes at the rate that would clear it in this many seconds, so that no stream can outrun the client.
_LONGEST_LAG = 3.0


class Inbox:
    """Keeps the server's order. Only objects that come and go are rationed, and by the second, not the frame."""

    def __init__(self) -> None:
        self._waiting = deque[bytes]()
        self._taken_at = -inf
        self._rate = 0.0

    def add(self, messages: Iterable[bytes]) -> None:
        self._waiting += messages

    def take(self, now: float, *, paced: bool) -> Iterator[bytes]:
        waiting, seconds, self._taken_at = self._waiting, min(now - self._taken_at, _LONGEST_LAG), now
        self._rate = max(self._rate, _COMINGS_PER_SECOND, len(waiting) / _LONGEST_LAG)
        ration = max(1, ceil(seconds * self._rate))
        while waiting:
            if paced and m.read_header(waiting[0]).opcode in _COMINGS_AND_GOINGS:
                if not ration:
                    return
                ration -= 1
            yield waiting.popleft()
        self._rate = 0.0
