"""A vendor's wares, and the lists of what to buy and what to sell. The toolbar's stack slider says how many."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from client.game.events import BuyListFilled, StatsChanged, VendorChanged
from client.game.objects import GameObject
from client.panels.common.env_panel_page import DisplayView, EnvPanelPage
from client.panels.controller import Needed
from client.panels.item_views import ITEM_EVENTS
from client.panels.object_interaction import real_item
from client.panels.places import ENVIRONMENT_HOST, Page
from importer.widgets.button import Button
from importer.widgets.events import DropAnswer, DropRefusal, Pointer, Verdict
from importer.widgets.item_list import ItemList
from importer.widgets.items import CellContent
from importer.widgets.menu import Menu, MenuItem
from importer.widgets.panel import Panel
from importer.widgets.scrollable import X
from importer.widgets.text import Text
from importer.widgets.widget import DropTarget
from importer.wording import counted

_WARES_PAGE, _BUYING_PAGE, _SELLING_PAGE = 0x100000BC, 0x100000C4, 0x100000CD
_EVERYTHING = MenuItem("Everything", 0)
# Labels, each with its mask of item types.
_CATEGORIES = {
    "Armor": 0x2,
    "Books, Paper": 0x2000,
    "Clothing": 0x4,
    "Containers": 0x200,
    "Food": 0x20,
    "Gems": 0x800,
    "Jewelry": 0x8,
    "Keys, Tools": 0x20004000,
    "Miscellaneous": 0x490,
    "Services": 0x100000,
    "Spell Components": 0x1000,
    "Trade Notes": 0x40000,
    "Weapons": 0x101,
    "Mana Stones": 0x80000,
    "Magic Items": 0x8000,
    "Alchemical Items": 0x4800000,
    "Cooking Items": 0x400000,
    "Fletching Items": 0x9000000,
}


class VendorPanel(EnvPanelPage):
    name = "vendor"
    places = (Page(ENVIRONMENT_HOST, 0x10000062),)
    kept = (*EnvPanelPage.kept, "buying", "selling")
    watches = (*ITEM_EVENTS, VendorChanged, StatsChanged)

    tabs = Needed(0x100000B8, Panel)
    close_button = Needed(0x100000D6, Button)
    ware_list = Needed(0x100000BD, ItemList)
    category = Needed(0x100000BF, Menu)
    ware_name = Needed(0x100000C0, Text)
    ware_cost = Needed(0x100000C1, Text)
    buy_now = Needed(0x100000C2, Button)
    add_to_list = Needed(0x100000C3, Button)
    buy_list = Needed(0x100000C5, ItemList)
    buy_cost = Needed(0x100000C7, Text)
    buy_purse = Needed(0x100000C8, Text)
    buy_one = Needed(0x100000C9, Button)
    buy_all = Needed(0x100000CA, Button)
    unlist_purchase = Needed(0x100000CB, Button)
    clear_purchases = Needed(0x100000CC, Button)
    sell_list = Needed(0x100000CE, ItemList)
    sell_value = Needed(0x100000D0, Text)
    sell_purse = Needed(0x100000D1, Text)
    sell_one = Needed(0x100000D2, Button)
    sell_all = Needed(0x100000D3, Button)
    unlist_sale = Needed(0x100000D4, Button)
    clear_sales = Needed(0x100000D5, Button)

    def bind(self) -> None:
        self.buying: dict[int, int] = {}
        self.selling: list[int] = []
        self._amount_shown = 0
        self.wares, self.purchases, self.sales = (
            DisplayView(self.ui, widget, self) for widget in (self.ware_list, self.buy_list, self.sell_list)
        )
        self.ware_list.on_cell_press = self._press_ware
        self.category.on_choose = self._choose_category
        self.root.drop_target = DropTarget(self._judge_sale, self.offer_dropped)
        for widget in self.ware_list, self.buy_list, self.sell_list:
            widget.judge_drop = lambda _, payload: self._judge_sale(payload)
            widget.on_drop = lambda _, payload: self.offer_dropped(payload)
        for button, callback in {
            self.close_button: self.close,
            self.buy_now: self._buy_selected,
            self.add_to_list: self._list_purchase,
            self.buy_one: lambda: self._buy_listed([self._selected]),
            self.buy_all: lambda: self._buy_listed(self.buying),
            self.unlist_purchase: lambda: self._unlist([self._selected]),
            self.clear_purchases: lambda: self._unlist(self.buying),
            self.sell_one: lambda: self.game.vendor.sell([self._selected]),
            self.sell_all: lambda: self.game.vendor.sell(self.selling),
            self.unlist_sale: lambda: self._unlist([self._selected]),
            self.clear_sales: lambda: self._unlist(self.selling),
        }.items():
            self.on_click(button, callback)
        self.on(VendorChanged, self._follow_game)
        self.on(BuyListFilled, self._fill_list)

    @property
    def _selected(self) -> int:
        return self.game.selected or 0

    def _follow_game(self, _: VendorChanged) -> None:
        vendor, shop, interaction = self.game.vendor, self.game.vendor.shop, self.ui.interaction
        was_ware = self._selected in interaction.vendor_items
        interaction.vendor_items = {ware.guid: _stand_in(vendor.as_object(ware), ware.stock) for ware in vendor.wares}
        if was_ware and interaction.get_object(self._selected) is None:
            self.game.select(None)
        if self.open_for(shop.vendor if shop else None):
            self._unlist([*self.buying, *self.selling])
            self._choose_category(_EVERYTHING)
            self.tabs.show_page(_WARES_PAGE)

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        self.category.choose(old.category.chosen or _EVERYTHING)

    def closed(self) -> None:
        self.game.vendor.close()

    # Showing

    def update(self, now: float) -> None:
        super().update(now)
        if self._amount_shown != self.ui.interaction.amount_of(self._selected):
            self.mark_stale()

    def refresh(self) -> None:
        vendor = self.game.vendor
        self.buy_purse.text = f"You have {self._money(vendor.funds)}."
        self.sell_purse.text = f"You have {self.game.character.coins:,} pyreals."
        self._show_wares()
        self._show_purchases()
        self._show_sales()

    def _money(self, amount: int) -> str:
        return f"{amount:,} {self.game.vendor.currency_name}"

    def _show_wares(self) -> None:
        vendor, objects = self.game.vendor, list(self.ui.interaction.vendor_items.values())
        stocked = (item for item in _CATEGORIES.items() if any(obj.desc.item_type & item[1] for obj in objects))
        self.category.entries = [_EVERYTHING, *(MenuItem(label, mask) for label, mask in stocked)]
        mask = self.category.chosen.payload if self.category.chosen else 0
        self.wares.show([obj for obj in objects if not mask or obj.desc.item_type & mask], adjust=_by_name)
        ware, amount = vendor.ware(self._selected), self.ui.interaction.amount_of(self._selected)
        self._amount_shown = amount
        self.buy_now.enabled = self.add_to_list.enabled = ware is not None
        if ware:
            self.ware_name.text = _lot(self.ui.interaction.vendor_items[ware.guid], amount).label
            self.ware_cost.text = f"Costs {self._money(vendor.price(ware, amount))}. You have {vendor.funds:,}."
        else:
            self.ware_name.text, self.ware_cost.text = "", self.buy_purse.text

    def _show_purchases(self) -> None:
        vendor = self.game.vendor
        wares = [ware for guid in self.buying if (ware := vendor.ware(guid))]
        self.buying = {ware.guid: min(self.buying[ware.guid], ware.stock) for ware in wares}
        lots = [_lot(self.ui.interaction.vendor_items[guid], amount) for guid, amount in self.buying.items()]
        self.purchases.show(lots)
        total = sum(vendor.price(ware, self.buying[ware.guid]) for ware in wares)
        self.buy_cost.text = f"Buying {counted(sum(self.buying.values()), 'item')} for {self._money(total)}"
        self.buy_all.enabled = self.clear_purchases.enabled = bool(wares)
        self.buy_one.enabled = self.unlist_purchase.enabled = self._selected in self.buying

    def _show_sales(self) -> None:
        objects, inventory = self.game.objects, self.game.inventory
        self.selling = [guid for guid in self.selling if guid in objects and inventory.owns(guid)]
        selling = [objects[guid] for guid in self.selling]
        self.sales.show(selling)
        total = sum(map(self.game.vendor.offer, selling))
        summary = f"Selling {counted(len(selling), 'item')} for {total:,} pyreals"
        self.sell_value.text = summary if selling else "Drag here what you want to sell"
        self.sell_all.enabled = self.clear_sales.enabled = bool(selling)
        self.sell_one.enabled = self.unlist_sale.enabled = self._selected in self.selling

    # Buying

    def _choose_category(self, category: MenuItem) -> None:
        self.category.choose(category)
        self.ware_list.scroll_to(0, X)
        self.mark_stale()

    def _press_ware(self, index: int, pointer: Pointer) -> None:
        ware, selected_before = self.wares.at(index), self._selected
        self.wares.press(index, pointer)
        if ware and ware.guid == self._selected != selected_before:
            self.ui.interaction.split_amount = 1
        elif ware and pointer.button == "left" and pointer.clicks == 2:
            self._buy_selected()

    def _buy_selected(self) -> None:
        self.game.vendor.buy({self._selected: self.ui.interaction.amount_of(self._selected)})

    def _list_purchase(self) -> None:
        self.buying[self._selected] = self.buying.get(self._selected, 0) + self.ui.interaction.amount_of(self._selected)
        self.mark_stale()

    def _fill_list(self, event: BuyListFilled) -> None:
        self.buying |= event.amounts
        self.tabs.show_page(_BUYING_PAGE)
        self.mark_stale()

    def _buy_listed(self, guids: Iterable[int]) -> None:
        if self.game.vendor.buy(amounts := {guid: self.buying[guid] for guid in guids}):
            self._unlist(amounts)

    def _unlist(self, guids: Iterable[int]) -> None:
        unwanted = set(guids)
        self.buying = {guid: amount for guid, amount in self.buying.items() if guid not in unwanted}
        self._set_selling([guid for guid in self.selling if guid not in unwanted])

    # Selling

    def _set_selling(self, guids: list[int]) -> None:
        self.selling, self.ui.interaction.for_sale = guids, set(guids)
        self.ui.mark_stale()

    def _judge_sale(self, payload: object) -> DropAnswer:
        """Carrying an item over any part of the shop turns to the selling page."""
        if (obj := self.game.objects.get(real_item(payload))) is None:
            return None
        self.tabs.show_page(_SELLING_PAGE)
        if self.game.vendor.sellable(obj.guid):
            return Verdict.ACCEPT
        if self.game.inventory.items(obj.guid):
            return DropRefusal(f"The vendor will buy nothing that is in the {obj.name}.")
        return DropRefusal(self.game.vendor.objection(obj) or "")

    def offer(self, guid: int) -> None:
        """A pack that is not empty stands for its contents."""
        wanted = self.game.vendor.sellable(guid)
        self._set_selling(list(dict.fromkeys([*self.selling, *(item.guid for item in wanted)])))
        if refused := [item.label for item in self.game.inventory.items(guid) if item not in wanted]:
            self.game.refuse(f"The vendor will not buy: {', '.join(refused)}.")


def _stand_in(ware: GameObject, stock: int) -> GameObject:
    """A ware as the largest stack of it that can be had."""
    return _lot(ware, min(stock, ware.desc.max_stack_size or 1))


def _lot(obj: GameObject, amount: int) -> GameObject:
    return replace(obj, desc=replace(obj.desc, stack_size=amount))


def _by_name(obj: GameObject, content: CellContent) -> CellContent:
    return content._replace(name=obj.name, payload=None, quantity=None)
