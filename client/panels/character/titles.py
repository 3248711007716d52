"""The character sheet's page of titles, and choosing the one that others see."""

from client.game.events import TitlesChanged
from client.game.names import title_name
from client.panels.common.list_rows import Line, Rows
from client.panels.common.tabbed import Tab
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_NAME = 0x10000537


class TitlesTab(Tab):
    name = "titles"
    places = (Mounted(PANEL_HOST, 0x10000539),)
    watches = (TitlesChanged,)

    displayed = Needed(0x1000052F, Text)
    list_box = Needed(0x10000532, ListBox)
    display = Needed(0x10000535, Button)

    def bind(self) -> None:
        self.rows = Rows[int](self.list_box, self.mark_stale)
        self.list_box.on_activate = lambda _: self.display.click()
        self.on_click(self.display, lambda: self.rows.chosen and self.game.titles.display(self.rows.chosen))

    def refresh(self) -> None:
        titles = self.game.titles
        self.displayed.text = title_name(self.ui.dats, titles.displayed) or "No title"
        self.rows.show(Line(0, {_NAME: name}, title) for title, name in titles.all().items())
        self.display.enabled = self.rows.chosen not in (None, titles.displayed)
