"""Secure trade with the scripted second player, who offers her apples for anything and accepts when the player does."""

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.routing import Refusal, Script, in_world
from client.sandbox.world.catalog import SECOND_PLAYER
from client.sandbox.world.describe import create_object
from client.sandbox.world.movement import approach
from client.sandbox.world.player import SandboxPlayer, TradeSession

_THINKING_SECONDS = 0.5
_OWN_SIDE, _PARTNERS_SIDE = 1, 2
_IGNORING, _TOO_FAR, _ALREADY_TRADING, _CLOSED, _NOT_AT_PEACE = 0x44C, 0x44E, 0x44F, 0x451, 0x455


@in_world(m.OpenTrade)
def _open(player: SandboxPlayer, request: m.OpenTrade) -> Script:
    partner = player.realm.companion
    if request.partner != partner.guid:
        raise Refusal(m.WeenieError(_IGNORING))
    if player.visit.trade:
        raise Refusal(m.WeenieError(_ALREADY_TRADING))
    if player.visit.combat_mode != m.CombatMode.PEACE:
        raise Refusal(m.WeenieError(_NOT_AT_PEACE))
    if not (yield from approach(player, partner)):
        raise Refusal(m.WeenieError(_TOO_FAR))
    player.visit.trade = TradeSession(partner)
    player.send(m.TradeOpened(player.guid, partner.guid))


@in_world(m.AddToTrade)
def _add(player: SandboxPlayer, request: m.AddToTrade) -> Script:
    trade, item = player.visit.trade, player.own(request.guid)
    if trade is None or item is None or item in trade.mine:
        return
    trade.mine.append(item)
    trade.accepted = False
    player.send(m.TradeItemAdded(item.guid, _OWN_SIDE))
    yield _THINKING_SECONDS
    if player.visit.trade is trade and not trade.theirs:
        for stack in SECOND_PLAYER.contents:
            offer = player.realm.make(*stack)
            trade.partner.put(offer)
            trade.theirs.append(offer)
            player.send(create_object(offer), m.TradeItemAdded(offer.guid, _PARTNERS_SIDE))


@in_world(m.AcceptTrade)
def _accept(player: SandboxPlayer, _: m.AcceptTrade) -> Script:
    trade = player.visit.trade
    if trade is None:
        return
    trade.accepted = True
    player.send(m.TradeAccepted(player.guid), m.TransientText("You have accepted the offer"))
    yield _THINKING_SECONDS
    if player.visit.trade is not trade or not trade.accepted:
        return
    player.send(m.TradeAccepted(trade.partner.guid), m.TransientText("The items are being traded"))
    for item in trade.mine:
        if item.root is player:
            possessions.release(player, item)
            player.send(
                item.guid_update(m.GuidProperty.CONTAINER, 0), m.DeleteObject(item.guid, item.sequences.instance)
            )
            player.realm.destroy(item)
    possessions.report_load(player)
    while trade.theirs:
        possessions.grant(player, trade.theirs.pop())
    player.send(m.WeenieError(m.ErrorCode.TRADE_COMPLETE))
    _reset(player, m.ResetTrade())


@in_world(m.DeclineTrade)
def _decline(player: SandboxPlayer, _: m.DeclineTrade) -> None:
    if player.visit.trade:
        player.visit.trade.accepted = False
        player.send(m.TradeDeclined(player.guid))


@in_world(m.ResetTrade, m.CloseTrade)
def _reset(player: SandboxPlayer, request: m.ResetTrade | m.CloseTrade) -> None:
    trade = player.visit.trade
    if trade is None:
        return
    for offer in trade.theirs:
        player.realm.destroy(offer)
    if isinstance(request, m.ResetTrade):
        player.visit.trade = TradeSession(trade.partner)
        player.send(m.TradeReset(player.guid))
    else:
        player.visit.trade = None
        player.send(m.TradeClosed(), m.WeenieError(_CLOSED))
