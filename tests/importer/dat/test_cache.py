"""Decoded records are kept within a bound, and big ones are freed in portions."""

import weakref

from importer.dat.cache import RecordCache
from importer.records.gfxobj import GfxObj
from importer.records.palette import Palette


def test_the_longest_unused_records_make_way():
    cache = RecordCache()
    for number in range(1000):
        cache.keep(Palette(number, []), number, 8192)
        assert cache.get(Palette, 0)
    kept = [number for number in range(1000) if cache.get(Palette, number)]
    assert 100 < len(kept) < 500
    assert kept == [0, *range(1001 - len(kept), 1000)]


def test_a_big_mesh_is_freed_over_several_calls_and_in_the_end_wholly():
    class Row:
        pass

    cache, rows = RecordCache(), {number: Row() for number in range(100)}
    alive, counts = weakref.WeakSet(rows.values()), []
    cache.keep(GfxObj(1, vertices=rows), 1, 300_000)
    del rows
    for number in range(500):
        cache.keep(Palette(number, []), number, 8192)
        counts.append(len(alive))
    assert (counts[0], counts[-1]) == (100, 0)
    assert len(set(counts)) > 5
