"""The connecting, character selection and disconnected screens."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from tests.support.game import ScriptedGame
from tests.support.ui.panels import PanelPlayer, SandboxPanelPlayer


def test_from_connecting_through_character_select_into_the_world(sample):
    player = SandboxPanelPlayer(sample, enter=False)
    assert (player.ui.screen, player.ui.shows_world) == ("connecting", False)
    player.check_golden("connecting", "connecting")
    player.until(lambda: player.ui.screen == "character_select")
    (row,) = player.panel("character_select").names.rows
    player.double_click(row)
    assert player.ui.screen == "connecting"
    player.until(lambda: player.ui.shows_world)
    assert player.game.character.name == row.text


def test_a_failed_login_gives_its_reason_and_a_way_on(sample):
    box = SandboxPanelPlayer(sample).box
    player = SandboxPanelPlayer(sample, enter=False, box=box, password="wrong")
    player.ui.on_reconnect = player.session.reconnect
    player.until(lambda: player.ui.screen == "disconnected")
    screen = player.panel("disconnected")
    assert screen.reason.text == player.game.login.problem
    assert "password" in screen.reason.text
    player.check_golden("disconnected", "disconnected")
    player.click(screen.button)
    assert player.ui.screen == "connecting"


@pytest.fixture
def choosing(sample):
    scripted = ScriptedGame(sample, enter=False)
    entries = [m.CharacterEntry(1, "Abe", 3600), m.CharacterEntry(2, "Zed"), m.CharacterEntry(3, "mia")]
    scripted.serve(m.CharacterList(characters=entries, slots=10, account="me"))
    return scripted, PanelPlayer(sample, scripted.game, None)


def test_characters_sort_by_name_with_those_being_deleted_red_and_last(choosing):
    scripted, player = choosing
    screen = player.panel("character_select")
    rows = screen.names.rows
    assert [(row.text, row.height, row.highlighted) for row in rows] == [
        ("mia", 32, True),
        ("Zed", 32, False),
        ("Abe", 32, False),
    ]
    assert rows[2].color == 0xFFFF0000 != rows[1].color
    player.check_golden("character_select", "character_select")
    player.click(rows[2])
    assert not (screen.enter.enabled or screen.delete.showing)
    player.click(screen.restore)
    assert scripted.take() == [m.CharacterRestore(1)]


def test_deleting_asks_first(choosing):
    scripted, player = choosing
    player.click(player.panel("character_select").delete)
    assert ("mia" in scripted.game.dialogs.current.text, scripted.take()) == (True, [])
    scripted.game.dialogs.answer(True)
    assert scripted.take() == [m.CharacterDelete("me", 2)]


def test_a_refusal_to_enter_is_told(choosing):
    scripted, player = choosing
    player.perform("open_chat")
    assert scripted.game.login.phase is Phase.ENTERING
    scripted.serve(m.CharacterError(13))
    player.frame()
    assert (player.ui.screen, scripted.game.dialogs.current.text) == ("character_select", scripted.game.login.problem)
