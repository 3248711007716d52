"""The base class of `Game`'s subsystems."""

from collections.abc import Callable
from typing import Any, TypeVar

from client.game.bus import Bus
from client.game.events import DatsChanged
from client.game.limits import MAX_ENTRIES
from importer.caching import clear_caches

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Method = TypeVar("_Method", bound=Callable[..., Any])


def handles(*kinds: type) -> Callable[[_Method], _Method]:
    """Marks a subsystem's method as the handler of these messages or events."""

    def mark(method: _Method) -> _Method:
        vars(method)["handled"] = kinds
        return method

    return mark


class Subsystem:
    def __init__(self, bus: Bus) -> None:
        self.bus = bus
        self.reset()
        bus.on(DatsChanged, lambda _: clear_caches(self))
        for name, method in vars(type(self)).items():
            for kind in getattr(method, "handled", ()):
                bus.on(kind, getattr(self, name))

    def reset(self) -> None:
        """Set the state that there is before any character enters the world."""

    def tick(self) -> None:
        """Check timers against `bus.now`."""

    def _set_entry(self, table: dict[_Key, _Value], key: _Key, value: _Value) -> None:
        """Set an entry of a table that the server can grow. When it is full, the oldest is dropped."""
        table[key] = value
        if len(table) > MAX_ENTRIES:
            del table[next(iter(table))]
            self.bus.report_limit(MAX_ENTRIES, f"entries in a table of {type(self).__name__}")

    def _add_entry(self, entries: list[_Value], value: _Value) -> None:
        """Add to a list that the server can grow, unless the value is there or the list is full."""
        if value in entries:
            return
        if len(entries) < MAX_ENTRIES:
            entries.append(value)
        else:
            self.bus.report_limit(MAX_ENTRIES, f"entries in a list of {type(self).__name__}")
