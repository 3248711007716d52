"""Buying and selling. Using a vendor opens the shop. Prices are worked out as the server does, to the coin."""

import math
import struct
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Mapping

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.events import ObjectRemoved, VendorChanged
from client.game.inventory.inventory import Inventory
from client.game.object_table import Objects
from client.game.objects import GameObject
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.wording import counted

_NOTE_SELL_RATE, _NOTE_BUY_RATE = 1.15, 1.0  # Trade notes have the same rates everywhere.
_SINGLE = struct.Struct("f")
_HIGHEST_RATE = 1e9


def _times(rate: float, value: int) -> float:
    """The server multiplies in single precision, which moves a large price by a coin."""
    (rate,) = _SINGLE.unpack(_SINGLE.pack(min(_HIGHEST_RATE, max(0.0, rate))))
    return float(_SINGLE.unpack(_SINGLE.pack(rate * value))[0])


class Vendor(Subsystem):
    def __init__(self, bus: Bus, objects: Objects, character: Character, inventory: Inventory) -> None:
        self._objects = objects
        self._character = character
        self._inventory = inventory
        super().__init__(bus)

    def reset(self) -> None:
        self.shop: m.VendorInfo | None = None
        self._receipts: deque[Callable[[], None]] = deque()  # One for each purchase or sale that awaits its answer.

    @property
    def wares(self) -> list[m.Ware]:
        return self.shop.wares if self.shop else []

    @property
    def funds(self) -> int:
        """How much the player has of what this vendor takes."""
        if self.shop and self.shop.currency:
            return self._inventory.count(self.shop.currency)
        return self._character.coins

    @property
    def currency_name(self) -> str:
        return (self.shop and self.shop.currency_name) or "pyreals"

    def ware(self, guid: int) -> m.Ware | None:
        return next((ware for ware in self.wares if ware.guid == guid), None)

    def as_object(self, ware: m.Ware) -> GameObject:
        """For its name and icon. Wares are not in `game.objects`."""
        return GameObject(ware.guid, m.ModelDesc(), m.PhysicsDesc(), ware.game, materials=self._objects.materials)

    def price(self, ware: m.Ware, amount: int = 1) -> int:
        """What the vendor charges. Each full stack is priced as a whole, so ten can cost less than ten times one."""
        desc = ware.game
        is_note = desc.item_type == m.ItemType.PROMISSORY_NOTE
        rate = _NOTE_SELL_RATE if is_note else self.shop.sell_rate if self.shop else 1.0
        unit_value, stack = (desc.value or 0) // (desc.stack_size or 1), desc.max_stack_size or 1

        def stack_price(size: int) -> int:
            return max(1, math.ceil(_times(rate, unit_value * size) - 0.1))

        stacks, rest = divmod(amount, stack)
        return stacks * stack_price(stack) + (stack_price(rest) if rest else 0)

    def affordable(self, ware: m.Ware, amount: int, budget: int) -> int:
        """The most of a ware, up to `amount`, that the budget pays for."""
        return bisect_right(range(1, amount + 1), budget, key=lambda count: self.price(ware, count))

    def offer(self, item: GameObject) -> int:
        """What the vendor pays for an item, or for the whole of a stack."""
        is_note = item.desc.item_type == m.ItemType.PROMISSORY_NOTE
        rate = _NOTE_BUY_RATE if is_note else self.shop.buy_rate if self.shop else 1.0
        return max(1, math.floor(_times(rate, item.desc.value or 0) + 0.1))

    def objection(self, item: GameObject) -> str | None:
        """Why the vendor will not buy an item, or None if it will."""
        if self.shop is None or not self._inventory.owns(item.guid):
            return f"The {item.name} is not yours to sell here."
        if not item.desc.item_type & self.shop.item_types:
            return f"This vendor does not buy items like the {item.name}."
        if item.has_flag(m.ObjectFlag.RETAINED) or not item.desc.value:
            return f"The {item.name} cannot be sold."
        if self._inventory.items(item.guid):
            return f"The {item.name} must be emptied first."
        return None

    def sellable(self, guid: int) -> list[GameObject]:
        """What the vendor will buy of an item or, for a pack that is not empty, of its contents."""
        return [item for item in self._inventory.items_or_self(guid) if not self.objection(item)]

    def buy(self, amounts: Mapping[int, int]) -> bool:
        """Buy so many of each ware, by guid."""
        if self.shop is None or not amounts:
            return False
        total, labels = 0, []
        for guid, amount in amounts.items():
            ware = self.ware(guid)
            if ware is None or not 0 < amount <= ware.stock:
                return self.bus.refuse(f"The vendor cannot sell you {amount} of that.")
            total += self.price(ware, amount)
            labels.append(self.as_object(ware).label_for(amount))
        if total > self.funds:
            return self.bus.refuse(f"That costs {total:,} {self.currency_name}, and you have {self.funds:,}.")
        lots = [m.Lot(amount, guid) for guid, amount in amounts.items()]
        receipt = f"You buy {', '.join(labels)} for {total:,} {self.currency_name}."
        self._receipts.append(lambda: self.bus.show(receipt))
        return self.bus.send(m.Buy(self.shop.vendor, lots, self.shop.currency))

    def sell(self, guids: Iterable[int]) -> bool:
        """Sell items. The server takes a stack whole, so split it first to keep some."""
        items = [item for guid in dict.fromkeys(guids) if (item := self._objects.get(guid))]
        if self.shop is None or not items:
            return False
        if objection := next(filter(None, map(self.objection, items)), None):
            return self.bus.refuse(objection)
        self._receipts.append(lambda: self._show_sale(items))
        return self.bus.send(m.Sell(self.shop.vendor, [m.Lot(item.stack_size, item.guid) for item in items]))

    def _show_sale(self, offered: list[GameObject]) -> None:
        """ACE skips the items that it will not buy, so only those that have left the inventory count."""
        if sold := [item for item in offered if not self._inventory.owns(item.guid)]:
            total = sum(map(self.offer, sold))
            self.bus.show(f"You sell {', '.join(item.label for item in sold)} for {counted(total, 'pyreal')}.")

    @handles(m.ItemRefused)
    def _on_refused(self, message: m.ItemRefused) -> None:
        if message.guid == self.bus.player_guid and self._receipts:  # How ACE refuses a purchase or a sale.
            self._receipts.popleft()

    @handles(m.PlayerTeleport)
    def close(self, _: object = None) -> None:
        if self.shop:
            self.reset()
            self.bus.publish(VendorChanged())

    @handles(m.VendorInfo)
    def _on_shop(self, message: m.VendorInfo) -> None:
        if self.shop is None or self.shop.vendor != message.vendor:
            self._receipts.clear()
        elif self._receipts:  # The server lists the wares again after each purchase or sale that succeeds.
            self._receipts.popleft()()
        self.shop = message
        self.bus.publish(VendorChanged())

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        if self.shop and self.shop.vendor == event.thing.guid:
            self.close()
