"""The inventory page, the paperdoll and the toolbar, from the pointer to the wire and back to the pixels."""

import pytest

from client.net import messages as m
from client.settings import Settings, load_settings
from importer.layout.equip import ANY_WEAPON, ARMOUR_SLOTS, SIGIL_SLOTS, EquipMask
from importer.sample.icon_ids import item_icon, mark_icon
from importer.widgets import paint
from tests.support.game import PLAYER
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer
from tests.support.ui.pointing import centre

ACCEPT, REJECT, INSERT = 0x060011F9, 0x060011F8, 0x060011F7
WORLD = 200, 200
RINGS = EquipMask.FINGER_WEAR_LEFT | EquipMask.FINGER_WEAR_RIGHT


def slot(player, name):
    return next(view for place, view in player.panel("paperdoll").slots.items() if place.name == name).widget.cells[0]


def worn(player):
    views = player.panel("paperdoll").slots
    return {place.name: view.objects[0].name for place, view in views.items() if view.objects}


def item(player, name):
    return player.cell_of(player.panel("inventory").grid, name)


def grid_cell(player, index):
    return player.panel("inventory").grid_list.cells[index]


def names(player):
    return [obj.label for obj in player.panel("inventory").grid.objects]


def feedback(cell):
    return cell.drop_feedback.image if cell.drop_feedback.showing else None


@pytest.fixture
def player(sample):
    player = ScriptedPanelPlayer(sample, settings=Settings(show_figure=False))
    player.open("inventory")
    return player


@pytest.fixture
def online(sample):
    player = SandboxPanelPlayer(sample, settings=Settings(show_figure=False))
    player.open("inventory")
    return player


def test_a_helm_is_worn_at_once_survives_the_echo_and_comes_off_again(online):
    head, before = slot(online, "head"), names(online)
    empty, icon = paint(head), item(online, "Iron Helm").content.icon
    online.carry(item(online, "Iron Helm"), slot(online, "feet"))
    assert (feedback(slot(online, "feet")), names(online)) == (REJECT, before)
    online.hover(head)
    assert (feedback(head), feedback(slot(online, "feet"))) == (ACCEPT, None)
    online.release(head)
    assert (head.content.icon, head.content.waiting) == (icon, True)
    online.wait(1)
    assert [(message.subtype, message.location) for message in online.box.sent(m.GetAndWieldItem)] == [(0x1A, 1)]
    assert (head.content.icon, head.content.waiting) == (icon, False)
    assert "Iron Helm" not in names(online)
    online.drag(head, grid_cell(online, 0))
    online.wait(1)
    assert (paint(head), names(online)) == (empty, before)


def test_a_refused_wield_rolls_back(online):
    before = names(online)
    online.drag(item(online, "Hero's Axe"), slot(online, "weapon"))
    assert worn(online)["weapon"] == "Hero's Axe"
    online.wait(1)
    assert ("weapon" in worn(online), names(online)) == (False, before)


def test_drags_that_miss_and_a_relog_lose_nothing(online):
    online.drag(item(online, "Iron Helm"), slot(online, "head"))
    online.wait(1)
    before, sent = (names(online), worn(online)), len(online.box.received)
    for target in slot(online, "neck"), online.panel("inventory").title, online.panel("chat").transcript, (-5, -5):
        online.drag(item(online, "Plain Sword"), target)
    online.wait(0.5)
    assert {type(message) for message in online.box.received[sent:] if hasattr(message, "guid")} == {m.QueryItemMana}
    online.say("/logout")
    online.until(lambda: online.ui.screen == "character_select")
    online.click(online.panel("character_select").enter)
    online.until(lambda: online.session.world.ready)
    online.open("inventory")
    assert (names(online), worn(online)) == before


def test_splitting_merging_and_dropping(online):
    toolbar = online.panel("toolbar")
    online.click(item(online, "Arrow"))
    assert (toolbar.selected_name.text, toolbar.amount_entry.text) == ("40 Arrows", "40")
    online.click(toolbar.amount_entry)
    online.type("1x5")
    online.drag(item(online, "Arrow"), grid_cell(online, 0))
    online.wait(1)
    assert [name for name in names(online) if "Arrow" in name] == ["15 Arrows", "25 Arrows"]
    online.drag(grid_cell(online, 0), grid_cell(online, names(online).index("25 Arrows")))
    online.wait(1)
    assert [name for name in names(online) if "Arrow" in name] == ["40 Arrows"]
    online.click(item(online, "Arrow"))
    online.drag(toolbar.amount_slider.thumb, (0, 0))
    assert toolbar.amount_entry.text == "1"
    online.drag(item(online, "Arrow"), (20, 100))
    online.until(lambda: "39 Arrows" in names(online))


def test_gear_shows_in_every_slot_that_it_meets_and_only_if_it_is_the_players(player):
    player.scripted.wear("Coat", EquipMask.CHEST_ARMOR | EquipMask.UPPER_ARM_ARMOR)
    player.scripted.wear("Greatsword", EquipMask.TWO_HANDED)
    player.scripted.wear("Ring", EquipMask.FINGER_WEAR_RIGHT, valid_locations=RINGS)
    player.scripted.create("Guard's Helm", wielder=0x80009999, wielded_location=1, valid_locations=1)
    assert worn(player) == {"chest": "Coat", "upper arm": "Coat", "weapon": "Greatsword", "right ring": "Ring"}


@pytest.mark.parametrize(
    ("valid", "name", "sent"),
    [
        (RINGS, "right ring", EquipMask.FINGER_WEAR_RIGHT),
        (EquipMask.MISSILE_WEAPON, "weapon", ANY_WEAPON & EquipMask.MISSILE_WEAPON),
        (EquipMask.MELEE_WEAPON, "shield", EquipMask.SHIELD),
        (0x1E, "shirt", 0x1E),
    ],
)
def test_the_location_that_a_drop_asks_for(player, valid, name, sent):
    guid = player.scripted.give("Gear", valid_locations=valid)
    player.drag(item(player, "Gear"), slot(player, name))
    assert player.scripted.take() == [m.GetAndWieldItem(guid, sent)]


def test_sigil_slots_show_once_they_are_unlocked(sample):
    player = ScriptedPanelPlayer(sample, m.PlayerDescription(ints={m.IntProperty.AETHERIA: 0b101}))
    player.open("inventory")
    assert [slot(player, place.name).showing for place in SIGIL_SLOTS] == [True, False, True]


def test_the_paperdoll_opens_on_the_figure_and_a_choice_of_slots_is_remembered(sample, tmp_path):
    player = SandboxPanelPlayer(sample, settings=Settings(path=tmp_path / "settings.json"))
    player.open("inventory")
    doll = player.panel("paperdoll")
    assert doll.figure.showing
    player.click(doll.slots_checkbox)
    assert (doll.slots_checkbox.highlighted, player.ui.views_3d()) == (True, [])
    assert not load_settings(tmp_path / "settings.json").show_figure
    player.click(doll.slots_checkbox)
    assert not any(slot(player, place.name).showing for place in ARMOUR_SLOTS)
    (view,) = player.ui.views_3d()
    assert (view.rect, bool(view.actors())) == (doll.figure.screen_rect, True)
    player.carry(item(player, "Rusty Key"), doll.body)
    assert doll.body_feedback.image == REJECT
    player.release(doll.body)
    player.drag(item(player, "Iron Helm"), doll.body)
    player.wait(1)
    assert worn(player)["head"] == "Iron Helm"
    player.drag((centre(doll.body)[0], doll.body.screen_rect[1] + 25), grid_cell(player, 0))
    player.wait(1)
    assert names(player)[0] == "Iron Helm"


def test_a_drop_goes_in_front_of_the_cell_under_it(player):
    first, _, third = (player.scripted.give(name) for name in "ABC")
    player.carry(item(player, "A"), item(player, "C"))
    assert feedback(item(player, "C")) == INSERT
    player.release(item(player, "C"))
    assert (names(player), player.scripted.take()) == (["B", "A", "C"], [m.PutItemInContainer(first, PLAYER, 1)])
    player.drag(item(player, "C"), grid_cell(player, 9))
    assert player.scripted.take() == []
    player.drag(item(player, "C"), item(player, "B"))
    assert (names(player), player.scripted.take()) == (["C", "B", "A"], [m.PutItemInContainer(third, PLAYER, 0)])


def test_side_packs_open_take_items_and_refuse_when_full(player):
    inventory = player.panel("inventory")
    pouch = player.scripted.give("Pouch", item_type=m.ItemType.CONTAINER, item_capacity=1)
    gem, _ = player.scripted.give("Gem"), player.scripted.give("Key")
    cell = player.cell_of(inventory.side_packs, "Pouch")
    player.drag(item(player, "Gem"), cell)
    player.carry(item(player, "Key"), cell)
    assert feedback(cell) == REJECT
    player.release(cell)
    player.double_click(cell)
    assert player.scripted.take() == [m.PutItemInContainer(gem, pouch, 0)]
    assert (names(player), inventory.grid_caption.text, len(inventory.grid_list.cells)) == (
        ["Gem"],
        "Contents of Pouch",
        1,
    )
    player.scripted.serve(m.DeleteObject(pouch, 0))
    assert (names(player), len(inventory.grid_list.cells)) == (["Key"], 102)


def test_using_an_item_and_using_one_on_another(player):
    bread, key = player.scripted.give("Bread", usable=8), player.scripted.give("Key", usable=0x200008)
    box = player.scripted.give("Box")
    player.double_click(item(player, "Bread"))
    player.click(player.panel("toolbar").use)
    assert player.scripted.take() == [m.Use(bread)] * 2
    player.double_click(item(player, "Key"))
    player.double_click(item(player, "Box"))
    assert player.scripted.take() == [m.UseWithTarget(key, box)]
    player.double_click(item(player, "Key"))
    player.perform("cancel")
    player.click(item(player, "Box"))
    assert (player.scripted.take(), player.game.selected) == ([], box)


def test_an_item_that_vanishes_while_it_is_dragged(player):
    guid = player.scripted.give("Gem", valid_locations=1)
    for target in grid_cell(player, 3), slot(player, "head"), player.panel("inventory").main_pack_list, WORLD:
        player.scripted.give("Gem", guid=guid, valid_locations=1)
        player.carry(item(player, "Gem"), target)
        player.scripted.serve(m.DeleteObject(guid, 0))
        player.release(target)
    assert player.scripted.take() == []


def test_the_toolbar_button_the_close_button_and_the_keys_agree(player):
    inventory, button = player.panel("inventory"), player.panel("toolbar").panel_buttons["inventory"]

    def is_open():
        assert button.highlighted == inventory.is_open == (inventory.window in player.ui.windows())
        return inventory.is_open

    seen = [is_open()]
    for act, argument in (
        (player.click, inventory.close_button),
        (player.click, button),
        (player.perform, "cancel"),
        (player.perform, "toggle_inventory"),
        (player.click, button),
    ):
        act(argument)
        seen.append(is_open())
    assert seen == [True, False] * 3


def test_dropping_on_the_toolbars_pack_stows_an_item(player):
    guid = player.scripted.wear("Helm", 1)
    player.frame()
    player.drag(slot(player, "head"), player.panel("toolbar").panel_buttons["inventory"])
    assert player.scripted.take() == [m.PutItemInContainer(guid, PLAYER, 0)]


def test_a_populated_inventory_matches_its_golden(sample):
    description = m.PlayerDescription(
        strings={m.StringProperty.NAME: "Tester"},
        ints={m.IntProperty.BURDEN: 9000, m.IntProperty.AETHERIA: 1},
        attributes=[m.AttributeRecord(base=50) for _ in m.Attribute],
    )
    player = ScriptedPanelPlayer(sample, description, settings=Settings(show_figure=False))
    scripted = player.scripted
    for name, location in {"helm": 1, "coat": 0x1A00, "ring": 0x40000, "sword": 0x100000, "shield": 0x200000}.items():
        scripted.wear(name, location, icon=item_icon(name), item_type=m.ItemType.ARMOR)
    for bit, name in enumerate(("axe", "boots", "robe", "necklace", "wand", "bread", "coins", "scroll")):
        scripted.give(name, icon=item_icon(name), item_type=1 << bit, ui_effects=bit % 3)
    scripted.give("kit", icon=item_icon("kit"), structure=3, max_structure=10)
    gem = scripted.give(
        "gem", icon=item_icon("gem"), icon_underlay=mark_icon("underlay"), icon_overlay=mark_icon("overlay")
    )
    pack = scripted.give("pack", icon=item_icon("pack"), item_type=m.ItemType.CONTAINER, item_capacity=2)
    scripted.give("apple", container=pack)
    player.game.select(gem)
    assert player.open("inventory").burden_text.text == "120%"
    player.check_golden("inventory", "inventory")
