"""The game's window: its size, cursor and clipboard."""

import sys
from typing import Any

from client.app.event_loop import FrameLoop
from client.app.events import EventQueue
from client.render.context import open_window
from importer.widgets.assets import Assets
from importer.widgets.events import Clipboard

_SMALLEST = 320, 240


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
        self._cursor: object = None
        self._cursors: dict[tuple[int, int, int], Any] = {}
        self.loop = FrameLoop()
        self._window.push_handlers(self.loop)
        self._window.push_handlers(self.events)
        self._window.push_handlers(self)
        if sys.platform == "darwin":
            _close_on_command_q(pyglet.app.platform_event_loop.NSApp)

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


def _close_on_command_q(application: Any) -> None:
    """pyglet's Quit item, the last of its one menu, ends the process at once, with the character left in the world."""
    from pyglet.libs.darwin.cocoapy import get_selector

    menu = application.mainMenu().itemAtIndex_(0).submenu()
    menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(get_selector("performClose:"))
