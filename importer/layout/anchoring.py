"""Where a child's edges go when its parent is not the size that it was described for."""

from array import array
from enum import IntEnum

Rect = tuple[int, int, int, int]
"""x, y, width and height, relative to the parent."""
Size = tuple[int, int]


class EdgeMode(IntEnum):
    FREE = 0
    OWN_SIDE = 1
    OPPOSITE_SIDE = 2
    CENTRE = 3
    PROPORTIONAL = 4


def anchor(rect: Rect, edges: tuple[int, ...], described_parent: Size, parent: Size) -> Rect:
    """Always pass the described rect, never an earlier result: centring loses a pixel of an odd size."""
    x, width = _anchor_span(rect[0], rect[2], edges[0], edges[2], described_parent[0], parent[0])
    y, height = _anchor_span(rect[1], rect[3], edges[1], edges[3], described_parent[1], parent[1])
    return x, y, width, height


def _anchor_span(start: int, size: int, near: int, far: int, described: int, actual: int) -> tuple[int, int]:
    end = start + size - 1
    if near == EdgeMode.OPPOSITE_SIDE:
        start += actual - described
    elif near == EdgeMode.CENTRE:
        start = _half(actual) - _half(size)
    elif near == EdgeMode.PROPORTIONAL:
        start = _scaled(start, described, actual)
    if far == EdgeMode.OWN_SIDE:
        end += actual - described
    elif far == EdgeMode.CENTRE:
        end = _half(actual) + _half(size) - 1
    elif far == EdgeMode.PROPORTIONAL:
        end = _scaled(end, described, actual)
    return start, end - start + 1


def _half(value: int) -> int:
    return int(value / 2)


def _scaled(edge: int, described: int, actual: int) -> int:
    # Retail keeps the ratio in a float32, so 800 to 1024 takes 100 to 127, not 128.
    return int(edge * array("f", [actual / described])[0]) if described else edge
