"""Presses and releases in, actions out."""

from collections.abc import Iterable

from client.input.actions import InputAction
from client.input.bindings import Bindings, Chord

DOUBLE_CLICK_SECONDS = 0.5


class ClickCounter:
    """A second press of one button in time is a double-click; a third starts afresh, as does another button."""

    def __init__(self) -> None:
        self._first: tuple[str, float] | None = None

    def press(self, button: str, now: float) -> int:
        if self._first and self._first[0] == button and now - self._first[1] <= DOUBLE_CLICK_SECONDS:
            self._first = None
            return 2
        self._first = button, now
        return 1

    def forget(self) -> None:
        self._first = None


class InputRouter:
    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self._down: dict[str, InputAction | None] = {}

    @property
    def held(self) -> set[str]:
        """The held actions whose buttons are down."""
        return {action.name for action in self._down.values() if action and action.held}

    @property
    def down(self) -> set[str]:
        """The actions of either kind whose buttons are down."""
        return {action.name for action in self._down.values() if action}

    def press(self, button: str, modifiers: Iterable[str] = (), clicks: int = 1) -> str | None:
        """The one-shot action that this press sets off, if any. A key's auto-repeat sets off nothing."""
        if button in self._down:
            return None
        action = self._bindings.action_for(Chord.of(button, modifiers, double=clicks == 2))
        self._down[button] = action
        return action.name if action and not action.held else None

    def release(self, button: str) -> None:
        self._down.pop(button, None)

    def release_all(self) -> None:
        """For when releases will not arrive: the window lost focus, or the player began to type."""
        self._down.clear()
