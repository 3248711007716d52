"""The three kinds of BSP tree: what a mover hits, what is inside a cell, and what is drawn first."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from importer.records.bsp import BspNode, PortalPolygon, branch, leaf
from importer.records.geometry import Plane
from importer.scene.bsp.convex import (
    Outline,
    bounding_sphere,
    centre,
    height_above,
    lies_in,
    plane_of,
    split,
)
from importer.scene.vectors import dot

_CANDIDATES = 5


class _PolygonFragment(NamedTuple):
    """What is left of a polygon in one branch. Once its plane has split space, it only looks for its leaves."""

    polygon_id: int
    outline: Outline
    plane: Plane
    spent: bool = False


def physics_tree(polygons: Mapping[int, Outline], openings: Sequence[Plane] = ()) -> BspNode:
    """A solid-leaf tree: each leaf lists the polygons that touch it, and those behind every face are solid.

    What lies behind one of a cell's `openings` belongs to a neighbour, and so is never solid.
    """
    leaf_indices = count()

    def grow(pieces: list[_PolygonFragment], solid: bool, ahead: Sequence[Plane]) -> BspNode:
        sphere = bounding_sphere([point for piece in pieces for point in piece.outline])
        fresh = [piece for piece in pieces if not piece.spent]
        if not fresh and not ahead:
            return leaf(next(leaf_indices), sorted({piece.polygon_id for piece in pieces}), sphere, solid)
        plane = ahead[0] if ahead else _most_even([(piece.plane, centre(piece.outline)) for piece in fresh])
        front, back = _divide(pieces, plane)
        if ahead:
            back = [piece._replace(spent=True) for piece in back]
        return branch(plane, grow(front, False, ahead[1:]), grow(back, not ahead, ()), sphere)

    return grow(
        [_PolygonFragment(number, outline, plane_of(outline)) for number, outline in polygons.items()], False, openings
    )


def cell_tree(walls: Sequence[Plane]) -> BspNode:
    """A chain of inward planes: a point is in the cell when it is behind none."""
    node = leaf(0)
    for plane in walls:
        node = branch(plane, node, None)
    return node


def drawing_tree(polygons: Mapping[int, Outline], portals: Mapping[int, int]) -> BspNode:
    """Each node holds the polygons in its plane. `portals` gives the portal index of those that are openings.

    A polygon that straddles a plane goes, uncut, to the side of its centre.
    """
    marks = {number: (plane_of(outline), centre(outline)) for number, outline in polygons.items()}

    def grow(numbers: list[int]) -> BspNode | None:
        if not numbers:
            return None
        plane = _most_even([marks[number] for number in numbers])
        here: list[int] = []
        front: list[int] = []
        back: list[int] = []
        for number in numbers:
            height = height_above(plane, marks[number][1])
            (here if abs(height) < 1e-3 or marks[number][0] == plane else front if height > 0 else back).append(number)
        sphere = bounding_sphere([point for number in numbers for point in polygons[number]])
        if openings := [PortalPolygon(number, portals[number]) for number in here if number in portals]:
            ahead, behind = grow(front) or leaf(0), grow(back) or leaf(0)
            return BspNode("PORT", plane, ahead, behind, sphere, tuple(here), tuple(openings))
        return branch(plane, grow(front), grow(back), sphere, here)

    return grow(list(polygons)) or leaf(0)


def _most_even(marks: Sequence[tuple[Plane, tuple[float, float, float]]]) -> Plane:
    """Of a few of the planes, the one that best halves the points."""
    points = [point for _, point in marks[:: len(marks) // 24 + 1]]
    planes = [plane for plane, _ in marks[:: len(marks) // _CANDIDATES + 1]]
    return min(planes, key=lambda plane: abs(sum(1 if height_above(plane, p) > 1e-3 else -1 for p in points)))


def _divide(pieces: list[_PolygonFragment], plane: Plane) -> tuple[list[_PolygonFragment], list[_PolygonFragment]]:
    front, back = [], []
    for piece in pieces:
        if piece.plane == plane or lies_in(plane, piece.outline):
            if dot(piece.plane.normal, plane.normal) > 0:
                back.append(piece._replace(spent=True))
            else:
                front.append(piece)
            continue
        ahead, behind = split(piece.outline, plane)
        if ahead:
            front.append(piece._replace(outline=ahead))
        if behind:
            back.append(piece._replace(outline=behind))
    return front, back
