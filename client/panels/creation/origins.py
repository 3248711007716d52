"""The pages that choose where a character comes from: its heritage and its starting town."""

import random
from functools import partial

from client.net import messages as m
from client.panels.controller import Needed
from client.panels.creation.page import CreationPage, describe, mark_chosen
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.text import Text

# By heritage: its button, the state that shows its picture, and the start of its description's name.
_HERITAGES = {
    1: (0x100003BF, 0x10000021, "Aluvian"),
    2: (0x100003C1, 0x10000022, "Garu"),
    3: (0x100003C2, 0x10000023, "Sho"),
    4: (0x100003C3, 0x10000024, "Via"),
    5: (0x10000590, 0x10000058, "Shad"),
    6: (0x100005A9, 0x1000005A, "Gear"),
    7: (0x100005E8, 0x1000005F, "AunT"),
    8: (0x100005F1, 0x10000060, "Lugian"),
    9: (0x100005C4, 0x1000005C, "Emp"),
    10: (0x10000591, 0x10000059, "Shad"),
    11: (0x100005BF, 0x1000005B, "Und"),
    12: (0x100005C7, 0x1000005D, "Olthoi"),
    13: (0x100005C8, 0x1000005E, "OlthoiAcid"),
}
# The same, by starting area.
_TOWNS = {
    0: (0x1000040D, 0x10000034, "Holt"),
    1: (0x1000040F, 0x10000037, "Shoushi"),
    2: (0x1000040E, 0x10000036, "Yaraq"),
    3: (0x1000040B, 0x10000035, "Sanamar"),
}
_UNKNOWN = 0, 0, ""


class HeritagePage(CreationPage):
    name = "heritage"
    page_id, tab_id = 0x100003D1, 0x100003EF
    also_needs = tuple(Needed(button_id, Button) for button_id, _, _ in _HERITAGES.values())

    picture = Needed(0x100003BE, Widget)
    description = Needed(0x100003C4, Text)

    def bind(self) -> None:
        self.buttons = {}
        for key, (button_id, _, _) in _HERITAGES.items():
            button, heritage = self.find(button_id, Button), self.draft.table.heritages.get(key)
            button.visible = bool(heritage and heritage.genders and heritage.templates)
            if button.visible:
                self.buttons[key] = button
                self.on_click(button, partial(self._choose, key))

    def _choose(self, key: int) -> None:
        if key != self.draft.heritage_id:
            self.draft.set_heritage(key)

    def randomize(self, chance: random.Random) -> None:
        self._choose(chance.choice(list(self.buttons) or [self.draft.heritage_id]))

    def refresh(self) -> None:
        draft = self.draft
        for key, button in self.buttons.items():
            mark_chosen(button, key == draft.heritage_id)
        _, state, stem = _HERITAGES.get(draft.heritage_id, _UNKNOWN)
        self.picture.set_state(state)
        free = (key for key in draft.skills if draft.lowest_training(key) == m.Training.TRAINED)
        skills = ", ".join(sorted(draft.skill_table[key].name for key in free))
        describe(
            self.description,
            draft.heritage.name,
            f"Begins with {draft.heritage.attribute_credits} attribute credits and "
            f"{draft.heritage.skill_credits} skill credits.",
            skills and f"Trained from birth in {skills}.",
            self.phrase(f"{stem}Text_BonusSkills_Trained"),
        )


class TownPage(CreationPage):
    name = "town"
    page_id, tab_id = 0x100003D5, 0x100003F3
    also_needs = tuple(Needed(button_id, Button) for button_id, _, _ in _TOWNS.values())

    description = Needed(0x10000409, Text)

    def bind(self) -> None:
        self.buttons = {area: self.find(button_id, Button) for area, (button_id, _, _) in _TOWNS.items()}
        for area, button in self.buttons.items():
            self.on_click(button, partial(self._choose, area))

    def _choose(self, area: int) -> None:
        self.draft.start_area = area

    def randomize(self, chance: random.Random) -> None:
        self._choose(chance.choice(list(self.draft.start_areas()) or [self.draft.start_area]))

    def refresh(self) -> None:
        areas, chosen = self.draft.start_areas(), self.draft.start_area
        for area, button in self.buttons.items():
            button.visible = area in areas
            mark_chosen(button, area == chosen)
        _, state, stem = _TOWNS.get(chosen, _UNKNOWN)
        self.root.set_state(state)
        about = self.phrase(f"{stem}Text") or "Your character will first set foot in the world here."
        # The state has put the town's name in the heading above the description.
        self.description.text = "\n".join(filter(None, (about, self.phrase("TownHowTo"))))
