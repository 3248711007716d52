import random
from contextlib import suppress
from itertools import count, pairwise

import pytest

from client.net import fragments
from client.net.channel import CLIENT, ReliableChannel
from client.net.checksum import key_stream
from client.net.connection import Connection, ConnectionState
from client.net.errors import NetworkError, PacketError
from client.net.login_request import LoginRequest
from client.net.packet import MAX_BODY, Flag, Fragment, Packet
from client.sandbox.faults import Faults
from tests.support.net.transport import ACCOUNT_IN_USE, TransportPair


def numbered(total, rng):
    sizes = [0, 9, 40, 70] * 8 + [444, 445, 1500]
    return [n.to_bytes(4, "little") + rng.randbytes(rng.choice(sizes)) for n in range(total)]


def test_ten_thousand_messages_each_way_arrive_once_and_in_order_on_a_bad_network():
    pair = TransportPair(seed=1).connect()
    pair.spoil(Faults(drop=0.2, repeat=0.05, reorder=0.3))
    up, down = numbered(10_000, random.Random(2)), numbered(10_000, random.Random(3))
    for ours, theirs in zip(up, down, strict=True):
        pair.client.send(ours)
        pair.peer.channel.send(theirs, 9)
    pair.run_until(lambda: len(pair.server_got) >= len(up) and len(pair.client_got) >= len(down))
    pair.run(5)
    assert pair.server_got == up
    assert pair.client_got == down
    assert max(len(packet.encode()) for _, _, packet in pair.log[::20]) <= 20 + MAX_BODY


@pytest.mark.parametrize("lost", range(8))
def test_login_survives_the_loss_of_any_one_packet_without_hurrying(lost):
    position = count()
    pair = TransportPair(lose=lambda sender, packet: next(position) == lost).connect()
    pair.client.send(b"ping")
    pair.run_until(lambda: pair.server_got == [b"ping"], limit=10)
    logins = [time for time, _ in pair.sent_by("client", Flag.LOGIN_REQUEST)]
    assert all(later - earlier >= 4 for earlier, later in pairwise(logins))


@pytest.mark.parametrize("sender", ["client", "server"])
def test_the_last_packet_before_a_lull_is_recovered(sender):
    def lose(who, packet):
        return who == sender and packet.fragments and not packet.flags & Flag.RETRANSMISSION

    pair = TransportPair().connect()
    pair.lose = lose
    pair.client.send(b"last")
    pair.peer.channel.send(b"last", 9)
    pair.run(4.5)
    assert pair.server_got == pair.client_got == [b"last"]


def test_a_bare_ack_never_repeats_the_number_of_an_unacknowledged_packet():
    pair = TransportPair().connect()
    pair.run(7)
    assert any(packet.flags == Flag.ACK for _, packet in pair.sent_by("client", Flag.ACK))
    acked = pair.client.channel._last_acked
    pair.lose = lambda sender, packet: True
    pair.client.send(b"lost")
    pair.run(10)
    assert all(p.sequence <= acked for _, p in pair.sent_by("client", Flag.ACK) if p.flags == Flag.ACK)


def test_packets_that_the_server_no_longer_has_are_stepped_over():
    pair = TransportPair().connect()
    pair.lose = lambda sender, packet: any(fragment.data == b"gone" for fragment in packet.fragments)
    pair.peer.channel.send(b"gone", 9)
    pair.run(1)
    pair.peer.channel.send(b"next", 9)
    pair.run_until(lambda: pair.client_got, limit=130)
    assert pair.client_got == [b"next"]
    assert pair.client.channel.lost_for_good == 1


def test_an_idle_connection_lasts_and_keeps_the_servers_time():
    pair = TransportPair().connect()
    pair.run(200)
    assert pair.client.state is ConnectionState.CONNECTED
    assert pair.client.server_time(pair.now) == pytest.approx(pair.now + 5000)
    assert pair.client.round_trip == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("lose", "words"),
    [
        (lambda sender, packet: True, "No answer to the login request from example.test on UDP port 9000"),
        (lambda sender, packet: packet.flags & Flag.CONNECT_RESPONSE, "second UDP port, 9001"),
    ],
)
def test_silence_is_explained_by_its_step(lose, words):
    pair = TransportPair(lose=lose)
    pair.run_until(lambda: not pair.client.is_open, limit=40)
    assert words in pair.client.failure
    assert len(pair.sent_by("client", Flag.LOGIN_REQUEST)) <= 4


@pytest.mark.parametrize(
    ("lose", "words"),
    [
        (lambda sender, packet: sender == "server", "nothing has come from example.test for 30 seconds"),
        (lambda sender, packet: sender == "client" and packet.fragments, "stopped acknowledging"),
    ],
)
def test_a_connection_that_dies_says_how(lose, words):
    pair = TransportPair().connect()
    pair.lose = lose
    pair.client.send(b"ping")
    pair.run_until(lambda: not pair.client.is_open, limit=100)
    assert words in pair.client.failure


def test_an_account_that_stays_in_use_is_reported_after_a_few_spaced_tries():
    pair = TransportPair(ends_both=False).connect()
    pair.server.peers[0].address = "elsewhere"
    pair.client = Connection(LoginRequest("tester", "secret"))
    pair.run(20)
    assert (pair.client.state, pair.client_got, pair.client.attempt) == (ConnectionState.REFUSED, [ACCOUNT_IN_USE], 4)
    times = [time for time, _ in pair.sent_by("client", Flag.LOGIN_REQUEST)][1:]
    assert all(later - earlier >= 4 for earlier, later in pairwise(times))


def test_a_boot_that_comes_before_the_seeds_is_still_delivered():
    client = Connection(LoginRequest("tester", "secret"))
    client.poll(0)
    boot = bytes.fromhex("dcf70000")
    packet = Packet(2, Flag.KEYED, key=123, fragments=[Fragment(0, 0, 1, 0, 9, boot)])
    assert client.receive(packet.encode(), 0) == [boot]
    assert client.state is ConnectionState.REFUSED


def test_closing_sends_what_is_queued_and_frees_the_account():
    pair = TransportPair().connect()
    pair.client.send(b"farewell")
    for data, port_offset in pair.client.close(pair.now):
        pair.handle(pair.server.receive(data, 1, port_offset, pair.now))
    assert (pair.server_got, pair.server.peers) == ([b"farewell"], {})


@pytest.mark.parametrize(
    ("change", "port_offset", "accepted"),
    [
        ({}, 0, True),
        ({}, 1, False),
        ({"id": 0x0B}, 0, False),
        ({"sequence": 1}, 0, False),
        ({"key": 1}, 0, False),
        ({"fragments": [Fragment(2, 0, 1, 0, 3, b"ping")]}, 0, False),
        ({"options": {Flag.ECHO_RESPONSE: (0.0, 0.0)}}, 0, False),
    ],
)
def test_the_server_is_as_strict_as_ace(change, port_offset, accepted):
    pair = TransportPair().connect()
    key = next(key_stream(pair.peer.offer.client_seed))
    fields = {"sequence": 2, "flags": Flag.KEYED, "key": key, "fragments": [Fragment(1, 0, 1, 0, 3, b"ping")]}
    assert bool(pair.server.receive(Packet(**fields | change).encode(), 1, port_offset, pair.now)) == accepted


def test_what_a_peer_can_make_us_hold_is_bounded(monkeypatch):
    monkeypatch.setattr(fragments, "MAX_BUFFERED_BYTES", 1 << 16)
    channel, keys = ReliableChannel(CLIENT, 0, 1, 2, 0.0), key_stream(2)
    with pytest.raises(NetworkError, match="never came"):
        for n in range(2, 1000):
            channel.receive(Packet(n, Flag.KEYED, key=next(keys), fragments=[Fragment(n, 0, 9, 0, 9, b"")]), 0.0)


@pytest.mark.parametrize(("account", "password"), [("", "x"), ("a" * 51, "x"), ("zoë", "x"), ("a", ""), ("a", "é")])
def test_credentials_that_the_server_would_misread_are_refused_at_once(account, password):
    with pytest.raises(NetworkError):
        Connection(LoginRequest(account, password))


def test_damaged_packets_neither_raise_nor_disturb_the_stream():
    rng = random.Random(4)
    pair = TransportPair().connect()
    sent = numbered(40, rng)
    for message in sent:
        pair.client.send(message)
        pair.peer.channel.send(message, 9)
        pair.run(0.2)
        for _ in range(100):
            data = bytearray(rng.choice(pair.log)[2].encode())
            data[rng.randrange(len(data))] ^= rng.randrange(1, 256)
            data = bytes(data[: rng.choice([None, None, rng.randrange(len(data))])])
            pair.client_got += pair.client.receive(data, pair.now)
            pair.handle(pair.server.receive(data, 1, rng.randrange(2), pair.now))
    pair.run(5)
    assert pair.server_got == pair.client_got == sent


def test_well_signed_nonsense_raises_nothing():
    rng = random.Random(5)
    flags = [value for name, value in vars(Flag).items() if name.isupper() and "DISCONNECT" not in name]
    pair = TransportPair().connect()
    decoded = 0
    for _ in range(3000):
        body = b"".join(rng.choice([bytes([rng.randrange(4), 0, 0, 0]), rng.randbytes(4)]) for _ in range(12))
        header = Packet(rng.randrange(300)).encode()
        raw = header[:4] + sum(rng.sample(flags, 2)).to_bytes(4, "little") + header[8:16] + b"\x30\0\0\0" + body
        with suppress(PacketError):
            packet = Packet.decode(raw)
            packet.key = 0
            decoded += 1
            pair.client.receive(packet.encode(), pair.now)
            pair.server.receive(packet.encode(), 1, 0, pair.now)
            pair.step()
    assert decoded > 1000


def test_every_stale_login_of_our_own_is_forgiven():
    offers = count()
    pair = TransportPair(
        lose=lambda _, packet: packet.flags & Flag.CONNECT_REQUEST and next(offers) in (0, 2)
    ).connect()
    assert pair.client.attempt == 5


def test_a_reconnection_gets_past_the_connection_that_it_replaces():
    pair = TransportPair().connect()
    pair.server.peers[0].address = "our old port"
    pair.client = Connection(LoginRequest("tester", "secret"))
    assert pair.connect().client.attempt == 2


def test_logins_under_heavy_loss_never_blame_the_account():
    states = []
    for seed in range(60):
        pair = TransportPair(seed)
        pair.spoil(Faults(drop=0.2, reorder=0.2))
        pair.run_until(
            lambda client=pair.client: client.state not in (ConnectionState.LOGGING_IN, ConnectionState.CONFIRMING)
        )
        states.append(pair.client.state)
    assert ConnectionState.REFUSED not in states
    assert states.count(ConnectionState.CONNECTED) >= 57
