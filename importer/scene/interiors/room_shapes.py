"""What rooms need of an Environment, as plain tuples.

The garbage collector stops visiting a plain tuple of numbers, but never a named one, and a town's Environments hold
tens of thousands of those.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from importer.records.bsp import BspNode
from importer.records.environment import CellStruct, Environment
from importer.records.mesh import Polygon, Vertex
from importer.scene.vectors import Vec3


class RoomShape(NamedTuple):
    #: The fields of each Vertex and Polygon.
    vertices: dict[int, tuple[Any, ...]]
    polygons: dict[int, tuple[Any, ...]]
    physics_polygons: dict[int, tuple[Any, ...]]
    portal_polygon_ids: tuple[int, ...]
    #: The normal and offset of each plane of its convex hull.
    planes: tuple[tuple[Vec3, float], ...]

    def unpacked(self) -> CellStruct:
        """Without its BSP trees."""
        return CellStruct(
            {key: Vertex._make(fields) for key, fields in self.vertices.items()},
            {key: Polygon._make(fields) for key, fields in self.polygons.items()},
            self.portal_polygon_ids,
            physics_polygons={key: Polygon._make(fields) for key, fields in self.physics_polygons.items()},
        )


class RoomShapes(dict[int, RoomShape]):
    """Those of one Environment, by number."""

    def __init__(self, environment: Environment) -> None:
        for number, cell in environment.cells.items():
            self[number] = RoomShape(
                _plain(cell.vertices),
                _plain(cell.polygons),
                _plain(cell.physics_polygons),
                tuple(cell.portal_polygon_ids),
                tuple(_planes(cell.cell_bsp)),
            )


def _plain(items: dict[int, Vertex] | dict[int, Polygon]) -> dict[int, tuple[Any, ...]]:
    return dict(zip(items, map(tuple, items.values()), strict=True))


def _planes(node: BspNode | None) -> Iterator[tuple[Vec3, float]]:
    while node and node.plane:
        yield node.plane.normal, node.plane.d
        node = node.positive
