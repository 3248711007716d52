"""Secure trade with another player: both lay out items, and they change hands when both accept."""

from client.game.bus import Bus
from client.game.events import TradeChanged
from client.game.inventory.inventory import Inventory
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

_OUR_SIDE = 1


class Trade(Subsystem):
    def __init__(self, bus: Bus, inventory: Inventory) -> None:
        self._inventory = inventory
        super().__init__(bus)

    def reset(self) -> None:
        self.partner: int | None = None
        self.ours: list[int] = []
        self.theirs: list[int] = []
        self.we_accept = self.they_accept = False

    def open(self, partner: int) -> bool:
        return self.bus.send(m.OpenTrade(partner))

    def add(self, guid: int) -> bool:
        if self.partner is None or guid in self.ours:
            return False
        if not self._inventory.owns(guid):
            return self.bus.refuse("You can only trade what you carry.")
        return self.bus.send(m.AddToTrade(guid, len(self.ours)))

    def accept(self) -> bool:
        if self.partner is None:
            return False
        return self.bus.send(m.AcceptTrade(self.partner, 0.0, 0, self.bus.player_guid, True, self.they_accept))

    def decline(self) -> bool:
        """Take back an acceptance."""
        return self.partner is not None and self.bus.send(m.DeclineTrade())

    def clear(self) -> bool:
        """Take everything off both sides. The server has no way to take back one item."""
        return self.partner is not None and self.bus.send(m.ResetTrade())

    def close(self) -> bool:
        return self.partner is not None and self.bus.send(m.CloseTrade())

    def _withdraw_acceptance(self) -> None:
        self.we_accept = self.they_accept = False
        self.bus.publish(TradeChanged())

    @handles(m.TradeOpened)
    def _on_opened(self, message: m.TradeOpened) -> None:
        self.reset()
        self.partner = message.initiator if message.partner == self.bus.player_guid else message.partner
        self.bus.publish(TradeChanged())

    @handles(m.TradeClosed)
    def _on_closed(self, _: m.TradeClosed) -> None:
        self.reset()
        self.bus.publish(TradeChanged())

    @handles(m.TradeItemAdded)
    def _on_added(self, message: m.TradeItemAdded) -> None:
        self._add_entry(self.ours if message.side == _OUR_SIDE else self.theirs, message.guid)
        self._withdraw_acceptance()

    @handles(m.TradeItemRemoved)
    def _on_removed(self, message: m.TradeItemRemoved) -> None:
        self.ours, self.theirs = ([guid for guid in side if guid != message.guid] for side in (self.ours, self.theirs))
        self._withdraw_acceptance()

    @handles(m.TradeAccepted, m.TradeDeclined)
    def _on_decision(self, message: m.TradeAccepted | m.TradeDeclined) -> None:
        if message.by == self.bus.player_guid:
            self.we_accept = isinstance(message, m.TradeAccepted)
        else:
            self.they_accept = isinstance(message, m.TradeAccepted)
        self.bus.publish(TradeChanged())

    @handles(m.TradeReset, m.TradeAcceptanceCleared)
    def _on_reset(self, _: m.Message) -> None:
        self.ours, self.theirs = [], []  # ACE empties the table for both, whatever the second's name suggests.
        self._withdraw_acceptance()
