"""Generated loot: its names, its appraisals and salvaging it; and the squelch commands."""

import pytest

from client.game.commands import run_command
from client.game.inventory.salvage import UST
from client.net import messages as m
from client.net.messages import IntProperty as Int
from tests.support.captures import captured
from tests.support.game import Table

LEATHER, IRON, RUBY = 52, 61, 38


@pytest.fixture
def table(sample):
    return Table(sample)


def described(table, **tables):
    table.serve(m.Appraisal(1, **tables))
    return table.game.appraisals.describe(1)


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


def test_loot_from_a_real_server(table):
    for entry, data in captured("asheron-rs/wield_unwield"):
        if entry.get("event") == "0x00C9":
            table.game.receive(data)
    cloak, greaves = map(table.game.appraisals.describe, (0x80414B6A, 0x800F3446))
    assert {"Material: Silk", "Set: Weave of War Magic", "Item level: 5/5"} <= set(cloak)
    assert {
        "Set: Interlocking",
        "Ratings: damage resistance +7, vitality +47",
        "To wield: level 1000, enlightenment 1",
        "To activate: Arcane Lore 386",
        "Mana burn: 1 every 15 seconds",
    } <= set(greaves)


@pytest.mark.parametrize(
    ("style", "earned", "level", "goal"),
    [(1, 250, 2, 300), (2, 99, 0, 100), (2, 300, 2, 700), (3, 299, 1, 300), (3, 300, 2, 400)],
)
def test_item_levels_in_each_of_aces_three_styles(table, style, earned, level, goal):
    lines = described(table, ints={Int.ITEM_MAX_LEVEL: 5, Int.ITEM_GROWTH: style}, int64s={4: earned, 5: 100})
    assert lines == [f"Item level: {level}/5", f"Item experience: {earned}/{goal}"]


@pytest.mark.parametrize(
    ("need", "words"),
    [
        ((1, 44, 300), "Heavy Weapons 300"),
        ((4, 6, 100), "base Self 100"),
        ((6, 5, 250), "base Mana 250"),
        ((8, 44, 3), "specialized Heavy Weapons"),
        ((9, 288, 101), "Eldrytch Web standing 101"),
        ((11, 0, 3), "Drudge species"),
        ((3, 77, 1), "something unknown"),
    ],
)
def test_kinds_of_wield_requirement(table, need, words):
    assert described(table, ints=dict(enumerate(need, Int.WIELD_REQUIREMENT_4))) == [f"To wield: {words}"]


@pytest.mark.parametrize("number", [-(2**31), -1, 2**31 - 1])
@pytest.mark.parametrize("real", [float("nan"), float("-inf"), -5e-324, 1e308])
def test_absurd_figures_are_still_described(table, number, real):
    keys = range(400)
    ints, floats = dict.fromkeys(keys, number), dict.fromkeys(keys, real)
    assert 0 < len(described(table, ints=ints, floats=floats, int64s={4: 2**62, 5: 1})) < 60


def test_salvaging_asks_first(table):
    ust, mace = table.give("Ust", wcid=UST), table.give("Mace", material=IRON, workmanship=4.0)
    table.game.select(mace)
    assert not run_command(table.game, "/salvage Dagger")
    run_command(table.game, "/salvage")
    assert (table.game.dialogs.current.text, table.take()) == ("Destroy the Iron Mace for its material?", [])
    table.game.dialogs.answer(True)
    assert table.take() == [m.Salvage(ust, [mace])]


def test_nothing_is_salvaged_unless_everything_can_be(table):
    loot = {"material": IRON, "workmanship": 4.0}
    mace = table.give("Mace", **loot)
    assert not table.game.salvaging.salvage([mace])
    assert "Ust" in table.last_line
    table.give("Ust", wcid=UST)
    for reason, other in {
        "nothing to salvage": table.give("Bread"),
        "retained": table.give("Heirloom", object_flags=m.ObjectFlag.RETAINED, **loot),
        "in your packs": table.wear("Helm", 1, **loot),
    }.items():
        assert not table.game.salvaging.salvage([mace, other])
        assert reason in table.last_line
    assert table.take() == []


def test_a_squelch_is_lifted_in_the_way_that_it_was_laid(table):
    run_command(table.game, "/squelch -account Loud Max")
    table.serve(m.SquelchList({0x50000009: m.Squelch([0xFFFFFFFF], "Loud Max", True)}, m.Squelch([])))
    run_command(table.game, "/squelch")
    assert table.last_line == "Squelched: Loud Max (account)."
    run_command(table.game, "/unsquelch loud max")
    run_command(table.game, "/unsquelch Ann")
    assert table.take() == [
        m.SquelchAccount(True, "Loud Max"),
        m.SquelchAccount(False, "loud max"),
        m.SquelchCharacter(False, 0, "Ann"),
    ]
