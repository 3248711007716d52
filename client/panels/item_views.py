"""Showing game objects in an ItemList, with their icons, tooltips, clicks, drags and drops."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

from client.game.events import EnchantmentsChanged, InventoryChanged, ObjectChanged, SelectionChanged, TradeChanged
from client.game.game import Game
from client.game.objects import GameObject
from client.net import messages as m
from client.panels.object_interaction import DraggedItem, ObjectInteraction, real_item
from importer.widgets.events import DropAnswer, Pointer, Verdict
from importer.widgets.icons import Icon
from importer.widgets.item_list import ItemList, OnDemand
from importer.widgets.items import CellContent

ITEM_EVENTS = InventoryChanged, ObjectChanged, SelectionChanged, TradeChanged, EnchantmentsChanged
"""What a controller that shows items should watch."""


class ItemViewHost(Protocol):
    """What an item view uses of the `Interface`."""

    game: Game
    interaction: ObjectInteraction

    def mark_stale_in(self, seconds: float) -> None: ...


def icon_of(desc: m.GameDesc) -> Icon:
    return Icon(desc.icon, desc.icon_overlay or 0, desc.icon_underlay or 0, desc.item_type, desc.ui_effects or 0)


class ItemView:
    """A click selects, a double-click uses, the right button examines, and a cell can be dragged.

    To take drops, set `judge_drop` and `on_drop` on the list. For other clicks, set its `on_cell_press`.
    """

    def __init__(self, ui: ItemViewHost, widget: ItemList, source: object = None) -> None:
        """With a `source`, the cells only stand for their items; see `DraggedItem`."""
        self.ui = ui
        self.widget = widget
        self.objects: Sequence[GameObject | None] = ()
        self._source = source
        widget.on_cell_press = self.press

    def at(self, index: int) -> GameObject | None:
        return self.objects[index] if index < len(self.objects) else None

    def show(
        self,
        objects: Sequence[GameObject | None],
        size: int | None = None,
        adjust: Callable[[GameObject, CellContent], CellContent] | None = None,
    ) -> None:
        """`size` is the number of cells. `adjust` may change what a cell shows, with `content._replace`."""
        self.objects = objects

        def content_at(index: int) -> CellContent | None:
            if (obj := objects[index]) is None:
                return None
            return adjust(obj, self.content_of(obj)) if adjust else self.content_of(obj)

        self.widget.show(OnDemand(len(objects), content_at), size)

    def content_of(self, obj: GameObject) -> CellContent:
        inventory, desc = self.ui.game.inventory, obj.desc
        held = len(inventory.items(obj.guid)) if desc.item_capacity else 0
        return CellContent(
            icon_of(desc),
            obj.label,
            DraggedItem(obj.guid, self._source),
            selected=obj.guid == self.ui.game.selected,
            waiting=inventory.outstanding(obj.guid) > 0,
            for_sale=obj.guid in self.ui.interaction.for_sale,
            in_trade=obj.guid in self.ui.game.trade.ours,
            capacity=held / desc.item_capacity if held and desc.item_capacity else None,
            structure=(desc.structure or 0) / desc.max_structure if desc.max_structure else None,
            cooldown_tenths=self._cooldown_tenths(desc),
        )

    def _cooldown_tenths(self, desc: m.GameDesc) -> int:
        left = self.ui.game.enchantments.cooldown(desc.cooldown_id) if desc.cooldown_id else 0.0
        tenth = (desc.cooldown_duration or 0.0) / 10
        if not (0 < left < math.inf and 0 < tenth < math.inf):
            return 0
        self.ui.mark_stale_in(left % tenth or tenth)
        return math.ceil(min(left / tenth, 10))

    def press(self, index: int, pointer: Pointer) -> None:
        if obj := self.at(index):
            self.ui.interaction.press(obj.guid, pointer)


class ContainerView(ItemView):
    """The items in a pack or chest. A drop goes in front of the cell under it, or onto a stack of its own kind."""

    container = 0

    def __init__(self, ui: ItemViewHost, widget: ItemList) -> None:
        super().__init__(ui, widget)
        widget.judge_drop, widget.on_drop = self._judge, self._drop

    def show_container(self, container: int) -> None:
        inventory = self.ui.game.inventory
        self.show(inventory.items(container), inventory.capacity(container) or None)
        if container != self.container:
            self.container = container
            self.widget.scroll_to(0)
            self.widget.scroll_to(0, axis=0)

    def _merges(self, index: int, guid: int) -> GameObject | None:
        stack = self.at(index)
        return stack if stack and self.ui.game.inventory.can_merge(guid, stack.guid) else None

    def _judge(self, index: int, payload: object) -> DropAnswer:
        if (guid := real_item(payload)) is None:
            return None
        if self._merges(index, guid):
            return Verdict.ACCEPT
        interaction = self.ui.interaction
        return (
            Verdict.INSERT if interaction.fits_in(guid, self.container) else interaction.no_room(guid, self.container)
        )

    def _drop(self, index: int, payload: object) -> None:
        guid = real_item(payload) or 0
        if stack := self._merges(index, guid):
            self.ui.game.inventory.merge(guid, stack.guid, self.ui.interaction.amount_of(guid))
        else:
            self.ui.interaction.put_before(guid, self.container, self.at(index))
