"""Scrollbar: a thumb on a track between two arrows. Without arrows it serves as a slider."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, runtime_checkable

from importer.widgets.events import Pointer
from importer.widgets.ids import Prop, State
from importer.widgets.meter import clamp_unit
from importer.widgets.repeater import Repeater
from importer.widgets.widget import Widget

_THUMB_ID = 1
_UP_ARROW_ID = 0x10000072
# The children that cover the bar before and after the middle of the thumb, for a horizontal and a vertical bar.
_COVER_IDS = (4, 6), (5, 7)


@runtime_checkable
class _Clickable(Protocol):
    """A Button. That class is built on scrollable text, and so on this module."""

    on_click: Callable[[], object] | None


class Scrollbar(Widget):
    retail_class = "UIElement_Scrollbar"

    on_move: Callable[[float], None] | None = None
    """Hears the new position when the user changes it."""
    step = 0.05
    page = 0.25
    enabled = True
    thumb: Widget | None = None
    _arrows: tuple[Widget | None, Widget | None] = None, None
    _grip: int | None = None
    """Where on the thumb it is being held."""
    _paging: tuple[int, int, Repeater] | None = None

    def start(self) -> None:
        by_id = {child.id: child for child in self.children}
        self.thumb = by_id.get(_THUMB_ID)
        self._arrows = by_id.get(self.get(Prop.START_BUTTON)), by_id.get(self.get(Prop.END_BUTTON))
        if self.get(Prop.END_BUTTON) == _UP_ARROW_ID:  # The bars of character creation name their arrows in reverse.
            self._arrows = self._arrows[1], self._arrows[0]
        for arrow, direction in zip(self._arrows, (-1, 1), strict=True):
            if isinstance(arrow, _Clickable):
                arrow.on_click = partial(self._step_by, direction)
        super().start()
        self.resized()

    @property
    def position(self) -> float:
        return clamp_unit(self.get(Prop.SCROLL_POSITION, 0.0))

    @position.setter
    def position(self, position: float) -> None:
        self.set(Prop.SCROLL_POSITION, clamp_unit(position))

    def track(self, position: float, share: float, step: float, page: float) -> None:
        """Shows where some contents are, and what share of them is in view. The bar is disabled if all of them are."""
        self.position, self.step, self.page, self.enabled = position, step, page, share < 1
        self.set(Prop.VISIBLE_SHARE, share)
        if self.get(Prop.HIDES_WHEN_DISABLED):
            self.visible = self.enabled

    # Geometry, along the bar's own axis

    @property
    def _axis(self) -> int:
        """Several of retail's horizontal bars do not say that they are."""
        return 0 if self.get(Prop.HORIZONTAL, self.element.width > self.element.height) else 1

    def _span(self, part: Widget | None) -> tuple[int, int]:
        return (part.rect[self._axis], part.rect[2 + self._axis]) if part else (0, 0)

    def _put(self, part: Widget | None, start: int, length: int) -> None:
        if part and self._axis:
            part.place(part.x, start, part.width, length)
        elif part:
            part.place(start, part.y, length, part.height)

    def _track_span(self) -> tuple[int, int]:
        before, after = (self._span(arrow)[1] for arrow in self._arrows)
        return before, max(self._span(self)[1] - before - after, 0)

    def restyled(self) -> None:
        self.resized()

    def resized(self) -> None:
        length = self._span(self)[1]
        start, track = self._track_span()
        self._put(self._arrows[0], 0, start)
        end_length = self._span(self._arrows[1])[1]
        self._put(self._arrows[1], length - end_length, end_length)
        thumb = self._span(self.thumb)[1]
        if self.get(Prop.PROPORTIONAL):
            share = clamp_unit(self.get(Prop.VISIBLE_SHARE, 0.0))
            stored = self.thumb.element.rect[2 + self._axis] if self.thumb and not share else 0
            thumb = min(max(int(track * share + 0.5), self.get(Prop.MIN_THUMB, stored), 1), track)
        thumb_start = start + int((track - thumb) * self.position)
        self._put(self.thumb, thumb_start, thumb)
        self._place_covers(thumb_start + thumb // 2, length)

    def _place_covers(self, middle: int, length: int) -> None:
        before, after = _COVER_IDS[self._axis]
        spans = {before: (0, middle), after: (middle, length - middle)}
        covers = [child for child in self.children if child.id in spans]
        for cover in covers:
            if not (cover.element.width and cover.element.height):
                cover.resize(self.width, self.height)
            elif len(covers) == 1:
                continue  # A lone cover with a size of its own is the slider's whole track.
            self._put(cover, *spans[cover.id])

    # Input

    def widget_at(self, x: int, y: int, wanted: Callable[[Widget], object]) -> Widget | None:
        """The bar handles the pointer for all its parts but the arrows."""
        found = super().widget_at(x, y, wanted)
        return self if found and found not in self._arrows and wanted(self) else found

    def takes_pointer(self) -> bool:
        return True

    def takes_wheel(self) -> bool:
        return self.enabled

    def wheeled(self, steps: int) -> None:
        self._step_by(-steps if self._axis else steps)

    def _step_by(self, steps: int) -> None:
        self._move_to(self.position + steps * self.step)

    def _move_to(self, position: float) -> None:
        position = clamp_unit(position)
        if self.enabled and position != self.position:
            self.position = position
            if self.on_move:
                self.on_move(position)

    def _side_of_thumb(self, along: int) -> int:
        start, length = self._span(self.thumb)
        return -1 if along < start else int(along >= start + length)

    def hovered(self, pointer: Pointer | None) -> None:
        if self._grip is None:
            over = pointer is not None and not self._side_of_thumb(self.local(pointer)[self._axis])
            self._set_thumb_state(State.NORMAL_ROLLOVER if over and self.enabled else State.NORMAL)

    def _set_thumb_state(self, state_id: int) -> None:
        if self.thumb and self.thumb.has_state(state_id):
            self.thumb.set_state(state_id)

    def pressed(self, pointer: Pointer) -> None:
        if pointer.button != "left" or not self.enabled:
            return
        along = self.local(pointer)[self._axis]
        start, length = self._span(self.thumb)
        side = self._side_of_thumb(along)
        if side and not self.get(Prop.JUMPS_TO_POINTER):
            self._paging = side, along, Repeater()
            self._move_to(self.position + side * self.page)
            return
        self._grip = length // 2 if side else along - start
        self._set_thumb_state(State.NORMAL_PRESSED)
        if side:
            self.dragged(pointer)

    def dragged(self, pointer: Pointer) -> None:
        if self._grip is not None:
            start, track = self._track_span()
            travel = max(track - self._span(self.thumb)[1], 1)
            self._move_to((self.local(pointer)[self._axis] - self._grip - start) / travel)

    def released(self, pointer: Pointer | None) -> None:
        self._grip = self._paging = None
        self._set_thumb_state(State.NORMAL)

    def tick(self, now: float) -> None:
        if self._paging:
            side, along, repeater = self._paging
            if repeater.is_due(now) and self._side_of_thumb(along) == side:
                self._move_to(self.position + side * self.page)
