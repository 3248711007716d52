"""Errors that name a field, by a path such as `lights.0.frame.origin[2]`."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager

from importer.errors import AcdreamError, FormatError

# What running off the end of the bytes raises.
READ_ERRORS = (struct.error, IndexError, FormatError)


class FieldError(AcdreamError):
    """A value, from JSON or from Python, that its field cannot hold."""

    def __init__(self, cause: str, path: str = "") -> None:
        super().__init__(cause, path)
        self.cause = cause
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}" if self.path else self.cause


# What writing a value that does not suit its field raises.
WRITE_ERRORS = (FieldError, struct.error, OverflowError, ValueError, TypeError, AttributeError)


class DecodeError(FormatError):
    """Bytes that break their format in the field at `path`, which `cause` also names."""

    def __init__(self, cause: str, offset: int, path: str = "") -> None:
        super().__init__(f"{cause}, in {path}" if path else cause, offset)
        self.path = path


def join_path(step: str | int, rest: str) -> str:
    """A field's name or a table's key (str), or a list's index (int), put before a path."""
    head = f"[{step}]" if isinstance(step, int) else step
    return f"{head}.{rest}" if head and rest and not rest.startswith("[") else head + rest


def located(error: Exception, step: str | int = "") -> FieldError:
    """One of WRITE_ERRORS, as seen from the structure, table or list that holds the value at `step`."""
    if isinstance(error, FieldError):
        return FieldError(error.cause, join_path(step, error.path))
    return FieldError(f"the value does not fit ({error})", join_path(step, ""))


@contextmanager
def writing(step: str | int) -> Iterator[None]:
    """For a writer that is written by hand: names the field that the block writes, should it fail."""
    try:
        yield
    except WRITE_ERRORS as error:
        raise located(error, step) from None
