"""Surfaces, appearances, levels of detail and poses, judged by their pixels."""

from contextlib import closing
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image

from client.render.model_view import ModelViewRenderer
from importer.records.animation import Animation
from importer.records.geometry import Frame
from importer.records.gfxobj import DegradeInfo, DegradeLevel
from importer.records.image import PixelFormat
from importer.records.palette import Palette
from importer.records.setup import Attachment, Placement
from importer.records.surface import SurfaceFlags as Flags
from importer.scene import vectors
from importer.scene.camera import Camera
from importer.scene.models.actor import Actor, ActorAppearance, ActorPartSwap, ActorSubPalette, ActorTextureSwap
from tests.support.world.toy_world import BLUE, MAGENTA, OUTSIDE, RED, SKY, WHITE, box_faces

SPOT = (40, 40, 14)
LOOKING_NORTH = Camera.looking_at(OUTSIDE, (40, 30, 14), SPOT)


def standing(model, guid=1, origin=SPOT, **fields):
    return Actor(guid, model, cell=OUTSIDE, origin=origin, **fields)


def sliding(toy, *places, **fields):
    """An animation of one part."""
    part_frames = np.array([[(*place, 1, 0, 0, 0)] for place in places], np.float32)
    return toy.add(0x03, lambda n: Animation(n, part_frames, **fields))


@pytest.mark.parametrize(
    ("flags", "alpha", "translucency", "expected"),
    [
        (0, 0, 0.0, (200, 0, 0)),
        (Flags.CLIP_MAP, 199, 0.0, (0, 0, 100)),
        (Flags.CLIP_MAP, 200, 0.0, (200, 0, 0)),
        (Flags.ALPHA, 64, 0.0, (50, 0, 75)),
        (Flags.INVERSE_ALPHA, 64, 0.0, (150, 0, 25)),
        (Flags.TRANSLUCENT, 255, 0.75, (50, 0, 75)),
        (Flags.TRANSLUCENT | Flags.CLIP_MAP, 128, 0.5, (50, 0, 75)),
        (Flags.CLIP_MAP | Flags.ALPHA, 199, 0.0, (0, 0, 100)),
        (Flags.CLIP_MAP | Flags.ADDITIVE, 199, 0.0, (0, 0, 100)),
        (Flags.CLIP_MAP | Flags.ADDITIVE, 200, 0.0, (200, 0, 100)),
        (Flags.CLIP_MAP | Flags.TRANSLUCENT | Flags.ALPHA | Flags.ADDITIVE, 128, 0.5, (50, 0, 75)),
        (Flags.ADDITIVE, 64, 0.0, (200, 0, 100)),
        (Flags.ADDITIVE | Flags.ALPHA, 64, 0.0, (50, 0, 100)),
    ],
)
def test_each_way_of_blending(toy, screen_of, flags, alpha, translucency, expected):
    front = toy.card(toy.surface((200, 0, 0, alpha), flags, translucency=translucency))
    back = toy.card(toy.surface((0, 0, 100)), 6)
    screen = screen_of(toy).show(LOOKING_NORTH, [standing(front), standing(back, 2, (40, 41, 14))])
    assert screen.at(*SPOT) == pytest.approx(expected, abs=2)


def test_blended_models_are_drawn_far_to_near(toy, screen_of):
    near, far = (toy.card(toy.surface(colour, Flags.ALPHA)) for colour in (RED, BLUE))
    screen = screen_of(toy).show(LOOKING_NORTH, [standing(far, 1, (40, 39, 14)), standing(near, 2, (40, 38, 14))])
    assert screen.at(*SPOT) == RED
    assert (
        screen.show(LOOKING_NORTH, [standing(far, 1, (40, 37, 14)), standing(near, 2, (40, 38, 14))]).at(*SPOT) == BLUE
    )


def test_the_first_row_of_an_image_is_its_top_and_its_back_is_not_drawn(toy, screen_of):
    picture = Image.new("RGBA", (32, 32), BLUE)
    picture.paste(RED, (0, 0, 16, 16))
    card = toy.card(toy.surface(picture), 4)
    screen = screen_of(toy).show(LOOKING_NORTH, [standing(card)])
    assert (screen.at(39, 40, 15), screen.at(41, 40, 15), screen.at(39, 40, 13)) == (RED, BLUE, BLUE)
    assert screen.show(LOOKING_NORTH, [standing(card, rotation=vectors.from_heading(180))]).count(BLUE) == 0


def test_outfits_differ_by_dye_texture_and_part_and_change_at_once(toy, screen_of):
    red, blue = (toy.add(0x04, lambda n, c=c: Palette(n, [c] * 2048)) for c in (0xFFFF0000, 0xFF0000FF))
    too_short = toy.add(0x04, lambda n: Palette(n, [0xFF0000FF] * 40))
    cloth = toy.texture(Image.new("L", (4, 4), 40), PixelFormat.INDEX16, red)
    body, white = toy.setup(toy.card(toy.surface(cloth))), toy.texture(WHITE)
    outfits = [
        (ActorAppearance(), RED),
        (ActorAppearance(red, (ActorSubPalette.from_eights(blue, 5, 1),)), BLUE),
        (ActorAppearance(red, (ActorSubPalette.from_eights(blue, 6, 1),)), RED),
        (
            ActorAppearance(blue, (ActorSubPalette.from_eights(blue, 5, 1),)),
            RED,
        ),  # dyes meant for another palette's parts
        (ActorAppearance(texture_swaps=(ActorTextureSwap(0, cloth, white),)), WHITE),
        (ActorAppearance(part_swaps=(ActorPartSwap(0, toy.card(toy.surface(MAGENTA))),)), MAGENTA),
        (ActorAppearance(red, (ActorSubPalette.from_eights(too_short, 4, 9),)), RED),
        (ActorAppearance(0x04777777, part_swaps=(ActorPartSwap(0, 0x01777777),)), RED),
    ]
    people = [standing(body, n + 1, (33.4 + 1.9 * n, 40, 14), appearance=looks) for n, (looks, _) in enumerate(outfits)]
    screen = screen_of(toy).show(LOOKING_NORTH, people)
    assert [screen.at(*person.origin) for person in people] == [colour for _, colour in outfits]
    people[0].appearance = outfits[1][0]
    assert screen.show(LOOKING_NORTH, people[:1]).at(*people[0].origin) == BLUE
    assert screen.count(RED) == screen.count(WHITE) == 0


def test_the_first_eight_colours_of_a_clip_map_are_clear(toy, screen_of):
    palette = toy.add(0x04, lambda n: Palette(n, [0xFFFF0000] * 256))
    indices = Image.new("L", (32, 32), 8)
    indices.paste(7, (0, 0, 16, 32))
    leaf = toy.card(toy.surface(toy.texture(indices, PixelFormat.P8, palette), Flags.CLIP_MAP), 4)
    screen = screen_of(toy).show(LOOKING_NORTH, [standing(leaf)])
    assert (screen.at(39, 40, 15), screen.at(41, 40, 15)) == (SKY, RED)


def test_detail_falls_with_distance_to_a_card_that_turns_and_then_to_nothing(toy, screen_of):
    near = toy.mesh(box_faces((-2, -2, -2), (2, 2, 2)), toy.surface(RED))
    levels = [
        DegradeLevel(near, 1, 0, 5, 10),
        DegradeLevel(toy.card(toy.surface(BLUE), 4), 5, 0, 20, 40),
        DegradeLevel(0),
    ]
    tree = toy.card(toy.surface(WHITE), degrade_id=toy.add(0x11, lambda n: DegradeInfo(n, levels)))
    screen, actor = screen_of(toy), standing(tree, origin=(40, 40, 30))

    def colour_from(metres):
        return screen.show(Camera.looking_at(OUTSIDE, (40 + metres, 40, 30), actor.origin), [actor]).at(*actor.origin)

    assert [colour_from(metres) for metres in (10, 59, 61, 89, 91)] == [RED, RED, BLUE, BLUE, SKY]
    actor = standing(tree, 2, actor.origin, full_detail=True)
    assert colour_from(91) == RED


def test_a_missing_model_gets_a_placeholder(toy, screen_of):
    red, green, blue = screen_of(toy).show(LOOKING_NORTH, [standing(0x02777777, scale=3.0)]).at(40.2, 40, 16)
    assert green < red <= blue


def test_frames_blend_and_a_held_item_follows_its_hand(toy, screen_of):
    hand, sword = toy.card(toy.surface(RED), 1), toy.setup(toy.card(toy.surface(BLUE), 1))
    toy.portal[sword].placements[1] = Placement([Frame((1, 0, 0))])
    body = toy.setup(hand, toy.card(toy.surface(WHITE), 1), holding_locations={1: Attachment(0, Frame((0, 0, 2)))})
    holder = standing(body, animation_id=sliding(toy, (0, 0, 0), (-4, 0, 0)), frame=0.5, scale=2.0)
    held = Actor(2, sword, placement=1, holder=1, holding_location=1)
    screen = screen_of(toy).show(LOOKING_NORTH, [held, holder])
    assert (screen.at(36, 40, 14), screen.at(37, 40, 16), screen.at(*SPOT)) == (RED, BLUE, WHITE)
    assert screen.show(LOOKING_NORTH, [held]).count(BLUE) == 0


def test_a_pose_that_is_kept_draws_as_one_made_afresh(toy, screen_of):
    """Whichever field changes, and whether or not the actor is in view at the time."""
    hand, sword = toy.card(toy.surface(RED), 1), toy.setup(toy.card(toy.surface(BLUE), 1))
    body = toy.setup(hand, toy.card(toy.surface(WHITE), 1), holding_locations={1: Attachment(0, Frame((0, -1, 2)))})
    toy.portal[sword].placements[1] = Placement([Frame((1, 0, 0))])
    animations = [sliding(toy, (0, -0.5, 0), (x, -0.5, 0)) for x in (-3, 3)]
    holder, held = standing(body, animation_id=animations[0]), Actor(2, sword, holder=1, holding_location=1)
    changes = [
        (holder, "origin", [SPOT, (41, 40, 13)]),
        (holder, "rotation", [vectors.IDENTITY, vectors.from_heading(40)]),
        (holder, "scale", [1.0, 1.5]),
        (holder, "translucency", [0.0, 0.5]),
        (holder, "animation_id", animations),
        (holder, "frame", [0.25, 1.0]),
        (held, "placement", [0, 1]),
    ]
    screen, dice, away = screen_of(toy), Random(1), Camera.looking_at(OUTSIDE, (40, 30, 14), (40, 20, 14))
    afresh = screen_of(screen.dats)
    for step, (actor, name, values) in enumerate(dice.sample(changes * 4, 4 * len(changes))):
        setattr(actor, name, next(value for value in values if value != getattr(actor, name)))
        if step % 3 == 0:
            screen.show(away, [holder, held])
        copies = [replace(holder), replace(held)]
        assert screen.show(LOOKING_NORTH, [holder, held]).picture == afresh.show(LOOKING_NORTH, copies).picture, name


def test_an_actor_that_goes_with_the_camera_to_the_same_spot_of_another_block_is_drawn_there(toy, screen_of):
    actor, east = standing(toy.setup(toy.card(toy.surface(RED), 1))), OUTSIDE + (1 << 24)
    screen = screen_of(toy).show(LOOKING_NORTH, [actor])
    actor.cell = east
    assert screen.show(replace(LOOKING_NORTH, cell=east), [actor]).at(*SPOT) == RED


def test_an_animation_that_found_the_bank_full_is_shown_in_the_next_frame(toy, screen_of, monkeypatch):
    monkeypatch.setattr("importer.scene.animation.poses._BANK_ROWS", 8)
    card = toy.setup(toy.card(toy.surface(RED), 1))
    long, short, opens = (sliding(toy, *[(x, 0, 0)] * frames) for x, frames in [(-3, 6), (-3, 1), (3, 2)])
    other, door = standing(card, animation_id=long), standing(card, 2)
    screen = screen_of(toy).show(LOOKING_NORTH, [other, door])
    other.animation_id, door.animation_id = short, opens
    for expected in SKY, RED:
        assert screen.show(LOOKING_NORTH, [other, door], wait=False).at(43, 40, 14) == expected


def test_a_model_view_faces_the_viewer_and_fills_a_clear_picture(toy, tmp_path):
    faces = box_faces((-0.5, -0.5, 0), (0.5, 0.5, 2))
    front, rest = toy.mesh({"north": faces.pop("north")}, toy.surface(RED)), toy.mesh(faces, toy.surface(BLUE))
    figure = [Actor(1, toy.setup(front, rest), cell=0x12340100, origin=(50, 60, 70), rotation=vectors.from_heading(77))]
    with toy.open(tmp_path) as dats, closing(ModelViewRenderer(dats)) as renderer:
        picture, turned = renderer.picture(figure, (80, 100)), renderer.picture(figure, (80, 100), turn=90)
    assert (picture.getpixel((40, 50)), turned.getpixel((40, 50))) == ((*RED, 255), (*BLUE, 255))
    assert picture.getbbox() == pytest.approx((16, 3, 64, 97), abs=2)


def test_a_surfaces_diffuse_is_ignored_as_in_retail(toy, screen_of):
    card = toy.card(toy.surface(RED, luminosity=0.0, diffuse=0.0))
    assert screen_of(toy).show(LOOKING_NORTH, [standing(card)]).at(*SPOT) == RED
