"""A priority queue of loading jobs, run for a time budget in each frame."""

import math
import time
from collections import OrderedDict
from collections.abc import Hashable

from importer.steps import Steps

#: Unloading runs before all loading.
UNLOADING = -1.0
# Loading's share of the time from one frame to the next, which is counted as within these seconds.
_SHARE, _SHORTEST_FRAME, _LONGEST_FRAME = 1 / 6, 1 / 60, 0.25
_SMOOTHING = 0.1  # the weight of one frame in the moving average


class LoadingTime:
    """How long each frame may load. It is a share of real time, so that a place loads as soon at any frame rate."""

    def __init__(self) -> None:
        self._began = -math.inf
        self._interval = self._usual = 0.0

    def at(self, began: float, now: float) -> float:
        """A frame that is already later than usual gives up that much, or all, of its share."""
        # The lesser of two intervals, so that one slow frame does not cause another.
        last, self._interval, self._began = self._interval, began - self._began, began
        interval = min(max(min(last, self._interval), _SHORTEST_FRAME), _LONGEST_FRAME)
        lateness = now - began - self._usual
        self._usual += lateness * _SMOOTHING
        return interval * _SHARE - max(lateness, 0.0)


class Jobs:
    def __init__(self) -> None:
        self._waiting = OrderedDict[Hashable, tuple[float, Steps[None]]]()
        self._is_sorted = True
        #: Rises whenever something may have been loaded or unloaded.
        self.revision = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._waiting

    def add(self, key: Hashable, priority: float, steps: Steps[None]) -> None:
        """Lower priorities run first. An unfinished job with the same key is cancelled."""
        self.cancel(key)
        self._waiting[key], self._is_sorted = (priority, steps), False

    def set_priority(self, key: Hashable, priority: float) -> None:
        if key in self._waiting and self._waiting[key][0] != priority:
            self._waiting[key], self._is_sorted = (priority, self._waiting[key][1]), False

    def cancel(self, key: Hashable) -> None:
        self.revision += 1
        if key in self._waiting:
            self._waiting.pop(key)[1].close()

    def run(self, seconds: float) -> None:
        """Given any time at all, take one step, and more until the time is up."""
        if seconds <= 0 or not self._waiting:
            return
        self.revision += 1
        deadline = time.perf_counter() + seconds
        if not self._is_sorted:
            self._waiting = OrderedDict(sorted(self._waiting.items(), key=lambda item: item[1][0]))
            self._is_sorted = True
        while self._waiting:
            key, (_, steps) = next(iter(self._waiting.items()))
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
