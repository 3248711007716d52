"""The table of chords to actions: the defaults, with a player's changes on top."""

from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from client.input.actions import ACTIONS, InputAction

MODIFIERS = ("Ctrl", "Alt", "Shift")
_DOUBLE = "double"


class Chord(NamedTuple):
    """Written like `Ctrl+Shift+F12` or `Double+MouseLeft`, in any letter case."""

    button: str
    modifiers: frozenset[str] = frozenset()
    double: bool = False

    @classmethod
    def of(cls, button: str, modifiers: Iterable[str] = (), *, double: bool = False) -> Self:
        button = button.strip().lower()
        return cls(button, frozenset(name.strip().lower() for name in modifiers) - {button, _DOUBLE}, double)

    @classmethod
    @lru_cache(1024)
    def parse(cls, text: str) -> Self:
        *prefixes, button = text.lower().replace(" ", "").split("+")
        return cls.of(button, prefixes, double=_DOUBLE in prefixes)


def chord_text(button: str, modifiers: Iterable[str] = ()) -> str:
    held = set(modifiers) - {button}
    return "+".join([*(name for name in MODIFIERS if name in held), button])


class Bindings:
    def __init__(
        self, changes: MutableMapping[str, list[str]], defaults: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        """`changes` is the settings' own mapping: rebinding writes to it, and every holder of it sees the result."""
        self._changes = changes
        self.defaults = defaults or {name: action.chords for name, action in ACTIONS.items()}

    def chords(self, action: str) -> list[str]:
        if action in self._changes:
            return self._changes[action]
        # A chord that the player has given to another action no longer does what it did by default.
        taken = {Chord.parse(text) for chords in self._changes.values() for text in chords}
        return [text for text in self.defaults[action] if Chord.parse(text) not in taken]

    def holder_of(self, chord: Chord) -> InputAction | None:
        """The action that is bound to exactly this chord."""
        return self._table().get(chord)

    def action_for(self, chord: Chord) -> InputAction | None:
        table = self._table()
        # A button with no double-click binding just acts again, and Shift, the walk key, stops no other key.
        single = chord._replace(double=False)
        candidates = chord, single, single._replace(modifiers=chord.modifiers - {"shift"})
        return next((table[candidate] for candidate in candidates if candidate in table), None)

    def _table(self) -> dict[Chord, InputAction]:
        return {Chord.parse(text): action for action in ACTIONS.values() for text in self.chords(action.name)}

    def rebind(self, action: str, chords: list[str]) -> None:
        taken = set(map(Chord.parse, chords))
        for other, texts in self._changes.items():
            self._changes[other] = [text for text in texts if Chord.parse(text) not in taken]
        self._changes[action] = chords

    def reset(self) -> None:
        self._changes.clear()
