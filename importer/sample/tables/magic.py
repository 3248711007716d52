"""A few first-level spells, under their retail numbers, and the components that they burn."""

from importer.records.mappers import DualDidMapper
from importer.records.spells import ENCHANTMENT, Spell, SpellComponent, SpellComponentTable, SpellTable
from importer.sample.icon_ids import emblem_icon, item_icon

WAR, LIFE, CREATURE = 1, 2, 4
PROJECTILE, BOOST = 2, 3
RESISTABLE, BENEFICIAL, SELF_TARGETED = 0x1, 0x4, 0x8
_CREATURES = 0x10
_ON_SELF = BENEFICIAL | SELF_TARGETED
_VITAE = 666

# Number: name, kind, icon, gesture, syllables.
_COMPONENTS = {
    1: ("Lead Scarab", 1, "scarab", 0x80000000, ""),
    7: ("Hedge Mint", 2, "herb", 0x80000000, "Orvel"),
    8: ("Ditch Sorrel", 2, "herb", 0x80000000, "Tamsa"),
    25: ("Powdered Flint", 3, "pouch", 0x80000000, "Kes"),
    26: ("Powdered Chalk", 3, "pouch", 0x80000000, "Lum"),
    37: ("Lamp Oil", 4, "potion_yellow", 0x80000000, "Arin"),
    38: ("Spring Water", 4, "potion_blue", 0x80000000, "Eth"),
    49: ("Birch Talisman", 5, "staff", 0x4000002B, ""),
    50: ("Rowan Talisman", 5, "staff", 0x4000002C, ""),
    51: ("Willow Talisman", 5, "staff", 0x4000002D, ""),
    188: ("Prismatic Taper", 6, "taper", 0x80000000, ""),
}
_RECIPES = {ENCHANTMENT: [1, 7, 26, 37, 50], BOOST: [1, 7, 26, 38, 51], PROJECTILE: [1, 8, 25, 37, 49]}

# Number: name, description, school, kind, flags, mana, category, emblem and its tint, effect on the target.
_SPELLS = {
    1: ("Strength Other I", "Adds 10 to Strength.", CREATURE, ENCHANTMENT, BENEFICIAL, 10, 1, "hand orange", 0x06),
    2: ("Strength Self I", "Adds 10 to your Strength.", CREATURE, ENCHANTMENT, _ON_SELF, 15, 1, "hand red", 0x06),
    5: ("Heal Other I", "Mends a friend's wounds.", LIFE, BOOST, BENEFICIAL, 10, 67, "heart teal", 0x1F),
    6: ("Heal Self I", "Mends your own wounds.", LIFE, BOOST, _ON_SELF, 15, 67, "heart green", 0x1F),
    27: ("Flame Bolt I", "Hurls a fistful of fire.", WAR, PROJECTILE, RESISTABLE, 5, 121, "flame orange", 0x05),
    28: ("Frost Bolt I", "Hurls a shard of winter.", WAR, PROJECTILE, RESISTABLE, 5, 119, "snowflake blue", 0x05),
    _VITAE: ("Vitae", "Death has left you weaker.", CREATURE, ENCHANTMENT, SELF_TARGETED, 0, 204, "skull grey", 0),
}


def spell_table() -> SpellTable:
    table = SpellTable()
    for number, (name, description, school, kind, flags, mana, category, emblem, effect) in _SPELLS.items():
        spell = Spell(name, description, school, emblem_icon(*emblem.split()), category, flags, mana)
        spell.kind, spell.meta_spell, spell.display_order, spell.power = kind, number, number, 1
        spell.target_effect, spell.target_type = effect, _CREATURES
        if not flags & SELF_TARGETED:
            spell.base_range, spell.range_per_skill = 30.0, 0.75
        if kind == ENCHANTMENT:
            spell.duration = -1.0 if number == _VITAE else 1800.0
        spell.components = _RECIPES[kind]
        table.spells[number] = spell
    return table


def component_table() -> SpellComponentTable:
    table = SpellComponentTable()
    for number, (name, kind, icon, gesture, syllables) in _COMPONENTS.items():
        table.components[number] = SpellComponent(name, kind - 1, item_icon(icon), kind, gesture, 0.0, syllables)
    return table


def component_weenies() -> DualDidMapper:
    """The weenie class of each component that exists as an object in the sample's world."""
    return DualDidMapper(0x27000002, {1: 691, 188: 20631}, {1: "LeadScarab", 188: "PrismaticTaper"})
