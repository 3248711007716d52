"""The order and the words in which attributes and skills are shown, at creation and ever after."""

from collections.abc import Callable, Iterable, Mapping

from client.net import messages as m
from importer.records.skills import Skill

# Coordination is listed before Quickness, though its id comes after.
ATTRIBUTES = tuple(map(m.Attribute, (1, 2, 4, 3, 5, 6)))


def skill_sections(table: Mapping[int, Skill], keys: Iterable[int], training: Callable[[int], int]) -> list[list[int]]:
    """The specialized, the trained, the untrained and the unusable, each in order of name."""
    sections: list[list[int]] = [[], [], [], []]
    for key in sorted(keys, key=lambda key: table[key].name):
        level = training(key)
        usable = level == m.Training.UNTRAINED and table[key].min_level <= 1
        sections[0 if level == m.Training.SPECIALIZED else 1 if level == m.Training.TRAINED else 3 - usable].append(key)
    return sections


def describe_skill(skill: Skill) -> str:
    formula = skill.formula
    names = [key.name.title() for key in ATTRIBUTES if key in (formula.first_attribute, formula.second_attribute)]
    if not (formula.first_weight and names):
        return skill.description
    total = " + ".join(names)
    if formula.divisor > 1:
        total = f"({total}) / {formula.divisor}" if len(names) > 1 else f"{total} / {formula.divisor}"
    return f"{skill.description}\nBased on {total}."
