"""Listing the art that a picture lacked. Drawing goes on without it, so whoever saves the picture has to say so."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_lists: ContextVar[tuple[dict[int, str], ...]] = ContextVar("missing", default=())


@contextmanager
def listing_missing() -> Iterator[dict[int, str]]:
    """Fills with the ids found absent or damaged during the block, each with its reason.

    Renderers remember their stand-ins, so make them inside the block.
    """
    missing: dict[int, str] = {}
    token = _lists.set((*_lists.get(), missing))
    try:
        yield missing
    finally:
        _lists.reset(token)


def report_missing(record_id: int, reason: str) -> bool:
    """Returns whether anyone is listing."""
    for missing in _lists.get():
        missing.setdefault(record_id, reason)
    return bool(_lists.get())
