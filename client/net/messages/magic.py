"""Casting, known spells, spell bars and enchantments."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from importer.codec import F64, U16, Hex, If

from .envelope import Message, action, event


class SpellLayer(NamedTuple):
    spell: U16
    layer: U16 = 0


@dataclass(slots=True)
class Enchantment:
    spell: U16
    layer: U16 = 1
    category: U16 = 0  # Within a category only the most powerful enchantment counts.
    has_set: U16 = 1
    power: int = 0
    start: F64 = 0.0  # Seconds, relative to when it was sent: zero or less.
    duration: F64 = -1.0  # Negative while an item that is worn sustains it.
    caster: Hex = 0
    degrade_modifier: float = 0.0
    degrade_limit: float = -666.0
    last_degraded: F64 = 0.0
    stat_type: Hex = 0  # EnchantmentType bits.
    stat_key: int = 0
    stat_value: float = 0.0
    set_id: Annotated[int, If("has_set")] = 0


@action(0x0048)
class CastUntargeted(Message):
    spell: int


@action(0x004A)
class CastTargeted(Message):
    target: Hex
    spell: int


@action(0x01A8)
class ForgetSpell(Message):
    spell: int


@action(0x01E3)
class AddSpellToBar(Message):
    spell: int
    index: int
    bar: int


@action(0x01E4)
class RemoveSpellFromBar(Message):
    spell: int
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
    guid: Hex


@event(0x0264)
class ItemMana(Message):
    guid: Hex
    fraction: float
    success: bool = True


@event(0x02C1)
class SpellLearned(Message):
    spell: U16
    layer: U16 = 0


@event(0x01A8)
class SpellForgotten(Message):
    spell: U16
    layer: U16 = 0


@event(0x02C2)
class UpdateEnchantment(Message):
    enchantment: Enchantment


@event(0x02C4)
class UpdateEnchantments(Message):
    enchantments: list[Enchantment]


@event(0x02C3)
class RemoveEnchantment(Message):
    spell: U16
    layer: U16


@event(0x02C5)
class RemoveEnchantments(Message):
    spells: list[SpellLayer]


@event(0x02C7)
class DispelEnchantment(Message):
    spell: U16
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
