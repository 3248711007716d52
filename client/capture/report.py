"""Captured packets and messages as plain data."""

from functools import lru_cache
from typing import Any

from client.capture.pcap import Endpoint
from client.capture.reader import Capture, CapturedPacket
from client.capture.timeline import Timeline, TimelineEntry
from client.net import messages as m
from client.net.errors import PacketError
from client.net.login_request import LoginRequest
from client.net.packet import Flag
from importer.ids import format_id

FLAG_NAMES = {flag: name.lower() for name, flag in vars(Flag).items() if name.isupper()}

Row = dict[str, Any]


def describe_message(entry: TimelineEntry, timeline: Timeline) -> Row:
    """`named` has those of `fields` in which a number has a name, with the names put in."""
    captured, seconds, header, message, unread = entry
    fields = m.message_fields(message)
    named = m.named_fields(message, timeline.namer, fields)
    row = _circumstances(captured.carrier, seconds, timeline.file)
    row.update(_kind(header.opcode, header.subtype))
    row["type"] = type(message).__name__
    row["message_seq"] = captured.sequence
    row["queue"] = captured.queue
    row["length"] = len(captured.data)
    row["fields"] = fields
    row["named"] = {key: value for key, value in named.items() if value != fields[key]} if named and fields else {}
    if isinstance(message, m.Undecoded):
        row |= {"problem": message.reason, "hex": captured.data.hex()}
    elif unread:
        row["hex"] = captured.data.hex()
    return row


def describe_packet(captured: CapturedPacket, capture: Capture) -> Row:
    packet = captured.packet
    fields: Row = {
        FLAG_NAMES[flag]: [_option_value(value) for value in values] for flag, values in packet.options.items()
    }
    if Flag.LOGIN_REQUEST in packet.options:
        try:
            request = LoginRequest.decode(packet.options[Flag.LOGIN_REQUEST][0])
            fields["login_request"] = {name: getattr(request, name) for name in ("version", "account", "password")}
        except PacketError:
            fields["login_request"] = None
    if packet.fragments:
        fields["fragments"] = [f"{f.sequence}:{f.part + 1}/{f.parts}" for f in packet.fragments]
    return _circumstances(captured, capture.file.seconds_at(captured.time), str(capture.file.path)) | {
        "seq": packet.sequence,
        "flags": format_id(packet.flags),
        "type": "+".join(flag_names(packet.flags)),
        "intact": captured.intact,
        "length": len(packet.encode()),
        "fields": fields,
    }


def flag_names(flags: int) -> list[str]:
    return [name for flag, name in FLAG_NAMES.items() if flags & flag]


def opcode_name(opcode: int, subtype: int | None) -> str | None:
    """ACE's name for an opcode, action or event; else aclogview's."""
    if subtype is None:
        return m.name_of("GameMessageOpcode", opcode) or m.name_of("PacketOpcode", opcode)
    table = "GameActionType" if opcode == m.ACTION else "GameEventType"
    return m.name_of(table, subtype) or m.name_of("PacketOpcode", subtype)


def code_of(row: Row) -> str:
    """The number that says what a row is: its action or event, else its opcode, else a packet's flags."""
    return next(str(row[key]) for key in ("action", "event", "opcode", "flags") if key in row)


@lru_cache(1024)
def _kind(opcode: int, subtype: int | None) -> Row:
    kind: Row = {"opcode": f"0x{opcode:04X}"}
    if subtype is not None:
        kind["action" if opcode == m.ACTION else "event"] = f"0x{subtype:04X}"
    return kind | {"opcode_name": opcode_name(opcode, subtype)}


def _option_value(value: int | float | bytes) -> int | str:
    return value if isinstance(value, int) else value.hex() if isinstance(value, bytes) else str(value)


_address = lru_cache(1024)(Endpoint.__str__)


def _circumstances(captured: CapturedPacket, seconds: float, file: str) -> Row:
    return {
        "direction": "c2s" if captured.from_client else "s2c",
        "file": file,
        "packet": captured.frame,
        "time": captured.time,
        "seconds": seconds,
        "client": _address(captured.client),
        "server": _address(captured.server),
    }
