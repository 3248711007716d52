"""The queue of pop-ups and yes/no confirmations."""

from collections.abc import Callable
from dataclasses import dataclass

from client.game.events import DialogsChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

MAX_WAITING = 1000

# For these the server sends only a name, and leaves the sentence to the client.
_QUESTIONS: dict[int, str] = {
    m.ConfirmationType.SWEAR_ALLEGIANCE: "{} would like to swear allegiance to you. Do you accept?",
    m.ConfirmationType.FELLOWSHIP: "{} invites you to join a fellowship. Do you accept?",
}


@dataclass(eq=False)
class Dialog:
    text: str
    on_answer: Callable[[bool], object] | None = None
    key: tuple[int, int] | None = None  # The server's kind and context.

    @property
    def is_question(self) -> bool:
        return self.on_answer is not None


class Dialogs(Subsystem):
    def reset(self) -> None:
        self.waiting: list[Dialog] = []

    @property
    def current(self) -> Dialog | None:
        """The one to show. Questions come first, since the server's expire."""
        return min(self.waiting, key=lambda dialog: not dialog.is_question, default=None)

    def tell(self, text: str) -> None:
        """Show a pop-up of the client's own."""
        self._add(Dialog(text))

    def ask(self, text: str, on_answer: Callable[[bool], object]) -> None:
        """Put a question of the client's own."""
        self._add(Dialog(text, on_answer))

    def answer(self, yes: bool = True) -> bool:
        """Answer the current question, or dismiss the current pop-up."""
        dialog = self.current
        if dialog is None:
            return False
        self.waiting.remove(dialog)
        if dialog.on_answer:
            dialog.on_answer(yes)
        self.bus.publish(DialogsChanged())
        return True

    def _add(self, dialog: Dialog) -> None:
        if len(self.waiting) >= MAX_WAITING:
            self.bus.report_limit(MAX_WAITING, "unanswered dialogs")
        self.waiting = [*self.waiting, dialog][-MAX_WAITING:]
        self.bus.publish(DialogsChanged())

    @handles(m.Popup)
    def _on_popup(self, message: m.Popup) -> None:
        self.tell(message.text)

    @handles(m.ConfirmationRequest)
    def _on_question(self, message: m.ConfirmationRequest) -> None:
        key = message.kind, message.context
        text = _QUESTIONS.get(message.kind, "{}").format(message.text)
        self._add(Dialog(text, lambda yes: self.bus.send(m.ConfirmationResponse(*key, yes)), key))

    @handles(m.ConfirmationDone)
    def _on_withdrawn(self, message: m.ConfirmationDone) -> None:
        key = message.kind, message.context
        if any(dialog.key == key for dialog in self.waiting):
            # The server settles an invitation itself. It asks no more of any other kind until it has an answer.
            if message.kind not in _QUESTIONS:
                self.bus.send(m.ConfirmationResponse(*key, accepted=False))
            self.waiting = [dialog for dialog in self.waiting if dialog.key != key]
            self.bus.publish(DialogsChanged())
