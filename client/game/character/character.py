"""The player's stats. The server sends ranks, never totals, so these follow its formulas step for step."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from client.game.bus import Bus
from client.game.events import EnchantmentsChanged, StatsChanged, VitalsChanged
from client.game.object_table import Objects
from client.game.objects import Properties
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.records.skills import Formula, SkillTable, VitalTable

_SKILL_AUGMENTATIONS = {
    m.IntProperty.SKILLED_MELEE: (
        m.Skill.LIGHT_WEAPONS, m.Skill.HEAVY_WEAPONS, m.Skill.FINESSE_WEAPONS, m.Skill.DUAL_WIELD,
        m.Skill.TWO_HANDED_COMBAT,
    ),
    m.IntProperty.SKILLED_MISSILE: (m.Skill.MISSILE_WEAPONS,),
    m.IntProperty.SKILLED_MAGIC: (
        m.Skill.CREATURE_ENCHANTMENT, m.Skill.ITEM_ENCHANTMENT, m.Skill.LIFE_MAGIC, m.Skill.VOID_MAGIC,
        m.Skill.WAR_MAGIC,
    ),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class StatValue:
    base: int
    current: int  # With enchantments and vitae.


@dataclass(frozen=True, slots=True)
class VitalLevel:
    current: int
    maximum: int
    base_maximum: int

    @property
    def fraction(self) -> float:
        return min(1.0, self.current / self.maximum)


def _round(value: float) -> int:
    """Halves go up, as on the server. Python's `round` would send them to the even number."""
    return math.floor(value + 0.5) if math.isfinite(value) else 0


class StatModifiers(Protocol):
    """The player's enchantments, as far as they change stats."""

    @property
    def vitae(self) -> float: ...

    def modifiers(self, kind: m.EnchantmentType, key: int) -> tuple[float, float]: ...


class Character(Subsystem):
    def __init__(self, bus: Bus, objects: Objects, enchantments: StatModifiers) -> None:
        self._objects = objects
        self._enchantments = enchantments
        super().__init__(bus)

    def reset(self) -> None:
        self.attribute_records: dict[int, m.AttributeRecord] = {key: m.AttributeRecord() for key in m.Attribute}
        self.vital_records: dict[int, m.VitalRecord] = {key: m.VitalRecord() for key in m.Vital}
        self.skill_records: dict[int, m.SkillRecord] = {}
        self.is_described = False  # It stays so in a recording that has no login.
        self._attributes: dict[int, StatValue] = {}  # These two are asked for every frame, and change rarely.
        self._skills: dict[int, StatValue] = {}

    @cached_property
    def skill_table(self) -> SkillTable:
        return self.bus.dats.get(SkillTable, SkillTable.ID) or SkillTable()

    @cached_property
    def _vital_table(self) -> VitalTable:
        return self.bus.dats.get(VitalTable, VitalTable.ID) or VitalTable()

    @property
    def properties(self) -> Properties:
        return self._objects.player_properties

    def number(self, key: int) -> int:
        """One of the player's IntProperty values, or 0."""
        return self.properties.ints.get(key, 0)

    @property
    def name(self) -> str:
        return self.properties.strings.get(m.StringProperty.NAME, "")

    @property
    def level(self) -> int:
        return self.number(m.IntProperty.LEVEL)

    @property
    def coins(self) -> int:
        return self.number(m.IntProperty.COINS)

    @property
    def burden(self) -> int:
        return self.number(m.IntProperty.BURDEN)

    @property
    def load(self) -> float:
        """Burden as a share of what can be carried at ease. Above 1 it slows; at 3 nothing more can be lifted."""
        per_strength = 150 + 30 * self.number(m.IntProperty.CARRYING_AUGMENTATIONS)
        return self.burden / max(1, per_strength * self.attribute(m.Attribute.STRENGTH).current)

    def attribute(self, key: int) -> StatValue:
        if key not in self._attributes:
            record = self.attribute_records[key]
            base = record.base + record.ranks
            factor, addend = self._enchantments.modifiers(m.EnchantmentType.ATTRIBUTE, key)
            self._attributes[key] = StatValue(base, max(_round(base * factor + addend), 10 if base >= 10 else 1))
        return self._attributes[key]

    def vital(self, key: int) -> VitalLevel:
        record = self.vital_records[key]
        own = record.base + record.ranks
        if key == m.Vital.HEALTH:
            own += 2 * self.number(m.IntProperty.ENLIGHTENMENT) + self.number(m.IntProperty.GEAR_MAX_HEALTH)
        inherent = self._from_attributes(getattr(self._vital_table, m.Vital(key).name.lower()))
        factor, addend = self._enchantments.modifiers(m.EnchantmentType.VITAL, key)
        total = own + inherent.current
        maximum = max(_round(total * factor * self._enchantments.vitae + addend), 5 if total >= 5 else 1)
        return VitalLevel(record.current, maximum, own + inherent.base)

    def training(self, skill: int) -> int:
        return self.skill_records[skill].training if skill in self.skill_records else m.Training.INACTIVE

    def skill(self, key: int) -> StatValue:
        if key not in self._skills:
            self._skills[key] = self._compute_skill(key)
        return self._skills[key]

    def skill_name(self, key: int) -> str:
        entry = self.skill_table.skills.get(key)
        return entry.name if entry else f"Skill {key}"

    def _compute_skill(self, key: int) -> StatValue:
        record = self.skill_records.get(key) or m.SkillRecord()
        entry = self.skill_table.skills.get(key)
        trained = record.training >= m.Training.TRAINED
        inherent = (
            self._from_attributes(entry.formula) if entry and (trained or entry.min_level == 1) else StatValue(0, 0)
        )
        own = record.bonus + record.ranks + self.number(m.IntProperty.ALL_SKILLS)
        own += sum(
            10 * self.number(augmentation) for augmentation, skills in _SKILL_AUGMENTATIONS.items() if key in skills
        )
        own += trained * self.number(m.IntProperty.ENLIGHTENMENT)
        factor, addend = self._enchantments.modifiers(m.EnchantmentType.SKILL, key)
        addend += 5 * self.number(m.IntProperty.JACK_OF_ALL_TRADES)
        if record.training == m.Training.SPECIALIZED:
            addend += 2 * self.number(m.IntProperty.SKILLED_SPECIALIST)
        current = _round((own + inherent.current) * factor * self._enchantments.vitae + addend)
        return StatValue(own + inherent.base, max(current, 0))

    def _from_attributes(self, formula: Formula) -> StatValue:
        def stat(key: int) -> StatValue:
            return self.attribute(key) if key in self.attribute_records else StatValue(0, 0)

        return StatValue(formula.apply(lambda key: stat(key).base), formula.apply(lambda key: stat(key).current))

    @handles(EnchantmentsChanged)
    def _changed(self, _: object = None) -> None:
        self._attributes.clear()
        self._skills.clear()
        self.bus.publish(StatsChanged())
        self.bus.publish(VitalsChanged())

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self.attribute_records = dict(zip(m.Attribute, message.attributes, strict=True))
        self.vital_records = dict(zip(m.Vital, message.vitals, strict=True))
        self.skill_records = dict(message.skills)
        self.is_described = True
        self._changed()

    @handles(m.PropertyUpdate)
    def _on_property(self, message: m.PropertyUpdate) -> None:
        is_age = (message.table, message.key) == ("ints", m.IntProperty.AGE)  # It ticks every few seconds.
        if getattr(message, "guid", self.bus.player_guid) == self.bus.player_guid and not is_age:
            self._changed()

    @handles(m.UpdateAttribute)
    def _on_attribute(self, message: m.UpdateAttribute) -> None:
        if message.attribute in self.attribute_records:
            self.attribute_records[message.attribute] = message.record
            self._changed()

    @handles(m.UpdateVital)
    def _on_vital(self, message: m.UpdateVital) -> None:
        if message.vital in self.vital_records:
            self.vital_records[message.vital] = message.record
            self._changed()

    @handles(m.UpdateVitalLevel)
    def _on_vital_level(self, message: m.UpdateVitalLevel) -> None:
        if record := self.vital_records.get(message.vital - 1):
            record.current = message.value
            self.bus.publish(VitalsChanged())

    @handles(m.UpdateSkill)
    def _on_skill(self, message: m.UpdateSkill) -> None:
        self._set_entry(self.skill_records, message.skill, message.record)
        self._changed()

    @handles(m.UpdateSkillRanks)
    def _on_skill_ranks(self, message: m.UpdateSkillRanks) -> None:
        if record := self.skill_records.get(message.skill):
            record.ranks = message.ranks
            self._changed()
