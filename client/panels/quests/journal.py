"""The journal: one page to write on, and the list of all the pages."""

import math
from functools import partial

from client.game.events import JournalChanged
from client.game.quests.journal_file import JournalPage
from client.panels.common.list_rows import Line, Rows
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from client.panels.quests.quests import CountdownTab, SortedTab
from importer.scene.coordinates import format_map_coordinates, is_indoors
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.ids import Prop
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text, is_digit

_ENTRIES = {
    "label": Needed(0x10000569, Text),
    "title": Needed(0x1000056B, Text),
    "notes": Needed(0x1000056D, Text),
    "location": Needed(0x10000573, Text),
}
# By the seconds in the unit. Each entry's label has the next id.
_TIMER_ENTRIES = {86400: Needed(0x10000576, Text), 3600: Needed(0x10000578, Text), 60: Needed(0x1000057A, Text)}
_COLUMNS = 0x1000058A, 0x1000058B, 0x1000058C, 0x1000058D


class JournalTab(CountdownTab):
    name = "journal"
    places = (Mounted(PANEL_HOST, 0x10000563),)
    also_needs = (*_ENTRIES.values(), *_TIMER_ENTRIES.values())
    watches = (JournalChanged,)
    kept = ("_index",)

    previous = Needed(0x10000565, Button)
    next = Needed(0x10000566, Button)
    new = Needed(0x10000567, Button)
    first = Needed(0x1000056F, Button)
    number = Needed(0x10000570, Text)
    last = Needed(0x10000571, Button)
    record_location = Needed(0x10000574, Button)
    countdown = Needed(0x1000057C, Text)
    start = Needed(0x1000057D, Button)

    def bind(self) -> None:
        self._index = 0
        self.entries = {field: need.find(self) for field, need in _ENTRIES.items()}
        self.timer_entries = {seconds: need.find(self) for seconds, need in _TIMER_ENTRIES.items()}
        for field, entry in self.entries.items():
            entry.on_edit = partial(self._edit, field)
        for entry in self.timer_entries.values():
            entry.allows, entry.on_edit, entry.on_blur = is_digit, self._edit_timer, self.mark_stale
        self.on_click(self.previous, lambda: self.turn_to(self._index - 1))
        self.on_click(self.next, lambda: self.turn_to(self._index + 1))
        self.on_click(self.first, lambda: self.turn_to(0))
        self.on_click(self.last, lambda: self.turn_to(len(self.game.journal.pages)))
        self.on_click(self.new, self._add_page)
        self.on_click(self.record_location, self._record_location)
        self.on_click(self.start, self._start_or_reset)

    @property
    def page(self) -> JournalPage:
        pages = self.game.journal.pages
        self._index = max(0, min(self._index, len(pages) - 1))
        return pages[self._index]

    def turn_to(self, index: int) -> None:
        self.ui.desktop.set_focus(None)
        self._index = index
        self.mark_stale()

    def refresh(self) -> None:
        page, count = self.page, len(self.game.journal.pages)
        for field, entry in self.entries.items():
            if entry.text != getattr(page, field):
                entry.text = getattr(page, field)
        self.number.text = f"{self._index + 1} of {count}"
        self.previous.enabled = self.first.enabled = self._index > 0
        self.next.enabled = self.last.enabled = self._index < count - 1
        self._show_timer(page)

    def _show_timer(self, page: JournalPage) -> None:
        """The countdown and the entries share one place."""
        is_running, left = page.timer_ends is not None, page.timer_seconds
        is_typing = any(entry.focussed for entry in self.timer_entries.values())
        self.countdown.visible, self.countdown.text = is_running, self.game.journal.time_left(page)
        self.start.text = "Stop" if is_running else "Start"
        for seconds, entry in self.timer_entries.items():
            entry.visible = self.find(entry.id + 1, Text).visible = not is_running
            count, left = divmod(left, seconds)
            if not is_typing:
                entry.text = str(count or "")

    def _edit(self, field: str, text: str) -> None:
        self.game.journal.edit(self.page, **{field: text})

    def _edit_timer(self, _: str) -> None:
        total = sum(seconds * int(entry.text or 0) for seconds, entry in self.timer_entries.items())
        self.game.journal.edit(self.page, timer_seconds=total)

    def _add_page(self) -> None:
        if self.game.journal.add_page():
            self.turn_to(len(self.game.journal.pages))
            self.entries["title"].focus()

    def _record_location(self) -> None:
        position = self.game.locate_player()
        if position is None or is_indoors(position.cell):
            self.game.refuse("There are no coordinates indoors.")
        else:
            self._edit("location", format_map_coordinates(position.cell, position[1]))

    def _start_or_reset(self) -> None:
        if self.page.timer_ends is None:
            self.game.journal.start_timer(self.page)
        else:
            self.game.journal.edit(self.page, timer_ends=None)


def _widen_number(_: JournalPage, row: Widget) -> None:
    """Retail's margins leave room for one digit."""
    if number := row.find(_COLUMNS[0]):
        number.set(Prop.MARGIN_LEFT, 1)
        number.set(Prop.MARGIN_RIGHT, 0)


class JournalPageList(SortedTab):
    name = "page_list"
    places = (Mounted(PANEL_HOST, 0x10000564),)
    watches = (JournalChanged,)
    headings = also_needs = tuple(Needed(element_id, Button) for element_id in range(0x1000057F, 0x10000583))

    list_box = Needed(0x10000583, ListBox)
    delete = Needed(0x10000585, Button)
    search = Needed(0x10000586, Button)
    entry = Needed(0x10000587, Text)
    show_all = Needed(0x10000588, Button)

    def bind(self) -> None:
        super().bind()
        self.rows = Rows[JournalPage](self.list_box, self.mark_stale)
        self.rows.on_new_row = _widen_number
        self.list_box.on_activate = lambda _: self._open_page()
        self.entry.on_edit = self.mark_stale
        self.on_click(self.search, self.entry.focus)
        self.on_click(self.show_all, self._clear_search)
        self.on_click(self.delete, self._ask_to_delete)

    def refresh(self) -> None:
        journal, wanted = self.game.journal, self.entry.text.strip().casefold()
        keys = {
            page: (number, page.title.casefold(), page.timer_ends or math.inf, page.label.casefold())
            for number, page in enumerate(journal.pages, 1)
            if any(wanted in getattr(page, field).casefold() for field in _ENTRIES)
        }
        texts = {page: (str(key[0]), page.title, journal.time_left(page), page.label) for page, key in keys.items()}
        self.rows.show(Line(0, dict(zip(_COLUMNS, texts[page], strict=True)), page) for page in self.in_order(keys))
        self.delete.enabled = self.rows.chosen is not None

    def _clear_search(self) -> None:
        self.entry.text = ""
        self.mark_stale()

    def _open_page(self) -> None:
        if self.rows.chosen in self.game.journal.pages and (tab := self.ui.controller(JournalTab)):
            tab.turn_to(self.game.journal.pages.index(self.rows.chosen))
            tab.open()

    def _ask_to_delete(self) -> None:
        if page := self.rows.chosen:
            self.confirm(f"Delete {page.title or 'this page'} for good?", lambda: self.game.journal.delete_page(page))
