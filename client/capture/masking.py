"""Taking passwords out of packets before they are recorded or shown."""

import re
from dataclasses import replace

from client.net.errors import PacketError
from client.net.login_request import LoginRequest
from client.net.packet import Flag, Packet

MASK = "********"  # Of fixed length, so as not to give away the real one.
_ACTION_LOW_BYTE = 0xB1

# ACE's chat commands that take a password, as the text of a Talk action.
_PASSWORD_COMMAND = re.compile(
    rb"(\xb1\xf7\0\0.{4}\x15\0\0\0.{2}[@/]\s*(?:passwd|accountcreate|set-accountpassword)\s)([^\0]*)",
    re.DOTALL | re.IGNORECASE,
)


def mask_message(message: bytes) -> bytes:
    found = message and message[0] == _ACTION_LOW_BYTE and _PASSWORD_COMMAND.match(message)
    return found[1] + b"*" * len(found[2]) + message[found.end() :] if found else message


def mask_packet(packet: Packet) -> Packet:
    """The packet if it has no password; else a copy without it, whose checksum is as valid as the original's."""
    if Flag.LOGIN_REQUEST not in packet.options:
        for fragment in packet.fragments:
            if _PASSWORD_COMMAND.match(fragment.data):
                break
        else:
            return packet
    options = dict(packet.options)
    if Flag.LOGIN_REQUEST in options:
        try:
            body = replace(LoginRequest.decode(options[Flag.LOGIN_REQUEST][0]), password=MASK).encode()
        except PacketError:
            body = b""
        options[Flag.LOGIN_REQUEST] = (body,)
    fragments = [fragment._replace(data=mask_message(fragment.data)) for fragment in packet.fragments]
    return replace(packet, options=options, fragments=fragments)
