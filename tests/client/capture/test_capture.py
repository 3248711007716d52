import json
import random
import socket
import struct

import dpkt
import pytest

from client.capture.reader import Capture
from client.capture.recorder import Recorder, ethernet_frame
from client.net import messages as m
from client.net.errors import CaptureError
from client.net.packet import Flag, Packet
from client.sandbox.faults import Faults
from tests.support.net.transport import TransportPair

CLIENT, SERVER = ("10.0.0.2", 50123), ("10.0.0.1", 20000)


@pytest.fixture(scope="module")
def conversation():
    """Datagrams of a lossy session, as (from the client, bytes), on ports that give no hint of who is who."""
    pair = TransportPair(seed=3).connect()
    pair.spoil(Faults(drop=0.3))
    for n, text in enumerate(["hello", "@passwd hunter2 hunter3", "long " * 200]):
        pair.client.send(m.encode_message(m.Talk(text), sequence=n))
        pair.peer.channel.send(m.encode_message(m.ServerMessage(f"\x1b[31m[bold]line {n}")), 9)
        pair.run(1)
    pair.run(20)
    assert any(packet.flags & Flag.RETRANSMISSION and packet.fragments for _, _, packet in pair.log)
    return [(sender == "client", packet.encode()) for _, sender, packet in pair.log]


def frames(conversation):
    return [ethernet_frame(data, *((CLIENT, SERVER) if up else (SERVER, CLIENT))) for up, data in conversation]


def write(path, frames, writer=dpkt.pcap.Writer, link=1):
    with path.open("wb") as file:
        writer(file, linktype=link).writepkts(enumerate(frames))
    return path


def rows(outcome):
    assert outcome.status == 0
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_real_captures_give_the_expected_messages(shared, acdream):
    paths = sorted((shared / "captures").glob("*/*.pcap"))
    assert len(paths) == 7
    keys = "direction", "opcode", "action", "event", "length", "packet", "message_seq", "queue"
    for path in paths:
        expected = map(json.loads, path.with_suffix(".messages.jsonl").read_text(encoding="utf-8").splitlines())
        outcome = acdream("dump-capture", path, "--json")
        assert [[row.get(key) for key in keys] for row in rows(outcome)] == [
            [row.get(key) for key in keys] for row in expected
        ]
        assert "checksum" not in outcome.err
        assert "passx" not in acdream("dump-capture", path, "--packets").out


def as_ipv6(frame):
    udp = frame[34:]
    hosts = [socket.inet_pton(socket.AF_INET6, f"fd00::{frame[at]}") for at in (29, 33)]
    return bytes(dpkt.ip6.IP6(src=hosts[0], dst=hosts[1], nxt=17, plen=len(udp), data=udp))


@pytest.mark.parametrize("writer", [dpkt.pcap.Writer, dpkt.pcapng.Writer])
@pytest.mark.parametrize(
    ("link", "reframe"),
    [
        (1, lambda frame: frame),
        (1, lambda frame: frame[:12] + b"\x81\x00\x00\x07" + frame[12:]),
        (0, lambda frame: b"\2\0\0\0" + frame[14:]),
        (101, lambda frame: frame[14:]),
        (101, as_ipv6),
        (113, lambda frame: bytes(14) + frame[12:]),
        (276, lambda frame: frame[12:14] + bytes(18) + frame[14:]),
    ],
)
def test_formats_and_link_types_amid_other_traffic(tmp_path, conversation, writer, link, reframe):
    rng = random.Random(1)
    noise = [ethernet_frame(data, CLIENT, ("10.0.0.9", 9000)) for data in (b"", bytes(20), rng.randbytes(90))]
    mixed = [piece for frame in frames(conversation) for piece in (reframe(frame), reframe(rng.choice(noise)), b"junk")]
    capture = Capture(write(tmp_path / "mixed", mixed, writer, link))
    found = sorted((message.carrier.from_client, message.sequence) for message in capture.messages())
    assert found == [(False, n) for n in range(4)] + [(True, n) for n in (1, 2, 3)]
    totals = capture.totals
    assert (totals.packets, totals.bad_checksums, totals.unverified) == (len(conversation), 0, 0)


def test_directions_are_right_wherever_the_capture_starts(tmp_path, conversation):
    for start in range(len(conversation)):
        capture = Capture(write(tmp_path / "late.pcap", frames(conversation[start:])))
        assert [packet.from_client for packet in capture.packets()] == [up for up, _ in conversation[start:]]


def test_a_recording_holds_no_password_and_still_verifies(tmp_path, conversation):
    recorder = Recorder(tmp_path / "out.pcap")
    for up, data in conversation:
        recorder.write(data, *((CLIENT, SERVER) if up else (SERVER, CLIENT)))
    recorded = (tmp_path / "out.pcap").read_bytes()  # Before it is closed, as after a crash.
    recorder.close()
    assert b"tester" in recorded
    assert b"secret" not in recorded
    assert b"hunter" not in recorded
    assert [packet.intact for packet in Capture(tmp_path / "out.pcap").packets()] == [True] * len(conversation)


def test_a_recording_that_cannot_be_written_is_refused_at_once(tmp_path):
    with pytest.raises(CaptureError, match="Cannot record to"):
        Recorder(tmp_path / "missing" / "out.pcap")


@pytest.fixture
def dump(tmp_path, conversation, acdream):
    path = write(tmp_path / "session.pcap", frames(conversation))
    return lambda *options: acdream("dump-capture", path, *options)


@pytest.mark.parametrize("options", [(), ("--json",), ("--packets",), ("--packets", "--json")])
def test_no_view_shows_a_password_or_passes_on_an_escape(dump, options):
    out = dump(*options).out
    assert "********" in out
    assert not any(text in out for text in ("secret", "hunter", "\x1b"))


@pytest.mark.parametrize(
    ("options", "types"),
    [
        (["--direction", "c2s"], ["Talk"] * 3),
        (["--type", "0x0015"], ["Talk"] * 3),
        (["--type", "F7B1", "--grep", "HELLO"], ["Talk"]),
        (["--type", "server*"], ["ServerMessage"] * 3),
        (["--exclude", "Talk", "--exclude", "0xF7E0"], ["Undecoded"]),
    ],
)
def test_filters(dump, options, types):
    assert [row["type"] for row in rows(dump("--json", *options))] == types


def test_an_undecoded_message_has_null_fields_and_a_reason(dump):
    (row,) = rows(dump("--json", "--type", "0xF7E5"))
    assert (row["fields"], row["length"]) == (None, 9)
    assert row["problem"] == "DddInterrogation is cut short at 9 bytes, in name_language (at offset 8)"


def test_summary(dump, conversation):
    (summary,) = rows(dump("--summary", "--json"))
    assert (summary["shown"], summary["packets"], summary["clients"]) == (7, len(conversation), 1)
    assert ["s2c", "0xF7E0", "ServerMessage", "3"] in [line.split()[:4] for line in dump("--summary").out.splitlines()]


def test_bad_input_is_named(tmp_path, acdream, dump):
    (tmp_path / "empty").touch()
    for outcome, words in [
        (acdream("dump-capture", tmp_path / "empty"), "is not a pcap or pcapng file"),
        (acdream("dump-capture", tmp_path / "absent"), "absent"),
        (acdream("dump-capture", write(tmp_path / "wifi", [b"frame"], link=105)), "link type 105"),
        (dump("--type", "Tlak"), "No message is called 'Tlak'"),
    ]:
        assert (outcome.status, outcome.out) == (2, "")
        assert words in outcome.err


def test_a_wrong_checksum_and_a_broken_off_file_are_reported(tmp_path, conversation, acdream):
    last = max((Packet.decode(data) for up, data in conversation if up), key=lambda packet: packet.sequence)
    forged = Packet(last.sequence + 1, Flag.KEYED, last.id, key=5, options={Flag.ECHO_REQUEST: (1.0,)}).encode()
    path = write(tmp_path / "cut.pcap", frames([*conversation, (True, forged)]))
    path.write_bytes(path.read_bytes() + b"half a head")
    outcome = acdream("dump-capture", path, "--json")
    assert (outcome.status, len(outcome.out.splitlines())) == (1, 7)
    assert "ends inside a frame" in outcome.err
    assert "wrong checksum, shown all the same: 1" in outcome.err


@pytest.mark.parametrize("writer", [dpkt.pcap.Writer, dpkt.pcapng.Writer])
def test_damaged_files_never_give_a_traceback(tmp_path, conversation, acdream, writer):
    rng = random.Random(2)
    path = write(tmp_path / "damaged", frames(conversation[:20]), writer)
    whole = path.read_bytes()
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(6):
            data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        assert acdream("dump-capture", path, *rng.choice([[], ["--packets"], ["--objects"], ["--json"]])).status in (
            0,
            1,
            2,
        )


@pytest.mark.parametrize("order", "<>")
def test_each_interface_of_a_pcapng_file_has_its_own_framing_and_clock(tmp_path, conversation, order):
    def block(kind, layout, *values, rest=b""):
        body = struct.pack(order + layout, *values) + rest + bytes(-len(rest) % 4)
        size = struct.pack(order + "I", len(body) + 12)
        return struct.pack(order + "I", kind) + size + body + size

    blocks = [
        block(0x0A0D0D0A, "IHHq", 0x1A2B3C4D, 1, 0, -1),
        block(1, "HHI", 105, 0, 0),  # Wi-Fi, which is passed over.
        block(1, "HHI", 1, 0, 0),
        block(1, "HHIHHB3x", 101, 0, 0, 9, 1, 3),  # Raw IP, timed in milliseconds.
    ]
    for n, frame in enumerate(frames(conversation)):
        interface, ticks, data = (2, n * 1000, frame[14:]) if n % 2 else (1, n * 1_000_000, frame)
        blocks.append(block(6, "5I", interface, *divmod(ticks, 1 << 32), len(data), len(data), rest=data))
    (tmp_path / "mixed").write_bytes(b"".join(blocks))
    assert [each.time for each in Capture(tmp_path / "mixed").packets()] == list(range(len(conversation)))


def test_only_the_latest_connections_are_followed(tmp_path, conversation, monkeypatch):
    monkeypatch.setattr("client.capture.reader.MAX_CONNECTIONS", 2)
    strangers = [ethernet_frame(conversation[0][1], ("10.0.0.3", port), SERVER) for port in range(1, 6)]
    ours = frames(conversation)
    for mixed, forgotten in (strangers + ours, False), (ours[:2] + strangers + ours[2:], True):
        capture = Capture(write(tmp_path / "busy", mixed))
        assert any(each.intact is None for each in capture.packets()) == forgotten
