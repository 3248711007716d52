"""Pop-ups and yes-or-no questions, one at a time, over whatever screen is showing."""

from client.game.dialogs import Dialog
from client.game.events import DialogsChanged, LeftWorld, LoginChanged, Notice
from client.panels.controller import Controller, Needed
from client.panels.places import Floating
from importer.widgets.button import Button
from importer.widgets.text import Text
from importer.widgets.window import Level

_DIALOG_LAYOUT = 0x2100003C
_POPUP = 0x3D


class Box(Controller):
    """The popup of one of the dialog layout's roots. The root itself only covers the screen."""

    text = Needed(0x3E, Text)

    def show(self, dialog: Dialog) -> None:
        self.text.text = dialog.text
        overflow = self.text.natural_size(self.text.width)[1] - self.text.height
        self.root.resize(self.root.width, min(self.root.height + max(overflow, 0), self.ui.desktop.size[1]))

    def bind_answer(self, button: Button, caption: str, yes: bool) -> None:
        button.text = button.text or caption
        self.on_click(button, lambda: self.game.dialogs.answer(yes))


class QuestionBox(Box):
    name = "question"
    places = (Floating(_DIALOG_LAYOUT, 0x15),)

    yes = Needed(0x17, Button)
    no = Needed(0x19, Button)

    def bind(self) -> None:
        self.bind_answer(self.yes, "Yes", yes=True)
        self.bind_answer(self.no, "No", yes=False)


class MessageBox(Box):
    name = "message"
    places = (Floating(_DIALOG_LAYOUT, 0x24),)

    ok = Needed(0x26, Button)

    def bind(self) -> None:
        self.bind_answer(self.ok, "OK", yes=True)


class Dialogs(Controller):
    name = "dialogs"
    helpers = (QuestionBox, MessageBox)
    watches = (DialogsChanged, LeftWorld, LoginChanged)

    box: Box | None = None
    _shown: Dialog | None = None

    def refresh(self) -> None:
        dialog = self.game.dialogs.current
        if dialog is self._shown:
            return
        if self.box and (window := self.box.window):
            self.ui.desktop.remove(window)
        self._shown, self.box = dialog, self._open_box(dialog) if dialog else None
        if dialog and self.box is None:
            self.game.publish(Notice(dialog.text, is_error=False))
            self.game.dialogs.answer(yes=False)

    def _open_box(self, dialog: Dialog) -> Box | None:
        box_class = QuestionBox if dialog.is_question else MessageBox
        root = box_class.places[0].element(self.ui.layouts)
        if (popup := root.find(_POPUP) if root else None) is None:
            return None
        box = box_class(self.ui, self.ui.factory.create(popup))
        box.bind()
        box.show(dialog)
        # In the world, a stranger's invitation must not take the controls away in the middle of a fight.
        self.ui.desktop.add(box.root, level=Level.DIALOG if self.ui.shows_world else Level.MODAL)
        return box

    def perform(self, action: str) -> bool:
        """Escape says no. Enter dismisses a pop-up that is in the way, but never says yes."""
        in_the_way = isinstance(self.box, MessageBox) and self.ui.desktop.is_modal
        if self.box and (action == "cancel" or (action == "open_chat" and in_the_way)):
            return self.game.dialogs.answer(yes=False)
        return False
