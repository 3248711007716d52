import pytest

from client.net import messages as m
from tests.support.game import PLAYER

WREN = 0x50000002


@pytest.mark.parametrize("opening", [m.TradeOpened(PLAYER, WREN), m.TradeOpened(WREN, WREN)])
def test_a_change_to_a_trade_takes_back_both_acceptances(scripted, opening):
    trade = scripted.game.trade
    scripted.serve(opening, m.TradeItemAdded(7, 1), m.TradeAccepted(PLAYER))
    assert (trade.partner, trade.ours, trade.we_accept, trade.they_accept) == (WREN, [7], True, False)
    scripted.serve(m.TradeItemAdded(8, 2))
    assert (trade.theirs, trade.we_accept) == ([8], False)
    scripted.serve(m.TradeClosed())
    assert (trade.partner, trade.ours, trade.accept()) == (None, [], False)
