"""Auto-repeat timing for held keys, buttons and scrollbar tracks."""


class Repeater:
    def __init__(self, first_seconds: float = 0.5, seconds: float = 0.1) -> None:
        self._wait, self._seconds = first_seconds, seconds
        self._since: float | None = None

    def is_due(self, now: float) -> bool:
        """The first call starts the clock."""
        if self._since is None:
            self._since = now
        if now - self._since < self._wait:
            return False
        self._since, self._wait = now, self._seconds
        return True
