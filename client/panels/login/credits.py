"""The credits: text that scrolls up beside pictures. A click, Escape or the end returns to the character list."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from client.panels.controller import Controller
from client.panels.places import Screen
from importer.records.properties import MasterProperty
from importer.records.strings import StringTable, string_key
from importer.widgets import Widget
from importer.widgets.text import Text

_LAYOUT, _TEXT_FIELD, _TEXT_AREA, _PICTURE_TEMPLATE = 0x21000003, 0x10000410, 0x10000411, 0x10000415
_MASTER_PROPERTY = 0x39000001
_USUAL_SECONDS = 20.0


def _paragraphs(table: StringTable | None) -> Iterator[str]:
    """`ID_Credits1` and those that follow it, then any others as they are stored."""
    entries = dict(table.entries) if table else {}
    for number in count(1):
        if (entry := entries.pop(string_key(f"ID_Credits{number}"), None)) is None:
            break
        yield entry.text()
    yield from (entry.text() + "\n" for entry in entries.values())


class Credits(Controller):
    name = "credits"
    places = (Screen(_LAYOUT, 0x10000413),)

    def bind(self) -> None:
        self._started: float | None = None
        self.root.on_press = lambda _: self._leave()
        self._images = self._property(self.root, "PictureArray") or []
        made = (self.ui.factory.template(_LAYOUT, _PICTURE_TEMPLATE) for _ in range(3 if self._images else 0))
        self._pictures = list(filter(None, made))
        field = self.ui.factory.template(_LAYOUT, _TEXT_FIELD)
        for part in filter(None, (*self._pictures, field)):
            part.anchored = False
            self.root.add(part)
        self._seconds = self._property(field, "Duration") or _USUAL_SECONDS
        self.text = self.find(self._property(field, "TextArea") or _TEXT_AREA, Text)
        if field:
            self.text.text = "".join(_paragraphs(self.ui.dats.get(StringTable, self._property(field, "StringTable"))))
            self.text.place(0, field.height, field.width, self.text.natural_size(field.width)[1])
            self.root.resize(field.x + field.width, self.root.height)
            if window := self.window:
                window.fit_screen()

    def _property(self, widget: Widget | None, word: str) -> Any:
        """By name, since the ids of these properties are not known."""
        master = self.ui.dats.get(MasterProperty, _MASTER_PROPERTY)
        ids = [key for key, name in master.names.items() if name == f"UI_Credits_{word}"] if master else []
        return widget.get(ids[0], 0) if widget and ids else 0

    def update(self, now: float) -> None:
        """The duration is taken as the time for a line to cross the screen."""
        self._started = now if self._started is None else self._started
        risen = int((now - self._started) * self.root.height / self._seconds)
        self.text.move(0, self.root.height - risen)
        for slot, picture in enumerate(self._pictures):
            passed, offset = divmod(risen, max(picture.height, 1))
            picture.set_image(self._images[(passed + slot) % len(self._images)])
            picture.move(0, slot * picture.height - offset)
        if self.text.y + self.text.height < 0:
            self._leave()

    def perform(self, action: str) -> bool:
        if action == "cancel":
            self._leave()
        return action == "cancel"

    def _leave(self) -> None:
        self.ui.show_screen("character_select")
