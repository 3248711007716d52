"""The page that spends skill credits on training and specializing."""

from collections.abc import Iterator
from functools import partial

from client.net import messages as m
from client.panels.character.stat_labels import describe_skill, skill_sections
from client.panels.common.list_rows import Line, Rows
from client.panels.controller import Needed
from client.panels.creation.page import CreationPage
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_HEADING, _ICON, _NAME, _LEVEL = 0x100002F6, 0x10000300, 0x10000301, 0x10000302
# For a step up in training and a step down: the arrow and its cost.
_STEPS = {1: (0x10000304, 0x10000303), -1: (0x10000305, 0x10000306)}
_INACTIVE, _ACTIVE = 0x1000001A, 0x1000001B
_SECTIONS = "Specialized", "Trained", "Usable untrained", "Unusable untrained"
_UNOBTAINABLE = 999  # The cost of specializing a skill that cannot be.


class SkillsPage(CreationPage):
    name = "starting_skills"
    page_id, tab_id = 0x100003D3, 0x100003F1

    list_box = Needed(0x100003F7, ListBox)
    credits = Needed(0x100002F3, Text, 0x100003F9)
    title = Needed(0x100003FB, Text)
    description = Needed(0x100003FC, Text)

    def bind(self) -> None:
        self.rows: Rows[int] = Rows(self.list_box, self.mark_stale, _ICON)
        self.rows.on_new_row = self._bind_arrows

    def arrow(self, skill: int, step: int) -> Button | None:
        row = self.rows.row(skill)
        return row.find_as(_STEPS[step][0], Button) if row else None

    def _bind_arrows(self, skill: int, row: Widget) -> None:
        for step, (arrow_id, _) in _STEPS.items():
            if arrow := row.find_as(arrow_id, Button):
                self.on_click(arrow, partial(self._step, skill, step))

    def _step(self, skill: int, step: int) -> None:
        self.draft.set_training(skill, self.draft.skills[skill] + step)

    def refresh(self) -> None:
        draft = self.draft
        self.rows.show(self._lines())
        for key, training in draft.skills.items():
            for step in _STEPS:
                if arrow := self.arrow(key, step):
                    arrow.set_state(_ACTIVE if draft.can_set_training(key, training + step) else _INACTIVE)
        self.credits.text = str(draft.skill_credits)
        if chosen := self.rows.chosen:
            skill = draft.skill_table[chosen]
            self.title.text, self.description.text = f"{skill.name}: {draft.skill_level(chosen)}", describe_skill(skill)
        else:
            self.title.text, self.description.text = "Skills", "Choose a skill to read about it."

    def _lines(self) -> Iterator[Line[int]]:
        draft, table = self.draft, self.draft.skill_table
        for heading, keys in zip(_SECTIONS, skill_sections(table, draft.skills, draft.skills.__getitem__), strict=True):
            yield Line(0, {_HEADING: heading})
            for key in keys:
                texts = {_NAME: table[key].name, _LEVEL: str(draft.skill_level(key))}
                texts |= {cost_id: self._cost(key, step) for step, (_, cost_id) in _STEPS.items()}
                yield Line(1, texts, key, self.ui.factory.assets.sprite(table[key].icon_id))

    def _cost(self, skill: int, step: int) -> str:
        draft, training = self.draft, self.draft.skills[skill]
        if not draft.lowest_training(skill) <= training + step <= m.Training.SPECIALIZED:
            return ""
        cost = abs(draft.skill_cost(skill, training + step) - draft.skill_cost(skill, training))
        return str(cost) if cost < _UNOBTAINABLE else ""
