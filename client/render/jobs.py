"""Loading, cut into small steps and spread over frames."""

import gc
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import numpy as np

from importer.steps import Steps

#: The priority of making room, which comes before all loading.
UNLOADING = -1.0
# Frequent middle collections are short ones.
_YOUNG_COLLECTIONS_PER_MIDDLE, _MIDDLE_COLLECTIONS_PER_FULL = 1, 8000
_SCRATCH_BYTES = 40 << 20


@contextmanager
def rare_full_collections() -> Iterator[None]:
    """For the main loop: a full garbage collection walks every decoded record, and stalls a frame by 50 ms or more."""
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0], _YOUNG_COLLECTIONS_PER_MIDDLE, _MIDDLE_COLLECTIONS_PER_FULL)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def keep_scratch_memory() -> None:
    """Stop the C library from returning a frame's scratch memory to the system, only to fault it in again.

    glibc keeps twice the largest block that it has seen freed. Other allocators are not affected.
    """
    np.empty(_SCRATCH_BYTES // 2, np.uint8)


class Jobs:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, tuple[float, Steps[None]]] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, key: Hashable, priority: float, steps: Steps[None]) -> None:
        """Lower priorities run first. An unfinished job with the same key is cancelled."""
        self.cancel(key)
        self._waiting[key] = priority, steps

    def set_priority(self, key: Hashable, priority: float) -> None:
        if key in self._waiting:
            self._waiting[key] = priority, self._waiting[key][1]

    def cancel(self, key: Hashable) -> None:
        if key in self._waiting:
            self._waiting.pop(key)[1].close()

    def run(self, seconds: float) -> None:
        """Take one step at least, and more until the time is up."""
        deadline = time.perf_counter() + seconds
        for key, (_, steps) in sorted(self._waiting.items(), key=lambda item: item[1][0]):
            for _ in steps:
                if time.perf_counter() > deadline:
                    return
            if key in self._waiting and self._waiting[key][1] is steps:
                del self._waiting[key]
            if time.perf_counter() > deadline:
                return

    def clear(self) -> None:
        for key in list(self._waiting):
            self.cancel(key)
