"""The salvage window, played against the sandbox."""

from client.net import messages as m
from client.sandbox.world.amenities import TINKERS_CHEST
from tests.support.ui.panel_steps import carried, clipped_texts, visit


def test_loot_is_listed_and_salvaged_into_a_bag_of_each_material(sample):
    player, _ = visit(sample, TINKERS_CHEST.guid, "loot")
    inventory, panel = player.game.inventory, player.panel("salvage")
    inventory.take_all()
    player.until(lambda: inventory.is_settled)
    player.double_click(carried(player, "Ust"))
    assert panel.is_open and not panel.salvage_button.enabled and not player.box.sent(m.Use)[1:]
    player.drag(carried(player, "Bread"), panel.item_list.cells[0])
    assert player.game.chat.lines[-1].text == "The Bread has nothing to salvage."

    pack = player.cell_of(player.panel("inventory").side_packs, "Canvas Pack")
    for name in "Iron Knife", "Iron Broad Sword", "Gold Bracelet":
        player.drag(carried(player, name), pack)
    player.until(lambda: inventory.is_settled)
    player.drag(carried(player, "Steel Gauntlets"), panel.item_list.cells[0])
    player.drag(pack, panel.item_list.cells[0])
    player.double_click(player.cell_of(panel.items, "Gold Bracelet"))
    player.check_golden("salvage", panel)
    assert not clipped_texts(panel.root)

    listed = [item.guid for item in panel.items.objects]
    player.click(panel.salvage_button)
    player.wait(0.3)
    assert len(listed) == 3 and player.box.sent(m.Salvage)[0].items == listed
    bags = [item for item in inventory.carried() if item.is_type(m.ItemType.TINKERING_MATERIAL)]
    assert sorted((bag.desc.material, bag.desc.workmanship) for bag in bags) == [(61, 4.5), (64, 4.0)]
    assert player.game.objects.named("Gold Bracelet") and not panel.items.objects
