"""When Python's garbage collector makes a full collection during play.

A full collection takes several frames' time. Python makes one whenever enough objects have survived the young
collections, even if they only replace others, and streaming the world does that every few seconds while leaving no
reference cycles. So in play it is the heap's growth, which garbage must cause, that brings on a full collection.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

#: Allocated blocks, about 45 MB of small objects. A picture counts as one, so whoever drops many must collect.
_GROWTH_ALLOWED = 750_000
_OLDEST = 2
_NOT_YET = 1 << 30


@contextmanager
def full_collections_by_growth() -> Iterator[None]:
    """Young collections go on as usual. What is alive on entry, such as modules, is left out until the exit."""
    young, middle, old = gc.get_threshold()
    limit = 0

    def after_collection(phase: str, info: dict[str, int]) -> None:
        nonlocal limit
        if phase == "stop" and info["generation"]:
            blocks = sys.getallocatedblocks()  # 0 without pymalloc, which leaves Python's own schedule.
            if blocks and info["generation"] == _OLDEST:
                limit = blocks + _GROWTH_ALLOWED
            gc.set_threshold(young, middle, old if blocks >= limit else _NOT_YET)

    with ExitStack() as stack:
        gc.freeze()
        stack.callback(gc.unfreeze)
        stack.callback(gc.set_threshold, young, middle, old)
        gc.callbacks.append(after_collection)
        stack.callback(gc.callbacks.remove, after_collection)
        yield
