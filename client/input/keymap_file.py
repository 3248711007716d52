"""Retail's .keymap files: a tree of words, in which brackets after a word hold its children.

MetaKeys [ 2 [ 0 DIK_LCONTROL ] ]
Bindings [ UICommands [ ToggleInventoryPanel [ "" [ 0 DIK_I ] 0x00000002 ] ] ]

A control is a device's index and a key. The number after it is a mask of meta keys, of which the first is bit 0.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from client.input.actions import ACTIONS, InputMap
from client.input.bindings import Chord
from client.input.direct_input import BUTTON_BY_NAME
from client.input.retail_bindings import RetailBinding, overlay, retail_chord
from client.user_files import read_small_file
from importer.dat.locate import FOLDER_IN_HOME
from importer.errors import AcdreamError

MAX_DEPTH = 16
_TOKEN = re.compile(r'#[^\n]*|"((?:[^"\\\n]|\\.)*)"?|([\[\](){}])|([^\s,"#\[\](){}]+)')
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_INPUT_MAPS = {each.name.lower(): each for each in InputMap}
_BY_NAME = {(each.input_map, each.name.lower()): action for action in ACTIONS.values() for each in action.retail}


class KeymapNode(NamedTuple):
    word: str
    children: "list[KeymapNode]"


class Keymap(NamedTuple):
    chords: dict[str, list[str]]
    """For every action."""
    unused: list[str]
    """The file's bindings that have no effect, such as `MovementStop (DIK_S)`."""


def find_keymaps() -> list[Path]:
    """In the folder where retail saves them, newest first."""
    paths = (Path.home() / FOLDER_IN_HOME).glob("*.keymap")
    return sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime)


def load_keymap(path: Path, defaults: Mapping[str, Sequence[str]]) -> Keymap:
    """As in retail, a default stays unless the file uses its key."""
    try:
        top = {
            node.word.lower(): node.children for node in _parse(read_small_file(path).decode("utf-8-sig", "replace"))
        }
        if "bindings" not in top:
            raise ValueError("it has no Bindings")
        meta_keys = [node for node in top.get("metakeys", []) if node.word.isdecimal() and 1 <= int(node.word) <= 32]
        modifier_bits = {1 << int(node.word) - 1: BUTTON_BY_NAME.get(_key(node)) for node in reversed(meta_keys)}
        rows = [
            (_INPUT_MAPS[section.word.lower()], node, _chord(node, modifier_bits))
            for section in top["bindings"]
            if section.word.lower() in _INPUT_MAPS  # The others are for editing text and the like.
            for node in section.children
        ]
    except ValueError as error:
        raise AcdreamError(f"{path.name} is not a keymap file: {error}") from None
    actions = [_BY_NAME.get((input_map, node.word.lower())) for input_map, node, _ in rows]
    pairs = list(zip(rows, actions, strict=True))
    chords = overlay(defaults, (RetailBinding(each, action, chord) for (each, _, chord), action in pairs if chord))
    in_effect = {(name, Chord.parse(text)) for name, texts in chords.items() for text in texts}
    unused = [
        f"{node.word} ({_key(node.children[0])})"
        for (_, node, chord), action in pairs
        if node.word.lower() != "donothing"
        and not (action and chord and (action.name, Chord.parse(chord)) in in_effect)
    ]
    return Keymap(chords, unused)


def _key(control: KeymapNode) -> str:
    return control.children[1].word.upper() if len(control.children) > 1 else ""


def _chord(binding: KeymapNode, modifier_bits: Mapping[int, str | None]) -> str | None:
    if not binding.children:
        raise ValueError(f"{binding.word[:40]} has no key")
    control, *rest = binding.children
    if rest and not re.fullmatch("(0x)?[0-9a-f]{1,8}", rest[0].word, re.IGNORECASE):
        raise ValueError(f"the modifiers of {binding.word[:40]} are not a number")
    chord = retail_chord(BUTTON_BY_NAME.get(_key(control)), int(rest[0].word, 16) if rest else 0, modifier_bits)
    return f"Double+{chord}" if chord and any(node.word.lower() == "mousedblclick" for node in rest) else chord


def _parse(text: str) -> list[KeymapNode]:
    stack: list[tuple[str, list[KeymapNode]]] = [("", [])]
    after_word = False
    for match in _TOKEN.finditer(text):
        quoted, bracket, word = match.groups()
        closer, nodes = stack[-1]
        if bracket in _CLOSERS:
            if len(stack) > MAX_DEPTH:
                raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
            if not after_word:
                nodes.append(KeymapNode("", []))
            stack.append((_CLOSERS[bracket], nodes[-1].children))
        elif bracket:
            if bracket != closer:
                line = text.count("\n", 0, match.start()) + 1
                raise ValueError(f"the {bracket} on line {line} closes nothing")
            stack.pop()
        elif word or quoted is not None:
            nodes.append(KeymapNode(word or quoted, []))
        else:
            continue
        after_word = not bracket
    if len(stack) > 1:
        raise ValueError("it ends inside brackets")
    return stack[0][1]
