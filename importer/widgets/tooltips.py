"""Tooltips: a small window that opens when the pointer rests on something with a tip."""

from collections.abc import Callable

from importer.widgets.events import Pointer
from importer.widgets.handles import kept_inside
from importer.widgets.ids import Prop
from importer.widgets.text import Text
from importer.widgets.widget import Widget
from importer.widgets.window import OverlayHost, Window, WindowLevel

_STOCK_LAYOUT, _STOCK_ELEMENT = 0x21000041, 0x10000395
_REST_SECONDS = 0.25
_SHOW_SECONDS = 10.0
_POLL_SECONDS = 0.2
_OFFSET = 32
_MAX_WIDTH = 256


class Tooltips:
    name_at: Callable[[Pointer], str] | None = None
    """Asked a few times a second where no widget has a tip, for something that is not a widget."""

    def __init__(self, desktop: OverlayHost) -> None:
        self.window: Window | None = None
        self.text = ""
        self._desktop = desktop
        self._owner: Widget | None = None
        self._pointer: Pointer | None = None
        self._since = self._next_poll = 0.0

    def point_at(self, owner: Widget | None, pointer: Pointer, now: float) -> None:
        if owner is None or owner is not self._owner:
            self.dismiss()
        if self.window is None:
            self._owner, self._pointer, self._since = owner, pointer, now

    def dismiss(self) -> None:
        self._close()
        self._owner = self._pointer = None

    def tick(self, now: float) -> None:
        owner, pointer, rested = self._owner, self._pointer, now - self._since
        if pointer is None:
            return
        if rested > _SHOW_SECONDS or (owner and not owner.showing):
            self.dismiss()
        elif owner and rested >= owner.get(Prop.TOOLTIP_SECONDS, _REST_SECONDS):
            style = owner.get(Prop.TOOLTIP_LAYOUT, _STOCK_LAYOUT), owner.get(Prop.TOOLTIP_ELEMENT, _STOCK_ELEMENT)
            self._show(owner.tooltip_text(), pointer, style)
        elif not owner and self.name_at and rested >= _REST_SECONDS and now >= self._next_poll:
            self._next_poll = now + _POLL_SECONDS
            self._show(self.name_at(pointer), pointer, (_STOCK_LAYOUT, _STOCK_ELEMENT))

    def _close(self) -> None:
        if self.window:
            self._desktop.remove(self.window)
        self.window, self.text = None, ""

    def _show(self, text: str, pointer: Pointer, style: tuple[int, int]) -> None:
        if text == self.text:
            return
        self._close()
        self.text = text
        frame = self._desktop.factory.template(*style) if text else None
        label = frame.find_as(frame.get(Prop.TOOLTIP_TEXT_ELEMENT, 0), Text) if frame else None
        if frame is None or label is None:
            return
        label.text = text
        width, height = label.allowed_size(*label.natural_size(label.get(Prop.MAX_WIDTH) or _MAX_WIDTH))
        width, height = frame.width + width - label.width, frame.height + height - label.height
        x, y, screen = pointer.x + _OFFSET, pointer.y + _OFFSET, self._desktop.size
        if y + height > screen[1]:
            y = pointer.y - height
        frame.place(*kept_inside((x, y, width, min(height, screen[1])), screen))
        self.window = self._desktop.add_in_place(frame, WindowLevel.GHOST)
