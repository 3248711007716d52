"""The people's palettes and pictures. A picture holds indices into ramps, and each ramp can be dyed on its own.

The ids and the ranges are retail's, since servers name them in every appearance that they send.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from importer.records.image import PixelFormat
from importer.records.palette import Palette
from importer.records.surface import PalSet
from importer.sample.world.kit.library import PALETTE, Library
from importer.sample.world.kit.materials import MaterialSource, Picture
from importer.sample.world.kit.paint import Painter, Pen, Pixels, courses, grid, noise, ramp

BASE_PALETTE = 0x0400007E
_SIZE = 48


class PaletteRamp(NamedTuple):
    """A run of palette entries from dark to light."""

    start: int
    length: int

    def shade(self, level: Pixels | float) -> Pixels:
        levels = np.broadcast_to(np.clip(level, 0, 1), (_SIZE, _SIZE))
        return np.asarray(self.start + np.round(levels * (self.length - 1)), dtype=float)


SKIN, LIPS, HAIR, IRIS, EYE_WHITE = (
    PaletteRamp(0, 160),
    PaletteRamp(160, 32),
    PaletteRamp(192, 64),
    PaletteRamp(256, 32),
    PaletteRamp(288, 32),
)
SHIRT, TROUSERS, PATCHES, BELT, BOOTS = (
    PaletteRamp(320, 192),
    PaletteRamp(512, 64),
    PaletteRamp(576, 64),
    PaletteRamp(736, 32),
    PaletteRamp(1280, 64),
)
MAIL, TABARD, BRAID, GLOVES, APRON = (
    PaletteRamp(640, 96),
    PaletteRamp(768, 96),
    PaletteRamp(928, 96),
    PaletteRamp(1344, 48),
    PaletteRamp(1728, 192),
)
HAT, HAT_BAND = PaletteRamp(1920, 80), PaletteRamp(2000, 48)

BLUE, BROWN, GREEN, GREY, RED = 0x4672B4, 0x8A6038, 0x55904E, 0x8E8C88, 0xB84436
_LEATHER, _STEEL, _GOLD, _LINEN = 0x6A4528, 0xB4BAC4, 0xE0B040, 0xEADFC4
_BASE = {
    SKIN: 0xE8B48E, LIPS: 0xC8766A, HAIR: 0x6A4226, IRIS: 0x4A6A9A, EYE_WHITE: 0xE8E4DC, SHIRT: _LINEN, TROUSERS: BROWN,
    PATCHES: _LEATHER, BELT: _LEATHER, BOOTS: _LEATHER, MAIL: _STEEL, TABARD: RED, BRAID: _GOLD, GLOVES: _STEEL,
    APRON: _LINEN, HAT: _STEEL, HAT_BAND: _GOLD,
}  # fmt: skip
_COMPLEXIONS = {0x4A8: (0xF4C8A8, 0xD87C78), 0x4A6: (0xE8B48E, 0xC07A68), 0x49D: (0xD9A07C, 0xB06C5C),
                0x4A4: (0xB47C52, 0x94523E), 0x4A0: (0x80543A, 0x6A3A30)}  # fmt: skip
_HAIR_COLORS = {0x1FC0: 0x6A4226, 0x1FDF: 0xB85426, 0x2012: 0xD8B060, 0x1FBE: 0x2A2220, 0x2018: 0xC4C0B8}
_DYES: dict[int, dict[PaletteRamp, int]] = {
    **{low: {SKIN: skin, LIPS: lips} for low, (skin, lips) in _COMPLEXIONS.items()},
    **{low: {HAIR: hair} for low, hair in _HAIR_COLORS.items()},
    0x1FE0: {HAIR: 0x34241C},
    0x2BD: {IRIS: 0x5A3A1E},
    0x4AE: {IRIS: 0x3E7A4A},
    0x4AF: {IRIS: 0x4A7AC0},
    0x5C0: {SHIRT: BLUE},
    0x5E1: {SHIRT: GREEN},
    0x450: {BELT: _LEATHER},
    0x44C: {BELT: 0x8A3428},
    0x5D7: {TROUSERS: 0x9A8460},
    0x5BE: {TROUSERS: 0x7A4048},
    0x472: {PATCHES: 0x7A6444},
    0x473: {PATCHES: 0x5E3038},
    0x5DD: {BOOTS: _LEATHER},
    0x5D4: {APRON: 0xB08450, HAT: RED},
    0x5B8: {APRON: 0xF2ECDC},
    0x5CE: {HAT_BAND: _LINEN},
    0x1E40: {HAT: _STEEL},
    0x1E20: {HAT_BAND: _GOLD},
    0x13C2: {},
}


def palette(library: Library, dyes: Mapping[PaletteRamp, int], palette_id: int = 0) -> int:
    """Each ramp runs from shadow, through its dye at two thirds, to a highlight."""
    colors = np.zeros(2048, np.int64)
    for (start, length), dye in (_BASE | dict(dyes)).items():
        level = np.linspace(0, 1, length)
        shades = ramp(level, dye, dye) * np.interp(level, (0, 0.67, 1), (0.12, 1, 1.25))[:, None]
        colors[start : start + length] = (np.clip(shades, 0, 1) * 255).astype(int) @ [1 << 16, 1 << 8, 1]
    return library.add(Palette(palette_id or library.new_id(PALETTE), (colors | 0xFF000000).tolist()))


def add_skins(library: Library) -> None:
    palette(library, {}, BASE_PALETTE)
    for low, dyes in _DYES.items():
        palette(library, dyes, PALETTE << 24 | low)
    library.add(PalSet(0x0F000001, [PALETTE << 24 | low for low in _COMPLEXIONS]))
    for index, low in enumerate(_HAIR_COLORS):
        library.add(PalSet(0x0F000002 + index, [PALETTE << 24 | low]))
    for low in _PAINTERS:
        library.surface(SKINS[low])


def _marked(below: Pixels, pen: Pen, above: Pixels) -> Pixels:
    return np.where(pen.cover > 0.45, above, below)


def _across(top: float, bottom: float) -> Pen:
    return Pen(_SIZE).patch(0, top, 1, top, 1, bottom, 0, bottom)


def _folds(seed: int) -> Pixels:
    return np.asarray(0.63 + 0.045 * noise(_SIZE, seed, 7, 1.5) + 0.015 * noise(_SIZE, seed + 1, 30))


def _bare() -> Pixels:
    return SKIN.shade(0.67)


def _hair() -> Pixels:
    return HAIR.shade(0.62 + 0.11 * noise(_SIZE, 141, 24, 1.5))


def _eyes(brow: float, slant: float, opening: float) -> Pixels:
    whites, irises, dark, brows = (Pen(_SIZE) for _ in range(4))
    for side in -1, 1:
        u = 0.5 + side * 0.22
        whites.oval(u, 0.72, 0.105, opening)
        irises.oval(u, 0.72, 0.055, opening)
        dark.oval(u, 0.72, 0.028, 0.06).line(
            0.04, u - 0.11, 0.7, u - 0.05, 0.72 - opening, u + 0.05, 0.72 - opening, u + 0.11, 0.7
        )
        brows.line(brow, u - side * 0.11, 0.42 + slant, u + side * 0.03, 0.36, u + side * 0.13, 0.44 - slant)
    face = _marked(_marked(_bare(), whites, EYE_WHITE.shade(0.7)), irises, IRIS.shade(0.6))
    return _marked(_marked(face, dark, IRIS.shade(0.05)), brows, HAIR.shade(0.42))


def _cheeks(seed: int, freckles: float) -> Pixels:
    u, _ = grid(_SIZE)
    return SKIN.shade(
        0.67 - 0.05 * (abs(u - 0.5) < 0.09) - freckles * (noise(_SIZE, seed, 30, 12) > 1.3) * (abs(u - 0.5) < 0.36)
    )


def _mouth(smile: float, fullness: float, whiskers: float = 0.0) -> Pixels:
    curve = (0.32, 0.34 - smile, 0.42, 0.36, 0.58, 0.36, 0.68, 0.34 - smile)
    face = _marked(_bare(), Pen(_SIZE).oval(0.5, 0.39, 0.13, fullness), LIPS.shade(0.67))
    face = _marked(face, Pen(_SIZE).line(0.05, *curve), LIPS.shade(0.35))
    return (
        _marked(face, Pen(_SIZE).line(whiskers, 0.26, 0.36, 0.4, 0.14, 0.6, 0.14, 0.74, 0.36), _hair())
        if whiskers
        else face
    )


def _vest() -> Pixels:
    return _marked(_bare(), _across(0.32, 0.72), SHIRT.shade(_folds(143)))


def _shirt_front() -> Pixels:
    collar = _marked(
        SHIRT.shade(_folds(145)), Pen(_SIZE).patch(0.2, 0, 0.8, 0, 0.62, 0.3, 0.5, 0.56, 0.38, 0.3), SHIRT.shade(0.95)
    )
    throat = _marked(collar, Pen(_SIZE).patch(0.3, 0, 0.7, 0, 0.5, 0.45), _bare())
    return _marked(throat, Pen(_SIZE).line(0.025, 0.42, 0.3, 0.56, 0.36, 0.45, 0.42), BELT.shade(0.5))


def _belted(cloth: PaletteRamp, buckle: bool) -> Pixels:
    hem = _marked(cloth.shade(_folds(147)), _across(0.88, 1), cloth.shade(0.92))
    belt = _marked(hem, _across(0.08, 0.27), BELT.shade(0.6))
    clasp = Pen(_SIZE).line(0.035, 0.44, 0.07, 0.56, 0.07, 0.56, 0.28, 0.44, 0.28, 0.44, 0.07)
    return _marked(belt, clasp, BRAID.shade(0.8)) if buckle else belt


def _cuffed(cloth: PaletteRamp, trim: PaletteRamp, top: float, bottom: float, level: float) -> Pixels:
    return _marked(cloth.shade(_folds(149)), _across(top, bottom), trim.shade(level))


def _booted() -> Pixels:
    return _marked(_cuffed(BOOTS, BOOTS, 0.18, 0.36, 0.9), _across(0, 0.18), TROUSERS.shade(0.6))


def _aproned(below: Painter, *corners: float) -> Pixels:
    return _marked(below(), Pen(_SIZE).patch(*corners), APRON.shade(_folds(151)))


def _rings(metal: PaletteRamp) -> Pixels:
    u, v, _ = courses(_SIZE, 153, 12, 12)
    return metal.shade(0.85 - 0.85 * np.hypot(u - 0.5, v - 0.3))


def _tabard(emblem: bool) -> Pixels:
    edged = _marked(_rings(MAIL), Pen(_SIZE).patch(0.16, 0, 0.84, 0, 0.84, 1, 0.16, 1), BRAID.shade(0.67))
    cloth = _marked(edged, Pen(_SIZE).patch(0.2, 0, 0.8, 0, 0.8, 1, 0.2, 1), TABARD.shade(_folds(155)))
    if emblem:
        return _marked(cloth, Pen(_SIZE).patch(0.5, 0.38, 0.63, 0.58, 0.5, 0.8, 0.37, 0.58), BRAID.shade(0.8))
    return _marked(cloth, _across(0.08, 0.22), BELT.shade(0.55))


def _cloth(dye: PaletteRamp) -> Painter:
    return lambda: dye.shade(_folds(dye.start))


#: By the low half of the SurfaceTexture's id.
_PAINTERS: dict[int, Painter] = {
    **dict.fromkeys((0x3D3, 0x3D4, 0x3D5, 0x3D8, 0x3DA, 0x3DB, 0x3DC, 0x3DD, 0xCC0, 0x2CC, 0x2C4), _bare),
    **dict.fromkeys((0x3DE, 0x3D6), _vest),
    **dict.fromkeys((0xBB0, 0xCBE, 0xA1), _cloth(TROUSERS)),
    **dict.fromkeys((0x98, 0x11FD), _hair),
    **dict.fromkeys((0x25E, 0x2BE), _cloth(SHIRT)),
    **dict.fromkeys((0x25F, 0x2BD), _shirt_front),
    0x25D: partial(_belted, SHIRT, True),
    0xCEA: partial(_belted, SHIRT, False),
    0x140D: partial(_cuffed, SHIRT, SHIRT, 0.82, 1, 0.95),
    0x3CF: partial(_cuffed, TROUSERS, PATCHES, 0.85, 1, 0.6),
    0x3CB: _booted,
    0x3CE: partial(_cuffed, BOOTS, BOOTS, 0.88, 1, 0.3),
    0xF59: partial(_aproned, _shirt_front, 0.3, 0.42, 0.7, 0.42, 0.8, 1, 0.2, 1),
    0xF5A: partial(_aproned, _cloth(SHIRT), 0.2, 0.1, 0.28, 0.1, 0.8, 1, 0.72, 1),
    0xF5C: partial(_aproned, partial(_belted, SHIRT, False), 0.2, 0, 0.8, 0, 0.86, 1, 0.14, 1),
    0xF5B: partial(_aproned, _cloth(SHIRT), 0, 0.1, 1, 0.1, 1, 0.24, 0, 0.24),
    0x1FA1: partial(_tabard, True),
    0x1F9B: partial(_tabard, False),
    0x1F9C: partial(_rings, MAIL),
    0x1FA3: partial(_rings, GLOVES),
    0x188E: partial(_cuffed, HAT, HAT_BAND, 0.82, 1, 0.67),
    0x24C: partial(_eyes, 0.06, 0.0, 0.1),
    0x1136: partial(_eyes, 0.07, 0.0, 0.11),
    0x1110: partial(_eyes, 0.11, -0.03, 0.08),
    0x1113: partial(_eyes, 0.08, 0.05, 0.1),
    0x1057: partial(_eyes, 0.04, 0.0, 0.13),
    **{low: partial(_cheeks, low, 0.08 * (low % 2)) for low in (0x115F, 0x1173, 0x1155, 0x1077, 0x1080, 0x1072)},
    0x2F5: partial(_cheeks, 0, 0.0),
    0x25C: partial(_mouth, 0.04, 0.07),
    0x11C5: partial(_mouth, 0.1, 0.07),
    0x11E8: partial(_mouth, 0.06, 0.08, 0.22),
    0x11E6: partial(_mouth, 0.0, 0.08, 0.11),
    0x1098: partial(_mouth, 0.1, 0.13),
    0x108E: partial(_mouth, 0.15, 0.11),
    0x10AF: partial(_mouth, 0.05, 0.15),
}
SKINS = {
    low: MaterialSource(Picture(paint, PixelFormat.INDEX16, 0x05000000 | low, BASE_PALETTE), luminosity=0.08)
    for low, paint in _PAINTERS.items()
}
