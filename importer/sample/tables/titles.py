"""The names of a few titles. As in retail, a mapper gives each title's string name, and a string table its text."""

from importer.records.mappers import EnumMapper
from importer.records.strings import StringEntry, StringTable, string_key

_TITLES = {1: "Adventurer", 2: "Archer", 5: "Life Mage", 14: "Wayfarer", 17: "Annihilator"}
_STRING_NAMES = {key: f"ID_CharacterTitle_{text.replace(' ', '_')}" for key, text in _TITLES.items()}


def title_mapper() -> EnumMapper:
    return EnumMapper(0x22000041, _STRING_NAMES)


def title_strings() -> StringTable:
    entries = {string_key(_STRING_NAMES[key]): StringEntry.from_template(text) for key, text in _TITLES.items()}
    return StringTable(0x2300000E, entries)
