import subprocess
import sys
import time

import pytest

from client.capture.reader import Capture
from client.capture.recorder import Recorder
from client.net import messages as m
from client.net.errors import NetworkError
from client.net.link import ServerLink
from client.net.packet import Flag
from client.net.udp import UdpPort
from client.sandbox import ACCOUNT
from client.sandbox.faults import Faults
from client.sandbox.server import SandboxServer
from tests.support.sandbox import MemorySandbox, Probe, names, only


def wait_for_greeting(link):
    heard, deadline = [], time.monotonic() + 60
    while len(heard) < 3:
        assert link.connection.is_open and time.monotonic() < deadline
        link.flush()
        link.wait(1)
        heard += map(m.decode_message, link.receive())
    link.close()
    return names(heard)


def test_a_session_survives_a_bad_network(sample):
    probe = Probe(MemorySandbox(sample, faults=Faults(0.2, 0.1, 0.3), seed=2))
    probe.ask(seconds=25)
    probe.ask(m.EnterWorld(probe.last(m.CharacterList).characters[0].guid, ACCOUNT))
    for n in range(30):
        probe.ask(m.Talk(str(n)))
    probe.ask(seconds=20)
    assert [line.text for line in only(probe.heard, m.HearSpeech)] == [str(n) for n in range(30)]


def test_it_runs_on_dats_that_have_no_game_tables(conformance):
    probe = Probe(MemorySandbox(conformance, start="0x01D90100")).enter()
    assert probe.me.where.cell == 0x01D90100
    assert probe.last(m.PlayerDescription).vitals[0].current == 50


def test_over_udp_with_a_recording(sample, tmp_path):
    with SandboxServer(sample) as server:
        link = ServerLink(
            UdpPort("localhost", server.port, lambda: Recorder(tmp_path / "login.pcap")), "tester", "hunter2"
        )
        assert wait_for_greeting(link) == "DddInterrogation CharacterList ServerName"
        with pytest.raises(NetworkError, match=f"could not open UDP ports {server.port} and"):
            SandboxServer(sample, server.port)
    assert b"hunter2" not in (tmp_path / "login.pcap").read_bytes()
    packets = list(Capture(tmp_path / "login.pcap").packets())
    assert all(packet.intact for packet in packets)
    sent = {(packet.packet.flags, packet.server.port - server.port) for packet in packets if packet.from_client}
    assert {(Flag.LOGIN_REQUEST, 0), (Flag.CONNECT_RESPONSE, 1), (Flag.DISCONNECT, 0)} <= sent


def test_the_command_serves_on_loopback():
    arguments = [sys.executable, "-m", "acdream_cli", "sandbox", "--sample", "--port", "0", "--repeat", "0.5"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            host, port = process.stdout.readline().split(":")
            assert host == "127.0.0.1"
            assert "CharacterList" in wait_for_greeting(ServerLink(UdpPort(host, int(port)), "tester", "secret"))
        finally:
            process.terminate()


def test_the_command_names_a_bad_place(acdream):
    outcome = acdream("sandbox", "--sample", "--port", "0", "--at", "the moon")
    assert (outcome.status, "is not a place" in outcome.err) == (2, True)
