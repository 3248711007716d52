import json
from itertools import product
from random import Random

import numpy as np
import pytest

from importer.dat import open_dats
from importer.missing import listing_missing
from importer.pictures.floor_plan import FloorPlan
from importer.pictures.relief import ABSENT, NO_LAND, SHADES, read_vertices, shades
from importer.pictures.world_map import WORLD_SIDE, DerethMap, MapArea
from importer.records.cell import LandBlock
from importer.records.region import Region, TerrainTexture
from importer.scene.terrain.landscape import Landscape
from tests.support.dats.copies import modified_copy
from tests.support.world.toy_world import BLOCK, BLUE, GREEN, RED, YELLOW, ToyWorld

WORLD = range(255)


def test_every_vertex_is_where_ace_reads_it(conformance, conformance_dir):
    """The conformance set's neighbours disagree at their edges, so a block's far edges count only where it has none."""
    world = read_vertices(conformance, WORLD, WORLD)
    files = {int(path.stem[:4], 16): path for path in (conformance_dir / "expected/cell").glob("????FFFF.json")}
    assert sorted(world.blocks) == sorted(files)
    covered = np.zeros((2041, 2041), bool)
    for block, path in files.items():
        ace = json.loads(path.read_text("utf-8"))
        for x, y in product(range(9), repeat=2):
            at = 2040 - 8 * (block & 0xFF) - y, 8 * (block >> 8) + x
            covered[at] = True
            if max(x, y) < 8 or not {block + 1, block + 256, block + 257, block - 255, block + 255} & files.keys():
                word = ace["Terrain"][9 * x + y]
                expected = word >> 2 & 31, bool(word & 3), ace["Height"][9 * x + y]
                assert (world.kinds[at], world.roads[at], world.heights[at]) == expected
    assert np.array_equal(world.kinds != ABSENT, covered)


def test_a_few_blocks_read_as_they_do_in_bulk(sample):
    world, few = read_vertices(sample, WORLD, WORLD), read_vertices(sample, range(0xA8, 0xAB), range(0xB3, 0xB5))
    part = np.s_[2040 - 8 * 0xB5 : 2041 - 8 * 0xB3, 8 * 0xA8 : 8 * 0xAB + 1]
    assert all(np.array_equal(whole[part], own) for whole, own in zip(world[:3], few[:3], strict=True))


def test_empty_landblocks_are_normal_and_damaged_ones_are_listed(conformance_dir, tmp_path):
    folder = modified_copy(conformance_dir, tmp_path / "dats", cell={0xA9B4FFFF: b"short", 0xA8B4FFFF: b""})
    with open_dats(folder) as dats, listing_missing() as missing:
        blocks = read_vertices(dats, WORLD, WORLD).blocks
    assert (len(blocks), list(missing)) == (10, [0xA9B4FFFF])


@pytest.mark.parametrize(("east", "north", "is_lit"), [(1, 0, True), (-1, 0, False), (0, -1, True), (0, 1, False)])
def test_light_comes_from_the_north_west(tmp_path, east, north, is_lit):
    toy, heights = ToyWorld(), bytes(50 + 3 * (east * x + north * y) for x in range(9) for y in range(9))
    toy.cell[0xFFFF] = LandBlock(0xFFFF, heights=heights)
    with toy.open(tmp_path) as dats:
        assert (shades(read_vertices(dats, range(1), range(1)), Region())[4, 4] > SHADES // 2) == is_lit


@pytest.fixture(scope="module")
def island(tmp_path_factory):
    """A green block with a house, a red one to its north and a blue one to its east."""
    toy = ToyWorld()
    toy.region.texture_merge.textures += [TerrainTexture(1, toy.texture(RED)), TerrainTexture(2, toy.texture(BLUE))]
    toy.land(BLOCK + 1, (1 << 2,) * 81)
    toy.land(BLOCK + 256, (2 << 2,) * 81)
    with toy.open(tmp_path_factory.mktemp("island")) as dats:
        yield dats


def test_tiles_agree_on_where_things_are_at_every_zoom(island):
    world, (x, y) = DerethMap(island), (0x10 * 192 + 140, 0x20 * 192 + 140)

    def colour(zoom, east, north):
        column, row = (int(metres / WORLD_SIDE * (128 << zoom)) for metres in (east, WORLD_SIDE - north))
        return world.tile(zoom, column // 128, row // 128, 128).getpixel((column % 128, row % 128))

    for zoom in 4, 6, 8, 11:
        assert [np.argmax(colour(zoom, *at)) for at in ((x, y + 192), (x, y), (x + 192, y))] == [0, 1, 2]
        assert colour(zoom, x - 400, y) == NO_LAND
    assert colour(4, x - 45, y - 45) == GREEN
    assert colour(9, x - 45, y - 45) == YELLOW


def test_roads_are_painted_where_the_game_has_them(sample):
    """`on_road` follows ACE, and owes nothing to the masks that paint the road, which must be turned to fit it."""
    area, terrain = MapArea.around_block(0xA9B4, 0, (192, 192)), Landscape(sample).block(0xA9B4).terrain
    picture, dice = DerethMap(sample).draw(area), Random(1)
    points = [(dice.randrange(192), dice.randrange(192)) for _ in range(4000)]
    middle = [(x, y) for x, y in points if all(terrain.on_road(x + a, y + b) for a, b in product((-1, 2), repeat=2))]
    paved = [picture.getpixel((x, 191 - y)) for x, y in middle]
    assert len(paved) > 150
    assert sum(red > green for red, green, _ in paved) > 0.75 * len(paved)


def test_a_plan_has_each_cell_where_ace_reads_it(conformance, conformance_dir):
    plan = FloorPlan(conformance, 0x01D9)
    area, picture = plan.area(), plan.draw(labelled=False)
    files = list((conformance_dir / "expected/cell").glob("01D90*.json"))
    assert len(plan.rooms) == len(files)
    for path in files:
        origin = json.loads(path.read_text("utf-8"))["Position"]["Origin"]
        assert picture.getpixel(area.pixel(origin["X"] + 1, origin["Y"] + 1)) != picture.getpixel((0, 0))


def test_leaving_out_the_upper_floors_uncovers_the_cellar(island):
    assert [room.cell & 0xFFFF for room in FloorPlan(island, BLOCK).rooms] == [0x101, 0x100]
    assert [room.cell & 0xFFFF for room in FloorPlan(island, BLOCK, below=9).rooms] == [0x101]
