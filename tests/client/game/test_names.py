import pytest

from client.net import messages as m

LEATHER, IRON, RUBY = 52, 61, 38


@pytest.mark.parametrize(
    ("sent", "material", "shown"),
    [
        ("Long Sword", IRON, "Iron Long Sword"),
        ("Studded Leather Sleeves", LEATHER, "Leather Studded Sleeves"),
        ("Ironwood Club", IRON, "Iron Ironwood Club"),
        ("Ruby", RUBY, "Ruby"),
        ("Oddity", 9999, "Oddity"),
    ],
)
def test_a_name_starts_with_its_material_and_is_found_either_way(table, sent, material, shown):
    item = table.game.objects[table.give(sent, material=material)]
    assert item.name == shown
    assert table.game.objects.named(sent.upper()) == table.game.objects.named(shown) == [item]


def test_stacks_and_wares_have_their_material_too(table):
    stack = table.give("Knife", plural_name="Knives", stack_size=3, material=IRON)
    assert table.game.objects[stack].label == "3 Iron Knives"
    ware = m.Ware(guid=1, stock=1, game=m.GameDesc("Mace", material=IRON))
    assert table.game.vendor.as_object(ware).name == "Iron Mace"
