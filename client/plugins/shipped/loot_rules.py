"""The loot filter's rules file. The first rule that matches an item decides; an item that none matches is left."""

import tomllib
from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from client.plugins.api import GameObject, messages

STARTER = """\
# The first rule that matches an item decides. An item that no rule matches is left.
# The conditions are listed in acdream's docs/plugins.md.
version = 1

[[rule]]
type = ["money", "key", "promissory_note"]

[[rule]]
min_value_per_burden = 20

# [[rule]]
# type = "armor"
# appraisal = "*Legendary*"
"""


class RulesError(Exception):
    pass


def _matches_any(patterns: list[str], texts: list[str]) -> bool:
    return any(fnmatchcase(text.casefold(), pattern.casefold()) for pattern in patterns for text in texts)


_TEXT_CONDITIONS: dict[str, Callable[[GameObject, list[str]], bool]] = {
    "name": lambda item, patterns: _matches_any(patterns, [item.name, item.desc.name]),
    "material": lambda item, patterns: _matches_any(patterns, [item.materials.get(item.desc.material or 0, "")]),
    "type": lambda item, names: any(item.is_type(messages.ItemType[name.upper()]) for name in names),
}
_NUMBER_CONDITIONS: dict[str, Callable[[GameObject, float], bool]] = {
    "min_value": lambda item, least: (item.desc.value or 0) >= least,
    "max_burden": lambda item, most: (item.desc.burden or 0) <= most,
    "min_workmanship": lambda item, least: (item.desc.workmanship or 0) >= least,
    "min_value_per_burden": lambda item, least: (item.desc.value or 0) >= least * max(item.desc.burden or 0, 1),
}
_CONDITIONS: dict[str, Callable[[GameObject, Any], bool]] = {**_TEXT_CONDITIONS, **_NUMBER_CONDITIONS}


class LootRule(NamedTuple):
    number: int
    takes: bool
    conditions: dict[str, Any]
    appraisal: list[str]

    def matches(self, item: GameObject, appraise: Callable[[], list[str]]) -> bool:
        """`appraise` asks the server, so it is called last."""
        if not all(_CONDITIONS[key](item, value) for key, value in self.conditions.items()):
            return False
        return not self.appraisal or _matches_any(self.appraisal, appraise())


def read_rules(path: Path) -> list[LootRule]:
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise RulesError(f"{path} cannot be read: {error}") from None
    version, tables = document.pop("version", 1), document.pop("rule", [])
    if isinstance(version, str):
        raise RulesError(f"{path} has the text {version!r} as its format version, where the number 1 belongs")
    if version != 1:
        raise RulesError(f"{path} is for a newer acdream")
    if document or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise RulesError(f"{path}: each rule must be under a [[rule]] line")
    return [_parse_rule(number, table, f"{path}, rule {number}") for number, table in enumerate(tables, 1)]


def _parse_rule(number: int, table: dict[str, Any], where: str) -> LootRule:
    if (action := table.pop("action", "take")) not in ("take", "leave"):
        raise RulesError(f'{where}: action must be "take" or "leave"')
    for key, value in table.items():
        if key in _NUMBER_CONDITIONS:
            if type(value) not in (int, float):
                raise RulesError(f"{where}: {key} must be a number")
        elif key in _TEXT_CONDITIONS or key == "appraisal":
            table[key] = texts = value if isinstance(value, list) else [value]
            if not texts or not all(isinstance(text, str) for text in texts):
                raise RulesError(f"{where}: {key} must be text in quotes, or a list of such")
        else:
            raise RulesError(f"{where}: {key} is not one of action, appraisal, {', '.join(_CONDITIONS)}")
    for name in table.get("type", ()):
        if name.upper() not in messages.ItemType.__members__:
            raise RulesError(f"{where}: type {name} is not one of {', '.join(messages.ItemType.__members__).lower()}")
    appraisal = table.pop("appraisal", [])
    return LootRule(number, action == "take", table, appraisal)
