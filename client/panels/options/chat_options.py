"""The options panel's Chat page: the chat windows' opacity, and what each of them shows."""

from functools import partial

from client.game.chat.chat_windows import FILTERS, FLOATING_WINDOWS, LEAST_OPACITY, MAIN_WINDOW
from client.game.events import OptionsChanged
from client.panels.controller import Needed
from client.panels.options.options import DEFAULTS_BUTTON, TOGGLE, OptionList
from client.panels.places import PANEL_HOST, Mounted
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.text import Text

_BITFIELD_ROW = 8
_OPACITY_RANGE = 1 - LEAST_OPACITY


class ChatOptions(OptionList):
    name = "chat_options"
    places = (Mounted(PANEL_HOST, 0x1000050C),)
    watches = (OptionsChanged,)

    rows = Needed(0x1000050D, ListBox)
    defaults = Needed(DEFAULTS_BUTTON, Button)

    def bind(self) -> None:
        super().bind()
        self.sliders: dict[bool, tuple[Text, Scrollbar]] = {}
        """By whether it is for the active window."""
        self.boxes: dict[tuple[int, str], Button] = {}
        """By window id and filter."""
        self._headers: dict[int, Text | None] = {}
        self.on_click(self.defaults, self.game.chat_windows.restore_defaults)

    def make_rows(self) -> None:
        self.add_header("Opacity")
        for active in False, True:
            if parts := self.add_slider_row():
                self.sliders[active] = parts
                parts[1].step, parts[1].on_move = 0.1 / _OPACITY_RANGE, partial(self._set_opacity, active)
        self.add_header("Main chat window")
        self._add_filters(MAIN_WINDOW)
        for window_id in FLOATING_WINDOWS:
            self._headers[window_id] = self.add_header("")
            self._add_filters(window_id)

    def _add_filters(self, window_id: int) -> None:
        if not isinstance(group := self.add_row(_BITFIELD_ROW), ListBox):
            return
        for row, caption in zip(group.set_row_count(len(FILTERS)), FILTERS, strict=False):
            if box := row.find_as(TOGGLE, Button):
                box.text, self.boxes[window_id, caption] = caption, box
                self.on_click(box, partial(self._flip, window_id, FILTERS[caption]))
        group.resize(group.width, group.content_size[1])

    def refresh(self) -> None:
        super().refresh()
        windows = self.game.chat_windows
        for active, (label, slider) in self.sliders.items():
            label.text = f"{'Active' if active else 'Inactive'}: {windows.opacity(active):.0%}"
            slider.position = (windows.opacity(active) - LEAST_OPACITY) / _OPACITY_RANGE
        for window_id, header in self._headers.items():
            if header:
                header.text = windows.title_of(window_id)
        for (window_id, caption), box in self.boxes.items():
            box.highlighted = bool(windows.filter_of(window_id) & FILTERS[caption])

    def _flip(self, window_id: int, types: int) -> None:
        windows = self.game.chat_windows
        windows.set_filter(window_id, types, not windows.filter_of(window_id) & types)

    def _set_opacity(self, active: bool, position: float) -> None:
        self.game.chat_windows.set_opacity(active, round(LEAST_OPACITY + position * _OPACITY_RANGE, 1))
        self.mark_stale()
