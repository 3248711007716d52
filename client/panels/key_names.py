"""The keys that actions are bound to just now, as they are written for the player."""

from client.input.actions import ACTIONS
from client.input.bindings import Bindings

_AS_ON_THE_KEY = {
    "Grave": "`~", "Slash": "/", "Backslash": "\\", "Bracketleft": "[", "Bracketright": "]", "Semicolon": ";",
    "Apostrophe": "'", "Comma": ",", "Period": ".", "NumAdd": "Num +", "NumSubtract": "Num -", "NumDecimal": "Num .",
    "MouseRight": "Right button", "MouseMiddle": "Middle button",
}  # fmt: skip
# Retail's keys open these panels by one of their tabs.
_BY_TAB = {
    "toggle_social": "toggle_fellowship",
    "toggle_magic": "toggle_spellbook",
    "toggle_skills": "toggle_skill_list",
}


def key_name(chord: str) -> str:
    return "+".join(_AS_ON_THE_KEY.get(part, part) for part in chord.split("+"))


class KeyNames:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings

    def of(self, action: str) -> str:
        """The first key for an action; empty if it has none."""
        chords = self.bindings.chords(action) if action in ACTIONS else []
        if not chords and action in _BY_TAB:
            return self.of(_BY_TAB[action])
        return key_name(chords[0]) if chords else ""

    def labelled(self, label: str, action: str) -> str:
        """Such as `Inventory (F12)`."""
        return f"{label} ({key})" if (key := self.of(action)) else label
