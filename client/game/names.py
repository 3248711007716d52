"""Display names of materials, species, heritages, titles and damage types; and comparing characters' names."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from client.net import messages as m
from importer.dat import DatSet
from importer.records.chargen import CharGen
from importer.records.mappers import DualDidMapper, EnumMapper
from importer.records.strings import StringTable, string_key

_MATERIALS = 0x27000000
_SPECIES = 0x2200000E
_TITLE_MAPPER, _TITLE_STRINGS = 0x22000041, 0x2300000E


class NameLookup(NamedTuple):
    """The names that an appraisal's ids stand for."""

    dats: DatSet
    materials: Mapping[int, str]
    skill: Callable[[int], str]
    spell: Callable[[int], str]


def damage_words(damage_type: int) -> str:
    names = [str(kind.name).lower() for kind in m.DamageType if damage_type & kind]
    return "/".join(names)


def enum_words(table: str, key: int) -> str:
    """For what the dats lack: ACE's name for it, such as `StrengthSelf1`, as words. Empty if it has none."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", m.name_of(table, key) or "") if key else ""


def material_names(dats: DatSet) -> dict[int, str]:
    mapper = dats.get(DualDidMapper, _MATERIALS)
    return {key: name.replace("_", " ") for key, name in mapper.names.items() if key} if mapper else {}


def species_name(dats: DatSet, key: int) -> str:
    mapper = dats.get(EnumMapper, _SPECIES)
    return (mapper.names.get(key, "").replace("_", " ") if mapper else "") or enum_words("CreatureType", key)


def heritage_name(dats: DatSet, key: int) -> str:
    table = dats.get(CharGen, CharGen.ID)
    return table.heritages[key].name if table and key in table.heritages else enum_words("HeritageGroup", key)


def title_name(dats: DatSet, key: int) -> str:
    """Empty for 0, which is no title."""
    mapper, table = dats.get(EnumMapper, _TITLE_MAPPER), dats.get(StringTable, _TITLE_STRINGS)
    entry = table.entries.get(string_key(mapper.names.get(key, ""))) if mapper and table else None
    return (entry.text() if entry else enum_words("CharacterTitle", key) or f"Title {key}") if key else ""


def with_material(name: str, material: str) -> str:
    """The material goes first, even if the name has it elsewhere."""
    return (material + f" {name} ".replace(f" {material} ", " ")).strip() if material else name


def is_same_character(name: str, other: str) -> bool:
    """In any letter case, and with or without the + that a server puts before an admin's name."""
    return name.lstrip("+").casefold() == other.lstrip("+").casefold()
