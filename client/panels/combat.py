"""Melee and missile combat: the attack's height and power, and the toolbar's mode button and target health."""

from collections.abc import Callable
from functools import partial

from client.game.events import CombatChanged, InventoryChanged, SelectionChanged
from client.net import messages as m
from client.panels.common.option_boxes import bind_option_boxes
from client.panels.controller import Controller, Needed
from client.panels.places import COMBAT_HOST, TOOLBAR_WINDOW, Mounted, Page
from client.world.targets import Target
from importer.layout.equip import EquipMask
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.meter import Meter
from importer.widgets.scrollbar import Scrollbar

_SECONDS_TO_FULL_POWER = 1.0
_POWER_STEP = 0.125
_PANEL_STATES = {m.CombatMode.MELEE: 0x10000003, m.CombatMode.MISSILE: 0x10000004}
_MODE_BUTTONS = {mode: Needed(0x10000192 + place, Button) for place, mode in enumerate(m.CombatMode)}
_HEIGHT_BUTTONS = {height: Needed(0x10000056 + height, Button) for height in m.AttackHeight}
_HEIGHT_ACTIONS = dict(zip(("attack_high", "attack_middle", "attack_low"), m.AttackHeight, strict=True))
_POWER_ACTIONS = {"power_down": -_POWER_STEP, "power_up": _POWER_STEP}
_OPTIONS = {m.Option.AUTO_REPEAT_ATTACKS: Needed(0x10000053, Button), m.Option.AUTO_TARGET: Needed(0x10000054, Button)}
# The camera does not follow the target, and recklessness is not marked on the bar.
_UNUSED = 0x10000055, 0x100005EF


class CombatStatus(Controller):
    name = "combat_status"
    places = (Mounted(TOOLBAR_WINDOW),)
    also_needs = tuple(_MODE_BUTTONS.values())
    watches = (CombatChanged, SelectionChanged, InventoryChanged)

    target_health = Needed(0x100001A1, Meter)

    def bind(self) -> None:
        self.mode_buttons = {mode: need.find(self) for mode, need in _MODE_BUTTONS.items()}
        for button in self.mode_buttons.values():
            self.on_click(button, self.game.combat.toggle_mode)

    def refresh(self) -> None:
        combat = self.game.combat
        for mode, button in self.mode_buttons.items():
            button.visible = mode is combat.mode
            verb = "Enter" if mode is m.CombatMode.PEACE else "Leave"
            button.tooltip = self.ui.keys.labelled(f"{verb} combat", "toggle_combat")
        ammunition = self.game.inventory.worn_at(EquipMask.MISSILE_AMMO)
        self.mode_buttons[m.CombatMode.MISSILE].text = str(ammunition.stack_size) if ammunition else ""
        health = combat.health_of(self.game.selected)
        self.target_health.visible = health is not None
        self.target_health.level = health or 0.0

    def perform(self, action: str) -> bool:
        return action == "toggle_combat" and self.game.combat.toggle_mode()


class CombatPanel(Controller):
    """A press starts the bar charging. The attack is made once it is let go and the bar has reached the slider."""

    name = "attack"
    places = (Page(COMBAT_HOST, 0x1000005C),)
    also_needs = (*_HEIGHT_BUTTONS.values(), *_OPTIONS.values())
    watches = (CombatChanged,)
    closes_on_escape = False

    slider = Needed(0x1000004F, Scrollbar)
    meter = Needed(0x10000050, Meter)

    def bind(self) -> None:
        self._charge_began: float | None = None
        self._target: int | None = None
        """Whom to strike when the bar has charged."""
        self._is_held: Callable[[], bool] = lambda: False
        """Whether the key or button that began the charge is still down."""
        self._held_level = 0.0
        self._overcharged = False
        self.height_buttons = {height: need.find(self) for height, need in _HEIGHT_BUTTONS.items()}
        for height, button in self.height_buttons.items():
            button.enabled, button.on_press = True, partial(self._press, height)
        self.option_boxes = {option: need.find(self) for option, need in _OPTIONS.items()}
        bind_option_boxes(self, self.option_boxes)
        self.hide(*_UNUSED)
        self.slider.step = _POWER_STEP
        self.slider.on_move = lambda power: self.game.combat.aim(power=power)
        self.on(CombatChanged, self._follow_mode)
        self.on(m.AttackDone, self._recharge)
        self.on(m.AttackStarted, self._discharge)
        self._follow_mode()

    def _follow_mode(self, _: object = None) -> None:
        self.keep_open(self.game.combat.mode in _PANEL_STATES)

    def closed(self) -> None:
        self._target = self._charge_began = None

    def refresh(self) -> None:
        combat = self.game.combat
        self.root.set_state(_PANEL_STATES.get(combat.mode, 0))
        self.slider.position = combat.power
        for action, height in _HEIGHT_ACTIONS.items():
            button = self.height_buttons[height]
            button.highlighted, button.tooltip = height is combat.height, self.ui.keys.labelled("Attack", action)

    def update(self, now: float) -> None:
        combat = self.game.combat
        if self._target is None and combat.attacking is None:
            self._charge_began = None
        level = 0.0 if self._charge_began is None else (self.game.now - self._charge_began) / _SECONDS_TO_FULL_POWER
        if self._target is None:
            self.meter.level = min(level, combat.power)
        elif self._is_held():
            self.meter.level = self._held_level = min(level, 1.0)
        else:
            power = max(self._held_level, combat.power)
            self.meter.level = min(level, power)
            if level >= power:
                target, self._target, self._charge_began = self._target, None, None
                self._strike(target, power)

    def _strike(self, target: int, power: float) -> None:
        combat = self.game.combat
        if target in self.game.objects:
            slider = combat.power
            self._overcharged = combat.attack(target, power=power) and power > slider
            combat.aim(power=slider)

    def perform(self, action: str) -> bool:
        combat = self.game.combat
        if not self.is_open:
            return False
        if action in _HEIGHT_ACTIONS:
            self._charge(_HEIGHT_ACTIONS[action], lambda: action in self.ui.actions_down)
        elif action in _POWER_ACTIONS:
            combat.aim(power=combat.power + _POWER_ACTIONS[action])
        elif action == "cancel" and (self._target or combat.attacking):
            self._target, self._overcharged = None, False
            combat.stop()
        else:
            return False
        return True

    def _press(self, height: m.AttackHeight, pointer: Pointer) -> None:
        if pointer.button == "left":
            self._charge(height, lambda: self.height_buttons[height].is_held)

    def _charge(self, height: m.AttackHeight, is_held: Callable[[], bool]) -> None:
        game = self.game
        game.combat.aim(height)
        if not self._victim() and self.ui.world and game.options.get(m.Option.AUTO_TARGET):
            self.ui.world.select_nearest(Target.MONSTER)
        if victim := self._victim():
            self._charge_began = game.now if self._target is None else self._charge_began
            self._target, self._is_held, self._held_level = victim, is_held, 0.0
        else:
            game.combat.attack()  # It says why not.

    def _victim(self) -> int | None:
        obj = self.game.objects.get(self.game.selected)
        return obj.guid if obj and obj.is_creature and obj is not self.game.player else None

    def _recharge(self, done: m.AttackDone) -> None:
        """The server times repeated attacks itself, at the last power that it was sent. The bar only shows the wait."""
        if self._target is not None:
            return
        self._charge_began, combat = self.game.now, self.game.combat
        if self._overcharged and not done.error and combat.attacking and combat.attacking == self.game.selected:
            combat.attack()
        self._overcharged = False

    def _discharge(self, _: m.AttackStarted) -> None:
        """A repeated blow has begun, and spends the bar as the first did."""
        if self._target is None:
            self._charge_began = None
