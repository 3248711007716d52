"""The page that chooses a character's sex, face and clothes, beside a figure that can be turned and zoomed."""

import random
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from client.game.creation.draft import GARMENTS, HUES
from client.panels.controller import Needed
from client.panels.creation.page import CreationPage, mark_chosen
from client.panels.creation.portrait import Rgb, portrait, swatch
from importer.scene.models.actor import Actor
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.widget import Viewport


class AppearanceFeature(NamedTuple):
    spinner: int
    style: str | None
    """One of the draft's FEATURES."""
    coloring: str
    """What comes before `_color` and `_hue` in the names of its colour and its shade, where it has them."""


_FACE = {
    "hair": AppearanceFeature(0x100003AF, "hair_style", "hair"),
    "eyes": AppearanceFeature(0x100003B0, "eyes", "eye"),
    "nose": AppearanceFeature(0x100003B1, "nose", "skin"),
    "mouth": AppearanceFeature(0x100003B2, "mouth", "skin"),
    "skin": AppearanceFeature(0x100003B3, None, "skin"),
}
_PARTS = _FACE | {
    name: AppearanceFeature(0x100003B5 + place, f"{name}_style", name)
    for place, name in enumerate(("headgear", "shirt", "pants", "footwear"))
}
_ARROWS = {-1: 0x1000030A, 1: 0x1000030B}
_GENDERS = {2: Needed(0x100003A7, Button), 1: Needed(0x100003A8, Button)}
_TURNS = {1: Needed(0x10000323, Button), -1: Needed(0x10000324, Button)}
_SPOTS = tuple(Needed(0x1000030F + place, Button) for place in range(9))
_RINGS = tuple(Needed(0x10000318 + place, Widget) for place in range(9))
_FACE_ZOOM, _ZOOM_SECONDS, _DEGREES_PER_SECOND = 3.2, 0.6, 72.0
_OVERSAMPLE = 4


class AppearancePage(CreationPage):
    name = "appearance"
    page_id, tab_id = 0x100003D4, 0x100003F2
    also_needs = (
        *(Needed(part.spinner, Button) for part in _PARTS.values()),
        *(Needed(arrow, Button, part.spinner) for part in _PARTS.values() for arrow in _ARROWS.values()),
        *_GENDERS.values(),
        *_TURNS.values(),
        *_SPOTS,
        *_RINGS,
    )

    face_button = Needed(0x100003A9, Button)
    clothes_button = Needed(0x100003AA, Button)
    face_side = Needed(0x100003AE, Widget)
    clothes_side = Needed(0x100003B4, Widget)
    disk = Needed(0x1000030E, Widget)
    shade = Needed(0x10000321, Scrollbar)
    zoom_in = Needed(0x10000325, Button)
    zoom_out = Needed(0x10000326, Button)
    viewport = Needed(0x100003BB, Viewport)

    def bind(self) -> None:
        self.part = "hair"
        self._zoomed_in, self._turning, self._last_frame = True, 0, 0.0
        self._figure: list[Actor] = []
        self._disk_art = self.disk.image
        self.scenes[self.viewport] = lambda: self._figure
        self.viewport.zoom = _FACE_ZOOM
        self.genders = {key: need.find(self) for key, need in _GENDERS.items()}
        self.turns = {way: need.find(self) for way, need in _TURNS.items()}
        self.spinners = {name: self.find(part.spinner, Button) for name, part in _PARTS.items()}
        self.spots = [need.find(self) for need in _SPOTS]
        for key, button in self.genders.items():
            self.on_click(button, partial(self.draft.set_gender, key))
        for way, button in self.turns.items():
            self.on_click(button, partial(self._turn, way))
        for name, spinner in self.spinners.items():
            self.on_click(spinner, partial(self._step, name, 0))
            for step in _ARROWS:
                self.on_click(self.arrow(name, step), partial(self._step, name, step))
        for place, spot in enumerate(self.spots):
            self.on_click(spot, partial(self._dye, place))
        self.on_click(self.face_button, partial(self._show_side, "hair"))
        self.on_click(self.clothes_button, partial(self._show_side, "headgear"))
        self.on_click(self.zoom_in, partial(self._zoom, closer=True))
        self.on_click(self.zoom_out, partial(self._zoom, closer=False))
        self.shade.on_move = self._set_shade

    def arrow(self, part: str, step: int) -> Button:
        return self.find(_ARROWS[step], Button, _PARTS[part].spinner)

    @property
    def _coloring(self) -> str:
        return _PARTS[self.part].coloring

    @property
    def _colors(self) -> list[int]:
        return [0] if self._coloring == "skin" else self.draft.choices(f"{self._coloring}_color")[: len(_SPOTS)]

    def randomize(self, chance: random.Random) -> None:
        self.draft.randomize_appearance(chance)

    def _show_side(self, part: str) -> None:
        self.part, self._zoomed_in = part, part in _FACE

    def _zoom(self, closer: bool) -> None:
        self._zoomed_in = closer

    def _turn(self, way: int) -> None:
        self._turning = 0 if way == self._turning else way

    def _step(self, part: str, step: int) -> None:
        self.part = part
        if style := _PARTS[part].style:
            self.draft.step(style, step)

    def _dye(self, place: int) -> None:
        if self._coloring != "skin" and place < len(self._colors):
            self.draft.choose(f"{self._coloring}_color", self._colors[place])

    def _set_shade(self, shade: float) -> None:
        self.draft.choose(f"{self._coloring}_hue", shade)
        self.mark_stale()

    def refresh(self) -> None:
        draft = self.draft
        self.clothes_button.visible = any(map(draft.styles, GARMENTS))
        if not self.clothes_button.visible and self.part not in _FACE:
            self._show_side("hair")
        on_face = self.part in _FACE
        self.face_side.visible, self.clothes_side.visible = on_face, not on_face
        marks = {self.face_button: on_face, self.clothes_button: not on_face}
        marks |= {self.zoom_in: self._zoomed_in, self.zoom_out: not self._zoomed_in}
        marks |= {button: way == self._turning for way, button in self.turns.items()}
        marks |= {spinner: name == self.part for name, spinner in self.spinners.items()}
        for key, button in self.genders.items():
            button.visible, marks[button] = key in draft.heritage.genders, key == draft.gender_id
        for button, chosen in marks.items():
            mark_chosen(button, chosen)
        for name, part in _PARTS.items():
            for step in _ARROWS:
                self.arrow(name, step).enabled = part.style is not None and len(draft.choices(part.style)) > 1
        self._show_colors()
        self._figure = portrait(draft, bareheaded=on_face)

    def _show_colors(self) -> None:
        draft, assets, colors = self.draft, self.ui.factory.assets, self._colors
        chosen = getattr(draft.appearance, f"{self._coloring}_color", 0)
        swatches = [swatch(draft, self._coloring, choice) for choice in colors]
        for place, (spot, ring) in enumerate(zip(self.spots, _RINGS, strict=True)):
            color, size = swatches[place] if place < len(colors) else None, (spot.width, spot.height)
            spot.set_image(assets.cached(("spot", color, size), partial(_spot, color, size)))
            ring.find(self).visible = colors[place : place + 1] == [chosen]
        hue = f"{self._coloring}_hue"
        self.shade.visible = self.disk.visible = hue in HUES and chosen in colors
        if self.shade.visible:
            self.shade.position = getattr(draft.appearance, hue)
            if isinstance(self._disk_art, int) and self._disk_art:
                art, tint = assets.sprite(self._disk_art).image, swatches[colors.index(chosen)]
                dyed = partial(ImageChops.multiply, art, Image.new("RGBA", art.size, tint))
                self.disk.set_image(assets.cached(("disk", self._disk_art, tint), dyed))

    def update(self, now: float) -> None:
        seconds, self._last_frame = min(now - self._last_frame, 0.25), now
        view, closing = self.viewport, (_FACE_ZOOM - 1) * seconds / _ZOOM_SECONDS
        view.turn = (view.turn + self._turning * _DEGREES_PER_SECOND * seconds) % 360
        view.zoom = min(view.zoom + closing, _FACE_ZOOM) if self._zoomed_in else max(view.zoom - closing, 1.0)


def _spot(color: Rgb | None, size: tuple[int, int]) -> Image.Image:
    """A dab of colour in the middle of a button, or an empty socket."""
    width, height = max(size[0], 1) * _OVERSAMPLE, max(size[1], 1) * _OVERSAMPLE
    image = Image.new("RGBA", (width, height))
    radius = min(width, height) * (0.47 if color else 0.2)
    ImageDraw.Draw(image).circle((width / 2, height / 2), radius, color or "#0c0c0e", "#6b5a3c", _OVERSAMPLE)
    return image.reduce(_OVERSAMPLE)
