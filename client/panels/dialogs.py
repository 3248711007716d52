"""Pop-ups and yes-or-no questions, one at a time, over whatever screen is showing."""

from collections.abc import Callable
from typing import Self

from client.game.dialogs import Dialog
from client.game.events import DialogsChanged, LeftWorld, LoginChanged, Notice
from client.panels.controller import Controller, Needed, PanelHost
from client.panels.places import Floating
from importer.widgets.assets import Assets
from importer.widgets.button import Button
from importer.widgets.ids import Prop
from importer.widgets.scrollable import Y
from importer.widgets.text import Text
from importer.widgets.window import WindowLevel

_DIALOG_LAYOUT = 0x2100003C
_POPUP = 0x3D
_STOCK_SCROLLBAR = 0x2100003E, 0x10000367


class Box(Controller):
    """The popup of one of the dialog layout's roots. The root itself only covers the screen."""

    text = Needed(0x3E, Text)

    on_answer: Callable[[bool], object]
    _assets: Assets

    @classmethod
    def pop_up(cls, ui: PanelHost, text: str, on_answer: Callable[[bool], object]) -> Self | None:
        """None if the dats lack the box."""
        root = cls.places[0].element(ui.layouts)
        if (popup := root.find(_POPUP) if root else None) is None:
            return None
        box = cls(ui, ui.factory.create(popup))
        box.on_answer, box.text.text, box._assets = on_answer, text, ui.factory.assets
        box.bind()
        box._fit_text()
        # In the world, a stranger's invitation must not take the controls away in the middle of a fight.
        ui.desktop.add(box.root, level=WindowLevel.DIALOG if ui.shows_world else WindowLevel.MODAL)
        return box

    @property
    def has_old_art(self) -> bool:
        """Whether the dats have changed since it was made."""
        return self._assets is not self.ui.factory.assets

    def _fit_text(self) -> None:
        """Grows as far as the layout allows. Retail's popup has no scrollbar, so longer text gets the stock one."""
        root, text = self.root, self.text
        wanted = root.height + max(text.natural_size(text.width)[1] - text.height, 0)
        root.resize(*root.allowed_size(root.width, min(wanted, self.ui.desktop.size[1])))
        if text.scroll_range(Y) and (bar := self.ui.factory.template(*_STOCK_SCROLLBAR)):
            text.resize(text.width - bar.width, text.height)
            root.add(bar)
            bar.place(text.x + text.width, text.y, bar.width, text.height)
            text.set(Prop.VERTICAL_SCROLLBAR, bar.id)
            text.connect()

    def dispose(self) -> None:
        if window := self.window:
            self.ui.desktop.remove(window)

    def bind_answer(self, button: Button, caption: str, yes: bool) -> None:
        button.text = button.text or caption
        self.on_click(button, lambda: self.on_answer(yes))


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


class DialogPanel(Controller):
    name = "dialogs"
    helpers = (QuestionBox, MessageBox)
    watches = (DialogsChanged, LeftWorld, LoginChanged)

    box: Box | None = None
    _shown: Dialog | None = None

    def refresh(self) -> None:
        dialog = self.game.dialogs.current
        if dialog is self._shown and not (self.box and self.box.has_old_art):
            return
        if self.box:
            self.box.dispose()
        self._shown, self.box = dialog, None
        if dialog is None:
            return
        box_class = QuestionBox if dialog.is_question else MessageBox
        self.box = box_class.pop_up(self.ui, dialog.text, self.game.dialogs.answer)
        if self.box is None:
            self.game.publish(Notice(dialog.text, is_error=False))
            self.game.dialogs.answer(yes=False)

    def perform(self, action: str) -> bool:
        """Escape says no. Enter dismisses a pop-up that is in the way, but never says yes."""
        in_the_way = isinstance(self.box, MessageBox) and self.ui.desktop.is_modal
        if self.box and (action == "cancel" or (action == "open_chat" and in_the_way)):
            return self.game.dialogs.answer(yes=False)
        return False
