import pytest

from client.net import messages as m
from client.net.connection import ConnectionState
from client.sandbox import ACCOUNT
from client.sandbox.world import catalog
from tests.support.sandbox import Probe, names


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
    assert {entry.guid for entry in (*burst[0].inventory, *burst[0].equipped)} < {weenie.guid for weenie in created}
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
