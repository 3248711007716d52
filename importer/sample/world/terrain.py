"""The terrain: the town's terrace, the lower town, the lake, and the woods and mountains around them.

Places are in metres from the south-west corner of the town's landblock.
"""

import math
from collections.abc import Collection
from functools import cache
from itertools import pairwise, product

from importer.records.cell import LandBlock
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.paint import Pixels, noise
from importer.sample.world.region import HEIGHTS, SceneSlot, TerrainTypeId

TOWN = 0xA9B4
UPPER_TOWN, LOWER_TOWN = 94.0, 66.0
_LAKE_LEVEL = 62.0
BLOCKS_AROUND = 5
#: Each runs straight or diagonally from vertex to vertex.
ROADS = (
    [(-96, -96), (-24, -96), (96, 24), (96, 120), (120, 120), (120, 168)],
    [(96, 24), (192, 24), (240, -24)],
    [(96, 120), (48, 120), (24, 144), (-72, 144)],
    [(120, 120), (144, 120)],
)
#: The x, y, height and radius of each.
_MOUNTAINS = (
    (1080, 1040, 400, 230), (215, 640, 160, 135), (20, 610, 85, 140), (470, 600, 95, 150), (-420, 260, 70, 190),
    (200, -520, 60, 220),
)  # fmt: skip


def add_land(library: Library, built_on: Collection[int]) -> None:
    reach = range(-BLOCKS_AROUND, BLOCKS_AROUND + 1)
    for east, north in product(reach, reach):
        block = TOWN + (east << 8) + north
        places = [(192 * east + 24 * x, 192 * north + 24 * y) for x, y in product(range(9), range(9))]
        heights = bytes(_height_byte(x, y) for x, y in places)
        library.add(
            LandBlock(block << 16 | 0xFFFF, [_terrain_word(x, y) for x, y in places], heights, block in built_on)
        )


@cache
def _field(seed: int, blotches: int) -> Pixels:
    return noise(128, seed, blotches)


def _wobble(seed: int, blotches: int, x: int, y: int) -> float:
    return float(_field(seed, blotches)[x // 24 % 128, y // 24 % 128])


def _out_of_town(x: int, y: int) -> float:
    return math.hypot(max(24 - x, 0, x - 192), max(-24 - y, 0, y - 168))


def _from_lake(x: int, y: int) -> float:
    """Below 1 in the water. The lake is wide enough to fill one whole landblock."""
    return math.hypot((x - 250) / 235, (y - 300) / 145)


@cache
def elevation(x: int, y: int) -> float:
    # East of the road the terrace ends in a cliff too steep to walk.
    brink = 96 if x >= 144 else 72
    terrace = UPPER_TOWN + (LOWER_TOWN - UPPER_TOWN) * min(max((y - brink) / (120 - brink), 0), 1)
    wild = min(_out_of_town(x, y) / 220, 1)
    peaks = sum(top * math.exp(-((math.hypot(x - px, y - py) / radius) ** 1.7)) for px, py, top, radius in _MOUNTAINS)
    height = terrace + wild * (16 + 11 * _wobble(1, 7, x, y) + peaks * (1 + 0.1 * _wobble(2, 16, x, y)))
    if not _out_of_town(x, y):
        return height
    return _LAKE_LEVEL + max(height - _LAKE_LEVEL, 2) * min(max((_from_lake(x, y) - 1.1) / 0.9, 0), 1)


@cache
def _height_byte(x: int, y: int) -> int:
    height = elevation(x, y)
    return round(height / 2) if height < 400 else min(range(200, 256), key=lambda byte: abs(HEIGHTS[byte] - height))


@cache
def _road_vertices() -> set[tuple[int, int]]:
    vertices = set()
    for (x0, y0), (x1, y1) in (leg for road in ROADS for leg in pairwise(road)):
        count = max(abs(x1 - x0), abs(y1 - y0)) // 24
        vertices |= {(x0 + (x1 - x0) * index // count, y0 + (y1 - y0) * index // count) for index in range(count + 1)}
    return vertices


def _terrain_word(x: int, y: int) -> int:
    ground, growth = cover(x, y)
    return growth << 11 | ground << 2 | ((x, y) in _road_vertices())


def cover(x: int, y: int) -> tuple[TerrainTypeId, SceneSlot]:
    height, lake, woods = elevation(x, y), _from_lake(x, y), _wobble(3, 12, x, y)
    fall = max(abs(elevation(x + dx, y + dy) - height) for dx, dy in ((24, 0), (0, 24), (-24, 0), (0, -24)))
    if lake < 1.02 and _out_of_town(x, y):
        return TerrainTypeId.DEEP_WATER if lake < 0.85 else TerrainTypeId.SHALLOWS, SceneSlot.SHORE
    if lake < 1.12 and _out_of_town(x, y):
        return TerrainTypeId.SAND, SceneSlot.SHORE
    if height > 200 + 8 * woods:
        return TerrainTypeId.SNOW, SceneSlot.NOTHING
    if fall > (34 if _out_of_town(x, y) else 26) or height > 185 + 8 * woods:
        return TerrainTypeId.ROCK, SceneSlot.NOTHING
    if not _out_of_town(x, y):
        return _GARDENS.get((x, y), TerrainTypeId.GRASS), SceneSlot.NOTHING
    if height > 125:
        return TerrainTypeId.FOREST_FLOOR, SceneSlot.FIRS if woods > 0 else SceneSlot.NOTHING
    if woods > 0.35 or (_out_of_town(x, y) < 50 and y < 100):
        return TerrainTypeId.LUSH_GRASS, SceneSlot.WOOD
    return TerrainTypeId.MEADOW if woods < -0.7 else TerrainTypeId.GRASS, SceneSlot.PASTURE


_GARDENS = {
    (120, 0): TerrainTypeId.DIRT,
    (144, 0): TerrainTypeId.MEADOW,
    (144, 24): TerrainTypeId.LUSH_GRASS,
    (72, 24): TerrainTypeId.LUSH_GRASS,
    (72, 72): TerrainTypeId.MEADOW,
    (48, 72): TerrainTypeId.MEADOW,
    (72, 144): TerrainTypeId.DIRT,
    (96, 168): TerrainTypeId.MEADOW,
}
