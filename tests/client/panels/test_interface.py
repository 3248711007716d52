"""Screens, windows and the controller base, including on dats that lack what the controllers want."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.panels.character.vitals import Vitals
from client.panels.common.placement import PANEL_HOST, Page
from client.panels.common.required_elements import missing_elements
from client.panels.controller import Controller
from client.settings import Settings, load_settings
from importer.dat import open_dats
from importer.layout import Layouts
from tests.support.game import Table
from tests.support.layouts import modded
from tests.support.panels import Player, SandboxPlayer, TablePlayer


def test_from_connecting_through_character_select_into_the_world(sample):
    player = SandboxPlayer(sample, enter=False)
    assert (player.ui.screen, player.ui.shows_world) == ("connecting", False)
    player.check_golden("connecting", "connecting")
    player.until(lambda: player.ui.screen == "character_select")
    (row,) = player.panel("character_select").names.rows
    player.double_click(row)
    assert player.ui.screen == "connecting"
    player.until(lambda: player.ui.shows_world)
    assert player.game.character.name == row.text


def test_a_failed_login_gives_its_reason_and_a_way_on(sample):
    box = SandboxPlayer(sample).box
    player = SandboxPlayer(sample, enter=False, box=box, password="wrong")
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
    table = Table(sample, enter=False)
    entries = [m.CharacterEntry(1, "Abe", 3600), m.CharacterEntry(2, "Zed"), m.CharacterEntry(3, "mia")]
    table.serve(m.CharacterList(characters=entries, slots=10, account="me"))
    return table, Player(sample, table.game, None)


def test_characters_sort_by_name_with_those_being_deleted_red_and_last(choosing):
    table, player = choosing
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
    assert table.take() == [m.CharacterRestore(1)]


def test_deleting_asks_first(choosing):
    table, player = choosing
    player.click(player.panel("character_select").delete)
    assert ("mia" in table.game.dialogs.current.text, table.take()) == (True, [])
    table.game.dialogs.answer(True)
    assert table.take() == [m.CharacterDelete("me", 2)]


def test_a_refusal_to_enter_is_told(choosing):
    table, player = choosing
    player.perform("open_chat")
    assert table.game.login.phase is Phase.ENTERING
    table.serve(m.CharacterError(13))
    player.frame()
    assert (player.ui.screen, table.game.dialogs.current.text) == ("character_select", table.game.login.problem)


def test_windows_follow_any_screen_size_as_in_retail(sample):
    player = TablePlayer(sample, size=(1920, 1080))
    corners = [player.panel(name).window.rect[:2] for name in ("chat", "toolbar", "vitals")]
    assert corners == [(0, 980), (1610, 980), (880, 0)]
    player.open("inventory")
    for size in (1, 1), (320, 5000), (1920, 1080):
        player.ui.resize(size)
        assert all(0 <= window.rect[0] < size[0] and 0 <= window.rect[1] < size[1] for window in player.ui.windows())
    assert [player.panel(name).window.rect[:2] for name in ("chat", "toolbar", "vitals")] == corners


def test_a_moved_window_is_in_the_same_place_in_the_next_run(sample, tmp_path):
    path = tmp_path / "settings.json"
    first = TablePlayer(sample, settings=Settings(path=path))
    first.drag(first.panel("vitals").root.find(0x1000063C), (600, 202))
    second = TablePlayer(sample, settings=load_settings(path))
    assert second.panel("vitals").window.rect == first.panel("vitals").window.rect == (520, 200, 160, 58)


def test_an_idle_interface_repaints_nothing(sample):
    player = SandboxPlayer(sample)
    player.open("inventory")
    player.wait(1)
    versions = [(window, window.version) for window in player.ui.windows()]
    player.ui.mark_stale()
    player.wait(1)
    assert [(window, window.version) for window in player.ui.windows()] == versions


def test_what_has_no_controller_is_never_shown(sample):
    class Bare(Controller):
        name, places = "bare", (Page(PANEL_HOST, 0x1000018B),)

    player = TablePlayer(sample, controllers=[Vitals, Bare])
    assert [window.root.id for window in player.ui.windows()] == [0x100005FA]
    pages = player.open("bare").root.parent
    assert [page.id for page in pages.children] == [0x1000018B]
    assert len(pages.element.children) > 1


def test_the_sample_has_all_that_the_controllers_need(sample):
    assert missing_elements(Layouts(sample)) == []


def test_a_missing_or_changed_element_is_reported_and_costs_only_itself(sample, tmp_path):
    for folder, change, lack in (
        (tmp_path / "missing", {"type": 0, "base_element": 0x1FFFFFFF}, "but it is missing"),
        (tmp_path / "changed", {"type": 3}, "to be a UIElement_ItemList, but it is a UIElement_Field"),
    ):
        folder.mkdir()
        with open_dats(modded(sample, folder, 0x21000024, 0x100005AB, **change)) as dats:
            (report,) = missing_elements(Layouts(dats))
            assert report.startswith("The paperdoll panel needs element 0x100005AB") and report.endswith(lack)
            player = TablePlayer(dats)
            player.table.wear("Helm", 1)
            player.table.wear("Boots", 0x100)
            player.open("inventory")
            assert player.panel("paperdoll").root.find(0x100005B3).cells[0].content.name == "Boots"


def test_dats_with_none_of_the_screens_still_play(conformance):
    assert all("is unavailable" in lack for lack in missing_elements(Layouts(conformance)))
    player = TablePlayer(conformance)
    assert (player.ui.windows(), player.perform("toggle_inventory"), player.click((5, 5))) == ([], False, False)
