"""`acdream play` from the connect screen: one window, and a session for each login."""

import gc
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from acdream_cli.playing.connecting import sandbox_session, server_session
from acdream_cli.playing.session_run import announce_log_off
from client.app import Quit
from client.app.frontend import Frontend, frontend_in, open_game_window
from client.app.lobby import Lobby
from client.game.login import Phase
from client.servers.background import in_background
from client.servers.login_choice import LoginChoice
from client.servers.saved import SavedServers
from client.session import Session
from importer.dat import DatSet
from importer.errors import AcdreamError


def run_lobby(
    dats: DatSet, size: tuple[int, int] | None, account: str | None, character: str | None, record: Path | None
) -> None:
    saved = SavedServers()
    # The last session outlasts the window, so that logging off does not leave a frozen picture on the screen.
    with ExitStack() as connection, open_game_window(size) as (window, settings):

        def visit(choice: LoginChoice) -> str:
            try:
                session = _connect(connection, dats, choice, _unused_name(record))
            except AcdreamError as error:
                return str(error)
            with frontend_in(dats, session, settings, window) as frontend:
                return _LobbySession(frontend, session, choice, saved).play(character)

        def main() -> None:
            while True:
                problem = visit(lobby.choose())
                connection.close()
                gc.collect()  # Otherwise the next frontend's `gc.freeze` would keep this one's garbage.
                lobby.screen.reopen(problem)

        with closing(lobby := Lobby(dats, window, settings, saved, account or "")), suppress(Quit, KeyboardInterrupt):
            window.loop.run(main)


def _connect(stack: ExitStack, dats: DatSet, choice: LoginChoice, record: Path | None) -> Session:
    if choice.address is None:
        return stack.enter_context(sandbox_session(dats, None, None, record))
    session = stack.enter_context(server_session(dats, str(choice.address), choice.account, choice.password, record))
    stack.callback(announce_log_off, session)
    return session


def _unused_name(record: Path | None) -> Path | None:
    """Each login has a recording of its own: evening.pcap, evening-2.pcap and so on."""
    if record is None or not record.exists():
        return record
    return next(path for number in count(2) if not (path := record.with_stem(f"{record.stem}-{number}")).exists())


class _LobbySession:
    """One session, from logging in until the player is due back at the connect screen."""

    def __init__(self, frontend: Frontend, session: Session, choice: LoginChoice, saved: SavedServers) -> None:
        self._frontend, self._login, self._dialogs = frontend, session.game.login, session.game.dialogs
        self._is_sandbox = choice.address is None
        self._remember: Callable[[], None] = partial(choice.remember, saved)
        self._going_back = False
        frontend.ui.on_quit = self._leave
        frontend.outlive_faults()

    def play(self, character: str | None) -> str:
        """Returns why the connection ended; empty if the player ended it."""
        login = self._login
        while login.phase is Phase.CONNECTING and not self._is_over:
            self._frontend.pump()
        remembering: Future[None] | None = None
        if login.phase is Phase.CHARACTERS:
            remembering = in_background(self._remember)
            self._enter(character)
        while not self._is_over:
            self._frontend.pump()
            if remembering and remembering.done():
                if error := remembering.exception():
                    self._dialogs.tell(f"The password was not saved. {error}")
                remembering = None
        return (login.problem or "") if login.phase is Phase.FAILED else ""

    def _enter(self, character: str | None) -> None:
        login = self._login
        if character and (entry := login.find(character)):
            login.enter(entry.guid)
        elif self._is_sandbox and len(login.characters) == 1:
            login.enter(login.characters[0].guid)
        elif character:
            login.reject(f"The account has no character named {character}.")

    @property
    def _is_over(self) -> bool:
        return self._going_back or self._login.phase is Phase.FAILED

    def _leave(self) -> None:
        """Cancel while connecting, and Exit on the character list, go back. Exit in the world quits."""
        if self._login.phase in (Phase.CONNECTING, Phase.CHARACTERS):
            self._going_back = True
        else:
            self._frontend.quit()
