"""Spending experience and skill credits, at the costs in the dat's tables."""

from collections.abc import Callable
from functools import cached_property

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.subsystem import Subsystem
from client.net import messages as m
from importer.records.skills import ExperienceTable


def _cost(totals: list[int], record: m.AttributeRecord | m.VitalRecord | m.SkillRecord, ranks: int) -> int | None:
    # Experience that use has already put in counts toward the next rank.
    goal = min(record.ranks + ranks, len(totals) - 1)
    return max(totals[goal] - record.experience, 0) if goal > record.ranks else None


class Advancement(Subsystem):
    """A cost is the experience for `ranks` more ranks, or as many as are left; None when there can be no more."""

    def __init__(self, bus: Bus, character: Character) -> None:
        self._character = character
        super().__init__(bus)

    @cached_property
    def _table(self) -> ExperienceTable:
        return self.bus.dats.get(ExperienceTable, ExperienceTable.ID) or ExperienceTable()

    @property
    def total_experience(self) -> int:
        return self._character.properties.int64s.get(m.Int64Property.TOTAL_EXPERIENCE, 0)

    @property
    def unspent_experience(self) -> int:
        return self._character.properties.int64s.get(m.Int64Property.AVAILABLE_EXPERIENCE, 0)

    @property
    def luminance(self) -> tuple[int, int]:
        """What is unspent, and the most that can be held. That is 0 until the character can earn any."""
        values = self._character.properties.int64s
        return values.get(m.Int64Property.AVAILABLE_LUMINANCE, 0), values.get(m.Int64Property.MAXIMUM_LUMINANCE, 0)

    @property
    def skill_credits(self) -> int:
        return self._character.number(m.IntProperty.SKILL_CREDITS)

    def next_level(self) -> tuple[int, float] | None:
        """The experience still needed for the next level, and the share of the way there. None at the top."""
        levels, level = self._table.levels, self._character.level
        if not 0 <= level < len(levels) - 1:
            return None
        needed = max(levels[level + 1] - self.total_experience, 0)
        return needed, max(0.0, 1 - needed / max(levels[level + 1] - levels[level], 1))

    def attribute_cost(self, attribute: int, ranks: int = 1) -> int | None:
        return _cost(self._table.attributes, self._character.attribute_records[attribute], ranks)

    def vital_cost(self, vital: int, ranks: int = 1) -> int | None:
        return _cost(self._table.vitals, self._character.vital_records[vital], ranks)

    def skill_cost(self, skill: int, ranks: int = 1) -> int | None:
        training = self._character.training(skill)
        if training < m.Training.TRAINED:
            return None
        return _cost(self._skill_totals(training), self._character.skill_records[skill], ranks)

    def skill_progress(self, skill: int) -> float:
        """The share of the way to a trained skill's next rank."""
        record = self._character.skill_records.get(skill) or m.SkillRecord()
        totals = self._skill_totals(record.training)
        if record.ranks + 1 >= len(totals):
            return 1.0
        start, goal = totals[record.ranks : record.ranks + 2]
        return min(max((record.experience - start) / max(goal - start, 1), 0.0), 1.0)

    def _skill_totals(self, training: int) -> list[int]:
        return self._table.trained_skills if training == m.Training.TRAINED else self._table.specialized_skills

    def training_cost(self, skill: int) -> int | None:
        """The skill credits to train a skill, or None if it is trained already."""
        entry = self._character.skill_table.skills.get(skill)
        return entry.trained_cost if entry and self._character.training(skill) < m.Training.TRAINED else None

    def raise_attribute(self, attribute: int, ranks: int = 1) -> bool:
        return self._spend(m.RaiseAttribute, attribute, self.attribute_cost(attribute, ranks))

    def raise_vital(self, vital: int, ranks: int = 1) -> bool:
        return self._spend(m.RaiseVital, vital, self.vital_cost(vital, ranks))

    def raise_skill(self, skill: int, ranks: int = 1) -> bool:
        if self._character.training(skill) < m.Training.TRAINED:
            return self.bus.refuse(f"{self._character.skill_name(skill)} must be trained first.")
        return self._spend(m.RaiseSkill, skill, self.skill_cost(skill, ranks))

    def train(self, skill: int) -> bool:
        cost = self.training_cost(skill)
        if cost is None:
            return self.bus.refuse(f"{self._character.skill_name(skill)} cannot be trained further.")
        if cost > self.skill_credits:
            return self.bus.refuse(f"That takes {cost} skill credits, and you have {self.skill_credits}.")
        return self.bus.send(m.TrainSkill(skill, cost))

    def _spend(self, request: Callable[[int, int], m.Message], key: int, cost: int | None) -> bool:
        if cost is None:
            return self.bus.refuse("That is as high as it goes.")
        if cost > self.unspent_experience:
            return self.bus.refuse(f"That takes {cost:,} experience, and you have {self.unspent_experience:,}.")
        return self.bus.send(request(key, cost))
