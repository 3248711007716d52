"""Noticing that a mod's files have changed, without holding up a frame."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from importer.dat import DatSet
from importer.dat.set import Reload
from importer.mods.folder import stamp_of
from importer.mods.mod import Mod

_SHARE_OF_TIME = 0.03
_LONGEST_SLICE = 0.01
_SWEEP_INTERVAL = 0.1
_LONGEST_SETTLING = 0.4


class ModWatcher:
    """Polls, which works alike on every system, on network drives and however an editor saves.

    Each `poll` looks at files for a small share of the time since the last. A change is taken in once two sweeps
    agree, so that a file is seldom read half-saved.
    """

    def __init__(self, dats: DatSet) -> None:
        self._dats = dats
        self._folders = [str(layer.folder) for layer in dats.layers if isinstance(layer, Mod)]
        self._sweep: Iterator[int] | None = None
        self._digest = 0
        self._previous: int | None = None
        self._loaded: int | None = None
        self._differs_since: float | None = None
        self._polled_at = self._next_sweep = 0.0

    def poll(self, now: float) -> Reload | None:
        """Reloads the dats if a file has changed, and returns the result. `now` is in seconds."""
        budget, self._polled_at = min((now - self._polled_at) * _SHARE_OF_TIME, _LONGEST_SLICE), now
        if self._sweep is None:
            if not self._folders or now < self._next_sweep:
                return None
            self._sweep, self._digest, self._next_sweep = _file_hashes(self._folders), 0, now + _SWEEP_INTERVAL
        deadline = time.perf_counter() + budget
        for file_hash in self._sweep:
            self._digest ^= file_hash
            if time.perf_counter() > deadline:
                return None
        is_settled, self._previous, self._sweep = self._digest == self._previous, self._digest, None
        if self._digest == self._loaded:
            self._differs_since = None
            return None
        if self._differs_since is None:
            self._differs_since = now
        if not is_settled and now < self._differs_since + _LONGEST_SETTLING:
            return None
        self._loaded, self._differs_since = self._digest, None
        return self._dats.reload()


def _file_hashes(roots: list[str]) -> Iterator[int]:
    """One for each folder, and one for each file that changes when it is saved."""
    folders, seen = list(roots), set()
    while folders:
        if (folder := os.path.realpath(folders.pop())) in seen:
            continue
        seen.add(folder)
        with suppress(OSError), os.scandir(folder) as entries:
            yield hash(folder)
            for entry in entries:
                try:
                    if entry.name[0] == ".":
                        continue
                    if entry.is_dir():
                        folders.append(entry.path)
                        continue
                    stamp = stamp_of(entry.stat())
                except OSError:  # A broken link, or an editor's temporary file that has gone.
                    stamp = 0, 0, 0
                yield hash((entry.path, stamp))
