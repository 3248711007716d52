"""Scripts against the sandbox, on a simulated clock."""

from pathlib import Path

import pytest

from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.faults import Faults
from client.sandbox.world import catalog
from client.scripting import Bot, Refused, TimedOut
from client.scripting.runner import load_script, run_script
from client.session import Session
from tests.support.sandbox import MemorySandbox

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


def start(sample, **options):
    box = MemorySandbox(sample, **options)
    bot = Bot(Session(sample, box.port(), ACCOUNT, PASSWORD))
    bot.enter(bot.characters()[0])
    return box, bot


@pytest.fixture
def bot(sample):
    return start(sample)[1]


def test_the_wield_example(sample, capsys):
    box, bot = start(sample)
    run_script(load_script(EXAMPLES / "wield.py"), bot)
    kinds = m.GetAndWieldItem, m.PutItemInContainer, m.Talk, m.LogOff
    sent = [type(message) for message in box.received if isinstance(message, kinds)]
    assert sent == [m.GetAndWieldItem, m.PutItemInContainer, m.GetAndWieldItem, m.Talk, m.LogOff]
    assert "Your level is too low." in capsys.readouterr().out


@pytest.mark.parametrize("faults", [Faults(), Faults(drop=0.1, repeat=0.05, reorder=0.1)], ids=["clean", "lossy"])
def test_the_adventure_example(sample, capsys, faults):
    box, bot = start(sample, faults=faults)
    run_script(load_script(EXAMPLES / "adventure.py"), bot)
    assert all(map(box.sent, (m.CharacterCreate, m.MeleeAttack, m.Sell, m.Buy, m.CastTargeted, m.RaiseSkill)))
    assert "Blue Stone" in capsys.readouterr().out


def test_handling_things(bot):
    inventory = bot.game.inventory
    bot.put("Iron Helm", "Canvas Pack")
    assert inventory.items(bot.find("Canvas Pack").guid)[0].name == "Iron Helm"
    bot.drop("Iron Helm")
    assert not inventory.owns(bot.find("Iron Helm").guid)
    bot.pick_up("Iron Helm")
    bot.wield("Iron Helm")
    assert "Armor level: 100" in bot.examine("Iron Helm")
    bot.give("Bread", "Wren", 1)
    bot.wait_for(lambda: inventory.count(catalog.BREAD.weenie_class) == 2)
    assert bot.loot("Chest") == ["120 Pyreals", "Torch", "2 Loaves of Bread"]


def test_a_swap_of_hands_gets_past_a_server_that_never_swaps(bot):
    for name in "Plain Sword", "Painted Shield", "Arrow", "Yew Bow":
        bot.wield(name)
    held = {item.name for item, location in bot.game.inventory.equipment().items() if location >= 0x100000}
    assert held == {"Arrow", "Yew Bow"}


def test_failures_say_what_went_wrong(bot):
    with pytest.raises(Refused, match="cannot be worn"):
        bot.wield("Bread")
    with pytest.raises(Refused, match="must wield a wand"):
        bot.cast("Heal Self I")
    with pytest.raises(Refused, match="Use a vendor first"):
        bot.buy("Apple")
    with pytest.raises(TimedOut, match="something named Unicorn"):
        bot.use("Unicorn")
    with pytest.raises(Refused, match="name is taken"):
        bot.create_character(bot.characters()[0])


def test_chat_is_read_in_order(bot):
    bot.say("one")
    bot.say("/me waves")
    assert bot.wait_for_chat("ONE").text == 'You say, "one"'
    assert bot.wait_for_chat().text.endswith(" waves")


def test_a_step_is_repeated_while_the_character_is_busy(sample):
    box, bot = start(sample)

    def straighten_up():
        with box.player.occupied():
            yield 1.0

    box.world.run(straighten_up())
    bot.drop("Iron Helm")
    assert len(box.sent(m.DropItem)) > 1


def test_a_foe_that_cannot_be_reached_is_given_up_in_plain_words(sample):
    box, bot = start(sample, start="0xA9B40155 100.5 36 94")
    for door in box.world.entities.values():
        door.locked = door.weenie.role == "door"
    began = box.now
    with pytest.raises(Refused, match=r"no way to Drudge Turnip-Thief\. The Door is locked!"):
        bot.kill("Drudge Turnip-Thief")
    assert box.now - began < 20


def test_a_skill_that_rises_by_use_is_not_taken_for_the_answer(sample):
    box, bot = start(sample)
    skill = next(key for key in m.Skill if bot.game.advancement.skill_cost(key))
    before = bot.game.character.skill(skill).base
    box.player.send(m.UpdateSkill(0, m.Skill.SUMMONING, m.SkillRecord()))
    box.advance(0.02)
    bot.session.wait = lambda _: setattr(bot.session, "wait", bot.session.link.wait)  # It is read before the answer.
    bot.raise_skill(skill)
    assert bot.game.character.skill(skill).base == before + 1


def test_a_monster_shot_from_afar_does_not_heal_between_arrows(bot):
    bot.wield("Yew Bow")
    bot.wield("Arrow")
    assert bot.kill("Drudge Turnip-Thief", timeout=40).name == "Corpse of Drudge Turnip-Thief"
