"""An item's wield, use and activation requirements, as text."""

from collections.abc import Iterator

from client.game.names import NameLookup, heritage_name, species_name
from client.net import messages as m
from client.net.messages import IntProperty as Int

# Each is the first of three keys: the kind of requirement, its subject and its amount.
_WIELDING = Int.WIELD_REQUIREMENT, Int.WIELD_REQUIREMENT_2, Int.WIELD_REQUIREMENT_3, Int.WIELD_REQUIREMENT_4
_SKILL, _BASE_SKILL, _ATTRIBUTE, _BASE_ATTRIBUTE, _VITAL, _BASE_VITAL = range(1, 7)
_LEVEL, _TRAINING, _NUMBER, _FLAG, _SPECIES, _HERITAGE = range(7, 13)
_ATTRIBUTES = {key.value: key.name.title() for key in m.Attribute}
_VITALS = {key + current: key.name.title() for key in m.Vital for current in (0, 1)}
_NUMBERS = {
    30: "allegiance rank",
    287: "Celestial Hand standing",
    288: "Eldrytch Web standing",
    289: "Radiant Blood standing",
    390: "enlightenment",
}

_Requirement = tuple[int, int, int]


def requirement_lines(names: NameLookup, answer: m.Appraisal) -> Iterator[str]:
    def number(key: int) -> int:
        return answer.ints.get(key, 0)

    def specialized(skill: int) -> _Requirement:
        return _TRAINING, skill, m.Training.SPECIALIZED if skill else 0

    wielding = [(number(key), number(key + 1), number(key + 2)) for key in _WIELDING]
    wielding.append((_HERITAGE, 0, number(Int.HERITAGE_TO_WEAR)))
    using = [
        (_LEVEL, 0, number(Int.USE_LEVEL)),
        (_SKILL, number(Int.USE_SKILL), number(Int.USE_SKILL_LEVEL)),
        (_TRAINING, number(Int.USE_SKILL), m.Training.TRAINED if number(Int.USE_SKILL) else 0),
        specialized(number(Int.USE_SPECIALIZED_SKILL)),
    ]
    activating = [
        (_SKILL, m.Skill.ARCANE_LORE, number(Int.DIFFICULTY)),
        (_SKILL, number(Int.ACTIVATION_SKILL), number(Int.ACTIVATION_SKILL_LEVEL)),
        (_ATTRIBUTE, number(Int.ACTIVATION_ATTRIBUTE), number(Int.ACTIVATION_ATTRIBUTE_LEVEL)),
        (_VITAL, number(Int.ACTIVATION_VITAL), number(Int.ACTIVATION_VITAL_LEVEL)),
        (_NUMBER, Int.ALLEGIANCE_RANK, number(Int.ACTIVATION_RANK)),
        (_HERITAGE, 0, number(Int.HERITAGE)),
        specialized(answer.data_ids.get(m.DataIdProperty.SPECIALIZED_ONLY, 0)),
    ]
    for verb, needs in ("wield", wielding), ("use", using), ("activate", activating):
        if words := [_in_words(names, kind, subject, amount) for kind, subject, amount in needs if kind and amount > 0]:
            yield f"To {verb}: {', '.join(words)}"


def _in_words(names: NameLookup, kind: int, subject: int, amount: int) -> str:
    skill, attribute, vital = names.skill(subject), _ATTRIBUTES.get(subject), _VITALS.get(subject)
    words = {
        _SKILL: f"{skill} {amount}",
        _BASE_SKILL: f"base {skill} {amount}",
        _ATTRIBUTE: attribute and f"{attribute} {amount}",
        _BASE_ATTRIBUTE: attribute and f"base {attribute} {amount}",
        _VITAL: vital and f"{vital} {amount}",
        _BASE_VITAL: vital and f"base {vital} {amount}",
        _LEVEL: f"level {amount}",
        _TRAINING: f"{'specialized' if amount == m.Training.SPECIALIZED else 'trained'} {skill}",
        _NUMBER: f"{_NUMBERS.get(subject, f'property {subject} at')} {amount}",
        _FLAG: f"flag {subject}",
        _SPECIES: f"{species_name(names.dats, amount) or 'a certain'} species",
        _HERITAGE: f"{heritage_name(names.dats, amount) or 'a certain'} heritage",
    }
    return words.get(kind) or "something unknown"
