"""The barber's window: character creation's face controls, over the world."""

from client.game.events import BarberChanged
from client.panels.controller import Needed
from client.panels.creation.face_editor import FaceEditor, editor_needs, face_parts
from client.panels.places import Floating
from importer.widgets.button import Button
from importer.widgets.widget import Viewport

_PLACE = 20, 20  # Where retail's world view mounts it.
_UNUSED_OPTIONS = 0x100005C9, 0x100005CA  # They lie under the buttons.


class BarberPanel(FaceEditor):
    name = "barber"
    places = (Floating(0x21000068, 0x10000599),)
    starts_open = False
    parts = face_parts(0x1000059E)
    turn_ids = 0x100005A4, 0x100005A5
    also_needs = editor_needs(parts, turn_ids)

    viewport = Needed(0x1000059B, Viewport)
    option_box = Needed(0x100005CB, Button)
    apply_button = Needed(0x100005A6, Button)
    cancel_button = Needed(0x100005A7, Button)

    def bind(self) -> None:
        super().bind()
        self.hide(*_UNUSED_OPTIONS)
        self.on_click(self.apply_button, self.game.barber.apply)
        self.on_click(self.cancel_button, self.close)
        self.on_change(self.option_box, self._toggle_option)
        self.on(BarberChanged, self._follow_game)

    def _follow_game(self, _: BarberChanged) -> None:
        self.mark_stale()
        self.root.move(*_PLACE)
        self.keep_open(self.game.barber.draft is not None)

    def _toggle_option(self) -> None:
        self.game.barber.option = not self.game.barber.option

    def closed(self) -> None:
        self.game.barber.cancel()

    def refresh(self) -> None:
        barber = self.game.barber
        if barber.draft is None:
            self.close()
            return
        self.draft = barber.draft
        super().refresh()
        self.option_box.visible, self.option_box.text = barber.option_name is not None, barber.option_name or ""
        self.option_box.highlighted = barber.option
