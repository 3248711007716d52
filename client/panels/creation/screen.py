"""The character creation screen: moving between its pages, and sending the result."""

import random
from functools import partial
from typing import Self

from client.game.creation.draft import Draft
from client.game.events import LoginChanged
from client.panels.controller import Controller, Needed
from client.panels.creation.appearance import AppearancePage
from client.panels.creation.origins import HeritagePage, TownPage
from client.panels.creation.page import CREATION, CreationPage, mark_chosen
from client.panels.creation.profession import ProfessionPage
from client.panels.creation.skills import SkillsPage
from client.panels.creation.summary import SummaryPage
from client.panels.login.character_select import CREATION_SCREEN, CharacterSelect
from importer.errors import AcdreamError
from importer.widgets import Widget
from importer.widgets.button import Button

_PAGES = HeritagePage, ProfessionPage, SkillsPage, AppearancePage, TownPage, SummaryPage
_FIRST_PAGE_STATE = 0x10000025
_UNUSED = 0x100003C9, 0x10000403  # The Help button, and one for administrators.
# The Olthoi are born to their calling and their lair.
_OLTHOI, _NOT_FOR_OLTHOI = (12, 13), (ProfessionPage, SkillsPage, TownPage)


class Creation(Controller):
    name = CREATION_SCREEN
    places = (CREATION,)
    helpers = _PAGES
    also_needs = tuple(need for page in _PAGES for need in (Needed(page.page_id, Widget), Needed(page.tab_id, Button)))
    watches = (LoginChanged,)

    page_holder = Needed(0x100003D0, Widget)
    back = Needed(0x100003C6, Button)
    next = Needed(0x100003C7, Button)
    finish = Needed(0x100003C8, Button)
    exit = Needed(0x100003CA, Button)
    random_button = Needed(0x100003CB, Button)

    def bind(self) -> None:
        self.pages: list[CreationPage] = []
        self._sent = False
        self._chance = random.Random()
        try:
            self.draft = Draft(self.ui.dats)
        except AcdreamError as error:
            self.game.dialogs.tell(f"These dats cannot make a character. {error}")
            return
        # The first template spends no credits, and a newcomer who only clicks Next would be left with 5 health.
        self.draft.set_template(min(1, len(self.draft.heritage.templates) - 1))
        self.pages = [page(self.ui, self.find(page.page_id, Widget), self.draft, self.mark_stale) for page in _PAGES]
        self.page = self.pages[0]
        self.tabs = {page: self.find(page.tab_id, Button) for page in self.pages}
        for page, tab in self.tabs.items():
            page.bind()
            self.scenes |= page.scenes
            self.on_click(tab, partial(self._turn_to, page))
            if isinstance(page, SummaryPage):
                page.name_entry.on_submit = lambda _: self._finish()
        self.on_click(self.back, partial(self._step, -1))
        self.on_click(self.next, partial(self._step, 1))
        self.on_click(self.finish, self._finish)
        self.on_click(self.exit, self._ask_to_leave)
        self.on_click(self.random_button, self._randomize)
        self.hide(*_UNUSED)

    def take_over(self, old: Self) -> None:
        if self.pages and old.pages:
            vars(self.draft).update(vars(old.draft), table=self.draft.table, skill_table=self.draft.skill_table)
            self.page, self._sent = self.pages[old.pages.index(old.page)], old._sent

    @property
    def _offered(self) -> list[CreationPage]:
        is_olthoi = self.draft.heritage_id in _OLTHOI
        return [page for page in self.pages if not (is_olthoi and isinstance(page, _NOT_FOR_OLTHOI))]

    def refresh(self) -> None:
        if not self.pages:
            return
        self.page_holder.set_state(_FIRST_PAGE_STATE + self.pages.index(self.page))
        for page, tab in self.tabs.items():
            page.root.visible, tab.visible = page is self.page, page in self._offered
            mark_chosen(tab, page is self.page)
        is_last = self.page is self.pages[-1]
        self.next.visible, self.finish.visible = not is_last, is_last
        self.finish.enabled = self.exit.enabled = not self._sent
        self.random_button.enabled = type(self.page).randomize is not CreationPage.randomize
        self.page.refresh()

    def update(self, now: float) -> None:
        login = self.game.login
        answered = self._sent and login.waiting_for is None
        if not self.pages or (answered and login.problem is None):
            self._leave()
            return
        if answered and login.problem:
            self.game.dialogs.tell(login.problem)
            self._sent, login.problem = False, None  # Or the character list would tell of it again.
            self.mark_stale()
        self.page.update(now)

    def perform(self, action: str) -> bool:
        """Escape leaves, and Enter goes on."""
        if self.pages and action == "cancel":
            self._ask_to_leave()
        elif self.pages and action == "open_chat":
            self._step(1)
        else:
            return False
        return True

    def _turn_to(self, page: CreationPage) -> None:
        self.ui.desktop.set_focus(None)
        self.page = page
        self.refresh()
        if isinstance(page, SummaryPage):
            page.name_entry.focus()

    def _step(self, by: int) -> None:
        offered = self._offered
        index = offered.index(self.page) + by
        if index < 0:
            self._ask_to_leave()
        else:
            self._turn_to(offered[min(index, len(offered) - 1)])

    def _randomize(self) -> None:
        self.page.randomize(self._chance)
        self.mark_stale()

    def _finish(self) -> None:
        if self._sent:
            return
        self.ui.desktop.set_focus(None)
        if problem := self.draft.problem:
            self.game.dialogs.tell(problem)
        elif self.draft.attribute_credits > 0 and self.draft.heritage_id not in _OLTHOI:
            question = f"{self.draft.attribute_credits} attribute credits are unspent, and will be lost. Go on?"
            self.confirm(question, self._send)
        else:
            self._send()

    def _send(self) -> None:
        self._sent = True
        self.game.login.create(self.draft.request(self.game.login.account))
        self.mark_stale()

    def _ask_to_leave(self) -> None:
        if not self._sent:
            self.confirm("Leave without making this character?", self._leave)

    def _leave(self) -> None:
        if self.ui.screen == self.name:
            self.ui.show_screen(CharacterSelect.name)
