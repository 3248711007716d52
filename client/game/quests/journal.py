"""The player's own notes and timers. The server never hears of them."""

import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.events import JournalChanged
from client.game.login import Login
from client.game.quests.contracts import duration_text
from client.game.quests.journal_file import JournalError, JournalPage, journal_path, read_journal, write_journal
from client.game.subsystem import Subsystem
from importer.errors import AcdreamError

log = logging.getLogger(__name__)

_SAVE_DELAY, _RETRY_DELAY = 1.0, 60.0


class Journal(Subsystem):
    host: str | None = None
    """The server's address. With none, as in a replay, nothing is read or written."""
    _path: Path | None = None

    def __init__(self, bus: Bus, character: Character, login: Login) -> None:
        self._character = character
        self._login = login
        self.clock: Callable[[], float] = time.time
        self._pages: list[JournalPage] = []
        self._save_at = math.inf
        super().__init__(bus)

    def reset(self) -> None:
        self.save()
        self._pages, self._path, self._save_at = [], None, math.inf
        self.problem: str | None = None
        """Why the file could not be opened. The journal is then blank and takes no changes."""

    @property
    def pages(self) -> list[JournalPage]:
        """At least one. They are read when first asked for."""
        if not self._pages:
            self._pages = self._read() or [JournalPage()]
        return self._pages

    def _read(self) -> list[JournalPage]:
        if self.host is None:
            return []
        path = journal_path(self.host, self._login.server_name, self._character.name)
        try:
            pages = read_journal(path)
        except JournalError as error:
            self.problem = f"Your journal cannot be opened: {error}. The file is left as it is."
            self.bus.refuse(self.problem)
            return []
        self._path = path
        return pages

    def add_page(self) -> bool:
        self.pages.append(JournalPage())
        return self._changed()

    def delete_page(self, page: JournalPage) -> bool:
        self._pages = [other for other in self.pages if other is not page] or [JournalPage()]
        return self._changed()

    def edit(self, page: JournalPage, **fields: object) -> bool:
        for name, value in fields.items():
            setattr(page, name, value)
        return self._changed()

    def start_timer(self, page: JournalPage) -> bool:
        if not page.timer_seconds:
            return self.bus.refuse("Type the days, hours or minutes first.")
        return self.edit(page, timer_ends=self.clock() + page.timer_seconds)

    def time_left(self, page: JournalPage) -> str:
        """Empty if its timer has not been started."""
        if page.timer_ends is None:
            return ""
        left = page.timer_ends - self.clock()
        return duration_text(left) if left > 0 else "Ready"

    def _changed(self) -> bool:
        if self.problem:
            self._pages = [JournalPage()]
        self._save_at = min(self._save_at, self.bus.now + _SAVE_DELAY)
        self.bus.publish(JournalChanged())
        return self.bus.refuse(self.problem) if self.problem else True

    def tick(self) -> None:
        if self.bus.now >= self._save_at:
            self.save()

    def save(self) -> None:
        """Writes any unsaved change. A failure is reported and tried again."""
        due, self._save_at = self._save_at, math.inf
        if self._path is None or due == math.inf:
            return
        try:
            write_journal(self._path, self._pages)
        except (OSError, AcdreamError) as error:
            self._save_at = self.bus.now + _RETRY_DELAY
            log.warning("Your journal could not be saved: %s", error)
            self.bus.refuse(f"Your journal could not be saved: {error}")
