"""Spreading a burst of the server's messages over frames."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import ceil, inf

from client.net import messages as m

# Walking into a town brings hundreds at once, and each costs a third of a millisecond before it is drawn.
_COMINGS_PER_SECOND = 230
_COMINGS_AND_GOINGS = {m.CreateObject.opcode, m.UpdateObject.opcode, m.DeleteObject.opcode}
_LONGEST_BACKLOG = 2048


class Inbox:
    """Keeps the server's order. Only objects that come and go are rationed, and by the second, not the frame."""

    def __init__(self) -> None:
        self._waiting = deque[bytes]()
        self._taken_at = -inf

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, messages: Iterable[bytes]) -> None:
        self._waiting += messages

    def take(self, now: float, *, paced: bool) -> Iterator[bytes]:
        waiting, seconds, self._taken_at = self._waiting, now - self._taken_at, now
        ration = max(1, ceil(seconds * _COMINGS_PER_SECOND)) if paced and seconds < inf else inf
        while waiting:
            ration -= m.read_header(waiting[0]).opcode in _COMINGS_AND_GOINGS
            if ration < 0 and len(waiting) <= _LONGEST_BACKLOG:
                return
            yield waiting.popleft()
