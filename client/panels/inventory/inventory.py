"""The inventory page: the packs, the contents of the one that is open, and the burden."""

from client.game.events import StatsChanged
from client.game.objects import GameObject
from client.panels.controller import Controller, Needed
from client.panels.item_views import ITEM_EVENTS, ContainerView, ItemView
from client.panels.object_interaction import real_item
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button
from importer.widgets.events import DropAnswer, Pointer, Verdict
from importer.widgets.icons import Icon
from importer.widgets.item_list import ItemList
from importer.widgets.items import CellContent
from importer.widgets.meter import Meter
from importer.widgets.text import Text

_MAIN_PACK_ICON = 0x0600127E
_CONTAINER_TYPE = 0x200
_LOAD_AT_FULL_METER = 3


class InventoryPanel(Controller):
    name = "inventory"
    places = (Page(PANEL_HOST, 0x1000018B),)
    kept = ("open_pack",)
    watches = (*ITEM_EVENTS, StatsChanged)

    title = Needed(0x100001D3, Text)
    close_button = Needed(0x100001D2, Button)
    grid_caption = Needed(0x100001C5, Text)
    grid_list = Needed(0x100001C6, ItemList)
    main_pack_list = Needed(0x100001C9, ItemList)
    side_pack_list = Needed(0x100001CA, ItemList)
    burden_text = Needed(0x100001D8, Text)
    burden_meter = Needed(0x100001D9, Meter)

    def bind(self) -> None:
        self.open_pack = self.game.player_guid
        self.grid = ContainerView(self.ui, self.grid_list)
        self.main_pack = ItemView(self.ui, self.main_pack_list)
        self.side_packs = ItemView(self.ui, self.side_pack_list)
        for view in self.main_pack, self.side_packs:
            self._bind_packs(view)
        self.on_click(self.close_button, self.close)

    def _bind_packs(self, view: ItemView) -> None:
        view.widget.on_cell_press = lambda index, pointer: self._press_pack(view, index, pointer)
        view.widget.judge_drop = lambda index, payload: self._judge(view.at(index), payload)
        view.widget.on_drop = lambda index, payload: self._drop(view.at(index), payload)

    def refresh(self) -> None:
        game, player = self.game, self.game.player_guid
        packs = game.inventory.packs()
        opened = next((pack for pack in packs if pack.guid == self.open_pack), None)
        self.open_pack = opened.guid if opened else player
        self.title.text = f"Inventory of {game.character.name}"
        self.grid_caption.text = f"Contents of {opened.name if opened else 'Backpack'}"
        self.grid.show_container(self.open_pack)
        self.main_pack.show([game.player], adjust=self._as_pack)
        self.side_packs.show(packs, game.inventory.capacity(player, packs=True) or None, self._as_pack)
        self.burden_text.text = f"{int(100 * game.character.load)}%"
        self.burden_meter.level = game.character.load / _LOAD_AT_FULL_METER

    def _as_pack(self, pack: GameObject, content: CellContent) -> CellContent:
        content = content._replace(open=pack.guid == self.open_pack)
        if pack.guid != self.game.player_guid:
            return content
        icon = (
            Icon(_MAIN_PACK_ICON, item_type=_CONTAINER_TYPE) if self.ui.dats.holder(_MAIN_PACK_ICON) else content.icon
        )
        return content._replace(icon=icon, name="Backpack", payload=None)

    def _press_pack(self, view: ItemView, index: int, pointer: Pointer) -> None:
        pack = view.at(index)
        if pack and pointer.button == "left" and pack.desc.item_capacity and not self.ui.interaction.targeting_item:
            self.open_pack = pack.guid
            self.mark_stale()
            pointer = pointer._replace(clicks=1)  # A pack has no use but to be opened.
        view.press(index, pointer)

    def _destination(self, pack: GameObject | None, guid: int) -> int:
        """A pack dropped among the packs takes that place in their order. Anything else goes into the pack."""
        obj = self.game.objects.get(guid)
        return self.game.player_guid if obj and obj.takes_pack_slot else pack.guid if pack else 0

    def _judge(self, pack: GameObject | None, payload: object) -> DropAnswer:
        if (guid := real_item(payload)) is None:
            return None
        if not self.ui.interaction.fits_in(guid, container := self._destination(pack, guid)):
            return self.ui.interaction.no_room(guid, container)
        return Verdict.INSERT if self.game.objects[guid].takes_pack_slot else Verdict.ACCEPT

    def _drop(self, pack: GameObject | None, payload: object) -> None:
        guid = real_item(payload) or 0
        container = self._destination(pack, guid)
        first = next(iter(self.game.inventory.items(container)), None)
        self.ui.interaction.put_before(guid, container, pack if self.game.objects[guid].takes_pack_slot else first)
