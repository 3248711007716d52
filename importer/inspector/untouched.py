"""The parts of a window that a state cannot reach, which need not be built again to picture that state."""

from collections.abc import Iterator

from importer.layout import Element
from importer.widgets import Widget
from importer.widgets.ids import Prop
from importer.widgets.scrollable import Scrollable
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.widget import Field

_FEWEST_WIDGETS = 30
"""Smaller parts are not worth leaving out."""
_CONTAINERS = Widget, Field
"""These classes never look at what they hold."""


class Parts:
    """The larger parts of a tree that are hidden, or on which nothing outside them depends."""

    def __init__(self, root: Widget) -> None:
        self.root = root
        self.states: dict[int, set[int]] = {}
        """By the id() of a part's widget, every state that is in the part."""
        joined = set(map(id, _scrollbar_scopes(root)))
        pending = [(root, True)]
        while pending:
            widget, stands_alone = pending.pop()
            stands_alone = stands_alone and type(widget) in _CONTAINERS
            is_part = widget is not root and (stands_alone or not widget.visible)
            if is_part and len(inside := list(widget.walk())) >= _FEWEST_WIDGETS:
                self.states[id(widget)] = {state_id for each in inside for state_id in each.element.states}
            pending += [(child, stands_alone and id(widget) not in joined) for child in widget.children]


def _scrollbar_scopes(root: Widget) -> Iterator[Widget]:
    """The widgets that each hold both something that scrolls and the bar that it names."""
    for widget in root.walk():
        if isinstance(widget, Scrollable):
            for bar_id in filter(None, map(widget.get, (Prop.HORIZONTAL_SCROLLBAR, Prop.VERTICAL_SCROLLBAR))):
                yield next((scope for scope in widget.lineage() if scope.find_as(bar_id, Scrollbar)), root)


class Untouched:
    """The parts with no widget, inside them or above them, that has `state_id`."""

    def __init__(self, parts: Parts, state_id: int) -> None:
        self.parts: list[Widget] = []
        needed: set[int] = set()
        pending = [(parts.root, not state_id)]
        while pending:
            widget, is_reached = pending.pop()
            needed.add(id(widget.element))
            is_reached = is_reached or widget.has_state(state_id)
            if not is_reached and id(widget) in parts.states and state_id not in parts.states[id(widget)]:
                self.parts.append(widget)
            elif widget.children:
                pending += [(child, is_reached) for child in widget.children]
        # An inherited element can be one object in several places.
        self._left_out = {id(child) for part in self.parts for child in part.element.children} - needed

    def leaves_out(self, element: Element) -> bool:
        return id(element) in self._left_out
