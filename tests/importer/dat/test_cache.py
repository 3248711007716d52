"""Decoded records are kept within a bound."""

from importer.dat.cache import RecordCache
from importer.records.gfxobj import GfxObj
from importer.records.surface import SurfaceTexture


def test_the_longest_unused_records_make_way():
    cache = RecordCache()
    for number in range(1000):
        cache.keep(SurfaceTexture(number, []), number, 8192)
        assert cache.get(SurfaceTexture, 0)
    kept = [number for number in range(1000) if cache.get(SurfaceTexture, number)]
    assert 100 < len(kept) < 500
    assert kept == [0, *range(1001 - len(kept), 1000)]


def test_a_town_of_meshes_evicts_only_meshes():
    cache = RecordCache()
    cache.keep(SurfaceTexture(1, []), 1, 8192)
    for number in range(100):
        cache.keep(GfxObj(number), number, 100_000)
    assert cache.get(SurfaceTexture, 1)
    assert [bool(cache.get(GfxObj, number)) for number in (0, 98, 99)] == [False, True, True]
