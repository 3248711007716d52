"""pyglet's input events, which differ from system to system, turned into ours.

They are queued, to be delivered once the system has returned. Windows and macOS raise them inside callbacks, which
would swallow an exception, and a Ctrl+C with it.
"""

import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from client.app.input_handler import InputTarget
from client.input.bindings import MODIFIERS

_MOUSE_BUTTONS = {1: "MouseLeft", 2: "MouseMiddle", 4: "MouseRight"}
_COMMAND_KEYS = "LCOMMAND", "RCOMMAND"
# What X calls the keypad's 0 to 9 while Num Lock is off.
_KEYPAD = "INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP"
# pyglet's names, where ours are not just those in title case.
_KEY_NAMES = {
    **dict.fromkeys(("RETURN", "ENTER", "NUM_ENTER"), "Enter"),
    **dict.fromkeys(("LSHIFT", "RSHIFT"), "Shift"),
    **dict.fromkeys(("LCTRL", "RCTRL", *_COMMAND_KEYS), "Ctrl"),
    **dict.fromkeys(("LALT", "RALT", "LOPTION", "ROPTION"), "Alt"),
    **dict.fromkeys(("GRAVE", "QUOTELEFT"), "Grave"),
    **{f"NUM_{name}": f"Num{digit}" for digit, name in enumerate(_KEYPAD)},
    "NUM_DELETE": "NumDecimal",
    "PAGEUP": "PageUp",
    "PAGEDOWN": "PageDown",
    "NUMLOCK": "NumLock",
}


class EventQueue:
    """pyglet finds the `on_` methods by name. Returning True stops its own, which close the window on Escape."""

    def __init__(self, platform: str = sys.platform) -> None:
        from pyglet.window import key

        self._key = key
        self.waiting: deque[Callable[[InputTarget], None]] = deque()
        self.frame_height = 1
        self.ui_scale = 1.0
        # Rows count from the bottom, where Windows begins at 1; and pyglet turns macOS's wheel round.
        self._bottom_row = 1 if platform == "win32" else 0
        self._wheel_direction = -1 if platform == "darwin" else 1
        self._wheel = 0.0
        self._down: set[str] = set()

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is not None:  # macOS has no symbol for a key such as é.
            name = self._name(symbol)
            self._down.add(name)
            held = self._modifiers(modifiers)
            self.waiting.append(lambda handler: handler.key_down(name, held))
        return True

    def on_key_release(self, symbol: int | None, _modifiers: int) -> None:
        if symbol is not None:
            self._release(self._name(symbol))
            # macOS reports no release of a key while Command is down.
            if self._key.symbol_string(symbol) in _COMMAND_KEYS:
                for name in sorted(self._down.difference(MODIFIERS)):
                    self._release(name)

    def on_text(self, text: str) -> None:
        self.waiting.append(lambda handler: handler.text(text))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if name := _MOUSE_BUTTONS.get(button):
            point, held, now = self._ui_point(x, y), self._modifiers(modifiers), time.monotonic()
            self.waiting.append(lambda handler: handler.mouse_down(name, *point, held, now))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if name := _MOUSE_BUTTONS.get(button):
            point, held = self._ui_point(x, y), self._modifiers(modifiers)
            self.waiting.append(lambda handler: handler.mouse_up(name, *point, held))

    def on_mouse_motion(self, x: float, y: float, *_: Any) -> None:
        point = self._ui_point(x, y)
        self.waiting.append(lambda handler: handler.mouse_moved(*point))

    on_mouse_drag = on_mouse_motion

    def on_mouse_scroll(self, x: float, y: float, _across: float, along: float) -> None:
        # A touchpad sends fractions of a step.
        self._wheel += along * self._wheel_direction
        if steps := int(self._wheel):
            self._wheel -= steps
            point = self._ui_point(x, y)
            self.waiting.append(lambda handler: handler.wheel(*point, steps))

    def on_deactivate(self) -> None:
        self._down.clear()
        self.waiting.append(lambda handler: handler.focus_lost())

    def _release(self, name: str) -> None:
        self._down.discard(name)
        self.waiting.append(lambda handler: handler.key_up(name))

    def _ui_point(self, x: float, y: float) -> tuple[int, int]:
        return int(x // self.ui_scale), int((self.frame_height - 1 + self._bottom_row - y) // self.ui_scale)

    def _name(self, symbol: int) -> str:
        name: str = self._key.symbol_string(symbol)
        return _KEY_NAMES.get(name) or name.title().replace("_", "")

    def _modifiers(self, modifiers: int) -> list[str]:
        key = self._key
        # Windows reports AltGr as presses of Ctrl and Alt, and need not mark the keys that follow with Alt.
        if modifiers & key.MOD_CTRL and "Alt" in self._down:
            modifiers |= key.MOD_ALT
        bits = {"Shift": key.MOD_SHIFT, "Ctrl": key.MOD_CTRL | key.MOD_COMMAND, "Alt": key.MOD_ALT | key.MOD_OPTION}
        return [name for name, bit in bits.items() if modifiers & bit]
