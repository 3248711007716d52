"""The hidden parts of a window that a state cannot reach, which need not be built again to picture that state."""

from importer.layout import Element
from importer.widgets import Widget

_FEWEST_WIDGETS = 30
"""Smaller parts are not worth leaving out."""


class Untouched:
    """Hidden parts of the tree at `root` with no widget, inside them or above them, that has `state_id`."""

    def __init__(self, root: Widget, state_id: int) -> None:
        self.parts: list[Widget] = []
        needed: set[int] = set()
        pending = [(root, not state_id)]
        while pending:
            widget, is_reached = pending.pop()
            needed.add(id(widget.element))
            is_reached = is_reached or widget.has_state(state_id)
            if not (is_reached or widget.visible or widget is root):
                inside = list(widget.walk())
                if len(inside) >= _FEWEST_WIDGETS and not any(each.has_state(state_id) for each in inside):
                    self.parts.append(widget)
                    continue
            pending += [(child, is_reached) for child in widget.children]
        # An inherited element can be one object in several places.
        self._left_out = {id(child) for part in self.parts for child in part.element.children} - needed

    def leaves_out(self, element: Element) -> bool:
        return id(element) in self._left_out
