"""What a record uses, and what uses it. Candidates are searched as bytes, and decoded on a hit.

The layouts' code is imported only where the search cache cannot answer.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from importer.dat import DatFile, DatSet
from importer.errors import AcdreamError
from importer.records.registry import RECORD_TYPES, type_name, type_outside_cells
from importer.toolkit.lookup import OnProblem, Selection, Stored, holders
from importer.toolkit.reference_index import LayoutUsers, ReferenceIndex
from importer.toolkit.uses import WITH_SHORT_IDS, can_use, linked_cells, paths_to, used_ids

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
    index, layout_ids = ReferenceIndex(dats), set()
    in_layouts = None if target.file.kind == "cell" else index.layout_users(target.id)
    search = _indexed(dats, target, index, in_layouts, on_problem)
    for _, link in _users_of(dats, [target], on_problem, on_read, search):
        if link.type == "LayoutDesc":
            layout_ids.add(link.id)
        yield link
    if not layout_ids or target.type_name == "LayoutDesc":
        return
    if in_layouts:
        yield from _layout_links(in_layouts.inherited)
        return
    from importer.layout import Layouts
    from importer.toolkit.layout_links import all_elements, inherited_uses, with_heirs

    layouts = Layouts(dats)
    elements = all_elements(layouts, with_heirs(layouts, layout_ids), on_problem)
    yield from _layout_links(use[1:] for use in inherited_uses(layouts, elements, {target.id}))


def users_of(dats: DatSet, targets: list[Stored], on_problem: OnProblem) -> Iterator[tuple[Stored, Link]]:
    """Each direct use of any of `targets`, in one pass over the dats. The targets need not be in them."""
    return _users_of(dats, targets, on_problem, None, lambda selection: selection.records(dats, on_problem))


def _indexed(
    dats: DatSet, target: Stored, index: ReferenceIndex, in_layouts: LayoutUsers | None, on_problem: OnProblem
) -> _Search:
    """Narrows each type's records to those that may use `target`, in dats that have an index."""

    @cache
    def users_in(file: DatFile) -> tuple["array[int]", dict[int, list[str] | None]] | None:
        if target.file.kind == "cell" or not target.type or (users := index.possible_users(file, target.id)) is None:
            return None
        return array("I", users), users

    def search(selection: Selection) -> Iterator[Stored | Link]:
        name = selection.type.name if selection.type else ""
        if in_layouts and name == "LayoutDesc":
            yield from _layout_links(in_layouts.direct)
            return
        for file in selection.files(dats, on_problem):
            if (found := users_in(file)) is None:
                yield from selection._replace(dat=file.kind).records(dats, on_problem)
                continue
            ids, fields_by_user = found
            for user in selection.among(kind := file.kind, ids):
                if (fields := fields_by_user[user]) is None:
                    yield from holders(dats, user, kind, on_problem)
                    continue
                for field in fields:
                    yield Link(user, kind, name, field)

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
                # From the end, where an image's palette is.
                if len(needles) > _MOST_NEEDLES or any(data.rfind(needle) >= 0 for needle in needles):
                    yield stored, data
            except AcdreamError as error:
                on_problem(error)


def places_of(dats: DatSet, record: Any, wanted: set[int]) -> list[tuple[int, str]]:
    if type(record).__name__ == "LayoutDesc":
        from importer.layout import Layouts
        from importer.toolkit.layout_links import direct_uses

        return direct_uses(Layouts(dats), record, wanted)
    places = paths_to(record, wanted)
    # What is left was a key, as a ClothingTable's Setups are.
    return places + [(used, "as a key") for used in wanted.difference(dict(places))]


def _layout_links(places: Iterable[tuple[int, str]]) -> list[Link]:
    return [Link(layout_id, "local", "LayoutDesc", where) for layout_id, where in dict.fromkeys(places)]


def element_links(dats: DatSet, text: str, on_problem: OnProblem) -> list[Link]:
    """Where the element with this id or name is stored, and every element that derives from it, at any remove."""
    from importer.layout import Layouts
    from importer.toolkit.layout_links import all_elements, element_uses

    if not (dats.optional_file("local") and dats.optional_file("portal")):
        return []
    layouts = Layouts(dats)
    wanted = layouts.names.element_ids(text)
    if len(wanted) == 1 and (known := ReferenceIndex(dats).layout_users(*wanted)):
        return _layout_links(known.as_element)
    elements = all_elements(layouts, layouts.ids() if wanted else (), on_problem)
    return _layout_links(use[1:] for use in element_uses(layouts, elements, wanted))
