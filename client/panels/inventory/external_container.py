"""The open chest or corpse, and the packs inside it."""

from typing import Self

from client.game.events import ContainerChanged
from client.game.objects import GameObject
from client.panels.common.env_panel_page import EnvPanelPage
from client.panels.controller import Needed
from client.panels.item_views import ITEM_EVENTS, ContainerView, ItemView
from client.panels.places import ENVIRONMENT_HOST, Page
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.item_list import ItemList
from importer.widgets.items import CellContent
from importer.widgets.scrollable import X


class Loot(EnvPanelPage):
    name = "loot"
    places = (Page(ENVIRONMENT_HOST, 0x1000005D),)
    watches = (*ITEM_EVENTS, ContainerChanged)

    close_button = Needed(0x10000068, Button)
    container_cell = Needed(0x10000064, ItemList)
    pack_list = Needed(0x10000067, ItemList)
    item_list = Needed(0x1000006A, ItemList)

    def bind(self) -> None:
        self.items = ContainerView(self.ui, self.item_list)
        self.container = ItemView(self.ui, self.container_cell)
        self.packs = ItemView(self.ui, self.pack_list)
        self.container_cell.on_cell_press = self._press_container
        self.pack_list.on_cell_press = lambda index, pointer: self._press(self.packs, index, pointer)
        self.on_click(self.close_button, self.close)
        self.on(ContainerChanged, lambda _: self.open_for(self.game.inventory.opened))

    def closed(self) -> None:
        self.game.inventory.close()

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        self.items.container = old.items.container

    def refresh(self) -> None:
        inventory = self.game.inventory
        if (holder := self.game.objects.get(inventory.opened)) is None:
            return
        packs = inventory.packs(holder.guid)
        if self.items.container not in (obj.guid for obj in (holder, *packs)):
            self._look_into(holder)
        tip = f"{holder.name}\nDouble-click to take everything"
        self.container.show(
            [holder], adjust=lambda obj, cell: self._as_pack(obj, cell)._replace(name=tip, payload=None)
        )
        self.packs.show(packs, len(packs), self._as_pack)
        self.items.show(inventory.items(self.items.container))

    def _as_pack(self, pack: GameObject, content: CellContent) -> CellContent:
        return content._replace(open=pack.guid == self.items.container)

    def _look_into(self, pack: GameObject) -> None:
        self.items.container = pack.guid
        self.item_list.scroll_to(0, X)
        self.mark_stale()

    def _press_container(self, index: int, pointer: Pointer) -> None:
        self._press(self.container, index, pointer._replace(clicks=1))
        if pointer.button == "left" and pointer.clicks == 2:
            self.game.inventory.take_all()

    def _press(self, view: ItemView, index: int, pointer: Pointer) -> None:
        if (pack := view.at(index)) and pointer.button == "left" and pack.desc.item_capacity:
            self._look_into(pack)
        view.press(index, pointer)
