"""Adding imported servers and accounts to the saved ones."""

from client.servers.passwords import PasswordError, save_password
from client.servers.saved import SavedServers
from client.servers.server_list import ServerImport
from importer.wording import counted

_MOST_NAMED = 3


def add_import(saved: SavedServers, found: ServerImport, *, with_passwords: bool = False) -> str:
    """Nothing that is already saved is replaced. Returns a report for the player."""
    with saved.editing():
        servers_before, accounts_before = _totals(saved)
        for server in found.servers:
            kept = saved.add(server)
            for account in server.accounts:
                kept.add_account(account.name)
    servers, accounts = _totals(saved)
    added = servers - servers_before
    report = [f"Added {counted(added, 'server')}"]
    if accounts > accounts_before:
        report[0] += f" and {counted(accounts - accounts_before, 'account')}"
    if known := len(found.servers) - added:
        report.append(f"{counted(known, 'server')} had been saved already")
    if found.passwords:
        report.append(_save_passwords(saved, found) if with_passwords else "Passwords were not imported")
    report += found.skipped[:_MOST_NAMED]
    if len(found.skipped) > _MOST_NAMED:
        report.append(f"{len(found.skipped) - _MOST_NAMED} more were left out")
    return " ".join(f"{sentence.rstrip('.')}." for sentence in report)


def _save_passwords(saved: SavedServers, found: ServerImport) -> str:
    count = 0
    for (address, name), password in found.passwords.items():
        if not saved.servers[address].add_account(name).in_keyring:
            try:
                save_password(address, name, password)
            except PasswordError as error:
                return str(error)
            saved.note_keyring(address, name, True)
            count += 1
    return f"Put {counted(count, 'password')} in the keyring"


def _totals(saved: SavedServers) -> tuple[int, int]:
    return len(saved.servers), sum(len(server.accounts) for server in saved.servers.values())
