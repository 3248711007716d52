"""The base class of `Game`'s subsystems."""

from collections.abc import Callable
from typing import Any, TypeVar

from client.game.bus import Bus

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
        for name, method in vars(type(self)).items():
            for kind in getattr(method, "handled", ()):
                bus.on(kind, getattr(self, name))

    def reset(self) -> None:
        """Set the state that there is before any character enters the world."""

    def tick(self) -> None:
        """Check timers against `bus.now`."""
