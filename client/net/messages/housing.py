"""Buying and renting houses, and who may enter them."""

from typing import Annotated, NamedTuple

from importer.codec import I32, U8, Ascii, Hex

from .envelope import Message, action, event
from .fields import ErrorId, Guid, Named
from .movement import Position
from .objects import HouseRestrictions

_HouseType = Annotated[int, Named("HouseType")]


class HousePayment(NamedTuple):
    """One kind of item in a price or a rent."""

    required: I32
    paid: I32
    wcid: int
    name: str
    plural_name: str


class HouseGuest(NamedTuple):
    storage: bool  # May open the chests.
    name: str


@action(0x021E)
class HouseQuery(Message):
    """Answered by `HouseData`, or by `HouseStatus` if the player has no house."""


@event(0x0225)
class HouseData(Message):
    """The player's house. Times are Unix times; `rent_time` is when the current period began."""

    buy_time: int
    rent_time: int
    house_type: _HouseType
    maintenance_free: bool
    price: list[HousePayment]
    rent: list[HousePayment]
    position: Position


@event(0x0226)
class HouseStatus(Message):
    error: ErrorId = 2


@event(0x0259)
class HouseTransaction(Message):
    error: ErrorId


@action(0x0258)
class QueryLord(Message):
    """A slumlord is the crystal at which a house is bought and its rent paid."""

    slumlord: Guid


@event(0x021D)
class HouseProfile(Message):
    slumlord: Guid
    dwelling: int
    owner: Guid
    flags: Annotated[Hex, Named("HouseBitfield")]
    min_level: I32  # Each of the four limits is -1 if there is none.
    max_level: I32
    min_rank: I32
    max_rank: I32
    maintenance_free: bool
    house_type: _HouseType
    owner_name: str
    price: list[HousePayment]
    rent: list[HousePayment]


@action(0x021C)
class BuyHouse(Message):
    slumlord: Guid
    items: list[Guid]


@action(0x0221)
class RentHouse(Message):
    slumlord: Guid
    items: list[Guid]


@action(0x021F)
class AbandonHouse(Message):
    pass


@event(0x0227)
class UpdateRentTime(Message):
    rent_time: int


@event(0x0228)
class UpdateRentPayment(Message):
    rent: list[HousePayment]


@event(0x0248)
class HouseUpdateRestrictions(Message):
    seq: U8
    guid: Guid
    restrictions: HouseRestrictions


@action(0x024D)
class RequestFullGuestList(Message):
    pass


@event(0x0257)
class HouseAccess(Message):
    """The guest list: ACE's UpdateHAR."""

    version: Hex
    flags: Annotated[Hex, Named("HARBitfield")]
    monarch: Guid
    guests: dict[Guid, HouseGuest]
    roommates: list[Guid]


@action(0x0245)
class AddPermanentGuest(Message):
    name: Ascii


@action(0x0246)
class RemovePermanentGuest(Message):
    name: Ascii


@action(0x025E)
class RemoveAllPermanentGuests(Message):
    pass


@action(0x0247)
class SetOpenHouseStatus(Message):
    open: bool


@action(0x0249)
class ChangeStoragePermission(Message):
    name: Ascii
    allowed: bool


@action(0x025C)
class AddAllStoragePermission(Message):
    pass


@action(0x024C)
class RemoveAllStoragePermission(Message):
    pass


@action(0x024A)
class BootSpecificHouseGuest(Message):
    name: Ascii


@action(0x025F)
class BootEveryone(Message):
    pass


@action(0x0266)
class SetHooksVisibility(Message):
    visible: bool


@action(0x0267)
class ModifyAllegianceGuestPermission(Message):
    allowed: bool


@action(0x0268)
class ModifyAllegianceStoragePermission(Message):
    allowed: bool


@action(0x0270)
class ListAvailableHouses(Message):
    house_type: _HouseType


@event(0x0271)
class AvailableHouses(Message):
    house_type: _HouseType
    cells: list[Hex]
    total: I32
