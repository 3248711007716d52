"""A bad network on demand: drops, repeats and reorders what is put through it, the same way for the same seed."""

import heapq
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")

_LONGEST_DELAY = 0.15


@dataclass(frozen=True, slots=True)
class Faults:
    """The chance, from 0 to 1, of each fault for each packet."""

    drop: float = 0.0
    repeat: float = 0.0
    reorder: float = 0.0


class FaultyPipe(Generic[T]):
    def __init__(self, faults: Faults, rng: random.Random) -> None:
        self.faults = faults
        self._rng = rng
        self._order = count()
        self._travelling: list[tuple[float, int, T]] = []

    def put(self, item: T, now: float) -> None:
        chance = self._rng.random
        if chance() < self.faults.drop:
            return
        for _ in range(2 if chance() < self.faults.repeat else 1):
            delay = chance() * _LONGEST_DELAY if chance() < self.faults.reorder else 0.0
            heapq.heappush(self._travelling, (now + delay, next(self._order), item))

    def arrivals(self, now: float) -> Iterator[T]:
        while self._travelling and self._travelling[0][0] <= now:
            yield heapq.heappop(self._travelling)[2]
