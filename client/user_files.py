"""Small files that a player names inside the game, such as a server list or a keymap."""

import os
from pathlib import Path

from importer.errors import AcdreamError

MAX_BYTES = 2 << 20


def typed_path(text: str) -> Path:
    """Windows' "Copy as path" puts quotes round it."""
    return Path(os.path.expanduser(text.strip().strip('"')))  # noqa: PTH111  Path's raises for an unknown ~user.


def too_large(source: object) -> AcdreamError:
    return AcdreamError(f"{source} is larger than the limit of {MAX_BYTES >> 20} MB")


def read_small_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise AcdreamError(f"{path} is not a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise AcdreamError(f"{path} cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise too_large(path)
    return data
