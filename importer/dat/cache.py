"""Keeping decoded records, within a bound on their memory."""

import gc
import threading
import weakref
from collections import deque

from cachetools import LRUCache

from importer.records.binary import Record

_BYTES = 36 << 20
_RECORD_OVERHEAD = 512
# As Python objects, records take 5 to 15 times their stored size, unless they are mostly one run of bytes.
_GROWTH, _MOSTLY_BYTES = 14, ("RenderSurface", "Animation", "Wave")
# Freeing a castle's mesh at once would stall a frame, so it goes in portions, one with each record that is kept.
_MESHES = ("GfxObj", "Environment")
_PORTION_BYTES, _MOST_PORTIONS = 128 << 10, 64
_LEAST_IN_A_PORTION, _DEEPEST_ROWS = 40, 3


class RecordCache:
    def __init__(self) -> None:
        self._records = LRUCache[tuple[type, int], tuple[Record, int]](_BYTES, lambda kept: kept[1])
        self._remains = deque[list[object]](maxlen=_MOST_PORTIONS)
        self._lock = threading.Lock()

    def get(self, record_class: type[Record], record_id: int) -> Record | None:
        with self._lock:
            kept = self._records.get((record_class, record_id))
        return kept[0] if kept else None

    def keep(self, record: Record, record_id: int, stored_size: int) -> None:
        kind = type(record).__name__
        size = stored_size * (1 if kind in _MOSTLY_BYTES else _GROWTH)
        if kind in _MESHES and (portions := min(size // _PORTION_BYTES, _MOST_PORTIONS)) > 1:
            # Not on eviction, because rooms may hold a record for longer than this does.
            weakref.finalize(record, _break_up, gc.get_referents(record), portions, self._remains).atexit = False
        with self._lock:
            if self._remains:
                self._remains.popleft()
            self._records[type(record), record_id] = record, min(size + _RECORD_OVERHEAD, _BYTES // 2)


def _break_up(pieces: list[object], portions: int, remains: deque[list[object]]) -> None:
    """Let go of a dead record's tables, and hold on to their rows."""
    for _ in range(_DEEPEST_ROWS):
        if len(pieces) < portions * _LEAST_IN_A_PORTION:
            pieces = gc.get_referents(*(piece for piece in pieces if not isinstance(piece, type)))
    step = len(pieces) // portions + 1
    remains += (pieces[start : start + step] for start in range(0, len(pieces), step))
