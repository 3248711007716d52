"""Logging in and out, and making characters."""

import subprocess
import sys
import time
from dataclasses import replace

import pytest

from client.capture.reader import Capture
from client.net import messages as m
from client.net.connection import ConnectionState
from client.net.errors import NetworkError
from client.net.link import ServerLink
from client.net.packet import Flag
from client.net.udp import UdpPort
from client.sandbox import ACCOUNT
from client.sandbox.faults import Faults
from client.sandbox.server import SandboxServer
from client.sandbox.world import catalog
from importer.records.chargen import CharGen
from tests.support.sandbox import MemorySandbox, Probe, names, only

ORDER = m.CharacterCreate(ACCOUNT, 1, 2, m.Appearance(), 0, 50, 60, 40, 30, 20, 10, 0, 1, [0] * 55, "Ada", 0)


def test_the_first_confirmation_is_ignored_and_then_the_lists_come(box):
    link = box.link()
    for _ in range(4):
        link.flush()
        box.advance(0.05)
        assert link.receive() == []
    assert link.connection.state is ConnectionState.CONFIRMING
    assert names(Probe(box, "other").heard) == "DddInterrogation CharacterList ServerName"


def test_entering_the_world_follows_aces_order(lobby):
    roster = lobby.last(m.CharacterList)
    guid = roster.characters[0].guid
    burst = lobby.ask(m.EnterWorld(guid, roster.account))
    assert names(burst).startswith("PlayerDescription Titles FriendsUpdate ViewContents WeenieError")
    created = burst[burst.index(m.PlayerCreate(guid)) + 1 :]
    assert names(created) == " ".join(["CreateObject"] * len(created))
    assert (created[0].guid, created[0].physics.state, created[0].physics.sequences.instance) == (guid, 0x404410, 1)
    assert {entry.guid for entry in (*burst[0].inventory, *burst[0].equipped)} < {thing.guid for thing in created}
    assert [(state.guid, state.state) for state in lobby.ask(m.LoginComplete())] == [(guid, 0x400408)]


def test_messages_in_the_wrong_phase_or_for_the_wrong_account_go_nowhere(lobby):
    guid = lobby.last(m.CharacterList).characters[0].guid
    assert lobby.ask(m.Talk("too soon")) == []
    assert lobby.ask(m.EnterWorld(guid, ACCOUNT.upper())) == [m.CharacterError(0x0F)]
    assert lobby.enter().ask(m.EnterWorldRequest()) == []


def test_a_wrong_password_and_a_second_login_are_refused(box, lobby):
    wrong = Probe(box, password="wrong")
    assert (wrong.link.connection.state, names(wrong.heard)) == (ConnectionState.REFUSED, "AccountBoot")
    second = Probe(box)
    assert (second.heard, lobby.ask()) == ([], [m.CharacterError(1)])
    assert "CharacterList" in names(second.ask(seconds=6))  # Its first try ended the other connection.


@pytest.mark.parametrize(("extra", "answer"), [(0, "DddEnd"), (1, "AccountBoot")])
def test_the_dats_must_match(sample, lobby, extra, answer):
    total = sample.iteration("portal") + extra
    assert names(lobby.ask(m.DddResponse(1, [m.DatVersion(0, 1, m.Iterations(total, [-total, 1]))]))) == answer


@pytest.mark.parametrize("politely", [True, False])
def test_a_relog_loses_nothing(box, probe, politely):
    helm = probe.guid(catalog.HELM)
    there = probe.me.where._replace(origin=(85.0, 9.0, 94.0))
    probe.ask(m.GetAndWieldItem(helm, 1), m.AutonomousPosition(there, m.Stamps()), m.AddShortcut(m.Shortcut(3, helm)))
    probe.ask(m.AddSpellToBar(6, 0, 2), m.SetOption(m.Option.HEAR_TRADE, False), m.AddFriend("wren"))
    if politely:
        assert names(probe.ask(m.LogOff(), seconds=6.3)) == "UpdateMotion LogOff CharacterList ServerName"
    else:
        probe.link.close()
        probe = Probe(box)
    sheet = probe.enter().last(m.PlayerDescription)
    assert m.WornEntry(helm, 1, 0x4000) in sheet.equipped
    assert (sheet.shortcuts, sheet.spell_bars[2], sheet.options2 & 0x200) == ([m.Shortcut(3, helm)], [6], 0)
    assert probe.last(m.FriendsUpdate).friends[0].name == "Wren"
    assert (probe.me.where.origin, probe.me.sequences.instance) == (there.origin, 2)


def test_five_minutes_in_portal_space_end_in_a_log_off(lobby):
    lobby.ask(m.EnterWorld(lobby.last(m.CharacterList).characters[0].guid, ACCOUNT))
    assert m.LogOff() not in lobby.ask(seconds=290)
    assert m.LogOff() in lobby.ask(seconds=25)


def test_create_delete_and_restore(sample, lobby):
    (made,) = lobby.ask(ORDER)
    assert (made.result, made.name) == (1, "Ada")
    assert names(lobby.ask(m.CharacterDelete(ACCOUNT, 1))) == "CharacterDeleted CharacterList"
    assert lobby.last(m.CharacterList).characters[1].delete_seconds
    assert lobby.ask(m.EnterWorld(made.guid, ACCOUNT)) == [m.CharacterError(0x0F)]
    assert lobby.ask(m.CharacterRestore(made.guid)) == [made]
    sheet = lobby.enter(1).last(m.PlayerDescription)
    assert [record.base for record in sheet.attributes] == [50, 60, 30, 40, 20, 10]
    assert [record.current for record in sheet.vitals] == [30, 60, 10]
    body = next(thing for thing in only(lobby.heard, m.CreateObject) if thing.guid == made.guid)
    assert body.physics.setup == sample.load(CharGen, CharGen.ID).heritages[1].genders[2].setup_id
    assert len(body.model.parts) > 5
    assert "Ada" in lobby.last(m.Popup).text


@pytest.mark.parametrize(
    ("change", "answers"),
    [
        ({"name": "wren"}, [m.CharacterCreateResponse(3)] * 2),
        ({"strength": 101}, [m.CharacterCreateResponse(5)]),
        ({"focus": 100, "willpower": 100}, [m.CharacterCreateResponse(5)]),
        ({"skills": [3 * (n in list(m.Skill)) for n in range(55)]}, [m.CharacterCreateResponse(5)]),
        ({"skills": [1] * 55}, [m.CharacterCreateResponse(5)]),
        ({"skills": [0] * 54}, [m.AccountBoot(" because your client is not the correct version for this server")]),
        ({"appearance": m.Appearance(nose=999)}, []),
        ({"template": -1}, []),
    ],
)
def test_a_bad_order_is_refused_as_ace_refuses_it(lobby, change, answers):
    assert lobby.ask(replace(ORDER, **change)) == answers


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


def wait_for_greeting(link):
    heard, deadline = [], time.monotonic() + 60
    while len(heard) < 3:
        assert link.connection.is_open and time.monotonic() < deadline
        link.flush()
        link.wait(1)
        heard += map(m.decode_message, link.receive())
    link.close()
    return names(heard)


def test_over_udp_with_a_recording(sample, tmp_path):
    with SandboxServer(sample) as server:
        link = ServerLink(UdpPort("localhost", server.port, tmp_path / "login.pcap"), "tester", "hunter2")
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
