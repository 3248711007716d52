"""Outdoor static models: the well, lamps, fences, the pedlar's stall, the windmill, and the animated ones."""

import math
from functools import partial
from itertools import pairwise

import numpy as np

from importer.records.geometry import CylSphere, Frame
from importer.records.hooks import SetOmegaHook, TextureVelocityPartHook
from importer.records.image import PixelFormat
from importer.sample.world import effects, furniture
from importer.sample.world.fixtures import door_leaf
from importer.sample.world.house_builder import DOOR_HALF_WIDTH
from importer.sample.world.kit.library import RIGID, Library
from importer.sample.world.kit.materials import BLENDED, GLOWING, MaterialSource, painted, plain
from importer.sample.world.kit.mesh import WHOLE_PICTURE, MeshSource, ring
from importer.sample.world.kit.paint import Pixels, grid, noise, ramp, step, with_alpha
from importer.sample.world.kit.rig import animation
from importer.sample.world.textures import (
    AWNING,
    BOARDS,
    CANVAS,
    CREAM,
    DARK_BOARDS,
    IRON,
    LIT_PANE,
    OAK,
    ROCK,
    SLATES,
    STONE,
    THATCH,
    TIMBER,
)
from importer.scene.bsp.convex import Outline, between, prism, without
from importer.scene.vectors import FORWARD, ORIGIN, about_axis, add, from_heading, to_parent

_FLAGS = tuple(plain(color, 0.25) for color in (0xC8362A, 0xF0C040, 0x3A6CB0, 0xF5EEDC, 0x4A9A4E))
_PRODUCE = plain(0xC8302A), plain(0xE88A22), plain(0x86B83E)
_DEEPEST_TREE = 193


@painted(pixels=PixelFormat.LSCAPE_R8G8B8, luminosity=0.15)
def _RIPPLES() -> Pixels:
    return ramp(0.5 + 0.2 * noise(32, 71, 3, 8), 0x1E4A66, 0x3C7C9A, 0x9CCCD8)


def _small_roof(half_length: float, half_width: float, eaves: float, ridge: float) -> MeshSource:
    slope = [(0, ridge), (half_width, eaves), (half_width, eaves + 0.1), (0, ridge + 0.12)]
    side = MeshSource().shape(SLATES, prism([(-half_length, y, z) for y, z in slope], (2 * half_length, 0, 0)))
    return MeshSource().put(side).put(side, heading=180)


def well(library: Library) -> int:
    mesh = MeshSource().lathe(STONE, [(1.05, -0.1), (1.0, 0.85)], sides=10, repeats=(2, 0.4))
    mesh.lathe(
        ROCK, [(1.0, 0.85), (1.1, 0.85), (1.1, 0.98), (0.75, 0.98), (0.75, 0.4)], sides=10, smooth=False, repeats=(4, 1)
    )
    mesh.put(_small_roof(1.3, 1.05, 2.3, 3.1)).beam(OAK, (-1.2, 0, 1.85), (1.2, 0, 1.85), 0.13)
    for x in -0.93, 0.93:
        mesh.beam(TIMBER, (x, 0, 0.95), (x, 0, 3.0), 0.15).beam(TIMBER, (x, -0.8, 2.42), (x, 0.8, 2.42), 0.1)
    mesh.beam(CANVAS, (0, 0, 1.85), (0, 0, 1.45), 0.03).put(furniture.barrel_mesh(), (0, 0, 1.15), scale=0.34)
    setup = library.setup([mesh.face(_RIPPLES, ring(0.55, 0.8, 0.8))])
    setup.cyl_spheres = [CylSphere(ORIGIN, 1.1, 3.0)]
    return setup.id


def trough(library: Library) -> int:
    half = MeshSource().box(ROCK, (-1, 1), (0.3, 0.42), (0, 0.6)).box(ROCK, (0.88, 1), (-0.3, 0.3), (0, 0.6))
    walls = MeshSource().put(half).put(half, heading=180).block((-1, 1), (-0.42, 0.42), (0, 0.6))
    water = MeshSource().face(_RIPPLES, [(-0.9, -0.3, 0.5), (0.9, -0.3, 0.5), (0.9, 0.3, 0.5), (-0.9, 0.3, 0.5)])
    setup = library.setup([walls, water])
    setup.default_script_id = effects.script(library, TextureVelocityPartHook(1, 0.03, 0.01))
    return setup.id


def street_lamp(library: Library) -> int:
    mesh = MeshSource().lathe(STONE, [(0.26, 0), (0.2, 0.45), (0, 0.5)], sides=6, repeats=(0.5, 0.2))
    mesh.beam(TIMBER, (0, 0, 0.4), (0, 0, 3.35), 0.15).beam(TIMBER, (0, -0.15, 3.15), (0, 0.85, 3.15), 0.1)
    mesh.beam(TIMBER, (0, 0, 2.65), (0, 0.45, 3.13), 0.07).beam(IRON, (0, 0.72, 3.15), (0, 0.72, 2.95), 0.03)
    lantern = (0, 0.72, 2.42)
    mesh.lathe(plain(0xFFD98A, 1.0), [(0.11, 0), (0.18, 0.38)], lantern, sides=4, smooth=False)
    mesh.lathe(IRON, [(0, 0.38), (0.25, 0.38), (0, 0.58)], lantern, sides=4, smooth=False)
    mesh.lathe(IRON, [(0, -0.08), (0.14, 0), (0, 0)], lantern, sides=4, smooth=False)
    halo = library.once(effects.sprite(effects.glow(effects.ORANGE)))
    setup = library.setup([mesh, halo], [Frame(), Frame(add(lantern, (0, 0, 0.18)))])
    setup.cyl_spheres = [CylSphere(ORIGIN, 0.2, 3.3)]
    return furniture.shining(setup, lantern, 8.0)


def fence(library: Library) -> int:
    """Four metres of it, along X."""
    mesh = MeshSource().block((-2, 2), (-0.08, 0.08), (0, 1.1))
    for x, lean in (-1.95, 0.03), (0, -0.04), (1.9, 0.02):
        mesh.beam(OAK, (x, 0, -0.1), (x + lean, 0, 1.15), 0.13)
    mesh.beam(OAK, (-2.05, 0.07, 0.92), (2.05, 0.07, 0.97), 0.05, 0.13)
    return library.gfxobj(mesh.beam(OAK, (-2.05, 0.07, 0.52), (2.05, 0.07, 0.46), 0.05, 0.13))


def bench(library: Library) -> int:
    return library.gfxobj(furniture.bench_mesh().block((-0.95, 0.95), (-0.18, 0.18), (0, 0.47)))


def stall(library: Library) -> int:
    mesh = MeshSource().box(BOARDS, (-1.5, 1.5), (-0.5, 0.5), (0, 0.85), solid=True)
    for x in -1.55, 1.55:
        mesh.beam(OAK, (x, 0.55, 0), (x, 0.55, 2.5), 0.09).beam(OAK, (x, -0.7, 0), (x, -0.7, 2.9), 0.09)
    for (y0, z0), (y1, z1) in pairwise([(-0.85, 2.97), (0.3, 2.55), (1.3, 2.36), (1.32, 2.12)]):
        cloth = [(-1.8, y0, z0), (1.8, y0, z0), (1.8, y1, z1), (-1.8, y1, z1)]
        mesh.face(AWNING, cloth, [(0, 0), (3, 0), (3, 1), (0, 1)], back=AWNING)
    for index, fruit in enumerate(_PRODUCE):
        x = index - 1.0
        mesh.box(OAK, (x - 0.4, x + 0.4), (-0.3, 0.42), (0.85, 0.98))
        for dx, y, z in (-0.22, 0.25, 1.03), (0.2, 0.24, 1.03), (0, 0.08, 1.1), (-0.2, -0.1, 1.05), (0.22, -0.1, 1.05):
            mesh.ball(fruit, (x + dx, y, z), 0.15, sides=5)
    return library.gfxobj(mesh)


def haystack(library: Library) -> int:
    profile = [(1.4, 0), (1.6, 0.9), (1.2, 2.0), (0.5, 2.7), (0, 2.9)]
    setup = library.setup(
        [MeshSource().lathe(THATCH, profile, sides=9, repeats=(3, 1)).beam(OAK, (0, 0, 2.7), (0.1, 0, 3.5), 0.08)]
    )
    setup.cyl_spheres = [CylSphere(ORIGIN, 1.5, 2.6)]
    return setup.id


def millstone(library: Library) -> int:
    """Its many-sided collision solid gives a physics BSP that is one chain, as deep as retail's deepest."""
    mesh = MeshSource().shape(ROCK, prism(ring(0, 1.2, 1.2, sides=16), (0, 0, 0.4))).face(IRON, ring(0.41, 0.2, 0.2))
    mesh.solid += prism(ring(0, 1.2, 1.2, sides=_DEEPEST_TREE - 3), (0, 0, 0.4))
    return library.gfxobj(mesh)


def bunting(library: Library) -> int:
    """Hangs sixteen metres along +Y from its origin."""
    mesh = MeshSource()
    knots = [(0.0, index * 0.8, 1.1 * ((index / 10 - 1) ** 2 - 1)) for index in range(21)]
    for index, (start, end) in enumerate(pairwise(knots)):
        flag, cord = _FLAGS[index % len(_FLAGS)], _FLAGS[3]
        corners = [between(start, end, 0.18), add(between(start, end, 0.5), (0.1, 0, -0.6)), between(start, end, 0.82)]
        mesh.face(flag, corners, back=flag).face(
            cord, [start, end, add(end, (0, 0, 0.03)), add(start, (0, 0, 0.03))], back=cord
        )
    return library.gfxobj(mesh)


def flagpole(library: Library) -> int:
    """The banner is strips that follow a wave. Each is red on one side and gold on the other."""
    pole = (
        MeshSource()
        .lathe(OAK, [(0.09, 0), (0.05, 7.2)], sides=6, repeats=(1, 4))
        .ball(_FLAGS[1], (0, 0, 7.25), 0.11, sides=6)
    )
    strips = []
    for index in range(5):
        root, tip = 0.45 - index * 0.085, 0.45 - (index + 1) * 0.085
        strips.append(
            MeshSource().face(_FLAGS[0], [(0, 0, -root), (0, 0.46, -tip), (0, 0.46, tip), (0, 0, root)], back=_FLAGS[1])
        )
    frames = []
    for moment in range(30):
        parts, at = [Frame()], (0.05, 0.0, 6.6)
        for index in range(len(strips)):
            parts.append(
                Frame(at, from_heading(80 + (12 + 6 * index) * math.sin(index * 1.2 - math.tau * moment / 30)))
            )
            at = to_parent(at, parts[-1].rotation, (0, 0.45, 0))
        frames.append(parts)
    setup = library.setup([pole, *strips], frames[0])
    setup.default_animation_id, setup.cyl_spheres = animation(library, frames), [CylSphere(ORIGIN, 0.12, 7.0)]
    return setup.id


def windmill(library: Library) -> int:
    """Its sails face -Y. The animation is a quarter turn, after which they look as they did."""
    tower = MeshSource().lathe(STONE, [(3.7, -1), (3.3, 3.5)], sides=10, repeats=(8, 1.7))
    tower.lathe(CREAM, [(3.3, 3.5), (2.3, 13.5)], sides=10, repeats=(6, 3))
    tower.lathe(DARK_BOARDS, [(3.2, 3.3), (4.0, 3.6), (4.0, 3.8), (3.2, 3.8)], sides=10, smooth=False, repeats=(8, 1))
    tower.lathe(SLATES, [(2.2, 13.4), (2.9, 13.3), (2.3, 15.2), (1.1, 16.6), (0, 17.2)], sides=10, repeats=(5, 2))
    tower.beam(TIMBER, (0, -1, 14), (0, -3.7, 14), 0.45).put(door_leaf(), (-DOOR_HALF_WIDTH, -3.55, 0))
    for z in 6.0, 10.0:
        y = 0.095 * z - 3.55
        tower.box(TIMBER, (-0.5, 0.5), (y, y + 0.6), (z - 0.1, z + 1.2))
        tower.face(
            LIT_PANE,
            [(-0.38, y - 0.02, z), (0.38, y - 0.02, z), (0.38, y - 0.02, z + 1.1), (-0.38, y - 0.02, z + 1.1)],
            WHOLE_PICTURE,
        )
    sail = MeshSource().beam(TIMBER, ORIGIN, (0, 0, 8), 0.2).card(CANVAS, (0.1, 1.8), (1.5, 7.9), 0.06)
    for z in range(7):
        sail.beam(TIMBER, (-0.3, 0, 1.5 + z * 1.066), (1.85, 0, 1.5 + z * 1.066), 0.08)
    sail_id = library.gfxobj(sail)
    frames = [
        [
            Frame(),
            *(Frame((0, -3.6, 14), about_axis(FORWARD, math.tau * (arm + moment / 120 + 0.4) / 4)) for arm in range(4)),
        ]
        for moment in range(120)
    ]
    setup = library.setup([library.gfxobj(MeshSource(tower.faces)), *[sail_id] * 4], frames[0])
    setup.default_animation_id, setup.cyl_spheres = animation(library, frames), [CylSphere(ORIGIN, 3.7, 14.0)]
    return setup.id


def doves(library: Library) -> int:
    """Three birds far out from their origin, which a hook sets spinning."""
    white = plain(0xF5F2EA, 0.4)
    body = library.gfxobj(MeshSource().put(MeshSource().ball(white, ORIGIN, 0.08, 3.2, sides=4), pitch=-90))
    wing = library.gfxobj(
        MeshSource().face(white, [(0, -0.1, 0), (0.55, -0.14, 0), (0.28, 0.12, 0), (0, 0.1, 0)], back=white)
    )
    frames = []
    for moment in range(16):
        parts = []
        for index, at in enumerate([(11.0, 0.0, 0.0), (12.2, -1.6, 0.7), (10.1, -2.4, -0.4)]):
            beat = 0.7 * math.sin(math.tau * moment / 16 + index * 2)
            parts += [Frame(at), Frame(at, about_axis(FORWARD, beat)), Frame(at, about_axis(FORWARD, math.pi - beat))]
        frames.append(parts)
    setup = library.setup([body, wing, wing] * 3, frames[0])
    setup.default_animation_id = animation(library, frames, {0: [SetOmegaHook((0, 0, 0.015))]})
    return setup.id


def open_door(library: Library) -> int:
    """For the houses that no server gives a door."""
    return library.gfxobj(MeshSource().put(MeshSource(door_leaf().faces), (0.05 - DOOR_HALF_WIDTH, 0.1, 0), -85))


@painted(pixels=PixelFormat.A8R8G8B8, flags=BLENDED)
def _ROUND_SHADE() -> Pixels:
    return with_alpha(ramp(np.zeros((32, 32)), 0x0A1420, 0x0A1420), 0.42 * step(effects.from_centre(32), 0.97, 0.35))


@painted(pixels=PixelFormat.A8R8G8B8, flags=BLENDED)
def _SQUARE_SHADE() -> Pixels:
    u, v = (step(abs(axis - 0.5), 0.48, 0.3) for axis in grid(32))
    return with_alpha(ramp(u, 0x0A1420, 0x0A1420), 0.55 * u * v)


@painted(pixels=PixelFormat.A8R8G8B8, flags=GLOWING, luminosity=1.0)
def _LAMP_POOL() -> Pixels:
    return with_alpha(ramp(np.zeros((32, 32)), 0xFF9838, 0xFF9838), 0.2 * step(effects.from_centre(32), 0.97, 0.0))


def _stain(material: MaterialSource, half_x: float, half_y: float, hole: float, library: Library) -> int:
    """Shade or lamplight painted on level ground, since the game casts neither. A house stands in the `hole`."""

    def rectangle(x: float, y: float) -> Outline:
        return [(-x, -y, 0.025), (x, -y, 0.025), (x, y, 0.025), (-x, y, 0.025)]

    mesh = MeshSource()
    for piece in without(rectangle(half_x, half_y), [rectangle(half_x * hole, half_y * hole)] if hole else []):
        mesh.face(material, piece, [(0.5 + x / half_x / 2, 0.5 + y / half_y / 2) for x, y, _ in piece])
    return library.gfxobj(mesh, degrade_id=library.degrade((mesh, RIGID, 60), (None, RIGID, 200)))


tree_shade, small_shade = (partial(_stain, _ROUND_SHADE, radius, radius, 0) for radius in (4.6, 2.3))
cottage_shade, inn_shade = (
    partial(_stain, _SQUARE_SHADE, x / 0.68, y / 0.68, 0.68) for x, y in ((4.1, 4.2), (10.4, 5.3))
)
lamp_pool = partial(_stain, _LAMP_POOL, 3.4, 3.4, 0)


def _marker(library: Library, mesh: MeshSource) -> int:
    """An editor's marker, which its degrade table keeps from ever being drawn."""
    mesh.box(plain(0xFF00FF), (-0.3, 0.3), (-0.3, 0.3), (0, 0.6))
    return library.gfxobj(mesh, degrade_id=library.degrade((MeshSource(mesh.faces), RIGID, 0), (None, RIGID, 1000)))


def chimney_smoke(library: Library) -> int:
    setup = library.setup([_marker(library, MeshSource())])
    setup.default_script_id = effects.burning(library, (0, 0, 0.4), effects.smoke)
    return setup.id


def cold_light(library: Library) -> int:
    return furniture.shining(library.setup([_marker(library, MeshSource())]), (0, 0, 2.0), 6.0, 0xFF283C8C)


def unseen_wall(library: Library) -> int:
    return library.setup([_marker(library, MeshSource().block((-6, 6), (-0.2, 0.2), (0, 3)))]).id
