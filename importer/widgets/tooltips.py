"""Tooltips: a small window that opens when the pointer rests on something with a tip."""

from typing import TYPE_CHECKING

from importer.widgets.events import Pointer
from importer.widgets.handles import kept_inside
from importer.widgets.ids import Prop
from importer.widgets.text import Text
from importer.widgets.widget import Widget
from importer.widgets.window import Level, Window

if TYPE_CHECKING:
    from importer.widgets.desktop import Desktop

_STOCK_LAYOUT, _STOCK_ELEMENT = 0x21000041, 0x10000395
_REST_SECONDS = 0.25
_SHOW_SECONDS = 10.0
_OFFSET = 32
_MAX_WIDTH = 256


class Tooltips:
    def __init__(self, desktop: "Desktop") -> None:
        self.window: Window | None = None
        self._desktop = desktop
        self._owner: Widget | None = None
        self._text = ""
        self._pointer = Pointer(0, 0)
        self._since = 0.0

    def point_at(self, owner: Widget | None, pointer: Pointer) -> None:
        if owner is not self._owner:
            self.dismiss()
            self._owner = owner
        if self.window is None:
            self._pointer, self._since = pointer, self._desktop.now

    def dismiss(self) -> None:
        if self.window:
            self._desktop.remove(self.window)
        self.window = self._owner = None

    def tick(self, now: float) -> None:
        owner, rested = self._owner, now - self._since
        if owner is None:
            return
        if not owner.showing or (self.window and (rested > _SHOW_SECONDS or owner.tooltip_text() != self._text)):
            self.dismiss()
        elif self.window is None and rested >= owner.get(Prop.TOOLTIP_SECONDS, _REST_SECONDS):
            self._text = owner.tooltip_text()
            self._open(owner)

    def _open(self, owner: Widget) -> None:
        layout_id = owner.get(Prop.TOOLTIP_LAYOUT, _STOCK_LAYOUT)
        frame = owner.factory.template(layout_id, owner.get(Prop.TOOLTIP_ELEMENT, _STOCK_ELEMENT))
        label = frame.find_as(frame.get(Prop.TOOLTIP_TEXT_ELEMENT, 0), Text) if frame else None
        if frame is None or label is None or not self._text:
            self._owner = None
            return
        label.text = self._text
        width, height = label.allowed_size(*label.natural_size(label.get(Prop.MAX_WIDTH) or _MAX_WIDTH))
        width, height = frame.width + width - label.width, frame.height + height - label.height
        x, y, screen = self._pointer.x + _OFFSET, self._pointer.y + _OFFSET, self._desktop.size
        if y + height > screen[1]:
            y = self._pointer.y - height
        frame.place(*kept_inside((x, y, width, height), screen))
        self.window = self._desktop.add_in_place(frame, Level.GHOST)
