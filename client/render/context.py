"""Getting an OpenGL 3.3 context, with a window or without one."""

import sys
from typing import Any

from importer.errors import AcdreamError

_hidden_windows: list[Any] = []


class GraphicsError(AcdreamError):
    """This machine cannot draw the 3D world."""


def open_window(**window_options: Any) -> Any:
    """A pyglet window with the depth and stencil buffers that the world needs; its context is made current."""
    import pyglet

    # Checking for errors after every call would double the cost of a frame.
    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    try:
        import pyglet.gl
        import pyglet.window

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
        window = pyglet.window.Window(config=config, **window_options)
    # A missing library, display or driver each raise a different class, and they share no base.
    except Exception as error:
        raise GraphicsError(_advice(error, headless=pyglet.options.headless)) from error
    window.switch_to()
    return window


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
