"""The paperdoll: a slot for each place that gear is worn, and the 3D figure that can stand in for the armour slots."""

from functools import partial

from client.game.events import StatsChanged
from client.game.objects import GameObject
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.item_views import ITEM_EVENTS, ItemView, icon_of
from client.panels.object_interaction import DraggedItem, real_item
from client.panels.places import PANEL_HOST, Mounted
from importer.layout.equip import ARMOUR_SLOTS, EQUIP_SLOTS, SIGIL_SLOTS
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import Dragged, DropAnswer, DropRefusal, Pointer, Verdict
from importer.widgets.item_list import ItemList
from importer.widgets.widget import DropTarget, Viewport

_BODY_MAP = 7, 0x1000000C
# The locations that each colour of the body map stands for: armour, and the clothing under it.
_BODY_PARTS: dict[tuple[int, ...], int] = {
    (0, 0, 255): 0x1,
    (0, 255, 0): 0x202,
    (255, 0, 0): 0x404,
    (0, 255, 255): 0x808,
    (255, 0, 255): 0x1010,
    (255, 255, 0): 0x2040,
    (0, 0, 128): 0x4080,
    (0, 128, 0): 0x20,
    (128, 0, 0): 0x100,
}


class Paperdoll(Controller):
    name = "paperdoll"
    places = (Mounted(PANEL_HOST, 0x100001CD),)
    also_needs = tuple(Needed(slot.id, ItemList) for slot in EQUIP_SLOTS)
    watches = (*ITEM_EVENTS, StatsChanged)

    figure = Needed(0x100001D5, Viewport)
    body = Needed(0x100001D6, Widget)
    body_feedback = Needed(0x1000046D, Widget)
    slots_checkbox = Needed(0x100005BE, Button)

    def bind(self) -> None:
        self.slots = {slot: ItemView(self.ui, self.find(slot.id, ItemList)) for slot in EQUIP_SLOTS}
        for slot, view in self.slots.items():
            view.widget.judge_drop = partial(self._judge_slot, slot.mask)
            view.widget.on_drop = partial(self._drop_on_slot, slot.mask)
        self._touched: GameObject | None = None
        self.body.on_press, self.body.drag_source = self._press_body, self._lift_from_body
        self.body.drop_target = DropTarget(partial(self._judge, None), partial(self._wield, None), self.body_feedback)
        self.on_click(self.slots_checkbox, self._toggle_figure)
        if self.ui.world:
            self.scenes[self.figure] = self.ui.world.paperdoll

    def refresh(self) -> None:
        worn = self.game.inventory.equipment()
        for slot, view in self.slots.items():
            mask = slot.mask.value
            view.show([item for item, location in worn.items() if location & mask][:1])
        show_figure = self.ui.settings.show_figure
        self.figure.visible = self.body.visible = show_figure
        self.slots_checkbox.highlighted = not show_figure
        for slot in ARMOUR_SLOTS:
            self.slots[slot].widget.visible = not show_figure
        unlocked = self.game.character.number(m.IntProperty.AETHERIA)
        for bit, slot in enumerate(SIGIL_SLOTS):
            self.slots[slot].widget.visible = bool(unlocked >> bit & 1)

    def _toggle_figure(self) -> None:
        self.ui.settings.show_figure = not self.ui.settings.show_figure
        self.ui.settings.save()
        self.mark_stale()

    def _judge_slot(self, mask: int, _index: int, payload: object) -> DropAnswer:
        return self._judge(mask, payload)

    def _drop_on_slot(self, mask: int, _index: int, payload: object) -> None:
        self._wield(mask, payload)

    def _judge(self, mask: int | None, payload: object) -> DropAnswer:
        if (guid := real_item(payload)) is None:
            return None
        if self.game.inventory.wield_location(guid, mask):
            return Verdict.ACCEPT
        there = " there" if self.game.inventory.wield_location(guid) else ""
        return DropRefusal(f"The {self.game.objects.name_of(guid)} cannot be worn or wielded{there}.")

    def _wield(self, mask: int | None, payload: object) -> None:
        guid = real_item(payload) or 0
        amount = self.ui.interaction.amount_of(guid)
        if amount < self.game.objects[guid].stack_size:
            self.game.inventory.wield_some(guid, amount)
        else:
            self.game.inventory.wield(guid, mask)

    def _press_body(self, pointer: Pointer) -> None:
        body_map = self.ui.factory.assets.mapped_sprite(*_BODY_MAP)
        color = body_map.tiled(*self.body.local(pointer), 1, 1).tobytes()[:3] if body_map else b""
        mask = _BODY_PARTS.get(tuple(color), 0)
        # Armour has the higher bits, and is on top.
        worn = {location & mask: item for item, location in self.game.inventory.equipment().items() if location & mask}
        self._touched = worn[max(worn)] if worn else None
        self.ui.interaction.press(self._touched.guid if self._touched else self.game.player_guid, pointer)

    def _lift_from_body(self) -> Dragged | None:
        if self._touched is None:
            return None
        return Dragged(DraggedItem(self._touched.guid), icon_of(self._touched.desc).bare(self.ui.factory.assets))
