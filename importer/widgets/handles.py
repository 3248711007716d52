"""Dragbar and Resizebar: the parts of a frame that move and resize their parent."""

from importer.layout.anchoring import Rect, Size
from importer.widgets.events import Pointer
from importer.widgets.ids import Prop
from importer.widgets.widget import Widget


class _Handle(Widget):
    _grabbed: tuple[Pointer, Rect] | None = None

    def takes_pointer(self) -> bool:
        return True

    def pressed(self, pointer: Pointer) -> None:
        super().pressed(pointer)
        if pointer.button == "left" and self.parent:
            self._grabbed = pointer, self.parent.rect

    def dragged(self, pointer: Pointer) -> None:
        if self._grabbed and (parent := self.parent) and (desktop := self.desktop):
            start, rect = self._grabbed
            room = parent.parent.rect[2:] if parent.parent else desktop.size
            parent.place(*self._moved(parent, rect, pointer.x - start.x, pointer.y - start.y, room))

    def released(self, pointer: Pointer | None) -> None:
        if self._grabbed and self.parent and self.parent.window and self.parent.rect != self._grabbed[1]:
            self.parent.window.remember_place()
        self._grabbed = None

    def _moved(self, parent: Widget, rect: Rect, dx: int, dy: int, room: Size) -> Rect:
        raise NotImplementedError


def kept_inside(rect: Rect, room: Size) -> Rect:
    """Moved as little as will do. Something too large keeps its top left corner in view."""
    x, y, width, height = rect
    return max(min(x, room[0] - width), 0), max(min(y, room[1] - height), 0), width, height


class Dragbar(_Handle):
    retail_class = "UIElement_Dragbar"

    def _moved(self, parent: Widget, rect: Rect, dx: int, dy: int, room: Size) -> Rect:
        return kept_inside((rect[0] + dx, rect[1] + dy, rect[2], rect[3]), room)


class Resizebar(_Handle):
    retail_class = "UIElement_Resizebar"

    locked = False

    def takes_pointer(self) -> bool:
        return not self.locked

    def _moved(self, parent: Widget, rect: Rect, dx: int, dy: int, room: Size) -> Rect:
        x, y, width, height = rect
        left, top = self.get(Prop.RESIZES_LEFT), self.get(Prop.RESIZES_TOP)
        wider = min(-dx, x) if left else min(dx, room[0] - x - width) if self.get(Prop.RESIZES_RIGHT) else 0
        taller = min(-dy, y) if top else min(dy, room[1] - y - height) if self.get(Prop.RESIZES_BOTTOM) else 0
        new_width, new_height = parent.allowed_size(width + wider, height + taller)
        return x + width - new_width if left else x, y + height - new_height if top else y, new_width, new_height
