"""The frame rate display that /framerate toggles."""

from PIL import Image, ImageDraw

from client.render.overlay import OverlayImage

_SIZE = 64, 16
_PLACE = 4, 36  # Below the indicators.
_PERIOD = 0.5  # Seconds over which frames are counted.


class FrameRateDisplay:
    def __init__(self) -> None:
        self._is_on = False
        self._frames, self._since = 0, 0.0
        self._image: Image.Image | None = None
        self._version = 0

    def toggle(self, now: float) -> None:
        self._is_on, self._frames, self._since, self._image = not self._is_on, 0, now, None

    def count_frame(self, now: float) -> list[OverlayImage]:
        """Returns what to draw."""
        if not self._is_on:
            return []
        self._frames += 1
        if now >= self._since + _PERIOD:
            self._image = Image.new("RGBA", _SIZE, "black")
            ImageDraw.Draw(self._image).text((4, 2), f"{self._frames / (now - self._since):.0f} fps", "white")
            self._frames, self._since, self._version = 0, now, self._version + 1
        return [OverlayImage("frame rate", self._version, self._image, *_PLACE)] if self._image else []
