"""servers.json: the servers and account names on the connect screen. It never holds a password."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from client.servers.address import ServerAddress
from client.settings import settings_path
from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.format_version import version_fault

VERSION = 1


@dataclass
class SavedAccount:
    name: str
    in_keyring: bool = False
    """Whether the keyring has its password. Kept here because asking a locked keyring prompts the player."""


@dataclass
class SavedServer:
    name: str
    address: ServerAddress
    description: str = ""
    emulator: str = ""
    """As a server list has it, such as ACE or GDL; empty if unknown."""
    accounts: list[SavedAccount] = field(default_factory=list)
    """The one used last comes first."""

    def account(self, name: str) -> SavedAccount | None:
        """ACE ignores the letter case of an account's name."""
        return next((each for each in self.accounts if each.name.lower() == name.lower()), None)

    def add_account(self, name: str) -> SavedAccount:
        if (account := self.account(name)) is None:
            self.accounts.append(account := SavedAccount(name))
        return account


class SavedServers:
    """A server is known by its address, so that a list which renames or moves one cannot redirect a password."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or settings_path().with_name("servers.json")
        self.servers: dict[ServerAddress, SavedServer] = {}
        self.last: ServerAddress | None = None
        self.problem: str | None = None
        """Why changes are not reaching the file. They still last until the game is closed."""
        self._load()

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Reads the file first and writes it afterwards, since players often run several clients at once."""
        if self.problem is None:
            self._load()
        yield
        if self.problem is None:
            self._save()

    def add(self, server: SavedServer) -> SavedServer:
        """The saved server with that address, which is `server` only if there was none."""
        return self.servers.setdefault(server.address, server)

    def note_login(self, address: ServerAddress, name: str) -> None:
        with self.editing():
            server = self.add(SavedServer(address.host, address))
            account = server.add_account(name)
            server.accounts.sort(key=lambda each: each is not account)
            self.last = address

    def note_keyring(self, address: ServerAddress, name: str, in_keyring: bool) -> None:
        with self.editing():
            self.add(SavedServer(address.host, address)).add_account(name).in_keyring = in_keyring

    def _load(self) -> None:
        try:
            document = json.loads(self.path.read_bytes())
            if fault := version_fault(document["version"], VERSION):
                self.problem = f"{self.path} {fault}, so changes will not be saved to it."
            servers = [_read_server(entry) for entry in document.get("servers", [])]
            self.last = ServerAddress.parse(document["last"]) if document.get("last") else None
            self.servers = {server.address: server for server in servers}
        except FileNotFoundError:
            pass
        except OSError as error:
            self.problem = f"{self.path} cannot be read ({error.strerror}), so changes will not be saved."
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, AcdreamError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            damaged = f"{self.path} is damaged ({cause}). It is left as it is, so changes will not be saved."
            self.problem = self.problem or damaged

    def _save(self) -> None:
        servers = [asdict(server) | {"address": str(server.address)} for server in self.servers.values()]
        document = {"version": VERSION, "last": self.last and str(self.last), "servers": servers}
        try:
            write_atomically(self.path, json.dumps(document, indent=2).encode())
        except (OSError, AcdreamError) as error:
            self.problem = f"Your servers could not be saved to {self.path}: {error}"


def _read_server(entry: dict[str, Any]) -> SavedServer:
    server = SavedServer(**entry)
    server.address = ServerAddress.parse(entry["address"])
    server.accounts = [SavedAccount(**account) for account in entry.get("accounts", [])]
    texts = server.name, server.description, server.emulator, *(account.name for account in server.accounts)
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(f"a name or description of {server.address} is not text")
    return server
