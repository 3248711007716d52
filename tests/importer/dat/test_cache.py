"""Decoded records are kept within a bound, and big ones are freed in portions."""

import weakref
from itertools import pairwise

import pytest

from importer.dat.cache import RecordCache
from importer.records.environment import CellStruct, Environment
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


@pytest.mark.parametrize(
    "make",
    [lambda rows: GfxObj(1, vertices=rows), lambda rows: Environment(1, {0: CellStruct(rows)})],
    ids=["mesh", "rooms"],
)
def test_a_big_record_is_freed_in_portions_whoever_lets_go_of_it_last(make):
    class Row:
        pass

    cache, rows = RecordCache(), {number: Row() for number in range(3000)}
    alive, record = weakref.WeakSet(rows.values()), make(rows)
    cache.keep(record, 1, 300_000)

    def counts():
        return [cache.keep(Palette(number, []), number, 8192) or len(alive) for number in range(500)]

    assert set(counts()) == {3000}
    del rows, record
    left = [len(alive), *counts()]
    assert (left[0], left[-1]) == (3000, 0)
    assert max(before - after for before, after in pairwise(left)) < 150
