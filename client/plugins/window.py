"""A plugin's window: the game's widgets, stacked from the top."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from client.panels.common.form import BUTTON_HEIGHT, ENTRY_HEIGHT, GOLD, ROW_HEIGHT, StockForm
from client.panels.interface import Interface
from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets.button import Button
from importer.widgets.handles import Dragbar
from importer.widgets.text import Text
from importer.widgets.window import Window

_MARGIN, _GAP, _CLOSE_WIDTH, _LINE_HEIGHT = 14, 4, 64, 16
_FIRST_TOP = 64

Guard = Callable[[Callable[..., object]], Callable[..., Any]]


class PluginWindow:
    """Made by `Plugin.window`, closed at first. It is dragged by its title, and its place is remembered."""

    def __init__(self, ui: Interface, name: str, title: str, width: int, guard: Guard) -> None:
        self._ui, self._name, self._guard = ui, name, guard
        self._form = StockForm(ui.factory, (width, 2 * _MARGIN))
        self.root = self._form.root
        self._window: Window | None = None
        self._width, self._bottom = width - 2 * _MARGIN, _MARGIN
        self.is_open = False
        top, title_width = self._add_row(BUTTON_HEIGHT), self._width - _CLOSE_WIDTH
        self._form.label((_MARGIN, top + 8, title_width, ROW_HEIGHT), title, GOLD)
        self._form.button(_MARGIN + title_width, top, _CLOSE_WIDTH, "Close", self.close)
        dragbar = Dragbar(as_stored(0, ElementDesc(0)), ui.factory)
        dragbar.anchored = False
        self.root.add(dragbar)
        dragbar.place(0, 0, _MARGIN + title_width, top + BUTTON_HEIGHT)

    def _add_row(self, height: int) -> int:
        top, self._bottom = self._bottom, self._bottom + height + _GAP
        self.root.resize(self.root.width, self._bottom - _GAP + _MARGIN)
        return top

    def label(self, text: str = "", lines: int = 1) -> Text:
        """Set its `text` to change it."""
        height = lines * _LINE_HEIGHT
        return self._form.label((_MARGIN, self._add_row(height), self._width, height), text)

    def buttons(self, actions: Mapping[str, Callable[[], object]]) -> list[Button]:
        """A row of buttons, by caption."""
        top, pitch = self._add_row(BUTTON_HEIGHT), (self._width + _GAP) // len(actions)
        return [
            self._form.button(_MARGIN + index * pitch, top, pitch - _GAP, caption, self._guard(action))
            for index, (caption, action) in enumerate(actions.items())
        ]

    def checkbox(self, caption: str, on_change: Callable[[bool], object]) -> Button:
        """It is ticked while `highlighted`."""
        box = self._form.checkbox(_MARGIN, self._add_row(ROW_HEIGHT), self._width, caption)
        box.on_click = self._guard(lambda: on_change(box.highlighted))
        return box

    def entry(self, on_submit: Callable[[str], object]) -> Text:
        entry = self._form.entry(_MARGIN, self._add_row(ENTRY_HEIGHT), self._width, Text)
        entry.on_submit = self._guard(on_submit)
        return entry

    def list_box(self, rows: int, on_select: Callable[[int], object] | None = None) -> Callable[[Sequence[str]], None]:
        """A scrolling list. Returns the function that sets its lines."""
        height = rows * ROW_HEIGHT + 2
        box = self._form.list_box((_MARGIN, self._add_row(height), self._width, height))
        box.on_select = self._guard(on_select) if on_select else None
        return lambda lines: self._form.show_rows(box, lines)

    def open(self) -> None:
        self.is_open = True
        self.update()

    def close(self) -> None:
        self.is_open = False
        self.update()

    def toggle(self) -> None:
        (self.close if self.is_open else self.open)()

    def _free_corner(self) -> tuple[int, int]:
        """Beside the other plugins' windows, along the top: the middle of the screen is where the character is."""
        others = [window.rect for window in self._ui.desktop.windows if window.name.startswith("plugin ")]
        return max((x + width for x, _, width, _ in others), default=0) + _GAP, _FIRST_TOP

    def update(self) -> None:
        """For the host: it shows only on the game screen."""
        self._form.follow_dats()
        wanted = self.is_open and self._ui.shows_world
        if wanted and self._window is None:
            self.root.visible = True
            self._ui.desktop.places.setdefault(self._name, [*self._free_corner(), self.root.width, self.root.height])
            self._window = self._ui.desktop.add(self.root, self._name)
        elif self._window and not wanted:
            self._ui.desktop.remove(self._window)
            self._window = None
