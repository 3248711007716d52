"""The objects that a server places and a player uses: doors, chests, signs, the lifestone and portals."""

import math
from collections.abc import Callable

import numpy as np

from importer.records.geometry import CylSphere, Frame, Sphere
from importer.records.hooks import EtherealHook, SoundTableHook
from importer.records.image import PixelFormat
from importer.records.motion import Clip, MotionData, MotionTable, motion_key
from importer.sample.world import effects
from importer.sample.world.furniture import shining
from importer.sample.world.house_builder import DOOR_HALF_WIDTH, DOOR_OUTLINE
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import BLENDED, painted, plain
from importer.sample.world.kit.mesh import WHOLE_PICTURE, MeshSource
from importer.sample.world.kit.paint import Pen, Pixels, grid, noise, over, ramp, step, with_alpha
from importer.sample.world.kit.rig import Hooks, animation
from importer.sample.world.motion_commands import NON_COMBAT, OFF, ON, READY
from importer.sample.world.sounds import SoundTypeId
from importer.sample.world.textures import BOARDS, DARK_BOARDS, IRON, ROCK, TIMBER
from importer.scene.bsp.convex import prism
from importer.scene.vectors import FORWARD, ORIGIN, RIGHT, UP, about_axis, from_heading, multiply

BRASS = plain(0xD8A838, 0.1)
_SWING_FRAMES = 24


def add_fixtures(library: Library) -> None:
    for add in _door, _chest, _sign, _lifestone, _portal:
        add(library)


def door_leaf() -> MeshSource:
    """Hinged at its origin, and reaching along +X."""
    mesh = MeshSource().shape(BOARDS, prism([(x + DOOR_HALF_WIDTH, 0, z) for x, z in DOOR_OUTLINE], (0, 0.1, 0)))
    for z in 0.45, 1.85:
        mesh.box(IRON, (0, 1.25), (-0.02, 0.12), (z, z + 0.11))
    for y in -0.05, 0.15:
        mesh.ball(BRASS, (1.38, y, 1.1), 0.06, sides=6)
    return mesh.block((0, 2 * DOOR_HALF_WIDTH), (0, 0.1), (0, 2.5))


def _hinged(library: Library, table_id: int, frames_at: Callable[[float], list[Frame]], hooks: Hooks) -> None:
    """One animation serves all: forwards to open, backwards to close, and held at either end. There is no Ready."""
    shares = [(1 - math.cos(math.pi * frame / (_SWING_FRAMES - 1))) / 2 for frame in range(_SWING_FRAMES)]
    noises: Hooks = {
        0.0: [SoundTableHook(SoundTypeId.OPEN, direction=1)],
        0.06: [SoundTableHook(SoundTypeId.CLOSE, direction=-1)],
    }
    swing, last = animation(library, [frames_at(share) for share in shares], {**noises, **hooks}), _SWING_FRAMES - 1
    shut, opened = motion_key(NON_COMBAT, OFF), motion_key(NON_COMBAT, ON)
    table = MotionTable(
        table_id,
        NON_COMBAT,
        style_defaults={NON_COMBAT: OFF},
        cycles={shut: MotionData([Clip(swing, 0, 0, 0)]), opened: MotionData([Clip(swing, last, last, 0)])},
        links={shut: {ON: MotionData([Clip(swing)])}, opened: {OFF: MotionData([Clip(swing, framerate=-30)])}},
    )
    library.add(table)


def _door(library: Library) -> None:
    def frames_at(share: float) -> list[Frame]:
        return [Frame((0.1 * share - DOOR_HALF_WIDTH, 0, 0), from_heading(-90 * share))]

    library.setup([door_leaf()], frames_at(0), 0x020019FF)
    _hinged(library, 0x09000202, frames_at, {0.1: [EtherealHook(1, direction=1), EtherealHook(0, direction=-1)]})


def _chest(library: Library) -> None:
    def frames_at(share: float) -> list[Frame]:
        return [Frame(), Frame((0, -0.3, 0.45), about_axis(RIGHT, 1.8 * share))]

    body = (
        MeshSource()
        .box(BOARDS, (-0.5, 0.5), (-0.3, 0.3), (0, 0.44))
        .box(DARK_BOARDS, (-0.44, 0.44), (-0.25, 0.25), (0.4, 0.45))
    )
    body.box(BRASS, (-0.07, 0.07), (0.3, 0.33), (0.27, 0.44))
    vault = [(0.3 + 0.3 * math.cos(math.pi * index / 5), 0.22 * math.sin(math.pi * index / 5)) for index in range(6)]
    lid = MeshSource().shape(BOARDS, prism([(-0.5, y, z) for y, z in vault], (1, 0, 0)))
    for x in -0.38, 0.3:
        body.box(IRON, (x, x + 0.08), (-0.315, 0.315), (0, 0.43))
        lid.shape(IRON, prism([(x, y * 1.05 - 0.015, z * 1.07 + 0.002) for y, z in vault], (0.08, 0, 0)))
    library.setup([body, lid], frames_at(0), 0x0200007C).cyl_spheres = [CylSphere(ORIGIN, 0.45, 0.67)]
    _hinged(library, 0x09000004, frames_at, {})


@painted(pixels=PixelFormat.R8G8B8, luminosity=0.1)
def _HERON() -> Pixels:
    board = ramp(0.5 + 0.15 * noise(96, 81, 2, 20), 0x1C3450, 0x35587C)
    moon = Pen(96).oval(0.76, 0.24, 0.11, 0.11).cover * (1 - Pen(96).oval(0.71, 0.21, 0.1, 0.1).cover)
    gilt = (
        Pen(96)
        .line(0.035, 0.05, 0.05, 0.95, 0.05, 0.95, 0.95, 0.05, 0.95, 0.05, 0.05)
        .patch(0.36, 0.22, 0.13, 0.36, 0.38, 0.29)
    )
    gilt.line(0.02, 0.52, 0.62, 0.52, 0.88, 0.44, 0.88).line(0.02, 0.56, 0.62, 0.66, 0.73, 0.52, 0.76)
    bird = Pen(96).oval(0.54, 0.54, 0.16, 0.1).patch(0.6, 0.46, 0.82, 0.68, 0.55, 0.63).oval(0.4, 0.24, 0.06, 0.05)
    bird.line(0.055, 0.42, 0.24, 0.47, 0.33, 0.38, 0.44, 0.43, 0.54)
    return over(over(board, 0xE8BC50, np.maximum(gilt.cover, moon)), 0xF2F0E6, bird.cover)


def _sign(library: Library) -> None:
    post = MeshSource().box(TIMBER, (-0.08, 0.08), (-0.08, 0.08), (0, 3.7), solid=True)
    post.beam(TIMBER, (0, -0.2, 3.5), (0, 1.5, 3.5), 0.11)
    board = MeshSource().card(_HERON, (-0.55, 0.55), (2.25, 3.35))
    for x in -0.4, 0.4:
        board.beam(IRON, (x, 0, 3.33), (x, 0, 3.5), 0.03)
    library.setup([post.put(board, (0, 0.82, 0), 90)], setup_id=0x0200048A)


def _idling(library: Library, table_id: int, frames: list[list[Frame]], framerate: float) -> None:
    cycles = {motion_key(NON_COMBAT, READY): MotionData([Clip(animation(library, frames), framerate=framerate)])}
    library.add(MotionTable(table_id, NON_COMBAT, {NON_COMBAT: READY}, cycles))


@painted(luminosity=0.55)
def _CRYSTAL() -> Pixels:
    u, v = grid(64)
    return ramp(
        0.75 - 0.6 * v + 0.3 * (u * 6 % 1) - 0.2 * (u * 3 // 0.5 % 2) + 0.05 * noise(64, 83, 8),
        0x1238A8,
        0x2E86F0,
        0xB4ECFF,
    )


def _lifestone(library: Library) -> None:
    base = MeshSource().lathe(
        ROCK, [(0.95, -0.1), (0.88, 0.18), (0.62, 0.2), (0.52, 0.42), (0, 0.42)], smooth=False, repeats=(3, 1)
    )
    claw = MeshSource().put(
        MeshSource().lathe(ROCK, [(0.2, 0), (0.17, 0.55), (0, 1.05)], sides=4, smooth=False), (0, 0.55, 0.1), pitch=-12
    )
    for heading in 0, 120, 240:
        base.put(claw, heading=heading)
    crystal = MeshSource().lathe(_CRYSTAL, [(0, -0.75), (0.34, -0.2), (0.3, 0.35), (0, 0.85)], sides=6, smooth=False)
    turns = [math.tau * frame / 120 for frame in range(120)]
    frames = [[Frame(), Frame((0, 0, 1.4 + 0.06 * math.sin(2 * turn)), about_axis(UP, turn))] for turn in turns]
    setup = library.setup([base, crystal], frames[0], 0x020002EE)
    setup.cyl_spheres = [CylSphere(ORIGIN, 0.8, 2.2)]
    setup.default_script_id = effects.burning(library, (0, 0, 0.4), effects.motes(effects.BLUE))
    shining(setup, (0, 0, 1.4), 4.0, 0xFF5090FF)
    _idling(library, 0x09000026, frames, 15)


@painted(pixels=PixelFormat.A8R8G8B8, flags=BLENDED, luminosity=1.0)
def _WHIRL() -> Pixels:
    u, v = grid(128)
    reach = effects.from_centre(128)
    arms = np.sin(3 * np.arctan2(v - 0.5, u - 0.5) + 11 * reach + 0.35 * noise(128, 85, 8))
    colors = ramp(0.85 - 0.75 * reach + 0.2 * arms, 0x38108A, 0x8A3CE8, 0xD8A0FF, 0xFFFFFF)
    return with_alpha(colors, step(reach - 0.13 * arms, 0.86, 0.45) * 0.85)


def _portal(library: Library) -> None:
    disc = library.gfxobj(
        MeshSource().face(
            _WHIRL, [(-1.4, 0, -1.4), (1.4, 0, -1.4), (1.4, 0, 1.4), (-1.4, 0, 1.4)], WHOLE_PICTURE, back=_WHIRL
        )
    )
    spins = [about_axis(FORWARD, math.tau * frame / 90) for frame in range(90)]
    frames = [[Frame((0, 0, 1.4), multiply(from_heading(heading), spin)) for heading in (-30, 30)] for spin in spins]
    setup = library.setup([disc, disc], frames[0], 0x020001B3)
    setup.cyl_spheres, setup.height, setup.radius = [CylSphere(ORIGIN, 0.8, 2.6)], 2.6, 0.8
    setup.selection_sphere = Sphere((0, 0, 1.4), 1.2)
    setup.default_script_id = effects.burning(library, (0, 0, 1.4), effects.portal_sparks)
    shining(setup, (0, 0, 1.4), 5.0, 0xFFA050FF)
    _idling(library, 0x09000003, frames, 30)
