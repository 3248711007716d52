"""An LRU cache of decoded records, bounded by their estimated memory."""

import threading
from collections import OrderedDict
from collections.abc import Container

from importer.records.binary import Record

_BYTES = 24 << 20
# These types have small budgets of their own. They are needed only until triangles, hulls, dyes and rooms are built
# from them, and a full garbage collection must visit each of their vertices, polygons and colours.
_SMALL_BUDGETS = {("GfxObj", "Environment"): 1 << 20, ("Palette",): 1 << 20, ("EnvCell", "LandBlockInfo"): 2 << 20}
_RECORD_OVERHEAD = 512
# As Python objects, records take 5 to 15 times their stored size, unless they are mostly one run of bytes.
_GROWTH, _MOSTLY_BYTES = 14, ("RenderSurface", "Animation", "Wave")


class _Budget:
    """Records with their sizes, least recently used first. cachetools would add 2 ms to the start of every command."""

    def __init__(self, most: int) -> None:
        self.most, self.used = most, 0
        self.records = OrderedDict[tuple[type, int], tuple[Record, int]]()

    def drop(self, key: tuple[type, int]) -> None:
        self.used -= self.records.pop(key, (None, 0))[1]


class RecordCache:
    def __init__(self) -> None:
        self._others, small = _Budget(_BYTES), {kinds: _Budget(size) for kinds, size in _SMALL_BUDGETS.items()}
        self._by_kind = {kind: budget for kinds, budget in small.items() for kind in kinds}
        self._lock = threading.Lock()

    def get(self, record_class: type[Record], record_id: int) -> Record | None:
        records = self._by_kind.get(record_class.__name__, self._others).records
        with self._lock:
            if kept := records.get(key := (record_class, record_id)):
                records.move_to_end(key)
        return kept[0] if kept else None

    def forget(self, record_ids: Container[int]) -> None:
        with self._lock:
            for budget in self._others, *self._by_kind.values():
                for key in [key for key in budget.records if key[1] in record_ids]:
                    budget.drop(key)

    def keep(self, record: Record, record_id: int, stored_size: int) -> None:
        kind, key = type(record).__name__, (type(record), record_id)
        budget = self._by_kind.get(kind, self._others)
        size = min(stored_size * (1 if kind in _MOSTLY_BYTES else _GROWTH) + _RECORD_OVERHEAD, budget.most // 2)
        with self._lock:
            budget.drop(key)
            budget.records[key], budget.used = (record, size), budget.used + size
            while budget.used > budget.most:
                budget.drop(next(iter(budget.records)))
