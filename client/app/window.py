"""The game's window: pyglet's events and units, turned into ours."""

import time
from typing import Any

from client.app.input_handler import InputHandler
from client.render.context import open_window
from importer.widgets.assets import Assets
from importer.widgets.events import Clipboard

_SMALLEST = 320, 240
_MOUSE_BUTTONS = {1: "MouseLeft", 2: "MouseMiddle", 4: "MouseRight"}
# pyglet's names, where ours are not just those in title case.
_KEY_NAMES = {
    **dict.fromkeys(("RETURN", "ENTER", "NUM_ENTER"), "Enter"),
    **dict.fromkeys(("LSHIFT", "RSHIFT"), "Shift"),
    **dict.fromkeys(("LCTRL", "RCTRL", "LCOMMAND", "RCOMMAND"), "Ctrl"),
    **dict.fromkeys(("LALT", "RALT", "LOPTION", "ROPTION"), "Alt"),
    **dict.fromkeys(("GRAVE", "QUOTELEFT"), "Grave"),
    "PAGEUP": "PageUp",
    "PAGEDOWN": "PageDown",
    "NUMLOCK": "NumLock",
}


class GameWindow:
    def __init__(self, size: tuple[int, int]) -> None:
        """`size` is in the pixels of a 96 dpi display, so that the window looks the same size on any."""
        import pyglet

        pyglet.options.dpi_scaling = "scaled"
        self._window = open_window(width=size[0], height=size[1], caption="acdream", resizable=True, vsync=True)
        self._window.set_minimum_size(*_SMALLEST)
        self.clipboard = Clipboard(self._window.get_clipboard_text, self._window.set_clipboard_text)
        self.close_requested = False
        self.is_minimised = False
        self._ui_scale = 1.0
        self._handler: InputHandler
        self._cursor: object = None
        self._wheel = 0.0
        self._window.push_handlers(self)

    @property
    def frame_size(self) -> tuple[int, int]:
        width, height = self._window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def density(self) -> float:
        """Real pixels to each pixel of a 96 dpi display."""
        return float(self._window.scale)

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.frame_size
        return max(round(width / self.density), _SMALLEST[0]), max(round(height / self.density), _SMALLEST[1])

    def dispatch_events(self, handler: InputHandler, ui_scale: float) -> None:
        self._handler, self._ui_scale = handler, ui_scale
        self._window.switch_to()
        self._window.dispatch_events()

    def show_cursor(self, cursor: tuple[int, int, int] | None, aiming: bool, assets: Assets) -> None:
        """`cursor` is an image id and its hot spot, where the widget under the pointer asks for one."""
        if (cursor, aiming) == self._cursor:
            return
        import pyglet

        self._cursor = cursor, aiming
        shape = self._window.get_system_mouse_cursor(self._window.CURSOR_CROSSHAIR) if aiming else None
        if cursor and not aiming:
            image = assets.sprite(cursor[0]).image
            pixels = pyglet.image.ImageData(*image.size, "RGBA", image.tobytes("raw", "RGBA", 0, -1))
            shape = pyglet.window.ImageMouseCursor(pixels, cursor[1], image.height - cursor[2], acceleration=True)
        self._window.set_mouse_cursor(shape)

    def flip(self) -> None:
        self._window.flip()

    def close(self) -> None:
        self._window.close()

    # pyglet finds these by name. Returning True stops its own handlers, which close the window on Escape.

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._handler.key_down(_key_name(symbol), _modifier_names(modifiers))
        return True

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        self._handler.key_up(_key_name(symbol))

    def on_text(self, text: str) -> None:
        self._handler.text(text)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if name := _MOUSE_BUTTONS.get(button):
            self._handler.mouse_down(name, *self._ui_point(x, y), _modifier_names(modifiers), time.monotonic())

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if name := _MOUSE_BUTTONS.get(button):
            self._handler.mouse_up(name, *self._ui_point(x, y), _modifier_names(modifiers))

    def on_mouse_motion(self, x: float, y: float, *_: Any) -> None:
        self._handler.mouse_moved(*self._ui_point(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_scroll(self, x: float, y: float, _across: float, along: float) -> None:
        # A touchpad sends fractions of a step.
        self._wheel += along
        if steps := int(self._wheel):
            self._wheel -= steps
            self._handler.wheel(*self._ui_point(x, y), steps)

    def on_deactivate(self) -> None:
        self._handler.focus_lost()

    def on_hide(self) -> None:
        self.is_minimised = True

    def on_show(self) -> None:
        self.is_minimised = False

    def on_close(self) -> bool:
        self.close_requested = True
        return True

    def _ui_point(self, x: float, y: float) -> tuple[int, int]:
        return int(x // self._ui_scale), int((self.frame_size[1] - 1 - y) // self._ui_scale)


def _key_name(symbol: int) -> str:
    from pyglet.window import key

    name: str = key.symbol_string(symbol)
    return _KEY_NAMES.get(name) or name.title().replace("_", "")


def _modifier_names(modifiers: int) -> list[str]:
    from pyglet.window import key

    bits = {"Shift": key.MOD_SHIFT, "Ctrl": key.MOD_CTRL | key.MOD_COMMAND, "Alt": key.MOD_ALT | key.MOD_OPTION}
    return [name for name, bit in bits.items() if modifiers & bit]
