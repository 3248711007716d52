"""mod.json: what a mod says beyond its records' files. It is optional."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple, TypeVar

from importer.dat.header import DAT_KINDS, IDENTITY_FIELDS
from importer.format_version import version_fault
from importer.ids import parse_id
from importer.mods.errors import ModError
from importer.mods.json_files import read_json

MANIFEST_NAME = "mod.json"
MANIFEST_VERSION = 1
ENTRY_FIELD_BITS = {"flags": 16, "version": 16, "date": 32, "iteration": 32}
_KEY_TYPES = {"$schema": str, "version": int, "name": str, "description": str, "remove": list, "ignore": list}
_KEY_TYPES["unchecked"] = list
_KEY_TYPES |= dict.fromkeys(("formats", "palettes", "entries", "headers", "dats"), dict)
_TYPE_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}

Key = tuple[str | None, int]
"""A record: the dat, if one was named as in `cell/A9B40100`, and the id."""
T = TypeVar("T")


class Manifest(NamedTuple):
    name: str = ""
    remove: frozenset[Key] = frozenset()
    ignore: tuple[str, ...] = ()
    formats: Mapping[Key, str] = {}
    """The pixel format of a PNG."""
    palettes: Mapping[Key, int] = {}
    """The palette of a PNG whose format is indexed."""
    entries: Mapping[Key, Mapping[str, int]] = {}
    headers: Mapping[str, Mapping[str, Any]] = {}
    unchecked: frozenset[Key] = frozenset()
    """Records that `pack` writes despite their faults."""
    dats: Mapping[str, str | None] = {}
    """By kind, the name of a whole dat that the mod brings, or None to go without one."""


def find_manifest(folder: Path) -> Path | None:
    names = sorted(name for name in os.listdir(folder) if name.lower() == MANIFEST_NAME)  # noqa: PTH208
    if len(names) > 1:
        raise ModError(folder, f"it has two manifests, {names[0]} and {names[1]}")
    return folder / names[0] if names else None


def read_manifest(path: Path) -> Manifest:
    document = read_json(path)
    if fault := version_fault(version := document.get("version", MANIFEST_VERSION), MANIFEST_VERSION):
        advice = "Upgrade acdream" if type(version) is int and version > 1 else "It is the format's, not the mod's"
        raise ModError(path, f"it {fault}. {advice}")
    for key, value in document.items():
        if key not in _KEY_TYPES:
            raise ModError(path, f"there is no key {key!r}. The keys are {', '.join(list(_KEY_TYPES)[1:])}")
        if not isinstance(value, _KEY_TYPES[key]):
            raise ModError(path, f"{key} should be {_TYPE_NAMES[_KEY_TYPES[key]]}")

    def section(name: str, parse: Callable[..., T]) -> list[T]:
        items = document.get(name, ())
        try:
            return [parse(item, items[item]) if isinstance(items, dict) else parse(item) for item in items]
        except ValueError as error:
            raise ModError(path, f"{name}: {error}") from None

    return Manifest(
        document.get("name", ""),
        frozenset(section("remove", _key)),
        tuple(section("ignore", str)),
        dict(section("formats", lambda key, name: (_key(key), _pixel_format(name)))),
        dict(section("palettes", lambda key, palette: (_key(key), _key(palette)[1]))),
        dict(section("entries", lambda key, fields: (_key(key, needs_dat=True), _fields(fields, ENTRY_FIELD_BITS)))),
        dict(section("headers", lambda dat, fields: (_dat(dat), _fields(fields, dict.fromkeys(IDENTITY_FIELDS, 32))))),
        frozenset(section("unchecked", _key)),
        dict(section("dats", lambda dat, name: (_dat(dat), _file_name(name)))),
    )


def _dat(name: str) -> str:
    if name.lower() not in DAT_KINDS:
        raise ValueError(f"there is no dat called {name!r}. The dats are {', '.join(DAT_KINDS)}")
    return name.lower()


def _key(text: object, *, needs_dat: bool = False) -> Key:
    dat, _, digits = text.rpartition("/") if isinstance(text, str) else ("", "", "")
    if (record_id := parse_id(digits)) is None or (needs_dat and not dat):
        examples = '"portal/0x06001234"' if needs_dat else '"0x06001234" or "cell/0xA9B40100"'
        raise ValueError(f"{text!r} is not an id such as {examples}")
    return _dat(dat) if dat else None, record_id


def _file_name(name: object) -> str | None:
    if name is None or (isinstance(name, str) and name == PureWindowsPath(name).name and name.isprintable()):
        return name
    raise ValueError(f"{name!r} should be the name of a file beside {MANIFEST_NAME}, or null")


def _pixel_format(name: object) -> str:
    from importer.records.image import PixelFormat

    if str(name).upper() not in PixelFormat.__members__:
        raise ValueError(f"there is no pixel format {name!r}. The formats are {', '.join(PixelFormat.__members__)}")
    return str(name).upper()


def _fields(given: object, bits: Mapping[str, int]) -> dict[str, Any]:
    if not isinstance(given, dict) or not given.keys() <= bits.keys():
        raise ValueError(f"{given!r} should be an object with some of {', '.join(bits)}")
    fields = dict(given)
    for name, value in given.items():
        if name == "major_version":
            fields[name] = bytes.fromhex(str(value))
            if len(fields[name]) != 16:
                raise ValueError("major_version should be 32 hex digits")
        elif type(value) is not int or not 0 <= value < 1 << bits[name]:
            raise ValueError(f"{name} should be a number from 0 to {(1 << bits[name]) - 1}, not {value!r}")
    return fields
