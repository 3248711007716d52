"""The tables behind a character's numbers: skills, vitals, and what each rank and level costs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, ClassVar, Self

from importer.records.binary import Reader, Writer
from importer.records.declared import OLD_TABLE, Declared, PaddedText
from importer.records.fields import F64, I32, U32, DataId, Hex


@dataclass(slots=True)
class Formula:
    """(bonus + first_weight * first + second_weight * second) / divisor, rounded, over two attributes.

    Attributes are 1 strength, 2 endurance, 3 quickness, 4 coordination, 5 focus and 6 self; 0 is none.
    """

    bonus: I32 = 0
    first_weight: I32 = 0
    second_weight: I32 = 0
    divisor: I32 = 1
    first_attribute: U32 = 0
    second_attribute: U32 = 0

    def apply(self, attribute: Callable[[int], int]) -> int:
        """As ACE works it out: a first weight of 0 turns the formula off, and the rest but the divisor is unused."""
        if not self.first_weight:
            return 0
        total = sum(attribute(key) for key in (self.first_attribute, self.second_attribute) if key)
        return int(total / (self.divisor or 1) + 0.5)


@dataclass(slots=True)
class VitalTable(Declared):
    ID: ClassVar[int] = 0x0E000003

    id: Hex = ID
    health: Formula = field(default_factory=Formula)
    stamina: Formula = field(default_factory=Formula)
    mana: Formula = field(default_factory=Formula)


@dataclass(slots=True)
class Skill:
    description: PaddedText = ""
    name: PaddedText = ""
    icon_id: DataId = 0
    trained_cost: I32 = 0
    specialized_cost: I32 = 0  # including training
    category: U32 = 0  # 1 combat, 2 other, 3 magic
    chargen_use: U32 = 1
    min_level: U32 = 1  # 1 can be used untrained, 2 needs training
    formula: Formula = field(default_factory=Formula)
    upper_bound: F64 = 900.0
    lower_bound: F64 = 120.0
    learn_mod: F64 = 1.0


@dataclass(slots=True)
class SkillTable(Declared):
    """Skills are numbered up to 54; retired ones have no entry."""

    ID: ClassVar[int] = 0x0E000004

    id: Hex = ID
    skills: Annotated[dict[U32, Skill], OLD_TABLE] = field(default_factory=dict)


@dataclass(slots=True)
class ExperienceTable:
    """Total experience by rank, or by level. Every list starts at rank 0, and is one longer than its stored count."""

    ID: ClassVar[int] = 0x0E000018

    id: Hex = ID
    attributes: list[int] = field(default_factory=lambda: [0])
    vitals: list[int] = field(default_factory=lambda: [0])
    trained_skills: list[int] = field(default_factory=lambda: [0])
    specialized_skills: list[int] = field(default_factory=lambda: [0])
    levels: list[int] = field(default_factory=lambda: [0])
    skill_credits: list[int] = field(default_factory=lambda: [0])  # earned on reaching each level

    @classmethod
    def read(cls, reader: Reader) -> Self:
        table_id, *top_ranks, top_level = reader.u32s(6)
        attributes, vitals, trained, specialized = (reader.u32s(top + 1) for top in top_ranks)
        levels = [reader.u64() for _ in range(reader.fitting(top_level + 1, 12))]
        return cls(table_id, attributes, vitals, trained, specialized, levels, reader.u32s(top_level + 1))

    def write(self, writer: Writer) -> None:
        ranks = self.attributes, self.vitals, self.trained_skills, self.specialized_skills
        writer.u32s([self.id, *(len(costs) - 1 for costs in (*ranks, self.levels)), *chain(*ranks)])
        for total in self.levels:
            writer.u64(total)
        writer.u32s(self.skill_credits)
