"""Requesting appraisals, and formatting them as text."""

from collections.abc import Iterator

from client.game.appraisal.item_description import item_lines
from client.game.bus import Bus
from client.game.character.character import Character
from client.game.events import Appraised, ObjectRemoved
from client.game.magic.magic import Magic
from client.game.names import NameLookup
from client.game.object_table import Objects
from client.game.subsystem import Subsystem, handles
from client.net import messages as m


class Appraisals(Subsystem):
    """The last answer about each object is kept while the object is."""

    def __init__(self, bus: Bus, objects: Objects, character: Character, magic: Magic) -> None:
        self._objects = objects
        self._character = character
        self._magic = magic
        super().__init__(bus)

    def reset(self) -> None:
        self.examined: int | None = None  # What the player asked about last.
        self._answers: dict[int, m.Appraisal] = {}

    @property
    def _names(self) -> NameLookup:
        return NameLookup(self.bus.dats, self._objects.materials, self._character.skill_name, self._magic.name_of)

    def get(self, guid: int) -> m.Appraisal | None:
        return self._answers.get(guid)

    def examine(self, guid: int) -> bool:
        """`Appraised` follows."""
        self.examined = guid
        return self.bus.send(m.IdentifyObject(guid))

    def inscribe(self, guid: int, text: str) -> bool:
        return self.bus.send(m.SetInscription(guid, text))

    def describe(self, guid: int) -> list[str]:
        """The last answer as lines of text. An inscription is left to `get(guid).strings`."""
        answer = self._answers.get(guid)
        if answer is None:
            return []
        lines = list(self._creature(answer, answer.creature) if answer.creature else item_lines(self._names, answer))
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

    @handles(m.Appraisal)
    def _on_answer(self, message: m.Appraisal) -> None:
        self._set_entry(self._answers, message.guid, message)
        self.bus.publish(Appraised(message.guid))

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        self._answers.pop(event.thing.guid, None)
