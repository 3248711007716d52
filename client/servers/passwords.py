"""Passwords in the system keyring. Any of these calls may block while the system asks the player to unlock it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from client.servers.address import ServerAddress
from importer.errors import AcdreamError

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

NO_KEYRING = (
    "This computer has no system keyring, so passwords cannot be saved. On Linux, install GNOME Keyring or KWallet."
)
# keyring's own mark of a secure backend. Those below it do nothing, or keep passwords in a file.
_RECOMMENDED_PRIORITY = 1


class PasswordError(AcdreamError):
    pass


def require_keyring() -> "KeyringBackend":
    import keyring
    from keyring.backends.chainer import ChainerBackend

    with _explaining("opened"):
        chosen = keyring.get_keyring()
        # A chain would fall through to a file when the system's own keyring refuses.
        for backend in chosen.backends if isinstance(chosen, ChainerBackend) else [chosen]:
            if backend.priority >= _RECOMMENDED_PRIORITY:
                return backend
    raise PasswordError(NO_KEYRING)


def load_password(address: ServerAddress, account: str) -> str | None:
    backend = require_keyring()
    with _explaining("read"):
        return backend.get_password(*_entry(address, account))


def save_password(address: ServerAddress, account: str, password: str) -> None:
    backend = require_keyring()
    with _explaining("written"):
        backend.set_password(*_entry(address, account), password)


def forget_password(address: ServerAddress, account: str) -> None:
    if load_password(address, account) is not None:
        backend = require_keyring()
        with _explaining("written"):
            backend.delete_password(*_entry(address, account))


def _entry(address: ServerAddress, account: str) -> tuple[str, str]:
    return f"acdream {address}", account.lower()


@contextmanager
def _explaining(verb: str) -> Iterator[None]:
    """Backends raise errors of their own libraries. Only the class is shown, as the text might quote the password."""
    try:
        yield
    except Exception as error:
        raise PasswordError(f"The system keyring could not be {verb} ({type(error).__name__}).") from None
