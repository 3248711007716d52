"""Chests and corpses."""

from client.net import messages as m
from tests.support.ui.panels import ScriptedPanelPlayer


def test_a_pack_inside_a_chest_can_be_looked_into_and_filled(sample):
    player = ScriptedPanelPlayer(sample)
    scripted, loot = player.scripted, player.panel("loot")
    chest = scripted.create("Chest", item_type=0x200, object_flags=0x5, item_capacity=120, container_capacity=10)
    pack = scripted.create("Sack", item_type=0x200, item_capacity=24, container=chest)
    gem, stone = scripted.create("Gem", container=pack), scripted.give("Stone")
    scripted.serve(m.ViewContents(chest, [m.ContentEntry(pack, m.ContainerKind.PACK)]))
    player.click(player.cell_of(loot.packs, "Sack"))
    assert [obj.guid for obj in loot.items.objects] == [gem]
    player.drag(player.cell_of(player.open("inventory").grid, "Stone"), loot.item_list.cells[1])
    player.perform("cancel")
    player.click(loot.close_button)
    assert scripted.take() == [m.PutItemInContainer(stone, pack, 1), m.CloseContainer(chest)]


def test_many_packs_in_a_chest_scroll_though_the_bar_does_not_say_that_it_is_horizontal(sample):
    player = ScriptedPanelPlayer(sample)
    chest = player.scripted.create("Chest", item_type=0x200, item_capacity=9, container_capacity=20, object_flags=0x15)
    packs = [player.scripted.give("Pack", container=chest, item_type=0x200, item_capacity=24) for _ in range(20)]
    player.scripted.serve(m.ViewContents(chest, [m.ContentEntry(pack, m.ContainerKind(1)) for pack in packs]))
    loot = player.panel("loot")
    back, forth = (loot.root.find(0x10000066).find(arrow) for arrow in (0x10000072, 0x10000071))
    assert (back.rect, forth.rect) == ((0, 0, 23, 36), (back.parent.width - 23, 0, 23, 36))
    player.click(forth)
    assert loot.pack_list.scroll == [36, 0]
