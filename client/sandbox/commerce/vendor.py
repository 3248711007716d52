"""Buying and selling, at ACE's prices. A failure is an item refusal that names the player."""

import math

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.routing import in_world
from client.sandbox.world.catalog import PYREAL
from client.sandbox.world.describe import game_desc
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.ids import SoundId
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script

BUY_RATE, SELL_RATE = 0.75, 1.25
_BOUGHT_TYPES = 0xFFFF & ~int(m.ItemType.MONEY | m.ItemType.CREATURE | m.ItemType.KEY)
_TURN_SECONDS = 0.05
_MOST_VALUE = 100_000
_LARGEST_LOT = 25_000


def open_shop(player: SandboxPlayer, vendor: WorldObject) -> Script:
    """As on ACE, the wares come after UseDone, when the vendor has turned round."""
    yield _TURN_SECONDS
    _show_wares(player, vendor)
    player.hear_tell(vendor, vendor.next_reply())


def _show_wares(player: SandboxPlayer, vendor: WorldObject) -> None:
    wares = [m.Ware(item.guid, game_desc(item)) for item in vendor.contents]
    player.send(m.VendorInfo(vendor.guid, _BOUGHT_TYPES, 0, _MOST_VALUE, True, BUY_RATE, SELL_RATE, wares=wares))


def _failure(player: SandboxPlayer, text: str = "", error: int = 0) -> Refusal:
    return Refusal(*([m.TransientText(text)] if text else []), m.ItemRefused(player.guid), m.UseDone(error))


def _vendor(player: SandboxPlayer, guid: int) -> WorldObject:
    vendor = player.find(guid)
    if player.busy or vendor is None or vendor.weenie.role != "vendor":
        raise _failure(player, error=m.ErrorCode.BUSY if player.busy else 0)
    return vendor


def _finish(player: SandboxPlayer, vendor: WorldObject) -> None:
    player.send(m.Sound(player.guid, SoundId.PICK_UP))
    _show_wares(player, vendor)
    player.send(m.UseDone())


@in_world(m.Buy)
def _buy(player: SandboxPlayer, request: m.Buy) -> None:
    vendor = _vendor(player, request.vendor)
    stock = {item.guid: item.weenie for item in vendor.contents}
    if not request.lots or not all(lot.guid in stock and 0 < lot.amount <= _LARGEST_LOT for lot in request.lots):
        raise _failure(player)
    order = [
        (stock[guid], size) for amount, guid in request.lots for size in possessions.stack_sizes(stock[guid], amount)
    ]
    packs = sum(weenie.role == "pack" for weenie, _ in order)
    pack_room = player.weenie.pack_slots - sum(item.kind for item in player.contents)
    if len(order) - packs > possessions.free_slots(player) or packs > pack_room:
        raise _failure(player, "You do not have enough pack space to buy that!")
    if not possessions.can_carry(player, sum(weenie.burden * size for weenie, size in order)):
        raise _failure(player, "You are too encumbered to buy that!")
    owed = sum(max(1, math.ceil(weenie.value * size * SELL_RATE - 0.1)) for weenie, size in order)
    if owed > player.coins:
        raise _failure(player)
    while owed:
        coins = player.stacks(PYREAL)[0]
        paid = min(owed, coins.amount)
        possessions.consume(player, coins, paid)
        owed -= paid
    for weenie, size in order:
        possessions.grant(player, player.world.make(weenie, size))
    _finish(player, vendor)


@in_world(m.Sell)
def _sell(player: SandboxPlayer, request: m.Sell) -> None:
    """Like ACE, it takes whole stacks whatever amount is named."""
    vendor = _vendor(player, request.vendor)
    offered = filter(None, map(player.own, dict.fromkeys(lot.guid for lot in request.lots)))
    items = [item for item in offered if item.weenie.item_type & _BOUGHT_TYPES and item.value and not item.contents]
    if not items:
        raise _failure(player)
    payout = possessions.stack_sizes(PYREAL, sum(max(1, math.floor(item.value * BUY_RATE + 0.1)) for item in items))
    if len(payout) > possessions.free_slots(player):
        raise _failure(player, "You do not have enough free pack space to sell that!")
    for item in items:
        possessions.release(player, item)
        possessions.report_load(player)
        player.send(m.ItemContained(item.guid, vendor.guid, 0, item.kind))
        player.world.destroy(item)
    for size in payout:
        possessions.grant(player, player.world.make(PYREAL, size))
    _finish(player, vendor)
