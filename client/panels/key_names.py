"""The keys that actions are bound to just now, as they are written for the player."""

from collections.abc import MutableMapping

from client.input.actions import ACTIONS
from client.input.bindings import Bindings

_AS_ON_THE_KEY = {"Grave": "`~", "Slash": "/", "MouseRight": "Right button", "MouseMiddle": "Middle button"}


def key_name(chord: str) -> str:
    return "+".join(_AS_ON_THE_KEY.get(part, part) for part in chord.split("+"))


class KeyNames:
    def __init__(self, changes: MutableMapping[str, list[str]]) -> None:
        self._bindings = Bindings(changes)

    def of(self, action: str) -> str:
        """The first key for an action; empty if it has none."""
        chords = self._bindings.chords(action) if action in ACTIONS else []
        return key_name(chords[0]) if chords else ""

    def labelled(self, label: str, action: str) -> str:
        """Such as `Inventory (F12)`."""
        return f"{label} ({key})" if (key := self.of(action)) else label
