"""The images that no layout names: icons, their backgrounds and effects, the cursor and the paperdoll's click mask."""

from collections.abc import Iterable

from PIL.Image import Image

from importer.sample import icon_ids
from importer.sample.ui.art import chrome, icons, marks, paints
from importer.sample.ui.art.canvas import halo, over, solid
from importer.sample.ui.layouts.paperdoll import click_mask
from importer.sample.ui.vocabulary import Art

# Icon backgrounds and effects are keyed by the lowest set bit of ItemType or UiEffects, counted from 1.
_NO_BIT = 33
# fmt: off
_BACKGROUND_TINTS = {
    1: paints.RED, 2: paints.BLUE, 3: paints.GREEN, 4: paints.PURPLE, 6: paints.WOOD, 7: paints.BRONZE,
    9: paints.RED, 12: paints.PURPLE, 13: paints.TEAL, 14: paints.WOOD, 16: paints.TEAL,
}
_EFFECTS = (
    paints.BLUE, paints.GREEN, paints.RED, paints.BLUE, paints.YELLOW, paints.ORANGE, paints.PURPLE, paints.GLASS,
    paints.GREEN, paints.STEEL, paints.STEEL, paints.STEEL, paints.PURPLE,
)
# fmt: on
_BACKGROUNDS_START, _EFFECTS_START, _OTHERS_START = 0x06F0C000, 0x06F0C100, 0x06F0C200
_MAIN_PACK = 0x0600127E
_POINTER, _CLICK_MASK = 1, 0x1000000C


def icon_backgrounds() -> dict[int, Art]:
    plain = Art(_BACKGROUNDS_START, icons.background(paints.STONE))
    tinted = {
        key: Art(_BACKGROUNDS_START + key, icons.background(tint, 0.31)) for key, tint in _BACKGROUND_TINTS.items()
    }
    return dict.fromkeys(range(1, _NO_BIT + 1), plain) | tinted


def icon_effects() -> dict[int, Art]:
    effects = {key: Art(_EFFECTS_START + key, icons.effect(paint)) for key, paint in enumerate(_EFFECTS, 1)}
    return effects | {_NO_BIT: Art(_EFFECTS_START, solid(icons.SIZE, "#0a0806"))}


def cursors() -> dict[int, Art]:
    return {_POINTER: Art(_OTHERS_START, marks.pointer())}


def ui_assets() -> dict[int, Art]:
    return {_CLICK_MASK: Art(_OTHERS_START + 1, click_mask())}


def icon_pictures(wanted_ids: Iterable[int]) -> dict[int, Image]:
    """Every item's icon, and those emblems that are wanted."""
    pictures = {image_id: icons.item(name) for name, image_id in icon_ids.ITEMS.items()}
    pictures[icon_ids.mark_icon("underlay")] = halo(
        over(solid(icons.SIZE), chrome.lamp(paints.YELLOW, 30)), "#ffd966", 2
    )
    pictures |= {image_id: icons.item(name) for image_id, name in icon_ids.ALIASES.items()}
    pictures |= {
        icon_ids.dyed_icon(name, template): icons.item(name, dye)
        for name in icon_ids.DYED_ITEMS
        for template, dye in icon_ids.DYES.items()
    }
    pictures[_MAIN_PACK] = icons.item("pack")
    pictures[icon_ids.mark_icon("overlay")] = marks.badge(icons.picture("star", 14))
    return pictures | {id_: icons.emblem(*named) for id_ in set(wanted_ids) if (named := icon_ids.emblem_named(id_))}
