"""ContextMenu: a Menu that has no button, and opens at a point in the engine's own frame and rows."""

from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets.desktop import Desktop
from importer.widgets.ids import Prop
from importer.widgets.listbox import ListBox
from importer.widgets.menu import Menu, MenuItem
from importer.widgets.text import Text
from importer.widgets.widget import Widget

_LAYOUT, _FRAME, _LIST, _ROW = 0x2100003B, 0x9, 0xD, 0xF
_HIGHLIGHT, _NORMAL, _GHOSTED = 0x15, 0x16, 0x17
_PADDING = 6


class ContextMenu(Menu):
    def __init__(self, desktop: Desktop) -> None:
        super().__init__(as_stored(0, ElementDesc(0)), desktop.factory)
        self._desktop = desktop
        self.set(Prop.MENU_LIST, _LIST)

    @property
    def desktop(self) -> Desktop:
        return self._desktop

    def open_at(self, x: int, y: int) -> bool:
        """Shows `entries`. Returns False if the dats lack the layout."""
        self._desktop.close_popup()
        self.chosen, self.x, self.y = None, x, y
        self.click()
        return self.popup_list is not None

    def _template(self, layout: Prop, element: Prop) -> Widget | None:
        return self.factory.template(_LAYOUT, _FRAME if element == Prop.MENU_POPUP else _ROW)

    def _make_row(self, item: MenuItem) -> Widget | None:
        """The template is only as big as its margins, and grows round its text."""
        row = super()._make_row(item)
        if row and (label := next((part for part in row.walk() if isinstance(part, Text)), None)):
            row.set_state(_NORMAL if item.enabled else _GHOSTED)
            width, height = label.natural_size()
            row.resize(row.width + width - label.width + 2 * _PADDING, row.height + height - label.height)
        return row

    def _fit(self, popup: Widget, rows: ListBox) -> None:
        rows.set(Prop.SELECTION_SETS_STATE, True)
        rows.set(Prop.ROW_SELECTED_STATE, _HIGHLIGHT)
        rows.set(Prop.ROW_NORMAL_STATE, _NORMAL)
        super()._fit(popup, rows)
        popup.resize(popup.width, popup.height + 2 * _PADDING)  # The frame's border is wider than the list's inset.
        rows.place(rows.x, rows.y + _PADDING, *rows.content_size)
