"""The base of the salvage and slumlord pages, which collect carried items in a list before acting on them."""

from typing import ClassVar

from client.game.objects import GameObject
from client.panels.common.env_panel_page import DisplayView, EnvPanelPage
from client.panels.object_interaction import DraggedItem, real_item
from importer.widgets.events import DropAnswer, DropRefusal, Pointer, Verdict
from importer.widgets.item_list import ItemList
from importer.widgets.widget import DropTarget


class OfferListPage(EnvPanelPage):
    """Dropping a pack lists what is suitable in it. A double-click, or a drop on the world, takes an item off."""

    kept: ClassVar[tuple[str, ...]] = (*EnvPanelPage.kept, "_listed")
    _listed: tuple[int, ...] = ()

    def objection(self, item: GameObject) -> str | None:
        """Why an item cannot join the list."""
        raise NotImplementedError

    def bind_list(self, widget: ItemList) -> DisplayView:
        view = DisplayView(self.ui, widget, self)
        self.root.drop_target = DropTarget(self._judge, self.offer_dropped)
        widget.judge_drop = lambda _, payload: self._judge(payload)
        widget.on_drop = lambda _, payload: self.offer_dropped(payload)
        widget.on_cell_press = lambda index, pointer: self._press(view, index, pointer)
        return view

    @property
    def listed(self) -> list[GameObject]:
        """Those that the player still has."""
        objects = self.game.objects
        return [objects[guid] for guid in self._listed if guid in objects and self.game.inventory.owns(guid)]

    def set_listed(self, *guids: int) -> None:
        self._listed = guids
        self.mark_stale()

    def offer(self, guid: int) -> None:
        for item in self.game.inventory.items_or_self(guid):
            if item.guid not in self._listed and not self.objection(item):
                self.set_listed(*self._listed, item.guid)

    def dropped_outside(self, payload: object) -> None:
        if isinstance(payload, DraggedItem) and payload.source is self:
            self._unlist(payload.guid)

    def _unlist(self, guid: int) -> None:
        self.set_listed(*(other for other in self._listed if other != guid))

    def _press(self, view: DisplayView, index: int, pointer: Pointer) -> None:
        view.press(index, pointer)
        if (item := view.at(index)) and pointer.button == "left" and pointer.clicks == 2:
            self._unlist(item.guid)

    def _judge(self, payload: object) -> DropAnswer:
        objections = [self.objection(item) for item in self.game.inventory.items_or_self(real_item(payload) or 0)]
        if not objections:
            return None
        if None in objections:
            return Verdict.ACCEPT
        return DropRefusal("Nothing in that pack is of use here." if objections[1:] else str(objections[0]))
