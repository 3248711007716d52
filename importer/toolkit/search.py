"""Searching the names and strings of a dat set."""

import marshal
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.ids import parse_id
from importer.records.registry import TYPES_BY_NAME
from importer.records.strings import string_key
from importer.toolkit.disk_cache import CacheEntry
from importer.toolkit.lookup import OnProblem, Selection

KINDS = "component", "contract", "element", "enum", "layout", "property", "record", "skill", "spell", "state", "string"


class Match(NamedTuple):
    kind: str
    """`element`, `layout`, `string`, `spell` and so on."""
    id: int
    """Of what matched: an element's id, a string's key, a spell's number."""
    text: str
    record: int
    """The record that holds the text."""
    layouts: tuple[int, ...] = ()
    """For an element, the layouts that store it."""


# Kind, id, the text to show, and any other text that counts as a match.
Texts = Iterator[tuple[str, int, str, str]]
_Text = tuple[int, str, int, str, str]  # The same, after the id of its record.
_Homes = dict[int, tuple[int, ...]]


def _enum_names(mapper: Any) -> Texts:
    from importer.layout.names import ELEMENT_NAMES_ID, STATE_NAMES_ID

    kind = {ELEMENT_NAMES_ID: "element", STATE_NAMES_ID: "state"}.get(mapper.id, "enum")
    return ((kind, value, name, "") for value, name in mapper.names.items())


def _record_names(mapper: Any) -> Texts:
    return (("layout" if i >> 24 == 0x21 else "record", i, name, "") for i, name in mapper.names_by_file().items())


def _described(kind: str, items: dict[int, Any]) -> Texts:
    return ((kind, number, item.name, getattr(item, "description", "")) for number, item in items.items())


_SOURCES: dict[str, Callable[[Any], Texts]] = {
    "DidMapper": _record_names,
    "EnumMapper": _enum_names,
    "MasterProperty": lambda master: (("property", key, name, "") for key, name in master.names.items()),
    "StringTable": lambda table: (("string", key, entry.text(), "") for key, entry in table.entries.items()),
    "LanguageString": lambda string: iter([("string", string.id, string.text, "")]),
    "SpellTable": lambda table: _described("spell", table.spells),
    "SpellComponentTable": lambda table: _described("component", table.components),
    "SkillTable": lambda table: _described("skill", table.skills),
    "ContractTable": lambda table: _described("contract", table.contracts),
}


def find(dats: DatSet, text: str, on_problem: OnProblem) -> list[Match]:
    """Everything whose name or description contains `text`, in any letter case, or whose id it is.

    The dats keep only a hash of each string's name, so a whole name such as `ID_Ellipsis` finds its string too.
    """
    Selection().files(dats, lambda _: None)  # refuses a folder with no dats at all
    wanted, key = text.casefold(), string_key(text)
    wanted_id = parse_id(text) if len(text) >= 8 else None  # a shorter run of hex digits is likelier a word
    texts, homes = _searchable(dats, on_problem)
    matches = [
        Match(kind, item_id, shown, record_id)
        for record_id, kind, item_id, shown, other in texts
        if wanted in shown.casefold()
        or wanted in other.casefold()
        or item_id == wanted_id
        or (kind == "string" and item_id == key)
    ]
    if any(match.kind == "element" for match in matches):
        layouts = homes()
        matches = [m._replace(layouts=layouts.get(m.id, ())) if m.kind == "element" else m for m in matches]
    return sorted(matches, key=lambda match: (match.kind, match.id))


def _searchable(dats: DatSet, on_problem: OnProblem) -> tuple[list[_Text], Callable[[], _Homes]]:
    """Every text, and a function that gives each element's layouts; from the cache if the dats have one."""
    if (entry := CacheEntry.of_types("texts", dats, [*_SOURCES, "LayoutDesc"])) is None:
        return _texts(dats, on_problem), partial(_homes, dats, on_problem)
    if parts := entry.read("texts", "homes"):
        return marshal.loads(parts[0]), partial(marshal.loads, parts[1])
    problems: list[AcdreamError] = []
    texts, homes = _texts(dats, problems.append), _homes(dats, problems.append)
    if problems:  # They must be reported every time, so nothing is kept.
        return _texts(dats, on_problem), partial(_homes, dats, on_problem)
    entry.write({"texts": marshal.dumps(texts), "homes": marshal.dumps(homes)})
    return texts, lambda: homes


def _texts(dats: DatSet, on_problem: OnProblem) -> list[_Text]:
    return [
        (record_id, *text)
        for source, texts in _SOURCES.items()
        for record_id, record in _records(dats, source, on_problem)
        for text in texts(record)
    ]


def _homes(dats: DatSet, on_problem: OnProblem) -> _Homes:
    homes: defaultdict[int, dict[int, None]] = defaultdict(dict)
    for layout_id, layout in _records(dats, "LayoutDesc", on_problem):
        for element in layout.walk():
            homes[element.id][layout_id] = None
    return {element_id: tuple(layouts) for element_id, layouts in homes.items()}


def _records(dats: DatSet, source: str, on_problem: OnProblem) -> Iterator[tuple[int, Any]]:
    try:
        records = list(Selection(None, TYPES_BY_NAME[source]).records(dats, on_problem))
    except AcdreamError as error:
        on_problem(error)
        return
    for stored in records:
        try:
            yield stored.id, stored.decode(dats)
        except AcdreamError as error:
            on_problem(error)
