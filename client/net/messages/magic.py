"""Casting, known spells, spell bars and enchantments."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from importer.codec import F64, U16, Hex, If

from .envelope import Message, action, event
from .fields import Guid, Named, SpellId, SpellId16

_STAT_TABLES = {1: "PropertyAttribute", 2: "PropertyAttribute2nd", 4: "PropertyInt", 8: "PropertyFloat", 16: "Skill"}


def _stat_table(enchantment: "Enchantment") -> str | None:
    return _STAT_TABLES.get(enchantment.stat_type & 0x1F)


class SpellLayer(NamedTuple):
    spell: SpellId16
    layer: U16 = 0


@dataclass(slots=True)
class Enchantment:
    spell: SpellId16
    layer: U16 = 1
    category: Annotated[U16, Named("SpellCategory")] = 0  # Only the strongest of a category counts.
    has_set: U16 = 1
    power: int = 0
    start: F64 = 0.0  # Seconds, relative to when it was sent: zero or less.
    duration: F64 = -1.0  # Negative while an item that is worn sustains it.
    caster: Guid = 0
    degrade_modifier: float = 0.0
    degrade_limit: float = -666.0
    last_degraded: F64 = 0.0
    stat_type: Annotated[Hex, Named("EnchantmentTypeFlags")] = 0
    stat_key: Annotated[int, Named(_stat_table)] = 0
    stat_value: float = 0.0
    set_id: Annotated[int, Named("EquipmentSet"), If("has_set")] = 0


@action(0x0048)
class CastUntargeted(Message):
    spell: SpellId


@action(0x004A)
class CastTargeted(Message):
    target: Guid
    spell: SpellId


@action(0x01A8)
class ForgetSpell(Message):
    spell: SpellId


@action(0x01E3)
class AddSpellToBar(Message):
    spell: SpellId
    index: int
    bar: int


@action(0x01E4)
class RemoveSpellFromBar(Message):
    spell: SpellId
    bar: int


@action(0x0286)
class SetSpellbookFilter(Message):
    filters: Hex


@action(0x0224)
class SetDesiredComponents(Message):
    wcid: int
    amount: int


@action(0x0263)
class QueryItemMana(Message):
    guid: Guid


@event(0x0264)
class ItemMana(Message):
    guid: Guid
    fraction: float
    success: bool = True


@event(0x02C1)
class SpellLearned(Message):
    spell: SpellId16
    layer: U16 = 0


@event(0x01A8)
class SpellForgotten(Message):
    spell: SpellId16
    layer: U16 = 0


@event(0x02C2)
class UpdateEnchantment(Message):
    enchantment: Enchantment


@event(0x02C4)
class UpdateEnchantments(Message):
    enchantments: list[Enchantment]


@event(0x02C3)
class RemoveEnchantment(Message):
    spell: SpellId16
    layer: U16


@event(0x02C5)
class RemoveEnchantments(Message):
    spells: list[SpellLayer]


@event(0x02C7)
class DispelEnchantment(Message):
    spell: SpellId16
    layer: U16


@event(0x02C8)
class DispelEnchantments(Message):
    spells: list[SpellLayer]


@event(0x02C6)
class PurgeEnchantments(Message):
    pass


@event(0x0312)
class PurgeBadEnchantments(Message):
    pass
