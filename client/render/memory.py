"""Keeping the garbage collector and the allocator from stalling frames."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from importer.steps import Steps

_FRAMES_PER_FULL_COLLECTION = 60 * 60 * 30
_SCRATCH_BYTES = 40 << 20
_WARMED_PER_STEP = 1 << 20


@contextmanager
def rare_full_collections() -> Iterator[None]:
    """For the main loop: a full garbage collection walks every decoded record, and stalls a frame by 50 ms or more."""
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0], 1, _FRAMES_PER_FULL_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def collect_young_garbage() -> None:
    """For each frame. Python waits for more objects to be made than freed, so full caches let the young pile up."""
    gc.collect(1)


def keep_scratch_memory() -> None:
    """Stop the C library from returning a frame's scratch memory to the system, only to fault it in again.

    glibc keeps twice the largest block that it has seen freed. Other allocators are not affected.
    """
    np.empty(_SCRATCH_BYTES // 2, np.uint8)


def warm_memory(size: int) -> Steps[None]:
    """Fault in a block a little at a time, then free it, so that the next one of that size is quick to fill."""
    block = np.empty(size + _WARMED_PER_STEP, np.uint8)
    for start in range(0, len(block), _WARMED_PER_STEP):
        block[start : start + _WARMED_PER_STEP] = 0
        yield
