"""The toolbar's shortcuts to items, which the server keeps with the character."""

from collections.abc import Callable

from client.game.bus import Bus
from client.game.events import ShortcutsChanged
from client.game.object_table import Objects
from client.game.objects import GameObject
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

SLOT_COUNT = 18


class Shortcuts(Subsystem):
    def __init__(self, bus: Bus, objects: Objects, activate: Callable[[int], bool]) -> None:
        self._objects = objects
        self._activate = activate
        super().__init__(bus)

    def reset(self) -> None:
        self._guids: dict[int, int] = {}

    def get(self, slot: int) -> GameObject | None:
        """The item in a slot, counted from 0, if it still exists."""
        return self._objects.get(self._guids.get(slot))

    def set(self, slot: int, guid: int) -> bool:
        """An item has one shortcut, so this moves any that it had."""
        if not 0 <= slot < SLOT_COUNT:
            return False
        for other in [other for other, held in self._guids.items() if held == guid]:
            self.remove(other)
        self._guids[slot] = guid
        self.bus.publish(ShortcutsChanged())
        return self.bus.send(m.AddShortcut(m.Shortcut(slot, guid)))

    def remove(self, slot: int) -> bool:
        if self._guids.pop(slot, None) is None:
            return False
        self.bus.publish(ShortcutsChanged())
        return self.bus.send(m.RemoveShortcut(slot))

    def use(self, slot: int) -> bool:
        item = self.get(slot)
        return item is not None and self._activate(item.guid)

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self._guids = {shortcut.slot: shortcut.guid for shortcut in message.shortcuts}
        self.bus.publish(ShortcutsChanged())
