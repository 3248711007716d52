"""SpellTable and SpellComponentTable. Their text has each byte's halves swapped, and a spell's text keys its formula.

Retail has over 6,000 spells, which every search and every game loads, so these are read with `struct`.
"""

from dataclasses import dataclass, field
from functools import partial
from struct import Struct
from typing import Any, ClassVar, Self

from importer.records.binary import CODE_PAGE, Reader, Writer
from importer.records.fields import DataId, Hex
from importer.records.packed import read_ids, read_map, write_ids, write_map
from importer.records.strings import string_key

ENCHANTMENT, PORTAL_SUMMON, FELLOW_ENCHANTMENT = 1, 7, 12  # the kinds of spell that store more
_FORMULA_SLOTS, _LAST_COMPONENT = 8, 198
_SWAPPED = bytes((byte << 4 | byte >> 4) & 0xFF for byte in range(256))
_SPELL_HEAD, _ENCHANTMENT, _SPELL_TAIL = Struct("<5I2fIfIf2I"), Struct("<d2f"), Struct("<3Idf3I")
_COMPONENT = Struct("<4If")


def read_swapped_text(reader: Reader) -> str:
    text = reader.take(reader.u16()).translate(_SWAPPED).decode(CODE_PAGE, "replace")
    reader.align()
    return text


def write_swapped_text(writer: Writer, text: str) -> None:
    writer.u16(len(text))
    writer.put(text.encode(CODE_PAGE).translate(_SWAPPED))
    writer.align()


@dataclass(slots=True)
class Spell:
    name: str
    description: str = ""
    school: int = 0  # 1 war, 2 life, 3 item, 4 creature, 5 void
    icon_id: DataId = 0
    category: int = 0
    flags: Hex = 0  # 1 resistable, 4 beneficial, 8 self-targeted
    base_mana: int = 0
    base_range: float = 0.0
    range_per_skill: float = 0.0
    power: int = 0
    economy_mod: float = 0.0
    formula_version: int = 0
    component_loss: float = 0.0
    kind: int = 0  # 1 enchantment, 2 projectile, 3 boost, 4 transfer, 5 to 8 portals, 9 dispel
    meta_spell: int = 0
    duration: float = 0.0
    degrade_modifier: float = 0.0
    degrade_limit: float = 0.0
    portal_lifetime: float = 0.0
    scrambled_formula: tuple[int, ...] = (0,) * _FORMULA_SLOTS
    caster_effect: int = 0
    target_effect: int = 0
    fizzle_effect: int = 0
    recovery_interval: float = 0.0
    recovery_amount: float = 0.0
    display_order: int = 0
    target_type: Hex = 0  # a mask of item types; 0 needs no target
    mana_per_target: int = 0

    def _key(self) -> int:
        return string_key(self.name) % 0x12107680 + string_key(self.description) % 0xBEADCF45

    @property
    def components(self) -> list[int]:
        """The formula, as keys of the SpellComponentTable. Set the name and description before setting this."""
        key = self._key()
        plain = [(slot - key) & 0xFFFFFFFF for slot in self.scrambled_formula if slot]
        # Text beyond ASCII upsets the key's high bits in a few retail spells.
        return [component & 0xFF if component > _LAST_COMPONENT else component for component in plain]

    @components.setter
    def components(self, components: list[int]) -> None:
        slots = [(component + self._key()) & 0xFFFFFFFF for component in components]
        self.scrambled_formula = (*slots, *[0] * (_FORMULA_SLOTS - len(slots)))

    @classmethod
    def read(cls, reader: Reader) -> Self:
        text = read_swapped_text(reader), read_swapped_text(reader)
        head = reader.unpack(_SPELL_HEAD)
        enchantment = reader.unpack(_ENCHANTMENT) if head[-2] in (ENCHANTMENT, FELLOW_ENCHANTMENT) else (0.0, 0.0, 0.0)
        lifetime = reader.f64() if head[-2] == PORTAL_SUMMON else 0.0
        fields: tuple[Any, ...]
        fields = (*head, *enchantment, lifetime, tuple(reader.u32s(_FORMULA_SLOTS)), *reader.unpack(_SPELL_TAIL))
        return cls(*text, *fields)

    def write(self, writer: Writer) -> None:
        write_swapped_text(writer, self.name)
        write_swapped_text(writer, self.description)
        identity = self.school, self.icon_id, self.category, self.flags, self.base_mana
        strength = self.base_range, self.range_per_skill, self.power, self.economy_mod
        recipe = self.formula_version, self.component_loss, self.kind, self.meta_spell
        writer.pack(_SPELL_HEAD, *identity, *strength, *recipe)
        if self.kind in (ENCHANTMENT, FELLOW_ENCHANTMENT):
            writer.pack(_ENCHANTMENT, self.duration, self.degrade_modifier, self.degrade_limit)
        elif self.kind == PORTAL_SUMMON:
            writer.f64(self.portal_lifetime)
        writer.u32s(self.scrambled_formula)
        effects = self.caster_effect, self.target_effect, self.fizzle_effect
        recovery = self.recovery_interval, self.recovery_amount
        writer.pack(_SPELL_TAIL, *effects, *recovery, self.display_order, self.target_type, self.mana_per_target)


@dataclass(slots=True)
class SpellTable:
    ID: ClassVar[int] = 0x0E00000E

    id: Hex = ID
    spells: dict[int, Spell] = field(default_factory=dict)
    sets: dict[int, dict[int, list[int]]] = field(default_factory=dict)  # spells by equipment set, then by tier

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(
            reader.u32(),
            read_map(reader, Spell.read, old_table=True),
            read_map(reader, partial(read_map, read_value=read_ids, old_table=True), old_table=True),
        )

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_map(writer, self.spells, old_table=True)
        # The game takes these two counts as wider than 16 bits, so no bucket count may be written above them.
        write_map(writer, self.sets, partial(write_map, write_value=write_ids))


@dataclass(slots=True)
class SpellComponent:
    name: str
    category: int = 0
    icon_id: DataId = 0
    kind: int = 0  # 1 scarab, 2 herb, 3 powder, 4 potion, 5 talisman, 6 taper, 7 pea
    gesture: Hex = 0x80000000
    time: float = 0.0
    syllables: str = ""
    destruction_modifier: float = 1.0

    @classmethod
    def read(cls, reader: Reader) -> Self:
        name = read_swapped_text(reader)
        fields: tuple[Any, ...] = (*reader.unpack(_COMPONENT), read_swapped_text(reader), reader.f32())
        return cls(name, *fields)

    def write(self, writer: Writer) -> None:
        write_swapped_text(writer, self.name)
        writer.pack(_COMPONENT, self.category, self.icon_id, self.kind, self.gesture, self.time)
        write_swapped_text(writer, self.syllables)
        writer.f32(self.destruction_modifier)


@dataclass(slots=True)
class SpellComponentTable:
    ID: ClassVar[int] = 0x0E00000F

    id: Hex = ID
    components: dict[int, SpellComponent] = field(default_factory=dict)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_map(reader, SpellComponent.read, old_table=True))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_map(writer, self.components, old_table=True)
