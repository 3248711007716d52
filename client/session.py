"""A connection to a server joined to the game and the world: all of the client that needs no window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from client.game import Game
from client.game.login import Phase
from client.game.patching.store import ServerPatch, patch_path
from client.net.connection import ConnectionState
from client.net.link import Port, ServerLink
from client.world.player import Player
from client.world.world import World
from importer.dat import DatSet

LOG_OFF_LIMIT = 10.0  # Seconds. ACE takes about 6.
RECONNECT_PAUSE = 5.0  # The least time between two logins, so that no caller can hammer a server.


class GameSession(ABC):
    """The game and the world with a source of messages: a server for `Session`, a recording for `ReplaySession`."""

    def __init__(self, dats: DatSet, send: Callable[[bytes, int], object], player: type[Player] = Player) -> None:
        self.game = Game(dats, send)
        self.world = World(dats, self.game, player)
        #: True while time is being skipped, when no sound should play.
        self.is_seeking = False

    @abstractmethod
    def now(self) -> float:
        """Real time, in seconds."""

    @abstractmethod
    def server_time(self) -> float | None:
        """The game's own clock, which sets the time of day."""

    @abstractmethod
    def tick(self) -> None:
        """Take the messages that are due, and simulate. It never blocks."""

    @abstractmethod
    def reconnect(self) -> None:
        """Start again from the login."""


class Session(GameSession):
    """Logs in through `port`, such as a `UdpPort`. With `character`, that one enters the world when the list comes.

    Call `tick` often. Leaving a `with` block logs off and disconnects. The server's patch is laid over `dats`,
    so sessions with different servers each need their own `DatSet`.
    """

    def __init__(self, dats: DatSet, port: Port, account: str, password: str, character: str | None = None) -> None:

        def new_link() -> ServerLink:  # Unlike a `partial`, it does not show the password when printed.
            return ServerLink(port, account, password)

        self._new_link = new_link
        self.link = new_link()
        super().__init__(dats, lambda data, queue: self.link.send(data, queue))
        self._patch = self.game.patcher.patch = ServerPatch(patch_path(port.host, port.port, dats))
        self.game.journal.host = port.host
        self._wanted = character
        self._playing: str | None = None
        self._connected_at = self.link.now()
        self._reconnecting = False
        self._is_open = self._may_sleep = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def now(self) -> float:
        return self.link.now()

    def server_time(self) -> float | None:
        return self.link.connection.server_time(self.now())

    def tick(self) -> None:
        """One round of receiving, simulating and sending. It never blocks."""
        if self._reconnecting and self.now() >= self._connected_at + RECONNECT_PAUSE:
            self._open()
        messages = self.link.receive()
        # What has arrived is read before any deadline is judged: the caller may have been away for a while.
        self.game.now = now = self.now()
        if channel := self.link.connection.channel:
            self.game.silence = now - channel.last_heard
        for data in messages:
            self.game.receive(data)
        if self.game.login.wants_reconnect:
            self.reconnect()
        with self.game.shield("the game"):
            self.game.tick(now)
            self._enter_wanted_character()
        with self.game.shield("the world"):
            self.world.update(now)
        if self._is_open:
            self.link.flush()
            self._follow_connection()

    def wait(self, seconds: float) -> None:
        """Sleep until something arrives, for at most `seconds`, and never so long as to starve the connection."""
        if self._may_sleep:
            self.link.wait(seconds)

    @contextmanager
    def without_sleeping(self) -> Iterator[None]:
        """For a caller that runs the main loop between slices of its own work."""
        self._may_sleep = False
        try:
            yield
        finally:
            self._may_sleep = True

    def pump(self, seconds: float = 1 / 60) -> None:
        """Wait, then tick: the whole main loop when there is no window."""
        if self._is_open:
            self.link.flush()
        self.wait(seconds)
        self.tick()

    def reconnect(self) -> None:
        """Log in afresh, to the character that was being played, if any."""
        self._hang_up()
        self._reconnecting = True
        self.game.login.restart()

    def close(self) -> None:
        """Log off and disconnect. A Ctrl+C during the wait for the server skips it, and still disconnects."""
        self._reconnecting, self._wanted = False, None
        try:
            login, deadline = self.game.login, self.now() + LOG_OFF_LIMIT
            if self._is_open:
                login.log_off()
            while self._is_open and login.phase is Phase.LOGGING_OFF and self.now() < deadline:
                self.pump()
        except KeyboardInterrupt:
            pass
        finally:
            self._is_open = False
            self.game.journal.save()
            self.link.close()
            self._patch.close()

    def _open(self) -> None:
        self._reconnecting, self._connected_at = False, self.now()
        self.link.port.reopen()
        self.link, self._is_open = self._new_link(), True

    def _hang_up(self) -> None:
        """End the connection but keep its port, which still supplies the clock and `wait`."""
        self._wanted = self._wanted or self._playing
        if self._is_open:
            self._is_open = False
            for datagram in self.link.connection.close(self.now()):
                self.link.port.send(datagram)

    def _follow_connection(self) -> None:
        connection, login = self.link.connection, self.game.login
        if login.phase is not Phase.FAILED:
            self._playing = self.game.character.name if login.phase is Phase.IN_WORLD else None
        if connection.state is ConnectionState.CONNECTED:
            login.connected()
        elif not connection.is_open:
            login.fail(connection.failure or "The server refused the login.")
        if login.phase is Phase.FAILED:
            self._hang_up()

    def _enter_wanted_character(self) -> None:
        login = self.game.login
        if self._wanted and login.phase is Phase.CHARACTERS:
            name, self._wanted = self._wanted, None
            if entry := login.find(name):
                login.enter(entry.guid)
            else:
                names = ", ".join(entry.name for entry in login.characters) or "none"
                login.reject(f"The account has no character named {name}. It has: {names}.")
