"""Dressing a model from ClothingTables, as a server does before it describes an object."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from importer.dat import DatSet
from importer.enum_names import name_table
from importer.errors import AcdreamError
from importer.ids import format_id, parse_id
from importer.records.clothing import ClothingTable
from importer.records.gfxobj import GfxObj
from importer.records.surface import PalSet
from importer.scene.lookup import find
from importer.scene.models.actor import PLAIN, ActorAppearance, ActorPartSwap, ActorSubPalette, ActorTextureSwap
from importer.scene.models.chargen_appearance import garment
from importer.scene.models.materials import Materials
from importer.scene.models.parts import load_model

_HUMAN_MALE = 0x02000001
_IDS_SHOWN = 12


class Garment(NamedTuple):
    table_id: int
    template: int | None = None
    """A palette template of the table. With none, the textures keep their own colours."""
    shade: float | None = None
    """From 0 to 1. With no template, it is of the table's first."""


def dress(dats: DatSet, setup_id: int, garments: Sequence[Garment], over: ActorAppearance = PLAIN) -> ActorAppearance:
    """Later garments cover earlier ones. Raises if one does not fit the Setup or lacks the template."""
    palettes, textures, parts = [*over.palette_ranges], [*over.texture_swaps], [*over.part_swaps]
    for table_id, template, shade in garments:
        table = dats.load(ClothingTable, table_id)
        if template is None and shade is not None:
            template = min(table.palettes, default=0)
        shade = shade or 0.0
        _check(table, setup_id, template, shade)
        for tint in table.palettes[template].sub_palettes if template is not None else ():
            find(dats, PalSet, tint.pal_set_id)  # Reports one that is missing.
        objdesc = garment(dats, table, (setup_id,), -1 if template is None else template, shade)
        palettes += (ActorSubPalette.from_eights(*swap) for swap in objdesc.sub_palettes)
        textures += (ActorTextureSwap(*swap) for swap in objdesc.texture_changes)
        parts += (ActorPartSwap(*swap) for swap in objdesc.part_changes)
    meshes = [*(mesh_id for _, mesh_id in parts), *load_model(dats, setup_id).part_ids]
    base = over.palette_id or (_base_palette(dats, meshes) if palettes else 0)
    return ActorAppearance(base, tuple(palettes), tuple(textures), tuple(parts))


def tables_for(dats: DatSet, setup_id: int) -> list[int]:
    """The ClothingTables that fit a Setup."""
    tables = (find(dats, ClothingTable, table_id) for table_id in dats.ids(ClothingTable))
    return [table.id for table in tables if table and setup_id in table.models]


def usual_wearer(dats: DatSet, table: ClothingTable) -> int | None:
    """A Setup on which to show the table: the human male if it fits him, else the first that the dats have."""
    setup_ids = sorted(table.models, key=lambda setup_id: (not table.models[setup_id], setup_id != _HUMAN_MALE))
    return next((setup_id for setup_id in setup_ids if dats.holder(setup_id)), next(iter(setup_ids), None))


def parse_garment(text: str) -> Garment:
    """`0x10000001`, `0x10000001:Blue` or `0x10000001:2:0.5`."""
    match = re.fullmatch(r"([^:]+)(?::([^:]*)(?::\s*(\d+\.?\d*|\.\d+)\s*)?)?", text)
    if not match or (table_id := parse_id(match[1])) is None:
        raise AcdreamError(f"Clothing is written ID[:TEMPLATE[:SHADE]], like 0x10000001:Blue:0.5, not {text!r}")
    return Garment(table_id, parse_template(match[2]) if match[2] else None, float(match[3]) if match[3] else None)


def parse_template(text: str) -> int:
    """A palette template by its number or by ACE's name for it, such as `Blue`."""
    by_name = {name.casefold(): value for value, name in name_table("PaletteTemplate").items()}
    if (wanted := text.strip().casefold()) in by_name:
        return by_name[wanted]
    if not (wanted.isdecimal() and len(wanted) <= 10):
        raise AcdreamError(f"A palette template is a number or a name such as Blue, not {text!r}")
    return int(wanted)


def _check(table: ClothingTable, setup_id: int, template: int | None, shade: float) -> None:
    name = f"ClothingTable {format_id(table.id)}"
    # A table that changes no parts, as those of many creatures, only dyes, and so fits any Setup.
    if table.models and setup_id not in table.models:
        fits = ", ".join(map(format_id, list(table.models)[:_IDS_SHOWN]))
        more = f" and {len(table.models) - _IDS_SHOWN} more" * (len(table.models) > _IDS_SHOWN)
        raise AcdreamError(f"{name} does not fit {format_id(setup_id)}. It fits {fits}{more}")
    if template is not None and template not in table.palettes:
        names = name_table("PaletteTemplate")
        known = ", ".join(f"{key} ({names[key]})" if key in names else str(key) for key in sorted(table.palettes))
        raise AcdreamError(f"{name} has no palette template {template}. It has {known or 'none'}")
    if not 0 <= shade <= 1:
        raise AcdreamError(f"A shade is from 0 to 1, not {shade}")


def _base_palette(dats: DatSet, gfxobj_ids: Iterable[int]) -> int:
    """A server takes this from its database. It is the palette that the meshes were painted with."""
    materials = Materials(dats)
    meshes = filter(None, (find(dats, GfxObj, gfxobj_id, optional=True) for gfxobj_id in gfxobj_ids))
    return next(filter(None, (materials.base_palette(mesh.surface_ids) for mesh in meshes)), 0)
