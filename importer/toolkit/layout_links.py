"""Where layouts use records and elements. Each function looks for the ids that are `wanted`, or with None for all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from importer.errors import AcdreamError
from importer.ids import format_id
from importer.layout import Element, Layouts
from importer.records.layout import ElementDesc, LayoutDesc
from importer.toolkit.lookup import OnProblem
from importer.toolkit.uses import used_ids

LayoutUse = tuple[int, int, str]
"""The id that is used, the layout that uses it, and where."""


def _among(ids: Iterable[int], wanted: set[int] | None) -> set[int]:
    return set(ids) if wanted is None else wanted.intersection(ids)


def _element_label(layouts: Layouts, element_id: int) -> str:
    return f"element {format_id(element_id)} {layouts.names.element(element_id) or ''}".rstrip()


def _state_label(layouts: Layouts, element_id: int, state_id: int) -> str:
    return f"{_element_label(layouts, element_id)}, state {layouts.names.state_label(state_id)}"


def direct_uses(layouts: Layouts, record: LayoutDesc, wanted: set[int] | None) -> list[tuple[int, str]]:
    """Each id that the record itself names, and where."""
    places = []
    for element in record.walk():
        if element.base_layout and (wanted is None or element.base_layout in wanted):
            base = _element_label(layouts, element.base_element)
            places.append((element.base_layout, f"{_element_label(layouts, element.id)} derives from {base}"))
        for state_id, state in (0, element.base_state), *element.states.items():
            if state.media or state.properties:
                places += [
                    (used, _state_label(layouts, element.id, state_id)) for used in _among(used_ids(state), wanted)
                ]
    return list(dict.fromkeys(places))


def with_heirs(layouts: Layouts, bases: set[int]) -> list[int]:
    """`bases`, and each layout that may inherit from one at any remove, which it can only if its bytes hold the id."""
    others, found = {}, set(bases)
    for layout_id in set(layouts.ids()) - bases:
        with suppress(AcdreamError):  # The search for direct uses has reported it.
            others[layout_id] = layouts.dats.raw(layout_id)
    while bases:
        needles = [base.to_bytes(4, "little") for base in bases]
        bases = {i for i, data in others.items() if i not in found and any(map(data.__contains__, needles))}
        found |= bases
    return sorted(found)


def all_elements(layouts: Layouts, layout_ids: Iterable[int], on_problem: OnProblem) -> Iterator[tuple[int, Element]]:
    """Each resolved element, after its layout's id."""
    for layout_id in layout_ids:
        try:
            layout = layouts.resolve(layout_id)
        except AcdreamError as error:
            on_problem(error)
            continue
        for _, element in layout.walk():
            yield layout_id, element


def inherited_uses(
    layouts: Layouts, elements: Iterable[tuple[int, Element]], wanted: set[int] | None
) -> list[LayoutUse]:
    """Where elements draw or use a record only because a base does."""
    uses: dict[LayoutUse, None] = {}
    # Bases are shared by thousands of elements. Keeping each one here stops its id() from being reused.
    named: dict[int, tuple[ElementDesc, set[int]]] = {}

    def named_by(stored: ElementDesc) -> set[int]:
        if id(stored) not in named:
            named[id(stored)] = stored, _among(used_ids([stored.base_state, *stored.states.values()]), wanted)
        return named[id(stored)][1]

    for layout_id, element in elements:
        is_own = element.layers[0].layout == layout_id
        sources = {used: layer.layout for layer in reversed(element.layers[is_own:]) for used in named_by(layer.stored)}
        if sources and (inherited := sources.keys() - (named_by(element.layers[0].stored) if is_own else ())):
            for state_id, state in element.all_states():
                for used in inherited.intersection(used_ids(state)):
                    where = f"{_state_label(layouts, element.id, state_id)}, inherited from {format_id(sources[used])}"
                    uses[used, layout_id, where] = None
    return list(uses)


def element_uses(layouts: Layouts, elements: Iterable[tuple[int, Element]], wanted: set[int] | None) -> list[LayoutUse]:
    """Where elements are stored, and every element that derives from them, at any remove."""
    uses: dict[LayoutUse, None] = {}
    for layout_id, element in elements:
        if element.layers[0].layout != layout_id:
            continue
        if wanted is None or element.id in wanted:
            uses[element.id, layout_id, f"stores {_element_label(layouts, element.id)}"] = None
        for layer in element.layers:
            if (stored := layer.stored).type == 0 and (wanted is None or stored.base_element in wanted):
                base = f"{format_id(stored.base_element)} of {format_id(stored.base_layout)}"
                route = "" if layer is element.layers[0] else f", through {format_id(stored.id)}"
                where = f"{_element_label(layouts, element.id)} derives from {base}{route}"
                uses[stored.base_element, layout_id, where] = None
    return list(uses)
