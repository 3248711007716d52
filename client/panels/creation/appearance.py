"""The page that chooses a character's sex, face and clothes, beside a figure that can be turned and zoomed."""

import random
from functools import partial

from client.game.creation.draft import GARMENTS
from client.panels.controller import Needed
from client.panels.creation.face_editor import FACE_ZOOM, AppearanceFeature, FaceEditor, editor_needs, face_parts
from client.panels.creation.page import CreationPage, mark_chosen
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.widget import Viewport

_CLOTHES = {
    name: AppearanceFeature(0x100003B5 + place, f"{name}_style", name)
    for place, name in enumerate(("headgear", "shirt", "pants", "footwear"))
}
_GENDERS = {2: Needed(0x100003A7, Button), 1: Needed(0x100003A8, Button)}
_ZOOM_SECONDS = 0.6


class AppearancePage(CreationPage, FaceEditor):
    name = "appearance"
    page_id, tab_id = 0x100003D4, 0x100003F2
    parts = face_parts(0x100003AF) | _CLOTHES
    turn_ids = 0x10000323, 0x10000324
    also_needs = (*editor_needs(parts, turn_ids), *_GENDERS.values())

    face_button = Needed(0x100003A9, Button)
    clothes_button = Needed(0x100003AA, Button)
    face_side = Needed(0x100003AE, Widget)
    clothes_side = Needed(0x100003B4, Widget)
    zoom_in = Needed(0x10000325, Button)
    zoom_out = Needed(0x10000326, Button)
    viewport = Needed(0x100003BB, Viewport)

    def bind(self) -> None:
        super().bind()
        self._zoomed_in = True
        self.genders = {key: need.find(self) for key, need in _GENDERS.items()}
        for key, button in self.genders.items():
            self.on_click(button, partial(self.draft.set_gender, key))
        self.on_click(self.face_button, partial(self._show_side, "hair"))
        self.on_click(self.clothes_button, partial(self._show_side, "headgear"))
        self.on_click(self.zoom_in, partial(self._zoom, closer=True))
        self.on_click(self.zoom_out, partial(self._zoom, closer=False))

    def randomize(self, chance: random.Random) -> None:
        self.draft.randomize_appearance(chance)

    def _show_side(self, part: str) -> None:
        self.part, self._zoomed_in = part, part not in _CLOTHES

    def _zoom(self, closer: bool) -> None:
        self._zoomed_in = closer

    def refresh(self) -> None:
        draft = self.draft
        self.clothes_button.visible = any(map(draft.styles, GARMENTS))
        if not self.clothes_button.visible and not self.on_face:
            self._show_side("hair")
        on_face = self.on_face
        self.face_side.visible, self.clothes_side.visible = on_face, not on_face
        marks = {self.face_button: on_face, self.clothes_button: not on_face}
        marks |= {self.zoom_in: self._zoomed_in, self.zoom_out: not self._zoomed_in}
        for key, button in self.genders.items():
            button.visible, marks[button] = key in draft.heritage.genders, key == draft.gender_id
        for button, chosen in marks.items():
            mark_chosen(button, chosen)
        super().refresh()

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        view, closing = self.viewport, (FACE_ZOOM - 1) * seconds / _ZOOM_SECONDS
        view.zoom = min(view.zoom + closing, FACE_ZOOM) if self._zoomed_in else max(view.zoom - closing, 1.0)
