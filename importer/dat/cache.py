"""An LRU cache of decoded records, bounded by their estimated memory."""

import threading
from collections.abc import Container
from operator import itemgetter

from cachetools import LRUCache

from importer.records.binary import Record

_BYTES = 24 << 20
# Mesh records have their own, smaller budget. They are needed only until their triangles and collision hulls are
# built, and each vertex and polygon is an object that a full garbage collection must visit.
_MESH_BYTES, _MESHES = 1 << 20, ("GfxObj", "Environment")
_RECORD_OVERHEAD = 512
# As Python objects, records take 5 to 15 times their stored size, unless they are mostly one run of bytes.
_GROWTH, _MOSTLY_BYTES = 14, ("RenderSurface", "Animation", "Wave")


class RecordCache:
    def __init__(self) -> None:
        self._others, self._meshes = (
            LRUCache[tuple[type, int], tuple[Record, int]](size, itemgetter(1)) for size in (_BYTES, _MESH_BYTES)
        )
        self._lock = threading.Lock()

    def get(self, record_class: type[Record], record_id: int) -> Record | None:
        with self._lock:
            kept = (self._meshes if record_class.__name__ in _MESHES else self._others).get((record_class, record_id))
        return kept[0] if kept else None

    def forget(self, record_ids: Container[int]) -> None:
        with self._lock:
            for records in self._others, self._meshes:
                for key in [key for key in records if key[1] in record_ids]:
                    del records[key]

    def keep(self, record: Record, record_id: int, stored_size: int) -> None:
        kind = type(record).__name__
        size = stored_size * (1 if kind in _MOSTLY_BYTES else _GROWTH)
        records = self._meshes if kind in _MESHES else self._others
        with self._lock:
            records[type(record), record_id] = record, min(size + _RECORD_OVERHEAD, int(records.maxsize) // 2)
