"""The toolbar's shortcuts: items dragged in from the packs, used by a number key, and dragged off again."""

from functools import partial

from client.game.events import ShortcutsChanged
from client.game.objects import GameObject
from client.panels.controller import Controller, Needed
from client.panels.item_views import ITEM_EVENTS, ItemView
from client.panels.object_interaction import DraggedItem
from client.panels.places import TOOLBAR_WINDOW, Mounted
from importer.widgets.events import DropAnswer, DropRefusal, Verdict
from importer.widgets.item_list import ItemList

_ROW_LENGTH = 9
_SLOTS = tuple(Needed(first + n, ItemList) for first in (0x100001A7, 0x100006B7) for n in range(_ROW_LENGTH))
_ACTIONS = {f"shortcut_{slot + 1}": slot for slot in range(_ROW_LENGTH)}


class ShortcutBar(Controller):
    name = "shortcuts"
    places = (Mounted(TOOLBAR_WINDOW),)
    also_needs = _SLOTS
    watches = (ShortcutsChanged, *ITEM_EVENTS)

    def bind(self) -> None:
        self.slots = [ItemView(self.ui, need.find(self), source=self) for need in _SLOTS]
        for slot, view in enumerate(self.slots):
            view.widget.judge_drop, view.widget.on_drop = self._judge, partial(self._drop, slot)

    def refresh(self) -> None:
        for slot, view in enumerate(self.slots):
            self._show(view, self._item(slot), slot if slot < _ROW_LENGTH else None)

    def _show(self, view: ItemView, item: GameObject | None, digit: int | None) -> None:
        spell_bar = self.ui.panel("spell_bar")
        ghosted = spell_bar is not None and spell_bar.is_open  # It takes the number keys.
        view.show([item], adjust=lambda _, content: content._replace(shortcut=digit, shortcut_ghosted=ghosted))

    def perform(self, action: str) -> bool:
        if action in _ACTIONS and (item := self._item(_ACTIONS[action])):
            self.ui.interaction.use(item.guid)
        return action in _ACTIONS

    def dropped_outside(self, payload: object) -> None:
        if isinstance(payload, DraggedItem) and payload.source is self and (slot := self._slot_of(payload)) is not None:
            self.game.shortcuts.remove(slot)

    def _item(self, slot: int) -> GameObject | None:
        item = self.game.shortcuts.get(slot)
        return item if item and self.game.inventory.owns(item.guid) else None

    def _slot_of(self, payload: DraggedItem) -> int | None:
        return next((n for n in range(len(_SLOTS)) if (item := self._item(n)) and item.guid == payload.guid), None)

    def _judge(self, _: int, payload: object) -> DropAnswer:
        if not isinstance(payload, DraggedItem):
            return None
        if not self.game.inventory.owns(payload.guid):
            return DropRefusal("You can only make a shortcut to what you carry.")
        return Verdict.ACCEPT

    def _drop(self, slot: int, _: int, payload: object) -> None:
        """An item that already has a shortcut changes places with the one that it lands on."""
        if not isinstance(payload, DraggedItem) or (origin := self._slot_of(payload)) == slot:
            return
        displaced = self._item(slot)
        self.game.shortcuts.set(slot, payload.guid)
        if displaced and origin is not None:
            self.game.shortcuts.set(origin, displaced.guid)
