"""Vendors and secure trade."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import F64, I32, Derived, Hex, Word

from .envelope import Message, action, event
from .objects import GameDesc

UNLIMITED = 0xFFFFFF


@dataclass(slots=True)
class Ware:
    _packed: ClassVar = Word("stock & 0xFFFFFF | 0xFF000000")
    guid: Hex
    game: GameDesc
    stock: Annotated[int, Derived("_packed & 0xFFFFFF")] = UNLIMITED


class Lot(NamedTuple):
    amount: I32
    guid: Hex


@event(0x0062)
class VendorInfo(Message):
    vendor: Hex
    item_types: Hex
    min_value: int
    max_value: int
    buys_magic: bool
    buy_rate: float  # What the vendor pays, as a share of an item's value.
    sell_rate: float
    currency: int = 0  # A class of item, or 0 for pyreals.
    currency_held: int = 0
    currency_name: str = ""
    wares: list[Ware] = field(default_factory=list)


@action(0x005F)
class Buy(Message):
    vendor: Hex
    lots: list[Lot]
    currency: int = 0


@action(0x0060)
class Sell(Message):
    vendor: Hex
    lots: list[Lot]


@action(0x01F6)
class OpenTrade(Message):
    partner: Hex


@action(0x01F7)
class CloseTrade(Message):
    pass


@action(0x01F8)
class AddToTrade(Message):
    guid: Hex
    slot: int = 0


@action(0x01FA)
class AcceptTrade(Message):
    partner: Hex
    stamp: F64 = 0.0
    status: int = 0
    initiator: Hex = 0
    initiator_accepts: bool = False
    partner_accepts: bool = False


@action(0x01FB)
class DeclineTrade(Message):
    pass


@action(0x0204)
class ResetTrade(Message):
    pass


@event(0x01FD)
class TradeOpened(Message):
    initiator: Hex
    partner: Hex
    stamp: F64 = 0.0


@event(0x01FF)
class TradeClosed(Message):
    reason: int = 1


@event(0x0200)
class TradeItemAdded(Message):
    guid: Hex
    side: int  # 1 the recipient's, 2 the partner's.
    slot: int = 0


@event(0x0202)
class TradeAccepted(Message):
    by: Hex


@event(0x0203)
class TradeDeclined(Message):
    by: Hex


@event(0x0205)
class TradeReset(Message):
    by: Hex


@event(0x0207)
class TradeFailure(Message):
    guid: Hex
    error: Hex


@event(0x0208)
class TradeAcceptanceCleared(Message):
    pass
