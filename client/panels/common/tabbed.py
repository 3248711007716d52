"""The bases for a panel page that has tabs, and for the controller of one of those tabs."""

from typing import ClassVar

from client.panels.controller import Controller, Needed
from importer.widgets.button import Button
from importer.widgets.panel import Panel


class Tab(Controller):
    """Its place is `Mounted(PANEL_HOST, the tab's page)`. It shows while its panel is open at that page."""

    _was_open = False

    def shown(self, showing: bool) -> None:
        """Called when the page comes into view or leaves it."""

    def follow(self) -> None:
        if self.is_open != self._was_open:
            self._was_open = self.is_open
            self.shown(self._was_open)

    def _panels(self) -> list["TabbedPanel"]:
        return [each for each in self.ui.controllers if isinstance(each, TabbedPanel) and self in each.tabs]

    def open(self) -> None:
        for panel in self._panels():
            panel.show_page(self.root.id)
            panel.open()

    def close(self) -> None:
        for panel in self._panels():
            panel.close()


class TabbedPanel(Controller):
    first_page: ClassVar[int]
    unused: ClassVar[tuple[int, ...]] = ()
    """Retail's tabs and buttons for what acdream does not do. They are hidden."""
    close_button: Needed[Button]

    def bind(self) -> None:
        self.on_click(self.close_button, self.close)
        self.hide(*self.unused)
        if isinstance(self.root, Panel):
            self.root.on_page = lambda _: self.ui.mark_stale()
        self.show_page(self.first_page)

    @property
    def tabs(self) -> list[Tab]:
        return [each for each in self.ui.controllers if isinstance(each, Tab) and self.root in each.root.lineage()]

    def show_page(self, page_id: int) -> None:
        if isinstance(self.root, Panel):
            self.root.show_page(page_id)

    def refresh(self) -> None:
        for tab in self.tabs:
            tab.follow()

    def closed(self) -> None:
        self.refresh()
