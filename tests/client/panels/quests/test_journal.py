"""The journal, from typing to the file and back."""

import json

import pytest

from client.game.quests.journal_file import journal_path
from client.settings import settings_path
from tests.support.ui.panel_steps import notices
from tests.support.ui.panels import SandboxPanelPlayer


def file_of(player):
    return journal_path("the sandbox", player.game.login.server_name, player.game.character.name)


def write(player, entry, text):
    player.click(entry)
    player.type(text)


def test_pages_and_timers_outlast_the_session_and_can_be_found_and_deleted(sample):
    player = SandboxPanelPlayer(sample)
    player.game.journal.clock = lambda: 5000.0
    tab = player.open("journal")
    write(player, tab.entries["title"], "Vaults")
    write(player, tab.entries["notes"], "Take the key,")
    player.key("enter")
    player.type("and a café lamp.")
    player.click(tab.record_location)
    write(player, tab.timer_entries[60], "9x0")
    player.click(tab.start)
    assert tab.countdown.text == "1h 30m" and not tab.timer_entries[60].showing
    player.check_golden("journal", "quests")
    player.wait(1.2)
    assert json.loads(file_of(player).read_text()) == {
        "version": 1,
        "pages": [
            {"label": "", "title": "Vaults", "notes": "Take the key,\nand a café lamp.", "location": "42.1N, 33.6E",
             "timer_seconds": 5400, "timer_ends": 10400.0}
        ],
    }  # fmt: skip
    player.click(tab.new)
    player.type("Apples")
    assert (tab.number.text, tab.entries["notes"].text) == ("2 of 2", "")
    player.session.link.close()
    player.session._is_open = False
    player.session.close()  # With no log-off, and before the last edit was due to be saved.

    player = SandboxPanelPlayer(sample)
    player.game.journal.clock = lambda: 20000.0
    pages = player.open("page_list")
    player.click(pages.root.find(0x10000580))
    assert [row.find(0x1000058B).text for row in pages.list_box.rows] == ["Apples", "Vaults"]
    player.check_golden("journal_page_list", "quests")
    write(player, pages.entry, "CAFÉ")
    [row] = pages.list_box.rows
    player.double_click(row)
    tab = player.panel("journal")
    assert tab.is_open and (tab.entries["title"].text, tab.countdown.text) == ("Vaults", "Ready")
    player.click(player.open("page_list").delete)
    player.click(player.panel("dialogs").box.yes)
    player.wait(1.2)
    assert [page["title"] for page in json.loads(file_of(player).read_text())["pages"]] == ["Apples"]


def test_a_file_that_cannot_be_used_is_reported_and_never_replaced(sample):
    player = SandboxPanelPlayer(sample)
    path, tab = file_of(player), player.panel("journal")
    path.parent.mkdir(parents=True)
    for text, cause in (
        ('{"version": 2, "pages": []}', "newer"),
        ('{"version": 1, "pages": [', "damaged"),
        ('{"version": 1, "pages": [{"notes": 3}]}', "page 1"),
        ("[]", "fields"),
    ):
        path.write_text(text)
        player.game.journal.reset()
        write(player, player.open("journal").entries["title"], "x")
        player.wait(1.2)
        assert cause in notices(player)[0] + notices(player)[-1] and path.read_text() == text
        assert tab.entries["title"].text == ""
    path.write_text('{"version": 1,\r\n"pages": [{"title": "Kept"}]}', "utf-8-sig")
    player.game.journal.reset()
    assert player.game.journal.pages[0].title == "Kept"


@pytest.mark.parametrize("name", ["../../x", "CON", "a/b\\c:d", "語", "x" * 400])
def test_names_from_a_server_stay_inside_the_folder_and_apart(name):
    path = journal_path("host", name, name)
    assert path.parent.parent == settings_path().parent / "journals" and len(path.name) < 80
    assert path == journal_path("HOST.", name, f"+{name}")
    assert path not in (journal_path("host", name, f"{name}'"), journal_path("other", name, name))
