"""One UDP datagram: a header, optional headers chosen by its flags, then message fragments."""

import struct
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from client.net.checksum import WORD, hash32
from client.net.errors import PacketError
from client.net.tuples import new_tuple

HEADER = struct.Struct("<IIIHHHH")
FRAGMENT_HEADER = struct.Struct("<IIHHHH")
_HEADER_SIZE, _FRAGMENT_HEADER_SIZE = HEADER.size, FRAGMENT_HEADER.size
MAX_BODY = 464
MAX_FRAGMENT_DATA = MAX_BODY - FRAGMENT_HEADER.size
_CHECKSUM_PLACEHOLDER = 0xBADD70DD


class Flag:
    """Header flags. Plain integers, since an enum's operators would cost more than the rest of decoding."""

    RETRANSMISSION = 0x1
    KEYED = 0x2
    FRAGMENTS = 0x4
    SERVER_SWITCH = 0x100
    LOGON_SERVER_ADDRESS = 0x200
    EMPTY_HEADER = 0x400
    REFERRAL = 0x800
    REQUEST_RESEND = 0x1000
    REJECT_RESEND = 0x2000
    ACK = 0x4000
    DISCONNECT = 0x8000
    LOGIN_REQUEST = 0x10000
    WORLD_LOGIN = 0x20000
    CONNECT_REQUEST = 0x40000
    CONNECT_RESPONSE = 0x80000
    NET_ERROR = 0x100000
    ERROR_DISCONNECT = 0x200000
    COMMAND = 0x400000
    TIME_SYNC = 0x1000000
    ECHO_REQUEST = 0x2000000
    ECHO_RESPONSE = 0x4000000
    FLOW = 0x8000000


class ConnectRequest(NamedTuple):
    """The server's answer to a login request, sent before it has checked the password."""

    time: float
    cookie: int
    client_id: int
    server_seed: int
    client_seed: int


class Fragment(NamedTuple):
    """Piece number `part` of the `parts` that make up message `sequence`."""

    sequence: int
    id: int
    parts: int
    part: int
    queue: int
    data: bytes


_LIST = "a count, then that many words"
_REST = "the rest of the packet"

# Optional headers in wire order. Each is a tuple of its fields in `Packet.options`.
_OPTIONS: dict[int, str] = {
    Flag.SERVER_SWITCH: "<II",
    Flag.LOGON_SERVER_ADDRESS: "16s",  # A sockaddr_in.
    Flag.REFERRAL: "<Q16sH6s",  # Cookie, sockaddr_in, server id, and padding that retail leaves uninitialised.
    Flag.REQUEST_RESEND: _LIST,
    Flag.REJECT_RESEND: _LIST,
    Flag.ACK: "<I",
    Flag.LOGIN_REQUEST: _REST,
    Flag.WORLD_LOGIN: "<Q",
    Flag.CONNECT_REQUEST: "<dQIII4x",
    Flag.CONNECT_RESPONSE: "<Q",
    Flag.NET_ERROR: "<II",
    Flag.ERROR_DISCONNECT: "<II",
    Flag.COMMAND: "<II",
    Flag.TIME_SYNC: "<d",
    Flag.ECHO_REQUEST: "<f",
    Flag.ECHO_RESPONSE: "<ff",
    Flag.FLOW: "<IH",
}
_OPTION_FLAGS = sum(_OPTIONS)
_PLAIN_FLAGS = Flag.RETRANSMISSION | Flag.KEYED | Flag.EMPTY_HEADER | Flag.DISCONNECT | Flag.ERROR_DISCONNECT
_UNKNOWN_FLAGS = WORD ^ (_OPTION_FLAGS | _PLAIN_FLAGS | Flag.FRAGMENTS)

Options = dict[int, tuple[Any, ...]]


@dataclass(slots=True)
class Packet:
    """`flags` needs only the flags that have no body; encoding adds those of `options` and `fragments`.

    `key` is what the checksum is folded with. Decoding recovers it, so an intact packet that is not keyed has key 0.
    """

    sequence: int = 0
    flags: int = 0
    id: int = 0
    time: int = 0
    iteration: int = 1
    key: int = 0
    options: Options = field(default_factory=dict, repr=False)  # A login request holds the password.
    fragments: list[Fragment] = field(default_factory=list)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        try:
            sequence, flags, checksum, peer_id, time, size, iteration = HEADER.unpack_from(data)
            offset, end = _HEADER_SIZE, _HEADER_SIZE + size
            if end > len(data) or flags & _UNKNOWN_FLAGS:
                raise PacketError("The packet's header does not describe it.")
            options: Options = {}
            body_hash = 0
            if flags & _OPTION_FLAGS:
                options, length = _read_options(flags, data[offset:end])
                body_hash = hash32(data[offset : offset + length])
                offset += length
            fragments = []
            while offset < end and flags & Flag.FRAGMENTS:
                start = offset + _FRAGMENT_HEADER_SIZE
                if start > end:
                    raise PacketError("The packet ends too soon.")
                message, fragment_id, parts, length, part, queue = FRAGMENT_HEADER.unpack_from(data, offset)
                stop = offset + length
                if not start <= stop <= end or part >= parts:
                    raise PacketError("A fragment's header does not describe it.")
                # A fragment's header is whole words, so one hash equals the sum of its header's and its data's.
                body_hash += hash32(data[offset:stop])
                fragments.append(new_tuple(Fragment, (message, fragment_id, parts, part, queue, data[start:stop])))
                offset = stop
        except struct.error:
            raise PacketError("The packet ends too soon.") from None
        header_hash = hash32(data[:_HEADER_SIZE]) - checksum + _CHECKSUM_PLACEHOLDER
        key = ((checksum - header_hash) ^ body_hash) & WORD
        return cls(sequence, flags, peer_id, time, iteration, key, options, fragments)

    @property
    def size(self) -> int:
        """The length of what `encode` gives."""
        fragments = sum([_FRAGMENT_HEADER_SIZE + len(fragment.data) for fragment in self.fragments])
        return _HEADER_SIZE + options_size(self.options) + fragments

    def encode(self) -> bytes:
        pieces = [_write_options(self.options)]
        for sequence, fragment_id, parts, part, queue, data in self.fragments:
            length = FRAGMENT_HEADER.size + len(data)
            pieces.append(FRAGMENT_HEADER.pack(sequence, fragment_id, parts, length, part, queue) + data)
        body = b"".join(pieces)
        flags = self.flags & _PLAIN_FLAGS | sum(self.options) | (Flag.FRAGMENTS if self.fragments else 0)

        def header(checksum: int) -> bytes:
            return HEADER.pack(self.sequence, flags, checksum, self.id, self.time, len(body), self.iteration)

        checksum = hash32(header(_CHECKSUM_PLACEHOLDER)) + (sum(map(hash32, pieces)) ^ self.key)
        return header(checksum & WORD) + body


def options_size(options: Options) -> int:
    return len(_write_options(options))


def _read_options(flags: int, body: bytes) -> tuple[Options, int]:
    options: Options = {}
    offset = 0
    flags &= _OPTION_FLAGS
    while flags:
        flag = flags & -flags  # The lowest comes first.
        flags ^= flag
        layout = _OPTIONS[flag]
        if layout is _LIST:
            layout = f"<4x{struct.unpack_from('<I', body, offset)[0]}I"
        elif layout is _REST:
            layout = f"{len(body) - offset}s"
        elif flag == Flag.ERROR_DISCONNECT and offset == len(body):
            continue  # Retail gives a reason. ACE reads none, so a peer may leave it out.
        options[flag] = struct.unpack_from(layout, body, offset)
        offset += struct.calcsize(layout)
    return options, offset


def _write_options(options: Options) -> bytes:
    data = b""
    for flag in sorted(options):
        values, layout = options[flag], _OPTIONS[flag]
        if layout is _LIST:
            data += struct.pack(f"<{len(values) + 1}I", len(values), *values)
        else:
            data += values[0] if layout is _REST else struct.pack(layout, *values)
    return data
