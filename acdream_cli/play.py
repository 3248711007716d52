"""`acdream play`: the game, on a server or on the sandbox."""

import logging
import math
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING, Annotated

import typer

from acdream_cli.options import DatsOption, SampleOption, choose_dats
from acdream_cli.output import note, printable
from importer.errors import AcdreamError

if TYPE_CHECKING:
    from client.session import Session

INTERRUPTED = 130


def command(
    server: Annotated[
        str | None,
        typer.Option("--server", "-h", metavar="HOST[:PORT]", help="An ACE server. Without it, the sandbox."),
    ] = None,
    account: Annotated[str | None, typer.Option("--account", "-a", metavar="NAME", help="The account there.")] = None,
    character: Annotated[str | None, typer.Option(metavar="NAME", help="Enter the world as this character.")] = None,
    password: Annotated[
        str | None,
        typer.Option("-v", metavar="PASSWORD", help="For launchers. Others can see it: prefer the prompt."),
    ] = None,
    _read_only: Annotated[
        str | None, typer.Option("-rodat", metavar="on|off", help="For launchers. The dats are never written to.")
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="PLACE", help="Where to start on the sandbox: a cell or map coordinates.")
    ] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Open no window, and print the chat.")] = False,
    script: Annotated[Path | None, typer.Option(metavar="FILE.py", help="Play by this script, then quit.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0, metavar="N", help="Quit after this long in the game.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE.pcap", help="Save the traffic, password masked.")] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Log input, picks, uses and their results.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
) -> None:
    """Play on an ACE server, or on a small built-in sandbox.

    A server's password is asked for, or taken from ACDREAM_PASSWORD.

    \b
    Example:
      acdream play
      acdream play --server play.example.org:9000 --account me
      acdream play --headless --script docs/examples/wield.py
    """
    from acdream_cli.connecting import sandbox_session, server_session
    from client.scripting.runner import load_script

    if server is not None and at is not None:
        raise AcdreamError("--at works only on the sandbox: a server decides where a character is")
    if server is None and password is not None:
        raise AcdreamError("A password was given but no server; name one with --server")
    code = load_script(script) if script else None
    with ExitStack() as stack:
        stack.enter_context(_logging(trace))
        stack.enter_context(_terminating_like_ctrl_c())
        dat_set = stack.enter_context(choose_dats(dats, sample, sample_as_last_resort=server is None))
        if server is None:
            session = stack.enter_context(sandbox_session(dat_set, account, at, record))
        else:
            session = stack.enter_context(server_session(dat_set, server, account, password, record))
        if headless:
            _print_chat(session)
        status = drive(session, session.pump, character, code, seconds)
    raise typer.Exit(status)


class _TimeIsUp(BaseException):
    """Not an Exception, so that a script's own handlers let it through."""


def drive(
    session: "Session",
    pump: Callable[[], object],
    character: str | None,
    script: CodeType | None,
    seconds: float | None,
) -> int:
    """Enters the world and runs the script, or just lets the game run. Gives the exit status."""
    from client.scripting import Bot
    from client.scripting.runner import ScriptFailed, run_script

    deadline = math.inf

    def pump_until_deadline() -> None:
        if session.now() >= deadline:
            raise _TimeIsUp
        pump()

    bot = Bot(session, pump_until_deadline)
    try:
        names = bot.characters()
        if character or len(names) == 1:
            bot.enter(character or names[0])
        elif script is None:
            raise AcdreamError(f"Choose a character with --character. The account has: {', '.join(names) or 'none'}")
        deadline = math.inf if seconds is None else session.now() + seconds
        if script is None:
            bot.wait(math.inf)
        else:
            run_script(script, bot)
    except ScriptFailed as failure:
        note(f"Error: {failure}")
        return 1
    except _TimeIsUp:
        if script:
            note(f"Error: {script.co_filename} was still running after {seconds:g} seconds")
            return 1
    except KeyboardInterrupt:
        note("Logging off. Press Ctrl+C again not to wait for the server.")
        return INTERRUPTED if script else 0
    return 0


def _print_chat(session: "Session") -> None:
    from client.game.events import ChatLine

    session.game.on(ChatLine, lambda line: print(*map(printable, line.text.split("\n")), sep="\n", flush=True))


@contextmanager
def _logging(trace: bool) -> Iterator[None]:
    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            note(printable(record.getMessage()))

    logging.getLogger("acdream.trace").setLevel(logging.INFO if trace else logging.WARNING)
    logging.root.addHandler(handler := Notes())
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


@contextmanager
def _terminating_like_ctrl_c() -> Iterator[None]:
    """So that a bot that a service manager stops logs off too."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
