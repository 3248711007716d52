"""The page that chooses a profession to start from, and shares out the attribute credits."""

import random
from functools import partial

from client.game.creation.draft import HIGHEST_ATTRIBUTE, LOWEST_ATTRIBUTE
from client.net import messages as m
from client.panels.character.stat_labels import ATTRIBUTES, skill_sections
from client.panels.controller import Needed
from client.panels.creation.page import CreationPage, describe, mark_chosen
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.text import Text, is_digit

# In the order of a heritage's templates: the button, the state that shows its picture, and its description's name.
_PROFESSIONS = (
    (0x100003D9, 0x1000002B, "CustomText"),
    (0x100003DA, 0x1000002C, "BowText"),
    (0x100003DF, 0x10000031, "SwashText"),
    (0x100003DB, 0x1000002D, "LifeText"),
    (0x100003DC, 0x1000002E, "WarText"),
    (0x100003DD, 0x1000002F, "WayText"),
    (0x100003DE, 0x10000030, "SoldierText"),
)
_ROWS = {attribute: 0x100003E6 + place for place, attribute in enumerate(ATTRIBUTES)}
_LOCKS = {attribute: Needed(0x100002EC, Button, row) for attribute, row in _ROWS.items()}
_NAMES = {attribute: Needed(0x100002ED, Text, row) for attribute, row in _ROWS.items()}
_SLIDERS = {attribute: Needed(0x100002EE, Scrollbar, row) for attribute, row in _ROWS.items()}
_ENTRIES = {attribute: Needed(0x100002EF, Text, row) for attribute, row in _ROWS.items()}
_VITALS = {vital: Needed(0x100002F3, Text, 0x100003E3 + place) for place, vital in enumerate(m.Vital)}
_UNLOCKED, _LOCKED = 0x10000018, 0x10000019


class ProfessionPage(CreationPage):
    name = "profession"
    page_id, tab_id = 0x100003D2, 0x100003F0
    also_needs = (
        *(Needed(button_id, Button) for button_id, _, _ in _PROFESSIONS),
        *(need for table in (_LOCKS, _NAMES, _SLIDERS, _ENTRIES, _VITALS) for need in table.values()),
    )

    picture = Needed(0x100003D8, Widget)
    description = Needed(0x100003E0, Text)
    credits = Needed(0x100002F1, Text, 0x100003E2)

    def bind(self) -> None:
        self._locked: set[int] = set()
        self.buttons = [self.find(button_id, Button) for button_id, _, _ in _PROFESSIONS]
        for index, button in enumerate(self.buttons):
            self.on_click(button, partial(self._choose, index))
        self.locks = {attribute: need.find(self) for attribute, need in _LOCKS.items()}
        self.sliders = {attribute: need.find(self) for attribute, need in _SLIDERS.items()}
        self.entries = {attribute: need.find(self) for attribute, need in _ENTRIES.items()}
        for attribute in ATTRIBUTES:
            self._bind_row(attribute)

    def _bind_row(self, attribute: m.Attribute) -> None:
        slider, entry = self.sliders[attribute], self.entries[attribute]
        _NAMES[attribute].find(self).text = attribute.name.title()
        self.on_click(self.locks[attribute], lambda: self._locked.symmetric_difference_update({attribute}))
        slider.step = 1 / HIGHEST_ATTRIBUTE
        slider.on_move = lambda position: self._set(attribute, round(position * HIGHEST_ATTRIBUTE))
        entry.allows = is_digit
        entry.on_submit = lambda _: entry.blur()
        entry.on_blur = lambda: self._set(attribute, int(entry.text[:9] or self.draft.attributes[attribute]))

    def _choose(self, index: int) -> None:
        for entry in self.entries.values():
            entry.blur()
        self._locked.clear()
        self.draft.set_template(index)

    def randomize(self, chance: random.Random) -> None:
        self._choose(chance.randrange(len(self.draft.heritage.templates)))

    def _set(self, attribute: int, value: int) -> None:
        """When the credits run out, points come from whichever unlocked attribute is highest."""
        draft, levels = self.draft, self.draft.attributes
        donors = [key for key in ATTRIBUTES if key != attribute and key not in self._locked]
        while draft.set_attribute(attribute, value) < min(value, HIGHEST_ATTRIBUTE):
            donor = max(donors, key=levels.__getitem__, default=None)
            if donor is None or levels[donor] <= LOWEST_ATTRIBUTE:
                break
            draft.set_attribute(donor, levels[donor] - 1)
        self.mark_stale()

    def refresh(self) -> None:
        draft = self.draft
        for index, button in enumerate(self.buttons):
            button.visible = index < len(draft.heritage.templates)
            mark_chosen(button, index == draft.template)
        for attribute in ATTRIBUTES:
            for control in self.locks[attribute], self.sliders[attribute]:
                control.set_state(_LOCKED if attribute in self._locked else _UNLOCKED)
            self.sliders[attribute].position = draft.attributes[attribute] / HIGHEST_ATTRIBUTE
            if not self.entries[attribute].focussed:
                self.entries[attribute].text = str(draft.attributes[attribute])
        self.credits.text = str(draft.attribute_credits)
        for vital, need in _VITALS.items():
            need.find(self).text = str(draft.vital(vital))
        _, state, phrase = _PROFESSIONS[draft.template if draft.template < len(_PROFESSIONS) else 0]
        self.picture.set_state(state)
        name = draft.heritage.templates[draft.template].name
        describe(self.description, name, self.phrase(phrase) or self._skills_in_words())

    def _skills_in_words(self) -> str:
        table, skills = self.draft.skill_table, self.draft.skills
        sections = zip(("Specialized", "Trained"), skill_sections(table, skills, skills.__getitem__), strict=False)
        return "\n".join(f"{word} in {', '.join(table[key].name for key in keys)}." for word, keys in sections if keys)
