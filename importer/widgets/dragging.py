"""Drag and drop between widgets, in any windows."""

from collections.abc import Callable
from typing import Protocol

from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets.events import Dragged, Pointer, Verdict
from importer.widgets.ids import State
from importer.widgets.widget import Widget
from importer.widgets.window import OverlayHost, WindowLevel

_INSERT_ARROW, _ACCEPT_RING, _REJECT_SIGN = 0x060011F7, 0x060011F9, 0x060011F8
_FEEDBACK = {
    Verdict.ACCEPT: (State.DRAG_ACCEPT, _ACCEPT_RING),
    Verdict.REJECT: (State.DRAG_REJECT, _REJECT_SIGN),
    Verdict.INSERT: (State.DRAG_ACCEPT, _INSERT_ARROW),
}


class DragHost(OverlayHost, Protocol):
    on_drop_outside: Callable[[object, Pointer], None] | None

    def widget_at(self, x: int, y: int, wanted: Callable[[Widget], object]) -> Widget | None: ...
    def is_bare_at(self, x: int, y: int) -> bool: ...


class Drag:
    """A drag under way. Until it is dropped, it changes nothing but the picture that follows the pointer."""

    def __init__(self, desktop: DragHost, dragged: Dragged) -> None:
        self.payload = dragged.payload
        self._desktop = desktop
        self._shown: tuple[Widget | None, Verdict | None] = None, None
        width, height = dragged.picture.image.size
        ghost = Widget(as_stored(0, ElementDesc(0, width=width, height=height)), desktop.factory)
        ghost.set_image(dragged.picture)
        self._ghost = desktop.add_in_place(ghost, WindowLevel.GHOST)

    def move(self, pointer: Pointer) -> None:
        ghost = self._ghost.root
        ghost.move(pointer.x - ghost.width // 2, pointer.y - ghost.height // 2)
        widget = self._desktop.widget_at(pointer.x, pointer.y, lambda widget: widget.drop_target)
        target = widget.drop_target if widget else None
        self._show(*((target.feedback, target.judge(self.payload)) if target else (None, None)))

    def drop(self, pointer: Pointer) -> None:
        self.cancel()
        desktop = self._desktop
        widget = desktop.widget_at(pointer.x, pointer.y, lambda widget: widget.drop_target)
        if widget and widget.drop_target:
            if widget.drop_target.judge(self.payload) in (Verdict.ACCEPT, Verdict.INSERT):
                widget.drop_target.drop(self.payload)
        elif desktop.on_drop_outside and desktop.is_bare_at(pointer.x, pointer.y):
            desktop.on_drop_outside(self.payload, pointer)

    def cancel(self) -> None:
        self._show(None, None)
        self._desktop.remove(self._ghost)

    def _show(self, feedback: Widget | None, verdict: Verdict | None) -> None:
        if (feedback, verdict) == self._shown:
            return
        if (previous := self._shown[0]) is not None:
            previous.set_state(State.DRAG_NORMAL)
            previous.visible = False
        self._shown = feedback, verdict
        if feedback and verdict:
            state, image = _FEEDBACK[verdict]
            feedback.set_state(state)
            # Retail's cells have one state for accepting, whichever way they accept, so the image is set as well.
            feedback.set_image(image)
            feedback.visible = True
