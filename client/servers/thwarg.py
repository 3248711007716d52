"""Reading ThwargLauncher's servers and accounts. Its files are never changed."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from client.servers.server_list import ServerImport, parse_server_list
from client.user_files import read_small_file
from importer.dat.locate import wine_drives
from importer.errors import AcdreamError

_ESCAPES = {"^e": "=", "^c": ",", "^u": "^"}  # In the order in which they must be undone.


def find_thwarg_folder() -> Path | None:
    """Under Windows' roaming application data, or that of Wine."""
    if roaming := os.environ.get("APPDATA"):
        folders = [Path(roaming, "ThwargLauncher")]
    else:
        folders = sorted(wine_drives()[0].glob("users/*/AppData/Roaming/ThwargLauncher"))
    return next(filter(Path.is_dir, folders), None)


def load_thwarg(folder: Path) -> ServerImport:
    """The launcher's accounts belong to no server. Each goes to those that a profile ticks for it, else to all."""
    folder = folder.parent if folder.is_file() else folder
    server_file = next(folder.glob(_any_case("Servers/UserServerList.xml")), None)
    if server_file is None:
        raise AcdreamError(f"{folder} is not ThwargLauncher's folder: it has no Servers/UserServerList.xml")
    found = parse_server_list(read_small_file(server_file), server_file.name)
    ticked = _ticked_in_profiles(folder, found.skipped)
    for path in folder.glob(_any_case("Accounts.txt")):
        for name, password in _accounts(path, found.skipped):
            servers = [each for each in found.servers if (name.lower(), each.name.lower()) in ticked] or found.servers
            if not servers:
                found.skipped.append(f"The account {name} has no server")
            for server in servers:
                server.add_account(name)
                if password:
                    found.passwords[server.address, name] = password
    return found


def _any_case(pattern: str) -> str:
    return "".join(f"[{letter.lower()}{letter.upper()}]" if letter.isalpha() else letter for letter in pattern)


def _accounts(path: Path, skipped: list[str]) -> Iterator[tuple[str, str]]:
    """No message quotes a line, since the lines hold passwords."""
    try:
        text = read_small_file(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise AcdreamError(f"{path.name} is not UTF-8 text, as ThwargLauncher writes it") from None
    lines = [(number, line.removesuffix("\r")) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line.strip() and line[0] not in "#'"]
    if lines and not lines[0][1].startswith("Version=2"):
        raise AcdreamError(f"{path.name} does not start with Version=2, the only form that acdream reads")
    for number, line in lines[1:]:
        fields = {key: _unescape(value) for key, _, value in (pair.partition("=") for pair in line.split(","))}
        if fields.get("Name"):
            yield fields["Name"], fields.get("Password", "")
        else:
            skipped.append(f"Line {number} of {path.name} names no account")


def _unescape(text: str) -> str:
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    return text


def _ticked_in_profiles(folder: Path, skipped: list[str]) -> set[tuple[str, str]]:
    """Pairs of an account's name and a server's, in lower case."""
    ticked: set[tuple[str, str]] = set()
    for path in sorted(folder.glob(_any_case("Profiles/*.txt"))):
        try:
            rows = json.loads(read_small_file(path))["CharacterSettings"] or []
            ticked |= {(row["AccountName"].lower(), row["ServerName"].lower()) for row in rows if row["Active"]}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, AcdreamError):
            skipped.append(f"The profile {path.stem} cannot be read")
    return ticked
