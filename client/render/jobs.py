"""A priority queue of loading jobs, run for a time budget in each frame."""

import time
from collections.abc import Hashable

from importer.steps import Steps

#: Unloading runs before all loading.
UNLOADING = -1.0
# The loading budget is _FRAME_SECONDS less the last frame's preparation time, and normally at least _LEAST_SECONDS.
_FRAME_SECONDS, _LEAST_SECONDS = 0.004, 0.001
_SMOOTHING = 0.1  # the weight of one frame in the moving average


class LoadingTime:
    """How long each frame may load. One that is already later than usual gives up that much, or all, of its share."""

    def __init__(self) -> None:
        #: What the last frame took to prepare.
        self.preparing = _FRAME_SECONDS
        self._usual = 0.0

    def after(self, spent: float) -> float:
        lateness = spent - self._usual
        self._usual += lateness * _SMOOTHING
        return max(_FRAME_SECONDS - self.preparing, _LEAST_SECONDS) - max(lateness, 0.0)


class Jobs:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, tuple[float, Steps[None]]] = {}
        #: Rises whenever something may have been loaded or unloaded.
        self.revision = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._waiting

    def add(self, key: Hashable, priority: float, steps: Steps[None]) -> None:
        """Lower priorities run first. An unfinished job with the same key is cancelled."""
        self.cancel(key)
        self._waiting[key] = priority, steps

    def set_priority(self, key: Hashable, priority: float) -> None:
        if key in self._waiting:
            self._waiting[key] = priority, self._waiting[key][1]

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
