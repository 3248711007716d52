"""A command that returns has done its job, and a bot that waits starves no other."""

import pytest
from pytest import approx

from client.game.login import Phase
from client.net import messages as m
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.world import catalog
from client.scripting import Bot, Refused
from client.session import Session
from tests.support.sandbox import MemorySandbox


@pytest.fixture
def box(sample):
    return MemorySandbox(sample)


def join(sample, box, account=ACCOUNT):
    bot = Bot(Session(sample, box.port(), account, PASSWORD), lambda: (box.advance(0.05), bot.session.tick()))
    bot.enter(bot.characters()[0])
    return bot


@pytest.fixture
def bot(sample, box):
    return join(sample, box)


def reply(bot, line):
    bot.say(line)
    return bot.game.chat.lines[-1].text


def test_speech_and_tells_have_been_handled_on_return(bot):
    assert reply(bot, "Hello") == 'You say, "Hello"'
    bot.tell(name := catalog.SECOND_PLAYER.weenie.name, "Hello")
    assert bot.game.chat.lines[-1].text == f'You tell {name}, "Hello"'
    for target, text, reason in ("Nobody", "Hello", "not online"), (name, " ", "Blank"):
        with pytest.raises(Refused, match=reason):
            bot.tell(target, text)


def test_commands_are_answered_by_the_sandbox(box, bot):
    other = catalog.SECOND_PLAYER.weenie.name
    assert reply(bot, "/age").startswith("You have played for ")
    assert reply(bot, "/birth").startswith("You were born on ")
    assert [reply(bot, line)[:16] for line in ("/afk", "@afk OFF")] == ["You are now away", "You are no longe"]
    assert reply(bot, "/hslist villa") == "Villas for sale: 0."
    for line in f"/friend add {other}", f"/squelch -tell {other}", "/filter -craft -magic", "/unfilter -craft":
        bot.say(line)
    lists = [reply(bot, line) for line in ("/friends", "/squelch", "/filter")]
    assert lists == [f"Friends: {other} (online).", f"Squelched: {other} (tell).", "Filtered: magic."]
    for line, reason in ("/house guest list", "own a house"), ("/allegiance ban list", "not in an allegiance"):
        with pytest.raises(Refused, match=reason):
            bot.say(line)
    bot.tell(other, "swear")
    bot.answer()
    assert reply(bot, "/allegiance info Wanderer").endswith(f"Vassals: {other} (online)")
    assert box.sent(m.Talk) == []


def test_loc_prints_a_place_that_can_be_walked_to_and_a_recall_is_waited_out(bot):
    start = bot.position.origin
    bot.walk_to((88, 5))
    bot.face(90)
    place = reply(bot, "/loc").removeprefix("Your location is: ")
    assert [abs(float(word)) for word in place.split()[-4:]] == approx([0.7071, 0, 0, 0.7071], abs=0.001)
    bot.say("/lifestone")
    assert bot.world.ready and bot.position.origin == approx(start, abs=0.1)
    bot.walk_to_place(place)
    assert bot.position.origin[:2] == approx((88, 5), abs=0.2)


def test_nothing_is_said_at_the_character_list(bot):
    bot.say("/logout")
    assert bot.game.login.phase is Phase.CHARACTERS
    with pytest.raises(Refused, match="No character is in the world"):
        bot.say("Hello")


def test_a_portal_on_the_way_is_not_the_destination(box, bot):
    portal = next(placed for placed in catalog.PLACEMENTS if placed.destination == catalog.DUNGEON_ARRIVAL).place
    x, y, _ = bot.position.origin
    with pytest.raises(Refused, match="teleported"):
        bot.walk_straight_to((2 * portal.x - x, 2 * portal.y - y))


def test_a_creature_that_vanishes_was_not_killed(box, bot):
    monster = box.world.entities[catalog.MONSTER.guid]
    bot.game.on(m.UpdateHealth, lambda _: monster.position and box.world.destroy(monster))
    with pytest.raises(Refused, match="out of sight alive"):
        bot.kill(monster.guid)


def test_a_sale_and_a_purchase_name_their_amounts_and_the_greeting_comes_once(bot):
    bot.use(catalog.VENDOR.guid)
    ware, coins = bot.game.vendor.wares[0].game.name, bot.game.character.coins
    bot.game.chat.clear()
    paid = bot.sell(catalog.HELM.name)
    assert bot.game.character.coins == coins + paid
    price = bot.buy(ware)
    assert [line.text for line in bot.game.chat.lines] == [
        f"You sell {catalog.HELM.name} for {paid:,} pyreals.",
        f"You buy {ware} for {price:,} pyreals.",
    ]


def test_waiting_in_one_bot_keeps_another_connected_and_listening(sample, box, bot):
    other = join(sample, box, "second")
    bot.wait(70)
    bot.tell(other.game.character.name, "Still there?")
    assert other.wait_for_chat("Still there?", timeout=1).sender_name == "Wanderer"
    assert other.game.login.phase is Phase.IN_WORLD
