"""Retail's layout puts the vendor, combat and examination windows over one another; the client moves them apart."""

from itertools import combinations

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.settings import Settings
from importer.widgets.canvas import intersection
from tests.support.ui.panel_steps import clipped_texts, visit
from tests.support.ui.panels import ScriptedPanelPlayer, check_golden

SIZES = (800, 600), (1024, 768), (1280, 720), (1920, 1080)


def overlaps(player, *names):
    boxes = {}
    for name in names:
        assert player.panel(name).is_open, name
        x, y, width, height = player.panel(name).window.rect
        assert x >= 0 and y >= 0
        boxes[name] = x, y, x + width, y + height
    return [pair for pair in combinations(names, 2) if intersection(*map(boxes.get, pair))]


def enter_melee(player):
    player.scripted.serve(m.PrivateUpdateInt(seq=1, key=m.IntProperty.COMBAT_MODE, value=m.CombatMode.MELEE))
    player.frame()


def test_a_vendor_leaves_the_inventory_and_chat_in_reach_at_any_size(sample):
    player, shop = visit(sample, catalog.VENDOR.guid, "vendor")
    player.open("inventory")
    player.click(player.cell_of(shop.wares, "Apple"))
    for size in *SIZES[::-1], SIZES[0]:
        player.ui.resize(size)
        assert overlaps(player, "vendor", "inventory", "chat", "toolbar") == []
        assert clipped_texts(shop.root) == []
    check_golden("screen_at_vendor", player.screenshot())


@pytest.mark.parametrize("size", SIZES)
def test_looting_and_jumping_in_combat_covers_nothing(sample, size):
    player = ScriptedPanelPlayer(sample, size=size)
    enter_melee(player)
    for name in "loot", "jump_bar", "inventory":
        player.panel(name).open()
    assert overlaps(player, "attack", "loot", "jump_bar", "inventory", "chat", "toolbar") == []


def test_examining_leaves_the_chat_clear(sample):
    player = ScriptedPanelPlayer(sample)
    examine = player.panel("examine")
    examine.open()
    assert examine.window.rect == (180, 100, 310, 400)


@pytest.mark.parametrize("examines_first", [False, True])
def test_examining_in_combat_leaves_the_attack_buttons_clear(sample, examines_first):
    player = ScriptedPanelPlayer(sample, size=(1280, 720))
    player.game.select(player.scripted.create("Drudge", item_type=0x10))
    steps = [lambda: enter_melee(player), lambda: player.perform("examine_selected")]
    for step in reversed(steps) if examines_first else steps:
        step()
    assert overlaps(player, "attack", "examine", "vitals", "chat", "toolbar") == []


def test_a_window_stays_where_the_player_put_it(sample):
    player = ScriptedPanelPlayer(sample, settings=Settings(windows={"100006B5": [100, 450, 610, 90]}))
    enter_melee(player)
    assert player.panel("attack").window.rect == (100, 450, 610, 90)
