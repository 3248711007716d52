"""Indoor static models. Those that go against a wall have their backs at y = 0 or behind, and face +Y."""

import math

from importer.records.geometry import CylSphere, Frame, Sphere
from importer.records.setup import Light, Setup
from importer.sample.world import effects
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import painted, plain
from importer.sample.world.kit.mesh import WHOLE_PICTURE, MeshSource
from importer.sample.world.kit.paint import Pen, Pixels, grid, over, ramp, step
from importer.sample.world.textures import BOARDS, CANVAS, DARK_BOARDS, IRON, OAK, QUILT, RUG, STONE, TIMBER
from importer.scene.vectors import ORIGIN, Vec3

LAMPLIGHT = 0xFFC87828
PEWTER, CLAY, WAX, SOOT = plain(0x9A9CA0), plain(0xB0623A), plain(0xF5E8C4, 0.6), plain(0x120D0A)
BOTTLES = plain(0x3F7A4A), plain(0x8A4A1E), plain(0x3D5E96), CLAY
#: What retail's lamps hold in place of a cone angle: uninitialised memory, CD CD CD CD.
_GARBAGE_CONE = -431602080.0


def shining(setup: Setup, at: Vec3, falloff: float, color: int = LAMPLIGHT, intensity: float = 100.0) -> int:
    setup.lights = {0: Light(Frame(at), color, intensity, falloff, _GARBAGE_CONE)}
    return setup.id


def barrel_mesh() -> MeshSource:
    staves = [(0.33, 0), (0.42, 0.3), (0.42, 0.7), (0.33, 1.0)]
    mesh = MeshSource().lathe(BOARDS, staves, sides=10, repeats=(2, 0.45))
    mesh.lathe(OAK, [(0.33, 1.0), (0.3, 0.96), (0, 0.96)], sides=10, smooth=False)
    mesh.lathe(OAK, [(0, 0.02), (0.33, 0)], sides=10, smooth=False)
    for hoop in [(0.385, 0.14), (0.41, 0.22)], [(0.41, 0.78), (0.385, 0.86)]:
        mesh.lathe(IRON, hoop, sides=10)
    return mesh


def barrel(library: Library) -> int:
    setup = library.setup([barrel_mesh()])
    setup.cyl_spheres = [CylSphere(ORIGIN, 0.42, 1.0)]
    return setup.id


def keg(library: Library) -> int:
    """It has both a sphere and a physics tree, of which a mover must use one."""
    mesh = (
        MeshSource()
        .put(barrel_mesh(), (0, -0.6, 0.75), pitch=-90, scale=1.2)
        .block((-0.5, 0.5), (-0.6, 0.6), (0, 1.25))
    )
    for y in -0.35, 0.35:
        mesh.box(TIMBER, (-0.5, 0.5), (y - 0.07, y + 0.07), (0, 0.36))
    setup = library.setup([mesh.beam(PEWTER, (0, 0.55, 0.55), (0, 0.74, 0.52), 0.05)])
    setup.spheres = [Sphere((0, 0, 0.65), 0.65)]
    return setup.id


def crate(library: Library) -> int:
    mesh = MeshSource().box(BOARDS, (-0.4, 0.4), (-0.4, 0.4), (0, 0.8), solid=True)
    side = MeshSource().beam(OAK, (-0.38, 0.4, 0.06), (0.38, 0.4, 0.74), 0.05, 0.1)
    side.beam(OAK, (0.39, 0.39, 0), (0.39, 0.39, 0.82), 0.1)
    for heading in 0, 90, 180, 270:
        mesh.put(side, heading=heading)
    return library.gfxobj(mesh)


def bench_mesh() -> MeshSource:
    mesh = MeshSource().box(OAK, (-0.95, 0.95), (-0.18, 0.18), (0.4, 0.47))
    for x in -0.75, 0.75:
        mesh.box(TIMBER, (x - 0.04, x + 0.04), (-0.15, 0.15), (0, 0.4))
    return mesh


def _mug(mesh: MeshSource, at: Vec3) -> None:
    mesh.lathe(PEWTER, [(0.06, 0), (0.05, 0.15)], at, sides=6).lathe(WAX, [(0.05, 0.15), (0, 0.17)], at, sides=6)


def _bottle(mesh: MeshSource, at: Vec3, kind: int) -> None:
    mesh.lathe(BOTTLES[kind % 4], [(0.07, 0), (0.08, 0.15), (0.025, 0.23), (0.025, 0.32)], at, sides=5)


def table(library: Library) -> int:
    mesh = MeshSource().box(BOARDS, (-1.0, 1.0), (-0.45, 0.45), (0.74, 0.82)).block((-1, 1), (-1, 1), (0, 0.82))
    for side in -1, 1:
        mesh.put(bench_mesh(), (0, side * 0.82, 0))
        for lean in -0.35, 0.35:
            mesh.beam(TIMBER, (side * 0.75, lean, 0), (side * 0.75, -lean, 0.74), 0.08 + lean / 50)
        _mug(mesh, (side * 0.5, side * 0.22, 0.82))
    mesh.lathe(CLAY, [(0.1, 0), (0.2, 0.07), (0, 0.03)], (0.05, 0, 0.82))
    _bottle(mesh, (-0.6, 0.2, 0.82), 0)
    return library.gfxobj(mesh)


def counter(library: Library) -> int:
    mesh = MeshSource().box(DARK_BOARDS, (-1.2, 1.2), (-0.3, 0.3), (0, 1.0), solid=True)
    mesh.box(OAK, (-1.3, 1.3), (-0.4, 0.4), (1.0, 1.08))
    for index, x in enumerate((-0.9, -0.2, 0.6)):
        _mug(mesh, (x, -0.15, 1.08))
        _bottle(mesh, (x + 0.3, 0.15, 1.08), index)
    return library.gfxobj(mesh)


def dresser(library: Library) -> int:
    mesh = MeshSource().box(BOARDS, (-0.8, 0.8), (-0.28, 0.25), (0, 0.85)).block((-0.8, 0.8), (-0.28, 0.25), (0, 2.1))
    mesh.box(DARK_BOARDS, (-0.8, 0.8), (-0.28, -0.24), (0.85, 2.1))
    for shelf, z in enumerate((0.85, 1.3, 1.72)):
        mesh.box(OAK, (-0.84, 0.84), (-0.28, 0.02 if shelf else 0.3), (z, z + 0.05))
        for place in range(4):
            _bottle(mesh, (place * 0.38 - 0.6 + shelf * 0.04, -0.12, z + 0.05), place * 3 + shelf)
    return library.gfxobj(mesh)


def bed(library: Library) -> int:
    mesh = (
        MeshSource().box(QUILT, (-0.62, 0.62), (-0.5, 1.05), (0.2, 0.56)).block((-0.65, 0.65), (-1.1, 1.1), (0, 0.55))
    )
    mesh.box(CANVAS, (-0.6, 0.6), (-1.05, -0.5), (0.2, 0.52)).box(CANVAS, (-0.4, 0.4), (-1.0, -0.62), (0.52, 0.65))
    mesh.box(OAK, (-0.68, 0.68), (-1.13, -1.05), (0, 1.15)).box(OAK, (-0.68, 0.68), (1.05, 1.13), (0, 0.72))
    return library.gfxobj(mesh)


def rug(library: Library) -> int:
    corners = [(-1.1, -1.6, 0.015), (1.1, -1.6, 0.015), (1.1, 1.6, 0.015), (-1.1, 1.6, 0.015)]
    return library.gfxobj(MeshSource().face(RUG, corners, WHOLE_PICTURE))


@painted()
def _LANDSCAPE() -> Pixels:
    u, v = grid(64)
    scene = over(ramp(v * 1.6, 0x5E88B8, 0xF5CF8E), 0xFFF3C8, Pen(64).oval(0.68, 0.4, 0.07, 0.1).cover)
    scene = over(scene, 0x5F7F6A, step(v - 0.5 * (u - 0.25) ** 2, 0.48, 0.5))
    return over(scene, 0x3F6634, step(v - 0.6 * (u - 0.8) ** 2, 0.64, 0.66))


def picture(library: Library) -> int:
    mesh = (
        MeshSource().box(TIMBER, (-0.7, 0.7), (0, 0.05), (0, 0.95)).card(_LANDSCAPE, (-0.62, 0.62), (0.08, 0.87), 0.06)
    )
    return library.gfxobj(mesh)


def _flame(mesh: MeshSource, at: Vec3, height: float) -> None:
    flame = MeshSource().card(effects.FLAME, (-height / 2, height / 2), (0, height))
    mesh.put(flame, at).put(flame, at, 90)


def chandelier(library: Library) -> int:
    """Hangs from its origin."""
    mesh = MeshSource().lathe(
        IRON, [(0.46, -0.66), (0.52, -0.66), (0.52, -0.6), (0.46, -0.6), (0.46, -0.66)], smooth=False
    )
    for angle in (math.tau * index / 4 for index in range(4)):
        foot = (0.49 * math.cos(angle), 0.49 * math.sin(angle), -0.6)
        mesh.lathe(WAX, [(0.035, 0), (0.03, 0.16)], foot, sides=4).beam(
            IRON, (foot[0] * 0.9, foot[1] * 0.9, -0.6), ORIGIN, 0.02
        )
        _flame(mesh, (foot[0], foot[1], -0.46), 0.2)
    setup = library.setup([mesh])
    return shining(setup, (0, 0, -0.75), 6.0, intensity=10)


def sconce(library: Library) -> int:
    mesh = MeshSource().beam(TIMBER, (0, 0.03, -0.35), (0, 0.28, 0.15), 0.06)
    mesh.lathe(IRON, [(0.03, 0), (0.1, 0.14)], (0, 0.28, 0.08), sides=6)
    setup = library.setup([mesh])
    setup.default_script_id = effects.burning(library, (0, 0.28, 0.28), effects.torch_fire)
    return shining(setup, (0, 0.7, 0.3), 7.0, 0xFFFFA850, 14)


def hearth(library: Library) -> int:
    mesh = MeshSource().block((-1.15, 1.15), (0, 0.7), (0, 2.9)).box(STONE, (-0.95, 0.95), (0, 0.55), (1.45, 2.99))
    mesh.box(SOOT, (-0.8, 0.8), (0, 0.03), (0, 1.3)).box(STONE, (-1.2, 1.2), (0, 0.95), (0, 0.06))
    mesh.box(TIMBER, (-1.25, 1.25), (0, 0.78), (1.25, 1.45))
    for side in -1, 1:
        mesh.box(STONE, (side * 0.93 - 0.2, side * 0.93 + 0.2), (0, 0.7), (0, 1.25))
        mesh.beam(TIMBER, (side * 0.45, 0.2, 0.12), (side * -0.3, 0.55, 0.24), 0.14)
        _bottle(mesh, (side * 0.8, 0.66, 1.45), 1 + side)
    _flame(mesh, (0, 0.38, 0.12), 0.62)
    setup = library.setup([mesh])
    setup.default_script_id = effects.burning(library, (0, 0.38, 0.35), effects.log_fire)
    return shining(setup, (0, 1.0, 0.7), 4.5, 0xFFD06018, 5)
