"""Vendors and secure trade."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import F64, I32, Derived, Word

from .envelope import Message, action, event
from .fields import ErrorId, Guid, ItemTypeBits, Named, if_present
from .inventory import ContentEntry
from .objects import GameDesc

UNLIMITED = 0xFFFFFF

_Offer = Annotated[list[ContentEntry] | None, if_present(list[ContentEntry])]


@dataclass(slots=True)
class Ware:
    _packed: ClassVar = Word("stock & 0xFFFFFF | 0xFF000000")
    guid: Guid
    game: GameDesc
    stock: Annotated[int, Derived("_packed & 0xFFFFFF")] = UNLIMITED


class Lot(NamedTuple):
    amount: I32
    guid: Guid


@event(0x0062)
class VendorInfo(Message):
    vendor: Guid
    item_types: ItemTypeBits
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
    vendor: Guid
    lots: list[Lot]
    currency: int = 0


@action(0x0060)
class Sell(Message):
    vendor: Guid
    lots: list[Lot]


@action(0x01F6)
class OpenTrade(Message):
    partner: Guid


@action(0x01F7)
class CloseTrade(Message):
    pass


@action(0x01F8)
class AddToTrade(Message):
    guid: Guid
    slot: int = 0


@action(0x01FA)
class AcceptTrade(Message):
    partner: Guid
    stamp: F64 = 0.0
    status: int = 0
    initiator: Guid = 0
    initiator_accepts: bool = False
    partner_accepts: bool = False
    # What the retail client believes is on offer. ACE does not read it.
    own_items: _Offer = None
    partner_items: _Offer = None


@action(0x01FB)
class DeclineTrade(Message):
    pass


@action(0x0204)
class ResetTrade(Message):
    pass


@event(0x01FD)
class TradeOpened(Message):
    initiator: Guid
    partner: Guid
    stamp: F64 = 0.0


@event(0x01FF)
class TradeClosed(Message):
    reason: Annotated[int, Named("EndTradeReason")] = 1


@event(0x0200)
class TradeItemAdded(Message):
    guid: Guid
    side: Annotated[int, Named("TradeSide")]
    slot: int = 0


@event(0x0202)
class TradeAccepted(Message):
    by: Guid


@event(0x0203)
class TradeDeclined(Message):
    by: Guid


@event(0x0205)
class TradeReset(Message):
    by: Guid


@event(0x0207)
class TradeFailure(Message):
    guid: Guid
    error: ErrorId


@event(0x0208)
class TradeAcceptanceCleared(Message):
    pass


@event(0x01FE)
class TradeRequested(Message):
    """Retail's OpenTrade event, which ACE does not send."""

    partner: Guid


@event(0x0201)
class TradeItemRemoved(Message):
    guid: Guid
    side: Annotated[int, Named("TradeSide")]
