"""Noting which records something is built from, so that it alone is built again when they change.

`find` notes each id, found or not. A cache in front of it must note the ids for itself. Ids are not told apart by
dat: a cell that shares its id with a model only costs a needless reload.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from importer.steps import Steps

T = TypeVar("T")

_reads: ContextVar[set[int] | None] = ContextVar("reads", default=None)


def note_reads(*record_ids: int) -> None:
    if (reads := _reads.get()) is not None:
        reads.update(record_ids)


@contextmanager
def noting_reads(reads: set[int]) -> Iterator[None]:
    """Adds to `reads` the ids read during the block, except within an inner one."""
    token = _reads.set(reads)
    try:
        yield
    finally:
        _reads.reset(token)


def steps_noting_reads(reads: set[int], steps: Steps[T]) -> Steps[T]:
    """The same for work that is interleaved with other work."""
    with closing(steps):
        while True:
            with noting_reads(reads):
                try:
                    next(steps)
                except StopIteration as end:
                    result: T = end.value
                    return result
            yield
