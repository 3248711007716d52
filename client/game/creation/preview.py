"""A `Draft` as a `GameObject`, for the model shown during character creation."""

from client.game.creation.draft import GARMENTS, Draft
from client.game.objects import GameObject
from client.net import messages as m
from importer.scene.models import chargen_appearance


def preview(draft: Draft, *, dressed: bool = True) -> GameObject:
    gender, chosen = draft.gender, draft.appearance
    setup_id = chargen_appearance.body_setup(gender, chosen)
    layers = [chargen_appearance.bare_body(draft.dats, gender, chosen)]
    for garment in GARMENTS if dressed else ():
        if clothing := draft.clothing(garment):
            dye = getattr(chosen, f"{garment}_color"), getattr(chosen, f"{garment}_hue")
            layers.append(chargen_appearance.garment(draft.dats, clothing, (setup_id, gender.setup_id), *dye))
    model = m.ModelDesc(
        gender.base_palette_id,
        [m.PaletteSwap(*swap) for layer in layers for swap in layer.sub_palettes],
        [m.TextureSwap(*swap) for layer in layers for swap in layer.texture_changes],
        [m.PartSwap(*swap) for layer in layers for swap in layer.part_changes],
    )
    physics = m.PhysicsDesc(setup=setup_id, motion_table=gender.motion_table_id, scale=gender.scale / 100)
    return GameObject(0, model, physics, m.GameDesc(draft.name, item_type=m.ItemType.CREATURE.value))
