"""Packets, checksums and the handshake against real traffic and values that ACE's own code produced."""

import json
from itertools import islice

import dpkt
import pytest

from client.net.checksum import hash32, key_stream
from client.net.connection import Connection, ConnectionState
from client.net.errors import PacketError
from client.net.login_request import LoginRequest
from client.net.packet import ConnectRequest, Flag, Packet
from tests.support.net.captures import capture_path

HANDSHAKES = [
    "gromnie/handshake_basic",
    "gromnie/handshake_retry",
    "gromnie/handshake_one_character",
    "gromnie/handshake_long_names",
    "gromnie/public_login",
]
CAPTURES = [*HANDSHAKES, "gromnie/public_enter_world", "asheron-rs/wield_unwield"]


def load(name):
    with capture_path(f"{name}.pcap").open("rb") as file:
        payloads = [frame[42:] for _, frame in dpkt.pcap.Reader(file)]
    lines = capture_path(f"{name}.packets.jsonl").read_text(encoding="utf-8").splitlines()
    return list(zip(payloads, map(json.loads, lines), strict=True))


def test_hash():
    samples = [b"", b"a", b"acdrea", b"acdream", b"acdream!"]
    assert list(map(hash32, samples)) == [0, 0x61010000, 0xD7CB6361, 0xD7CCD061, 0x93D9C4C6]


@pytest.mark.parametrize(
    ("seed", "expected"),
    [
        (0x00000000, "182600F3 300B4A8D 301B6622 E76DD339 7A68710F A4C5E05F"),
        (0x12345678, "FDD4AFEB 398311D2 C71829A4 DF7CA7E9 A608787A 48A2EDC5"),
        (0xDEADBEEF, "5DA22D96 DB3BA3B6 9FD967F9 3643EA82 4D3CFB7B 4048D3DC"),
    ],
)
def test_key_stream(seed, expected):
    keys = list(islice(key_stream(seed), 1000))
    assert " ".join(f"{keys[n]:08X}" for n in (0, 1, 2, 255, 256, 999)) == expected


def test_the_login_request_that_ace_accepted_and_every_truncation_of_it():
    expected = bytes.fromhex(
        "00000000 00000100 ebfef6a0 00000000 2f000000 04003138 30320000 23000000"
        "02000000 00000000 00000000 06007465 73746572 00000000 07000000 06736563 726574"
    )
    request = LoginRequest("tester", "secret")
    assert Connection(request).poll(0) == [(expected, 0)]
    assert "secret" not in repr(request) + repr(Packet.decode(expected))
    for length in range(len(expected)):
        with pytest.raises(PacketError):
            Packet.decode(expected[:length])


@pytest.mark.parametrize("name", CAPTURES)
def test_every_captured_packet_decodes_to_its_expected_values_and_back(name):
    for data, expected in load(name):
        packet = Packet.decode(data)
        assert packet.encode() == data
        assert (packet.sequence, packet.id) == (expected["seq"], expected["id"])
        assert (packet.flags, packet.key) == (int(expected["flags"], 16), int(expected.get("key", "0"), 16))
        fragments = [[f.sequence, f.part, f.parts, f.queue, len(f.data)] for f in packet.fragments]
        assert fragments == expected.get("fragments", [])
        for key in ("ack", "time_sync", "echo_request", "echo_response", "flow"):
            values = expected.get(key, [])
            values = values if isinstance(values, list) else [values]
            assert packet.options.get(getattr(Flag, key.upper()), []) == pytest.approx(values, rel=1e-7)
        if "connect" in expected:
            values = {k: int(v, 16) if isinstance(v, str) else v for k, v in expected["connect"].items()}
            assert packet.options[Flag.CONNECT_REQUEST] == ConnectRequest(**values)
        if "login" in expected:
            del expected["login"]["rest_length"]
            assert LoginRequest.decode(*packet.options[Flag.LOGIN_REQUEST]) == LoginRequest(**expected["login"])


@pytest.mark.parametrize("name", CAPTURES[:-1])
def test_checksums_verify_where_the_seeds_are_known(name):
    connect = load(name.replace("public_enter_world", "public_login"))[1][1]["connect"]
    keys = {
        direction: list(islice(key_stream(int(connect[seed], 16)), 300))
        for direction, seed in (("s2c", "server_seed"), ("c2s", "client_seed"))
    }
    keyed = [(Packet.decode(data), expected) for data, expected in load(name) if "key" in expected]
    assert keyed
    for packet, expected in keyed:
        assert packet.key == keys[expected["direction"]][expected["key_index"]]


@pytest.mark.parametrize("name", HANDSHAKES)
def test_our_handshake_and_first_message_equal_the_retail_clients(name):
    packets = load(name)
    retail = [(data, expected["server_port"] - 9000) for data, expected in packets if expected["direction"] == "c2s"]
    login = packets[0][1]["login"]
    client = Connection(LoginRequest(login["account"], login["password"], login["timestamp"]))
    assert client.poll(0) == retail[:1]
    client.receive(packets[1][0], 0)
    assert client.poll(0) == retail[1:2]

    answers = [data for data, expected in packets[2:] if expected["direction"] == "s2c"]
    opcodes = {message[:2].hex() for data in answers for message in client.receive(data, 0.1)}
    assert client.state is ConnectionState.CONNECTED
    assert opcodes == {"e5f7", "58f6", "e1f7", "eaf7"}

    first = next(Packet.decode(data) for data, _ in retail if data[4] & Flag.FRAGMENTS)
    client.send(first.fragments[0].data, queue=5)
    if Flag.ACK in first.options:  # When to ack is the sender's choice.
        client.channel.attach(Flag.ACK, *first.options[Flag.ACK])
    assert client.poll((first.time - 1) / 2) == [(first.encode(), 0)]
    if Packet.decode(retail[-1][0]).flags == Flag.DISCONNECT:
        assert client.close(1)[-1] == retail[-1]


@pytest.mark.parametrize("name", CAPTURES)
def test_size_is_that_of_the_datagram(name):
    payloads = [data for data, _ in load(name)]
    assert [Packet.decode(data).size for data in payloads] == list(map(len, payloads))
