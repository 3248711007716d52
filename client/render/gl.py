"""OpenGL's functions and constants, looked up on first use.

pyglet settles on a window system when `pyglet.gl` is imported, so no module here may import it before a context is
asked for.
"""

from typing import Any


def __getattr__(name: str) -> Any:
    if not name.startswith(("gl", "GL")):
        raise AttributeError(name)
    import pyglet.gl

    value = globals()[name] = getattr(pyglet.gl, name)
    return value
