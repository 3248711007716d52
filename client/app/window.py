"""The game's window: its size, cursor and clipboard."""

import sys
from typing import Any

from client.app.event_loop import FrameLoop
from client.app.events import EventQueue
from client.app.macos import intercept_quit
from client.render.context import open_window
from importer.widgets.assets import Assets
from importer.widgets.events import Clipboard

_SMALLEST = 320, 240
# The screen that retail's windows were designed to fit.
_LEAST_UI_SIZE = 800, 600


def fitted_ui_scale(wanted: float | None, frame_size: tuple[int, int], density: float, footer: int = 0) -> float:
    """What the player or the display asks for, reduced if the windows would not fit."""
    scale = wanted or max(round(4 * density) / 4, 1.0)
    return min(scale, frame_size[0] / _LEAST_UI_SIZE[0], frame_size[1] / (_LEAST_UI_SIZE[1] + footer))


class GameWindow:
    def __init__(self, size: tuple[int, int], *, within_screen: bool = False) -> None:
        """`size` is in the pixels of a 96 dpi display, so that the window looks the same size on any."""
        import pyglet

        pyglet.options.dpi_scaling = "scaled"
        self._window = open_window(
            width=size[0], height=size[1], within_screen=within_screen, caption="acdream", resizable=True, vsync=True
        )
        self._window.set_minimum_size(*_SMALLEST)
        self.clipboard = Clipboard(self._window.get_clipboard_text, self._window.set_clipboard_text)
        self.events = EventQueue()
        self.close_requested = False
        self.is_minimised = False
        self._full_screen_setting = False if within_screen else None
        self._windowed_size: tuple[int, int] | None = None
        self._cursor: object = None
        self._cursors: dict[tuple[int, int, int], Any] = {}
        self.loop = FrameLoop()
        self._window.push_handlers(self.loop)
        self._window.push_handlers(self.events)
        self._window.push_handlers(self)
        if sys.platform == "darwin":
            intercept_quit(self.on_close)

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
        """While full screen, the size that it will go back to."""
        if self._windowed_size:
            return self._windowed_size
        width, height = self.frame_size
        return max(round(width / self.density), _SMALLEST[0]), max(round(height / self.density), _SMALLEST[1])

    def set_full_screen(self, full_screen: bool) -> None:
        """At the desktop's own resolution. pyglet may make the window anew, but keeps the OpenGL context."""
        # A window of an exact size ignores the saved setting, until the player changes it.
        is_change, self._full_screen_setting = self._full_screen_setting not in (None, full_screen), full_screen
        if not is_change or full_screen == self._window.fullscreen:
            return
        self._windowed_size = self.size if full_screen else None
        self._window.set_fullscreen(full_screen)
        self._window.switch_to()
        if not full_screen:
            self._window.set_minimum_size(*_SMALLEST)
        # The old window's keys are never released.
        self.on_deactivate()
        self.events.on_deactivate()
        self.is_minimised, self._cursor = False, None

    def wait_for_frame(self, ui_scale: float) -> None:
        """Shows the last frame, and fills `events` until the next is due."""
        self.events.frame_height, self.events.ui_scale = self.frame_size[1], ui_scale
        self.loop.wait_for_frame()

    def show_cursor(self, cursor: tuple[int, int, int] | None, aiming: bool, assets: Assets) -> None:
        """`cursor` is an image id and its hot spot, where the widget under the pointer asks for one."""
        if (cursor, aiming) == self._cursor:
            return
        self._cursor = cursor, aiming
        if aiming:
            self._window.set_mouse_cursor(self._window.get_system_mouse_cursor(self._window.CURSOR_CROSSHAIR))
        else:
            self._window.set_mouse_cursor(cursor and self._image_cursor(cursor, assets))

    def _image_cursor(self, cursor: tuple[int, int, int], assets: Assets) -> Any:
        """Each is made once, since pyglet never gives a cursor back to the system."""
        import pyglet

        if cursor not in self._cursors:
            image_id, x, y = cursor
            image = assets.sprite(image_id).image
            pixels = pyglet.image.ImageData(*image.size, "RGBA", image.tobytes("raw", "RGBA", 0, -1))
            self._cursors[cursor] = pyglet.window.ImageMouseCursor(pixels, x, image.height - y, acceleration=True)
        return self._cursors[cursor]

    def close(self) -> None:
        self._window.close()

    # pyglet finds these by name.

    def on_deactivate(self) -> None:
        # On X, pyglet would take the next press of a key that was let go elsewhere for a repeat.
        getattr(self._window, "pressed_keys", set()).clear()

    def on_hide(self) -> None:
        self.is_minimised = True

    def on_show(self) -> None:
        self.is_minimised = False

    def on_close(self) -> bool:
        self.close_requested = True
        return True
