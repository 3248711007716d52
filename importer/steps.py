"""Long work as a generator, which yields wherever it may be paused, so that a caller can spread it over frames."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    """Do it all now."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
