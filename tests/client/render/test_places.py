"""Terrain, buildings, rooms and the sky, judged by their pixels."""

from dataclasses import replace

import pytest
from PIL import Image

from client.render import gl_objects, ground
from importer.records.cell import Static
from importer.records.geometry import Frame
from importer.records.image import PixelFormat
from importer.records.region import AlphaMap, TerrainTexture
from importer.records.setup import Light
from importer.records.sky import SkyObject, SkyReplacement
from importer.records.surface import SurfaceFlags
from importer.scene.camera import Camera
from importer.scene.lighting.daylight import game_time_at
from importer.scene.models.actor import Actor
from importer.scene.places import camera_at, locate
from importer.scene.terrain.ground_layers import ROAD
from importer.scene.terrain.landscape import Landscape
from tests.support.world.toy_world import (
    BLACK,
    BLOCK,
    BLUE,
    CELLAR,
    FULL_DAYLIGHT,
    GREEN,
    MAGENTA,
    OUTSIDE,
    RED,
    ROOM,
    SKY,
    WHITE,
    YELLOW,
    box_faces,
)

AT_THE_DOOR = Camera.looking_at(OUTSIDE, (95, 82, 12.5), (95, 95, 10))


def test_a_cellar_shows_through_the_door_although_terrain_runs_across_it(toy, screen_of):
    screen = screen_of(toy).show(AT_THE_DOOR)
    assert screen.at(95, 100, 12) == RED
    assert screen.at(95, 100, 9) == BLUE
    assert screen.at(95, 88, 10) == GREEN
    assert screen.count(MAGENTA) == 0, "portal polygons are never drawn"


def test_from_behind_there_is_only_the_shell(toy, screen_of):
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (85, 112, 15), (95, 95, 10)))
    assert screen.at(95, 100, 11.5) == YELLOW
    assert screen.count(RED) == screen.count(BLUE) == 0
    assert not screen.renderer.visibility.outer


def test_from_indoors_the_land_shows_only_through_the_door(toy, screen_of):
    screen = screen_of(toy).show(Camera.looking_at(ROOM, (95, 99, 12), (95, 90, 10), 90))
    assert screen.at(95, 80, 10) == GREEN
    assert screen.at(95, 90, 12.8) == SKY
    assert screen.at(95, 90, 8) == BLUE
    assert screen.at(100, 92, 12) == RED


def test_the_sky_shows_from_the_cellar_through_two_portals(toy, screen_of):
    screen = screen_of(toy).show(Camera.looking_at(CELLAR, (95, 99, 8), (95, 90, 11)))
    assert (screen.at(95, 90, 9), screen.at(95, 90, 11.5), screen.at(95, 92, 13)) == (BLUE, SKY, RED)


@pytest.mark.parametrize(("cell", "y"), [(OUTSIDE, 89.97), (OUTSIDE, 90.05), (ROOM, 90.01), (ROOM, 89.95)])
def test_nothing_blinks_as_the_eye_crosses_a_doorway_whichever_cell_it_claims(toy, screen_of, cell, y):
    screen = screen_of(toy)
    assert screen.show(Camera.looking_at(cell, (95, y, 12), (95, 100, 10))).at(95, 100, 9) == BLUE
    assert screen.show(Camera.looking_at(cell, (95, y, 12), (95, 80, 10))).at(95, 80, 10) == GREEN
    assert screen.count(BLACK) == 0


def test_a_far_doorway_is_dark_and_not_a_hole(toy, screen_of):
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (95, 10, 11.5), (95, 90, 11.5), 10))
    assert max(screen.at(95, 90, 11.5)) < 40
    assert not screen.renderer.visibility.doorways


def test_something_in_a_doorway_is_whole_from_both_sides(toy, screen_of):
    plank = toy.mesh(box_faces((-0.5, -2, 0), (0.5, 2, 0.3)), toy.surface(WHITE))
    screen = screen_of(toy)
    for camera in AT_THE_DOOR, Camera.looking_at(ROOM, (95, 96, 12.8), (95, 90, 10)):
        for cell in OUTSIDE, ROOM:
            screen.show(camera, [Actor(1, plank, cell=cell, origin=(95, 90, 10.5))])
            assert screen.at(95, 88.5, 10.8) == screen.at(95, 91.5, 10.8) == WHITE


def test_a_dungeon_is_lit_by_its_lamps_and_hides_rooms_that_overlap_it(toy, screen_of):
    wall, first = toy.surface(WHITE, luminosity=0.0), 0x00020100
    toy.room(first, (0, -40, -12), wall, flags=0, north=0x101)
    toy.room(first + 1, (0, -30, -12), wall, flags=0, south=0x100)
    toy.room(first + 2, (0, -36, -12), toy.surface(MAGENTA), flags=0)
    lamp = toy.setup(lights={0: Light(color=0xFFFF0000, falloff=8.0, cone_angle=-431602080.0)})
    toy.cell[first + 1].statics.append(Static(lamp, Frame((0, -27, -10))))
    screen = screen_of(toy).show(Camera.looking_at(first, (0, -44, -10.5), (0, -25, -10.5)))
    red, green, blue = screen.at(0, -25, -10.5)
    assert red > 240
    assert green == blue == pytest.approx(51, abs=3)
    assert screen.count(MAGENTA) == 0


def _mask(toy, black_box):
    picture = Image.new("L", (16, 16), 255)
    picture.paste(0, black_box)
    return toy.texture(picture, PixelFormat.LSCAPE_ALPHA)


def test_masks_are_turned_so_that_each_corner_shows_its_own_type(toy, screen_of):
    merge = toy.region.texture_merge
    colours = {0: GREEN, 1: RED, 2: BLUE, 3: WHITE, ROAD: YELLOW}
    merge.textures = [TerrainTexture(kind, toy.texture(colour)) for kind, colour in colours.items()]
    merge.corner_maps = [AlphaMap(8, _mask(toy, (0, 0, 8, 8)))]
    merge.side_maps = [AlphaMap(9, _mask(toy, (0, 0, 8, 16)))]
    merge.road_maps = [AlphaMap(8, _mask(toy, (0, 0, 3, 3))), AlphaMap(9, _mask(toy, (0, 0, 3, 16)))]
    kinds = {(1, 1): 1, (2, 1): 2, (2, 2): 3, (1, 3): 1, (2, 3): 1}
    roads = {(3, 1), (3, 2)}
    toy.land(BLOCK, [kinds.get(divmod(n, 9), 0) << 2 | (divmod(n, 9) in roads) for n in range(81)])
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (48, 47, 90), (48, 48, 10)))
    for (column, row), kind in kinds.items():
        for east, north in (7, 7), (-7, 7), (7, -7), (-7, -7):
            assert screen.at(column * 24 + east, row * 24 + north, 10) == colours[kind]
    assert screen.at(70, 36, 10) == screen.at(74, 36, 10) == YELLOW
    assert screen.at(82, 36, 10) == GREEN


@pytest.mark.parametrize("software", [True, False])
@pytest.mark.parametrize(("tiling", "stripes"), [(1, [RED, RED, WHITE, WHITE]), (2, [RED, WHITE, RED, WHITE])])
def test_a_texture_laid_over_another_keeps_its_own_tiling(toy, screen_of, monkeypatch, software, tiling, stripes):
    for module in gl_objects, ground:
        monkeypatch.setattr(module, "is_software", lambda: software)
    striped = Image.new("RGBA", (64, 64), WHITE)
    striped.paste(RED, (0, 0, 32, 64))
    merge = toy.region.texture_merge
    merge.textures = [TerrainTexture(0, toy.texture(GREEN), 1), TerrainTexture(1, toy.texture(striped), tiling)]
    merge.side_maps = [AlphaMap(9, _mask(toy, (0, 0, 8, 16)))]
    toy.land(BLOCK, [(n % 9 == 2) << 2 for n in range(81)])
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (36, 35, 45), (36, 36, 10)))
    assert [screen.at(x, 42, 10) for x in (27, 33, 39, 45)] == stripes
    assert screen.at(36, 30, 10) == GREEN


@pytest.mark.parametrize(("blocks_away", "eye_north"), [(1, 180), (2, 20)], ids=["near", "far"])
def test_a_blended_cell_is_drawn_although_a_nearer_block_has_none(toy, screen_of, blocks_away, eye_north):
    merge = toy.region.texture_merge
    merge.textures = [TerrainTexture(0, toy.texture(GREEN)), TerrainTexture(1, toy.texture(RED))]
    merge.side_maps = [AlphaMap(9, _mask(toy, (0, 0, 8, 16)))]
    toy.land(BLOCK + 1)
    toy.land(BLOCK + blocks_away, [(n % 9 == 2) << 2 for n in range(81)])
    south = 192 * blocks_away
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (36, eye_north, 200), (36, south, 10)))
    assert screen.at(36, south + 44, 10) == pytest.approx(RED, abs=130)  # in fog


def test_sky_layers_show_in_their_order_whichever_are_opaque(toy, screen_of):
    def layer(west, east, colour, flags=0):
        corners = [(west, 1000, 50), (east, 1000, 50), (east, 1000, 500), (west, 1000, 500)]
        return SkyObject(gfxobj_id=toy.mesh({"band": corners}, toy.surface(colour, flags)))

    toy.day.objects = [
        layer(-500, 500, RED),
        layer(-300, 500, BLUE, SurfaceFlags.ADDITIVE),
        layer(-100, 300, YELLOW),
        layer(100, 500, (0, 0, 0, 128), SurfaceFlags.ALPHA),
    ]
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (20, 20, 12), (20, 100, 12)))
    expected = {-400: RED, -200: MAGENTA, 0: YELLOW, 200: (127, 127, 0), 400: (127, 0, 127)}
    for x, colour in expected.items():
        assert screen.at(20 + x, 1020, 250) == pytest.approx(colour, abs=1)


def test_night_darkens_the_land_and_a_sky_object_keeps_its_hours(toy, screen_of):
    night = replace(FULL_DAYLIGHT, ambient_brightness=0.2, fog_color=0xFF000000)
    toy.day.keyframes = [night, replace(FULL_DAYLIGHT, begin=0.5)]
    far_north = {"disc": [(-200, 1000, 100), (200, 1000, 100), (200, 1000, 400), (-200, 1000, 400)]}
    toy.day.objects = [SkyObject(0.25, 0.75, gfxobj_id=toy.mesh(far_north, toy.surface(MAGENTA)))]
    screen, camera = screen_of(toy), Camera.looking_at(OUTSIDE, (20, 20, 12), (20, 100, 12))
    screen.now = game_time_at(toy.region.time, 0.5)
    assert (screen.show(camera).at(20, 30, 10), screen.at(20, 1020, 250)) == (GREEN, MAGENTA)
    screen.now = game_time_at(toy.region.time, 0.0)
    assert (screen.show(camera).at(20, 30, 10), screen.at(20, 1020, 250)) == ((0, 51, 0), BLACK)


def test_view_distance_moves_the_fog_and_the_edge_of_the_land(toy, screen_of):
    for north in range(1, 8):
        toy.land(BLOCK + north)
    screen, camera = screen_of(toy, view_distance=1), Camera.looking_at(OUTSIDE, (96, 20, 150), (96, 500, 10))
    assert screen.show(camera).at(96, 500, 10) == SKY
    screen.renderer.view_distance = 7
    assert screen.show(camera).at(96, 500, 10)[2] < 100


def test_crossing_a_block_edge_changes_nothing_in_the_picture(toy, screen_of):
    toy.land(BLOCK - 1)
    screen = screen_of(toy)
    before = screen.show(Camera.looking_at(OUTSIDE, (80, 0, 30), (95, 95, 10), 20)).count(YELLOW)
    after = screen.show(Camera.looking_at(OUTSIDE - 0x10000, (80, 192, 30), (95, 287, 10), 20)).count(YELLOW)
    assert before == pytest.approx(after, abs=2) and before > 100


def test_absent_and_damaged_records_leave_gaps_and_no_error(toy, screen_of, caplog):
    toy.info.statics += [Static(0x02777777), Static(0), Static(toy.add(0x01, lambda _: b"broken"))]
    toy.cell[CELLAR] = b"broken"
    toy.region.texture_merge.textures[0].texture_id = 0x05777777
    screen = screen_of(toy).show(AT_THE_DOOR)
    assert screen.at(95, 100, 12) == RED
    assert screen.at(95, 88, 10) == (140, 134, 128)
    assert f"0x{CELLAR:08X}" in caplog.text
    assert screen.show(Camera(0x77770001, (5, 5, 5))).count(SKY) == 160 * 120
    assert screen.show(Camera(0x77770100, (5, 5, 5))).count(BLACK) == 160 * 120


@pytest.mark.parametrize("place", ["A9B4", "A8B3", "A9B5", "FEFE", "A9B40100", "01D90100", "01D90125"])
def test_conformance_places_draw(conformance, screen_of, place):
    landscape = Landscape(conformance)
    camera = camera_at(landscape, locate(landscape, place), 1.7, None, -10.0)
    screen = screen_of(conformance, view_distance=1).show(camera)
    assert len(screen.picture.getcolors(1 << 16)) > 200
    assert bool(screen.renderer.visibility.inner) == (len(place) == 8)


@pytest.mark.parametrize(("own", "red"), [(1.0, 255), (0.0, 77)])
def test_a_keyframe_dims_only_a_sky_surface_with_no_glow_of_its_own(toy, screen_of, own, red):
    dimmed = SkyReplacement(0, luminosity=10, max_brightness=10)
    toy.day.keyframes = [replace(FULL_DAYLIGHT, ambient_brightness=0.2, replacements=[dimmed])]
    dome = {"dome": [(-900, 1000, 0), (900, 1000, 0), (900, 1000, 900), (-900, 1000, 900)]}
    toy.day.objects = [SkyObject(gfxobj_id=toy.mesh(dome, toy.surface(RED, luminosity=own)))]
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (20, 20, 12), (20, 100, 12)))
    assert screen.at(20, 100, 32) == pytest.approx((red, 0, 0), abs=2)


def test_bars_painted_on_a_portal_show_from_within(toy, screen_of):
    """Retail has over a thousand textured portal polygons."""
    bars = Image.new("RGBA", (32, 32))
    bars.paste(WHITE, (0, 0, 16, 32))
    toy.cell[ROOM].surface_ids[1] = toy.surface(bars, SurfaceFlags.CLIP_MAP)
    screen = screen_of(toy).show(Camera.looking_at(ROOM, (96, 97, 11.2), (95, 90, 11.5)))
    assert {screen.at(x, 90, 12.5) for x in (92, 93, 94)} == {WHITE}
    assert {screen.at(x, 90, 12.5) for x in (96, 97, 98)} == {SKY}


def test_no_land_is_loaded_over_rooms_that_have_no_way_up(toy, screen_of):
    toy.info.buildings = []
    toy.room(ROOM, (95, 95, 10), toy.surface(RED), flags=0)
    toy.info.statics = [Static(toy.card(toy.surface(BLUE)), Frame((9, 9, 10)))]
    assert len(screen_of(toy).show(Camera.looking_at(ROOM, (95, 92, 11), (95, 99, 11))).renderer.scene.gpu_models) == 1


def test_far_land_shows_over_near_land_and_hides_behind_a_room(toy, screen_of):
    toy.region.texture_merge.textures.append(TerrainTexture(1, toy.texture(WHITE)))
    toy.land(BLOCK + 1, [1 << 2] * 81)
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (60, 20, 40), (60, 200, 10)))
    assert screen.at(60, 150, 10) == GREEN
    assert screen.at(60, 230, 10) == pytest.approx(WHITE, abs=40), "but for a little fog"
    screen.show(Camera.looking_at(OUTSIDE, (99, 80, 13), (99, 230, 10)))
    assert screen.at(99, 230, 10) == RED
