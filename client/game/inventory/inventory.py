"""What the player carries and wears, the chest or corpse that is open, and the commands that move items."""

from collections.abc import Callable

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.events import ContainerChanged, ObjectChanged, ObjectRemoved
from client.game.inventory import wielding
from client.game.inventory.item_locations import NOWHERE, ItemLocation, SlotRow
from client.game.inventory.pending_moves import PendingMoves, Request
from client.game.object_table import Objects
from client.game.objects import GameObject
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

_LAST_SLOT = 1 << 30
_SWEEP_EVERY = 60.0  # Seconds.


class Inventory(Subsystem):
    """Every query includes the moves that the server has yet to answer. The main pack is the player's own guid."""

    def __init__(
        self, bus: Bus, objects: Objects, character: Character, offered_in_trade: Callable[[], list[int]]
    ) -> None:
        self._objects = objects
        self._character = character
        self._offered_in_trade = offered_in_trade
        super().__init__(bus)

    def reset(self) -> None:
        self.opened: int | None = None
        self._moves = PendingMoves(self.bus, self._objects)
        self._strays: set[int] = set()
        self._next_sweep = 0.0

    def tick(self) -> None:
        self._moves.expire()
        if self.bus.now >= self._next_sweep:
            self._next_sweep = self.bus.now + _SWEEP_EVERY
            self._sweep()

    # Queries

    def items(self, container: int | None = None) -> list[GameObject]:
        """What fills a container's item slots, in order."""
        return self._row(SlotRow(container or self.bus.player_guid, packs=False))

    def packs(self, container: int | None = None) -> list[GameObject]:
        """What fills a container's pack slots: side packs and foci."""
        return self._row(SlotRow(container or self.bus.player_guid, packs=True))

    def carried(self) -> list[GameObject]:
        """Everything in the main pack and the side packs, and those packs themselves."""
        packs = self.packs()
        return [*self.items(), *packs, *(item for pack in packs for item in self.items(pack.guid))]

    def items_or_self(self, guid: int) -> list[GameObject]:
        """What offering an item means: the contents of a pack that has any, or else the item."""
        return self.items(guid) or [self._objects[guid]] if guid in self._objects else []

    def equipment(self) -> dict[GameObject, int]:
        """What the player wears and wields, with each item's location."""
        objects = self._objects
        return {objects[guid]: location for guid, location in self._moves.shown.worn.items() if guid in objects}

    def worn_at(self, mask: int) -> GameObject | None:
        return next((item for item, location in self.equipment().items() if location & mask), None)

    def place_of(self, guid: int) -> ItemLocation:
        return self._moves.shown.place_of(guid)

    def location_of(self, guid: int) -> int:
        """Where the player wears it, or 0."""
        return self._moves.shown.worn.get(guid, 0)

    def owns(self, guid: int) -> bool:
        shown = self._moves.shown
        return guid in shown.worn or (guid in shown.row_of and shown.outermost(guid) == self.bus.player_guid)

    def knows(self, container: int) -> bool:
        """Whether all that is in a container has been described. The list comes before the descriptions."""
        return all(guid in self._objects for guid in self._moves.shown.contents(container))

    def count(self, wcid: int) -> int:
        """How many of a class of item are carried."""
        return sum(item.stack_size for item in self.carried() if item.desc.wcid == wcid)

    def outstanding(self, guid: int) -> int:
        """How many requests to move the item await an answer."""
        return self._moves.outstanding(guid)

    @property
    def is_settled(self) -> bool:
        return not self._moves.requests

    def capacity(self, container: int, *, packs: bool = False) -> int:
        holder = self._objects.get(container)
        return (holder and (holder.desc.container_capacity if packs else holder.desc.item_capacity)) or 0

    def has_room(self, container: int, item: GameObject) -> bool:
        row = self._moves.shown.rows.get(SlotRow(container, item.takes_pack_slot), [])
        return item.guid in row or len(row) < self.capacity(container, packs=item.takes_pack_slot)

    def wield_location(self, guid: int, slot: int | None = None) -> int:
        """The location that dropping the item on a slot's mask would ask for; 0 if the slot does not take it."""
        item = self._objects.get(guid)
        taken = 0
        for location in self._moves.shown.worn.values():
            taken |= location
        sigils = self._character.number(m.IntProperty.AETHERIA)
        return wielding.wield_location(item, slot, taken, sigils) if item else 0

    # Commands

    def move(self, guid: int, container: int | None = None, slot: int = 0) -> bool:
        """Put an item, from anywhere, in a container's slot. With no container, in the first pack that has room."""
        return self._move(guid, container, slot) is not None

    def unwield(self, guid: int) -> bool:
        return self.move(guid)

    def pick_up(self, guid: int) -> bool:
        """Take an item from the ground or from the open container. A stack joins a carried one that has room."""
        return not self.owns(guid) and not self.outstanding(guid) and self._take(guid, []) is not None

    def take_all(self) -> bool:
        """Empty the open chest or corpse, an item at a time, since the server refuses a player who is busy."""
        previous: list[Request] = []
        for guid in self._moves.shown.contents(self.opened or 0):
            if (request := self._take(guid, previous)) is None:
                return False
            previous = [request]
        return True

    def wield(self, guid: int, slot: int | None = None) -> bool:
        """Wear or wield an item at a slot's mask, or where it fits best. Whatever is in the way goes to a pack."""
        item, location = self._objects.get(guid), self.wield_location(guid, slot)
        if item is None or not location:
            return self.bus.refuse(f"The {self._objects.name_of(guid)} cannot be worn or wielded there.")
        if (worn := self.location_of(guid)) and (slot is None or worn == location):
            return True
        if (removals := self._unwield_conflicts(item, location)) is None:
            return False
        place = self._unless_on_ground(guid, ItemLocation(location=location))
        self._moves.add(Request(guid, m.GetAndWieldItem(guid, location), place, after=removals))
        return True

    def drop(self, guid: int, amount: int | None = None) -> bool:
        """Drop an item, or part of a stack."""
        if not self.owns(guid):
            return self.bus.refuse("You can only drop what you carry.")
        if amount is not None and amount != self._size_of(guid):
            return self._can_split(guid, amount) and self.bus.send(m.SplitToGround(guid, amount))
        self._moves.add(Request(guid, m.DropItem(guid), NOWHERE))
        return True

    def split(self, guid: int, amount: int, container: int | None = None, slot: int = 0) -> bool:
        """Make a new stack from part of one, in the same container unless another is named."""
        container = container or self.place_of(guid).container or self.bus.player_guid
        if amount == self._size_of(guid):
            return self.move(guid, container, slot)
        if not self._suits(guid, container):
            return False
        slot = min(slot, len(self.items(container)))
        return self._can_split(guid, amount) and self.bus.send(m.SplitToContainer(guid, container, slot, amount))

    def wield_some(self, guid: int, amount: int) -> bool:
        """Wield part of a stack of ammunition or thrown weapons. The place for it must be free."""
        if not (location := self.wield_location(guid)) or amount == self._size_of(guid):
            return self.wield(guid)
        return self._can_split(guid, amount) and self.bus.send(m.SplitToWield(guid, location, amount))

    def can_merge(self, guid: int, target: int) -> int:
        """How much of one stack would fit on another."""
        source, stack = self._objects.get(guid), self._objects.get(target)
        if source is None or stack is None or source is stack or source.desc.wcid != stack.desc.wcid:
            return 0
        return max(0, min(source.stack_size, (stack.desc.max_stack_size or 1) - stack.stack_size))

    def merge(self, guid: int, target: int, amount: int | None = None) -> bool:
        fitting = self.can_merge(guid, target)
        amount = fitting if amount is None else min(amount, fitting)
        if amount <= 0:
            return self.bus.refuse("Those cannot be stacked together.")
        return self.bus.send(m.MergeStacks(guid, target, amount))

    def give(self, guid: int, receiver: int, amount: int | None = None) -> bool:
        if not self.owns(guid):
            return self.bus.refuse("You can only give what you carry.")
        size = self._size_of(guid)
        amount = size if amount is None else amount
        return (amount == size or self._can_split(guid, amount)) and self.bus.send(m.GiveItem(receiver, guid, amount))

    def close(self) -> None:
        """Close the open chest or corpse."""
        if self.opened:
            self.bus.send(m.CloseContainer(self.opened))
            self._set_opened(None)

    def _row(self, row: SlotRow) -> list[GameObject]:
        objects = self._objects
        return [objects[guid] for guid in self._moves.shown.rows.get(row, ()) if guid in objects]

    def _size_of(self, guid: int) -> int:
        item = self._objects.get(guid)
        return item.stack_size if item else 0

    def _can_split(self, guid: int, amount: int) -> bool:
        return 0 < amount < self._size_of(guid) or self.bus.refuse(f"The stack cannot be split by {amount}.")

    def _suits(self, guid: int, container: int | None) -> bool:
        item, holder = self._objects.get(guid), self._objects.get(container)
        if item and holder and not holder.takes(item):
            return self.bus.refuse(f"The {item.name} does not go on that kind of hook.")
        return True

    def _unless_on_ground(self, guid: int, place: ItemLocation) -> ItemLocation | None:
        """Something on the ground stays there until the player has walked to it."""
        return None if self.place_of(guid) == NOWHERE else place

    def _unwield_conflicts(self, item: GameObject, location: int) -> list[Request] | None:
        removals = []
        for other in wielding.in_the_way(item, location, self.equipment()):
            if (request := self._move(other.guid, None, 0)) is None:
                return None
            removals.append(request)
        return removals

    def _take(self, guid: int, after: list[Request]) -> Request | None:
        size = self._size_of(guid)
        merges = [request.message for request in self._moves.requests if isinstance(request.message, m.MergeStacks)]
        for stack in self.carried():
            promised = sum(merge.amount for merge in merges if merge.target == stack.guid)
            room = (stack.desc.max_stack_size or 1) - stack.stack_size - promised
            if size <= room and self.can_merge(guid, stack.guid):
                return self._moves.add(Request(guid, m.MergeStacks(guid, stack.guid, size), None, after=after))
        return self._move(guid, None, 0, after)

    def _move(self, guid: int, container: int | None, slot: int, after: list[Request] | None = None) -> Request | None:
        item = self._objects.get(guid)
        if item is None or not item.is_portable:
            self.bus.refuse(f"The {self._objects.name_of(guid)} cannot be picked up.")
            return None
        if not self._suits(guid, container):
            return None
        choices = [container] if container else [self.bus.player_guid, *(pack.guid for pack in self.packs())]
        container = next((choice for choice in choices if choice != guid and self.has_room(choice, item)), None)
        if container is None:
            self.bus.refuse(f"There is no room for the {item.name}.")
            return None
        row = self._moves.shown.rows.get(SlotRow(container, item.takes_pack_slot), [])
        slot = max(0, min(slot, len(row) - (guid in row)))  # The server would leave a gap.
        place = self._unless_on_ground(guid, ItemLocation(container, slot))
        message = m.PutItemInContainer(guid, container, slot)
        return self._moves.add(Request(guid, message, place, item.takes_pack_slot, after or []))

    # Server messages. The Container, Wielder and Location properties are ignored: before a wield they are zeros.

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self._moves.confirmed.worn = {entry.guid: entry.location for entry in message.equipped}
        self._fill(self.bus.player_guid, message.inventory)

    @handles(m.ViewContents)
    def _on_contents(self, message: m.ViewContents) -> None:
        self._fill(message.container, message.items)
        holder = self._objects.get(message.container)
        # A pack's contents are announced too: at login, inside a chest, and as it is picked up.
        if holder and holder.guid not in self._moves.confirmed.row_of and not self.outstanding(holder.guid):
            self._set_opened(holder.guid)

    @handles(m.ContainerClosed)
    def _on_closed(self, message: m.ContainerClosed) -> None:
        if message.guid == self.opened:
            self._set_opened(None)

    @handles(m.CreateObject)
    def _on_create(self, message: m.CreateObject) -> None:
        confirmed, desc = self._moves.confirmed, message.game
        before = confirmed.place_of(message.guid)
        if desc.wielder:
            place = (
                ItemLocation(location=desc.wielded_location or 0) if desc.wielder == self.bus.player_guid else NOWHERE
            )
        elif desc.container:
            place = before if desc.container == before.container else ItemLocation(desc.container, _LAST_SLOT)
        else:
            # A stack split into a slot is described before it is wielded, and the description arrives after.
            place = NOWHERE if message.physics.position else before
        if place != before:
            confirmed.put(message.guid, place, self._objects[message.guid].takes_pack_slot)
        if place != NOWHERE or before != NOWHERE:
            self._moves.changed()

    @handles(m.ItemContained)
    def _on_contained(self, message: m.ItemContained) -> None:
        holder = self._objects.get(message.container)
        handed_over = holder is not None and holder.is_creature and holder.guid != self.bus.player_guid
        place = NOWHERE if handed_over else ItemLocation(message.container, message.placement)
        self._moves.confirmed.put(message.guid, place, message.kind != m.ContainerKind.ITEM)
        self._moves.answer(message.guid, accepted=True)
        if handed_over:
            self._objects.remove(message.guid)
        elif message.guid == self.opened:
            self._set_opened(None)

    @handles(m.ItemWielded)
    def _on_wielded(self, message: m.ItemWielded) -> None:
        self._moves.confirmed.put(message.guid, ItemLocation(location=message.location))
        self._moves.answer(message.guid, accepted=True)

    @handles(m.ItemDropped)
    def _on_dropped(self, message: m.ItemDropped) -> None:
        self._moves.confirmed.put(message.guid, NOWHERE)
        self._moves.answer(message.guid, accepted=True)

    @handles(m.ItemRefused)
    def _on_refused(self, message: m.ItemRefused) -> None:
        # A quest's limit on taking an item is refused with no guid. It can only be about something not yet ours.
        confirmed = self._moves.confirmed
        taking = (
            request.guid
            for request in self._moves.requests
            if request.guid not in confirmed.worn and confirmed.outermost(request.guid) != self.bus.player_guid
        )
        self._moves.answer(message.guid or next(taking, 0), accepted=False)

    @handles(ObjectChanged)
    def _on_changed(self, event: ObjectChanged) -> None:
        if self.place_of(event.thing.guid) != NOWHERE:
            self._moves.changed()

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        guid, confirmed = event.thing.guid, self._moves.confirmed
        if guid == self.opened:
            self._set_opened(None)
        was_placed = confirmed.place_of(guid) != NOWHERE
        if was_placed:
            confirmed.put(guid, NOWHERE)
        if self._moves.requests:
            self._moves.abandon(guid)
        for inner in confirmed.contents(guid):
            confirmed.put(inner, NOWHERE)
            self._objects.remove(inner)
        if was_placed:
            self._moves.changed()

    def _sweep(self) -> None:
        """Remove objects that had no position, container or wielder at two consecutive sweeps.

        The server never deletes an item that another player picked up, or that a chest once held.
        """
        objects, confirmed = self._objects, self._moves.confirmed
        strays = {guid for guid in {*confirmed.row_of, *(weenie.guid for weenie in objects)} if self._is_stray(guid)}
        for guid in strays & self._strays:
            objects.remove(guid)
            confirmed.put(guid, NOWHERE)
        self._strays = strays

    def _is_stray(self, guid: int) -> bool:
        player, confirmed = self.bus.player_guid, self._moves.confirmed
        outermost = confirmed.outermost(guid)
        if outermost in (player, *self._offered_in_trade()) or guid in confirmed.worn or self.outstanding(guid):
            return False
        root = self._objects.get(outermost)
        if root is None:
            return True
        holder = root.physics.parent.guid if root.physics.parent else root.desc.wielder
        return not root.physics.position and (holder == player or holder not in self._objects)

    def _fill(self, container: int, entries: list[m.ContentEntry]) -> None:
        confirmed = self._moves.confirmed
        for guid in confirmed.contents(container):
            confirmed.put(guid, NOWHERE)
        for entry in entries:
            confirmed.put(entry.guid, ItemLocation(container, _LAST_SLOT), entry.kind != m.ContainerKind.ITEM)
        self._moves.changed()

    def _set_opened(self, guid: int | None) -> None:
        self.opened = guid
        self.bus.publish(ContainerChanged())
