"""The social panel's page of squelched characters and accounts."""

from functools import partial

from client.game.chat.squelches import type_names
from client.net import messages as m
from client.panels.common.list_rows import Line, Rows
from client.panels.common.selection import selected_player
from client.panels.common.tabbed import Tab
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_NAME = 0x10000542
_IS_CHARACTER, _IS_ACCOUNT = 0x10000056, 0x10000057


class SquelchesPage(Tab):
    name = "squelches"
    places = (Mounted(PANEL_HOST, 0x1000054A),)
    watches = (m.SquelchList,)

    list_box = Needed(0x1000053E, ListBox)
    entry = Needed(0x10000540, Text)
    remove = Needed(0x10000547, Button)
    add_character = Needed(0x1000054B, Button)
    add_account = Needed(0x1000054C, Button)

    def bind(self) -> None:
        self.rows = Rows[str](self.list_box, self.mark_stale)
        self.entry.allows = str.isascii
        self.entry.on_submit = lambda _: self._add(account=False)
        self.on_click(self.add_character, partial(self._add, account=False))
        self.on_click(self.add_account, partial(self._add, account=True))
        self.on_click(self.remove, lambda: self.rows.chosen and self.game.squelches.remove(self.rows.chosen))
        self.add_character.tooltip = "Squelch the name that is typed, or else the selected player"
        self.add_account.tooltip = "Squelch all of that player's characters"

    def refresh(self) -> None:
        squelches = self.game.squelches.all()
        self.rows.show(Line(0, {_NAME: each.name}, each.name) for each in squelches)
        for each in squelches:
            if (row := self.rows.row(each.name)) and (label := row.find(_NAME)):
                label.set_state(_IS_ACCOUNT if each.account else _IS_CHARACTER)
                label.tooltip = f"Message types: {'all' if each.account else type_names(each)}"
        self.remove.enabled = self.rows.chosen is not None

    def _add(self, *, account: bool) -> None:
        selected = selected_player(self.game)
        if self.game.squelches.add(self.entry.text.strip() or (selected.name if selected else ""), account=account):
            self.entry.text = ""
            self.entry.blur()
        else:
            self.entry.focus()
