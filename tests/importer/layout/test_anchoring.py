import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.layout.anchoring import anchor


@pytest.mark.parametrize(
    ("rect", "edges", "corner"),
    [
        ((680, 0, 120, 140), (2, 1, 1, 2), (1800, 0)),
        ((0, 500, 410, 100), (1, 2, 2, 1), (0, 980)),
        ((490, 500, 310, 100), (2, 2, 1, 1), (1610, 980)),
        ((0, 0, 160, 58), (3, 1, 3, 2), (880, 0)),
    ],
    ids=["radar", "chat", "toolbar", "vitals"],
)
def test_retail_windows_at_1920_by_1080(rect, edges, corner):
    assert anchor(rect, edges, (800, 600), (1920, 1080)) == (*corner, *rect[2:])


def test_centring_loses_a_pixel_of_an_odd_size():
    assert anchor((0, 0, 11, 10), (3, 3, 3, 3), (100, 100), (100, 100)) == (45, 45, 10, 10)


def test_proportional_edges_use_a_float32_ratio_across_and_a_double_down():
    assert anchor((100, 100, 301, 301), (4, 4, 4, 4), (800, 800), (1024, 1024)) == (127, 128, 385, 385)


def test_a_parent_described_as_empty_scales_by_zero():
    assert anchor((5, 5, 10, 10), (4, 0, 4, 0), (0, 0), (100, 100)) == (0, 5, 1, 10)


@given(st.tuples(*[st.integers(0, 500)] * 4), st.tuples(*[st.sampled_from([0, 1, 2, 4])] * 4), st.integers(1, 900))
def test_only_centring_moves_a_child_of_an_unchanged_parent(rect, edges, size):
    assert anchor(rect, edges, (size, size), (size, size)) == rect
