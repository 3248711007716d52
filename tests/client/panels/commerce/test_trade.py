"""Trading with another player, played against the sandbox."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.ui.panel_steps import carried, count, drag_part, visit

SIZE = 1280, 720


@pytest.fixture
def trading(sample):
    return visit(sample, catalog.SECOND_PLAYER.guid, "trade")


def test_part_of_a_stack_is_split_off_and_traded(trading):
    player, table = trading
    drag_part(player, "Pyreal", 125, table.our_list.cells[0])
    player.until(lambda: table.theirs.objects)
    assert table.their_light.image, "retail's light has art only when lit or ghosted"
    player.click(table.accept)
    player.until(lambda: count(player, catalog.APPLE) == 3)
    assert count(player, catalog.PYREAL) == 375


def test_a_ring_is_traded_for_apples(trading):
    player, table = trading
    player.drag(carried(player, "Gold Ring"), table.our_list.cells[0])
    player.until(lambda: table.theirs.objects)
    assert carried(player, "Gold Ring").content.in_trade
    player.click(table.accept)
    assert not table.accept.highlighted, "it lights only once the server agrees"
    player.until(lambda: table.accept.highlighted)
    player.check_golden("trade", "trade")
    player.until(lambda: count(player, catalog.APPLE) == 3)
    assert not count(player, catalog.RING) and not table.ours.objects


def test_an_acceptance_can_be_taken_back_and_closing_loses_nothing(trading):
    player, table = trading
    player.drag(carried(player, "Gold Ring"), table.our_list.cells[0])
    player.until(lambda: table.theirs.objects)
    player.double_click(table.our_list.cells[0])
    player.click(table.accept)
    player.until(lambda: table.accept.highlighted)
    player.click(table.accept)
    player.until(lambda: not table.accept.highlighted)
    player.click(table.close_button)
    player.until(lambda: player.game.trade.partner is None)
    assert not table.is_open and count(player, catalog.RING) == 1
    assert len(player.box.sent(m.CloseTrade)) == 1 and not player.box.sent(m.GetAndWieldItem)
