from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.sandbox import names, only


def test_a_trade_swaps_what_was_offered_and_locks_it_meanwhile(probe):
    partner, ring = catalog.SECOND_PLAYER.guid, probe.guid(catalog.RING)
    probe.stand_by(partner)
    assert probe.ask(m.OpenTrade(partner), seconds=1)[-1] == m.TradeOpened(probe.me.guid, partner)
    assert [added.side for added in only(probe.ask(m.AddToTrade(ring), seconds=1), m.TradeItemAdded)] == [1, 2]
    assert probe.ask(m.DropItem(ring)) == [m.ItemRefused(ring, 0x453)]
    assert m.WeenieError(0x529) in probe.ask(m.AcceptTrade(partner), seconds=1.5)
    assert (probe.me.stacks(catalog.RING), probe.me.stacks(catalog.APPLE)[0].amount) == ([], 3)
    assert names(probe.ask(m.CloseTrade())) == "TradeClosed WeenieError"
