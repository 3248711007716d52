"""How much a server can make the game hold. Each limit is far above what play reaches."""

from typing import TypeVar

MAX_OBJECTS = 50_000
MAX_ENTRIES = 2_000  # In any other table: an object's properties, enchantments, friends, one container.

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def keep(table: dict[_Key, _Value], key: _Key, value: _Value) -> None:
    """Set an entry. When the table is full, its oldest entry makes way."""
    table[key] = value
    if len(table) > MAX_ENTRIES:
        del table[next(iter(table))]


def note(entries: list[_Value], value: _Value) -> None:
    """Add to a list, unless the value is there or the list is full."""
    if len(entries) < MAX_ENTRIES and value not in entries:
        entries.append(value)
