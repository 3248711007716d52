"""From an accepted account to a character in the world, and back: the character list, logging off."""

import enum
from collections.abc import Callable

from client.game.bus import Bus
from client.game.events import EnteredWorld, LoginChanged, ObjectAdded
from client.game.names import is_same_character
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

ANSWER_LIMIT = 30.0  # Seconds.


class Phase(enum.Enum):
    CONNECTING = "connecting"
    CHARACTERS = "choosing a character"
    ENTERING = "entering the world"
    IN_WORLD = "in the world"
    LOGGING_OFF = "logging off"
    FAILED = "disconnected"


class Login(Subsystem):
    """`problem` is a sentence: in the FAILED phase why the connection ended, else why the last request failed."""

    def __init__(self, bus: Bus, leave_world: Callable[[], None]) -> None:
        super().__init__(bus)
        self._leave_world = leave_world
        self.phase = Phase.CONNECTING
        self.problem: str | None = None
        self.server_name = ""
        self.account = ""
        self.slots = 0
        self.characters: list[m.CharacterEntry] = []
        self.created: m.CharacterEntry | None = None  # The character made last on this connection.
        self.waiting_for: str | None = None  # What the server has been asked for and has not yet given.
        self.retries_after_boot: Callable[[], bool] = lambda: False
        self.wants_reconnect = False
        self._is_held = False
        self._held_list: m.CharacterList | None = None
        self._deadline, self._limit = 0.0, ANSWER_LIMIT
        self._entering = 0

    def tick(self) -> None:
        if self.waiting_for and self.bus.now > self._deadline:
            self.fail(f"The server went quiet: {self.waiting_for} did not come in {self._limit:.0f} seconds.")

    def find(self, name: str) -> m.CharacterEntry | None:
        """The character with this name, in any letter case, with or without a staff member's plus."""
        return next((entry for entry in self.characters if is_same_character(entry.name, name)), None)

    # Called by the session as the connection changes.

    def restart(self) -> None:
        self._leave()
        self.characters, self.created = [], None
        self.wants_reconnect, self._is_held, self._held_list = False, False, None
        self._set(Phase.CONNECTING)

    def connected(self) -> None:
        if self.phase is Phase.CONNECTING and not self.waiting_for:
            self._set(Phase.CONNECTING, waiting_for="the character list")

    def fail(self, reason: str) -> None:
        if self.phase is not Phase.FAILED:
            self._leave()
            self._set(Phase.FAILED, problem=reason)

    # Called by the patcher. A server sends the character list without waiting for the dat check.

    def hold(self, waiting_for: str, limit: float = ANSWER_LIMIT) -> None:
        """Stay at the connecting phase until `release`."""
        if self.phase in (Phase.CONNECTING, Phase.CHARACTERS):
            if self.phase is Phase.CHARACTERS:
                self._held_list = m.CharacterList(self.characters, self.slots, self.account)
            self._is_held = True
            self._set(Phase.CONNECTING, waiting_for=waiting_for, limit=limit)

    def release(self) -> None:
        was_held, characters = self._is_held, self._held_list
        self._is_held, self._held_list = False, None
        if characters:
            self._on_characters(characters)
        elif was_held and self.phase is Phase.CONNECTING:
            self._set(Phase.CONNECTING, waiting_for="the character list")

    # Commands

    def enter(self, guid: int) -> bool:
        entry = self._choose(guid)
        if entry and entry.delete_seconds:
            return self.reject(f"{entry.name} is being deleted. Restore the character first.")
        if entry:
            self._entering = guid
            self.bus.send(m.EnterWorldRequest())
            self._set(Phase.ENTERING, waiting_for="leave to enter the world")
        return entry is not None

    def create(self, request: m.CharacterCreate) -> bool:
        """Send what `Draft.request` made. `created` or `problem` says how it went."""
        if len(self.characters) >= self.slots:
            return self.reject(f"All {self.slots} character slots are in use.")
        return self._ask(request, "the answer about the new character")

    def delete(self, guid: int) -> bool:
        """The server keeps a deleted character for a while, usually an hour, in which it can be restored."""
        entry = self._choose(guid)
        return entry is not None and self._ask(
            m.CharacterDelete(self.account, self.characters.index(entry)), "the list without the deleted character"
        )

    def restore(self, guid: int) -> bool:
        return self._choose(guid) is not None and self._ask(m.CharacterRestore(guid), "the restored character")

    def log_off(self) -> bool:
        """Go back to the character list, which takes the server some seconds."""
        if self.phase is not Phase.IN_WORLD:
            return False
        self.bus.send(m.LogOff())
        self._set(Phase.LOGGING_OFF)  # With no deadline: after a fight with a player it can take minutes.
        return True

    def reject(self, problem: str) -> bool:
        self.problem = problem
        self.bus.publish(LoginChanged())
        return False

    def _choose(self, guid: int) -> m.CharacterEntry | None:
        if self.phase is not Phase.CHARACTERS or self.waiting_for:
            return None
        return next((entry for entry in self.characters if entry.guid == guid), None)

    def _ask(self, message: m.Message, answer: str) -> bool:
        if self.phase is not Phase.CHARACTERS or self.waiting_for:
            return False
        self.bus.send(message)
        self._set(Phase.CHARACTERS, waiting_for=answer)
        return True

    def _set(
        self, phase: Phase, *, problem: str | None = None, waiting_for: str | None = None, limit: float = ANSWER_LIMIT
    ) -> None:
        self.phase, self.problem, self.waiting_for = phase, problem, waiting_for
        self._deadline, self._limit = self.bus.now + limit, limit
        self.bus.publish(LoginChanged())

    def _leave(self) -> None:
        if self.bus.player_guid:
            self._leave_world()

    # Server messages

    @handles(m.ServerName)
    def _on_server_name(self, message: m.ServerName) -> None:
        self.server_name = message.server_name
        self.bus.publish(LoginChanged())

    @handles(m.CharacterList)
    def _on_characters(self, message: m.CharacterList) -> None:
        if self._is_held:
            self._held_list = message
        elif self.phase is not Phase.FAILED:
            self._leave()
            self.characters, self.slots, self.account = list(message.characters), message.slots, message.account
            self._set(Phase.CHARACTERS)

    @handles(m.CharacterCreateResponse)
    def _on_created(self, message: m.CharacterCreateResponse) -> None:
        if self.phase is not Phase.CHARACTERS:
            return
        if message.result != m.CreateResult.OK:
            self._set(Phase.CHARACTERS, problem=m.describe_create_result(message.result))
            return
        entry = m.CharacterEntry(message.guid, message.name)
        if any(other.guid == entry.guid for other in self.characters):
            self.characters = [entry if other.guid == entry.guid else other for other in self.characters]
        else:
            self._add_entry(self.characters, entry)  # As the server does; a deletion names its character by index.
            self.created = entry
        self._set(Phase.CHARACTERS)

    @handles(m.EnterWorldReady)
    def _on_ready(self, _: m.EnterWorldReady) -> None:
        if self.phase is Phase.ENTERING:
            self.bus.player_guid = self._entering
            self.bus.send(m.EnterWorld(self._entering, self.account))
            self._set(Phase.ENTERING, waiting_for="the character's arrival in the world")

    @handles(ObjectAdded)
    def _on_object(self, event: ObjectAdded) -> None:
        if event.thing.guid == self.bus.player_guid and self.phase is not Phase.FAILED:
            self._set(Phase.IN_WORLD)
            self.bus.publish(EnteredWorld())

    @handles(m.LogOff)
    def _on_log_off(self, _: m.LogOff) -> None:
        if self.phase in (Phase.IN_WORLD, Phase.LOGGING_OFF):
            self._set(Phase.LOGGING_OFF, waiting_for="the character list")

    @handles(m.CharacterError)
    def _on_error(self, message: m.CharacterError) -> None:
        reason = m.describe_character_error(message.error)
        if message.error not in m.FATAL_CHARACTER_ERRORS and self.phase in (Phase.CHARACTERS, Phase.ENTERING):
            self._leave()
            self._set(Phase.CHARACTERS, problem=reason)
        else:
            self.fail(f"{self._ending()}. {reason}")

    @handles(m.AccountBoot)
    def _on_boot(self, message: m.AccountBoot) -> None:
        self.wants_reconnect = self.retries_after_boot()
        if not self.wants_reconnect:
            self.fail(f"{self._ending()}{_as_tail(message.reason)}.")

    @handles(m.AccountBanned)
    def _on_ban(self, message: m.AccountBanned) -> None:
        hours = -(-message.seconds // 3600)
        self.fail(f"{self._ending()}. The account is banned for {hours:,} more hours{_as_tail(message.reason)}.")

    def _ending(self) -> str:
        if self.phase is Phase.CONNECTING:
            return "The server refused the login"
        return f"While you were {self.phase.value}, the server ended the connection"


def _as_tail(reason: str) -> str:
    """The server words most reasons to follow a sentence: " because ..." or " - ..."."""
    reason = reason.rstrip(". ")
    return reason if not reason or reason[0] == " " else f": {reason}"
