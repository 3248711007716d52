"""Every body part, bare and clothed, under its retail id, and the clothing tables that a new character picks from."""

from collections.abc import Mapping, Sequence

from importer.records.clothing import (
    ClothingPalette,
    ClothingPart,
    ClothingSubPalette,
    ClothingTable,
    PaletteRange,
    TextureSwap,
)
from importer.records.surface import PalSet
from importer.sample.icon_ids import DYES, dyed_icon
from importer.sample.world import body, skins
from importer.sample.world.kit.library import GFXOBJ, PAL_SET, TEXTURE, Library
from importer.sample.world.kit.materials import plain
from importer.sample.world.kit.mesh import MeshSource

MALE, FEMALE = 0x02000001, 0x0200004E
BLANK = 0x010001EC
#: The low halves of the bare parts' ids, by joint.
BARE = {
    MALE: (0x4E, 0x4F, 0x4D, 0x4C, 0x4B, 0x53, 0x51, 0x50, 0x52, 0x54, 0x55, 0x56, 0x58, 0x57, 0x59, 0x5B, 0x5A),
    FEMALE: (
        0x477,
        0x4BE,
        0x4C4,
        0x479,
        0x4BA,
        0x4C6,
        0x4C5,
        0x478,
        0x4BC,
        0x4B9,
        0x4BF,
        0x4BD,
        0x4B7,
        0x4C2,
        0x4B8,
        0x4C3,
        0x4817,
    ),
}

#: By joint: the mesh, then pairs of old and new textures.
_Garment = Mapping[int, Sequence[int]]
_SLEEVE, _CUFF, _TUNIC = (0x2CC, 0x2BE), (0x2C4, 0x140D), (0xBB0, 0x25D, 0xCBE, 0xCEA)
_THIGH, _SHIN, _SHAFT, _FOOT, _TOES = (0x3D8, 0xA1), (0x3DA, 0x3CF), (0x3DA, 0x3CB), (0xCC0, 0x3CE), (0x3DC, 0x3CE)
_FEET = {3: (0x1211, *_FOOT), 7: (0x1210, *_FOOT)}
_SHIRTS: tuple[_Garment, _Garment] = (
    {9: (0x54, 0x3D5, 0x25F, 0x3D4, 0x25E), 0: (0x120B, *_TUNIC), 10: (0x1222, *_SLEEVE), 13: (0x1220, *_SLEEVE),
     11: (0x11FE, *_CUFF), 14: (0x11FD, *_CUFF)},
    {9: (0x4B9, 0x3DE, 0x2BD, 0x3D6, 0x25E), 0: (0x1233, *_TUNIC), 10: (0x1250, *_SLEEVE), 13: (0x1251, *_SLEEVE)},
)  # fmt: skip
_TROUSERS: tuple[_Garment, _Garment] = (
    {1: (0x120C, *_THIGH), 5: (0x11FB, *_THIGH), 2: (0x1224, *_SHIN), 6: (0x1221, *_SHIN)},
    {1: (0x4BE, *_THIGH), 5: (0x4C6, *_THIGH), 2: (0x125C, *_SHIN), 6: (0x125D, *_SHIN)},
)
_BOOTS: tuple[_Garment, _Garment] = (
    {2: (0x122A, *_SHAFT), 6: (0x1228, *_SHAFT), **_FEET, 4: (0x120E, *_TOES), 8: (0x120F, *_TOES)},
    {2: (0x1254, *_SHAFT), 6: (0x1255, *_SHAFT), **_FEET, 4: (0x187D, *_TOES), 8: (0x187F, *_TOES)},
)
_CAPS: tuple[_Garment, _Garment] = {16: (0x1A52,)}, {16: (0x1A52,)}


def add_clothing(library: Library) -> None:
    skins.add_skins(library)
    for lows, mesh in _parts():
        for low in lows:
            library.gfxobj(mesh, GFXOBJ << 24 | low)
    library.gfxobj(MeshSource().face(plain(0), [(0, 0, 0), (0.001, 0, 0), (0, 0.001, 0)]), BLANK)

    dyed = skins.SHIRT, skins.TROUSERS, skins.PATCHES, skins.BOOTS, skins.HAT
    pal_sets = {
        template: library.add(PalSet(library.new_id(PAL_SET), [skins.palette(library, dict.fromkeys(dyed, dye))]))
        for template, dye in DYES.items()
    }
    for table_id, name, garments, ramps in (
        (0x10000001, "shirt", _SHIRTS, [skins.SHIRT]),
        (0x10000002, "trousers", _TROUSERS, [skins.TROUSERS, skins.PATCHES]),
        (0x10000007, "boots", _BOOTS, [skins.BOOTS]),
        (0x10000009, "cap", _CAPS, [skins.HAT]),
    ):
        ranges = [PaletteRange(*ramp) for ramp in ramps]
        palettes = {
            key: ClothingPalette(dyed_icon(name, key), [ClothingSubPalette(ranges, pal_sets[key])]) for key in DYES
        }
        library.add(ClothingTable(table_id, dict(zip(BARE, map(_clothing_parts, garments), strict=True)), palettes))


def _clothing_parts(garment: _Garment) -> list[ClothingPart]:
    parts = []
    for joint, (low, *textures) in garment.items():
        ids = [TEXTURE << 24 | texture for texture in textures]
        parts.append(ClothingPart(joint, GFXOBJ << 24 | low, list(map(TextureSwap, ids[::2], ids[1::2]))))
    return parts


def _parts() -> list[tuple[Sequence[int], MeshSource]]:
    helm = body.hatted(
        [
            (0.195, 0.105, 0.115, 0),
            (0.185, 0.165, 0.18, 0),
            (0.225, 0.12, 0.13, 0),
            (0.3, 0.095, 0.105, 0),
            (0.365, 0, 0, 0),
        ]
    )
    cap = body.hatted(
        [
            (0.205, 0.116, 0.128, 0),
            (0.24, 0.122, 0.134, 0),
            (0.29, 0.135, 0.145, -0.015),
            (0.335, 0.08, 0.1, -0.04),
            (0.33, 0, 0, -0.13),
        ]
    )
    pauldron = body.upper_arm(0x1F9C, 1.2).ball(skins.SKINS[0x1F9C], (0, 0, 0), 0.085, 0.85)
    return [
        ((0x4E, 0x477), body.hips()),
        ((0x120B,), body.hips(hem=0.13)),
        ((0x1233,), body.hips(hem=0.33, flare=0.25)),
        ((0x2A6E,), body.hips(0x1F9B, 0x1F9B, 0.3, 0.24)),
        ((0x54,), body.chest(0x3D5, 0x3D4)),
        ((0x4B9,), body.chest(0x3DE, 0x3D6, female=True)),
        ((0x2A6F,), body.chest(0x1FA1, 0x1FA1, girth=1.07)),
        ((0x4F, 0x53, 0x4BE, 0x4C6), body.thigh()),
        ((0x120C, 0x11FB), body.thigh(1.08)),
        ((0x4D, 0x51, 0x4C4, 0x4C5, 0x125C, 0x125D), body.shin()),
        ((0x1224, 0x1221, 0x1254, 0x1255), body.shin(1.1)),
        ((0x122A, 0x1228), body.shin(1.18)),
        ((0x4C, 0x50, 0x479, 0x478), body.foot()),
        ((0x1211, 0x1210), body.foot(1.15)),
        ((0x4B, 0x52, 0x4BA, 0x4BC, 0x187D, 0x187F), body.toes(1.05)),
        ((0x120E, 0x120F), body.toes(1.15)),
        ((0x55, 0x57, 0x4BF, 0x4C2), body.upper_arm()),
        ((0x1222, 0x1220, 0x1250, 0x1251), body.upper_arm(0x2CC, 1.18)),
        ((0x2A7A, 0x2A83), pauldron),
        ((0x56, 0x59, 0x4BD, 0x4B8), body.forearm()),
        ((0x11FE, 0x11FD), body.forearm(0x2C4, 1.2)),
        ((0x2A74, 0x2A7C), body.forearm(0x1F9C, 1.25)),
        ((0x58, 0x5B, 0x4B7, 0x4C3), body.hand()),
        ((0x2A7E, 0x2A7F), body.hand(0x1FA3, 1.2)),
        ((0x5A, 0x4803), body.hair(body.head(), 0.13)),
        ((0x4802,), body.knot(body.hair(body.head(), 0.11, crown=False), 0.07, 0.02, 0.058, 0.95)),
        ((0x4806,), body.hair(body.head(), 0.2)),
        ((0x4817,), body.knot(body.hair(body.head(), 0.13), -0.15, 0.1, 0.05, 3.0)),
        ((0x481B,), body.knot(body.hair(body.head(), 0.13), -0.12, 0.28, 0.065)),
        ((0x47F9,), body.hair(body.head(), 0.28)),
        ((0x41D0,), helm.beam(skins.SKINS[0x188E], (0, 0.135, 0.21), (0, 0.145, 0.13), 0.022, 0.01)),
        ((0x1A52,), cap),
    ]
