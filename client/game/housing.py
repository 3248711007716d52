"""The player's house, buying one and paying its maintenance at a slumlord, and who may cross a house's barrier."""

from collections.abc import Iterable, Sequence

from client.game.bus import Bus
from client.game.events import HouseChanged, ObjectRemoved, SlumlordChanged
from client.game.inventory.inventory import Inventory
from client.game.object_table import Objects
from client.game.objects import GameObject
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

PYREAL = 273
APARTMENT = 4  # A HouseType.
PERIOD_SECONDS = 30 * 86400  # Between maintenance payments, and between purchases. An apartment's period is three.
_ACTIVE = 0x1  # Of HouseBitfield.


def worth(item: GameObject, payment: m.HousePayment) -> int:
    """What an item counts for towards a payment. Trade notes count as pyreals."""
    if payment.wcid == PYREAL and item.is_type(m.ItemType.PROMISSORY_NOTE):
        return item.desc.value or 0
    return item.stack_size if item.desc.wcid == payment.wcid else 0


def owed(payment: m.HousePayment, items: Iterable[GameObject] = ()) -> int:
    """What would remain to pay after these items."""
    return max(0, payment.required - payment.paid - sum(worth(item, payment) for item in items))


def payment_label(payment: m.HousePayment, amount: int) -> str:
    return f"{amount:,} {payment.name if amount == 1 else payment.plural_name or payment.name + 's'}"


class Housing(Subsystem):
    def __init__(self, bus: Bus, objects: Objects, inventory: Inventory) -> None:
        self._objects = objects
        self._inventory = inventory
        super().__init__(bus)

    def reset(self) -> None:
        self.house: m.HouseData | None = None
        self.is_known = False  # Whether the server has said if the player has a house.
        self.profile: m.HouseProfile | None = None  # Of the slumlord in use.

    def query(self) -> bool:
        """Ask about the player's house. ACE says nothing of it at login."""
        return self.bus.send(m.HouseQuery())

    @property
    def maintenance_due(self) -> int | None:
        """The Unix time at which the current period ends."""
        house = self.house
        return house.rent_time + PERIOD_SECONDS * (3 if house.house_type == APARTMENT else 1) if house else None

    def may_enter(self, house_guid: int) -> bool:
        """Whether a house object's barrier lets the player in. One that the server has not sent has no barrier."""
        house, player = self._objects.get(house_guid), self._objects.get(self.bus.player_guid)
        if house is None or player is None or house.desc.house_owner in (None, 0, player.guid):
            return True
        rules = house.desc.house_restrictions
        if rules is None or rules.open_to_all or player.guid in rules.guests:
            return True
        is_staff = player.has_flag(m.ObjectFlag.IMMUNE_CELL_RESTRICTIONS)
        return is_staff or (rules.monarch != 0 and rules.monarch in (player.guid, player.desc.monarch))

    # At a slumlord

    @property
    def payments(self) -> list[m.HousePayment]:
        """What the slumlord asks for: the price of a house that is for sale, or else its maintenance."""
        profile = self.profile
        if profile is None or (profile.owner and profile.maintenance_free):
            return []
        return profile.rent if profile.owner else profile.price

    def objection(self, item: GameObject, offered: Sequence[GameObject] = ()) -> str | None:
        """Why the slumlord has no use for an item, on top of those already offered."""
        if item not in self._inventory.carried():
            return "You can only pay with what is in your packs."
        if not any(worth(item, payment) and owed(payment, offered) for payment in self.payments):
            return f"The {item.name} is not needed for this payment."
        return None

    def buy(self, guids: Iterable[int]) -> bool:
        """Buy the house. The server takes only what is owed, and ignores a payment that falls short."""
        profile, items = self.profile, self._carried(guids)
        if profile is None or profile.owner or not profile.flags & _ACTIVE:
            return self.bus.refuse("There is no house for sale here.")
        if short := [payment_label(each, owed(each, items)) for each in profile.price if owed(each, items)]:
            return self.bus.refuse(f"The price also includes {', '.join(short)}.")
        return self.bus.send(m.BuyHouse(profile.slumlord, [item.guid for item in items]))

    def pay_maintenance(self, guids: Iterable[int]) -> bool:
        """Pay all or part of the maintenance, of anyone's house."""
        profile, items = self.profile, self._carried(guids)
        if profile is None or not profile.owner or not any(map(owed, self.payments)):
            return self.bus.refuse("No maintenance is due here.")
        if all(map(self.objection, items)):
            return self.bus.refuse("None of that pays the maintenance.")
        return self.bus.send(m.RentHouse(profile.slumlord, [item.guid for item in items]))

    def _carried(self, guids: Iterable[int]) -> list[GameObject]:
        carried = {item.guid: item for item in self._inventory.carried()}
        return [carried[guid] for guid in dict.fromkeys(guids) if guid in carried]

    @handles(m.PlayerTeleport)
    def close(self, _: object = None) -> None:
        if self.profile:
            self.profile = None
            self.bus.publish(SlumlordChanged())

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        if self.profile and self.profile.slumlord == event.thing.guid:
            self.close()

    @handles(m.HouseProfile)
    def _on_profile(self, message: m.HouseProfile) -> None:
        self.profile = message
        self.bus.publish(SlumlordChanged())

    @handles(m.HouseData, m.HouseStatus)
    def _on_house(self, message: m.HouseData | m.HouseStatus) -> None:
        self.house, self.is_known = message if isinstance(message, m.HouseData) else None, True
        self.bus.publish(HouseChanged())

    @handles(m.UpdateRentTime, m.UpdateRentPayment)
    def _on_rent(self, message: m.UpdateRentTime | m.UpdateRentPayment) -> None:
        if self.house is None:
            return
        if isinstance(message, m.UpdateRentPayment):
            self.house.rent = message.rent
        else:
            self.house.rent_time = message.rent_time
            self.house.rent = [payment._replace(paid=0) for payment in self.house.rent]
        self.bus.publish(HouseChanged())

    @handles(m.HouseUpdateRestrictions)
    def _on_restrictions(self, message: m.HouseUpdateRestrictions) -> None:
        if house := self._objects.get(message.guid):
            house.desc.house_restrictions = message.restrictions
