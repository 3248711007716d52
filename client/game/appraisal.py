"""Examining objects, and what the answer says in words."""

from collections.abc import Iterator

from client.game.events import Appraised, ObjectRemoved
from client.game.limits import keep
from client.game.part import Part, handles
from client.net import messages as m

_ENCHANTED = 0x80000000
_PROTECTION = ((0.0, "none"), (0.4, "poor"), (0.8, "below average"), (1.2, "average"), (1.6, "above average"))
_AMOUNTS = (
    ("Value", m.IntProperty.VALUE),
    ("Burden", m.IntProperty.BURDEN),
    ("Workmanship", m.IntProperty.WORKMANSHIP),
    ("Times tinkered", m.IntProperty.TIMES_TINKERED),
    ("Armor level", m.IntProperty.ARMOR_LEVEL),
    ("Uses left", m.IntProperty.STRUCTURE),
    ("Restores", m.IntProperty.BOOST_VALUE),
    ("Lock strength", m.IntProperty.RESIST_LOCKPICK),
    ("Lowest level", m.IntProperty.MIN_LEVEL),
    ("Highest level", m.IntProperty.MAX_LEVEL),
    ("Spellcraft", m.IntProperty.SPELLCRAFT),
    ("Arcane Lore to activate", m.IntProperty.DIFFICULTY),
)


def damage_words(damage_type: int) -> str:
    names = [str(kind.name).lower() for kind in m.DamageType if damage_type & kind]
    return "/".join(names)


class Appraisals(Part):
    """The last answer about each object is kept while the object is."""

    def reset(self) -> None:
        self.examined: int | None = None  # What the player asked about last.
        self._answers: dict[int, m.Appraisal] = {}

    def get(self, guid: int) -> m.Appraisal | None:
        return self._answers.get(guid)

    def examine(self, guid: int) -> bool:
        """`Appraised` follows."""
        self.examined = guid
        return self.game.send(m.IdentifyObject(guid))

    def inscribe(self, guid: int, text: str) -> bool:
        return self.game.send(m.SetInscription(guid, text))

    def describe(self, guid: int) -> list[str]:
        """The last answer as lines of text. An inscription is left to `get(guid).strings`."""
        answer = self._answers.get(guid)
        if answer is None:
            return []
        lines = list(self._creature(answer, answer.creature) if answer.creature else self._item(answer))
        strings = answer.strings
        description = strings.get(m.StringProperty.LONG_DESCRIPTION) or strings.get(m.StringProperty.SHORT_DESCRIPTION)
        lines += filter(None, [strings.get(m.StringProperty.USE), description])
        return lines if answer.success else [*lines, "You can tell nothing more about it."]

    def _creature(self, answer: m.Appraisal, creature: m.CreatureProfile) -> Iterator[str]:
        if m.IntProperty.LEVEL in answer.ints:
            yield f"Level: {answer.ints[m.IntProperty.LEVEL]}"
        if stats := creature.stats:
            yield f"Health: {creature.health}/{creature.max_health}"
            yield f"Stamina: {stats.stamina}/{stats.max_stamina}"
            yield f"Mana: {stats.mana}/{stats.max_mana}"
            for attribute, value in zip(m.Attribute, stats, strict=False):
                yield f"{attribute.name.title()}: {value}"
        else:
            yield f"Health: {100 * creature.health // max(creature.max_health, 1)}%"

    def _item(self, answer: m.Appraisal) -> Iterator[str]:
        ints = answer.ints
        yield from (f"{label}: {ints[key]:,}" for label, key in _AMOUNTS if ints.get(key, 0) > 0)
        if m.IntProperty.MAX_MANA in ints:
            yield f"Mana: {ints.get(m.IntProperty.MANA, 0):,}/{ints[m.IntProperty.MAX_MANA]:,}"
        if answer.armor:
            for kind, factor in answer.armor._asdict().items():
                word = next((word for limit, word in _PROTECTION if factor <= limit + 1e-6), "excellent")
                yield f"Against {kind}: {word} ({ints.get(m.IntProperty.ARMOR_LEVEL, 0) * factor:.0f})"
        if answer.weapon:
            yield from self._weapon(answer.weapon)
        yield from self._bonus("Melee defense", answer.floats.get(m.FloatProperty.WEAPON_DEFENSE, 1.0))
        if requirement := self._requirement(ints):
            yield f"To wield: {requirement}"
        for label, enchanted in ("Spells", 0), ("Enchantments", _ENCHANTED):
            spells = [spell & ~_ENCHANTED for spell in answer.spells if spell & _ENCHANTED == enchanted]
            if spells:
                yield f"{label}: {', '.join(map(self.game.magic.name_of, spells))}"
        if destination := answer.strings.get(m.StringProperty.PORTAL_DESTINATION):
            yield f"Destination: {destination}"
        traits = {
            "Locked": answer.bools.get(m.BoolProperty.LOCKED),
            "Attuned": ints.get(m.IntProperty.ATTUNED),
            "Bonded": ints.get(m.IntProperty.BONDED, 0) > 0,
            "Retained": answer.bools.get(m.BoolProperty.RETAINED),
        }
        if any(traits.values()):
            yield ", ".join(trait for trait, held in traits.items() if held)

    def _weapon(self, weapon: m.WeaponProfile) -> Iterator[str]:
        if weapon.skill:
            yield f"Skill: {self.game.character.skill_name(weapon.skill)}"
        if weapon.damage:
            least = weapon.damage * (1 - weapon.variance)
            yield f"Damage: {least:.4g}-{weapon.damage} {damage_words(weapon.damage_type)}".strip()
        yield f"Speed: {weapon.speed}"
        yield from self._bonus("Damage", weapon.damage_modifier)
        yield from self._bonus("Attack skill", weapon.offense)

    def _bonus(self, name: str, factor: float) -> Iterator[str]:
        if factor and abs(factor - 1) > 0.001:
            yield f"{name} bonus: {factor - 1:+.0%}"

    def _requirement(self, ints: dict[int, int]) -> str | None:
        subject, amount = ints.get(m.IntProperty.WIELD_SKILL, 0), ints.get(m.IntProperty.WIELD_DIFFICULTY, 0)
        match ints.get(m.IntProperty.WIELD_REQUIREMENT):
            case 1 | 2:
                return f"{self.game.character.skill_name(subject)} {amount}"
            case 3 | 4 if subject in self.game.character.attribute_records:
                return f"{m.Attribute(subject).name.title()} {amount}"
            case 7:
                return f"level {amount}"
            case 8:
                training = "specialized" if amount == m.Training.SPECIALIZED else "trained"
                return f"{training} {self.game.character.skill_name(subject)}"
        return None

    @handles(m.Appraisal)
    def _on_answer(self, message: m.Appraisal) -> None:
        keep(self._answers, message.guid, message)
        self.game.publish(Appraised(message.guid))

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        self._answers.pop(event.thing.guid, None)
