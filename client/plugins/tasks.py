"""Running blocking bot commands a frame at a time, each task in a greenlet."""

from collections.abc import Callable
from contextvars import copy_context

from greenlet import GreenletExit, getcurrent, greenlet


class Task:
    """A function that a plugin has started with `Plugin.run`."""

    def __init__(self, function: Callable[[], object]) -> None:
        self._greenlet = greenlet(function)
        self._greenlet.gr_context = copy_context()
        self._greenlet.task = self
        self.is_cancelled = False

    @property
    def is_running(self) -> bool:
        return not (self.is_cancelled or self._greenlet.dead)

    def cancel(self) -> None:
        """It ends at its next wait, running its `finally` blocks."""
        self.is_cancelled = True

    def resume(self) -> None:
        """For the host: runs it to its next wait."""
        self._greenlet.parent = getcurrent()
        if self.is_cancelled:
            self._greenlet.throw()
        else:
            self._greenlet.switch()

    @property
    def has_ended(self) -> bool:
        return bool(self._greenlet.dead)


def wait_for_frame() -> None:
    """The pump of a plugin's bot."""
    current = getcurrent()
    task = getattr(current, "task", None)
    if task is None:
        raise RuntimeError("A bot's commands wait for the server, so they work only in a function given to plugin.run")
    if task.is_cancelled:
        raise GreenletExit
    current.parent.switch()
