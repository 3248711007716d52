"""The base of every script command: waiting while the game runs, and finding objects by name."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

from client.game.events import Notice
from client.game.login import Phase
from client.game.objects import GameObject
from client.net import messages as m
from client.scripting.session_pump import SessionPump
from client.session import Session
from importer.errors import AcdreamError
from importer.ids import format_id

TIMEOUT = 30.0  # Seconds. The server allows 15 for walking to something.
_BUSY_LIMIT, _BUSY_PAUSE = 5.0, 0.7

Target = GameObject | int | str
"""An object, its guid or its name."""

_T = TypeVar("_T")


class ScriptError(AcdreamError):
    """A step of a script did not work."""


class Refused(ScriptError):
    """The server said no, or the client could tell that it would."""


class Busy(Refused):
    """The character is still doing something else."""


class TimedOut(ScriptError):
    """What was waited for did not happen."""


class Disconnected(ScriptError):
    """The connection failed or ended."""


class Driver:
    """`pump` runs one round of the main loop, with or without a window, and may sleep for a frame."""

    def __init__(self, session: Session, pump: Callable[[], object] | None = None) -> None:
        self.session = session
        self.game = session.game
        self.world = session.world
        self._pump = SessionPump(session, pump or session.pump)

    def wait(self, seconds: float) -> None:
        """Let the game run. Use this and not `time.sleep`, which would starve the connection."""
        end = self.session.now() + seconds
        self.wait_for(lambda: self.session.now() >= end, timeout=math.inf)

    def wait_for(self, condition: Callable[[], _T | None], what: str = "a condition", timeout: float = TIMEOUT) -> _T:
        """Let the game run until `condition()` is true, and return its value."""
        deadline = self.session.now() + timeout
        while not (result := condition()):
            if self.game.login.phase is Phase.FAILED:
                raise Disconnected(self.game.login.problem)
            if self.session.now() > deadline:
                raise TimedOut(f"Waited {timeout:g} seconds for {what}.")
            self._pump()
        return result

    def wait_for_event(self, kind: type[_T], timeout: float = TIMEOUT) -> _T:
        """The next game event or server message of a class."""
        with self.listening(kind) as heard:
            event: _T = self.wait_for(lambda: heard, kind.__name__, timeout)[0]
            return event

    @contextmanager
    def listening(self, *kinds: type) -> Iterator[list[Any]]:
        """A list that collects the events and messages of these classes while the block runs."""
        heard: list[Any] = []
        with ExitStack() as stack:
            for kind in kinds:
                stack.callback(self.game.on(kind, heard.append))
            yield heard

    def find(self, target: Target, timeout: float = 5.0) -> GameObject:
        """The object meant. Of several with one name, the player's own comes first, then the nearest."""
        if isinstance(target, GameObject):
            return target
        if isinstance(target, int):
            return self.wait_for(lambda: self.game.objects.get(target), f"object {format_id(target)}", timeout)
        return self._nearest(target, lambda _: True, f"something named {target}", timeout)

    def _find_own(self, target: Target) -> GameObject:
        if not isinstance(target, str):
            return self.find(target)
        return self._nearest(target, self.game.inventory.owns, f"a {target} in the player's packs")

    def _find_other(self, target: Target) -> GameObject:
        if not isinstance(target, str):
            return self.find(target)
        return self._nearest(target, lambda guid: not self.game.inventory.owns(guid), f"a {target} nearby")

    def _nearest(self, name: str, suits: Callable[[int], bool], what: str, timeout: float = 5.0) -> GameObject:
        inventory = self.game.inventory

        def remoteness(weenie: GameObject) -> tuple[bool, bool, float]:
            distance = self.world.distance_to(weenie.guid) if weenie.physics.position else None
            at_hand = inventory.place_of(weenie.guid).container == inventory.opened
            return not inventory.owns(weenie.guid), not at_hand, math.inf if distance is None else distance

        def candidates() -> list[GameObject]:
            return [weenie for weenie in self.game.objects.named(name) if suits(weenie.guid)]

        return min(self.wait_for(candidates, what, timeout), key=remoteness)

    def _require_world(self) -> None:
        """The server ignores game actions at the character list."""
        login = self.game.login
        if login.phase is Phase.FAILED:
            raise Disconnected(login.problem)
        if login.phase is not Phase.IN_WORLD:
            raise Refused("No character is in the world. Call bot.enter(name) first.")

    def _synchronize(self) -> None:
        """Wait until the server has handled all that was sent, and its immediate replies have been applied.

        A server handles game actions in order, so the reply to a ping comes after the replies to earlier actions.
        """
        game, login = self.game, self.game.login
        if login.phase is Phase.IN_WORLD:
            game.send(m.PingRequest())
            self.wait_for(lambda: not game.unanswered_pings and login.phase is not Phase.FAILED, "the server's reply")
        if login.phase is Phase.LOGGING_OFF:
            self.wait_for(lambda: login.phase is Phase.CHARACTERS, "the character list")
        elif login.phase is Phase.IN_WORLD:
            self.wait_for(lambda: self.world.ready, "the end of a teleport")

    def _attempt(self, command: Callable[[], bool], outcome: Callable[[], bool | None], what: str) -> None:
        """Give a command, then wait until `outcome` is not None. False is a refusal, explained by the notices."""
        self._require_world()
        with self.listening(Notice) as notices:
            if command():
                self.wait_for(lambda: outcome() is not None, what)
                if outcome():
                    return
        reasons = [notice.text for notice in notices if notice.is_error]
        error = Busy if m.describe_error(m.ErrorCode.BUSY) in reasons else Refused
        raise error(" ".join(reasons) or f"The server gave no reason for refusing {what}.")

    def _request(
        self,
        command: Callable[[], bool],
        kinds: tuple[type, ...],
        outcome: Callable[[list[Any]], bool | None],
        what: str,
        synchronize: bool = True,
    ) -> None:
        """An `_attempt` judged by what is heard of `kinds`.

        It is retried while the player is busy, as after a pick-up, which is answered before its animation ends.
        """
        deadline = self.session.now() + _BUSY_LIMIT
        while True:
            try:
                with self.listening(*kinds) as heard:
                    self._attempt(command, partial(outcome, heard), what)
                if synchronize:  # The answer can come before the updates that go with it.
                    self._synchronize()
                return
            except Busy:
                if self.session.now() > deadline:
                    raise
            self.wait(_BUSY_PAUSE)

    def _until_done(self, command: Callable[[], bool], what: str, *failures: type) -> None:
        """For the requests that end with UseDone. Its error can be 0 after a failure that another message told of."""

        def outcome(heard: list[Any]) -> bool | None:
            done = [each for each in heard if isinstance(each, m.UseDone)]
            return not (done[0].error or len(done) < len(heard)) if done else None

        self._request(command, (m.UseDone, *failures), outcome, what)
