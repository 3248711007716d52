"""Keeping decoded records, within a bound on their memory."""

import gc
import threading
from collections import deque

from cachetools import LRUCache

from importer.records.binary import Record

_BYTES = 36 << 20
_RECORD_OVERHEAD = 512
# As Python objects, records take 5 to 15 times their stored size, unless they are mostly one run of bytes.
_GROWTH, _MOSTLY_BYTES = 14, ("RenderSurface", "Animation", "Wave")
_PORTION_BYTES, _MOST_PORTIONS = 512 << 10, 16


class RecordCache:
    def __init__(self) -> None:
        self._records = _Records()
        self._lock = threading.Lock()

    def get(self, record_class: type[Record], record_id: int) -> Record | None:
        with self._lock:
            kept = self._records.get((record_class, record_id))
        return kept[0] if kept else None

    def keep(self, record: Record, record_id: int, stored_size: int) -> None:
        size = stored_size * (1 if type(record).__name__ in _MOSTLY_BYTES else _GROWTH)
        with self._lock:
            if self._records.remains:
                self._records.remains.popleft()
            self._records[type(record), record_id] = record, min(size + _RECORD_OVERHEAD, _BYTES // 2)


class _Records(LRUCache[tuple[type, int], tuple[Record, int]]):
    """Freeing a castle's mesh at once would stall a frame, so a big record's tables are let go of in portions."""

    def __init__(self) -> None:
        super().__init__(_BYTES, lambda kept: kept[1])
        self.remains = deque[list[object]](maxlen=_MOST_PORTIONS)

    def popitem(self) -> tuple[tuple[type, int], tuple[Record, int]]:
        _, (record, size) = item = super().popitem()
        if portions := min(size // _PORTION_BYTES, _MOST_PORTIONS):
            rows = list[object]()
            for field in gc.get_referents(record):
                rows += field.values() if isinstance(field, dict) else ()
            step = len(rows) // portions + 1
            self.remains += (rows[start : start + step] for start in range(0, len(rows), step))
        return item
