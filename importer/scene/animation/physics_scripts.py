"""Physics scripts: timed lists of hooks, which may call other scripts, and themselves."""

import heapq
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Generic, TypeVar

from importer.dat import DatSet
from importer.records.hooks import CallScriptHook, Hook
from importer.records.particles import PhysicsScript
from importer.scene.lookup import find

Host = TypeVar("Host")

#: Scripts that multiply without end are held to this many waiting hooks.
MOST_WAITING = 4096
_MOST_PER_TICK = 128
_SHORTEST_CALL = 0.001


class ScriptPlayer(Generic[Host]):
    """Runs the scripts of many hosts."""

    def __init__(self, dats: DatSet, random: Random) -> None:
        self._dats, self._random = dats, random
        self._waiting: list[tuple[float, int, Host, Hook]] = []
        self._order = count()

    def call(self, host: Host, call: CallScriptHook, now: float) -> None:
        script = find(self._dats, PhysicsScript, call.script_id)
        if script and len(self._waiting) + len(script.steps) <= MOST_WAITING:
            start = now + self._random.uniform(0.0, call.pause)
            for step in script.steps:
                # A further call waits for the next tick, so that a script which calls itself at once cannot spin.
                least = _SHORTEST_CALL if isinstance(step.hook, CallScriptHook) else 0.0
                heapq.heappush(self._waiting, (start + max(least, step.time), next(self._order), host, step.hook))

    def stop(self, host: Host) -> None:
        self._waiting = sorted(waiting for waiting in self._waiting if waiting[2] is not host)

    def due(self, now: float) -> Iterator[tuple[Host, Hook]]:
        """The hooks whose time has come. Hand each CallScriptHook back to `call` if its host still lives."""
        for _ in range(_MOST_PER_TICK):
            if not self._waiting or not self._waiting[0][0] <= now:
                return
            yield heapq.heappop(self._waiting)[2:]
