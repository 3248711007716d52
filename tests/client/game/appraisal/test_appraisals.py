import pytest

from client.net import messages as m
from client.net.messages import IntProperty as Int
from tests.support.game import ScriptedGame
from tests.support.net.captures import captured


@pytest.fixture
def scripted(sample):
    scripted = ScriptedGame(sample)
    scripted.drudge = scripted.create("Drudge", item_type=m.ItemType.CREATURE, object_flags=0x14)
    return scripted


def described(scripted, **tables):
    scripted.serve(m.Appraisal(1, **tables))
    return scripted.game.appraisals.describe(1)


def test_a_real_appraisal_in_words(scripted):
    data = next(data for entry, data in captured("asheron-rs/wield_unwield") if entry.get("event") == "0x00C9")
    scripted.game.receive(data)
    lines = scripted.game.appraisals.describe(0x80414B6A)
    assert {"Value: 19,566", "Burden: 75", "Workmanship: 9", "To wield: level 180"} <= set(lines)
    assert "Against slashing: below average (0)" in lines


def test_a_creature_that_resists_appraisal_shows_only_its_health(scripted):
    scripted.serve(m.Appraisal(scripted.drudge, False, creature=m.CreatureProfile(5, 20)))
    assert scripted.game.appraisals.describe(scripted.drudge) == ["Health: 25%", "You can tell nothing more about it."]


def test_loot_from_a_real_server(scripted):
    for entry, data in captured("asheron-rs/wield_unwield"):
        if entry.get("event") == "0x00C9":
            scripted.game.receive(data)
    cloak, greaves = map(scripted.game.appraisals.describe, (0x80414B6A, 0x800F3446))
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
def test_item_levels_in_each_of_aces_three_styles(scripted, style, earned, level, goal):
    lines = described(scripted, ints={Int.ITEM_MAX_LEVEL: 5, Int.ITEM_GROWTH: style}, int64s={4: earned, 5: 100})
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
def test_kinds_of_wield_requirement(scripted, need, words):
    assert described(scripted, ints=dict(enumerate(need, Int.WIELD_REQUIREMENT_4))) == [f"To wield: {words}"]


@pytest.mark.parametrize("number", [-(2**31), -1, 2**31 - 1])
@pytest.mark.parametrize("real", [float("nan"), float("-inf"), -5e-324, 1e308])
def test_absurd_figures_are_still_described(scripted, number, real):
    keys = range(400)
    ints, floats = dict.fromkeys(keys, number), dict.fromkeys(keys, real)
    assert 0 < len(described(scripted, ints=ints, floats=floats, int64s={4: 2**62, 5: 1})) < 60
