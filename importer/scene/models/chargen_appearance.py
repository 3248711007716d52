"""What the choices made at character creation look like, worked out as a server does from CharGen."""

from typing import Protocol

from importer.dat import DatSet
from importer.records.chargen import Gender
from importer.records.clothing import ClothingTable
from importer.records.objdesc import ObjDesc, PartChange, SubPalette, TextureChange
from importer.records.surface import PalSet

# Where a body's palette keeps each colouring, in eights.
_SKIN, _HAIR, _EYES = (0, 24), (24, 8), (32, 8)


class Features(Protocol):
    """Indices into a Gender's lists, and shades from 0 to 1."""

    eyes: int
    nose: int
    mouth: int
    hair_style: int
    hair_color: int
    eye_color: int
    skin_hue: float
    hair_hue: float


def body_setup(gender: Gender, chosen: Features) -> int:
    return (gender.hair_styles[chosen.hair_style].alternate_setup_id if gender.hair_styles else 0) or gender.setup_id


def bare_body(dats: DatSet, gender: Gender, chosen: Features) -> ObjDesc:
    """A heritage may have no choice of some feature. An index past a list that has entries is an IndexError."""
    hair = gender.hair_styles[chosen.hair_style] if gender.hair_styles else None
    layers = [gender.changes, *([hair.changes] if hair else [])]
    if gender.eyes:
        eyes = gender.eyes[chosen.eyes]
        layers.append(eyes.bald_changes if hair and hair.bald else eyes.changes)
    strips = (gender.noses, chosen.nose), (gender.mouths, chosen.mouth)
    layers += (choices[index].changes for choices, index in strips if choices)
    objdesc = ObjDesc(gender.base_palette_id)
    for layer in layers:
        objdesc.sub_palettes += layer.sub_palettes
        objdesc.texture_changes += layer.texture_changes
        objdesc.part_changes += layer.part_changes
    objdesc.sub_palettes += _tint(dats, gender.skin_pal_set_id, chosen.skin_hue, *_SKIN)
    if gender.hair_pal_set_ids:
        objdesc.sub_palettes += _tint(dats, gender.hair_pal_set_ids[chosen.hair_color], chosen.hair_hue, *_HAIR)
    if gender.eye_palette_ids:
        objdesc.sub_palettes.append(SubPalette(gender.eye_palette_ids[chosen.eye_color], *_EYES))
    return objdesc


def garment(dats: DatSet, clothing: ClothingTable, setup_ids: tuple[int, ...], color: int, shade: float) -> ObjDesc:
    """Cut for the first of `setup_ids` that the table knows, and dyed by a palette template."""
    objdesc = ObjDesc()
    for part in next((clothing.models[setup] for setup in setup_ids if setup in clothing.models), []):
        objdesc.part_changes.append(PartChange(part.part, part.gfxobj_id))
        objdesc.texture_changes += (TextureChange(part.part, *swap) for swap in part.textures)
    dye = clothing.palettes.get(color)
    for tint in dye.sub_palettes if dye else ():
        for offset, length in tint.ranges:
            objdesc.sub_palettes += _tint(dats, tint.pal_set_id, shade, offset // 8, length // 8 & 0xFF)
    return objdesc


def _tint(dats: DatSet, pal_set_id: int, shade: float, offset: int, length: int) -> list[SubPalette]:
    pal_set = dats.get(PalSet, pal_set_id)
    palette_id = pal_set.pick(shade) if pal_set else 0
    return [SubPalette(palette_id, offset, length)] if palette_id else []
