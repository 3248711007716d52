"""Making a character: the choices in the dat's table, held to the rules that the server checks."""

import random
import re
from dataclasses import replace

from client.net import messages as m
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.records.chargen import CharGen, Gear, Gender, Heritage
from importer.records.clothing import ClothingTable
from importer.records.skills import Formula, SkillTable, VitalTable

LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE = 10, 100
MAX_NAME = 32
BAREHEADED = 0xFFFFFFFF
GARMENTS = ("shirt", "pants", "footwear", "headgear")  # In the order that they are put on.
# Fields of Appearance. A garment's colours depend on its style, so the style comes first.
FEATURES = (
    *("hair_style", "hair_color", "eyes", "eye_color", "nose", "mouth"),
    *(f"{garment}_{aspect}" for garment in GARMENTS for aspect in ("style", "color")),
)
HUES = ("skin_hue", "hair_hue", *(f"{garment}_hue" for garment in GARMENTS))

_SKILL_COUNT = 55  # The server disconnects a client that lists any other number.
_NAME = re.compile(r"[A-Za-z]+([ '-][A-Za-z]+)*")


class CreationError(AcdreamError):
    """A character that the server would refuse."""


class Draft:
    """A character in the making. Apart from its name it is valid at every step: a change that is not, is not made."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self.table = dats.load(CharGen, CharGen.ID)
        self.skill_table = dats.load(SkillTable, SkillTable.ID).skills
        if not self.table.heritages:
            raise CreationError("The dats' character creation table has no heritages.")
        self.name = ""
        self.appearance = m.Appearance()
        self.gender_id = self.template = self.start_area = 0
        self.attributes: dict[int, int] = {}
        self.skills: dict[int, int] = {}  # A Training for each skill in the table.
        self.set_heritage(min(self.table.heritages))

    @property
    def heritage(self) -> Heritage:
        return self.table.heritages[self.heritage_id]

    @property
    def gender(self) -> Gender:
        return self.heritage.genders[self.gender_id]

    def set_heritage(self, heritage_id: int) -> None:
        """The template is applied afresh, since credits and costs differ."""
        heritage = self.table.heritages[heritage_id]
        if not heritage.genders or not heritage.templates:
            raise CreationError(f"The dats offer no way to make a {heritage.name}.")
        self.heritage_id = heritage_id
        self.set_gender(self.gender_id if self.gender_id in heritage.genders else min(heritage.genders))
        self.set_template(min(self.template, len(heritage.templates) - 1))
        self.start_area = next(iter(self.start_areas()), 0)

    def set_gender(self, gender_id: int) -> None:
        self.gender_id = gender_id
        self._mend_appearance()

    def start_areas(self) -> dict[int, str]:
        """The towns open to this heritage, its own first, by the number that `start_area` takes."""
        areas = self.table.start_areas
        offered = (*self.heritage.primary_start_areas, *self.heritage.secondary_start_areas)
        return {index: areas[index].name for index in offered if 0 <= index < len(areas)}

    # Attributes and skills

    def set_template(self, index: int) -> None:
        """Start from a profession of `heritage.templates`."""
        template, self.template = self.heritage.templates[index], index
        self.attributes = dict.fromkeys(m.Attribute, LOWEST_ATTRIBUTE)
        for key in m.Attribute:
            self.set_attribute(key, getattr(template, "willpower" if key is m.Attribute.SELF else key.name.lower()))
        self.skills = {skill: self.lowest_training(skill) for skill in self.skill_table if skill < _SKILL_COUNT}
        for skill in template.trained_skills:
            self.set_training(skill, m.Training.TRAINED)
        for skill in template.specialized_skills:
            self.set_training(skill, m.Training.SPECIALIZED)

    @property
    def attribute_credits(self) -> int:
        return self.heritage.attribute_credits - sum(self.attributes.values())

    def set_attribute(self, attribute: int, value: int) -> int:
        """Go as near to `value` as the limits and the credits allow, and return what that is."""
        affordable = self.attributes[attribute] + self.attribute_credits
        self.attributes[attribute] = max(LOWEST_ATTRIBUTE, min(value, HIGHEST_ATTRIBUTE, affordable))
        return self.attributes[attribute]

    def skill_cost(self, skill: int, training: int) -> int:
        """The credits that a level of training takes in all."""
        entry = self.skill_table[skill]
        trained, specialized = entry.trained_cost, entry.specialized_cost
        for special in self.heritage.skill_costs:
            if special.skill == skill:
                trained, specialized = special.trained_cost, special.trained_cost + special.specialized_cost
        return specialized if training == m.Training.SPECIALIZED else trained if training == m.Training.TRAINED else 0

    def lowest_training(self, skill: int) -> int:
        """Skills that cost nothing are always trained."""
        return m.Training.UNTRAINED if self.skill_cost(skill, m.Training.TRAINED) else m.Training.TRAINED

    @property
    def skill_credits(self) -> int:
        return self.heritage.skill_credits - sum(self.skill_cost(*entry) for entry in self.skills.items())

    def can_set_training(self, skill: int, training: int) -> bool:
        if skill not in self.skills or not self.lowest_training(skill) <= training <= m.Training.SPECIALIZED:
            return False
        return self.skill_cost(skill, training) - self.skill_cost(skill, self.skills[skill]) <= self.skill_credits

    def set_training(self, skill: int, training: int) -> bool:
        if allowed := self.can_set_training(skill, training):
            self.skills[skill] = training
        return allowed

    def skill_level(self, skill: int) -> int:
        """What the skill will start at. Training adds 5, and specialising 10."""
        entry, training = self.skill_table[skill], self.skills[skill]
        if training == m.Training.UNTRAINED and entry.min_level != 1:
            return 0
        return entry.formula.apply(self._attribute) + 5 * (training - m.Training.UNTRAINED)

    def vital(self, vital: m.Vital) -> int:
        formula: Formula = getattr(self.dats.load(VitalTable, VitalTable.ID), vital.name.lower())
        return formula.apply(self._attribute)

    def _attribute(self, key: int) -> int:
        return self.attributes.get(key, 0)

    # Looks

    def choices(self, feature: str) -> list[int]:
        """The values that one of FEATURES can take."""
        gender = self.gender
        garment, _, aspect = feature.partition("_")
        if garment not in GARMENTS:
            lists = gender.hair_styles, gender.hair_pal_set_ids, gender.eyes, gender.eye_palette_ids
            return list(range(len((*lists, gender.noses, gender.mouths)[FEATURES.index(feature)])))
        if aspect == "style":
            return [BAREHEADED] * (garment == "headgear") + list(range(len(self.styles(garment))))
        # Unlike the others, a colour is sent as itself and not as an index.
        clothing = self.clothing(garment)
        return [color for color in gender.clothing_colors if clothing and color in clothing.palettes]

    def styles(self, garment: str) -> list[Gear]:
        gear: list[Gear] = getattr(self.gender, "shirts" if garment == "shirt" else garment)
        return gear

    def clothing(self, garment: str) -> ClothingTable | None:
        styles, chosen = self.styles(garment), getattr(self.appearance, f"{garment}_style")
        return self.dats.get(ClothingTable, styles[chosen].clothing_table_id) if chosen < len(styles) else None

    def choose(self, feature: str, value: float) -> None:
        """Set one of FEATURES to one of its `choices`, or one of HUES to a shade from 0 to 1."""
        if feature in HUES:
            setattr(self.appearance, feature, min(1.0, max(0.0, float(value))))
        elif value in self.choices(feature):
            setattr(self.appearance, feature, int(value))
            self._mend_appearance()

    def step(self, feature: str, by: int = 1) -> None:
        """Go to the next choice or the previous one, wrapping round."""
        if choices := self.choices(feature):
            self.choose(feature, choices[(choices.index(getattr(self.appearance, feature)) + by) % len(choices)])

    def randomize_appearance(self, chance: random.Random) -> None:
        for feature in FEATURES:
            self.choose(feature, chance.choice(self.choices(feature) or [0]))
        for hue in HUES:
            self.choose(hue, chance.random())

    def _mend_appearance(self) -> None:
        for feature in FEATURES:
            choices = self.choices(feature) or [0]
            if getattr(self.appearance, feature) not in choices:
                setattr(self.appearance, feature, choices[0])

    # The result

    @property
    def problem(self) -> str | None:
        """What stands between the draft and sending it."""
        name = self.name.strip()
        if not name:
            return "The character needs a name."
        if len(name) > MAX_NAME or not _NAME.fullmatch(name):
            return f"A name is up to {MAX_NAME} letters, with single spaces, hyphens or apostrophes between them."
        return None

    def request(self, account: str) -> m.CharacterCreate:
        """For `game.login.create`; the account is `game.login.account`."""
        if problem := self.problem:
            raise CreationError(problem)
        name, attributes = self.name.strip(), self.attributes
        return m.CharacterCreate(
            account,
            self.heritage_id,
            self.gender_id,
            replace(self.appearance),
            self.template,
            strength=attributes[m.Attribute.STRENGTH],
            endurance=attributes[m.Attribute.ENDURANCE],
            coordination=attributes[m.Attribute.COORDINATION],
            quickness=attributes[m.Attribute.QUICKNESS],
            focus=attributes[m.Attribute.FOCUS],
            willpower=attributes[m.Attribute.SELF],
            slot=0,
            class_id=1,
            skills=[self.skills.get(skill, m.Training.INACTIVE) for skill in range(_SKILL_COUNT)],
            name=name[0].upper() + name[1:],
            start_area=self.start_area,
        )
