"""Terrain, scenery and texture merging. The tables are what ACE's and ACViewer's own methods give."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.records.cell import LandBlock
from importer.records.geometry import CylSphere
from importer.records.region import SceneType, TerrainType
from importer.records.scenery import Scene, SceneObject
from importer.scene import vectors
from importer.scene.interiors.rooms import polygon_normal
from importer.scene.terrain import ground_layers
from importer.scene.terrain.landscape import Landscape
from importer.scene.terrain.scenery import SceneryHash, scene_hash
from importer.scene.terrain.terrain import Terrain
from tests.support.world.toy_world import BLOCK, ToyWorld

WATER = 16 << 2
METRES = st.floats(0, 191.99)


def terrain(block=0xA9B4, heights=bytes(81), words=(0,) * 81):
    return Terrain(block, LandBlock(0, words, bytes(heights)), range(256))


@pytest.mark.parametrize(
    ("block", "mask"), [(0, 0x7326242DA9AAAAAD), (0xA9B4, 0xDBC9CCC7C3E0FCFF), (0xFEFE, 0x6C99E71CC13F00F8)]
)
def test_diagonals(block, mask):
    assert sum(cut << bit for bit, cut in enumerate(terrain(block).cuts)) == mask


@pytest.mark.parametrize(
    ("column", "expected", "normal_z"),
    [(0, [20, 21.25, 17.5, 30, 38.3333], 0.6046), (1, [13.5, 18, 14.25, 17, 34], 0.9123)],
)
def test_heights(column, expected, normal_z):
    corners = {0: 10, 9: 20, 10: 50, 1: 14}
    ground = terrain(heights=[corners.get(vertex - 9 * column, 0) for vertex in range(81)])
    points = (6, 6), (18, 3), (3, 18), (12, 12), (20, 16)
    assert [ground.height_at(x + 24 * column, y) for x, y in points] == pytest.approx(expected, abs=1e-4)
    assert ground.normal_at(18 + 24 * column, 3)[2] == pytest.approx(normal_z, abs=1e-4)


@given(st.binary(min_size=81, max_size=81), METRES, METRES)
def test_the_ground_under_a_point_is_one_of_its_cells_triangles(heights, x, y):
    ground = terrain(heights=heights)
    point, normal = (x, y, ground.height_at(x, y)), ground.normal_at(x, y)
    assert any(
        polygon_normal(corners) == pytest.approx(normal)
        and abs(vectors.dot(normal, vectors.subtract(point, corners[0]))) < 1e-6
        for corners in ground.cell_triangles(int(x // 24), int(y // 24))
    )


def test_water_depths():
    ground = terrain(words=[WATER if vertex < 18 else 0 for vertex in range(81)])
    assert [ground.water_depth(x, 5) for x in (10, 30, 40, 50)] == [0.9, 0.45, 0.1, 0.0]
    assert not ground.all_water and terrain(words=[WATER] * 81).all_water


@pytest.mark.parametrize(
    ("corners", "on", "off"),
    [
        ((0,), (2, 2), (3, 3)),
        ((0, 9), (12, 4), (12, 6)),
        ((0, 10), (12, 15), (12, 18)),
        ((1, 9, 10), (20, 12), (12, 12)),
    ],
)
def test_roads(corners, on, off):
    ground = terrain(words=[int(vertex in corners) for vertex in range(81)])
    assert ground.on_road(*on) and not ground.on_road(*off)


@pytest.mark.parametrize(
    ("where", "hashed", "presence", "offset", "scale", "heading"),
    [
        ((0, 0, 0), 0x7F8CDA01, 0.956417, (1.5090, -3.6602), 0.9040, 285.793),
        ((1352, 1440, 0), 0x4B261039, 0.089296, (-1.5683, -0.2801), 1.4038, 154.640),
        ((1352, 1440, 1), 0x4B261039, 0.357604, (-3.5484, -2.1636), 0.8038, 251.231),
        ((1353, 1440, 0), 0x145F0F1C, 0.636666, (-2.4283, 7.0085), 1.0001, 252.507),
        ((1360, 1448, 0), 0x127E7209, 0.711123, (0.8842, 5.5897), 0.8945, 355.610),
    ],
)
def test_scenery_rolls(where, hashed, presence, offset, scale, heading):
    item = SceneObject(1, displace_x=7.38, displace_y=7.02, min_scale=0.7, max_scale=1.5, max_rotation=360)
    dice = SceneryHash(*where)
    assert scene_hash(*where[:2]) == hashed
    assert dice.presence() == pytest.approx(presence, abs=1e-6)
    assert (*dice.offset(item), dice.scale(item)) == pytest.approx((*offset, scale), abs=1e-4)
    assert dice.heading(item) == pytest.approx(heading, abs=1e-3)


def test_scenery_keeps_off_roads_buildings_edges_and_the_wrong_slopes(tmp_path):
    toy = ToyWorld()
    tree = toy.setup(cyl_spheres=[CylSphere(radius=1.0, height=5.0)])
    never = [
        SceneObject(0),
        SceneObject(tree, weenie=1),
        SceneObject(tree, frequency=0),
        SceneObject(tree, max_slope=0.9),
    ]
    scene = toy.add(0x12, lambda n: Scene(n, [SceneObject(tree, displace_x=-3), *never]))
    toy.region.terrain_types, toy.region.scene_types = [TerrainType("", 0, [0])], [SceneType(-1, [scene])]
    toy.land(BLOCK, [int(vertex == 9 + 1) for vertex in range(81)])
    with toy.open(tmp_path) as dats:
        grown = [placed.origin for placed in Landscape(dats).block(BLOCK).scenery]
    inner_vertices = [(x * 24, y * 24, 10) for x in range(1, 8) for y in range(1, 8)]
    assert grown == [point for point in inner_vertices if point[:2] not in ((24, 24), (72, 72))]


@pytest.mark.parametrize(
    ("types", "roads", "code", "overlays", "road_shapes", "pick"),
    [
        ((1, 9, 9, 1), (0, 0, 0, 0), 0x1000A521, [(9, 6)], [], 3),
        ((1, 9, 1, 9), (1, 1, 1, 0), 0x1540A429, [(9, 2), (9, 8)], [3, 6], 3),
        ((1, 3, 9, 13), (0, 1, 0, 1), 0x11108D2D, [(3, 2), (9, 4), (13, 8)], [10], 2),
    ],
)
def test_texture_merging(types, roads, code, overlays, road_shapes, pick):
    assert ground_layers.cell_code(types, roads) == code
    assert ground_layers.terrain_shapes(code) == (1, overlays)
    assert ground_layers.road_shapes(code) == road_shapes
    assert ground_layers.mask_choice(code, 4) == pick
