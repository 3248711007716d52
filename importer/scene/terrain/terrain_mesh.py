"""A landblock's terrain as arrays, for drawing. Cells are numbered `8 * column + row`."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from importer.scene.coordinates import CELL_SIZE, CELLS_PER_SIDE
from importer.scene.terrain.terrain import CELL_TRIANGLES, CORNER_STEPS, VERTICES_PER_SIDE, Terrain


@cache
def cell_corners() -> NDArray[np.intp]:
    """Shape (64, 4): the vertices at each cell's SW, SE, NE and NW."""
    column, row = np.divmod(np.arange(CELLS_PER_SIDE**2), CELLS_PER_SIDE)
    corners: NDArray[np.intp] = (VERTICES_PER_SIDE * column + row)[:, None] + CORNER_STEPS
    return corners


def cell_triangles(terrain: Terrain) -> NDArray[np.intp]:
    """Shape (64, 2, 3): which of its cell's corners each triangle joins."""
    return np.array([CELL_TRIANGLES[False], CELL_TRIANGLES[True]])[np.array(terrain.cuts, np.intp)]


def vertex_normals(terrain: Terrain) -> NDArray[np.float64]:
    """Shape (81, 3). As in retail, neighbouring blocks have no say, so light may change at a block's edge."""
    column, row = np.divmod(np.arange(VERTICES_PER_SIDE**2), VERTICES_PER_SIDE)
    points = np.column_stack([column * CELL_SIZE, row * CELL_SIZE, terrain.heights])
    triangles = np.take_along_axis(cell_corners(), cell_triangles(terrain).reshape(-1, 6), axis=1).reshape(-1, 3)
    a, b, c = points[triangles.T]
    faces = np.cross(b - a, c - a)
    normals = np.zeros_like(points)
    np.add.at(normals, triangles, (faces / np.linalg.norm(faces, axis=1, keepdims=True))[:, None])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return normals
