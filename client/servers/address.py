"""A server's host and port."""

import re
from typing import NamedTuple, Self

from client.net.connection import DEFAULT_PORT
from importer.errors import AcdreamError

_ADDRESS = re.compile(r"([^\s:/]{1,253})(?::([0-9]{1,5}))?")


class ServerAddress(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @classmethod
    def parse(cls, text: str) -> Self:
        """`HOST` or `HOST:PORT`. The host is put in lower case, so that equal addresses compare equal."""
        match = _ADDRESS.fullmatch(text.strip())
        if match is None or not match[1].isprintable():
            raise AcdreamError(f"A server is written HOST or HOST:PORT, not {text[:80]!r}")
        return cls(match[1].lower(), int(match[2] or DEFAULT_PORT))

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"
