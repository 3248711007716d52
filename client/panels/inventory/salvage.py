"""The salvage window, which using an Ust opens."""

from client.game.events import SalvageToolUsed
from client.game.objects import GameObject
from client.panels.common.offer_list import OfferListPage
from client.panels.controller import Needed
from client.panels.item_views import ITEM_EVENTS
from client.panels.places import ENVIRONMENT_HOST, Page
from importer.widgets.button import Button
from importer.widgets.item_list import ItemList


class SalvagePanel(OfferListPage):
    name = "salvage"
    places = (Page(ENVIRONMENT_HOST, 0x1000005E),)
    watches = ITEM_EVENTS

    item_list = Needed(0x10000074, ItemList)
    salvage_button = Needed(0x10000076, Button)
    close_button = Needed(0x10000078, Button)

    def bind(self) -> None:
        self.items = self.bind_list(self.item_list)
        self.on_click(self.salvage_button, self._salvage)
        self.on_click(self.close_button, self.close)
        self.on(SalvageToolUsed, lambda _: self.open())

    def objection(self, item: GameObject) -> str | None:
        return self.game.salvaging.objection(item.guid)

    def closed(self) -> None:
        self.set_listed()

    def refresh(self) -> None:
        self.items.show(self.listed)
        self.salvage_button.enabled = bool(self.listed)

    def _salvage(self) -> None:
        if self.game.salvaging.salvage(item.guid for item in self.listed):
            self.set_listed()
