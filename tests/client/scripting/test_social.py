"""Real clients together on the sandbox. The orders of messages are those of ACE's source."""

import pytest
from pytest import approx

from client.net import messages as m
from client.sandbox import PASSWORD
from client.sandbox.world import catalog
from client.scripting import Bot, Refused
from client.session import Session
from tests.support.sandbox import MemorySandbox, names

TRADE = m.TradeOpened, m.TradeItemAdded, m.TradeAccepted, m.TradeReset, m.TradeClosed, m.TransientText, m.WeenieError
FELLOWSHIP = m.FellowshipUpdate, m.FellowUpdate, m.FellowQuit, m.FellowDismissed, m.WeenieErrorWithString


@pytest.fixture
def box(sample):
    box = MemorySandbox(sample)
    box.world.log_off_seconds = 0.0
    return box


@pytest.fixture
def join(sample, box):
    """The bots are Wanderer, Wanderer 2 and so on."""
    bots = []

    def join(count):
        for _ in range(count):
            bots.append(bot := Bot(Session(sample, box.port(), f"player{len(bots)}", PASSWORD)))
            bot.enter(bot.characters()[0])
        return bots[-count:]

    return join


def test_they_see_each_other_move_jump_speak_wield_and_leave(join):
    ann, bob = join(2)
    guid, sword = ann.game.player_guid, ann.find("Plain Sword").guid
    ann.walk_to((88, 5))
    ann.wield(sword)
    ann.say("Well met")
    assert bob.wait_for_chat("Well met").sender == guid
    with bob.listening(m.VectorUpdate) as jumps:
        ann.jump()
    assert jumps[0].velocity[2] > 0
    bob.wait(1.5)
    assert bob.world.position_of(guid).origin == approx(ann.position.origin, abs=0.3)
    assert [item.guid for item in bob.world.entity_table.held_by(guid)] == [sword]
    ann.give("Bread", "Wanderer 2", 2)
    ann.give(sword, "Wanderer 2")
    bob.wait_for_chat("gives you Plain Sword")
    assert (bob.game.inventory.count(catalog.BREAD.weenie_class), bob.game.inventory.owns(sword)) == (5, True)
    assert (bob.world.entity_table.held_by(guid), ann.game.inventory.owns(sword)) == ([], False)
    ann.log_off()
    bob.wait_for(lambda: guid not in bob.game.objects, timeout=1)


def test_a_trade_swaps_a_pack_for_worn_boots_and_back(box, join):
    ann, bob = join(2)
    pack, boots = ann.find("Canvas Pack").guid, bob.find("Walking Boots").guid
    packed = [item.guid for item in ann.game.inventory.items(pack)]
    with bob.listening(*TRADE) as heard:
        ann.open_trade("Wanderer 2")
        ann.add_to_trade(pack)
        assert not ann.accept_trade()
        bob.add_to_trade(boots)  # It cancels the acceptance.
        assert not bob.accept_trade()
        assert ann.game.objects[boots].name == "Walking Boots"
        assert ann.accept_trade()
        bob.wait(0.1)
    assert heard[0] == m.TradeOpened(ann.game.player_guid, ann.game.player_guid)
    assert names(heard[1:]) == (
        "TradeItemAdded TradeAccepted TransientText TradeItemAdded TradeAccepted TransientText "
        "TradeAccepted TransientText TransientText WeenieError TradeReset"
    )
    assert [item.guid for item in bob.game.inventory.items(pack)] == packed
    assert [bot.game.inventory.owns(item) for bot in (ann, bob) for item in (pack, boots)] == [False, True, True, False]
    ann.add_to_trade(boots)
    bob.add_to_trade(pack)
    bob.accept_trade()
    assert ann.accept_trade()
    assert [item.guid for item in ann.game.inventory.items(pack)] == packed
    bob.wield(boots)
    ann.close_trade()
    with pytest.raises(Refused, match="No trade is open"):
        bob.accept_trade()


def test_a_trade_is_refused_cleared_and_closed_as_on_ace(box, join):
    ann, bob = join(2)
    bob.set_option(m.Option.IGNORE_TRADE_REQUESTS, True)
    with pytest.raises(Refused):
        ann.open_trade("Wanderer 2")
    bob.set_option(m.Option.IGNORE_TRADE_REQUESTS, False)
    ann.open_trade("Wanderer 2")
    ann.add_to_trade("Gold Ring")
    ann.accept_trade()
    ann.decline_trade()
    assert not bob.accept_trade()
    bob.clear_trade()
    while box.player.fits(filler := box.world.make(catalog.RING)) or box.player.stacks(catalog.PACK)[0].fits(filler):
        (box.player if box.player.fits(filler) else box.player.stacks(catalog.PACK)[0]).put(filler)
    ann.add_to_trade("Gold Ring")
    bob.accept_trade()
    with pytest.raises(Refused, match="partner does not have enough free slots"):
        ann.accept_trade()
    bob.game.combat.set_mode(m.CombatMode.MELEE)
    assert ann.wait_for_event(m.TradeClosed).reason == 2


def test_nothing_is_lost_when_a_trader_drops_out_during_the_exchange(box, join):
    ann, bob = join(2)
    leaver, ring, bow = box.player, ann.find("Gold Ring").guid, bob.find("Yew Bow").guid
    ann.open_trade("Wanderer 2")
    ann.add_to_trade(ring)
    bob.add_to_trade(bow)
    ann.accept_trade()
    bob.game.trade.accept()
    bob.log_off()
    ann.wait_for(lambda: ann.game.trade.partner is None, timeout=2)
    assert ann.game.inventory.owns(bow) and leaver.own(ring)


def test_a_fellowship_from_invitation_to_a_new_leader(box, join):
    ann, bob, cat = join(3)
    ann.create_fellowship("Band")
    with pytest.raises(Refused, match="not accepting fellowship requests"):  # As for any new character on ACE.
        ann.recruit("Wanderer 2")
    for bot in bob, cat:
        bot.set_option(m.Option.IGNORE_FELLOWSHIP_REQUESTS, False)
    ann.recruit("Wanderer 2")
    with pytest.raises(Refused, match="is busy"):
        ann.recruit("Wanderer 2")
    assert bob.answer(yes=False).startswith("Wanderer invites you")
    ann.wait_for_chat("has declined your offer of fellowship")
    cat.set_option(m.Option.AUTO_ACCEPT_FELLOWSHIP, True)
    with ann.listening(*FELLOWSHIP) as heard:
        ann.recruit("Wanderer 2")
        bob.answer()
        with pytest.raises(Refused, match="leader"):
            bob.recruit("Wanderer 3")
        ann.recruit("Wanderer 3")
        bob.say("/f All here")
        assert cat.wait_for_chat("All here").sender_name == "Wanderer 2"
        ann.dismiss("wanderer 3")
        ann.make_leader("Wanderer 2")
        bob.log_off()
        ann.wait(0.1)
    assert names(heard) == (
        "FellowUpdate FellowshipUpdate FellowUpdate FellowshipUpdate FellowDismissed FellowshipUpdate "
        "WeenieErrorWithString WeenieErrorWithString FellowshipUpdate FellowQuit WeenieErrorWithString FellowshipUpdate"
    )
    assert (ann.game.fellowship.is_leader, cat.game.fellowship.current) == (True, None)
    ann.recruit("Wanderer 3")
    ann.game.fellowship.watch()
    ann.wait(1.1)
    cat.jump()
    assert ann.wait_for_event(m.FellowUpdate, 6).guid == cat.game.player_guid
    ann.leave_fellowship(disband=True)
    cat.wait_for(lambda: cat.game.fellowship.current is None, timeout=1)


def test_an_allegiance_of_three(box, join, monkeypatch):
    monkeypatch.setattr("client.sandbox.social.confirmations.TIMEOUT_SECONDS", 2.0)
    ann, bob, cat = join(3)
    bob.walk_to((88, 5))
    bob.swear("Wanderer")
    bob.wait_for_chat("did not respond to your offer of allegiance")
    ann.wait_for(lambda: ann.game.dialogs.current is None, timeout=1)
    for vassal, patron in (bob, ann), (cat, bob):
        vassal.swear(patron.game.player_guid)
        assert "would like to swear" in patron.answer()
        patron.wait_for(lambda: patron.game.allegiance.vassals, timeout=1)  # noqa: B023
    cat.wait_for_chat("has accepted your oath")
    allegiance = cat.game.allegiance
    assert (allegiance.monarch.name, allegiance.patron.name, allegiance.profile.total_members) == (
        "Wanderer",
        "Wanderer 2",
        3,
    )
    with pytest.raises(Refused, match="cannot swear allegiance to Wanderer 3"):
        ann.swear("Wanderer 3")
    for line, listener in ("/m Hail", ann), ("/p Sir", bob), ("/a Everyone", ann):
        cat.say(line)
        assert listener.wait_for_chat(line[3:], timeout=1).sender_name == "Wanderer 3"
    ann.break_allegiance("Wanderer 2")
    bob.wait_for(lambda: bob.game.allegiance.monarch.guid == bob.game.player_guid, timeout=1)
    assert ann.game.allegiance.monarch is None
    with pytest.raises(Refused, match="not your patron or vassal"):
        ann.break_allegiance("Wanderer 3")
