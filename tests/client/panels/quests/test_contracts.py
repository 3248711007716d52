"""Contracts, from the warden to the quest panel, and the title and luminance that they give."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.sandbox.combat.damage import apply_damage
from client.sandbox.quests import contracts
from client.sandbox.world import catalog
from importer.widgets.text import Text
from tests.support.ui.panel_steps import clipped_texts, sent
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

TIME_SPAN_LIMIT = 922337203685.4775  # .NET's TimeSpan.MaxValue, in seconds.


def rows(page):
    return [[part.text for part in row.walk() if isinstance(part, Text)] for row in page.list_box.rows]


def talk_to_warden(player):
    before = len(player.game.chat.lines)
    player.game.use(catalog.WARDEN.guid)
    player.until(lambda: any(line.sender == catalog.WARDEN.guid for line in list(player.game.chat.lines)[before:]))
    player.wait(0.2)


def test_a_contract_from_taking_it_to_its_rewards_and_abandoning_it(sample):
    player = SandboxPanelPlayer(sample)
    player.click(player.panel("toolbar").panel_buttons["quests"])
    page = player.panel("contracts")
    assert page.is_open and page.notes.text == "You have no contracts." and not page.abandon.enabled
    talk_to_warden(player)
    assert rows(page) == [["The Lurker in the Old Vaults", "In progress"], ["Turnip Thieves", "0/1 Drudges"]]
    assert (page.area.text, page.timer.text) == ("Indoors", "30m 0s")
    player.wait(2)
    assert page.timer.text in ("29m 58s", "29m 59s")
    player.click(page.root.find(0x100005CE))
    player.click(page.list_box.rows[0])
    assert (page.contact.text, page.contact_place.text) == ("Warden Isaude", "42.2N, 33.6E")
    player.check_golden("contracts", "quests")
    assert clipped_texts(page.root) == []

    apply_damage(player.box.player, player.box.world.entities[catalog.MONSTER.guid], 1000, m.PingResponse())
    player.until(lambda: page.status.text == "1/1 Drudges")
    talk_to_warden(player)
    assert page.status.text == "Again in 10m 0s"
    assert list(player.game.titles.all().values()) == ["Adventurer", "Annihilator"]
    assert player.open("attributes").luminance.text == "1,000 / 1,000,000"

    player.open("contracts")
    player.click(page.abandon)
    assert not sent(player, m.AbandonContract)
    player.click(player.panel("dialogs").box.yes)
    assert sent(player, m.AbandonContract) == [m.AbandonContract(contracts.TURNIPS)] and len(rows(page)) == 1

    guid = player.game.player_guid
    player.box.world.log_off_seconds = 0.1
    player.game.login.log_off()
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    assert player.game.contracts.all() == []
    player.game.login.enter(guid)
    player.until(player.game.contracts.all)
    assert [each.id for each in player.game.contracts.all()] == [contracts.VAULTS]


@pytest.mark.parametrize(
    ("contract", "stage", "done", "repeats", "status", "timer"),
    [
        (1, 1, 0, -TIME_SPAN_LIMIT, "Available", ""),
        (1, 11, 0, 0, "7/1 Drudges", ""),
        (1, 3, 0, 90000, "Again in 1d 1h", ""),
        (1, 3, 0, TIME_SPAN_LIMIT, "Done", ""),
        (1, 3, 0, 0, "Available", ""),
        (2, 3, -TIME_SPAN_LIMIT, 0, "Done", ""),
        (2, 2, -TIME_SPAN_LIMIT, 0, "In progress", "Expired"),
        (2, 5, 61, 0, "In progress", "1m 1s"),
        (999, 2, float("inf"), 0, "In progress", ""),
    ],
)
def test_the_stages_and_times_that_ace_sends(sample, contract, stage, done, repeats, status, timer):
    player = ScriptedPanelPlayer(sample)
    player.game.handle(m.ContractTrackerTable({contract: m.ContractTracker(1, contract, stage, done, repeats)}))
    page = player.open("contracts")
    assert (page.status.text, page.timer.text) == (status, timer)
