"""Intercepting calls to OpenGL."""

from contextlib import contextmanager
from functools import partial

from client.render import gl

DRAW_CALLS = ("glMultiDrawElements", "glDrawElements", "glDrawElementsInstanced", "glDrawArrays")
#: A software driver does its vertex work within these.
DRIVER_CALLS = (*DRAW_CALLS, "glClear", "glFlush")


@contextmanager
def wrapped(names, wrapper):
    """Route some OpenGL functions through `wrapper(function, *arguments)`."""
    originals = {name: getattr(gl, name) for name in names}
    for name, function in originals.items():
        setattr(gl, name, partial(wrapper, function))
    try:
        yield
    finally:
        vars(gl).update(originals)
