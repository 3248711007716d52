"""Getting an OpenGL 3.3 context, with a window or without one."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from importer.errors import AcdreamError

_hidden_windows: list[Any] = []
# Left round a window for its frame and a task bar, in the pixels of a 96 dpi display.
_SCREEN_MARGINS = 20, 110


class GraphicsError(AcdreamError):
    """This machine cannot draw the 3D world."""


def open_window(width: int, height: int, *, within_screen: bool = False, **window_options: Any) -> Any:
    """A pyglet window with the depth and stencil buffers that the world needs; its context is made current."""
    import pyglet

    # Checking for errors after every call would double the cost of a frame.
    pyglet.options.debug_gl = False
    # Windows can be asked for a core profile only from within another context. Without one it gives the compatibility
    # profile, in which some drivers draw nothing that lacks a vertex attribute, as the interface does.
    pyglet.options.shadow_window = sys.platform == "win32"
    try:
        with _own_signal_handlers():
            import pyglet.app
            import pyglet.gl
            import pyglet.window

        screen = pyglet.display.get_display().get_default_screen()
        if within_screen:
            scale = 1 if sys.platform == "darwin" else screen.get_scale()
            width = min(width, int(screen.width / scale) - _SCREEN_MARGINS[0])
            height = min(height, int(screen.height / scale) - _SCREEN_MARGINS[1])
        config = pyglet.gl.Config(
            major_version=3,
            minor_version=3,
            forward_compatible=True,
            double_buffer=True,
            red_size=8,
            green_size=8,
            blue_size=8,
            depth_size=24,
            stencil_size=8,
        )
        window = pyglet.window.Window(width, height, config=config, **window_options)
    # A missing library, display or driver each raise a different class, and they share no base.
    except Exception as error:
        raise GraphicsError(_advice(error, headless=pyglet.options.headless)) from error
    if within_screen and sys.platform == "win32":  # Which staggers new windows, even over the screen's edge.
        window.set_location((screen.width - window.width) // 2, (screen.height - window.height) // 2)
    window.switch_to()
    return window


@contextmanager
def _own_signal_handlers() -> Iterator[None]:
    """On macOS, importing `pyglet.app` makes Ctrl+C end the process on the spot, with nothing saved."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if handler is not None and signal.getsignal(number) is not handler:
                signal.signal(number, handler)


def ensure_context() -> None:
    """Make sure that a context is current: the open window's, or else one that shows nothing."""
    if getattr(sys.modules.get("pyglet.gl"), "current_context", None):
        return
    import pyglet

    if sys.platform == "linux" and "pyglet.gl" not in sys.modules:
        pyglet.options.headless = True
    _hidden_windows.append(open_window(width=1, height=1, visible=False))


def _advice(error: Exception, headless: bool) -> str:
    remedy = "Update the graphics driver; remote desktops and virtual machines often lack one."
    if sys.platform == "linux":
        remedy = "Install Mesa (on Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
        remedy += "." if headless else " and run on a desktop, or use --headless."
    return f"Drawing needs OpenGL 3.3, which could not be started ({str(error) or type(error).__name__}). {remedy}"
