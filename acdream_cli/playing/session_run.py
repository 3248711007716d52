"""Running a session of `play` to its end, in a window or headless."""

import logging
import math
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import CodeType

from acdream_cli.common.output import note, printable
from client.app import Quit
from client.game.events import ChatLine, PatchProgress
from client.game.login import Phase
from client.scripting import Bot
from client.scripting.driver import ScriptError
from client.scripting.runner import ScriptFailed, run_script
from client.session import GameSession, Session
from importer.errors import AcdreamError

INTERRUPTED = 130


class _TimeIsUp(BaseException):
    """Not an Exception, so that a script's own handlers let it through."""


class SessionRun:
    """Both ways of running give the exit status. `seconds` count from when the character has entered, if one does."""

    def __init__(self, session: Session, pump: Callable[[], object], seconds: float | None) -> None:
        self._session = session
        self._pump = pump
        self._seconds = math.inf if seconds is None else seconds
        self._deadline = math.inf
        self._bot = Bot(session, self._pump_until_deadline)

    def attended(self, character: str | None, *, enter_only_character: bool) -> int:
        """A failure ends nothing here: the window shows it, and offers to reconnect."""
        with suppress(Quit, _TimeIsUp, KeyboardInterrupt):
            try:
                if character or enter_only_character:
                    self._enter(character)
            except ScriptError as error:
                note(str(error))
            self._deadline = self._session.now() + self._seconds
            while True:
                self._pump_until_deadline()
        if self._session.game.login.phase is Phase.FAILED:
            raise AcdreamError(self._session.game.login.problem)
        return 0

    def unattended(self, character: str | None, script: CodeType | None) -> int:
        _print_patch_progress(self._session)
        try:
            if not self._enter(character) and script is None:
                names = ", ".join(self._bot.characters()) or "none"
                raise AcdreamError(f"Choose a character with --character. The account has: {names}")
            self._deadline = self._session.now() + self._seconds
            if script is None:
                self._bot.wait(math.inf)
            else:
                run_script(script, self._bot)
        except ScriptFailed as failure:
            note(f"Error: {failure}")
            return 1
        except _TimeIsUp:
            if script:
                note(f"Error: {script.co_filename} was still running after {self._seconds:g} seconds")
                return 1
        except (KeyboardInterrupt, Quit):
            return INTERRUPTED if script else 0
        return 0

    def _enter(self, character: str | None) -> bool:
        """Enters as the character named, else as the account's only one."""
        names = self._bot.characters()
        if character or len(names) == 1:
            self._bot.enter(character or names[0])
            return True
        return False

    def _pump_until_deadline(self) -> None:
        if self._session.now() >= self._deadline:
            raise _TimeIsUp
        self._pump()


def announce_log_off(session: Session) -> None:
    """A server takes several seconds over it, which would look like a hang."""
    if session.game.login.phase is Phase.IN_WORLD:
        note("Logging off. Press Ctrl+C not to wait for the server.")


def _print_patch_progress(session: Session) -> None:
    due = -math.inf

    def report(progress: PatchProgress) -> None:
        nonlocal due
        if progress.is_complete or session.now() >= due:
            due = session.now() + 2
            note(f"The server's patch: {progress.received / 1000:,.1f} of {progress.size / 1000:,.1f} kB")

    session.game.on(PatchProgress, report)


def print_chat(session: GameSession) -> None:
    session.game.on(ChatLine, lambda line: print(*map(printable, line.text.split("\n")), sep="\n", flush=True))


@contextmanager
def logging_to_stderr(trace: bool) -> Iterator[None]:
    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
            note(printable(record.getMessage() + cause))

    logging.getLogger("acdream.trace").setLevel(logging.INFO if trace else logging.WARNING)
    logging.root.addHandler(handler := Notes())
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


@contextmanager
def terminating_like_ctrl_c() -> Iterator[None]:
    """So that the character also logs off on Ctrl+Break, a service manager's stop, or its terminal closing."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGBREAK", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as stack:
        for number in numbers:
            if signal.getsignal(number) is signal.SIG_DFL:  # nohup has asked for its signal to be ignored.
                stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield
