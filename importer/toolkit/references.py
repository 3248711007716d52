"""What a record uses, and what uses it. Candidates are searched as bytes, and decoded on a hit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from importer.dat import DatFile, DatSet
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.layout import Element, Layout, Layouts
from importer.records.layout import ElementDesc, LayoutDesc
from importer.records.registry import RECORD_TYPES, RecordType, type_name, type_of, type_outside_cells
from importer.toolkit.lookup import Selection, Stored, holders
from importer.toolkit.plain import leaves, to_plain
from importer.toolkit.reference_index import possible_users
from importer.toolkit.uses import WITH_SHORT_IDS, can_use, linked_cells, used_ids, without_bulk

OnProblem = Callable[[AcdreamError], None]
OnRead = Callable[[], None]
"""Called before each record that a search reads. It may raise, to end the search."""

_MOST_NEEDLES = 200  # With more, decoding a record is quicker than searching it.


class Link(NamedTuple):
    """The record at the other end of a reference."""

    id: int
    dat: str
    type: str
    where: str
    """The field, or the element and state, in whichever of the two records does the using."""
    exists: bool = True


_Search = Callable[[Selection], Iterator[Stored | Link]]
"""Gives the records that are worth reading, or links to the only target if they are known without that."""


def uses(dats: DatSet, stored: Stored) -> list[Link]:
    record = stored.decode(dats)
    if record is None:
        return []
    links = []
    for used, where in places_of(dats, record, set(used_ids(record))):
        used_type = type_outside_cells(used)
        kind = used_type.dat if used_type else "portal"
        holder = dats.holder(used) if dats.optional_file(kind) else None
        links.append(Link(used, holder.kind if holder else kind, type_name(kind, used), where, holder is not None))
    for cell in linked_cells(record):
        links.append(Link(cell, "cell", type_name("cell", cell), "leads to", cell in stored.file))
    return sorted(links, key=lambda link: link.id)


def used_by(dats: DatSet, target: Stored, on_problem: OnProblem) -> list[Link]:
    """Records that cannot be read go to `on_problem`, and the search carries on."""
    return list(iter_used_by(dats, target, on_problem))


def iter_used_by(dats: DatSet, target: Stored, on_problem: OnProblem, on_read: OnRead | None = None) -> Iterator[Link]:
    """`used_by`, a link at a time."""
    layout_ids = set()
    for _, link in _users_of(dats, [target], on_problem, on_read, _indexed(dats, target, on_problem)):
        if link.type == "LayoutDesc":
            layout_ids.add(link.id)
        yield link
    if layout_ids and target.type_name != "LayoutDesc":
        yield from _inherited_uses(Layouts(dats), target.id, layout_ids, on_problem)


def users_of(dats: DatSet, targets: list[Stored], on_problem: OnProblem) -> Iterator[tuple[Stored, Link]]:
    """Each direct use of any of `targets`, in one pass over the dats. The targets need not be in them."""
    return _users_of(dats, targets, on_problem, None, lambda selection: selection.records(dats, on_problem))


def _indexed(dats: DatSet, target: Stored, on_problem: OnProblem) -> _Search:
    """Narrows each type's records to those that may use `target`, in dats that have an index."""

    @cache
    def users_by_type(file: DatFile) -> dict[RecordType | None, list[tuple[int, list[str] | None]]] | None:
        if target.file.kind == "cell" or not target.type or (users := possible_users(file, target.id)) is None:
            return None
        by_type = defaultdict(list)
        for user in users.items():
            by_type[type_of(file.kind, user[0])].append(user)
        return by_type

    def search(selection: Selection) -> Iterator[Stored | Link]:
        for file in selection.files(dats, on_problem):
            if (users := users_by_type(file)) is None:
                yield from selection._replace(dat=file.kind).records(dats, on_problem)
                continue
            for user, fields in users.get(selection.type, ()):
                if fields:
                    yield from (Link(user, file.kind, "EnvCell", field) for field in fields)
                else:
                    yield from holders(dats, user, file.kind, on_problem)

    return search


def _users_of(
    dats: DatSet, targets: list[Stored], on_problem: OnProblem, on_read: OnRead | None, search: _Search
) -> Iterator[tuple[Stored, Link]]:
    cells = {target.id: target for target in targets if target.file.kind == "cell"}
    others = {target.id: target for target in targets if target.file.kind != "cell"}
    for candidate in _candidates(dats, targets, on_problem, on_read, search):
        if isinstance(candidate, Link):
            yield targets[0], candidate
            continue
        stored, data = candidate
        try:
            if (record := stored.decode(dats, data)) is None:
                continue
            places = [(cells[cell], "leads to") for cell in linked_cells(record) if cell in cells]
            if wanted := others.keys() & used_ids(record):
                places += [(others[used], where) for used, where in places_of(dats, record, wanted)]
        except AcdreamError as error:
            on_problem(error)
            continue
        yield from ((target, Link(stored.id, stored.file.kind, stored.type_name, where)) for target, where in places)


def _candidates(
    dats: DatSet, targets: list[Stored], on_problem: OnProblem, on_read: OnRead | None, search: _Search
) -> Iterator[tuple[Stored, bytes] | Link]:
    searches: defaultdict[Selection, set[bytes]] = defaultdict(set)
    for target in targets:
        if target.file.kind == "cell":
            searches[Selection("cell", None, target.id & 0xFFFF0000, target.id | 0xFFFF)].add(b"")
            continue
        is_model = target.type_name == "GfxObj"  # Of the ids in hooks, only these are short.
        for user in RECORD_TYPES:
            if can_use(user, target.type_name):
                halved = user.name in WITH_SHORT_IDS and (user.name in ("EnvCell", "CharGen") or is_model)
                searches[Selection(None, user)].add(target.id.to_bytes(4, "little")[: 2 if halved else 4])
    for selection, needles in searches.items():
        try:
            if selection.type and not dats.optional_file(selection.type.dat):
                continue
        except AcdreamError as error:
            on_problem(error)
            continue
        for stored in search(selection):
            if isinstance(stored, Link):
                yield stored
                continue
            if on_read:
                on_read()
            try:
                data = stored.read()
                if len(needles) > _MOST_NEEDLES or any(map(data.__contains__, needles)):
                    yield stored, data
            except AcdreamError as error:
                on_problem(error)


def places_of(dats: DatSet, record: object, wanted: set[int]) -> list[tuple[int, str]]:
    if isinstance(record, LayoutDesc):
        layouts = Layouts(dats)
        places = []
        for element in record.walk():
            if element.base_layout in wanted:
                base = _element_label(layouts, element.base_element)
                places.append((element.base_layout, f"{_element_label(layouts, element.id)} derives from {base}"))
            for state_id, state in (0, element.base_state), *element.states.items():
                for used in wanted.intersection(used_ids(state)):
                    places.append((used, _state_label(layouts, element.id, state_id)))
        return list(dict.fromkeys(places))
    labels = {format_id(used): used for used in wanted}
    plain = to_plain(without_bulk(record, wanted))
    places = [(labels[label], path) for path, label in leaves(plain, only=labels) if path != "id"]
    # What is left was a key, as a ClothingTable's Setups are.
    return places + [(used, "as a key") for used in wanted.difference(dict(places))]


def _element_label(layouts: Layouts, element_id: int) -> str:
    return f"element {format_id(element_id)} {layouts.names.element(element_id) or ''}".rstrip()


def _state_label(layouts: Layouts, element_id: int, state_id: int) -> str:
    return f"{_element_label(layouts, element_id)}, state {layouts.names.state_label(state_id)}"


def _with_heirs(layouts: Layouts, bases: set[int]) -> list[int]:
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


def _all_elements(
    layouts: Layouts, layout_ids: Iterable[int], on_problem: OnProblem
) -> Iterator[tuple[Layout, Element]]:
    for layout_id in layout_ids:
        try:
            layout = layouts.resolve(layout_id)
        except AcdreamError as error:
            on_problem(error)
            continue
        for _, element in layout.walk():
            yield layout, element


def _inherited_uses(layouts: Layouts, target: int, direct_users: set[int], on_problem: OnProblem) -> list[Link]:
    """Elements that draw or use `target` only because a base does."""
    links: dict[Link, None] = {}
    # Bases are shared by thousands of elements. Keeping each one here stops its id() from being reused.
    verdicts: dict[int, tuple[ElementDesc, bool]] = {}

    def names_target(stored: ElementDesc) -> bool:
        if id(stored) not in verdicts:
            verdicts[id(stored)] = stored, target in used_ids([stored.base_state, *stored.states.values()])
        return verdicts[id(stored)][1]

    for layout, element in _all_elements(layouts, _with_heirs(layouts, direct_users), on_problem):
        source = next((layer for layer in element.layers if names_target(layer.stored)), None)
        if source is None or (source is element.layers[0] and source.layout == layout.id):
            continue
        for state_id, state in element.all_states():
            if target in used_ids(state):
                where = f"{_state_label(layouts, element.id, state_id)}, inherited from {format_id(source.layout)}"
                links[Link(layout.id, "local", "LayoutDesc", where)] = None
    return list(links)


def element_links(dats: DatSet, text: str, on_problem: OnProblem) -> list[Link]:
    """Where the element with this id or name is stored, and every element that derives from it, at any remove."""
    if not (dats.optional_file("local") and dats.optional_file("portal")):
        return []
    layouts = Layouts(dats)
    wanted = layouts.names.element_ids(text)
    links: dict[Link, None] = {}
    for layout, element in _all_elements(layouts, layouts.ids() if wanted else (), on_problem):
        if element.layers[0].layout != layout.id:
            continue
        if element.id in wanted:
            links[Link(layout.id, "local", "LayoutDesc", f"stores {_element_label(layouts, element.id)}")] = None
        for layer in element.layers:
            if layer.stored.type == 0 and layer.stored.base_element in wanted:
                base = f"{format_id(layer.stored.base_element)} of {format_id(layer.stored.base_layout)}"
                route = "" if layer is element.layers[0] else f", through {format_id(layer.stored.id)}"
                where = f"{_element_label(layouts, element.id)} derives from {base}{route}"
                links[Link(layout.id, "local", "LayoutDesc", where)] = None
    return list(links)
