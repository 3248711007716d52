"""The examine window."""

import pytest

from client.net import messages as m
from client.panels.appraisal.creature_description import armor_facts
from client.sandbox.world import catalog
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

TEXT = m.StringProperty


@pytest.fixture
def player(sample):
    return ScriptedPanelPlayer(sample)


def rows(list_box):
    return {row.find(0x1000012A).text: row.find(0x1000012B) for row in list_box.rows}


def examine(player, guid, **answer):
    player.game.select(guid)
    player.perform("examine_selected")
    player.scripted.serve(m.Appraisal(guid, **answer))
    player.scripted.take()
    return player.panel("examine")


def test_a_right_click_examines_and_the_window_follows_the_selection(sample):
    player = SandboxPanelPlayer(sample)
    grid, window = player.open("inventory").grid, player.panel("examine")
    player.click(player.cell_of(grid, "Iron Helm"), "right")
    assert (window.title.text, window.description.text) == ("Iron Helm", "Examining...")
    player.until(lambda: "Armor level: 100" in window.description.text)
    player.check_golden("examine_item", "examine")

    player.game.select(catalog.MONSTER.guid)
    player.until(lambda: window.creature_side.showing and window.level.text == "4")
    assert not window.item_side.showing
    assert rows(window.stats)["Health"].text == "20/20 (100%)"
    player.check_golden("examine_creature", "examine")

    player.click(window.close_button)
    asked = len(player.box.sent(m.IdentifyObject))
    player.click(player.cell_of(grid, "Plain Sword"))
    player.wait(0.2)
    assert not window.is_open and len(player.box.sent(m.IdentifyObject)) == asked


def test_an_answer_that_comes_after_the_window_was_closed_does_not_reopen_it(player):
    guid = player.scripted.give("Stone")
    player.game.select(guid)
    player.perform("examine_selected")
    player.perform("cancel")
    player.scripted.serve(m.Appraisal(guid))
    assert not player.panel("examine").is_open


def test_a_failed_appraisal_shows_only_the_share_of_health(player):
    guid = player.scripted.create("Tusker", item_type=0x10)
    window = examine(player, guid, success=False, creature=m.CreatureProfile(30, 120))
    shown = {label: value.text for label, value in rows(window.stats).items()}
    assert shown.pop("Health") == "25%"
    assert set(shown.values()) == {"???"}


def test_a_player_shows_heritage_armour_and_enchanted_figures(player):
    guid = player.scripted.create("Wren", item_type=0x10, object_flags=m.ObjectFlag.PLAYER)
    stats = m.CreatureStats(10, 20, 30, 40, 50, 60, 7, 8, 70, 80)
    quickness, coordination = 0x4, 0x8
    profile = m.CreatureProfile(5, 10, stats, m.Highlights(quickness | coordination, quickness))
    ints = {m.IntProperty.GENDER: 2, m.IntProperty.HERITAGE: 1}
    window = examine(player, guid, ints=ints, creature=profile, armor_levels=list(range(9)))
    shown = rows(window.stats)
    assert (shown["Quickness"].text, shown["Coordination"].text) == ("30", "40")
    assert len({shown[name].color for name in ("Strength", "Quickness", "Coordination")}) == 3
    assert window.root.find(0x10000150).text.startswith("Female ")
    assert rows(window.extras)["Thigh/Shin/Foot"].text == "AL: 6/7/8"


def test_armour_that_cannot_be_enchanted_is_starred():
    assert armor_facts(m.Appraisal(1, armor_levels=[10_099, *[0] * 8]))[0].value == "AL: *100/0/0"


@pytest.mark.parametrize(("scribe", "writable"), [("", True), ("Tester", True), ("Somebody", False)])
def test_only_an_unsigned_or_own_inscription_can_be_changed(player, scribe, writable):
    guid = player.scripted.give("Sword", object_flags=m.ObjectFlag.INSCRIBABLE)
    window = examine(player, guid, strings={TEXT.SCRIBE: scribe})
    player.click(window.inscription)
    player.type("Mine")
    player.click(window.close_button)
    assert (m.SetInscription(guid, "Mine") in player.scripted.take()) == writable
