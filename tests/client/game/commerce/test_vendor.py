import pytest

from client.net import messages as m
from tests.support.game import PLAYER, ScriptedGame

VENDOR, WARE = 0x70000001, 0x80002000


def open_shop(scripted, buy_rate=0.9, sell_rate=1.35, **desc):
    ware = m.Ware(WARE, m.GameDesc("Ware", **desc))
    scripted.serve(m.VendorInfo(VENDOR, m.ItemType.GEM, 0, 100000, True, buy_rate, sell_rate, wares=[ware]))
    return scripted.game.vendor


@pytest.fixture
def scripted(sample):
    return ScriptedGame(sample, m.PlayerDescription(ints={m.IntProperty.COINS: 100}))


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
def test_prices_are_the_servers_to_the_coin(scripted, value, rate, charged, paid):
    vendor = open_shop(scripted, rate, rate, value=value)
    assert vendor.price(vendor.wares[0]) == charged
    assert vendor.offer(scripted.game.objects[scripted.give("Gem", value=value)]) == paid


def test_stacks_are_priced_whole_and_trade_notes_at_fixed_rates(scripted):
    vendor = open_shop(scripted, value=1, stack_size=1, max_stack_size=10)
    assert [vendor.price(vendor.wares[0], amount) for amount in (1, 10, 21)] == [2, 14, 30]
    vendor = open_shop(scripted, value=100, item_type=m.ItemType.PROMISSORY_NOTE)
    assert vendor.price(vendor.wares[0]) == 115


def test_buying_and_selling(scripted):
    vendor = open_shop(scripted, value=30)
    gems, bread = scripted.give("Gem", item_type=m.ItemType.GEM, value=9, stack_size=3), scripted.give("Bread", value=1)
    assert not vendor.buy({WARE: 3})
    assert scripted.last_line == "That costs 123 pyreals, and you have 100."
    assert not vendor.sell([gems, bread])
    assert vendor.buy({WARE: 2})
    assert vendor.sell([gems])
    assert scripted.take() == [m.Buy(VENDOR, [m.Lot(2, WARE)]), m.Sell(VENDOR, [m.Lot(3, gems)])]


def test_a_receipt_counts_only_what_the_vendor_took(scripted):
    vendor = open_shop(scripted, buy_rate=1.0, value=10)
    taken, kept = (scripted.give(name, item_type=m.ItemType.GEM, value=40) for name in ("Ruby", "Opal"))
    vendor.buy({WARE: 1})
    scripted.serve(m.ItemRefused(PLAYER), m.UseDone())
    vendor.sell([taken, kept])
    scripted.serve(m.ItemContained(taken, VENDOR, 0, 0), vendor.shop, vendor.shop)
    assert [line.text for line in scripted.game.chat.lines] == ["You sell Ruby for 40 pyreals."]
