"""Tooltips and double-clicks in the 3D view, and moving a window over it."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from importer.widgets.events import Pointer
from tests.support.ui.panel_steps import in_view, notices, tip_over
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

SIGN = next(placement.guid for placement in catalog.PLACEMENTS if placement.weenie is catalog.SIGN)
MONSTER = catalog.MONSTER.guid


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample, size=(1280, 720))


def double_click_world(player, guid):
    point = in_view(player, guid)
    for clicks in 1, 2:
        player.ui.world_pointer.click(Pointer(*point, clicks=clicks))
    player.wait(0.3)


def test_objects_in_the_world_and_on_the_radar_are_named_under_the_pointer(player):
    assert tip_over(player, in_view(player, catalog.VENDOR.guid)) == "Osric the Pedlar"
    assert tip_over(player, (300, 5)) == ""
    radar = player.panel("radar")
    (x, y, _, _), blip = radar.disc.screen_rect, next(blip for blip in radar.blips if blip.guid == MONSTER)
    assert tip_over(player, (x + blip.x, y + blip.y)) == "Drudge Turnip-Thief"


def test_a_double_click_reads_a_sign(player):
    double_click_world(player, SIGN)
    window = player.panel("examine")
    assert window.is_open and window.title.text == "The Dozing Heron"
    assert catalog.SIGN.description in window.description.text and not player.box.sent(m.Use)


def test_a_double_click_on_a_monster_advises_in_peace_and_strikes_in_combat(player):
    double_click_world(player, MONSTER)
    assert notices(player) == ["To fight the Drudge Turnip-Thief, first enter combat (`~)."]
    player.perform("toggle_combat")
    player.until(lambda: player.panel("attack").is_open)
    double_click_world(player, MONSTER)
    player.until(lambda: player.box.sent(m.MeleeAttack))
    assert not player.box.sent(m.Use)


def test_a_window_is_moved_by_its_title_unless_it_is_locked(sample):
    player = ScriptedPanelPlayer(sample)
    title = player.open("inventory").title
    x, y, _, _ = title.screen_rect
    player.drag((x + 9, y + 9), (x - 91, y - 41))
    assert title.screen_rect[:2] == (x - 100, y - 50)
    player.click(player.panel("radar").lock)
    player.drag(title, (5, 300))
    assert title.screen_rect[:2] == (x - 100, y - 50)


def test_a_double_click_on_an_open_chest_empties_it(player):
    chest = next(placement.guid for placement in catalog.PLACEMENTS if placement.weenie is catalog.CHEST)
    player.game.activate(chest)
    loot, coins = player.panel("loot"), player.game.character.coins
    player.until(lambda: len(loot.items.objects) == 3)
    assert "take everything" in tip_over(player, loot.container_cell)
    player.double_click(loot.container_cell)
    player.until(lambda: player.game.character.coins == coins + 120 and not loot.items.objects)
