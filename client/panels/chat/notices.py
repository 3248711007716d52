"""Refusals and other passing notices, shown over the world for a few seconds. The chat window keeps them too."""

from typing import NamedTuple

from client.game.events import Notice
from client.net import messages as m
from client.panels.chat.channels import color_of
from client.panels.controller import Controller, Needed
from client.panels.places import Floating
from importer.widgets.canvas import Sprite, text_plate
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text
from importer.widgets.window import WindowLevel

_LAYOUT, _ROW = 0x21000011, 0x1000004A
_MOST_ROWS = 4
# Retail's box starts at 20, where the vitals cover its first two rows.
_TOP = 64
_SECONDS, _SECONDS_PER_CHARACTER = 3.0, 0.04
_LONGEST_TEXT, _LONGEST_FRAME = 300, 0.2
_OLDEST = 20.0  # Seconds of the game's time, which a replay can skip.
_PADDING = 6
_ADVICE_COLOR = 0xFFFFEE66


class _Shown(NamedTuple):
    row: Text
    until: float
    game_time: float


class Notices(Controller):
    name = "notices"
    places = (Floating(_LAYOUT, 0x10000048),)
    starts_open = False

    list_box = Needed(0x10000049, ListBox)

    def bind(self) -> None:
        self._shown: list[_Shown] = []
        self._last_frame = 0.0
        self._clock = 0.0
        """It stands still while the client does, as when a place is loading."""
        if self.window:
            self.window.level = WindowLevel.GHOST
            self.ui.desktop.raise_window(self.window)
        self.on(Notice, self._add)
        self.on(m.Died, lambda death: self._add(Notice(death.text)))

    def _add(self, notice: Notice) -> None:
        if not notice.shown:
            return
        row, text = self.ui.factory.template(_LAYOUT, _ROW), notice.text[:_LONGEST_TEXT]
        if not isinstance(row, Text):
            return
        row.text, row.color = text, color_of(m.ChatType.ERROR) if notice.is_error else _ADVICE_COLOR
        width, height = row.natural_size(row.width)
        row.resize(row.width, height)
        if row.width and height:
            row.set_image(Sprite(text_plate((row.width, height), max((row.width - width) // 2 - _PADDING, 0))))
        others = [shown for shown in self._shown if shown.row.text != row.text]
        until = self._clock + _SECONDS + _SECONDS_PER_CHARACTER * len(text)
        self._show([*others, _Shown(row, until, self.game.now)][-_MOST_ROWS:])

    def update(self, now: float) -> None:
        self.root.move(self.root.x, _TOP)
        self._clock += min(now - self._last_frame, _LONGEST_FRAME)
        self._last_frame = now
        left = [each for each in self._shown if each.until > self._clock and self.game.now - each.game_time < _OLDEST]
        if len(left) != len(self._shown):
            self._show(left)

    def _show(self, shown: list[_Shown]) -> None:
        self._shown = shown
        self.list_box.set_rows(each.row for each in shown)
        self.root.place(self.root.x, _TOP, self.root.width, max(self.list_box.content_size[1], 1))
        self.root.visible = bool(shown)
