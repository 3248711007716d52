"""What pointing at things means, alike in every window and in the world: selecting, using, splitting and dropping."""

from typing import TYPE_CHECKING, NamedTuple

from client.game.events import LeftWorld, Notice, SelectionChanged
from client.game.objects import GameObject
from client.net import messages as m
from importer.widgets.events import Pointer

if TYPE_CHECKING:
    from client.panels.interface import Interface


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
    def __init__(self, ui: "Interface") -> None:
        self._ui = ui
        self._game = ui.game
        self.aiming: int | None = None
        """An item, such as a key, that is to be used on whatever is clicked next."""
        self.split_amount: int | None = None
        """How much of the selected stack a drag takes; None for all of it."""
        self.stand_ins: dict[int, GameObject] = {}
        """Things that can be selected but are not among the game's objects, such as a vendor's wares."""
        self.for_sale: set[int] = set()
        """Items to mark as being on the counter."""
        self._just_aimed = False
        ui.game.on(SelectionChanged, self._forget_split)
        ui.game.on(LeftWorld, self._forget_items)

    def _forget_items(self, _: LeftWorld) -> None:
        self.aiming, self.split_amount, self.stand_ins, self.for_sale = None, None, {}, set()

    def _forget_split(self, _: SelectionChanged) -> None:
        self.split_amount = None

    def thing(self, guid: int | None) -> GameObject | None:
        return self._game.objects.get(guid) or self.stand_ins.get(guid or 0)

    def amount_of(self, guid: int) -> int:
        """How many of an item a drop should move."""
        thing = self.thing(guid)
        size = thing.stack_size if thing else 0
        return min(self.split_amount, size) if self.split_amount and guid == self._game.selected else size

    def press(self, guid: int, pointer: Pointer) -> None:
        """A click selects, a double-click uses, and the right button examines."""
        if pointer.button == "right":
            self._game.select(guid)
            self._ui.perform("examine_selected")
        elif pointer.button == "left" and not self.take_as_target(guid, pointer.clicks):
            self._game.select(guid)
            if pointer.clicks == 2:
                self.use(guid)

    def use(self, guid: int) -> None:
        thing = self._game.objects.get(guid)
        if thing and thing.needs_target and self._game.inventory.owns(guid):
            self.aiming = guid
            self._game.publish(Notice(f"Click what to use the {thing.name} on.", is_error=False))
        elif not (thing and self._stand_in_for_use(thing)):
            self._game.activate(guid)

    def _stand_in_for_use(self, thing: GameObject) -> bool:
        """What cannot be used is fought if it is a monster, and otherwise read, as a sign is."""
        if not self._has_no_use(thing):
            return False
        self._game.select(thing.guid)
        if not thing.is_monster:
            return self._ui.perform("examine_selected")
        if not self._ui.perform("attack_middle"):
            advice = self._ui.keys.labelled(f"To fight the {thing.name}, first enter combat", "toggle_combat")
            self._game.publish(Notice(f"{advice}.", is_error=False))
        return True

    def _has_no_use(self, thing: GameObject) -> bool:
        if thing.is_player or (thing.is_portable and not self._game.inventory.owns(thing.guid)):
            return False
        return thing.desc.usable == m.Usable.NO and not thing.valid_locations

    def take_as_target(self, guid: int | None, clicks: int = 1) -> bool:
        """Whether a click was spent on the item being aimed. So is the second half of a double-click on its target."""
        source, self.aiming = self.aiming, None
        if source and guid:
            self._game.use_with(source, guid)
        spent = source is not None or (self._just_aimed and clicks == 2)
        self._just_aimed = source is not None
        return spent

    def stop_aiming(self) -> bool:
        source, self.aiming = self.aiming, None
        return source is not None

    def deselect(self) -> bool:
        had_selection = self._game.selected is not None
        self._game.select(None)
        return had_selection

    def thing_at(self, pointer: Pointer) -> GameObject | None:
        """What the pointer is over in the world."""
        world = self._ui.world if self._ui.shows_world else None
        return self._game.objects.get(world.pick(pointer.x, pointer.y, *self._ui.desktop.size) if world else None)

    def click_world(self, pointer: Pointer) -> None:
        """A press of the left button that no window took."""
        world, place = self._ui.world, (pointer.x, pointer.y, *self._ui.desktop.size)
        if world is None or not self._ui.shows_world:
            return
        thing = self.thing_at(pointer) if self.aiming or pointer.clicks == 2 else None
        if self.take_as_target(thing.guid if thing else None, pointer.clicks):
            return
        if pointer.clicks != 2:
            world.click(*place)
        elif not (thing and self._stand_in_for_use(thing)):
            world.double_click(*place)

    def drop_on_world(self, payload: object, pointer: Pointer) -> None:
        """An item goes to the creature or open container under the pointer, else to the ground."""
        for controller in self._ui.controllers:
            controller.dropped_outside(payload)
        guid, inventory = real_item(payload), self._game.inventory
        if guid is None or guid not in self._game.objects:
            return
        target = self.thing_at(pointer)
        if target and target.is_creature and target.guid != self._game.player_guid:
            inventory.give(guid, target.guid, self.amount_of(guid))
        elif target and target.guid == inventory.opened:
            inventory.split(guid, self.amount_of(guid), target.guid)
        else:
            inventory.drop(guid, self.amount_of(guid))
