"""The screen for rebinding keys. Changes apply and are saved at once; Revert and Cancel undo this visit's."""

from functools import partial
from typing import Self

from client.input.actions import ACTIONS, GROUPS
from client.input.bindings import Chord
from client.input.dat_keys import describe_action
from client.input.keymap_file import find_keymaps, load_keymap
from client.panels.common.path_dialog import PathDialog
from client.panels.controller import Controller, Needed
from client.panels.key_names import key_name
from client.panels.places import Floating
from client.user_files import typed_path
from importer.errors import AcdreamError
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_PAGES = {
    "movement": 0x1000049D,
    "camera": 0x1000049F,
    "combat": 0x100004A1,
    "interface": 0x100004A3,
    "emotes": 0x100004A5,
}
_LISTS = {group: Needed(0x10000025, ListBox, within=page) for group, page in _PAGES.items()}
_ACTION_ROW = 1
_MOST_LISTED = 300
_KEY_BUTTONS = 0x10000030, 0x10000031, 0x10000032
# The button that saves a keymap file, and the tab for character settings.
_UNUSED = 0x10000029, 0x1000020E
_CHARACTER_TAB, _EMOTES_TAB = 0x1000020E, 0x100004A4
_HINT = "Click a box to set its key. Right-click to clear it."


class Keyboard(Controller):
    name = "keyboard"
    places = (Floating(0x21000009, 0x1000001F),)
    also_needs = tuple(_LISTS.values())
    starts_open = False

    load = Needed(0x10000027, Button)
    status = Needed(0x10000028, Text)
    defaults = Needed(0x1000002A, Button)
    revert = Needed(0x1000002B, Button)
    ok = Needed(0x1000002C, Button)
    cancel = Needed(0x1000002D, Button)

    def bind(self) -> None:
        self.bindings = self.ui.keys.bindings
        self.dialog: PathDialog | None = None
        self.buttons: dict[tuple[str, int], Button] = {}
        """By action and column."""
        self._waiting: tuple[str, int] | None = None
        self._as_opened: dict[str, list[str]] = {}
        self.hide(*_UNUSED)
        self.find(_EMOTES_TAB, Widget).move(*self.find(_CHARACTER_TAB, Widget).rect[:2])
        # The label is sized for a keymap's file name. It takes the room of the hidden button beside it.
        self.load.move(0, self.load.y)
        x, y, width, height = self.status.rect
        self.status.place(self.load.width, y, 2 * x + width - self.load.width, height)
        self.on_click(self.load, self._ask_for_keymap)
        self.on_click(self.defaults, lambda: self._replace_all({}, "The keys are back at their defaults."))
        self.on_click(self.revert, self._revert)
        self.on_click(self.ok, self.close)
        self.on_click(self.cancel, self._cancel)

    def open(self) -> None:
        if not self.buttons:
            self._make_rows()
        self._as_opened = dict(self.ui.settings.keys)
        self._stop_waiting()
        super().open()

    def take_over(self, old: Self) -> None:
        if old.buttons:
            self._make_rows()
        self._as_opened, self.status.text = old._as_opened, _HINT

    def closed(self) -> None:
        self._stop_waiting()
        self._close_dialog()

    def dispose(self) -> None:
        self._close_dialog()
        super().dispose()

    def refresh(self) -> None:
        for (action, column), button in self.buttons.items():
            chords = self.bindings.chords(action)
            button.highlighted = self._waiting == (action, column)
            chord = key_name(chords[column]) if column < len(chords) else ""
            button.text = "Press a key" if button.highlighted else chord

    def _make_rows(self) -> None:
        for group, need in _LISTS.items():
            box = need.find(self)
            for action, row in zip(GROUPS[group], box.set_row_count(len(GROUPS[group]), _ACTION_ROW), strict=False):
                if isinstance(row, Text):
                    row.text, tooltip = describe_action(self.ui.dats, action)
                    row.tooltip = tooltip or None
                for column, element_id in enumerate(_KEY_BUTTONS):
                    if button := row.find_as(element_id, Button):
                        button.on_press = partial(self._press, action.name, column)
                        self.buttons[action.name, column] = button

    def _press(self, action: str, column: int, pointer: Pointer) -> None:
        if pointer.button == "left":
            self._waiting, self.ui.capture_chord = (action, column), partial(self._capture, action, column)
            self.status.text = f"{ACTIONS[action].label}: press a key, or Escape to leave it."
            self.mark_stale()
        elif self._waiting == (action, column):
            self._set(action, column, f"Mouse{pointer.button.title()}")
        elif pointer.button == "right":
            self._set(action, column, None)

    def _capture(self, action: str, column: int, chord: str) -> None:
        if chord == "Escape" and chord not in self.bindings.defaults[action]:
            self._stop_waiting()
        else:
            self._set(action, column, chord)

    def _set(self, action: str, column: int, chord: str | None) -> None:
        loser = self.bindings.holder_of(Chord.parse(chord)) if chord else None
        chords = list(self.bindings.chords(action))
        chords[column : column + 1] = [chord] if chord else []
        self.bindings.rebind(action, list(dict.fromkeys(chords)))
        self.ui.settings.save()
        self._stop_waiting(f"{chord} was taken from: {loser.label}." if loser and loser.name != action else _HINT)

    def _stop_waiting(self, status: str = _HINT) -> None:
        self._waiting = self.ui.capture_chord = None
        self.status.text = status
        self.mark_stale()

    def _replace_all(self, keys: dict[str, list[str]], status: str) -> None:
        self.bindings.reset()
        self.ui.settings.keys.update(keys)
        self.ui.settings.save()
        self._stop_waiting(status)

    def _ask_for_keymap(self) -> None:
        self._stop_waiting()
        newest = str(next(iter(find_keymaps()), ""))
        question = "Which keymap file? The retail client keeps them in Documents\\Asheron's Call."
        self.dialog = PathDialog(self.ui.desktop, question, newest, self._load_keymap)

    def _load_keymap(self, text: str) -> None:
        assert self.dialog
        path, defaults = typed_path(text), self.bindings.defaults
        # A keymap knows nothing of the actions that only acdream has, so they keep the player's keys.
        own = {name: self.bindings.chords(name) for name, action in ACTIONS.items() if not action.retail}
        try:
            keymap = load_keymap(path, {**defaults, **own})
        except AcdreamError as error:
            self.dialog.show_problem(str(error))
            return
        self._close_dialog()
        status = f"Loaded {path.name}."
        if keymap.unused:
            status = f"Loaded. Bindings left out: {len(keymap.unused)}, listed in chat."
            self.game.chat.add(f"Left out of {path.name}: {', '.join(keymap.unused[:_MOST_LISTED])}.")
        changes = {name: chords for name, chords in keymap.chords.items() if set(chords) != set(defaults[name])}
        self._replace_all(changes, status)

    def _close_dialog(self) -> None:
        if self.dialog:
            self.dialog.close()
        self.dialog = None

    def _revert(self) -> None:
        self._replace_all(self._as_opened, "Your changes are undone.")

    def _cancel(self) -> None:
        self._revert()
        self.close()
