"""Vendors, trade, fellowships, allegiances and friends."""

import pytest

from client.net import messages as m
from tests.support.game import PLAYER, Table

WREN, VENDOR, WARE = 0x50000002, 0x70000001, 0x80002000


@pytest.fixture
def table(sample):
    return Table(sample, m.PlayerDescription(ints={m.IntProperty.COINS: 100}))


def open_shop(table, buy_rate=0.9, sell_rate=1.35, **desc):
    ware = m.Ware(WARE, m.GameDesc("Ware", **desc))
    table.serve(m.VendorInfo(VENDOR, m.ItemType.GEM, 0, 100000, True, buy_rate, sell_rate, wares=[ware]))
    return table.game.vendor


# Value, rate, and what ACE's two formulas gave when run.
@pytest.mark.parametrize(
    ("value", "rate", "charged", "paid"),
    [
        (0, 1.35, 1, 1),
        (7, 1.15, 8, 8),
        (250, 0.9, 225, 225),
        (2776847, 2.14, 5942453, 5942453),
        (2028797, 1.68, 3408379, 3408378),
    ],
)
def test_prices_are_the_servers_to_the_coin(table, value, rate, charged, paid):
    vendor = open_shop(table, rate, rate, value=value)
    assert vendor.price(vendor.wares[0]) == charged
    assert vendor.offer(table.game.objects[table.give("Gem", value=value)]) == paid


def test_stacks_are_priced_whole_and_trade_notes_at_fixed_rates(table):
    vendor = open_shop(table, value=1, stack_size=1, max_stack_size=10)
    assert [vendor.price(vendor.wares[0], amount) for amount in (1, 10, 21)] == [2, 14, 30]
    vendor = open_shop(table, value=100, item_type=m.ItemType.PROMISSORY_NOTE)
    assert vendor.price(vendor.wares[0]) == 115


def test_buying_and_selling(table):
    vendor = open_shop(table, value=30)
    gems, bread = table.give("Gem", item_type=m.ItemType.GEM, value=9, stack_size=3), table.give("Bread", value=1)
    assert not vendor.buy({WARE: 3})
    assert table.last_line == "That costs 123 pyreals, and you have 100."
    assert not vendor.sell([gems, bread])
    assert vendor.buy({WARE: 2})
    assert vendor.sell([gems])
    assert table.take() == [m.Buy(VENDOR, [m.Lot(2, WARE)]), m.Sell(VENDOR, [m.Lot(3, gems)])]


@pytest.mark.parametrize("opening", [m.TradeOpened(PLAYER, WREN), m.TradeOpened(WREN, WREN)])
def test_a_change_to_a_trade_takes_back_both_acceptances(table, opening):
    trade = table.game.trade
    table.serve(opening, m.TradeItemAdded(7, 1), m.TradeAccepted(PLAYER))
    assert (trade.partner, trade.ours, trade.we_accept, trade.they_accept) == (WREN, [7], True, False)
    table.serve(m.TradeItemAdded(8, 2))
    assert (trade.theirs, trade.we_accept) == ([8], False)
    table.serve(m.TradeClosed())
    assert (trade.partner, trade.ours, trade.accept()) == (None, [], False)


def test_a_fellowship_opens_its_channel_until_the_player_leaves(table):
    fellowship, chat = table.game.fellowship, table.game.chat
    assert not fellowship.recruit(WREN)
    table.serve(m.FellowshipUpdate({PLAYER: m.Fellow(name="Tester")}, "Us", PLAYER), m.FellowUpdate(WREN, m.Fellow()))
    assert (fellowship.is_leader, len(fellowship.fellows), chat.has_channel(m.Channel.FELLOWSHIP)) == (True, 2, True)
    table.serve(m.FellowDismissed(WREN))
    assert list(fellowship.fellows) == [PLAYER]
    table.serve(m.FellowQuit(PLAYER))
    assert not chat.has_channel(m.Channel.FELLOWSHIP)


def test_the_monarch_can_be_the_patron(table):
    monarch, me, vassal = (m.AllegianceMember(guid, name=f"{guid:X}") for guid in (WREN, PLAYER, 0x50000003))
    links = [m.Vassalage(WREN, me), m.Vassalage(PLAYER, vassal)]
    table.serve(m.AllegianceUpdate(2, m.AllegianceProfile(3, 1, monarch=monarch, members=links)))
    allegiance = table.game.allegiance
    assert (allegiance.patron, allegiance.vassals) == (monarch, [vassal])
    assert not allegiance.swear(0x50000004)
    table.serve(m.AllegianceLogin(WREN, False))
    assert not allegiance.patron.online


def test_friends_online_come_first(table):
    table.serve(m.FriendsUpdate([m.Friend(1, name="Ada"), m.Friend(2, name="Bo"), m.Friend(3, name="Cy")]))
    table.serve(m.FriendsUpdate([m.Friend(3, True, name="Cy")], 4), m.FriendsUpdate([m.Friend(1)], 2))
    assert [friend.name for friend in table.game.friends.all()] == ["Cy", "Bo"]
