"""Captured packets and messages as plain data."""

from collections.abc import Iterable, Iterator
from typing import Any

from client.capture.pcap import Endpoint
from client.capture.reader import Capture, CapturedPacket
from client.capture.timeline import Timeline, TimelineEntry
from client.net import messages as m
from client.net.errors import PacketError
from client.net.login_request import LoginRequest
from client.net.packet import Flag
from importer.caching import Memo
from importer.ids import format_id

FLAG_NAMES = {flag: name.lower() for name, flag in vars(Flag).items() if name.isupper()}

Row = dict[str, Any]


def describe_messages(entries: Iterable[TimelineEntry], timeline: Timeline) -> Iterator[Row]:
    """`named` has those of `fields` in which a number has a name, with the names put in."""
    carrier, circumstances, namer = None, {}, timeline.namer
    for captured, seconds, header, message, unread in entries:
        if captured.carrier is not carrier:
            carrier = captured.carrier
            circumstances = _circumstances(carrier, seconds, timeline.file)
        blank, dump, name = _KINDS[type(message), header.opcode, header.subtype]
        row: Row = blank | circumstances
        row["message_seq"] = captured.sequence
        row["queue"] = captured.queue
        row["length"] = len(captured.data)
        row["fields"] = fields = dump(message)
        row["named"] = name(message, fields, namer)
        if type(message) is m.Undecoded:
            row |= {"problem": message.reason, "hex": captured.data.hex()}
        elif unread:
            row["hex"] = captured.data.hex()
        yield row


def outline_messages(entries: Iterable[TimelineEntry]) -> Iterator[Row]:
    """Rows that have only a message's direction, kind and length, for counting."""
    for captured, _, header, message, _ in entries:
        row: Row = _BLANK_ROWS[type(message), header.opcode, header.subtype].copy()
        row["direction"], row["length"] = "c2s" if captured.carrier.from_client else "s2c", len(captured.data)
        yield row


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
        "type": _PACKET_TYPES[packet.flags],
        "intact": captured.intact,
        "length": packet.size,
        "fields": fields,
    }


def flag_names(flags: int) -> list[str]:
    return [name for flag, name in FLAG_NAMES.items() if flags & flag]


_PACKET_TYPES = Memo(lambda flags: "+".join(flag_names(flags)))


def opcode_name(opcode: int, subtype: int | None) -> str | None:
    """ACE's name for an opcode, action or event; else aclogview's."""
    if subtype is None:
        return m.name_of("GameMessageOpcode", opcode) or m.name_of("PacketOpcode", opcode)
    table = "GameActionType" if opcode == m.ACTION else "GameEventType"
    return m.name_of(table, subtype) or m.name_of("PacketOpcode", subtype)


def code_of(row: Row) -> str:
    """The number that says what a row is: its action or event, else its opcode, else a packet's flags."""
    code: str = row.get("action") or row.get("event") or row.get("opcode") or row["flags"]
    return code


def _blank_row(kind: tuple[type, int, int | None]) -> Row:
    """A message's keys in their order, with the values that follow from its kind."""
    cls, opcode, subtype = kind
    row: Row = dict.fromkeys(("direction", "file", "packet", "time", "seconds", "client", "server"))
    row["opcode"] = f"0x{opcode:04X}"
    if subtype is not None:
        row["action" if opcode == m.ACTION else "event"] = f"0x{subtype:04X}"
    row |= {"opcode_name": opcode_name(opcode, subtype), "type": cls.__name__}
    return row | dict.fromkeys(("message_seq", "queue", "length", "fields", "named"))


_BLANK_ROWS = Memo(_blank_row)
_KINDS = Memo(lambda kind: (_BLANK_ROWS[kind], m.fields_dumper(kind[0]), m.fields_namer(kind[0])))


def _option_value(value: int | float | bytes) -> int | str:
    return value if isinstance(value, int) else value.hex() if isinstance(value, bytes) else str(value)


_ADDRESSES = Memo(Endpoint.__str__)


def _circumstances(captured: CapturedPacket, seconds: float, file: str) -> Row:
    return {
        "direction": "c2s" if captured.from_client else "s2c",
        "file": file,
        "packet": captured.frame,
        "time": captured.time,
        "seconds": seconds,
        "client": _ADDRESSES[captured.client],
        "server": _ADDRESSES[captured.server],
    }
