"""Closing a secure trade. Apart from the handlers, since a change of combat mode also closes a trade."""

from client.net import messages as m
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.visit import TradeSession

NOT_AT_PEACE = 0x455
_CLOSED = 0x451
_NORMAL, _ENTERED_COMBAT = 1, 2


def close_trade(player: SandboxPlayer, *, for_combat: bool = False) -> None:
    if (trade := player.trade) is None or trade.is_transferring:
        return
    for side in trade.both:
        side.is_open = False
        side.owner.send(*[m.WeenieError(NOT_AT_PEACE)] * for_combat)
        side.owner.send(m.TradeClosed(_ENTERED_COMBAT if for_combat else _NORMAL), m.WeenieError(_CLOSED))
        clear_offer(player, side)


def clear_offer(player: SandboxPlayer, side: TradeSession) -> None:
    """The companion's goods are made for each offer, and go with it."""
    for item in side.items if side.owner is player.world.companion else ():
        player.world.destroy(item)
    side.items, side.accepted = [], False
