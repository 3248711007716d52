"""The quest panel, and the base of its two pages that are sortable lists."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

from client.panels.common.tabbed import Tab, TabbedPanel
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button

T = TypeVar("T")

CONTRACTS_PAGE = 0x100005D4


class QuestsPanel(TabbedPanel):
    name = "quests"
    places = (Page(PANEL_HOST, 0x10000559),)
    first_page = CONTRACTS_PAGE

    close_button = Needed(0x10000562, Button)


class CountdownTab(Tab):
    """It is refreshed each second, for its timers."""

    _second = 0

    def update(self, now: float) -> None:
        if int(now) != self._second:
            self._second = int(now)
            self.mark_stale()


class SortedTab(CountdownTab):
    """A click on a column's heading sorts by it, and a second click reverses the order."""

    headings: ClassVar[tuple[Needed[Button], ...]]
    kept: ClassVar[tuple[str, ...]] = ("_column", "_descending")

    def bind(self) -> None:
        self._column, self._descending = 0, False
        for column, heading in enumerate(self.headings):
            self.on_click(heading.find(self), partial(self._sort_by, column))

    def in_order(self, keys: Mapping[T, tuple[Any, ...]]) -> Iterable[T]:
        """`keys` gives each row's sort key for every column."""
        return sorted(keys, key=lambda row: keys[row][self._column], reverse=self._descending)

    def _sort_by(self, column: int) -> None:
        self._column, self._descending = column, column == self._column and not self._descending
        self.mark_stale()
