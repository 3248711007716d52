"""The session against the sandbox, through the real transport, on a simulated clock."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.net.connection import SILENCE_LIMIT
from client.sandbox import ACCOUNT, PASSWORD
from client.session import RECONNECT_PAUSE, Session
from tests.support.sandbox import MemorySandbox
from tests.support.world.scripted_world import creation


@pytest.fixture
def box(sample):
    return MemorySandbox(sample)


def run_until(session, condition, seconds=60):
    deadline = session.now() + seconds
    while not condition():
        assert session.now() < deadline, session.game.login.problem
        session.pump(0.1)


def playing(sample, box):
    session = Session(sample, box.port(), ACCOUNT, PASSWORD)
    run_until(session, lambda: session.game.login.characters)
    session.game.login.enter(session.game.login.characters[0].guid)
    run_until(session, lambda: session.world.ready)
    return session


def test_closing_logs_off_and_frees_the_account(sample, box):
    with playing(sample, box) as session:
        name = session.game.character.name
    assert (box.sent(m.LogOff), list(box.world.online)) == ([m.LogOff()], [])
    again = Session(sample, box.port(), ACCOUNT, PASSWORD, name.upper())
    run_until(again, lambda: again.world.ready, seconds=3)


def test_an_interrupt_while_logging_off_still_disconnects(sample, box, monkeypatch):
    session, start = playing(sample, box), box.now

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(session, "wait", interrupt)
    session.close()
    assert box.now - start < 1
    again = Session(sample, box.port(), ACCOUNT, PASSWORD)
    run_until(again, lambda: again.game.login.phase is Phase.CHARACTERS, seconds=3)


def test_a_wrong_password_is_explained_and_not_tried_again(sample, box):
    playing(sample, box).close()
    session = Session(sample, box.port(), ACCOUNT, "wrong")
    run_until(session, lambda: session.game.login.phase is Phase.FAILED)
    end = box.now + 20
    run_until(session, lambda: box.now > end)
    assert session.game.login.problem.startswith("The server refused the login because")
    assert session.link.connection.attempt == 1


def test_an_unknown_character_is_named_along_with_those_that_exist(sample, box):
    session = Session(sample, box.port(), ACCOUNT, PASSWORD, "Nobody")
    run_until(session, lambda: session.game.login.problem)
    login = session.game.login
    assert login.problem == f"The account has no character named Nobody. It has: {login.characters[0].name}."


def test_a_lost_connection_is_explained_and_reconnecting_returns_to_the_character(sample, box, monkeypatch):
    session = playing(sample, box)
    game, carried = session.game, {item.guid for item in session.game.inventory.carried()}
    with monkeypatch.context() as cable_pulled:
        cable_pulled.setattr(session.link.port, "receive", lambda: ())
        run_until(session, lambda: game.login.phase is Phase.FAILED, SILENCE_LIMIT + 1)
    assert "The connection was lost" in game.login.problem
    assert (game.player, len(game.objects)) == (None, 0)
    end = box.now + 10  # The server needs a moment to take the character out of the world.
    run_until(session, lambda: box.now > end)
    session.reconnect()
    run_until(session, lambda: session.world.ready)
    assert {item.guid for item in game.inventory.carried()} == carried


def test_reconnecting_cannot_hammer_the_server(sample, box):
    session, start = Session(sample, box.port(), ACCOUNT, PASSWORD), box.now
    links = set()
    while box.now < start + 2 * RECONNECT_PAUSE + 1:
        session.reconnect()
        session.pump()
        links.add(session.link)
    assert len(links) == 3


def test_a_message_behind_a_burst_of_objects_is_applied_in_the_tick_that_it_arrives(sample, box, monkeypatch):
    with playing(sample, box) as session:
        guids, place = range(0x90000000, 0x90000000 + 700), session.world.position
        burst = [*(creation(guid, place.cell, place.origin) for guid in guids), m.DeleteObject(guids[0], 0)]
        with monkeypatch.context() as patch:
            patch.setattr(session.link, "receive", lambda: [m.encode_message(message) for message in burst])
            session.tick()
        assert [guid for guid in guids if guid in session.world.entity_table.entities] == list(guids[1:])
