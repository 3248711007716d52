"""Trade, fellowship and allegiance.

A command that needs the other player's consent returns once they have been asked, so that one script can play both.
"""

from collections.abc import Callable
from typing import Any

from client.game.events import Notice
from client.game.names import is_same_character
from client.net import messages as m
from client.scripting.driver import Refused, Target
from client.scripting.movement import Movement

_SWEARING_DISTANCE = 2.0
_TURN_GRACE = 0.5  # Seconds. The server puts the question once its own reckoning of the turn has ended.
# ACE refuses these in system chat, with no error code.
_REFUSALS = (
    "is busy.",
    "is not accepting",
    "is already a member of a Fellowship",
    "is not a member of the fellowship",
    "already has the maximum # of vassals",
    "You cannot swear allegiance",
    "You can't dismiss yourself",
    "You are banned from joining",
)


class Social(Movement):
    def set_option(self, option: m.Option, on: bool) -> None:
        """Change an option that the server keeps, such as IGNORE_FELLOWSHIP_REQUESTS."""
        self._ask(lambda: self.game.options.set(option, on), "the option")

    # Secure trade

    def open_trade(self, partner: Target) -> None:
        guid = self._other_player(partner)
        self._approach(guid)

        def outcome(heard: list[Any]) -> bool | None:
            if any(isinstance(each, m.TradeOpened) for each in heard):
                return True
            return False if any(isinstance(each, Notice) and each.is_error for each in heard) else None

        self._request(lambda: self.game.trade.open(guid), (m.TradeOpened, Notice), outcome, "the trade")

    def add_to_trade(self, item: Target) -> None:
        guid, trade = self._find_own(item).guid, self.game.trade
        self._require_trade()
        self._ask(lambda: guid in trade.ours or trade.add(guid), "the item", lambda: guid in trade.ours)

    def accept_trade(self) -> bool:
        """True if the partner had accepted too, and the items have changed hands."""
        trade = self.game.trade
        self._require_trade()
        with self.listening(m.WeenieError) as codes, self.listening(m.TransientText) as texts:
            trade.accept()
            self._synchronize()
            if trade.we_accept and not trade.they_accept:
                return False
            self.wait_for(lambda: not (trade.we_accept and trade.they_accept), "the items")
            self._synchronize()
        if not any(code.error == m.ErrorCode.TRADE_COMPLETE for code in codes):
            raise Refused(texts[-1].text if texts and trade.partner else "The trade was closed.")
        return True

    def decline_trade(self) -> None:
        """Take back an acceptance."""
        self._require_trade()
        self._ask(self.game.trade.decline, "the decline", lambda: not self.game.trade.we_accept)

    def clear_trade(self) -> None:
        """Take everything off both sides."""
        self._require_trade()
        self._ask(self.game.trade.clear, "the reset", lambda: not self.game.trade.ours)

    def close_trade(self) -> None:
        self._require_trade()
        self._ask(self.game.trade.close, "the end of the trade", lambda: self.game.trade.partner is None)

    def _require_trade(self) -> None:
        self._require_world()
        self._synchronize()  # The partner's last command may not have been heard of yet.
        if self.game.trade.partner is None:
            raise Refused("No trade is open. Call bot.open_trade(player) first.")

    # Fellowship

    def create_fellowship(self, name: str, share_experience: bool = True) -> None:
        fellowship = self.game.fellowship
        self._ask(lambda: fellowship.create(name, share_experience), "the fellowship", lambda: fellowship.is_leader)

    def recruit(self, player: Target) -> None:
        """Invite a player, who joins by answering yes."""
        guid = self._other_player(player)
        self._ask(lambda: self.game.fellowship.recruit(guid), "the invitation")

    def dismiss(self, fellow: Target) -> None:
        fellowship, guid = self.game.fellowship, self._fellow(fellow)
        self._ask(lambda: fellowship.dismiss(guid), "the dismissal", lambda: guid not in fellowship.fellows)

    def make_leader(self, fellow: Target) -> None:
        fellowship, guid = self.game.fellowship, self._fellow(fellow)
        self._require_leadership()
        self._ask(lambda: fellowship.set_leader(guid), "the new leader", lambda: not fellowship.is_leader)

    def leave_fellowship(self, *, disband: bool = False) -> None:
        fellowship = self.game.fellowship
        if disband:
            self._require_leadership()
        self._ask(lambda: fellowship.quit(disband), "the departure", lambda: fellowship.current is None)

    def _require_leadership(self) -> None:
        """ACE ignores some requests of other members in silence."""
        self._synchronize()
        if not self.game.fellowship.is_leader:
            raise Refused("Only a fellowship's leader can do that.")

    def _fellow(self, fellow: Target) -> int:
        self._synchronize()
        names = {guid: each.name for guid, each in self.game.fellowship.fellows.items()}
        return _choose(fellow, names, "in your fellowship")

    # Allegiance

    def swear(self, patron: Target) -> None:
        """Offer allegiance to a player, who accepts by answering yes."""
        guid = self._other_player(patron)
        self._approach(guid, _SWEARING_DISTANCE)

        def swear_and_turn() -> bool:
            if not self.game.allegiance.swear(guid):
                return False
            self._synchronize()
            self.wait_for(lambda: self._player().move_to is None, "the turn to the patron")
            self.wait(_TURN_GRACE)
            return True

        self._ask(swear_and_turn, "the oath")

    def break_allegiance(self, player: Target) -> None:
        """Leave one's patron, or dismiss a vassal."""
        allegiance = self.game.allegiance

        def names() -> dict[int, str]:
            return {each.guid: each.name for each in (allegiance.patron, *allegiance.vassals) if each}

        self._ask(allegiance.refresh, "the allegiance")
        guid = _choose(player, names(), "your patron or vassal")
        self._ask(lambda: allegiance.break_with(guid), "the break", lambda: guid not in names())

    def _other_player(self, player: Target) -> int:
        weenie = self._find_other(player)
        if not weenie.is_player or weenie is self.game.player:
            raise Refused(f"{weenie.name} is not another player.")
        return weenie.guid

    def _ask(self, command: Callable[[], bool], what: str, is_done: Callable[[], bool] | None = None) -> None:
        """For a request that the server handles at once. Without `is_done`, it has worked if it was not refused."""
        self._require_world()
        self._synchronize()
        with self.listening(Notice) as notices, self.listening(m.ServerMessage) as lines:
            was_sent = command()
            self._synchronize()
        reasons = [line.text for line in lines if any(words in line.text for words in _REFUSALS)]
        reasons = reasons or [notice.text for notice in notices if notice.is_error]
        if not (was_sent and (is_done() if is_done else not reasons)):
            raise Refused(" ".join(reasons) or f"The server gave no reason for refusing {what}.")


def _choose(player: Target, names: dict[int, str], role: str) -> int:
    """One of some players, who need not be in sight."""
    for guid, name in names.items():
        is_named = isinstance(player, str) and is_same_character(name, player)
        if is_named or guid == getattr(player, "guid", player):
            return guid
    raise Refused(f"{getattr(player, 'name', player)} is not {role}.")
