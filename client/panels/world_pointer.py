"""Clicks and drops on the 3D view, where no window is in the way."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from client.game.inventory.item_locations import NOWHERE
from client.game.objects import GameObject
from client.panels.item_views import icon_of
from client.panels.object_interaction import DraggedItem, ObjectInteraction, real_item
from importer.widgets.desktop import Desktop
from importer.widgets.events import Dragged, Pointer

if TYPE_CHECKING:
    from client.world.world import World


class WorldPointer:
    def __init__(
        self, interaction: ObjectInteraction, desktop: Desktop, shown_world: "Callable[[], World | None]"
    ) -> None:
        """`shown_world` gives None while another screen hides the world."""
        self._game = interaction.game
        self._interaction = interaction
        self._desktop = desktop
        self._shown_world = shown_world

    def object_at(self, pointer: Pointer) -> GameObject | None:
        world = self._shown_world()
        return self._game.objects.get(world.pick(pointer.x, pointer.y, *self._desktop.size) if world else None)

    def click(self, pointer: Pointer) -> None:
        """A press of the left button that no window took."""
        world, interaction, point = self._shown_world(), self._interaction, (pointer.x, pointer.y, *self._desktop.size)
        if world is None:
            return
        obj = self.object_at(pointer) if interaction.targeting_item or pointer.clicks == 2 else None
        if interaction.take_as_target(obj.guid if obj else None, pointer.clicks):
            return
        if pointer.clicks != 2:
            world.click(*point)
        elif not (obj and interaction.attack_or_examine(obj)):
            world.double_click(*point)

    def open_menu(self, pointer: Pointer) -> None:
        if (obj := self.object_at(pointer)) and self._interaction.on_context_menu:
            self._interaction.on_context_menu(obj.guid, pointer)

    def drag_from(self, pointer: Pointer) -> Dragged | None:
        """An item on the ground can be dragged to a pack, a slot or an open container."""
        obj = None if self._interaction.targeting_item or pointer.clicks == 2 else self.object_at(pointer)
        if obj is None or not obj.is_portable:
            return None
        return Dragged(DraggedItem(obj.guid), icon_of(obj.desc).bare(self._desktop.factory.assets))

    def drop(self, payload: object, pointer: Pointer) -> None:
        """An item goes to the creature or open container under the pointer, else to the ground if not there."""
        guid, inventory = real_item(payload), self._game.inventory
        if guid is None or guid not in self._game.objects:
            return
        target, amount = self.object_at(pointer), self._interaction.amount_of(guid)
        if target and target.is_creature and target.guid != self._game.player_guid:
            inventory.give(guid, target.guid, amount)
        elif target and target.guid == inventory.opened:
            inventory.split(guid, amount, target.guid)
        elif inventory.place_of(guid) != NOWHERE:
            inventory.drop(guid, amount)
