"""The abuse report and the call for urgent assistance: an explanation, a form, and the outcome."""

from typing import ClassVar

from client.game.events import ReportAnswered
from client.panels.common.selection import selected_player
from client.panels.controller import Controller, Needed
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button
from importer.widgets.text import Text

_EXPLANATION, _FORM, _OUTCOME = range(3)


class ReportForm(Controller):
    first_state: ClassVar[int]
    """The root's state for the first step. The other two follow it."""
    also_needs: ClassVar[tuple[Needed[Button], ...]]
    """The buttons that close it."""

    close_button = Needed(0x100000FC, Button)
    begin: Needed[Button]
    send: Needed[Button]
    entry: Needed[Text]

    def submit(self) -> bool:
        raise NotImplementedError

    def bind(self) -> None:
        for button in self.close_button, *(need.find(self) for need in self.also_needs):
            self.on_click(button, self.close)
        self.on_click(self.begin, self.show_form)
        self.on_click(self.send, self._send)
        self.entry.allows = str.isascii
        self.entry.on_edit = self.mark_stale
        self._show_step(_EXPLANATION)

    def show_form(self) -> None:
        self._show_step(_FORM)
        self.entry.focus()

    def refresh(self) -> None:
        self.send.enabled = bool(self.entry.text.strip())

    def closed(self) -> None:
        self._show_step(_EXPLANATION)

    def _show_step(self, step: int) -> None:
        self.root.set_state(self.first_state + step)
        self.mark_stale()

    def _send(self) -> None:
        if self.submit():
            self.entry.text = ""
            self._show_step(_OUTCOME)


class AbuseReport(ReportForm):
    name = "abuse_report"
    places = (Page(PANEL_HOST, 0x10000181),)
    first_state = 0x10000008
    also_needs = (*(Needed(0x10000101, Button, page) for page in (0x100000FF, 0x10000103)), Needed(0x1000010C, Button))

    begin = Needed(0x10000102, Button)
    accused = Needed(0x10000105, Text)
    entry = Needed(0x10000107, Text)
    send = Needed(0x10000109, Button)
    outcome = Needed(0x1000010B, Text)

    def bind(self) -> None:
        super().bind()
        self.accused.allows = str.isascii
        self.accused.on_submit = lambda _: self.entry.focus()
        self.on(ReportAnswered, lambda event: self.outcome.show(event.text))

    def show_form(self) -> None:
        super().show_form()
        selected = selected_player(self.game)
        self.accused.text = selected.name if selected else ""
        if not selected:
            self.accused.focus()

    def submit(self) -> bool:
        self.outcome.text = "Waiting for the server..."
        return self.game.reports.report_abuse(self.accused.text, self.entry.text)


class UrgentAssistance(ReportForm):
    name = "urgent_assistance"
    places = (Page(PANEL_HOST, 0x10000189),)
    first_state = 0x1000000E
    also_needs = (*(Needed(0x100001B6, Button, page) for page in (0x100001B4, 0x100001B8)), Needed(0x100001C0, Button))

    begin = Needed(0x100001B7, Button)
    entry = Needed(0x100001BA, Text)
    send = Needed(0x100001BD, Button)
    outcome = Needed(0x100001BF, Text)

    def submit(self) -> bool:
        # Retail's text cannot know whether this server has anyone listening.
        self.outcome.text = "Your request was sent to the Help channel. If no one answers, it may have no listeners."
        return self.game.reports.request_assistance(self.entry.text)
