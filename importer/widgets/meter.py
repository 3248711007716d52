"""Meter: a level from 0 to 1, shown by cutting off a fill, sliding it, or choosing a frame."""

from importer.widgets.canvas import DrawMode
from importer.widgets.ids import Prop
from importer.widgets.widget import Widget

FILL_ID = 2
_FROM_TOP, _FROM_RIGHT, _FROM_BOTTOM = 2, 3, 4


def clamp_unit(value: float) -> float:
    """The nearest value from 0 to 1; 0 for one that is not a number."""
    return min(value, 1.0) if value > 0 else 0.0


class Meter(Widget):
    retail_class = "UIElement_Meter"

    @property
    def level(self) -> float:
        return clamp_unit(self.get(Prop.METER_LEVEL, 0.0))

    @level.setter
    def level(self, level: float) -> None:
        self.set(Prop.METER_LEVEL, clamp_unit(level))

    def start(self) -> None:
        super().start()
        self.restyled()

    def resized(self) -> None:
        self.restyled()

    def restyled(self) -> None:
        if self.get(Prop.METER_USES_FRAMES) and (frames := self.get(Prop.METER_FRAMES, ())):
            frame = frames[int((len(frames) - 1) * self.level + 0.5)]
            self.set_image(frame, self.get(Prop.METER_FRAME_MODE, DrawMode.COPY))
        elif fill := self.find(FILL_ID):
            self._show_level(fill)

    def _show_level(self, fill: Widget) -> None:
        direction = self.get(Prop.METER_DIRECTION)
        vertical, backwards = direction in (_FROM_TOP, _FROM_BOTTOM), direction in (_FROM_RIGHT, _FROM_BOTTOM)
        share = 1 - self.level if backwards else self.level
        if self.get(Prop.METER_SLIDES):
            if vertical:
                fill.move(fill.x, int((self.height - fill.height) * share))
            else:
                fill.move(int((self.width - fill.width) * share), fill.y)
            return
        size = fill.height if vertical else fill.width
        start, end = (int(size * share), size) if backwards else (0, int(size * share))
        fill.crop = (0, start, fill.width, end) if vertical else (start, 0, end, fill.height)
