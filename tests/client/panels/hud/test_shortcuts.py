"""Toolbar shortcuts, played against the sandbox."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.ui.panels import SandboxPanelPlayer

SIZE = 1280, 720
GROUND = 400, 300


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample, size=SIZE)


def slot(player, number):
    return player.panel("shortcuts").slots[number - 1].widget


def assign(player, obj, number):
    player.drag(player.cell_of(player.open("inventory").grid, obj.name), slot(player, number))
    player.wait(0.1)


def shown(player):
    views = enumerate(player.panel("shortcuts").slots, 1)
    return {number: item.name for number, view in views if (item := view.at(0))}


def kept(player):
    return {each.slot + 1: player.game.objects[each.guid].name for each in player.box.player.sheet.shortcuts}


def test_a_shortcut_is_used_by_its_key_and_outlasts_a_log_off(player):
    assign(player, catalog.HELM, 2)
    assign(player, catalog.HEROS_AXE, 9)
    assert not player.box.sent(m.PutItemInContainer)
    player.check_golden("toolbar_shortcuts", "shortcuts")

    player.game.login.log_off()
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    player.game.login.enter(player.game.login.characters[0].guid)
    player.until(lambda: player.session.world.ready)
    player.wait(0.2)
    assert shown(player) == {2: catalog.HELM.name, 9: catalog.HEROS_AXE.name}

    player.perform("shortcut_1")
    player.perform("shortcut_2")
    player.wait(0.1)
    assert [player.game.objects[wield.guid].name for wield in player.box.sent(m.GetAndWieldItem)] == [catalog.HELM.name]


def test_shortcuts_change_places_and_come_off_without_moving_the_item(player):
    assign(player, catalog.HELM, 1)
    assign(player, catalog.HEROS_AXE, 2)
    player.drag(slot(player, 1), slot(player, 2))
    player.wait(0.1)
    assert shown(player) == kept(player) == {1: catalog.HEROS_AXE.name, 2: catalog.HELM.name}

    player.drag(slot(player, 1), GROUND)
    player.wait(0.5)
    assert shown(player) == kept(player) == {2: catalog.HELM.name}
    assert not player.box.sent(m.DropItem)


def test_a_dropped_item_leaves_the_bar_and_its_key_does_nothing(player):
    assign(player, catalog.HELM, 1)
    player.drag(player.cell_of(player.open("inventory").grid, catalog.HELM.name), GROUND)
    player.wait(2)
    before = len(player.box.sent(m.PutItemInContainer))
    player.perform("shortcut_1")
    player.wait(0.2)
    assert shown(player) == {}
    assert len(player.box.sent(m.PutItemInContainer)) == before
