"""What the pages of character creation have in common."""

import random
from collections.abc import Callable
from typing import ClassVar

from client.game.creation.draft import Draft
from client.panels.common.list_rows import Tone, toned_color
from client.panels.controller import Controller, PanelHost
from client.panels.places import Screen
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.text import Text
from importer.widgets.text_flow import Span

CREATION = Screen(0x21000038, 0x100003CC)
_LOGIN_STRINGS = 0x23000002
_UNSELECTED, _SELECTED = 0x10000016, 0x10000017


class CreationPage(Controller):
    places = (CREATION,)
    page_id: ClassVar[int]
    tab_id: ClassVar[int]

    def __init__(self, ui: PanelHost, root: Widget, draft: Draft, changed: Callable[[], None]) -> None:
        super().__init__(ui, root)
        self.draft = draft
        self._changed = changed

    def randomize(self, chance: random.Random) -> None:
        """What the Random button does on this page. The button is off for a page that leaves this as it is."""

    def mark_stale(self, _event: object = None) -> None:
        self._changed()

    def on_click(self, button: Button, callback: Callable[[], object]) -> None:
        """Every button changes what the page shows."""

        def click() -> None:
            callback()
            self.mark_stale()

        super().on_click(button, click)

    def phrase(self, name: str) -> str:
        """One of retail's descriptions; empty if the dats lack it."""
        return self.ui.factory.assets.phrase(f"ID_CharGen_{name}", "", _LOGIN_STRINGS)


def mark_chosen(button: Button, chosen: bool) -> None:
    if button.has_state(_SELECTED):
        button.set_state(_SELECTED if chosen else _UNSELECTED)
    else:
        button.highlighted = chosen


def describe(box: Text, heading: str, *paragraphs: str) -> None:
    box.show([Span(f"{heading}\n", toned_color(box, Tone.RAISED)), Span("\n".join(filter(None, paragraphs)))])
