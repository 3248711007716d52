"""Which textures and masks make up the ground of a land cell.

Corners go SW, SE, NE, NW. A *shape* is a set of corners, as the bits 1, 2, 4 and 8.
"""

from collections.abc import Sequence
from typing import NamedTuple

from importer.records.region import AlphaMap, TextureMerge
from importer.scene.terrain.terrain import unit_hash

ROAD = 32
#: Three other terrain types and two stretches of road.
MOST_LAYERS = 5

_ALL_CORNERS = 15
_SINGLE_CORNERS = (1, 2, 4, 8)
_BENDS = {7: [3, 6], 11: [9, 3], 13: [9, 12], 14: [6, 12]}


class TerrainLayer(NamedTuple):
    """A texture that shows where its mask is black."""

    terrain_type: int
    mask_texture_id: int
    #: Each turn samples the mask at (1 - v, u).
    turns: int


def cell_code(types: Sequence[int], roads: Sequence[int]) -> int:
    r1, r2, r3, r4 = roads
    t1, t2, t3, t4 = types
    return 1 << 28 | r1 << 26 | r2 << 24 | r3 << 22 | r4 << 20 | t1 << 15 | t2 << 10 | t3 << 5 | t4


def terrain_shapes(code: int) -> tuple[int, list[tuple[int, int]]]:
    """The type that lies beneath, and the (type, shape) of each one laid over it."""
    types = [code >> shift & 31 for shift in (15, 10, 5, 0)]
    base = next((kind for kind in types if types.count(kind) > 1), types[0])
    overlays: list[tuple[int, int]] = []
    for kind, bit in zip(types, _SINGLE_CORNERS, strict=True):
        if overlays and overlays[-1] == (kind, bit >> 1):
            overlays[-1] = kind, bit | bit >> 1
        elif kind != base:
            overlays.append((kind, bit))
    return base, overlays


def road_shapes(code: int) -> list[int]:
    shape = sum(bit for bit, shift in zip(_SINGLE_CORNERS, (26, 24, 22, 20), strict=True) if code >> shift & 3)
    return _BENDS.get(shape, [shape] if shape else [])


def mask_choice(code: int, count: int) -> int:
    return int(unit_hash(1379576222 * code - 1372186442) * count)


def ground_layers(code: int, merge: TextureMerge) -> tuple[int, list[TerrainLayer]]:
    """The base type and what is blended over it, in order. A shape that no mask fits is left out."""
    roads = road_shapes(code)
    if roads == [_ALL_CORNERS]:
        return ROAD, []
    base, overlays = terrain_shapes(code)
    layers = []
    for kind, shape in overlays:
        masks = merge.corner_maps if shape in _SINGLE_CORNERS else merge.side_maps
        first = mask_choice(code, len(masks))
        layers.append(_fit(kind, shape, masks[first : first + 1]))
    first = mask_choice(code, len(merge.road_maps))
    layers += [_fit(ROAD, shape, merge.road_maps[first:] + merge.road_maps[:first]) for shape in roads]
    return base, [layer for layer in layers if layer]


def _fit(terrain_type: int, shape: int, masks: Sequence[AlphaMap]) -> TerrainLayer | None:
    for mask in masks:
        for turns in range(4):
            if (mask.code << turns | mask.code >> 4 - turns) & _ALL_CORNERS == shape:
                return TerrainLayer(terrain_type, mask.texture_id, turns)
    return None
