"""Catching and logging exceptions from our own code, so that one broken panel does not end the game."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from importer.files import OutputError, write_atomically

log = logging.getLogger("acdream.app")

_MAX_REPORTS = 20


class FaultGuard:
    """`with shield("the radar"):` stops an exception. Each faulty line is reported once, however often it fails."""

    def __init__(self, report_path: Path, notify: Callable[[str], object]) -> None:
        self._path = report_path
        self._notify = notify
        self._reports: dict[object, str] = {}

    @contextmanager
    def __call__(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            *_, (frame, line) = traceback.walk_tb(error.__traceback__)
            place = frame.f_code, line
            if place not in self._reports and len(self._reports) < _MAX_REPORTS:
                self._reports[place] = f"In {part}:\n{''.join(traceback.format_exception(error))}"
                self._report(f"Something went wrong in {part} ({type(error).__name__}: {error}). The game goes on.")

    def _report(self, message: str) -> None:
        with suppress(OSError, OutputError):
            write_atomically(self._path, "\n".join(self._reports.values()).encode(errors="backslashreplace"))
            message += f" The details are in {self._path}"
        log.error("%s", message)
        self._notify(message)
