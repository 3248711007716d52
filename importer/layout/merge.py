"""Retail's rules for laying a derived element over its base.

The flags that a record stores decide which geometry it overrides, so an explicit 0 overrides too.
"""

from importer.layout.anchoring import Size, anchor
from importer.layout.element import Element, ElementLayer
from importer.records.layout import GEOMETRY_FLAGS, SPECIFIES_PASS_TO_CHILDREN, StateDesc

_X, _Y, _WIDTH, _HEIGHT, _Z_LEVEL = GEOMETRY_FLAGS.values()


def merge(base: Element, derived: Element) -> Element:
    """Children are merged but not resolved: a child's own base link is followed afterwards."""
    flags = derived.base_state.flags
    size = derived.width if flags & _WIDTH else base.width, derived.height if flags & _HEIGHT else base.height
    states = base.states or derived.states
    if base.states and derived.states:
        shared = base.states.keys() & derived.states.keys()
        states = {**base.states, **derived.states} | {
            i: _merge_state(base.states[i], derived.states[i]) for i in shared
        }
    return Element(
        derived.id,
        base.type,
        derived.x if flags & _X else base.x,
        derived.y if flags & _Y else base.y,
        *size,
        derived.z_level if flags & _Z_LEVEL else base.z_level,
        derived.edges,
        derived.read_order,
        derived.default_state,
        _merge_state(base.base_state, derived.base_state),
        states,
        _merge_children(base, derived, size) if base.children else derived.children,
        derived.layers + base.layers,
        derived.resized_by or base.resized_by,
    )


def _merge_state(base: StateDesc, derived: StateDesc) -> StateDesc:
    return StateDesc(
        base.id,
        {**base.properties, **derived.properties},
        (*base.media, *derived.media),
        derived.pass_to_children if derived.flags & SPECIFIES_PASS_TO_CHILDREN else base.pass_to_children,
        base.flags | derived.flags,
    )


def _merge_children(base: Element, derived: Element, size: Size) -> tuple[Element, ...]:
    unmentioned = {child.id: child for child in base.children}
    pairs = [(unmentioned.pop(child.id, None), child) for child in derived.children]
    children = [
        merge(inherited, child) if inherited else child._replace(read_order=child.read_order + len(unmentioned))
        for inherited, child in pairs
    ]
    base_size = base.width, base.height
    if size == base_size:
        return (*unmentioned.values(), *children)
    return (*(_reanchored(child, base_size, size, derived.layers[0]) for child in unmentioned.values()), *children)


def _reanchored(element: Element, described_parent: Size, parent: Size, cause: ElementLayer) -> Element:
    x, y, width, height = rect = anchor(element.rect, element.edges, described_parent, parent)
    described = element.width, element.height
    children = tuple(_reanchored(child, described, (width, height), cause) for child in element.children)
    resized_by = element.resized_by if rect == element.rect else cause
    return element._replace(x=x, y=y, width=width, height=height, children=children, resized_by=resized_by)
