"""Captured packets and messages as plain data, and the filters that choose among them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from client.capture.reader import CapturedMessage, CapturedPacket
from client.net import messages as m
from client.net.errors import CaptureError, PacketError
from client.net.login_request import LoginRequest
from client.net.packet import Flag
from importer.ids import format_id, parse_id

_FLAG_NAMES = {flag: name.lower() for name, flag in vars(Flag).items() if name.isupper()}

Row = dict[str, Any]


def describe_message(captured: CapturedMessage) -> Row:
    message = m.decode_message(captured.data, from_client=captured.carrier.from_client)
    header = m.read_header(captured.data)
    row = _circumstances(captured.carrier) | {"opcode": f"0x{header.opcode:04X}"}
    if header.subtype is not None:
        row["action" if header.opcode == m.ACTION else "event"] = f"0x{header.subtype:04X}"
    row |= {
        "type": type(message).__name__,
        "message_seq": captured.sequence,
        "queue": captured.queue,
        "length": len(captured.data),
        "fields": m.message_fields(message),
    }
    if isinstance(message, m.Undecoded):
        row |= {"problem": message.reason, "hex": captured.data.hex()}
    return row


def describe_packet(captured: CapturedPacket) -> Row:
    packet = captured.packet
    fields: Row = {
        _FLAG_NAMES[flag]: [value if isinstance(value, int) else str(value) for value in values]
        for flag, values in packet.options.items()
    }
    if Flag.LOGIN_REQUEST in packet.options:
        try:
            request = LoginRequest.decode(packet.options[Flag.LOGIN_REQUEST][0])
            fields["login_request"] = {name: getattr(request, name) for name in ("version", "account", "password")}
        except PacketError:
            fields["login_request"] = None
    if packet.fragments:
        fields["fragments"] = [f"{f.sequence}:{f.part + 1}/{f.parts}" for f in packet.fragments]
    return _circumstances(captured) | {
        "seq": packet.sequence,
        "flags": format_id(packet.flags),
        "type": "+".join(name for flag, name in _FLAG_NAMES.items() if packet.flags & flag),
        "intact": captured.intact,
        "length": len(packet.encode()),
        "fields": fields,
    }


def code_of(row: Row) -> str:
    """The number that says what a row is: its action or event, else its opcode, else a packet's flags."""
    return next(str(row[key]) for key in ("action", "event", "opcode", "flags") if key in row)


def _circumstances(captured: CapturedPacket) -> Row:
    direction = "c2s" if captured.from_client else "s2c"
    return {"direction": direction, "packet": captured.frame, "time": captured.time, "client": str(captured.client)}


@dataclass(frozen=True)
class Filter:
    """`only` and `without` hold names, which may have wildcards, or numbers. `text` is sought in the fields."""

    direction: str | None = None
    only: Sequence[str] = ()
    without: Sequence[str] = ()
    text: str | None = None

    def check_names(self) -> None:
        """A misspelt name would otherwise look like a capture that lacks it."""
        names = {cls.__name__.lower() for cls in (*m.MESSAGES.values(), m.Undecoded)}
        for pattern in (*self.only, *self.without):
            if parse_id(pattern) is None and not any(fnmatchcase(name, pattern.lower()) for name in names):
                raise CaptureError(f"No message is called {pattern!r}. --summary lists the types in a capture.")

    def passes(self, row: Row) -> bool:
        return (
            self.direction in (None, row["direction"])
            and (not self.only or any(_is_a(row, pattern) for pattern in self.only))
            and not any(_is_a(row, pattern) for pattern in self.without)
            and (not self.text or self.text.lower() in json.dumps(row["fields"], ensure_ascii=False).lower())
        )


def _is_a(row: Row, pattern: str) -> bool:
    codes = {int(code, 16) for code in (code_of(row), row.get("opcode")) if code}
    return parse_id(pattern) in codes or fnmatchcase(row["type"].lower(), pattern.lower())
