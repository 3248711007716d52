"""Which records of a large dat may use an id. It may name too many, as callers decode them, but never too few."""

from array import array
from collections import defaultdict

from importer.dat import DatFile
from importer.toolkit.disk_cache import CacheEntry
from importer.toolkit.index_format import ENVIRONMENT, FIRST_STATIC, FIRST_SURFACE, UNKNOWN, UNREAD


def possible_users(file: DatFile, used: int) -> dict[int, list[str] | None] | None:
    """By ascending id, the fields that name `used`, or None where only decoding can tell. None without an index."""
    if (entry := CacheEntry.of("references", [file])) is None:
        return None
    names = str(used & 0xFF), UNREAD
    if (parts := entry.read(*names)) is None:
        from importer.toolkit.index_builder import build_index

        if (built := build_index(file.base)) is None:
            return None
        entry.write(built)
        parts = [built[name] for name in names]
    places = _places(parts[0], used)
    users = {user: None if UNKNOWN in found else [*map(_field, sorted(found))] for user, found in places.items()}
    return dict(sorted((users | dict.fromkeys([*array("I", parts[1]), *file.overlaid_ids()])).items()))


def _places(part: bytes, used: int) -> dict[int, list[int]]:
    places, words, needle = defaultdict(list), array("I", part), (used >> 8).to_bytes(3, "little")
    at = -1
    while (at := part.find(needle, at + 1)) >= 0:
        if at % 8 == 1:
            places[words[at // 4 + 1]].append(part[at - 1])
    return places


def _field(place: int) -> str:
    if place >= FIRST_STATIC:
        return f"statics[{place - FIRST_STATIC}].model_id"
    return "environment_id" if place == ENVIRONMENT else f"surface_ids[{place - FIRST_SURFACE}]"
