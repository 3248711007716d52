"""Choosing a character to play, delete or restore."""

from client.game.events import LoginChanged
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.places import Screen
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

CREATION_SCREEN = "creation"
_BEING_DELETED_COLOR = 0xFFFF0000
_MOST_ROWS_IN_VIEW = 20


class CharacterSelect(Controller):
    name = "character_select"
    places = (Screen(0x21000004, 0x1000039A),)
    kept = ("_guid", "_problem_told")
    watches = (LoginChanged,)

    world_name = Needed(0x1000039B, Text)
    names = Needed(0x1000039D, ListBox)
    restore = Needed(0x1000039E, Button)
    delete = Needed(0x1000039F, Button)
    create = Needed(0x100003A0, Button)
    enter = Needed(0x100003A2, Button)
    credits = Needed(0x100003A3, Button)
    exit = Needed(0x100003A4, Button)

    def bind(self) -> None:
        login = self.game.login
        self._entries: list[m.CharacterEntry] = []
        self._guid = login.created.guid if login.created else 0
        self._problem_told: str | None = None
        self.names.on_select = self._select
        self.names.on_activate = lambda _: self._enter()
        self.on_click(self.enter, self._enter)
        self.on_click(self.delete, self._ask_to_delete)
        self.on_click(self.restore, lambda: login.restore(self._guid))
        self.on_click(self.create, lambda: self.ui.show_screen(CREATION_SCREEN))
        self.on_click(self.exit, self.ui.quit)
        self.on_click(self.credits, lambda: self.ui.show_screen("credits"))
        self.credits.visible = self.ui.has_screen("credits")

    @property
    def chosen(self) -> m.CharacterEntry | None:
        return next((entry for entry in self._entries if entry.guid == self._guid), None)

    def refresh(self) -> None:
        login = self.game.login
        self.world_name.text = login.server_name
        self._entries = sorted(login.characters, key=lambda entry: (entry.delete_seconds > 0, entry.name.casefold()))
        if self.chosen is None and self._entries:
            self._guid = self._entries[0].guid
        self._show_rows()
        chosen, idle = self.chosen, login.waiting_for is None
        being_deleted = chosen is not None and chosen.delete_seconds > 0
        self.restore.visible, self.delete.visible = being_deleted, not being_deleted
        self.restore.enabled = idle
        self.enter.enabled = self.delete.enabled = idle and chosen is not None and not being_deleted
        self.create.enabled = idle and len(self._entries) < login.slots and self.ui.has_screen(CREATION_SCREEN)
        if login.problem and login.problem != self._problem_told:
            self.game.dialogs.tell(login.problem)
        self._problem_told = login.problem

    def _show_rows(self) -> None:
        rows_in_view = min(max(self.game.login.slots, len(self._entries), 1), _MOST_ROWS_IN_VIEW)
        rows = self.names.set_row_count(len(self._entries))
        for index, (row, entry) in enumerate(zip(rows, self._entries, strict=False)):
            row.resize(row.width, self.names.height // rows_in_view)
            if isinstance(row, Text):
                row.text = entry.name
                row.color = _BEING_DELETED_COLOR if entry.delete_seconds else None
            if entry.guid == self._guid:
                self.names.select(index)
        self.names.arrange()

    def _select(self, index: int) -> None:
        self._guid = self._entries[index].guid
        self.mark_stale()

    def _enter(self) -> None:
        self._problem_told = None
        self.game.login.enter(self._guid)

    def _ask_to_delete(self) -> None:
        if chosen := self.chosen:
            self.confirm(f"Do you really want to delete {chosen.name}?", lambda: self.game.login.delete(chosen.guid))

    def perform(self, action: str) -> bool:
        """The Enter key enters the world."""
        if action == "open_chat":
            self._enter()
        return action == "open_chat"
