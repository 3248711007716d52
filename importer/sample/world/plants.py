"""Trees, bushes, flowers and boulders."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

from importer.records.geometry import CylSphere, Frame, Sphere
from importer.records.image import PixelFormat
from importer.sample.world.kit.library import RESTING, RIGID, SWIVELS, Library
from importer.sample.world.kit.materials import CUT_OUT, MaterialSource, Picture, painted
from importer.sample.world.kit.mesh import WHOLE_PICTURE, MeshSource
from importer.sample.world.kit.paint import Pen, Pixels, grid, noise, over, ramp, step, with_alpha
from importer.sample.world.textures import ROCK, TIMBER
from importer.scene.vectors import ORIGIN, UP, Vec3, add, cross, normalized, scaled, subtract

_SUMMER, _AUTUMN = (0x23481C, 0x4C842C, 0x9CC24C), (0x7A3414, 0xCC7420, 0xF2BE48)
_BLOSSOM, _NEEDLES = (0x9A5468, 0xE8A4B8, 0xFFEDEE), (0x14301E, 0x2C5A34, 0x5E8C48)
_MEADOW = 0x3C6A24, 0x6A9A38, 0xA8C458
#: The centre and radius of each clump of an oak's crown.
_CROWN = (((0, 0, 6.4), 2.3), ((1.9, 0.4, 4.9), 1.8), ((-1.2, 1.6, 5.1), 1.8), ((-0.9, -1.8, 4.8), 1.8))


def _cut_out(pen: Pen, tones: Sequence[int]) -> Pixels:
    return with_alpha(ramp(pen.tone / (pen.cover + 1e-3), *tones), pen.cover)


def _leaves(tones: Sequence[int]) -> Pixels:
    pen, chance = Pen(128), Random(1)
    for index in range(300):
        reach, angle, lean = 0.42 * math.sqrt(chance.random()), chance.uniform(0, math.tau), chance.uniform(0, math.tau)
        u, v = 0.5 + reach * math.cos(angle), 0.5 + reach * math.sin(angle)
        du, dv = 0.058 * math.cos(lean), 0.058 * math.sin(lean)
        tone = 0.15 + index / 700 + 0.3 * chance.random() + 0.3 * (0.5 - v)
        pen.patch(u - du, v - dv, u - dv * 0.6, v + du * 0.6, u + du, v + dv, u + dv * 0.6, v - du * 0.6, tone=tone)
    return _cut_out(pen, tones)


def _far_tree(tones: Sequence[int]) -> Pixels:
    pen, chance = Pen(64), Random(2)
    for index in range(90):
        (x, _, z), radius = _CROWN[index % 4]
        u, v = (chance.uniform(-0.75, 0.75) * radius for _ in range(2))
        pen.oval(0.5 + (x + u) / 9, 1 - (z + v) / 9, 0.08, 0.07, 0.35 + v / 8 + chance.random() * 0.25)
    trunk = Pen(64).line(0.07, 0.5, 0.55, 0.5, 1).cover * (1 - pen.cover)
    return with_alpha(over(_cut_out(pen, tones)[..., :3], 0x44301E, trunk), pen.cover + trunk)


def _foliage(tones: Sequence[int]) -> tuple[MaterialSource, MaterialSource]:
    near, far = (Picture(partial(paint, tones), PixelFormat.INDEX16) for paint in (_leaves, _far_tree))
    return MaterialSource(near, flags=CUT_OUT, luminosity=0.1), MaterialSource(far, flags=CUT_OUT)


_GREEN, _GOLD, _PINK = _foliage(_SUMMER), _foliage(_AUTUMN), _foliage(_BLOSSOM)


@painted(pixels=PixelFormat.P8, flags=CUT_OUT)
def _BOUGHS() -> Pixels:
    u, v = grid(128)
    streaks = noise(128, 61, 50, 4)
    hem = v + 0.3 * abs(u * 4 % 1 - 0.5) + 0.035 * streaks
    return with_alpha(ramp(0.1 + 0.65 * v + 0.13 * streaks, *_NEEDLES), step(hem, 0.97, 0.95))


def _blades(count: int, seed: int) -> tuple[Pen, list[tuple[float, float]]]:
    pen, chance, tips = Pen(128), Random(seed), []
    for _ in range(count):
        root = chance.uniform(0.14, 0.86)
        tips.append((root + chance.uniform(-0.09, 0.09), chance.uniform(0.12, 0.6) + abs(root - 0.5) * 0.5))
        pen.patch(root - 0.025, 1, *tips[-1], root + 0.025, 1, tone=chance.random())
    return pen, tips


def _flowering(*petals: int) -> Pixels:
    stems, tips = _blades(70, petals[0])
    heads = Pen(128)
    for index, (u, v) in enumerate(tips[:30]):
        heads.oval(u, v + 0.03, 0.028, 0.055, index % len(petals) / (len(petals) - 1))
    colors = over(_cut_out(stems, _SUMMER)[..., :3], _cut_out(heads, petals)[..., :3], heads.cover)
    return with_alpha(colors, stems.cover + heads.cover)


FLOWERS = MaterialSource(Picture(partial(_flowering, 0xD82830, 0xF0708C, 0xFFE8E0), PixelFormat.P8), flags=CUT_OUT)
_WILD_FLOWERS = MaterialSource(
    Picture(partial(_flowering, 0xFFD838, 0xFFFFF0, 0x8878E8), PixelFormat.P8), flags=CUT_OUT
)
_GRASS = MaterialSource(Picture(lambda: _cut_out(_blades(46, 3)[0], _MEADOW), PixelFormat.P8), flags=CUT_OUT)


def _clump(mesh: MeshSource, leaves: MaterialSource, centre: Vec3, radius: float, cards: int, heart: Vec3) -> None:
    """Cards spread over a ball. Their normals point away from the plant's heart, so that it is lit as one mass."""
    chance = Random(cards + round(centre[0] * 10))
    for index in range(cards):
        z, angle = 1 - 1.8 * (index + 0.5) / cards, index * 2.4
        out = (math.sqrt(1 - z * z) * math.cos(angle), math.sqrt(1 - z * z) * math.sin(angle), z)
        facing = normalized(add(out, (chance.uniform(-0.5, 0.5), chance.uniform(-0.5, 0.5), chance.uniform(-0.3, 0.3))))
        across = normalized(cross(UP, facing))
        middle, half = add(centre, scaled(out, radius * 0.6)), radius * 0.8
        corners = [
            add(middle, add(scaled(across, i * half), scaled(cross(facing, across), j * half)))
            for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        normals = [normalized(add(normalized(subtract(corner, heart)), (0, 0, 0.5))) for corner in corners]
        mesh.face(leaves, corners, WHOLE_PICTURE, back=leaves, normals=normals)


def _oak_mesh(leaves: MaterialSource, cards: int) -> MeshSource:
    mesh = MeshSource().lathe(TIMBER, [(0.62, -0.4), (0.4, 0.5), (0.31, 2.6), (0.12, 6.0)], sides=6, repeats=(2, 3))
    for centre, radius in _CROWN:
        if cards > 6 and centre[0]:
            mesh.beam(TIMBER, (0, 0, 2.3), centre, 0.2)
        _clump(mesh, leaves, centre, radius, cards, (0, 0, 5.0))
    return mesh


def _broadleaf(foliage: tuple[MaterialSource, MaterialSource], library: Library) -> int:
    """The mesh that the Setup names has medium detail; only its DegradeInfo names the most detailed."""
    near, far = foliage
    card = MeshSource().card(far, (-4.5, 4.5), (0, 9), normal=UP)
    levels = (
        (_oak_mesh(near, 12), RIGID, 40),
        (_oak_mesh(near, 6), RIGID, 130),
        (card, SWIVELS, 900),
        (None, RIGID, 2000),
    )
    setup = library.setup([library.gfxobj(_oak_mesh(near, 6), degrade_id=library.degrade(*levels))])
    setup.cyl_spheres = [CylSphere(ORIGIN, 0.45, 5.0)]
    del setup.placements[RESTING]
    return setup.id


oak, beech, cherry = (partial(_broadleaf, foliage) for foliage in (_GREEN, _GOLD, _PINK))


def fir(library: Library) -> int:
    mesh = MeshSource().lathe(TIMBER, [(0.4, -0.5), (0.2, 4)], sides=5, repeats=(1, 3))
    for radius, hem in (3.0, 1.4), (2.4, 3.6), (1.8, 5.8), (1.15, 8.0):
        mesh.lathe(_BOUGHS, [(radius, hem), (radius * 0.08, hem + 3.8)], sides=7, repeats=(3, 1))
    setup = library.setup([mesh])
    setup.cyl_spheres = [CylSphere(ORIGIN, 0.4, 6.0)]
    return setup.id


def bush(library: Library) -> int:
    mesh = MeshSource()
    _clump(mesh, _GREEN[0], (0, 0, 0.55), 0.85, 11, ORIGIN)
    return library.gfxobj(mesh, degrade_id=library.degrade((mesh, RIGID, 90), (None, RIGID, 200)))


def _patch(material: MaterialSource, height: float, library: Library) -> int:
    mesh, chance = MeshSource(), Random(4)
    tuft = MeshSource()
    for side in 0, 180:
        corners = [(-0.45, 0, 0), (0.45, 0, 0), (0.45, -0.06, height), (-0.45, -0.06, height)]
        tuft.put(MeshSource().face(material, corners, WHOLE_PICTURE, normals=[UP] * 4), heading=side)
    for _ in range(9):
        at = (chance.gauss(0, 0.6), chance.gauss(0, 0.6), 0)
        mesh.put(tuft, at, chance.uniform(0, 180), scale=chance.uniform(0.7, 1.1))
    return library.gfxobj(mesh, degrade_id=library.degrade((mesh, RIGID, 30), (None, RIGID, 200)))


tussocks, wild_flowers, poppies = (
    partial(_patch, material, height) for material, height in ((_GRASS, 0.36), (_WILD_FLOWERS, 0.45), (FLOWERS, 0.5))
)


def boulder(library: Library) -> int:
    """Three uses of one stone, each stretched its own way."""
    stone = library.gfxobj(
        MeshSource().lathe(ROCK, [(0.9, -0.5), (1, 0.2), (0.7, 0.75), (0, 0.95)], sides=6, smooth=False)
    )
    setup = library.setup([stone] * 3, [Frame(), Frame((0.9, 0.5, 0)), Frame((-0.5, -0.9, 0))])
    setup.default_scales = [(1.2, 0.9, 1.3), (0.6, 0.8, 0.6), (0.5, 0.4, 0.45)]
    setup.spheres = [Sphere((0, 0, 0.2), 1.05)]
    return setup.id
