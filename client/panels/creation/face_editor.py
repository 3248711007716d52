"""The spinners, colour wheel and turning figure that character creation and the barber share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple

from PIL import Image, ImageChops, ImageDraw

from client.game.creation.draft import HUES, Draft
from client.panels.controller import Controller, Needed
from client.panels.creation.page import mark_chosen
from client.panels.creation.portrait import Rgb, portrait, swatch
from importer.scene.models.actor import Actor
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.widget import Viewport

FACE_ZOOM = 3.2
_FACE = {
    "hair": ("hair_style", "hair"),
    "eyes": ("eyes", "eye"),
    "nose": ("nose", "skin"),
    "mouth": ("mouth", "skin"),
    "skin": (None, "skin"),
}
_ARROWS = {-1: 0x1000030A, 1: 0x1000030B}
_SPOTS = tuple(Needed(0x1000030F + place, Button) for place in range(9))
_RINGS = tuple(Needed(0x10000318 + place, Widget) for place in range(9))
_DEGREES_PER_SECOND = 72.0
_OVERSAMPLE = 4


class AppearanceFeature(NamedTuple):
    spinner: int
    style: str | None
    """One of the draft's FEATURES."""
    coloring: str
    """What comes before `_color` and `_hue` in the names of its colour and its shade, where it has them."""


def face_parts(first_spinner: int) -> dict[str, AppearanceFeature]:
    return {name: AppearanceFeature(first_spinner + place, *part) for place, (name, part) in enumerate(_FACE.items())}


def editor_needs(parts: Mapping[str, AppearanceFeature], turn_ids: tuple[int, int]) -> tuple[Needed[Any], ...]:
    return (
        *(Needed(part.spinner, Button) for part in parts.values()),
        *(Needed(arrow, Button, part.spinner) for part in parts.values() for arrow in _ARROWS.values()),
        *(Needed(turn_id, Button) for turn_id in turn_ids),
        *_SPOTS,
        *_RINGS,
    )


class FaceEditor(Controller):
    parts: ClassVar[Mapping[str, AppearanceFeature]]
    turn_ids: ClassVar[tuple[int, int]]
    """The clockwise button, and the other."""
    viewport: Needed[Viewport]
    draft: Draft

    disk = Needed(0x1000030E, Widget)
    shade = Needed(0x10000321, Scrollbar)

    def bind(self) -> None:
        self.part = "hair"
        self._turning, self._last_frame = 0, 0.0
        self._figure: list[Actor] = []
        self._disk_art = self.disk.image
        self.scenes[self.viewport] = lambda: self._figure
        self.viewport.zoom = FACE_ZOOM
        self.turns = {way: self.find(turn_id, Button) for way, turn_id in zip((1, -1), self.turn_ids, strict=True)}
        self.spinners = {name: self.find(part.spinner, Button) for name, part in self.parts.items()}
        self.spots = [need.find(self) for need in _SPOTS]
        for way, button in self.turns.items():
            self.on_change(button, partial(self._turn, way))
        for name, spinner in self.spinners.items():
            self.on_change(spinner, partial(self._step, name, 0))
            for step in _ARROWS:
                self.on_change(self.arrow(name, step), partial(self._step, name, step))
        for place, spot in enumerate(self.spots):
            self.on_change(spot, partial(self._dye, place))
        self.shade.on_move = self._set_shade

    def on_change(self, button: Button, callback: Callable[[], object]) -> None:
        """Binds a button that changes what the editor shows."""
        self.on_click(button, lambda: self.mark_stale(callback()))

    @property
    def on_face(self) -> bool:
        return self.part in _FACE

    def arrow(self, part: str, step: int) -> Button:
        return self.find(_ARROWS[step], Button, self.parts[part].spinner)

    @property
    def _coloring(self) -> str:
        return self.parts[self.part].coloring

    @property
    def _colors(self) -> list[int]:
        return [0] if self._coloring == "skin" else self.draft.choices(f"{self._coloring}_color")[: len(_SPOTS)]

    def _turn(self, way: int) -> None:
        self._turning = 0 if way == self._turning else way

    def _step(self, part: str, step: int) -> None:
        self.part = part
        if style := self.parts[part].style:
            self.draft.step(style, step)

    def _dye(self, place: int) -> None:
        if self._coloring != "skin" and place < len(self._colors):
            self.draft.choose(f"{self._coloring}_color", self._colors[place])

    def _set_shade(self, shade: float) -> None:
        self.draft.choose(f"{self._coloring}_hue", shade)
        self.mark_stale()

    def refresh(self) -> None:
        for way, button in self.turns.items():
            mark_chosen(button, way == self._turning)
        for name, part in self.parts.items():
            mark_chosen(self.spinners[name], name == self.part)
            for step in _ARROWS:
                self.arrow(name, step).enabled = part.style is not None and len(self.draft.choices(part.style)) > 1
        self._show_colors()
        self._figure = portrait(self.draft, bareheaded=self.on_face)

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
        self.animate(seconds)

    def animate(self, seconds: float) -> None:
        self.viewport.turn = (self.viewport.turn + self._turning * _DEGREES_PER_SECOND * seconds) % 360


def _spot(color: Rgb | None, size: tuple[int, int]) -> Image.Image:
    """A dab of colour in the middle of a button, or an empty socket."""
    width, height = max(size[0], 1) * _OVERSAMPLE, max(size[1], 1) * _OVERSAMPLE
    image = Image.new("RGBA", (width, height))
    radius = min(width, height) * (0.47 if color else 0.2)
    ImageDraw.Draw(image).circle((width / 2, height / 2), radius, color or "#0c0c0e", "#6b5a3c", _OVERSAMPLE)
    return image.reduce(_OVERSAMPLE)
