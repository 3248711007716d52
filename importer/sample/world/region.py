"""The Region: the height table, the ground's textures and masks, what grows where, and what is heard there."""

from enum import IntEnum
from functools import partial
from itertools import accumulate
from random import Random

import numpy as np

from importer.records.geometry import Frame
from importer.records.image import PixelFormat
from importer.records.region import (
    AlphaMap,
    Ambience,
    AmbientSound,
    LandDefs,
    Region,
    SceneType,
    TerrainTexture,
    TerrainType,
    TextureMerge,
)
from importer.records.scenery import Scene, SceneObject
from importer.sample.world import plants, sky, sounds
from importer.sample.world.kit.library import SCENE, Library, Model
from importer.sample.world.kit.materials import Picture
from importer.sample.world.kit.paint import Pen, Pixels, grid, noise, over, ramp, step
from importer.sample.world.textures import masonry

#: Retail's steps: 2 m up to byte 200, then 4, 8 and 10 m, and a last leap to 700.
HEIGHTS = [*accumulate([0.0, *[2.0] * 200, *[4.0] * 40, *[8.0] * 10, *[10.0] * 4]), 700.0]
_ROAD = 32
_ROAD_HALF_WIDTH = 3.4 / 24


class TerrainTypeId(IntEnum):
    """Retail's numbers for the terrain types that the sample uses."""

    ROCK = 0
    GRASS = 1
    LUSH_GRASS = 3
    DIRT = 5
    MEADOW = 9
    SAND = 10
    SNOW = 15
    SHALLOWS = 17
    DEEP_WATER = 20
    FOREST_FLOOR = 21


class SceneSlot(IntEnum):
    """A vertex's scene slot."""

    NOTHING = 0
    PASTURE = 1
    WOOD = 2
    FIRS = 3
    SHORE = 4


def _turf(size: int, seed: int, tones: tuple[int, ...], flowers: int = 0) -> Pixels:
    blades = 0.1 * noise(size, seed, 200) + 0.06 * noise(size, seed + 1, 36) + 0.055 * noise(size, seed + 2, 5)
    turf, chance, dots = ramp(0.5 + blades, *tones), Random(seed), Pen(size)
    for _ in range(flowers):
        dots.oval(chance.random(), chance.random(), 0.8 / size, 0.8 / size)
    return over(turf, 0xF2EAA8, 0.8 * dots.cover * step(noise(size, seed + 3, 4), -0.2, 0.8))


def _crags() -> Pixels:
    return ramp(0.5 + 0.05 * noise(128, 91, 5, 9) + 0.11 * noise(128, 92, 30), 0x55555A, 0x85827E, 0xB0AAA0)


def _water(*tones: int) -> Pixels:
    return ramp(0.42 + 0.13 * noise(128, 93, 5, 22), *tones)


def _cobbles() -> Pixels:
    stones = masonry(512, 95, 30, 30, 0x7D6C50, 0x85785F, 0xB3A488, 0xD8CBB0)
    return over(stones, _turf(512, 96, (0x7D6A48, 0xB09868)), 0.75 * step(noise(512, 97, 6), 0.5, 1.7))


_PICTURES = {
    TerrainTypeId.ROCK: Picture(_crags, PixelFormat.LSCAPE_R8G8B8),
    TerrainTypeId.GRASS: Picture(
        partial(_turf, 512, 100, (0x38601F, 0x669436, 0xA4BE58), 900), has_high_resolution=True
    ),
    TerrainTypeId.LUSH_GRASS: Picture(partial(_turf, 256, 104, (0x2A5420, 0x4E8232, 0x84AE4A))),
    TerrainTypeId.DIRT: Picture(partial(_turf, 128, 108, (0x55402A, 0x84663F, 0xA88B5C))),
    TerrainTypeId.MEADOW: Picture(partial(_turf, 256, 112, (0x5C7A2A, 0x93A645, 0xC8C868), 500)),
    TerrainTypeId.SAND: Picture(partial(_turf, 128, 116, (0xB49C68, 0xD6C290, 0xEADDB4))),
    TerrainTypeId.SNOW: Picture(partial(_turf, 64, 120, (0xC8D4E6, 0xF0F4FA, 0xFFFFFF)), PixelFormat.A8R8G8B8),
    TerrainTypeId.SHALLOWS: Picture(partial(_water, 0x35789A, 0x58A0B8, 0xB0DCE0)),
    TerrainTypeId.DEEP_WATER: Picture(partial(_water, 0x1F4F82, 0x33709F, 0x84B4D0)),
    TerrainTypeId.FOREST_FLOOR: Picture(partial(_turf, 128, 124, (0x25401C, 0x45632A, 0x74803C))),
}


def _mask(shape: str, reach: float, softness: float, seed: int) -> Picture:
    """Black near the north-west corner, the west side or the diagonal from that corner, with a ragged edge."""

    def paint() -> Pixels:
        size = 128 if softness > 0.05 else 256
        u, v = grid(size)
        distance = {"corner": np.hypot(u, v), "side": u, "diagonal": abs(u - v) / 2**0.5}[shape]
        return step(
            distance + softness * 0.6 * noise(size, seed, 1.2 / softness**0.7), reach - softness, reach + softness
        )

    return Picture(paint, PixelFormat.LSCAPE_ALPHA, has_high_resolution=True)


def _texture_merge(library: Library) -> TextureMerge:
    pictures = {
        kind: _PICTURES[TerrainTypeId.SHALLOWS if 16 <= kind <= 20 else TerrainTypeId.GRASS] for kind in range(_ROAD)
    }
    pictures |= {int(kind): picture for kind, picture in _PICTURES.items()} | {_ROAD: Picture(_cobbles)}
    roads = (9, "side"), (10, "diagonal"), (8, "corner")
    return TextureMerge(
        corner_maps=[AlphaMap(8, library.texture(_mask("corner", 0.5, 0.12, seed))) for seed in range(4)],
        side_maps=[AlphaMap(9, library.texture(_mask("side", 0.5, 0.12, 4)))],
        road_maps=[
            AlphaMap(code, library.texture(_mask(shape, _ROAD_HALF_WIDTH, 0.012, code))) for code, shape in roads
        ],
        textures=[TerrainTexture(kind, library.texture(picture)) for kind, picture in pictures.items()],
    )


def _scene_types(library: Library) -> list[SceneType]:
    def scattered(model: Model, frequency: float, x: float = 0.0, y: float = 0.0) -> SceneObject:
        return SceneObject(library.once(model), Frame((x, y, 0)), frequency, 8.0, 8.0, 0.8, 1.5, 360.0, 0.7)

    def scene(*objects: SceneObject) -> int:
        return library.add(Scene(library.new_id(SCENE), list(objects)))

    # Retail's oddities: nothing at all, a creature that only a server may place, and a displacement that adds nothing.
    nothing, creature = SceneObject(0, frequency=0.3), SceneObject(0x020007DD, frequency=0.5, weenie=1)
    stone = SceneObject(library.once(plants.boulder), Frame((6, 7, 0)), 0.12, -3.0, -2.0, 0.7, 1.8, align=1)
    pasture = scene(scattered(plants.oak, 0.14), nothing, creature, stone, scattered(plants.bush, 0.3, -9, 2))
    oaks = scene(
        scattered(plants.oak, 0.8, 2, 2), scattered(plants.oak, 0.6, -10, -10), scattered(plants.beech, 0.25, 2, -10)
    )
    mixed = scene(scattered(plants.oak, 0.7, 2, 2), scattered(plants.fir, 0.6, -10, -10), scattered(plants.bush, 0.4))
    firs = scene(scattered(plants.fir, 0.8, 2, 2), scattered(plants.fir, 0.6, -10, -10), stone)
    return [
        SceneType(0, []),
        SceneType(0, [pasture]),
        SceneType(0, [oaks, mixed]),
        SceneType(-1, [firs]),
        SceneType(1, []),
    ]


def add_region(library: Library) -> None:
    wind = AmbientSound(sounds.SoundTypeId.WIND, 0.12)
    names = {int(kind): kind.name.title().replace("_", "") for kind in TerrainTypeId}
    region = Region(
        name="Heronsmere",
        land=LandDefs(heights=HEIGHTS),
        time=sky.CALENDAR,
        sky=sky.sky(library),
        sounds=[
            Ambience(sounds.AMBIENCE, [wind, AmbientSound(sounds.SoundTypeId.BIRDSONG, 0.25, 0.6, 3.0, 11.0)]),
            Ambience(sounds.AMBIENCE, [wind, AmbientSound(sounds.SoundTypeId.WATER, 0.25)]),
        ],
        scene_types=_scene_types(library),
        terrain_types=[
            TerrainType(names.get(kind, "Unused"), _map_color(kind), list(map(int, SceneSlot))) for kind in range(_ROAD)
        ],
        texture_merge=_texture_merge(library),
    )
    library.add(region)


def _map_color(kind: int) -> int:
    colors = {
        TerrainTypeId.ROCK: 0x85827E,
        TerrainTypeId.DIRT: 0x84663F,
        TerrainTypeId.SAND: 0xD6C290,
        TerrainTypeId.SNOW: 0xF0F4FA,
    }
    return 0xFF000000 | next(
        (color for ground, color in colors.items() if ground == kind), 0x33709F if 16 <= kind <= 20 else 0x669436
    )
