"""Menu: a button that opens a popup list of choices."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from importer.records.layout import StateDesc
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.ids import Prop, State
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text
from importer.widgets.widget import Widget

_DISABLED_COLOR = 0xFF808080


class MenuItem(NamedTuple):
    label: str
    payload: Any = None
    enabled: bool = True


class Menu(Button):
    retail_class = "UIElement_Menu"

    entries: Sequence[MenuItem] = ()
    chosen: MenuItem | None = None
    columns: int | None = None
    """None leaves it to the popup's list."""
    highlight_state: int | None = None
    """The state for the highlighted row, where the popup's list does not name one."""
    on_open: Callable[[], None] | None = None
    """Called before the rows are made, so that it may set `entries`."""
    on_choose: Callable[[MenuItem], None] | None = None
    popup_list: ListBox | None = None
    """The rows, while the menu is open."""

    def choose(self, item: MenuItem | None) -> None:
        self.chosen = item
        if display := self.find_as(self.get(Prop.MENU_CHOICE_DISPLAY, 0), Text):
            display.text = item.label if item else ""

    def click(self) -> None:
        desktop = self.desktop
        popup = self._template(Prop.MENU_POPUP_LAYOUT, Prop.MENU_POPUP) if self.enabled else None
        rows = popup.find_as(self.get(Prop.MENU_LIST, 0), ListBox) if popup else None
        rows = popup if isinstance(popup, ListBox) else rows
        if desktop is None or popup is None or rows is None:
            return
        if self.on_open:
            self.on_open()
        if self.columns:
            rows.set(Prop.MAX_COLUMNS, self.columns)
        if self.highlight_state:
            rows.set(Prop.SELECTION_SETS_STATE, True)
            rows.set(Prop.ROW_SELECTED_STATE, self.highlight_state)
            rows.set(Prop.ROW_NORMAL_STATE, State.NORMAL)
        rows.set_rows(filter(None, map(self._make_row, self.entries)))
        self._fit(popup, rows)
        self.popup_list, self.highlighted = rows, True
        self._highlight(None)
        popup.add(_Cover(popup, self))
        desktop.open_popup(popup, self._closed)

    def _template(self, layout: Prop, element: Prop) -> Widget | None:
        layout_ids = [self.get(layout)] if self.get(layout) else [layer.layout for layer in self.element.layers]
        templates = (self.factory.template(layout_id, self.get(element, 0)) for layout_id in layout_ids)
        return next(filter(None, templates), None)

    def _make_row(self, item: MenuItem) -> Widget | None:
        row = self._template(Prop.MENU_ROW_LAYOUT, Prop.MENU_ROW)
        if row is None:
            return None
        row.set_state(State.NORMAL if item.enabled else State.GHOSTED)
        if label := next((part for part in row.walk() if isinstance(part, Text)), None):
            label.text = item.label
            label.color = None if item.enabled else _DISABLED_COLOR
        return row

    def _fit(self, popup: Widget, rows: ListBox) -> None:
        width, height = rows.content_size
        if rows.get(Prop.VERTICAL_SCROLLBAR):
            height = min(height, rows.height)
        popup.resize(popup.width + width - rows.width, popup.height + height - rows.height)
        rows.resize(width, height)
        x, y, own_width, own_height = self.screen_rect
        if self.get(Prop.MENU_OPENS_CENTRED):
            x += (own_width - popup.width) // 2
        popup.move(x, y - popup.height if self.get(Prop.MENU_OPENS_UP) else y + own_height - 1)

    def _highlight(self, pointer: Pointer | None) -> int | None:
        """Marks the row under the pointer, else the current choice. Returns the former, if it can be chosen."""
        if self.popup_list is None:
            return None
        index = self.popup_list.index_at(pointer) if pointer else None
        index = index if index is not None and self.entries[index].enabled else None
        shown = self.entries[: len(self.popup_list.rows)]
        current = (i for i, item in enumerate(shown) if self.chosen and item.payload == self.chosen.payload)
        self.popup_list.select(next((i for i in current if shown[i].enabled), None) if index is None else index)
        return index

    def _pick(self, pointer: Pointer) -> None:
        if (index := self._highlight(pointer)) is not None and (desktop := self.desktop):
            item = self.entries[index]
            desktop.close_popup()
            self.choose(item)
            if self.on_choose:
                self.on_choose(item)

    def _closed(self) -> None:
        self.popup_list, self.highlighted = None, False


class _Cover(Widget):
    """An invisible widget over a popup's list, so that the menu gets the pointer whatever class the rows are."""

    anchored = False

    def __init__(self, popup: Widget, menu: Menu) -> None:
        rows = menu.popup_list or popup
        super().__init__(popup.element._replace(id=0, base_state=StateDesc(), states={}), popup.factory)
        x, y, self.width, self.height = rows.screen_rect
        self.x, self.y = x - popup.x, y - popup.y
        self._menu = menu

    def takes_pointer(self) -> bool:
        return True

    def hovered(self, pointer: Pointer | None) -> None:
        self._menu._highlight(pointer)

    def released(self, pointer: Pointer | None) -> None:
        if pointer:
            self._menu._pick(pointer)
