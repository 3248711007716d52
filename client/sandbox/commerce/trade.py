"""Secure trade, with ACE's checks and the order of its messages.

The partner may be the scripted companion, who offers her apples for anything and accepts when the player does.
"""

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.movement import approach
from client.sandbox.routing import in_world
from client.sandbox.world.catalog import SECOND_PLAYER
from client.sandbox.world.describe import create_object
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.trade_closing import NOT_AT_PEACE, clear_offer, close_trade
from client.sandbox.world.visit import TradeSession

_THINKING_SECONDS = _ESCROW_SECONDS = 0.5
_OWN_SIDE, _PARTNERS_SIDE = 1, 2
_IGNORING, _TOO_FAR, _ALREADY_TRADING = 0x44C, 0x44E, 0x44F


def _check_free(*traders: WorldObject) -> None:
    players = [who for who in traders if isinstance(who, SandboxPlayer)]
    if any(player.trade for player in players):
        raise Refusal(m.WeenieError(_ALREADY_TRADING))
    if any(player.visit.combat_mode != m.CombatMode.PEACE for player in players):
        raise Refusal(m.WeenieError(NOT_AT_PEACE))


@in_world(m.OpenTrade)
def _open(player: SandboxPlayer, request: m.OpenTrade) -> Script:
    partner = player.world.online_character(request.partner)
    if partner is None or partner is player:
        return
    if partner.option(m.Option.IGNORE_TRADE_REQUESTS):
        raise Refusal(m.WeenieError(_IGNORING))
    _check_free(player, partner)
    if not (yield from approach(player, partner)) or not player.world.online_character(partner.guid):
        raise Refusal(m.WeenieError(_TOO_FAR))
    _check_free(player, partner)
    ours, theirs = TradeSession(player), TradeSession(partner)
    ours.other, theirs.other, player.visit.trade = theirs, ours, ours
    player.send(m.TradeOpened(player.guid, partner.guid))
    if isinstance(partner, SandboxPlayer):
        partner.visit.trade = theirs
        partner.send(m.TradeOpened(player.guid, player.guid))  # ACE names the initiator twice.


def _negotiation(player: SandboxPlayer) -> TradeSession:
    if player.trade is None or player.trade.is_transferring:
        raise Refusal
    return player.trade


@in_world(m.AddToTrade)
def _add(player: SandboxPlayer, request: m.AddToTrade) -> Script:
    trade, item, world = _negotiation(player), player.own(request.guid), player.world
    if item is None or item in trade.items:
        return
    _offer(trade, item)
    if trade.other.owner is world.companion:
        yield _THINKING_SECONDS
        for stack in SECOND_PLAYER.contents if trade.is_open and trade.items and not trade.other.items else ():
            world.companion.put(goods := world.make(*stack))
            _offer(trade.other, goods)


def _offer(side: TradeSession, item: WorldObject) -> None:
    side.items.append(item)
    side.accepted = side.other.accepted = False
    side.owner.send(m.TradeItemAdded(item.guid, _OWN_SIDE))
    side.other.owner.send(create_object(item), m.TradeItemAdded(item.guid, _PARTNERS_SIDE))


@in_world(m.AcceptTrade)
def _accept(player: SandboxPlayer, _: m.AcceptTrade) -> Script:
    trade = _negotiation(player)
    _announce_acceptance(trade)
    if trade.other.owner is player.world.companion:
        yield _THINKING_SECONDS
        if trade.is_open and trade.accepted and not trade.other.accepted:
            _announce_acceptance(trade.other)
    if trade.accepted and trade.other.accepted and not trade.is_transferring and _can_complete(player, trade):
        player.world.run(_transfer(player, trade))  # Not part of the visit: a log-off must not lose what is in escrow.


def _announce_acceptance(side: TradeSession) -> None:
    side.accepted, who = True, side.owner
    who.send(m.TradeAccepted(who.guid), m.TransientText("You have accepted the offer"))
    side.other.owner.send(m.TradeAccepted(who.guid), m.TransientText(f"{who.name} has accepted the offer"))


def _can_complete(player: SandboxPlayer, trade: TradeSession) -> bool:
    for side in trade.both:
        if any(item.root is not side.owner for item in side.items):
            _withdraw_acceptance(side)
            return False
    for side in trade.both:
        if reason := _hindrance(side.owner, side.other.items):
            side.owner.send(m.TransientText(f"You {reason[0]} to complete the trade!"))
            side.other.owner.send(m.TransientText(f"Your trading partner {reason[1]} to complete the trade!"))
            for each in trade.both:
                clear_offer(player, each)
                each.owner.send(m.TradeAcceptanceCleared())
            return False
    return True


def _hindrance(who: WorldObject, items: list[WorldObject]) -> tuple[str, str] | None:
    """Why someone cannot take these, as said to them and of them."""
    if not isinstance(who, SandboxPlayer):
        return None
    if who.busy:
        return "are too busy", "is too busy"
    if not possessions.can_carry(who, sum(item.burden for item in items)):
        return "are too encumbered", "is too encumbered"
    if not possessions.has_room(who, items):
        return "do not have enough free slots", "does not have enough free slots"
    return None


def _transfer(player: SandboxPlayer, trade: TradeSession) -> Script:
    for side in trade.both:
        side.is_transferring = True
        side.owner.send(m.TransientText("The items are being traded"))
    for side in trade.both:
        for item in side.items:
            if isinstance(giver := side.owner, SandboxPlayer):
                giver.busy = True
                possessions.release(giver, item)
                giver.send(item.guid_update(m.GuidProperty.CONTAINER, 0))
                possessions.report_load(giver)
                giver.send(m.DeleteObject(item.guid, item.sequences.instance))
    yield _ESCROW_SECONDS
    for side in trade.both:
        for item in side.other.items:
            if isinstance(side.owner, SandboxPlayer):
                possessions.grant(side.owner, item)
            else:
                player.world.destroy(item)
    for side in trade.both:
        side.items, side.accepted, side.is_transferring, side.owner.busy = [], False, False, False
        side.owner.send(m.WeenieError(m.ErrorCode.TRADE_COMPLETE), m.TradeReset(side.owner.guid))
    if not all(player.world.online_character(side.owner.guid) for side in trade.both):
        close_trade(player)


@in_world(m.DeclineTrade)
def _decline(player: SandboxPlayer, _: m.DeclineTrade) -> None:
    _withdraw_acceptance(_negotiation(player))


def _withdraw_acceptance(side: TradeSession) -> None:
    side.accepted = False
    for each in side.both:
        each.owner.send(m.TradeDeclined(side.owner.guid), m.TransientText("Trade confirmation failed..."))


@in_world(m.ResetTrade)
def _reset(player: SandboxPlayer, _: m.ResetTrade) -> None:
    for side in _negotiation(player).both:
        clear_offer(player, side)
        side.owner.send(m.TradeReset(player.guid))


@in_world(m.CloseTrade)
def _close(player: SandboxPlayer, _: m.CloseTrade) -> None:
    close_trade(player)
