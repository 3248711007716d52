"""The tables behind a character's numbers: skills, vitals, and what each rank and level costs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from importer.codec import F64, I32, U64, Count, DataId, Hex, PaddedText, Word


@dataclass(slots=True)
class Formula:
    """(bonus + first_weight * first + second_weight * second) / divisor, rounded, over two attributes.

    Attributes are 1 strength, 2 endurance, 3 quickness, 4 coordination, 5 focus and 6 self; 0 is none.
    """

    bonus: I32 = 0
    first_weight: I32 = 0
    second_weight: I32 = 0
    divisor: I32 = 1
    first_attribute: int = 0
    second_attribute: int = 0

    def apply(self, attribute: Callable[[int], int]) -> int:
        """As ACE works it out: a first weight of 0 turns the formula off, and the rest but the divisor is unused."""
        if not self.first_weight:
            return 0
        total = sum(attribute(key) for key in (self.first_attribute, self.second_attribute) if key)
        return int(total / (self.divisor or 1) + 0.5)


@dataclass(slots=True)
class VitalTable:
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
    category: int = 0  # 1 combat, 2 other, 3 magic
    chargen_use: int = 1
    min_level: int = 1  # 1 can be used untrained, 2 needs training
    formula: Formula = field(default_factory=Formula)
    upper_bound: F64 = 900.0
    lower_bound: F64 = 120.0
    learn_mod: F64 = 1.0


@dataclass(slots=True)
class SkillTable:
    """Skills are numbered up to 54; retired ones have no entry."""

    ID: ClassVar[int] = 0x0E000004

    id: Hex = ID
    skills: dict[int, Skill] = field(default_factory=dict)


@dataclass(slots=True)
class ExperienceTable:
    """Total experience by rank, or by level. Every list starts at rank 0, and is one longer than its stored count."""

    ID: ClassVar[int] = 0x0E000018

    id: Hex = ID
    _attributes: ClassVar = Word("len(attributes) - 1")
    _vitals: ClassVar = Word("len(vitals) - 1")
    _trained_skills: ClassVar = Word("len(trained_skills) - 1")
    _specialized_skills: ClassVar = Word("len(specialized_skills) - 1")
    _levels: ClassVar = Word("len(levels) - 1")
    attributes: Annotated[list[int], Count("_attributes + 1")] = field(default_factory=lambda: [0])
    vitals: Annotated[list[int], Count("_vitals + 1")] = field(default_factory=lambda: [0])
    trained_skills: Annotated[list[int], Count("_trained_skills + 1")] = field(default_factory=lambda: [0])
    specialized_skills: Annotated[list[int], Count("_specialized_skills + 1")] = field(default_factory=lambda: [0])
    levels: Annotated[list[U64], Count("_levels + 1")] = field(default_factory=lambda: [0])
    # Earned on reaching each level.
    skill_credits: Annotated[list[int], Count("_levels + 1")] = field(default_factory=lambda: [0])
