"""Keeping every bot of a thread connected while one of them waits."""

import threading
from collections.abc import Callable
from weakref import WeakSet

from client.session import Session

_BACKGROUND_TICK = 1 / 100  # Seconds. The least time between two ticks of a session that is not being waited on.


class SessionPump:
    """Runs one session's main loop, and ticks the other sessions that the same thread last ran."""

    _all: WeakSet["SessionPump"] = WeakSet()
    _all_lock = threading.Lock()

    def __init__(self, session: Session, pump: Callable[[], object]) -> None:
        self._session = session
        self._pump = pump
        self._thread = threading.current_thread()
        self._lock = threading.RLock()  # For the moment at which another thread takes the session over.
        self._is_running = False
        self._ticked_at = session.now()
        with self._all_lock:
            self._all.add(self)

    def __call__(self) -> None:
        self._thread = threading.current_thread()
        self._run(self._pump)
        with self._all_lock:
            pumps = list(self._all)
        for other in pumps:
            if other._thread is self._thread and other._session is not self._session and other._is_due():
                other._run(other._session.tick)

    def _is_due(self) -> bool:
        """Not while it is running, as it is if one of its callbacks gave a command to another bot."""
        session = self._session
        is_open = session.link.connection.is_open
        return is_open and not self._is_running and session.now() >= self._ticked_at + _BACKGROUND_TICK

    def _run(self, step: Callable[[], object]) -> None:
        with self._lock:
            self._is_running = True
            try:
                step()
            finally:
                self._is_running, self._ticked_at = False, self._session.now()
