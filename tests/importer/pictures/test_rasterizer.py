"""The software renderer, on scenes whose pixels can be worked out by hand."""

from random import Random

import numpy as np
import pytest
from PIL import Image

from importer.errors import AcdreamError
from importer.missing import listing_missing
from importer.pictures.rasterizer import Framing, project, rasterize
from importer.pictures.records import PICTURED, thumbnail
from importer.records.setup import Setup
from importer.records.surface import SurfaceFlags
from importer.scene import vectors
from importer.scene.assembly import MeshAssembler, PlacedModel
from importer.toolkit.lookup import select
from tests.support.world.absurd_values import AbsurdDats
from tests.support.world.toy_world import BLACK, BLUE, GREEN, RED, WHITE, ToyWorld


def look_north(toy, folder, *cards, heading=0, rotation=vectors.IDENTITY):
    """Each card is a surface and its distance. The picture is 4 m across, and a card 2 m."""
    meshes = [(toy.card(surface), distance) for surface, distance in cards]
    with toy.open(folder) as dats:
        assembler = MeshAssembler(dats)
        models = [PlacedModel("", assembler.parts(Setup(0, [mesh])), (0, y, 0), rotation) for mesh, y in meshes]
        return rasterize(project(models, heading, 0), Framing(0, 0, 0.1), (40, 40), BLACK).convert("RGB")


def test_a_texture_is_upright_and_covers_just_its_pixels(tmp_path):
    toy, paint = ToyWorld(), Image.new("RGBA", (64, 64), RED)
    paint.paste(GREEN, (32, 0, 64, 32))
    picture = look_north(toy, tmp_path, (toy.surface(paint), 0))
    assert picture.getbbox() == (10, 10, 30, 30)
    assert [picture.getpixel(at) for at in ((25, 15), (15, 15), (25, 25))] == [GREEN, RED, RED]


def test_the_back_of_a_polygon_is_not_drawn(tmp_path):
    toy = ToyWorld()
    assert look_north(toy, tmp_path, (toy.surface(RED), 0), heading=180).getbbox() is None


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("paint", "flags", "expected"),
    [
        ((255, 0, 0, 0), 0, RED),
        ((255, 0, 0, 100), SurfaceFlags.CLIP_MAP, BLUE),
        ((255, 0, 0, 255), SurfaceFlags.CLIP_MAP, RED),
        ((255, 0, 0, 51), SurfaceFlags.ALPHA, (51, 0, 204)),
        ((255, 0, 0, 51), SurfaceFlags.INVERSE_ALPHA, (204, 0, 51)),
        ((200, 0, 0, 0), SurfaceFlags.ADDITIVE, (200, 0, 255)),
        ((200, 0, 0, 51), SurfaceFlags.ADDITIVE | SurfaceFlags.ALPHA, (40, 0, 255)),
    ],
)
def test_each_way_of_blending_in_either_order(tmp_path, paint, flags, expected, step):
    toy = ToyWorld()
    cards = [(toy.surface(paint, flags), 1), (toy.surface(BLUE), 2), (toy.surface(GREEN, SurfaceFlags.ADDITIVE), 3)]
    assert look_north(toy, tmp_path, *cards[::step]).getpixel((20, 20)) == pytest.approx(expected, abs=1)


def test_see_through_layers_blend_far_to_near(tmp_path):
    toy = ToyWorld()
    near, far = (toy.surface((*colour, 128), SurfaceFlags.ALPHA) for colour in (RED, GREEN))
    assert look_north(toy, tmp_path, (near, 1), (far, 2)).getpixel((20, 20)) == pytest.approx((128, 64, 0), abs=1)


@pytest.mark.parametrize("seed", range(5))
def test_triangles_that_share_an_edge_neither_overlap_nor_gape(tmp_path, seed):
    toy, turn = ToyWorld(), vectors.about_axis(vectors.FORWARD, Random(seed).uniform(0, 6))
    card = toy.surface((*WHITE, 100), SurfaceFlags.ALPHA), 0
    pixels = np.asarray(look_north(toy, tmp_path, card, rotation=turn))[..., 0]
    assert pixels.max() == pixels[15:25, 15:25].min() == 100
    assert pixels.sum() / 100 == pytest.approx(400, rel=0.01)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(2))
def test_senseless_numbers_give_a_picture_or_a_plain_error(seed):
    dice, drawn = Random(seed), 0
    with AbsurdDats(seed, 0.4) as dats, listing_missing():
        for type_name in sorted(PICTURED - {"LayoutDesc", "RenderTexture", "LandBlockInfo"}):
            for stored in dice.sample(list(select(None, type_name, None).records(dats)), 2):
                try:
                    picture = thumbnail(dats, stored, 32)
                except AcdreamError:
                    continue
                drawn += picture is not None and max(picture.size) <= 32
    assert drawn > 14
