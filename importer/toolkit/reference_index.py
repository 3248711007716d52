"""What the search cache knows of references. The first question builds all of it, so that no later one waits."""

import marshal
from array import array
from collections.abc import Mapping
from typing import NamedTuple

from importer.dat import DatFile, DatSet
from importer.toolkit.disk_cache import CacheEntry
from importer.toolkit.index_format import FIELDS, LAYOUT_PARTS, UNKNOWN, UNREAD
from importer.toolkit.lookup import Selection

_Parts = Mapping[str, bytes]
# The layouts' index is made from these.
_LAYOUT_SOURCES = "LayoutDesc", "MasterProperty", "EnumMapper"


class LayoutUsers(NamedTuple):
    """Layouts' ids, each with a place in that layout."""

    direct: list[tuple[int, str]]
    inherited: list[tuple[int, str]]
    as_element: list[tuple[int, str]]


class ReferenceIndex:
    def __init__(self, dats: DatSet) -> None:
        self._dats = dats
        self._built: dict[DatFile | None, _Parts | None] = {}

    def possible_users(self, file: DatFile, used: int) -> dict[int, list[str] | None] | None:
        """By ascending id, the fields that name `used`, or None where only decoding can tell. None without an index.

        It may name too many records, as callers decode them, but never too few.
        """
        if (parts := self._read(file, str(used & 0xFF), UNREAD)) is None:
            return None
        users: dict[int, list[str] | None] = {}
        for user, place in _rows(parts[0], used):
            if place == UNKNOWN:
                users[user] = None
            elif user not in users:
                users[user] = [FIELDS[place]]
            elif fields := users[user]:
                fields.append(FIELDS[place])
        if others := [*array("I", parts[1]), *file.overlaid_ids()]:
            return dict(sorted((users | dict.fromkeys(others)).items()))
        return users

    def layout_users(self, used: int) -> LayoutUsers | None:
        """Of a record or an element. None without an index."""
        # The parts are empty if a layout is damaged, which only a search can report.
        if not (parts := self._read(None, str(used % LAYOUT_PARTS))) or not parts[0]:
            return None
        return LayoutUsers(*marshal.loads(parts[0]).get(used, ([], [], [])))

    def _entry(self, file: DatFile | None) -> CacheEntry | None:
        """Of a dat, or with None, of the layouts."""
        return (
            CacheEntry.of("references", [file]) if file else CacheEntry.of_types("layouts", self._dats, _LAYOUT_SOURCES)
        )

    def _read(self, file: DatFile | None, *names: str) -> list[bytes] | None:
        if (entry := self._entry(file)) is None:
            return None
        if file not in self._built:
            if (parts := entry.read(*names)) is not None:
                return parts
            self._build(file, entry)
            for other in *Selection().files(self._dats, lambda _: None), None:
                if other not in self._built and (entry := self._entry(other)) and entry.read() is None:
                    self._build(other, entry)
        return None if (built := self._built[file]) is None else [built[name] for name in names]

    def _build(self, file: DatFile | None, entry: CacheEntry) -> None:
        from importer.toolkit.index_builder import build_index, build_layout_index

        self._built[file] = parts = build_index(file.base) if file else build_layout_index(self._dats)
        if parts is not None:
            entry.write(parts)


def _rows(part: bytes, used: int) -> list[tuple[int, int]]:
    """The users and places, ascending."""
    rows, words, needle = [], array("I", part), (used >> 8).to_bytes(3, "little")
    at = -1
    while (at := part.find(needle, at + 1)) >= 0:
        if at % 8 == 1:
            rows.append((words[at // 4 + 1], part[at - 1]))
    return sorted(rows)
