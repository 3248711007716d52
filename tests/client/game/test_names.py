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
def test_a_name_starts_with_its_material_and_is_found_either_way(scripted, sent, material, shown):
    item = scripted.game.objects[scripted.give(sent, material=material)]
    assert item.name == shown
    assert scripted.game.objects.named(sent.upper()) == scripted.game.objects.named(shown) == [item]


def test_stacks_and_wares_have_their_material_too(scripted):
    stack = scripted.give("Knife", plural_name="Knives", stack_size=3, material=IRON)
    assert scripted.game.objects[stack].label == "3 Iron Knives"
    ware = m.Ware(guid=1, stock=1, game=m.GameDesc("Mace", material=IRON))
    assert scripted.game.vendor.as_object(ware).name == "Iron Mace"
