"""Following base links, across layouts, until every element of a tree is complete."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from importer.caching import clear_caches
from importer.dat import DatSet
from importer.errors import AcdreamError, MissingRecordError
from importer.ids import format_id
from importer.layout.element import Element, as_stored, drawing_order
from importer.layout.merge import merge
from importer.layout.names import Names, did_you_mean
from importer.layout.roots import KNOWN_ROOTS
from importer.records.layout import MAX_DEPTH, LayoutDesc

MAX_CHAIN = 64
MAX_ELEMENTS = 100_000
"""Per layout. All of retail's together expand to 9,525."""
MAX_VALUES = 1_000_000
"""The states, properties and media of all the elements of one expanded layout."""
_CHAIN_TOO_LONG = f"its chain of bases is more than {MAX_CHAIN} long"


class LayoutError(AcdreamError):
    """A layout that decodes but cannot be expanded."""


class LayoutProblem(NamedTuple):
    """An element that retail would not create, and why."""

    layout: int
    element: int
    cause: str

    def __str__(self) -> str:
        return f"element {format_id(self.element)} of layout {format_id(self.layout)} is left out: {self.cause}"


class Layout(NamedTuple):
    id: int
    width: int
    height: int
    elements: tuple[Element, ...]
    """The top-level elements: a window or two, and prototypes."""
    problems: tuple[LayoutProblem, ...] = ()

    def walk(self) -> Iterator[tuple[tuple[int, ...], Element]]:
        for element in self.elements:
            yield from element.walk()

    def root(self) -> Element:
        """The element that the game creates from this layout where that is known, else the largest."""
        if not self.elements:
            raise LayoutError(f"Layout {format_id(self.id)} has no elements")
        known = KNOWN_ROOTS.get(self.id)
        return max(self.elements, key=lambda element: (element.id == known, element.width * element.height))


class _BrokenLinkError(Exception):
    pass


class Layouts:
    """The layouts of one dat set. Results are immutable and shared."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self._bases: dict[tuple[int, int], Element] = {}
        """Complete, or else as stored while the rest of the chain is being followed or is broken."""
        self._top_level: dict[tuple[int, int], Element | None] = {}

    def forget_records(self) -> None:
        """After the dats have changed."""
        self._bases.clear()
        self._top_level.clear()
        clear_caches(self)

    @cached_property
    def names(self) -> Names:
        return Names(self.dats)

    def ids(self) -> list[int]:
        return self.dats.ids(LayoutDesc)

    def resolve(self, layout_id: int) -> Layout:
        """Every top-level element, merged and expanded. An orphan or a cycle costs only that element."""
        unmerged = self.unmerged(layout_id)
        expansion = _Expansion(self, layout_id)
        elements = expansion.expand_all(unmerged.elements)
        return unmerged._replace(elements=elements, problems=tuple(expansion.problems))

    def unmerged(self, layout_id: int) -> Layout:
        stored = self.dats.load(LayoutDesc, layout_id)
        elements = sorted((as_stored(layout_id, element) for element in stored.elements.values()), key=drawing_order)
        return Layout(layout_id, stored.width, stored.height, tuple(elements))

    def top_level(self, layout_id: int, element_id: int) -> Element | None:
        """One top-level element, as the game creates windows and rows; None if it, or its layout, is missing."""
        key = layout_id, element_id
        if key not in self._top_level:
            layout = self.dats.get(LayoutDesc, layout_id)
            stored = layout.elements.get(element_id) if layout else None
            found = _Expansion(self, layout_id).expand_all((as_stored(layout_id, stored),)) if stored else ()
            self._top_level[key] = found[0] if found else None
        return self._top_level[key]

    def element(self, layout_id: int, element_id: int | None = None) -> Element:
        """A top-level element, else the first with this id at any depth; with no id, the layout's root."""
        if element_id is None:
            return self.resolve(layout_id).root()
        if element := self.top_level(layout_id, element_id):
            return element
        layout = self.resolve(layout_id)
        if element := next(filter(None, (top.find(element_id) for top in layout.elements)), None):
            return element
        causes = [f": {problem.cause}" for problem in layout.problems if problem.element == element_id]
        raise MissingRecordError(
            f"Layout {format_id(layout_id)} has no element {format_id(element_id)}{''.join(causes)}"
        )

    def layout_id(self, text: str) -> int:
        """The layout that a person means by an id or a name."""
        return self.names.find_layout(text, lambda layout_id: layout_id in self.dats.file("local"))

    def matching(self, layout: Layout, text: str) -> list[tuple[tuple[int, ...], Element]]:
        """The elements that a person means by an id or a name, with their paths. There may be several, never none."""
        wanted = self.names.element_ids(text)
        if matches := [(path, element) for path, element in layout.walk() if element.id in wanted]:
            return matches
        if problem := next((problem for problem in layout.problems if problem.element in wanted), None):
            raise MissingRecordError(f"The {problem}")
        names = filter(None, (self.names.element(element.id) for _, element in layout.walk()))
        raise MissingRecordError(f"Layout {format_id(layout.id)} has no element {text}{did_you_mean(text, names)}")

    def _base_of(self, element: Element, followed: tuple[tuple[int, int], ...] = ()) -> Element:
        """The complete element that a Type-0 one is laid over."""
        link = element.layers[-1].stored
        key = link.base_layout, link.base_element
        if key not in self._bases or not self._bases[key].type:
            self._check_link(key, followed)
            if key not in self._bases:
                self._bases[key] = self._stored_base(key)
            if not (base := self._bases[key]).type:
                self._bases[key] = merge(self._base_of(base, (*followed, key)), base)
        if len(self._bases[key].layers) > MAX_CHAIN:
            raise _BrokenLinkError(_CHAIN_TOO_LONG)
        return self._bases[key]

    def _check_link(self, key: tuple[int, int], followed: tuple[tuple[int, int], ...]) -> None:
        if key in followed:
            raise _BrokenLinkError(f"its bases form a cycle, through {_label(key)}")
        if len(followed) >= MAX_CHAIN:
            raise _BrokenLinkError(_CHAIN_TOO_LONG)

    def _stored_base(self, key: tuple[int, int]) -> Element:
        layout_id, element_id = key
        layout = self.dats.get(LayoutDesc, layout_id)
        if layout is None or element_id not in layout.elements:
            raise _BrokenLinkError(f"its base, {_label(key)}, does not exist")
        return as_stored(layout_id, layout.elements[element_id])


def _label(key: tuple[int, int]) -> str:
    return f"{format_id(key[1])} of layout {format_id(key[0])}"


class _Expansion:
    """One pass down a tree, which keeps count so that inheritance cannot multiply without end."""

    def __init__(self, layouts: Layouts, layout_id: int) -> None:
        self._layouts = layouts
        self._layout_id = layout_id
        self._count = self._values = 0
        self._ancestors: list[tuple[int, ...]] = []
        self.problems: dict[LayoutProblem, None] = {}

    def expand_all(self, elements: tuple[Element, ...]) -> tuple[Element, ...]:
        self._count += len(elements)
        if self._count > MAX_ELEMENTS:
            raise LayoutError(f"Layout {format_id(self._layout_id)} expands to more than {MAX_ELEMENTS:,} elements")
        expanded = []
        for element in elements:
            try:
                expanded.append(self._expand(element))
            except _BrokenLinkError as error:
                self.problems[LayoutProblem(element.layers[0].layout, element.id, str(error))] = None
        expanded.sort(key=drawing_order)
        return tuple(expanded)

    def _expand(self, element: Element) -> Element:
        if len(self._ancestors) >= MAX_DEPTH:
            raise _BrokenLinkError(f"it is nested more than {MAX_DEPTH} deep")
        base = None if element.type else self._layouts._base_of(element)
        if not (element.children or (base and base.children)):
            return self._counted(merge(base, element) if base else element)
        # Two elements made of the very same layers expand alike, so one inside the other would never end.
        makeup = tuple(id(layer.stored) for layer in element.layers + (base.layers if base else ()))
        if makeup in self._ancestors:
            raise _BrokenLinkError("its bases form a cycle, as it derives from an element that contains it")
        element = self._counted(merge(base, element) if base else element)
        self._ancestors.append(makeup)
        children = self.expand_all(element.children)
        self._ancestors.pop()
        return element._replace(children=children)

    def _counted(self, element: Element) -> Element:
        self._values += len(element.base_state.properties) + len(element.base_state.media)
        for state in element.states.values():
            self._values += 1 + len(state.properties) + len(state.media)
        if self._values > MAX_VALUES:
            raise LayoutError(
                f"Layout {format_id(self._layout_id)} expands to more than {MAX_VALUES:,} states, properties and media"
            )
        return element
