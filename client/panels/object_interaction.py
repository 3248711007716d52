"""Selecting, using, splitting and moving game objects, the same from every window and from the 3D view."""

from collections.abc import Callable
from typing import NamedTuple

from client.game.events import LeftWorld, Notice, SelectionChanged
from client.game.game import Game
from client.game.objects import GameObject
from client.net import messages as m
from client.panels.key_names import KeyNames
from importer.widgets.events import DropRefusal, Pointer


class DraggedItem(NamedTuple):
    """The payload of every drag of a game object."""

    guid: int
    source: object = None
    """Set by a list whose cells only stand for an item, such as a shortcut or a vendor's ware. Such a drag never
    moves the item itself."""


def real_item(payload: object) -> int | None:
    """The guid, if a payload is an item that dropping should move."""
    return payload.guid if isinstance(payload, DraggedItem) and payload.source is None else None


class ObjectInteraction:
    def __init__(self, game: Game, keys: KeyNames, perform: Callable[[str], bool]) -> None:
        """`perform` carries out a named input action."""
        self.game = game
        self._keys = keys
        self._perform = perform
        self.targeting_item: int | None = None
        """An item, such as a key, that is to be used on whatever is clicked next."""
        self.split_amount: int | None = None
        """How much of the selected stack a drag takes; None for all of it."""
        self.vendor_items: dict[int, GameObject] = {}
        """The open vendor's wares, which can be selected but are not among the game's objects."""
        self.for_sale: set[int] = set()
        """Carried items that are on the vendor's sell list."""
        self.on_context_menu: Callable[[int, Pointer], None] | None = None
        self._just_targeted = False
        game.on(SelectionChanged, self._forget_split)
        game.on(LeftWorld, self._forget_items)

    def _forget_items(self, _: LeftWorld) -> None:
        self.targeting_item, self.split_amount, self.vendor_items, self.for_sale = None, None, {}, set()

    def _forget_split(self, _: SelectionChanged) -> None:
        self.split_amount = None

    def get_object(self, guid: int | None) -> GameObject | None:
        return self.game.objects.get(guid) or self.vendor_items.get(guid or 0)

    def amount_of(self, guid: int) -> int:
        """How many of an item a drop should move."""
        obj = self.get_object(guid)
        size = obj.stack_size if obj else 0
        return min(self.split_amount, size) if self.split_amount and guid == self.game.selected else size

    def press(self, guid: int, pointer: Pointer) -> None:
        """A click selects, a double-click uses, and the right button examines or, with Ctrl, opens the menu."""
        if pointer.button == "right" and pointer.ctrl and self.on_context_menu:
            self.on_context_menu(guid, pointer)
        elif pointer.button == "right":
            self.game.select(guid)
            self._perform("examine_selected")
        elif pointer.button == "left" and not self.take_as_target(guid, pointer.clicks):
            self.game.select(guid)
            if pointer.clicks == 2:
                self.use(guid)

    def use(self, guid: int) -> None:
        obj = self.game.objects.get(guid)
        if obj and obj.needs_target and self.game.inventory.owns(guid):
            self.targeting_item = guid
            self.game.publish(Notice(f"Click what to use the {obj.name} on.", is_error=False))
        elif not (obj and self.attack_or_examine(obj)):
            self.game.activate(guid)

    def attack_or_examine(self, obj: GameObject) -> bool:
        """For an object that cannot be used: attacks a monster, and examines anything else, such as a sign."""
        if not self.has_no_use(obj):
            return False
        self.game.select(obj.guid)
        if not obj.is_monster:
            return self._perform("examine_selected")
        if not self._perform("attack_middle"):
            advice = self._keys.labelled(f"To fight the {obj.name}, first enter combat", "toggle_combat")
            self.game.publish(Notice(f"{advice}.", is_error=False))
        return True

    def has_no_use(self, obj: GameObject) -> bool:
        if obj.is_player or (obj.is_portable and not self.game.inventory.owns(obj.guid)):
            return False
        return obj.desc.usable == m.Usable.NO and not obj.valid_locations

    def take_as_target(self, guid: int | None, clicks: int = 1) -> bool:
        """Uses the targeting item on `guid`. Returns whether that took the click, or the first of a double-click."""
        source, self.targeting_item = self.targeting_item, None
        if source and guid:
            self.game.use_with(source, guid)
        spent = source is not None or (self._just_targeted and clicks == 2)
        self._just_targeted = source is not None
        return spent

    def cancel_targeting(self) -> bool:
        source, self.targeting_item = self.targeting_item, None
        return source is not None

    def deselect(self) -> bool:
        had_selection = self.game.selected is not None
        self.game.select(None)
        return had_selection

    def fits_in(self, guid: int, container: int) -> bool:
        """Whether a container has room for an item, or for the part of it that the player has split off."""
        inventory, obj = self.game.inventory, self.game.objects.get(guid)
        if obj is None or guid == container:
            return False
        if self.amount_of(guid) < obj.stack_size:
            return len(inventory.items(container)) < inventory.capacity(container)
        return inventory.has_room(container, obj)

    def no_room(self, guid: int, container: int) -> DropRefusal:
        """Why an item is refused where `fits_in` is false."""
        item, holder = self.game.objects.get(guid), self.game.objects.get(container)
        if item is None:
            return DropRefusal("That item is gone.")
        if holder is None or holder is item or not holder.desc.item_capacity:
            return DropRefusal(f"The {item.label} cannot go there.")
        name = "backpack" if container == self.game.player_guid else holder.name
        return DropRefusal(f"There is no room for the {item.label} in the {name}.")

    def refuse_drop(self, payload: object, reason: str) -> None:
        item = self.get_object(payload.guid) if isinstance(payload, DraggedItem) else None
        self.game.refuse(reason or (f"The {item.label} cannot go there." if item else "That cannot go there."))

    def put_before(self, guid: int, container: int, follower: GameObject | None) -> None:
        """Moves an item, or the part of it that the player has split off, in front of another or else to the end."""
        inventory, obj, amount = self.game.inventory, self.game.objects[guid], self.amount_of(guid)
        row = inventory.packs(container) if obj.takes_pack_slot else inventory.items(container)
        slot = row.index(follower) if follower in row else len(row)
        if amount == obj.stack_size and obj in row:
            # The server counts slots with the item already taken out.
            slot -= row.index(obj) < slot
            if slot == row.index(obj):
                return
        inventory.split(guid, amount, container, slot)
