"""The part that text and lists have in common: contents larger than the box, and the scrollbars that move them."""

from collections.abc import Callable
from functools import partial

from importer.layout import Element
from importer.widgets.hosts import FactoryHost
from importer.widgets.ids import Prop
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.widget import Widget

X, Y = 0, 1


class Scrollable(Widget):
    on_scroll: Callable[[], None] | None = None

    def __init__(self, element: Element, factory: FactoryHost[Widget]) -> None:
        super().__init__(element, factory)
        self.scroll = [0, 0]
        """How far the contents have moved, by axis."""
        self._content_size = 0, 0
        self._bars: dict[int, Scrollbar] = {}

    def connect(self) -> None:
        for axis, bar_property in (X, Prop.HORIZONTAL_SCROLLBAR), (Y, Prop.VERTICAL_SCROLLBAR):
            if bar_id := self.get(bar_property):
                bars = (scope.find_as(bar_id, Scrollbar) for scope in self.lineage())
                if bar := next(filter(None, bars), None):
                    self._bars[axis] = bar
                    bar.on_move = partial(self._follow_bar, axis)
        self._update_bars()

    def step_size(self, axis: int) -> int:
        """How far one click of an arrow, or of the wheel, scrolls."""
        raise NotImplementedError

    def scrolled(self) -> None:
        """Called when the contents have moved."""

    def scroll_range(self, axis: int) -> int:
        return max(self._content_size[axis] - max(self.rect[2 + axis], 0), 0)

    @property
    def at_end(self) -> bool:
        return self.scroll[Y] >= self.scroll_range(Y)

    def scroll_to(self, offset: int, axis: int = Y) -> None:
        offset = max(min(offset, self.scroll_range(axis)), 0)
        if offset != self.scroll[axis]:
            self.scroll[axis] = offset
            self.invalidate()
            self.scrolled()
            self._update_bars()
            if self.on_scroll:
                self.on_scroll()

    def scroll_to_end(self) -> None:
        self.scroll_to(self.scroll_range(Y))

    def scroll_into_view(self, start: int, end: int, axis: int = Y) -> None:
        self.scroll_to(min(max(self.scroll[axis], end - self.rect[2 + axis]), start), axis)

    def scroll_pages(self, pages: int) -> None:
        self.scroll_to(self.scroll[Y] + pages * self._page_size(Y))

    def _page_size(self, axis: int) -> int:
        step = self.step_size(axis)
        return max(self.rect[2 + axis] // step, 1) * step

    def _set_content_size(self, width: int, height: int, to_end: bool = False) -> None:
        self._content_size = width, height
        self.scroll[X] = min(self.scroll[X], self.scroll_range(X))
        self.scroll[Y] = self.scroll_range(Y) if to_end else max(min(self.scroll[Y], self.scroll_range(Y)), 0)

    def _update_bars(self) -> None:
        for axis, bar in self._bars.items():
            if extent := self.scroll_range(axis):
                share = 1 - extent / self._content_size[axis]
                bar.track(
                    self.scroll[axis] / extent, share, self.step_size(axis) / extent, self._page_size(axis) / extent
                )
            else:
                bar.track(0.0, 1.0, 0.0, 0.0)

    def _follow_bar(self, axis: int, position: float) -> None:
        self.scroll_to(round(position * self.scroll_range(axis)), axis)

    def wheel_axis(self) -> int | None:
        """The axis that the wheel scrolls, if any."""
        return next((axis for axis in (Y, X) if axis in self._bars and self.scroll_range(axis)), None)

    def takes_wheel(self) -> bool:
        return self.wheel_axis() is not None

    def wheeled(self, steps: int) -> None:
        if (axis := self.wheel_axis()) is not None:
            self.scroll_to(self.scroll[axis] - steps * self.step_size(axis), axis)
