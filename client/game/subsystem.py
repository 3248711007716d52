"""What the topics of `Game` have in common."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from client.game.game import Game

_Method = TypeVar("_Method", bound=Callable[..., Any])


def handles(*kinds: type) -> Callable[[_Method], _Method]:
    """Marks a part's method as the handler of these messages or events."""

    def mark(method: _Method) -> _Method:
        vars(method)["handled"] = kinds
        return method

    return mark


class Subsystem:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.reset()
        for name, method in vars(type(self)).items():
            for kind in getattr(method, "handled", ()):
                game.on(kind, getattr(self, name))

    def reset(self) -> None:
        """Set the state that there is before any character enters the world."""

    def tick(self) -> None:
        """Act on the passing of time."""
