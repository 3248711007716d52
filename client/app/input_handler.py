"""Routing keys and clicks: to the interface first, then to the bound actions."""

from collections.abc import Callable, Collection

from client.input.bindings import MODIFIERS, Bindings, chord_text
from client.input.router import ClickCounter, InputRouter
from client.panels.interface import Interface
from client.world.controls import MovementKey
from client.world.world import World
from importer.widgets.events import Key, Pointer

_CONTROLS = {
    "move_forward": MovementKey.FORWARD,
    "move_backward": MovementKey.BACKWARD,
    "turn_left": MovementKey.TURN_LEFT,
    "turn_right": MovementKey.TURN_RIGHT,
    "sidestep_left": MovementKey.SIDESTEP_LEFT,
    "sidestep_right": MovementKey.SIDESTEP_RIGHT,
    "walk": MovementKey.WALK,
    "jump": MovementKey.JUMP,
}
_DEGREES_PER_PIXEL = 0.3
_DOUBLE_CLICK_REACH = 8


class InputHandler:
    """Takes buttons by their names in `client.input`, and places in UI pixels. It knows no window system."""

    def __init__(self, ui: Interface, world: World) -> None:
        self._ui = ui
        self._desktop = ui.desktop
        self._world = world
        self._router = InputRouter(Bindings(ui.settings.keys))
        self._clicks = ClickCounter()
        self._held: set[str] = set()
        self._pointer = self._last_press = Pointer(0, 0)
        self._world_actions: dict[str, Callable[[], object]] = {
            "toggle_autorun": world.toggle_autorun,
            "reset_camera": world.chase.reset,
            "select_next": world.select_next,
            "pick_up_selected": world.pick_up_selection,
            "select_at_pointer": lambda: ui.world_pointer.click(self._pointer._replace(clicks=1)),
            "use_at_pointer": lambda: ui.world_pointer.click(self._pointer._replace(clicks=2)),
        }

    def key_down(self, name: str, modifiers: Collection[str]) -> None:
        # Ctrl with Alt is AltGr on Windows, which types a character such as ą or @.
        is_shortcut = "Ctrl" in modifiers and "Alt" not in modifiers
        if self._ui.capture_chord and name not in MODIFIERS:
            self._capture(chord_text(name, modifiers))
        elif not self._desktop.key_down(Key(name.lower(), "Shift" in modifiers, is_shortcut)):
            self._perform(self._router.press(name, modifiers))
        self._update_held_keys()

    def key_up(self, name: str) -> None:
        # Only its release shows that Shift, the walk key, was meant alone.
        if name == "Shift":
            self._capture(name)
        self._desktop.key_up(name.lower())
        self._router.release(name)
        self._update_held_keys()

    def text(self, text: str) -> None:
        self._ui.type_text(text)

    def mouse_down(self, button: str, x: int, y: int, modifiers: Collection[str], now: float) -> None:
        self._forget_click_if_far(x, y)
        clicks = self._clicks.press(button, now)
        self._pointer = self._last_press = _pointer(button, x, y, modifiers)._replace(clicks=clicks)
        if not self._desktop.pointer_down(self._pointer):
            self._perform(self._router.press(button, modifiers, clicks))
        self._update_held_keys()

    def mouse_up(self, button: str, x: int, y: int, modifiers: Collection[str]) -> None:
        self._desktop.pointer_up(_pointer(button, x, y, modifiers))
        self._router.release(button)
        self._update_held_keys()

    def mouse_moved(self, x: int, y: int) -> None:
        self._forget_click_if_far(x, y)
        previous, self._pointer = self._pointer, self._pointer._replace(x=x, y=y)
        if "orbit_camera" in self._held:
            self._world.chase.orbit((x - previous.x) * _DEGREES_PER_PIXEL, (y - previous.y) * _DEGREES_PER_PIXEL)
        else:
            self._desktop.pointer_move(self._pointer)

    def wheel(self, x: int, y: int, steps: int) -> None:
        if not self._desktop.wheel(Pointer(x, y), steps):
            self._world.chase.zoom(steps)

    def focus_lost(self) -> None:
        self._desktop.release_all()
        self._router.release_all()
        self._update_held_keys()

    def _forget_click_if_far(self, x: int, y: int) -> None:
        if max(abs(x - self._last_press.x), abs(y - self._last_press.y)) > _DOUBLE_CLICK_REACH:
            self._clicks.forget()

    def _capture(self, chord: str) -> None:
        capture, self._ui.capture_chord = self._ui.capture_chord, None
        if capture:
            capture(chord)

    def _perform(self, action: str | None) -> None:
        if action and not self._ui.perform(action) and self._ui.shows_world and action in self._world_actions:
            self._world_actions[action]()

    def _update_held_keys(self) -> None:
        if self._desktop.is_typing or not self._ui.shows_world:
            self._router.release_all()
        held = self._router.held
        for action in sorted((held ^ self._held) & _CONTROLS.keys()):
            self._world.hold(_CONTROLS[action], action in held)
        self._held = held


def _pointer(button: str, x: int, y: int, modifiers: Collection[str]) -> Pointer:
    return Pointer(x, y, button.removeprefix("Mouse").lower(), 1, "Shift" in modifiers, "Ctrl" in modifiers)
