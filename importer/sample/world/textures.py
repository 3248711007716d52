"""The building materials: plaster, timber, stone, roofs, glass and cloth."""

from dataclasses import replace
from functools import partial

import numpy as np

from importer.records.image import PixelFormat
from importer.sample.world.kit.materials import SEE_THROUGH, MaterialSource, Picture, painted
from importer.sample.world.kit.paint import Pixels, courses, grid, noise, over, pebbles, ramp, step


def _plaster(*tones: int) -> MaterialSource:
    def paint() -> Pixels:
        return ramp(0.62 + 0.11 * noise(128, 1, 3) + 0.06 * noise(128, 2, 30), *tones)

    return MaterialSource(Picture(paint, PixelFormat.R8G8B8), 3.0)


CREAM = _plaster(0xC2AB82, 0xEADBB8, 0xFAF1D8)
OCHRE = _plaster(0xB5853F, 0xE0B568, 0xF2D48F)
ROSE = _plaster(0xB87F68, 0xE0AE94, 0xF2CDB4)


def _grain(size: int, seed: int) -> Pixels:
    return np.asarray(0.5 + 0.13 * noise(size, seed, 24, 1.5) + 0.07 * noise(size, seed + 1, 3))


def _boards(seed: int, *tones: int) -> Pixels:
    along, across, tone = (layer.T for layer in courses(256, seed, 1, 8))
    wood = ramp(0.5 + 0.11 * noise(256, seed, 60, 3) + 0.3 * (tone - 0.5), *tones)
    joints = np.maximum(step(abs(across - 0.5), 0.43, 0.5), step(abs(along - 0.5), 0.492, 0.5))
    return over(wood, tones[0], 0.85 * joints)


def _wood(seed: int, *tones: int) -> MaterialSource:
    return MaterialSource(Picture(lambda: ramp(_grain(128, seed), *tones), has_high_resolution=True), 1.2)


TIMBER = _wood(3, 0x2C1B10, 0x553620, 0x7A5433)
OAK = _wood(5, 0x5E3D20, 0x96693A, 0xBE9158)
GREEN_PAINT = _wood(7, 0x24422F, 0x3F7050, 0x66966C)
BLUE_PAINT = _wood(9, 0x233B5C, 0x3D6490, 0x6A8FB3)
RED_PAINT = _wood(11, 0x5C1C16, 0x9A3526, 0xBF5B40)
CEILING = replace(CREAM, diffuse=0.8)
BOARDS = MaterialSource(Picture(partial(_boards, 13, 0x3B2412, 0x91633A, 0xC09558)), 2.0)
DARK_BOARDS = MaterialSource(Picture(partial(_boards, 15, 0x22140B, 0x65432A, 0x8C643C)), 2.0, diffuse=0.8)


@painted(3.4, PixelFormat.R5G6B5)
def PANELLING() -> Pixels:
    """An inside wall, one storey high: wainscot, rail, and plaster between posts."""
    u, v = grid(192)
    shadow = 0.3 * step(abs(u - 0.5), 0.36, 0.47) + 0.3 * step(v, 0.3, 0.05)
    wall = ramp(0.68 + 0.07 * noise(192, 41, 4) + 0.04 * noise(192, 42, 40) - shadow, 0xA8865A, 0xDCC398, 0xF2E2BE)
    boards = ramp(_grain(192, 43) - 0.5 * step(abs(u * 12 % 1 - 0.5), 0.38, 0.5), 0x3E2614, 0x74502E, 0x9A7040)
    frame = (abs(u - 0.5) > 0.465) | (abs(v - 0.71) < 0.018) | (v < 0.045) | (v > 0.96)
    return over(over(wall, boards, 1.0 * (v > 0.71)), ramp(_grain(192, 3), 0x2C1B10, 0x553620, 0x7A5433), 1.0 * frame)


def masonry(size: int, seed: int, across: int, down: int, joint: int, *tones: int) -> Pixels:
    """Rounded stones, lit a little from above, in mortar."""
    gap, tone, rise = pebbles(size, seed, across, down)
    light = 0.2 + 0.42 * tone + 0.2 * rise + 0.16 * step(gap, 0.05, 0.4) + 0.055 * noise(size, seed, size / 5)
    stones = ramp(light, *tones) * (1 + 0.06 * np.sin(tone[..., None] * 40) * np.array([1, 0.2, -0.9]))
    return over(stones, joint, step(gap + 0.015 * noise(size, seed + 1, 40), 0.13, 0.04))


STONE = MaterialSource(Picture(partial(masonry, 256, 17, 7, 11, 0x5A5346, 0x6C675F, 0xA39B8B, 0xD0C7B2)), 2.6)
FLAGSTONES = MaterialSource(Picture(partial(masonry, 256, 19, 5, 5, 0x3A332B, 0x66594A, 0x94846D, 0xB5A58A)), 3.0)
MOSSY_STONE = MaterialSource(Picture(partial(masonry, 256, 21, 6, 9, 0x232C1C, 0x45503F, 0x75806A, 0xA2A68C)), 3.4)


@painted(1.5, PixelFormat.R5G6B5)
def ROCK() -> Pixels:
    stone = ramp(0.5 + 0.14 * noise(128, 23, 4) + 0.08 * noise(128, 24, 30), 0x58554F, 0x948F84, 0xC4BEB0)
    return over(stone, 0x6C7D42, 0.6 * step(noise(128, 25, 4), 0.7, 1.5))


def _tiles(seed: int, *tones: int) -> MaterialSource:
    def paint() -> Pixels:
        u, v, tone = courses(256, seed, 8, 8)
        lip = 1 - 0.9 * (u - 0.5) ** 2 - v
        light = 0.16 + 0.34 * tone + 0.42 * step(v, -0.1, 0.7) + 0.05 * noise(256, seed, 40)
        tiles = over(ramp(light, *tones), 0x77793A, 0.4 * step(noise(256, seed + 1, 5), 0.9, 2.0))
        return over(tiles, tones[0], 0.9 * np.maximum(step(lip, 0.06, 0.0), step(abs(u - 0.5), 0.44, 0.5)))

    return MaterialSource(Picture(paint, has_high_resolution=True), 2.8)


TILES = _tiles(27, 0x45190F, 0xA04427, 0xD98552)
SLATES = _tiles(29, 0x1E2530, 0x4E6078, 0x8C9DB0)


@painted(3.0)
def THATCH() -> Pixels:
    layer = (grid(256)[1] * 5 + 0.07 * noise(256, 31, 40, 2)) % 1
    light = 0.3 + 0.33 * step(layer, -0.1, 0.7) + 0.13 * noise(256, 32, 120, 6) + 0.05 * noise(256, 33, 3)
    return ramp(light, 0x4A3416, 0xAE8840, 0xEDD285)


def _leaded() -> Pixels:
    u, v = grid(64)
    rising, falling = u * 3 + v * 3, u * 3 - v * 3
    panes = ramp(0.5 + 0.3 * np.sin(np.floor(rising) * 2.4 + np.floor(falling) * 4.1), 0xF2A63E, 0xFFDF94)
    return over(panes, 0x33241A, step(np.maximum(abs(rising % 1 - 0.5), abs(falling % 1 - 0.5)), 0.39, 0.46))


#: A window with no room behind it.
LIT_PANE = MaterialSource(Picture(_leaded, PixelFormat.A8R8G8B8), luminosity=0.7)
GLASS = replace(LIT_PANE, flags=SEE_THROUGH, translucency=0.4)


@painted(0.8, PixelFormat.R5G6B5)
def IRON() -> Pixels:
    return ramp(0.5 + 0.15 * noise(32, 35, 5), 0x1C1B1D, 0x38373A, 0x5C5652)


def _woven(colors: tuple[int, int]) -> Pixels:
    stripes = over(ramp(np.zeros((64, 64)), *colors), colors[1], step(abs(grid(64)[0] * 2 % 1 - 0.5), 0.24, 0.26))
    return stripes * (0.95 + 0.03 * noise(64, 37, 20)[..., None])


AWNING = MaterialSource(Picture(partial(_woven, (0xB8362A, 0xF5EAD0))), 1.2)
QUILT = MaterialSource(Picture(partial(_woven, (0x35598C, 0xD9CFB4))), 0.6)
CANVAS = MaterialSource(Picture(partial(_woven, (0xE8DCBE, 0xDCCDA8))), 0.8)


@painted(pixels=PixelFormat.JPEG)
def RUG() -> Pixels:
    u, v = (abs(axis - 0.5) for axis in grid(128))
    diamonds = ramp(step(np.sin((u + v) * 34), 0.3, 0.6), 0x8C2820, 0xD2A04C)
    border = ramp(step(np.sin(u * 75) * np.sin(v * 75), 0.2, 0.5), 0x263A58, 0xD8C9A0)
    return over(diamonds, border, step(np.maximum(u, v), 0.37, 0.38)) * (0.9 + 0.04 * noise(128, 39, 40)[..., None])
