"""The toolbar's meter for the mana left in the selected item."""

from typing import Self

from client.game.events import InventoryChanged, SelectionChanged
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.places import TOOLBAR_WINDOW, Mounted
from importer.widgets.meter import Meter


class ItemManaMeter(Controller):
    name = "item_mana"
    places = (Mounted(TOOLBAR_WINDOW),)
    watches = (SelectionChanged, InventoryChanged)

    meter = Needed(0x100001A2, Meter)

    def bind(self) -> None:
        self._watched = 0
        self.on(m.ItemMana, self._on_mana)

    def take_over(self, old: Self) -> None:
        self._watched, self.meter.visible, self.meter.level = old._watched, old.meter.visible, old.meter.level

    def refresh(self) -> None:
        """ACE answers only for carried items. A stack shows its splitter in the meter's place."""
        item = self.game.objects.get(self.game.selected)
        watched = item.guid if item and item.stack_size == 1 and self.game.inventory.owns(item.guid) else 0
        if watched != self._watched:
            self._watched, self.meter.visible = watched, False
            self.game.send(m.QueryItemMana(watched))

    def _on_mana(self, message: m.ItemMana) -> None:
        if message.guid == self._watched:
            self.meter.visible, self.meter.level = message.success, min(1.0, max(0.0, message.fraction))
