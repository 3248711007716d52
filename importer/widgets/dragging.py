"""Drag and drop between widgets, in any windows."""

from collections.abc import Callable
from typing import Protocol

from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets.events import Dragged, DropRefusal, Pointer, Verdict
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
    on_drop_refused: Callable[[object, str], None] | None

    def widget_at(self, x: int, y: int, wanted: Callable[[Widget], object]) -> Widget | None: ...
    def is_bare_at(self, x: int, y: int) -> bool: ...


class Drag:
    """A drag under way. Until it is dropped, it changes only the drop feedback and the scrolling of lists."""

    def __init__(self, desktop: DragHost, dragged: Dragged, source: Widget | None) -> None:
        """`source` is None for a drag that starts outside the windows."""
        self.payload = dragged.payload
        self._dragged = dragged
        self._desktop = desktop
        self._source_lineage = set(source.lineage()) if source else set()
        self._pointer = Pointer(-1, -1)
        self._hovered: list[Widget] = []
        self._shown: tuple[Widget | None, Verdict | None] = None, None
        width, height = dragged.picture.image.size
        ghost = Widget(as_stored(0, ElementDesc(0, width=width, height=height)), desktop.factory)
        ghost.set_image(dragged.picture)
        self._ghost = desktop.add_in_place(ghost, WindowLevel.GHOST)

    def _target_widget(self) -> Widget | None:
        return self._desktop.widget_at(self._pointer.x, self._pointer.y, lambda widget: widget.drop_target)

    def move(self, pointer: Pointer) -> None:
        self._pointer, ghost = pointer, self._ghost.root
        ghost.move(pointer.x - ghost.width // 2, pointer.y - ghost.height // 2)
        widget = self._target_widget()
        target = widget.drop_target if widget else None
        answer = target.judge(self.payload) if target else None
        self._show(target.feedback if target else None, Verdict.REJECT if isinstance(answer, DropRefusal) else answer)

    def tick(self, now: float) -> None:
        widget = self._target_widget()
        self._hover(list(widget.lineage()) if widget else [], now)
        if self._target_widget() is not widget:  # A list has scrolled under the pointer.
            self.move(self._pointer)

    def _hover(self, widgets: list[Widget], now: float) -> None:
        for widget in self._hovered:
            if widget not in widgets:
                widget.drag_hovered(self._dragged, None, now)
        self._hovered = widgets
        for widget in widgets:
            widget.drag_hovered(self._dragged, self._pointer, now)

    def drop(self, pointer: Pointer) -> None:
        self.cancel()
        self._pointer = pointer
        desktop, widget = self._desktop, self._target_widget()
        if widget is None or widget.drop_target is None:
            if desktop.on_drop_outside and desktop.is_bare_at(pointer.x, pointer.y):
                desktop.on_drop_outside(self.payload, pointer)
            return
        answer = widget.drop_target.judge(self.payload)
        if answer in (Verdict.ACCEPT, Verdict.INSERT):
            widget.drop_target.drop(self.payload)
        # Letting go in the window that the drag began in, where nothing takes the payload, only cancels the drag.
        elif desktop.on_drop_refused and (answer or self._source_lineage.isdisjoint(widget.lineage())):
            desktop.on_drop_refused(self.payload, answer.reason if isinstance(answer, DropRefusal) else "")

    def cancel(self) -> None:
        self._hover([], 0.0)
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
