"""Models of items. One that is held has its grip at the origin, stands along +Z and faces +Y."""

import math
from itertools import pairwise

from importer.records.geometry import Frame, Sphere
from importer.records.image import PixelFormat
from importer.records.setup import Placement
from importer.sample.world import body, effects, furniture
from importer.sample.world.fixtures import BRASS
from importer.sample.world.kit.library import RESTING, Library
from importer.sample.world.kit.materials import MaterialSource, Picture, plain
from importer.sample.world.kit.mesh import MeshSource, ring
from importer.sample.world.kit.paint import noise, ramp
from importer.sample.world.skins import SKINS
from importer.sample.world.textures import BLUE_PAINT, CANVAS, IRON, OAK, RED_PAINT, TIMBER
from importer.scene.bsp.convex import prism
from importer.scene.vectors import FORWARD, IDENTITY, ORIGIN, Quat, about_axis, from_heading, rotate

_STEEL, _LEATHER, _FEATHER = plain(0xC4CAD4, 0.15), plain(0x5A3820), plain(0xF0EADC, 0.1)
_HELD_PLACEMENTS = 1, 2, 3, 6
_BLADE = MaterialSource(
    Picture(lambda: ramp(0.6 + 0.12 * noise(64, 61, 24, 1.5), 0x8E96A3, 0xC4CAD4, 0xE6EAF0), PixelFormat.DXT1),
    0.3,
    luminosity=0.15,
)
_ON_ITS_SIDE, _FACE_UP = about_axis(FORWARD, math.pi / 2), from_heading(0, 90)
_TORCH, _BOLT = 0x020005AF, 0x0200040D
_SECOND_RELEASE = 0x02000181, 0x02000B8B, 0x02000D5C


def add_items(library: Library) -> None:
    with library.since_release(2):
        library.surface(_BLADE)
    for setup_id, (mesh, lying) in _models().items():
        lowest = min(rotate(lying, point)[2] for point in mesh.points())
        with library.since_release(2 if setup_id in _SECOND_RELEASE else 1):
            setup = library.setup([mesh], [Frame((0, 0, -lowest), lying)], setup_id)
        setup.placements |= {placement: Placement([Frame()], []) for placement in _HELD_PLACEMENTS}
        setup.spheres = [Sphere((0, 0, 0.1), 0.1)]
        setup.selection_sphere = setup.selection_sphere._replace(radius=max(setup.selection_sphere.radius, 0.25))
        if setup_id == _TORCH:
            setup.default_script_id = effects.burning(library, (0, 0, 0.45), effects.torch_fire)
            furniture.shining(setup, (0, 0, 0.5), 5.0)
    bolt = library.setup([library.once(effects.sprite(effects.glow(effects.ORANGE)))], setup_id=_BOLT)
    bolt.spheres = [Sphere(ORIGIN, 0.1)]
    bolt.default_script_id = effects.burning(library, ORIGIN, effects.fire_trail, effects.TRAIL)
    del bolt.placements[RESTING]


def _blade(length: float, width: float) -> MeshSource:
    sections = (0.08, width), (length * 0.86, width * 0.85), (length, 0)
    mesh = MeshSource().loft(_BLADE, [ring(z, half / 4, half, sides=4) for z, half in sections], smooth=False)
    mesh.lathe(_LEATHER, [(0.016, -0.08), (0.018, 0.07)], sides=6).ball(BRASS, (0, 0, -0.09), 0.028, sides=6)
    return mesh.box(BRASS, (-0.014, 0.014), (-width * 3.2, width * 3.2), (0.06, 0.088))


def _shaft(material: MaterialSource, low: float, high: float, radius: float) -> MeshSource:
    return MeshSource().lathe(material, [(0, low), (radius, low), (radius, high), (0, high)], sides=5, smooth=False)


def _axe() -> MeshSource:
    bit = [(-0.01, -0.05, 0.5), (-0.01, 0.2, 0.38), (-0.01, 0.25, 0.54), (-0.01, 0.2, 0.7), (-0.01, -0.05, 0.6)]
    return _shaft(OAK, -0.18, 0.66, 0.022).shape(_STEEL, prism(bit, (0.02, 0, 0)))


def _bow() -> MeshSource:
    mesh = (
        MeshSource()
        .beam(_FEATHER, (0, -0.17, -0.72), (0, -0.17, 0.72), 0.006)
        .beam(_LEATHER, (0, 0, -0.07), (0, 0, 0.07), 0.04)
    )
    for start, end in pairwise((0.0, -0.17 * (index / 4) ** 2, 0.18 * index) for index in range(-4, 5)):
        mesh.beam(OAK, start, end, 0.032 - abs(start[2] + end[2]) * 0.012)
    return mesh


def _arrow() -> MeshSource:
    """It points along +Y, the way that it flies."""
    mesh = _shaft(OAK, -0.35, 0.33, 0.007).lathe(_STEEL, [(0, 0.31), (0.02, 0.32), (0, 0.4)], sides=4)
    for heading in 0, 120, 240:
        mesh.put(
            MeshSource().face(_FEATHER, [(0, 0, -0.34), (0.035, 0, -0.35), (0, 0, -0.2)], back=_FEATHER),
            heading=heading,
        )
    return MeshSource().put(mesh, pitch=-90)


def _shield() -> MeshSource:
    rings = [ring(z, radius, radius, sides=12) for radius, z in ((0.42, 0.02), (0.25, 0.06), (0, 0.08))]
    mesh = MeshSource().loft(lambda _, segment: CANVAS if segment // 3 % 2 else BLUE_PAINT, rings)
    mesh.lathe(IRON, [(0.43, -0.01), (0.45, 0.02), (0.41, 0.035)], sides=12).lathe(
        TIMBER, [(0, 0), (0.43, -0.01)], sides=12
    )
    return MeshSource().put(mesh.ball(BRASS, (0, 0, 0.07), 0.1, 0.65), pitch=-90)


def _band(material: MaterialSource, radius: float, thickness: float) -> MeshSource:
    section = [
        (radius, 0),
        (radius + thickness, thickness),
        (radius, 2 * thickness),
        (radius - thickness / 2, thickness),
        (radius, 0),
    ]
    return MeshSource().lathe(material, section)


def _folded(material: MaterialSource) -> MeshSource:
    return (
        MeshSource()
        .box(material, (-0.2, 0.2), (-0.16, 0.16), (0, 0.05))
        .box(material, (-0.18, 0.17), (-0.14, 0.1), (0.05, 0.09))
    )


def _pair(one: MeshSource) -> MeshSource:
    return MeshSource().put(one, (-0.08, 0, 0), -10).put(one, (0.08, 0, 0), 15)


def _coins() -> MeshSource:
    mesh = MeshSource()
    for x, y, height in (0, 0, 0.1), (0.1, 0.03, 0.06), (-0.04, 0.1, 0.04), (-0.1, -0.07, 0.015), (0.07, -0.11, 0.015):
        mesh.put(_shaft(plain(0xF0C040, 0.3), 0, height, 0.052), (x, y, 0), x * 900)
    return mesh


def _models() -> dict[int, tuple[MeshSource, Quat]]:
    """By Setup id: the mesh, and how it is turned when it lies on the ground."""
    amber, sapphire = plain(0xF09020, 0.4), plain(0x3A70E8, 0.35)
    boot = (
        MeshSource()
        .lathe(_LEATHER, [(0.055, 0), (0.05, 0.15), (0.068, 0.33), (0, 0.3)])
        .box(_LEATHER, (-0.045, 0.045), (0, 0.19), (0, 0.07))
    )
    key = (
        _band(IRON, 0.04, 0.01)
        .beam(IRON, (0, 0.04, 0.01), (0, 0.2, 0.01), 0.018)
        .box(IRON, (0, 0.045), (0.15, 0.19), (0, 0.02))
    )
    book = (
        MeshSource()
        .box(_FEATHER, (-0.13, 0.13), (-0.18, 0.18), (0.012, 0.068))
        .box(RED_PAINT, (-0.15, -0.13), (-0.19, 0.19), (0, 0.08))
    )
    for z in 0, 0.068:
        book.box(RED_PAINT, (-0.13, 0.14), (-0.19, 0.19), (z, z + 0.012))
    flask = (
        MeshSource()
        .ball(plain(0xD82838, 0.3), ORIGIN, 0.08)
        .lathe(_FEATHER, [(0.025, 0.07), (0.028, 0.15), (0, 0.15)], sides=6)
    )
    sack = MeshSource().lathe(CANVAS, [(0, 0), (0.11, 0.01), (0.13, 0.12), (0.04, 0.23), (0.07, 0.28), (0, 0.26)])
    loaf = MeshSource().put(MeshSource().ball(plain(0xC88A40), ORIGIN, 0.075, 2.2), pitch=90)
    upright = {
        0x020000DA: MeshSource().lathe(_STEEL, [(0, 0), (0.17, 0), (0.12, 0.04), (0.1, 0.12), (0, 0.18)]),
        0x020000D3: MeshSource().ball(RED_PAINT, ORIGIN, 0.14, 0.45),
        0x020000D4: _folded(BLUE_PAINT),
        0x020001A6: _folded(CANVAS),
        0x020000DD: _folded(SKINS[0xA1]),
        0x020000D0: _pair(boot),
        0x020000D8: _pair(MeshSource().put(body.hand(0x1FA3, 1.3), pitch=90)),
        0x02000124: _arrow(),
        0x02000103: _band(BRASS, 0.06, 0.016).ball(sapphire, (0, 0.08, 0.02), 0.03, sides=4),
        0x020000FB: _band(plain(0xC87038, 0.1), 0.09, 0.02),
        0x020000F8: _band(BRASS, 0.14, 0.006).ball(amber, (0, 0.17, 0.02), 0.04, 0.5, sides=6),
        0x02000151: sack.put(_band(_LEATHER, 0.045, 0.01), (0, 0, 0.215)),
        0x02000B77: _coins(),
        0x0200030B: MeshSource()
        .ball(furniture.PEWTER, ORIGIN, 0.06, 0.5, sides=6)
        .ball(IRON, (0, 0.06, 0), 0.025, sides=4),
        0x02000176: loaf,
        0x020000EB: MeshSource()
        .ball(plain(0xD8302A, 0.15), ORIGIN, 0.085, 0.92)
        .beam(TIMBER, ORIGIN, (0.01, 0, 0.115), 0.01),
        0x020000AB: flask,
        0x02000179: MeshSource().lathe(
            sapphire, [(0, 0), (0.07, 0.05), (0.04, 0.08), (0, 0.08)], sides=6, smooth=False
        ),
        0x02000160: key,
        0x02000153: book,
        0x02000181: MeshSource().put(sack),
        0x02000B8B: MeshSource().box(_FEATHER, (-0.06, 0.06), (-0.08, 0.08), (0, 0.005)),
    }
    on_their_sides = {
        0x02000146: _blade(0.82, 0.032),
        0x02000139: _blade(0.28, 0.018),
        0x02000125: _axe(),
        _TORCH: _shaft(TIMBER, -0.12, 0.34, 0.018).ball(furniture.SOOT, (0, 0, 0.36), 0.04, 1.5, sides=6),
        0x02000128: _bow(),
        0x0200017C: _shaft(OAK, -0.1, 0.42, 0.012).ball(plain(0x70D8F0, 0.9), (0, 0, 0.45), 0.035, 1.5, sides=4),
        0x02000D5C: _shaft(OAK, -0.1, 0.25, 0.015).box(IRON, (-0.03, 0.03), (-0.08, 0.08), (0.22, 0.28)),
        0x020003F5: _shaft(furniture.WAX, 0, 0.28, 0.015),
    }
    return {
        **{setup_id: (mesh, IDENTITY) for setup_id, mesh in upright.items()},
        **{setup_id: (mesh, _ON_ITS_SIDE) for setup_id, mesh in on_their_sides.items()},
        0x02000164: (_shield(), _FACE_UP),
    }
