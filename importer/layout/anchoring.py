"""Where a child's edges go when its parent is not the size that it was described for."""

from array import array
from enum import IntEnum

Rect = tuple[int, int, int, int]
"""x, y, width and height, relative to the parent."""
Size = tuple[int, int]
_FARTHEST = 2**31 - 1


class EdgeMode(IntEnum):
    FREE = 0
    OWN_SIDE = 1
    OPPOSITE_SIDE = 2
    CENTRE = 3
    PROPORTIONAL = 4


def anchor(rect: Rect, edges: tuple[int, ...], described_parent: Size, parent: Size) -> Rect:
    """Always pass the described rect, never an earlier result: centring loses a pixel of an odd size."""
    # Retail keeps the ratio of widths in a float32, so 800 to 1024 takes 100 to 127, not 128.
    x, width = _anchor_span(rect[0], rect[2], edges[0], edges[2], described_parent[0], parent[0], "f")
    y, height = _anchor_span(rect[1], rect[3], edges[1], edges[3], described_parent[1], parent[1], "d")
    return x, y, width, height


def _anchor_span(
    start: int, size: int, near: int, far: int, described: int, actual: int, precision: str
) -> tuple[int, int]:
    end = start + size - 1
    if near == EdgeMode.OPPOSITE_SIDE:
        start += actual - described
    elif near == EdgeMode.CENTRE:
        start = _half(actual) - _half(size)
    elif near == EdgeMode.PROPORTIONAL:
        start = _scaled(start, described, actual, precision)
    if far == EdgeMode.OWN_SIDE:
        end += actual - described
    elif far == EdgeMode.CENTRE:
        end = _half(actual) + _half(size) - 1
    elif far == EdgeMode.PROPORTIONAL:
        end = _scaled(end, described, actual, precision)
    return start, end - start + 1


def _half(value: int) -> int:
    return int(value / 2)


def _scaled(edge: int, described: int, actual: int, precision: str) -> int:
    ratio = array(precision, [actual / described])[0] if described else 0
    # Nested proportional edges multiply, and would otherwise outgrow a float.
    return max(-_FARTHEST, min(int(edge * ratio), _FARTHEST))
