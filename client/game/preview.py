"""How a character in the making will look, in the form in which the server will later describe it."""

from client.game.creation import GARMENTS, Draft
from client.game.objects import GameObject
from client.net import messages as m
from importer.records.objdesc import ObjDesc
from importer.records.surface import PalSet

# Where a body's palette keeps each colouring, in eights.
_SKIN, _HAIR, _EYES = (0, 24), (24, 8), (32, 8)


def preview(draft: Draft, *, dressed: bool = True) -> GameObject:
    gender, looks = draft.gender, draft.appearance
    model = m.ModelDesc(gender.base_palette_id)
    setup_id = gender.setup_id
    _apply(model, gender.changes)
    bald = False
    if gender.hair_styles:
        hair = gender.hair_styles[looks.hair_style]
        setup_id, bald = hair.alternate_setup_id or setup_id, hair.bald
        _apply(model, hair.changes)
    if gender.eyes:
        _apply(model, gender.eyes[looks.eyes].bald_changes if bald else gender.eyes[looks.eyes].changes)
    for strips, index in (gender.noses, looks.nose), (gender.mouths, looks.mouth):
        if strips:
            _apply(model, strips[index].changes)
    _tint(draft, model, gender.skin_pal_set_id, looks.skin_hue, *_SKIN)
    if gender.hair_pal_set_ids:
        _tint(draft, model, gender.hair_pal_set_ids[looks.hair_color], looks.hair_hue, *_HAIR)
    if gender.eye_palette_ids:
        model.palettes.append(m.PaletteSwap(gender.eye_palette_ids[looks.eye_color], *_EYES))
    for garment in GARMENTS if dressed else ():
        _dress(draft, model, garment, setup_id)
    physics = m.PhysicsDesc(setup=setup_id, motion_table=gender.motion_table_id, scale=gender.scale / 100)
    return GameObject(0, model, physics, m.GameDesc(draft.name, item_type=m.ItemType.CREATURE.value))


def _apply(model: m.ModelDesc, changes: ObjDesc) -> None:
    model.palettes += map(m.PaletteSwap._make, changes.sub_palettes)
    model.textures += map(m.TextureSwap._make, changes.texture_changes)
    model.parts += map(m.PartSwap._make, changes.part_changes)


def _tint(draft: Draft, model: m.ModelDesc, pal_set_id: int, shade: float, offset: int, length: int) -> None:
    pal_set = draft.dats.get(PalSet, pal_set_id)
    if pal_set and pal_set.palette_ids:
        model.palettes.append(m.PaletteSwap(pal_set.pick(shade), offset, length))


def _dress(draft: Draft, model: m.ModelDesc, garment: str, setup_id: int) -> None:
    clothing = draft.clothing(garment)
    if clothing is None:
        return
    # A hair style with a setup of its own is the usual body to a tailor.
    for part in clothing.models.get(setup_id) or clothing.models.get(draft.gender.setup_id, []):
        model.parts.append(m.PartSwap(part.part, part.gfxobj_id))
        model.textures += (m.TextureSwap(part.part, *swap) for swap in part.textures)
    dye = clothing.palettes.get(getattr(draft.appearance, f"{garment}_color"))
    shade = getattr(draft.appearance, f"{garment}_hue")
    for tint in dye.sub_palettes if dye else ():
        for offset, length in tint.ranges:
            _tint(draft, model, tint.pal_set_id, shade, offset // 8, length // 8 & 0xFF)
