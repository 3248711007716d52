"""A replay's keys, and the bar that shows them with its position and speed."""

from collections.abc import Callable, Collection
from functools import partial

from PIL import Image, ImageDraw

from client.app.input_handler import InputHandler
from client.input.actions import ACTIONS
from client.panels.interface import Interface
from client.render.overlay import OverlayImage
from client.replay.session import ReplaySession

BAR_HEIGHT = 34
_MARGIN, _TRACK_TOP, _TRACK_BOTTOM, _TEXT_TOP = 6, 4, 11, 15
_BACKGROUND, _EMPTY, _FILLED = (16, 14, 20, 255), (70, 66, 78), (255, 220, 120)
_GOLD, _GREY = 0xFFFFDC78, 0xFFC8C8C8
_KEYS = "Space: pause   Left, Right: seek   Up, Down: speed   V: free camera"
_SEEK, _LONG_SEEK = 10.0, 60.0
# The panels that the viewer opens. A seek may close them, by logging in again or by passing a book.
_VIEWER_PANELS = {action.removeprefix("toggle_") for action in ACTIONS if action.startswith("toggle_")}


class ReplayControls(InputHandler):
    """It takes its own keys and clicks, and leaves the rest to the game's panels and camera."""

    def __init__(self, ui: Interface, replay: ReplaySession) -> None:
        super().__init__(ui, replay.world)
        self._replay = replay
        self._typeface = ui.factory.assets.typeface()
        self._shown: tuple[str, int, int] | None = None
        self._version, self._image = 0, Image.new("RGBA", (1, 1))
        self._dragged_to: float | None = None
        self._seek_to: float | None = None

    @property
    def rect(self) -> tuple[int, int, int, int]:
        """Of the bar, which lies below the interface."""
        width, height = self._desktop.size
        return 0, height, width, BAR_HEIGHT

    @property
    def status(self) -> str:
        replay, world = self._replay, self._world
        position = replay.position if self._dragged_to is None else self._dragged_to
        state = "Ended" if replay.has_ended else "Paused" if replay.paused else "Playing"
        parts = [state, f"{_clock(position)} / {_clock(replay.recording.duration)}", f"{replay.speed:g}x"]
        if world.free_camera:
            parts.append("free camera")
        if world.position and world.lacks_place:
            parts.append("place not in dats")
        return "   ".join(parts)

    def sprite(self) -> OverlayImage:
        position = self._replay.position if self._dragged_to is None else self._dragged_to
        width = self.rect[2]
        length = width - 2 * _MARGIN
        shown = self.status, round(length * position / (self._replay.recording.duration or 1.0)), width
        if shown != self._shown:
            self._shown, self._version = shown, self._version + 1
            self._image = image = Image.new("RGBA", (width, BAR_HEIGHT), _BACKGROUND)
            for end, colour in (length, _EMPTY), (shown[1], _FILLED):
                ImageDraw.Draw(image).rectangle((_MARGIN, _TRACK_TOP, _MARGIN + end, _TRACK_BOTTOM), colour)
            keys = self._typeface.draw(_KEYS, _GREY)
            image.alpha_composite(self._typeface.draw(shown[0], _GOLD), (_MARGIN, _TEXT_TOP))
            image.alpha_composite(keys, (max(0, width - _MARGIN - keys.width), _TEXT_TOP))
        return OverlayImage("replay bar", self._version, self._image, *self.rect[:2])

    def finish_seek(self) -> None:
        """Once a frame, so that presses which came during a slow seek add up to one more."""
        if self._seek_to is not None:
            position, self._seek_to = self._seek_to, None
            was_open = [each.name for each in self._ui.controllers if each.is_open and each.closes_on_escape]
            self._replay.seek(position)
            self._replay.seek_world()
            self._ui.update(self._replay.now())
            for name in _VIEWER_PANELS.intersection(was_open):
                if panel := self._ui.panel(name):
                    panel.open()

    def key_down(self, name: str, modifiers: Collection[str]) -> None:
        replay, step = self._replay, _LONG_SEEK if "Shift" in modifiers else _SEEK
        commands: dict[str, Callable[[], object]] = {
            "Space": lambda: setattr(replay, "paused", not replay.paused),
            "Left": partial(self._seek_by, -step),
            "Right": partial(self._seek_by, step),
            "Up": partial(replay.change_speed, 1),
            "Down": partial(replay.change_speed, -1),
            "V": self._world.toggle_free_camera,
        }
        if name in commands and not self._desktop.is_typing and not self._ui.capture_chord:
            commands[name]()
        else:
            super().key_down(name, modifiers)

    def mouse_down(self, button: str, x: int, y: int, modifiers: Collection[str], now: float) -> None:
        left, top, width, height = self.rect
        if button == "MouseLeft" and left <= x < left + width and top <= y < top + height:
            self._drag(x)
        else:
            super().mouse_down(button, x, y, modifiers, now)

    def mouse_moved(self, x: int, y: int) -> None:
        if self._dragged_to is None:
            super().mouse_moved(x, y)
        else:
            self._drag(x)

    def mouse_up(self, button: str, x: int, y: int, modifiers: Collection[str]) -> None:
        if button == "MouseLeft" and self._dragged_to is not None:
            self._seek_to, self._dragged_to = self._dragged_to, None
        else:
            super().mouse_up(button, x, y, modifiers)

    def focus_lost(self) -> None:
        self._dragged_to = None
        super().focus_lost()

    def _seek_by(self, seconds: float) -> None:
        self._seek_to = (self._replay.position if self._seek_to is None else self._seek_to) + seconds

    def _drag(self, x: int) -> None:
        share = (x - _MARGIN) / (self.rect[2] - 2 * _MARGIN)
        self._dragged_to = min(max(share, 0.0), 1.0) * self._replay.recording.duration


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
