"""Recordings of Turbine's servers: whole, cut, joined and mixed."""

import json
import random
import struct
from collections import Counter

import dpkt
import pytest

from client.capture.reader import Capture
from client.capture.recorder import ethernet_frame
from client.net import messages as m
from client.net.checksum import key_stream
from client.net.packet import Flag, Fragment, Packet
from tests.support.net.captures import capture_path


@pytest.fixture(scope="module")
def academy():
    with capture_path("retail/pcap-player/academy.pcap").open("rb") as file:
        return list(dpkt.pcap.Reader(file))


def save(path, timed_frames):
    with path.open("wb") as file:
        dpkt.pcap.Writer(file).writepkts(timed_frames)
    return Capture(path)


def found(capture):
    return [(message.carrier.from_client, message.data) for message in capture.messages()]


def expected(timed_frames):
    """The whole messages and the number of partial ones, by the rule that counts.json was made with."""
    pieces, whole = {}, {}
    for _, frame in timed_frames:
        from_client = struct.unpack_from(">H", frame, 34)[0] == 12345
        for fragment in Packet.decode(frame[42:]).fragments:
            identity = from_client, fragment.id, fragment.sequence
            parts = pieces.setdefault(identity, {})
            parts[fragment.part] = fragment.data
            if len(parts) == fragment.parts:
                whole[identity] = from_client, b"".join(data for _, data in sorted(parts.items()))
    return list(whole.values()), len(pieces) - len(whole)


def test_the_academy_recording_is_read_whole():
    path = capture_path("retail/pcap-player/academy.pcap")
    counts = json.loads(path.with_suffix(".counts.json").read_text("utf-8"))
    capture, kinds = Capture(path), {"c2s": Counter(), "s2c": Counter()}
    for from_client, data in found(capture):
        opcode, subtype, *_ = m.read_header(data)
        kinds["c2s" if from_client else "s2c"][f"0x{opcode:04X}" + (f"/0x{subtype:04X}" if subtype else "")] += 1
    assert kinds == counts["by_kind"]
    totals = capture.totals
    assert (totals.packets, len(totals.clients), totals.bad_checksums) == (counts["packets"], 1, 0)
    assert totals.unverified == 1842  # The login server's, whose handshake came before the recording began.
    assert capture.losses() == ["Packets that were sent but are not in the file: 5."]


def test_any_stretch_gives_what_is_whole_in_it_and_counts_the_rest(tmp_path, academy):
    rng, partial_messages = random.Random(1), 0
    continuing = [n for n, (_, f) in enumerate(academy) if any(p.part for p in Packet.decode(f[42:]).fragments)]
    for start in rng.sample(range(len(academy)), 25) + rng.sample(continuing, 15):
        stretch = academy[start : start + rng.choice([1, 5, 50, 300])]
        capture = save(tmp_path / "cut.pcap", stretch)
        assert (found(capture), capture.totals.incomplete_messages) == expected(stretch)
        assert (len(capture.totals.clients), capture.totals.bad_checksums) == (1, 0)
        partial_messages += capture.totals.incomplete_messages
    assert partial_messages > 5


@pytest.mark.parametrize("later", [False, True])
def test_a_session_that_comes_twice_is_read_twice(tmp_path, academy, later):
    once = academy[300:1400]  # It starts in mid-connection and has two hand-offs.
    shift = later * (once[-1][0] - once[0][0] + 1)
    capture = save(tmp_path / "twice.pcap", once + [(time + shift, frame) for time, frame in once])
    assert found(capture) == 2 * expected(once)[0]
    assert capture.totals.bad_checksums == 0


def test_two_clients_are_kept_apart(tmp_path, academy):
    def second_client(frame):
        at = 34 if frame[34:36] == struct.pack(">H", 12345) else 36
        return frame[:at] + struct.pack(">H", 50000) + frame[at + 2 :]

    first = academy[:1400]
    both = sorted(first + [(time + 0.5, second_client(frame)) for time, frame in first], key=lambda pair: pair[0])
    capture, by_port = save(tmp_path / "two.pcap", both), {12345: [], 50000: []}
    for message in capture.messages():
        by_port[message.carrier.client.port].append((message.carrier.from_client, message.data))
    assert by_port[12345] == by_port[50000] == expected(first)[0]
    assert (len(capture.totals.clients), capture.totals.bad_checksums) == (2, 0)


def test_checksums_verify_after_a_long_gap_and_a_step_of_the_clock(tmp_path, academy):
    capture = save(tmp_path / "gap.pcap", academy[1260:1400] + [(t - 3600, f) for t, f in academy[5000:5200]])
    assert {packet.intact for packet in capture.packets() if packet.server.port in (9006, 9007)} == {True}
    assert capture.totals.missing_packets > 1000


def test_servers_on_adjacent_ports_have_their_own_keys_and_ids(tmp_path):
    """Retail's shape in invented bytes, for a checkout without the recording."""
    client, frames = ("127.0.0.1", 12345), []

    def send(port, packet):
        frame = ethernet_frame(packet.encode(), ("10.0.0.1", port), client)
        frames.append((len(frames), frame[:16] + bytes(2) + frame[18:]))  # The recorder leaves IP's length at 0.

    keys = {port: key_stream(port) for port in (9006, 9008)}
    for port in keys:
        send(port, Packet(options={Flag.CONNECT_REQUEST: (0.0, 1, 1, port, 0)}))
    for sequence, (high_word, part) in enumerate([(1, 1), (2, 0), (1, 0), (2, 1), (1, 1)], 2):
        for port, stream in keys.items():
            fragment = Fragment(7, high_word, 2, part, 10, b"%d.%d.%d " % (port, high_word, part))
            options = {Flag.REFERRAL: (1, bytes(16), 2, bytes(6)), Flag.FLOW: (0, 0)}
            send(port + 1, Packet(sequence, Flag.KEYED, 24, key=next(stream), options=options, fragments=[fragment]))
    capture = save(tmp_path / "servers.pcap", frames)
    assert found(capture) == [(False, b"%d.%d.0 %d.%d.1 " % (p, n, p, n)) for n in (1, 2) for p in keys]
    totals = capture.totals
    assert (totals.bad_checksums, totals.unverified, totals.repeated_fragments, len(totals.clients)) == (0, 0, 2, 1)
