"""A draft as a figure to draw, and the colours that its palettes offer."""

from copy import copy
from dataclasses import replace

from client.game.creation.draft import BAREHEADED, Draft
from client.game.creation.preview import preview
from client.world.entity import Entity, appearance_of
from client.world.entity_model import EntityModel
from client.world.paperdoll_model import paperdoll_actors
from importer.records.motion import MotionTable
from importer.records.palette import Palette
from importer.records.surface import PalSet
from importer.scene.animation.motion_table import ResolvedMotionTable
from importer.scene.lookup import find
from importer.scene.models.actor import Actor
from importer.scene.models.parts import find_model

Rgb = tuple[int, int, int]

# The entry of a palette that stands for the whole of it.
_TYPICAL = {"skin": 176, "hair": 208, "eye": 259}
_GREY = 128, 128, 128


def portrait(draft: Draft, *, bareheaded: bool = False) -> list[Actor]:
    if bareheaded:
        draft = copy(draft)
        draft.appearance = replace(draft.appearance, headgear_style=BAREHEADED)
    dats, obj = draft.dats, preview(draft)
    obj.guid = 1  # To the renderer, 0 means nobody.
    table = find(dats, MotionTable, obj.physics.motion_table or 0)
    setup = find_model(dats, obj.physics.setup or 0)
    entity = Entity(obj, EntityModel.of(setup, ResolvedMotionTable(dats, table) if table else None))
    entity.actor.appearance = appearance_of(obj.model)
    return paperdoll_actors(entity, [])


def swatch(draft: Draft, part: str, choice: int = 0) -> Rgb:
    """What one of the choices of `<part>_color` looks like in its middle shade. The skin has only the one."""
    gender, entry = draft.gender, _TYPICAL.get(part, 0)
    if part == "eye":
        return _color(draft, gender.eye_palette_ids[choice], entry)
    if part in _TYPICAL:
        pal_set_id = gender.hair_pal_set_ids[choice] if part == "hair" else gender.skin_pal_set_id
    else:
        clothing = draft.clothing(part)
        tints = [tint for tint in clothing.palettes[choice].sub_palettes if tint.ranges] if clothing else []
        if not tints:
            return _GREY
        offset, length = tints[0].ranges[0]
        pal_set_id, entry = tints[0].pal_set_id, offset + length // 2
    pal_set = find(draft.dats, PalSet, pal_set_id)
    return _color(draft, pal_set.pick(0.5), entry) if pal_set else _GREY


def _color(draft: Draft, palette_id: int, entry: int) -> Rgb:
    palette = find(draft.dats, Palette, palette_id)
    if palette is None or entry >= len(palette.colors):
        return _GREY
    _, red, green, blue = int(palette.colors[entry]).to_bytes(4)
    return red, green, blue
