"""The body of the first packet, which carries the account name and the password, both in the clear."""

import struct
from dataclasses import dataclass, field
from typing import Self

from client.net.errors import NetworkError, PacketError

CLIENT_VERSION = "1802"
PASSWORD_AUTH = 2
MAX_ACCOUNT_LENGTH = 50
MAX_PASSWORD_LENGTH = 255  # Its length travels in one byte.


@dataclass(frozen=True, slots=True)
class LoginRequest:
    account: str
    password: str = field(repr=False)
    timestamp: int = 0
    version: str = CLIENT_VERSION
    auth_type: int = PASSWORD_AUTH
    auth_flags: int = 0
    login_as: str = ""

    def check(self) -> None:
        """Refuse what the server would misread, since it then says nothing or blames the password."""
        for what, text, limit in (
            ("account name", self.account, MAX_ACCOUNT_LENGTH),
            ("password", self.password, MAX_PASSWORD_LENGTH),
        ):
            if not text.isascii():
                raise NetworkError(f"The {what} has characters outside ASCII, which the server cannot read.")
            if not 0 < len(text) <= limit:
                raise NetworkError(f"The {what} must have 1 to {limit} characters.")

    def encode(self) -> bytes:
        password = self.password.encode("latin-1")
        rest = (
            struct.pack("<III", self.auth_type, self.auth_flags, self.timestamp)
            + _write_text(self.account)
            + _write_text(self.login_as)
            + struct.pack("<IB", len(password) + 1, len(password))
            + password
        )
        return _write_text(self.version) + struct.pack("<I", len(rest)) + rest

    @classmethod
    def decode(cls, data: bytes) -> Self:
        try:
            version, offset = _read_text(data, 0)
            auth_type, auth_flags, timestamp = struct.unpack_from("<4xIII", data, offset)
            account, offset = _read_text(data, offset + 16)
            login_as, offset = _read_text(data, offset)
        except struct.error:
            raise PacketError("The login request ends too soon.") from None
        length = int.from_bytes(data[offset : offset + 4], "little")
        password = data[offset + 5 : offset + 4 + length].decode("latin-1")
        return cls(account, password, timestamp, version, auth_type, auth_flags, login_as)


def _write_text(text: str) -> bytes:
    return struct.pack("<H", len(text)) + text.encode("latin-1") + bytes(-(2 + len(text)) % 4)


def _read_text(data: bytes, offset: int) -> tuple[str, int]:
    (length,) = struct.unpack_from("<H", data, offset)
    (text,) = struct.unpack_from(f"{length}s", data, offset + 2)
    return text.decode("latin-1"), offset + (length + 5) // 4 * 4
