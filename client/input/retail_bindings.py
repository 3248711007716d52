"""Laying retail's bindings, from the dats or a keymap file, over a table of acdream's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from client.input.actions import ACTIONS, InputAction
from client.input.bindings import MODIFIERS, Chord, chord_text


class RetailBinding(NamedTuple):
    input_map: int
    action: InputAction | None
    """None for an action that acdream lacks, and for retail's DoNothing, which cancels a default."""
    chord: str


def retail_chord(button: str | None, mask: int, modifier_bits: Mapping[int, str | None]) -> str | None:
    """None for what acdream cannot bind: a joystick, the wheel, Ctrl or Alt alone, or any other key as a modifier."""
    modifiers = [modifier_bits.get(1 << bit) or "" for bit in range(32) if mask >> bit & 1]
    if button is None or button in ("Ctrl", "Alt") or not set(modifiers) <= set(MODIFIERS):
        return None
    return chord_text(button, modifiers)


def overlay(base: Mapping[str, Sequence[str]], bindings: Iterable[RetailBinding]) -> dict[str, list[str]]:
    """Every action's chords. Where two actions are given one chord, the first has it."""
    table: dict[str, list[str]] = {name: [] for name in ACTIONS}
    taken: set[Chord] = set()
    mentioned: set[tuple[int, Chord]] = set()
    for input_map, action, text in bindings:
        mentioned.add((input_map, chord := Chord.parse(text)))
        if action and chord not in taken:
            taken.add(chord)
            table[action.name].append(text)
    for action in ACTIONS.values():
        for text in base[action.name]:
            chord = Chord.parse(text)
            is_cancelled = any((each.input_map, chord) in mentioned for each in action.retail)
            if chord not in taken and (text in action.extra_chords or not is_cancelled):
                table[action.name].append(text)
    return table
