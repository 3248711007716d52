"""From `play`'s options to a session: which server, which account, and where the password comes from."""

import getpass
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from acdream_cli.common.output import note
from client.capture.recorder import Recorder
from client.net.udp import UdpPort
from client.servers.address import ServerAddress
from client.servers.passwords import PasswordError, load_password
from client.servers.saved import SavedServers
from client.session import Session
from importer.dat import DatSet
from importer.errors import AcdreamError

PASSWORD_VARIABLE = "ACDREAM_PASSWORD"
GDLE_NOTE = (
    "NAME:PASSWORD is how launchers start a client for a GDLE server. acdream is made for ACE and logs in as ACE "
    "expects, with the password apart from the name. It has never been tried on GDLE, which may refuse that."
)


def split_account(text: str) -> tuple[str, str]:
    """The account and password of a launcher's `NAME:PASSWORD`. The password may have colons of its own."""
    account, _, password = text.partition(":")
    return account, password


def join_port(server: str | None, port: str | None) -> str | None:
    """A launcher's `-h HOST -p PORT` as `HOST:PORT`. A bad value is not repeated, as it may be a misplaced password."""
    if port is None:
        return server
    if not (port.isascii() and port.isdecimal() and len(port) <= 5):
        raise AcdreamError("-p is followed by the server's port, a number such as 9000")
    if server is None:
        raise AcdreamError("A port was given but no server; name one with --server")
    if ":" in server:
        raise AcdreamError("Give the port after the server's name or with -p, not both")
    return f"{server}:{port}"


def find_password(given: str | None, address: ServerAddress, account: str) -> str:
    """A launcher's, else the environment's, else one saved from the connect screen, else one typed unseen."""
    if password := given or os.environ.get(PASSWORD_VARIABLE) or _saved_password(address, account):
        return password
    if not (sys.stdin and sys.stdin.isatty()):
        raise AcdreamError(f"There is no terminal to ask for the password on; set {PASSWORD_VARIABLE}")
    return getpass.getpass(f"Password for {account}: ")


def _saved_password(address: ServerAddress, account: str) -> str | None:
    server = SavedServers().servers.get(address)
    if server and (saved := server.account(account)) and saved.in_keyring:
        try:
            return load_password(address, account)
        except PasswordError as error:
            note(str(error))
    return None


@contextmanager
def server_session(
    dats: DatSet, server: str, account: str | None, password: str | None, record: Path | None
) -> Iterator[Session]:
    address = ServerAddress.parse(server)
    if not account:
        raise AcdreamError("Name the account with --account")
    password = find_password(password, address, account)
    with _session(dats, _open_port(*address, record), account, password) as session:
        yield session


@contextmanager
def sandbox_session(dats: DatSet, account: str | None, start: str | None, record: Path | None) -> Iterator[Session]:
    """A session with a sandbox that runs in the background for as long as it lasts."""
    from client.sandbox import ACCOUNT, PASSWORD
    from client.sandbox.server import SandboxServer

    with (
        SandboxServer(dats, port=0, start=start) as sandbox,
        _session(dats, _open_port(sandbox.host, sandbox.port, record), account or ACCOUNT, PASSWORD) as session,
    ):
        sandbox.skip_log_off_wait()
        yield session


def _open_port(host: str, port: int, record: Path | None) -> UdpPort:
    return UdpPort(host, port, partial(Recorder, record) if record else None)


def _session(dats: DatSet, port: UdpPort, account: str, password: str) -> Session:
    with ExitStack() as on_failure:
        on_failure.callback(port.close)
        session = Session(dats, port, account, password)
        on_failure.pop_all()
    return session
