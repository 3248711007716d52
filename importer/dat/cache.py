"""An LRU cache of decoded records, bounded by their estimated memory."""

import threading

from cachetools import LRUCache

from importer.records.binary import Record

_BYTES = 36 << 20
_RECORD_OVERHEAD = 512
# As Python objects, records take 5 to 15 times their stored size, unless they are mostly one run of bytes.
_GROWTH, _MOSTLY_BYTES = 14, ("RenderSurface", "Animation", "Wave")


class RecordCache:
    def __init__(self) -> None:
        self._records = LRUCache[tuple[type, int], tuple[Record, int]](_BYTES, lambda kept: kept[1])
        self._lock = threading.Lock()

    def get(self, record_class: type[Record], record_id: int) -> Record | None:
        with self._lock:
            kept = self._records.get((record_class, record_id))
        return kept[0] if kept else None

    def keep(self, record: Record, record_id: int, stored_size: int) -> None:
        kind = type(record).__name__
        size = stored_size * (1 if kind in _MOSTLY_BYTES else _GROWTH)
        with self._lock:
            self._records[type(record), record_id] = record, min(size + _RECORD_OVERHEAD, _BYTES // 2)
