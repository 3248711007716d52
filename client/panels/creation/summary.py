"""The last page: all that has been chosen, the finished figure, and the name."""

from collections.abc import Iterator

from client.net import messages as m
from client.panels.character.stat_labels import ATTRIBUTES, skill_sections
from client.panels.common.list_rows import Line, Rows
from client.panels.controller import Needed
from client.panels.creation.page import CreationPage
from client.panels.creation.portrait import portrait
from importer.scene.models.actor import Actor
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text
from importer.widgets.widget import Viewport

_SENTENCE, _HEADING, _LABEL, _VALUE = 0x100002F9, 0x100000FE, 0x100002FC, 0x100002FD
_HOW_TO = "Name your character in the box above.\n\nA name is letters, with single spaces, hyphens or apostrophes."


class SummaryPage(CreationPage):
    name = "summary"
    page_id, tab_id = 0x100003D6, 0x100003F4

    list_box = Needed(0x10000400, ListBox)
    name_entry = Needed(0x10000402, Text)
    how_to = Needed(0x10000404, Text)
    viewport = Needed(0x10000406, Viewport)

    def bind(self) -> None:
        self.rows: Rows[int] = Rows(self.list_box)
        self._figure: list[Actor] = []
        self.scenes[self.viewport] = lambda: self._figure
        self.how_to.text = self.phrase("SummaryHowTo") + self.phrase("SummaryHowToEnd") or _HOW_TO
        self.name_entry.text = ""
        self.name_entry.allows = lambda character: character.isascii() and (character.isalpha() or character in " '-")
        self.name_entry.on_edit = self._rename

    def _rename(self, name: str) -> None:
        self.draft.name = name

    def refresh(self) -> None:
        self.rows.show(self._lines())
        self._figure = portrait(self.draft)

    def _lines(self) -> Iterator[Line[int]]:
        draft, heritage, table = self.draft, self.draft.heritage, self.draft.skill_table
        choices = {
            "Heritage": heritage.name,
            "Gender": draft.gender.name,
            "Profession": heritage.templates[draft.template].name,
            "Town": draft.start_areas().get(draft.start_area),
        }
        # One to a row, as a row's text is only 175 pixels wide.
        yield from (Line(0, {_SENTENCE: f"{label}: {choice}"}) for label, choice in choices.items() if choice)
        specialized, trained, *_ = skill_sections(table, draft.skills, draft.skills.__getitem__)
        sections = {
            "Attributes": {key.name.title(): draft.attributes[key] for key in ATTRIBUTES}
            | {vital.name.title(): draft.vital(vital) for vital in m.Vital}
            | {"Skill credits left": draft.skill_credits},
            "Specialized Skills": {table[key].name: draft.skill_level(key) for key in specialized},
            "Trained Skills": {table[key].name: draft.skill_level(key) for key in trained},
        }
        for heading, figures in sections.items():
            if figures:
                yield Line(1, {_HEADING: heading})
                yield from (Line(2, {_LABEL: label, _VALUE: str(value)}) for label, value in figures.items())
