"""Running blocking code, such as a script, inside pyglet's event loop.

pyglet's loop has to be the outer one: on Apple Silicon it is NSApplication's own, because polling for events stops
working there. The blocking code runs in a greenlet that is resumed once a frame. Unlike a thread, that keeps OpenGL,
Cocoa and signals on the main thread.
"""

import signal
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import copy_context
from typing import TypeVar

from greenlet import getcurrent, greenlet

FRAME_SECONDS = 1 / 60

_T = TypeVar("_T")


class FrameLoop:
    """Push it as a handler on the window."""

    def __init__(self) -> None:
        self._task: greenlet | None = None
        self._failure: BaseException | None = None
        self._interrupted = False

    def run(self, main: Callable[[], _T]) -> _T:
        """Run pyglet's loop until `main` returns or raises."""
        import pyglet

        results: list[_T] = []
        self._task = greenlet(lambda: results.append(main()))
        self._task.gr_context = copy_context()
        with ExitStack() as stack:
            for number in signal.valid_signals():
                if signal.getsignal(number) is signal.default_int_handler:
                    stack.callback(signal.signal, number, signal.signal(number, self._on_interrupt))
            pyglet.app.run(FRAME_SECONDS)
        if self._failure:
            raise self._failure
        return results[0]

    def wait_for_frame(self) -> None:
        """From within `main`: let pyglet show what was drawn and gather input, until the next frame is due."""
        if self._task is None or self._task.parent is None or getcurrent() is not self._task:
            raise RuntimeError("A window's frames can be made only within `run`.")
        self._task.parent.switch()
        if self._interrupted:
            self._interrupted = False
            raise KeyboardInterrupt

    def on_draw(self) -> None:
        import pyglet

        if self._task is None or getcurrent() is self._task:
            return
        try:
            self._task.switch()
        except BaseException as error:  # Windows and macOS call this from C, which would swallow it.
            self._failure = error
        if self._task.dead:
            self._task = None
            pyglet.app.exit()

    def _on_interrupt(self, *_: object) -> None:
        """A Ctrl+C that comes while pyglet has control is kept for `main`."""
        if getcurrent() is self._task:
            raise KeyboardInterrupt
        self._interrupted = True
