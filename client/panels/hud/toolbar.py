"""The toolbar's panel buttons, the selected object's name, and the splitter for a selected stack."""

from functools import partial

from client.game.objects import GameObject
from client.panels.controller import Controller, Needed
from client.panels.item_views import ITEM_EVENTS
from client.panels.object_interaction import real_item
from client.panels.places import TOOLBAR_WINDOW, Mounted
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import Verdict
from importer.widgets.ids import State
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.text import Text, is_digit
from importer.widgets.widget import DropTarget

_OBJECT_SELECTED, _STACK_SELECTED = 0x1000000B, 0x1000000C
_PANEL_BUTTONS = {
    "social": Needed(0x10000197, Button),
    "magic": Needed(0x10000198, Button),
    "skills": Needed(0x10000199, Button),
    "quests": Needed(0x1000055A, Button),
    "map": Needed(0x1000019A, Button),
    "options": Needed(0x1000019B, Button),
    "inventory": Needed(0x100001B1, Button),
}


class Toolbar(Controller):
    name = "toolbar"
    places = (Mounted(TOOLBAR_WINDOW),)
    also_needs = tuple(_PANEL_BUTTONS.values())
    watches = ITEM_EVENTS

    use = Needed(0x1000019D, Button)
    examine = Needed(0x100001A5, Button)
    selected_name = Needed(0x1000019F, Text)
    selected_backing = Needed(0x100001A0, Widget)
    amount_entry = Needed(0x100001A3, Text)
    amount_slider = Needed(0x100001A4, Scrollbar)
    pack_feedback = Needed(0x1000046C, Widget)

    def bind(self) -> None:
        self.panel_buttons = {name: need.find(self) for name, need in _PANEL_BUTTONS.items()}
        for name, button in self.panel_buttons.items():
            self.on_click(button, partial(self._toggle_panel, name))
        self.panel_buttons["inventory"].drop_target = DropTarget(self._judge_stowing, self._stow, self.pack_feedback)
        self.on_click(self.use, partial(self.ui.perform, "use_selected"))
        self.on_click(self.examine, partial(self.ui.perform, "examine_selected"))
        self.amount_entry.allows = is_digit
        self.amount_entry.on_edit = self._amount_typed
        self.amount_entry.on_submit = lambda _: self.amount_entry.blur()
        self.amount_entry.on_blur = self.mark_stale
        self.amount_slider.on_move = self._amount_slid
        self._announced: tuple[int | None, int] | None = None

    def refresh(self) -> None:
        for name, button in self.panel_buttons.items():
            panel = self.ui.panel(name)
            button.highlighted = panel is not None and panel.is_open
            button.tooltip = self.ui.keys.labelled(name.capitalize(), f"toggle_{name}")
        self.use.tooltip = self.ui.keys.labelled("Use", "use_selected")
        self.examine.tooltip = self.ui.keys.labelled("Examine", "examine_selected")
        obj, stack = self.ui.interaction.get_object(self.game.selected), self._stack()
        self.use.enabled = obj is not None
        # A vendor's ware is a stack only so that an amount of it can be chosen.
        is_ware = self.game.selected not in self.game.objects
        self.selected_name.text = (obj.name if is_ware else obj.label) if obj else ""
        self._announce(_STACK_SELECTED if stack else _OBJECT_SELECTED if obj else State.BASE)
        self.amount_entry.visible = self.amount_slider.visible = stack is not None
        if stack:
            amount = self.ui.interaction.amount_of(stack.guid)
            self.amount_slider.position = (amount - 1) / (stack.stack_size - 1)
            self.amount_slider.step = 1 / (stack.stack_size - 1)
            if not self.amount_entry.focussed:
                self.amount_entry.text = str(amount)

    def _announce(self, state: int) -> None:
        """Retail's backing flashes and then leaves the state, so entering it at each refresh would flash it again."""
        if self._announced != (self.game.selected, state):
            self._announced = self.game.selected, state
            for part in self.selected_name, self.selected_backing:
                part.set_state(state)
                part.reset_image()

    def _toggle_panel(self, name: str) -> None:
        if not self.ui.perform(f"toggle_{name}"):
            self.game.refuse(f"The {name} panel is not available.")
        self.mark_stale()

    def _stack(self) -> GameObject | None:
        obj = self.ui.interaction.get_object(self.game.selected)
        return obj if obj and obj.stack_size > 1 else None

    def _amount_typed(self, digits: str) -> None:
        self.ui.interaction.split_amount = int(digits[:10] or 0) or None
        self.mark_stale()

    def _amount_slid(self, position: float) -> None:
        if stack := self._stack():
            self.amount_entry.blur()
            self.ui.interaction.split_amount = 1 + round(position * (stack.stack_size - 1))
            self.mark_stale()

    def _judge_stowing(self, payload: object) -> Verdict | None:
        return Verdict.ACCEPT if real_item(payload) else None

    def _stow(self, payload: object) -> None:
        guid = real_item(payload) or 0
        obj, amount = self.game.objects.get(guid), self.ui.interaction.amount_of(guid)
        if obj and amount < obj.stack_size:
            self.game.inventory.split(guid, amount, self.game.player_guid)
        else:
            self.game.inventory.move(guid)
