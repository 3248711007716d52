"""The slumlord's window, and the house page beside the map."""

from collections.abc import Iterator
from datetime import datetime

from client.game.chat.command_replies import HOUSE_TYPES
from client.game.events import HouseChanged, SlumlordChanged
from client.game.housing import APARTMENT, PERIOD_SECONDS, owed, payment_label
from client.game.objects import GameObject
from client.net import messages as m
from client.panels.common.list_rows import Tone, toned_color
from client.panels.common.offer_list import OfferListPage
from client.panels.common.tabbed import Tab
from client.panels.controller import Needed
from client.panels.item_views import ITEM_EVENTS
from client.panels.places import ENVIRONMENT_HOST, PANEL_HOST, Mounted, Page
from importer.scene.coordinates import format_map_coordinates
from importer.widgets.button import Button
from importer.widgets.item_list import ItemList
from importer.widgets.listbox import ListBox
from importer.widgets.panel import Panel
from importer.widgets.text import Text

_BUY_PAGE, _MAINTENANCE_PAGE = 0x10000090, 0x10000097
_REQUIRES_MONARCH = 0x2  # Of HouseBitfield.
_TYPE_NAMES = {number: name for name, number in HOUSE_TYPES.items()}


class SlumlordPanel(OfferListPage):
    """Only one of its pages takes items: the first while the house is for sale, and the second afterwards."""

    name = "slumlord"
    places = (Page(ENVIRONMENT_HOST, 0x10000060),)
    watches = (*ITEM_EVENTS, SlumlordChanged)

    price_text = Needed(0x10000091, Text)
    buy_owner = Needed(0x10000093, Text)
    buy_button = Needed(0x10000094, Button)
    buy_list = Needed(0x10000095, ItemList)
    rent_text = Needed(0x10000098, Text)
    rent_owner = Needed(0x1000009A, Text)
    pay_button = Needed(0x1000009B, Button)
    rent_list = Needed(0x1000009C, ItemList)
    close_button = Needed(0x1000009E, Button)

    def bind(self) -> None:
        self.price_items, self.rent_items = map(self.bind_list, (self.buy_list, self.rent_list))
        self.on_click(self.buy_button, self._buy)
        self.on_click(self.pay_button, self._pay)
        self.on_click(self.close_button, self.close)
        self.on(SlumlordChanged, self._follow_game)

    def _follow_game(self, _: SlumlordChanged) -> None:
        profile = self.game.housing.profile
        self.set_listed()
        self.open_for(profile.slumlord if profile else None)
        self._show_active_page()

    def _show_active_page(self) -> None:
        if (profile := self.game.housing.profile) and isinstance(self.root, Panel):
            self.root.show_page(_MAINTENANCE_PAGE if profile.owner else _BUY_PAGE)

    def closed(self) -> None:
        self.game.housing.close()

    def objection(self, item: GameObject) -> str | None:
        return self.game.housing.objection(item, self.listed)

    def offer(self, guid: int) -> None:
        super().offer(guid)
        self._show_active_page()

    def refresh(self) -> None:
        if (profile := self.game.housing.profile) is None:
            return
        for_price, for_rent = ([], self.listed) if profile.owner else (self.listed, [])
        self.price_items.show(for_price)
        self.rent_items.show(for_rent)
        self.buy_owner.text = self.rent_owner.text = f"Owner: {profile.owner_name if profile.owner else 'none'}"
        price = _progress(profile.price, None if profile.owner else for_price)
        self.price_text.text = f"Price: {price}.{_requirements(profile)}"
        rent = "free" if profile.maintenance_free else _progress(profile.rent, for_rent if profile.owner else None)
        self.rent_text.text = f"Maintenance: {rent}."
        self.buy_button.enabled = not profile.owner and not any(owed(each, for_price) for each in profile.price)
        self.pay_button.enabled = bool(for_rent)

    def _buy(self) -> None:
        guids = [item.guid for item in self.listed]
        self.confirm(f"Buy this house?{self._change_warning()}", lambda: self.game.housing.buy(guids))

    def _pay(self) -> None:
        housing, guids = self.game.housing, [item.guid for item in self.listed]
        if housing.profile and (housing.profile.owner != self.game.player_guid or self._change_warning()):
            question = f"Pay the maintenance of {housing.profile.owner_name}'s house?{self._change_warning()}"
            self.confirm(question, lambda: housing.pay_maintenance(guids))
        else:
            housing.pay_maintenance(guids)

    def _change_warning(self) -> str:
        return " No change is given for trade notes." * any(
            item.is_type(m.ItemType.PROMISSORY_NOTE) for item in self.listed
        )


class HousePage(Tab):
    name = "house"
    places = (Mounted(PANEL_HOST, 0x100001F7),)
    watches = (HouseChanged,)

    paragraphs = Needed(0x100001E6, ListBox)

    def shown(self, showing: bool) -> None:
        if showing:
            self.game.housing.query()

    def refresh(self) -> None:
        lines = list(self._lines()) if self.game.housing.is_known else []
        for row, (words, tone) in zip(self.paragraphs.set_row_count(len(lines)), lines, strict=False):
            if isinstance(row, Text):
                row.text, row.color = words, toned_color(row, tone)
                row.resize(row.width, row.natural_size(row.width)[1])
        self.paragraphs.arrange()

    def _lines(self) -> Iterator[tuple[str, Tone]]:
        house, due = self.game.housing.house, self.game.housing.maintenance_due
        if house is None or due is None:
            yield "You do not own a house. To buy one, use the crystal outside it.", Tone.PLAIN
        else:
            # Apartments are in dungeons, which have no map coordinates.
            place = "" if house.house_type == APARTMENT else f" at {format_map_coordinates(*house.position[:2])}"
            yield f"You own the {_TYPE_NAMES.get(house.house_type, 'house')}{place}.", Tone.PLAIN
            yield f"Price: {_progress(house.price, None)}.", Tone.PLAIN
            if house.buy_time:
                yield f"Bought on {_date(house.buy_time)}.", Tone.PLAIN
            if house.maintenance_free:
                yield "It needs no maintenance.", Tone.RAISED
            else:
                yield f"Maintenance: {_progress(house.rent, [])}.", Tone.PLAIN
                if any(map(owed, house.rent)):
                    yield f"Pay it by {_date(due)}, or lose the house and all that is in it.", Tone.LOWERED
                else:
                    yield f"It is paid until {_date(due)}.", Tone.RAISED
        next_purchase = self.game.character.number(m.IntProperty.HOUSE_PURCHASE_TIMESTAMP) + PERIOD_SECONDS
        if next_purchase > datetime.now().timestamp():
            yield f"Until {_date(next_purchase)}, the only new house you may buy is an apartment.", Tone.PLAIN


def _progress(payments: list[m.HousePayment], offered: list[GameObject] | None) -> str:
    """Each payment, with how much of it is paid or offered, unless `offered` is None."""
    return ", ".join(
        ("" if offered is None else f"{each.required - owed(each, offered):,}/") + payment_label(each, each.required)
        for each in payments
    ) or "nothing"  # fmt: skip


def _requirements(profile: m.HouseProfile) -> str:
    needs = [f"level {profile.min_level}"] * (profile.min_level > 0)
    needs += [f"allegiance rank {profile.min_rank}"] * (profile.min_rank > 0)
    needs += ["a monarch"] * bool(profile.flags & _REQUIRES_MONARCH)
    return f" Requires {', '.join(needs)}." if needs else ""


def _date(unix_time: int) -> str:
    return f"{datetime.fromtimestamp(unix_time):%Y-%m-%d %H:%M}"
