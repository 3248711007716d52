"""Refused drops say why, and items can be dragged from the ground."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.settings import Settings
from importer.layout.equip import EquipMask
from tests.support.game import PLAYER
from tests.support.ui.panel_steps import carried, in_view, notices
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer
from tests.support.ui.window import run_in_window

PYREALS = next(spawn.guid for spawn in catalog.PLACEMENTS if spawn.weenie is catalog.PYREAL)
APPLE = next(spawn.guid for spawn in catalog.PLACEMENTS if spawn.weenie is catalog.APPLE)


def slot(panels, name):
    return next(view for place, view in panels.panel("paperdoll").slots.items() if place.name == name).widget.cells[0]


@pytest.fixture
def player(sample):
    player = ScriptedPanelPlayer(sample, size=(1280, 720), settings=Settings(show_figure=False))
    scripted = player.scripted
    scripted.give("Sword", valid_locations=int(EquipMask.MELEE_WEAPON))
    scripted.give("Apple")
    pouch = scripted.give("Pouch", item_type=0x200, item_capacity=1, object_flags=0x13)
    scripted.create("Pebble", container=pouch)
    chest = scripted.create("Chest", item_type=0x200, item_capacity=1, object_flags=0x15)
    scripted.serve(m.ViewContents(chest, []))
    scripted.create("Gem", container=chest)
    player.open("inventory")
    scripted.take()
    return player


TARGETS = {
    "head": lambda player: slot(player, "head"),
    "pouch": lambda player: player.cell_of(player.panel("inventory").side_packs, "Pouch"),
    "no pack": lambda player: player.panel("inventory").side_pack_list.cells[2],
    "chest": lambda player: player.cell_of(player.panel("loot").items, "Gem"),
    "shortcut": lambda player: player.panel("shortcuts").slots[0].widget.cells[0],
}


@pytest.mark.parametrize(
    ("item", "target", "reason"),
    [
        ("Sword", "head", "The Sword cannot be worn or wielded there."),
        ("Apple", "head", "The Apple cannot be worn or wielded."),
        ("Apple", "pouch", "There is no room for the Apple in the Pouch."),
        ("Apple", "no pack", "The Apple cannot go there."),
        ("Apple", "chest", "There is no room for the Apple in the Chest."),
        ("Gem", "shortcut", "You can only make a shortcut to what you carry."),
    ],
)
def test_a_refused_drop_says_why_once_it_is_made(player, item, target, reason):
    source, cell = TARGETS["chest"](player) if item == "Gem" else carried(player, item), TARGETS[target](player)
    player.carry(source, cell)
    assert notices(player) == []
    player.release(cell)
    assert notices(player) == [reason] and player.scripted.take() == []


def test_a_drag_that_is_called_off_says_nothing(player):
    player.carry(carried(player, "Sword"), slot(player, "head"))
    player.key("escape")
    player.release(slot(player, "head"))
    player.drag(carried(player, "Sword"), player.panel("inventory").title)
    assert notices(player) == [] and player.game.inventory.items(PLAYER)


def test_a_spell_is_refused_by_another_window_and_only_let_go_in_its_own(player):
    player.game.magic.known = {6}
    cell = player.open("spellbook").spell_list.cells[0]
    player.drag(cell, cell)
    assert notices(player) == []
    player.drag(cell, TARGETS["shortcut"](player))
    assert notices(player) == ["That cannot go there."]


def test_an_item_is_dragged_from_the_ground_to_a_pack(sample):
    player = SandboxPanelPlayer(sample, size=(1280, 720))
    inventory, packs = player.game.inventory, player.open("inventory").side_packs
    player.carry(in_view(player, catalog.VENDOR.guid), (300, 200))
    assert player.desktop.drag is None
    player.release((300, 200))
    player.drag(in_view(player, APPLE), (300, 100))
    assert notices(player) == [] and inventory.is_settled
    player.drag(in_view(player, APPLE), packs.widget.cells[0])
    player.until(lambda: inventory.place_of(APPLE).container == packs.objects[0].guid)


def escape_refusal_and_ground_drag(driver):
    driver.ui.settings.show_figure = False
    for line, key in ("abc", "Escape"), ("def", "Return"):
        driver.key("Return")
        driver.type(line)
        driver.key(key)
    driver.until(lambda: len(driver.sent(m.Talk)) == 2)
    assert driver.sent(m.Talk)[-1] == m.Talk("def")

    def visible_pyreals():
        point = tuple(map(int, driver.world.pixel_of(PYREALS, *driver.ui.desktop.size) or (-1, -1)))
        if driver.ui.desktop.is_bare_at(*point) and driver.world.pick(*point, *driver.ui.desktop.size) == PYREALS:
            return point
        driver.world.steer(10)

    driver.key("F12")
    grid, coins = driver.ui.panel("inventory").grid, driver.game.character.coins
    sword = next(index for index, item in enumerate(grid.objects) if "Sword" in item.name)
    driver.drag(grid.widget.cells[sword], slot(driver.ui, "head"))
    assert driver.game.chat.lines[-1].text.endswith("Sword cannot be worn or wielded there.")
    driver.drag(driver.until(visible_pyreals), grid.widget.cells[0])
    driver.until(lambda: driver.game.character.coins == coins + 25)


def test_in_the_real_window():
    run_in_window(escape_refusal_and_ground_drag)
