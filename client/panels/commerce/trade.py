"""Secure trade: both sides' offers, and accepting them."""

from client.game.events import ObjectAdded, TradeChanged
from client.panels.common.env_panel_page import DisplayView, EnvPanelPage
from client.panels.controller import Needed
from client.panels.item_views import ITEM_EVENTS
from client.panels.object_interaction import real_item
from client.panels.places import ENVIRONMENT_HOST, Page
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import DropAnswer, DropRefusal, Verdict
from importer.widgets.ids import State
from importer.widgets.item_list import ItemList
from importer.widgets.text import Text


class TradePanel(EnvPanelPage):
    name = "trade"
    places = (Page(ENVIRONMENT_HOST, 0x1000005F),)
    watches = (*ITEM_EVENTS, TradeChanged, ObjectAdded)

    their_name = Needed(0x1000007E, Text)
    their_light = Needed(0x1000007F, Widget)
    their_count = Needed(0x10000080, Text)
    their_list = Needed(0x10000081, ItemList)
    our_name = Needed(0x10000085, Text)
    accept = Needed(0x10000086, Button)
    our_count = Needed(0x10000087, Text)
    our_list = Needed(0x10000088, ItemList)
    clear = Needed(0x1000008A, Button)
    close_button = Needed(0x1000008B, Button)

    def bind(self) -> None:
        trade = self.game.trade
        self.ours, self.theirs = (DisplayView(self.ui, widget, self) for widget in (self.our_list, self.their_list))
        self.our_list.judge_drop = self._judge
        self.our_list.on_drop = lambda _, payload: self.offer_dropped(payload)
        self.on_click(self.accept, self._toggle_acceptance)
        self.on_click(self.clear, trade.clear)
        self.on_click(self.close_button, self.close)
        self.on(TradeChanged, self._follow_game)

    def _follow_game(self, _: TradeChanged) -> None:
        # Between the player's closing the page and the server's agreeing, the trade is still open.
        if self.game.trade.partner != self._target_guid:
            self.open_for(self.game.trade.partner)

    def closed(self) -> None:
        self.game.trade.close()

    def refresh(self) -> None:
        trade, objects = self.game.trade, self.game.objects
        self.their_name.text = objects.name_of(trade.partner or 0)
        self.our_name.text = self.game.character.name
        for view, count, guids in (
            (self.ours, self.our_count, trade.ours),
            (self.theirs, self.their_count, trade.theirs),
        ):
            view.show([objects.get(guid) for guid in guids])
            count.text = f"Total items: {len(guids)}"
        self.accept.highlighted = trade.we_accept
        self.their_light.set_state(State.HIGHLIGHT if trade.they_accept else State.GHOSTED)
        self.their_light.tooltip = "They have accepted" if trade.they_accept else "They have not accepted"

    def _judge(self, _index: int, payload: object) -> DropAnswer:
        if (guid := real_item(payload)) is None:
            return None
        if not self.game.inventory.owns(guid):
            return DropRefusal("You can only trade what you carry.")
        return DropRefusal("You have already offered that.") if guid in self.game.trade.ours else Verdict.ACCEPT

    def offer(self, guid: int) -> None:
        self.game.trade.add(guid)

    def _toggle_acceptance(self) -> None:
        trade = self.game.trade
        (trade.decline if trade.we_accept else trade.accept)()
        self.mark_stale()
