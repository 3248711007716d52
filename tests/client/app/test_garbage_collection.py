import gc
import sys
import weakref
from collections import deque

import pytest

from client.app.garbage_collection import full_collections_by_growth

ALLOWED = 200_000


class Node:
    def __init__(self, cyclic):
        self.other = self if cyclic else None


@pytest.fixture
def full_collections(monkeypatch):
    monkeypatch.setattr("client.app.garbage_collection._GROWTH_ALLOWED", ALLOWED)
    with full_collections_by_growth():
        gc.collect()
        before = gc.get_stats()[2]["collections"]
        yield lambda: gc.get_stats()[2]["collections"] - before


def stream(cyclic):
    """Batches that live long enough to grow old, as landblocks do. Gives the heap's greatest growth."""
    start, most, kept = sys.getallocatedblocks(), 0, deque(maxlen=3)
    for _ in range(200):
        kept.append([Node(cyclic) for _ in range(3000)])
        most = max(most, sys.getallocatedblocks() - start)
    return most


def test_objects_that_only_replace_others_cause_no_full_collection(full_collections):
    stream(cyclic=False)
    assert full_collections() == 0


def test_old_cycles_are_collected_once_they_have_grown_the_heap(full_collections):
    old = Node(cyclic=True)
    gc.collect()
    old = weakref.ref(old)
    assert stream(cyclic=True) < 1.5 * ALLOWED
    assert old() is None
