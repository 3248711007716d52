"""An element with its bases merged in, which remembers the stored elements that it is made from."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from importer.layout.anchoring import Rect
from importer.layout.classes import class_name
from importer.records.layout import GEOMETRY_FLAGS, ElementDesc, StateDesc
from importer.records.media import AnimationMedia, ImageMedia


class ElementLayer(NamedTuple):
    """One stored element, and the layout that stores it."""

    layout: int
    stored: ElementDesc


class Element(NamedTuple):
    id: int
    type: int
    x: int
    y: int
    width: int
    height: int
    z_level: int
    edges: tuple[int, ...]
    read_order: int
    default_state: int
    base_state: StateDesc
    states: Mapping[int, StateDesc]
    children: "tuple[Element, ...]"
    """In drawing order, back to front."""
    layers: tuple[ElementLayer, ...]
    """The element as stored, then each base in turn."""
    resized_by: ElementLayer | None = None
    """The ancestor whose change of size moved this inherited element, if any did."""

    @property
    def rect(self) -> Rect:
        """Relative to the parent, before anchoring."""
        return self.x, self.y, self.width, self.height

    @property
    def raw_type(self) -> int:
        return self.layers[0].stored.type

    @property
    def class_name(self) -> str:
        return class_name(self.type)

    def all_states(self) -> list[tuple[int, StateDesc]]:
        """The base state as state 0, then the named ones by id."""
        return [(0, self.base_state), *sorted(self.states.items())] if self.states else [(0, self.base_state)]

    def sprites(self) -> dict[int, list[int]]:
        """The images that each state's media list can draw, in its order. States with none are left out."""
        sprites: dict[int, list[int]] = {}
        for state_id, state in self.all_states():
            for media in state.media:
                if isinstance(media, ImageMedia):
                    sprites.setdefault(state_id, []).append(media.image)
                elif isinstance(media, AnimationMedia):
                    sprites.setdefault(state_id, []).extend(media.frames)
        return sprites

    def walk(self) -> "Iterator[tuple[tuple[int, ...], Element]]":
        """This element and all beneath it, parents first, each with its path of ids from here."""
        pending: list[tuple[tuple[int, ...], Element]] = [((self.id,), self)]
        while pending:
            path, element = pending.pop()
            yield path, element
            pending += [((*path, child.id), child) for child in reversed(element.children)]

    def find(self, element_id: int) -> "Element | None":
        """A descendant. Ids repeat within a tree, so the order matters: children first, then each one's subtree."""
        for child in self.children:
            if child.id == element_id:
                return child
        return next(filter(None, (child.find(element_id) for child in self.children)), None)

    def source_of(self, field: str) -> ElementLayer | None:
        """Which layer supplied a field such as `type`, `width` or `edges`; None for geometry that no layer stores."""
        if field == "type":
            return self.layers[-1]
        if field not in GEOMETRY_FLAGS:
            return self.layers[0]
        return self.resized_by if self.is_reanchored(field) else self._storing(field)

    def is_reanchored(self, field: str) -> bool:
        """Whether a field differs from what its layers store, because an ancestor is not the size of its base."""
        if field not in GEOMETRY_FLAGS:
            return False
        layer = self._storing(field)
        return bool(getattr(self, field) != (getattr(layer.stored, field) if layer else 0))

    def _storing(self, field: str) -> ElementLayer | None:
        return next((layer for layer in self.layers if getattr(layer.stored, field) is not None), None)

    def source_of_property(self, property_id: int, state_id: int = 0) -> ElementLayer:
        return next(layer for layer, state in self._layered(state_id) if property_id in state.properties)

    def sources_of_media(self, state_id: int = 0) -> list[ElementLayer]:
        """The layer behind each entry of a state's media list."""
        return [layer for layer, state in reversed(self._layered(state_id)) for _ in state.media]

    def _layered(self, state_id: int) -> list[tuple[ElementLayer, StateDesc]]:
        if state_id == 0:
            return [(layer, layer.stored.base_state) for layer in self.layers]
        return [(layer, layer.stored.states[state_id]) for layer in self.layers if state_id in layer.stored.states]


def drawing_order(element: Element) -> tuple[int, int, int]:
    """The lowest z level is in front."""
    return -element.z_level, element.read_order, element.id


def as_stored(layout_id: int, stored: ElementDesc) -> Element:
    """A stored element with nothing merged in."""
    element_id, element_type, _, _, x, y, width, height, z_level, *rest, states, stored_children = stored
    if 0 in states:  # means the base state, so one filed under it can never be entered
        states = {state_id: state for state_id, state in states.items() if state_id}
    children = [as_stored(layout_id, child) for child in stored_children.values()]
    children.sort(key=drawing_order)
    geometry = x or 0, y or 0, width or 0, height or 0, z_level or 0
    layers = (ElementLayer(layout_id, stored),)
    return Element._make((element_id, element_type, *geometry, *rest, states, tuple(children), layers, None))
