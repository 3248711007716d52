"""Routing keys and clicks: to the interface first, then to the bound actions."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol

from client.game.events import Posed
from client.input.bindings import MODIFIERS, Bindings, Chord, chord_text
from client.input.router import ClickCounter, InputRouter
from client.panels.interface import Interface
from client.world.controls import MovementKey
from client.world.targets import Target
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
# Yaw and pitch, in degrees a second.
_CAMERA_TURNS = {"camera_left": (90, 0), "camera_right": (-90, 0), "camera_up": (0, 60), "camera_down": (0, -60)}
_LONGEST_FRAME = 0.25
_MOTION_COMMANDS = {
    "stand": 0x41000003, "crouch": 0x41000012, "sit": 0x41000013, "lie_down": 0x41000014,
    "wave": 0x13000087, "point": 0x430000F0, "cheer": 0x1300004C, "cry": 0x1300007F, "laugh": 0x13000080,
}  # fmt: skip


class InputTarget(Protocol):
    """What a window's events go to. Buttons have their names in `client.input`, and places are in UI pixels."""

    def key_down(self, name: str, modifiers: Collection[str]) -> None: ...
    def key_up(self, name: str) -> None: ...
    def text(self, text: str) -> None: ...
    def mouse_down(self, button: str, x: int, y: int, modifiers: Collection[str], now: float) -> None: ...
    def mouse_up(self, button: str, x: int, y: int, modifiers: Collection[str]) -> None: ...
    def mouse_moved(self, x: int, y: int) -> None: ...
    def wheel(self, x: int, y: int, steps: int) -> None: ...
    def focus_lost(self) -> None: ...


def key_event(name: str, modifiers: Collection[str]) -> Key:
    # Ctrl with Alt is AltGr on Windows, which types a character such as ą or @.
    return Key(name.lower(), "Shift" in modifiers, "Ctrl" in modifiers and "Alt" not in modifiers)


def is_full_screen_key(bindings: Bindings, name: str, modifiers: Collection[str]) -> bool:
    """With Alt it works even while the player is typing."""
    action = bindings.holder_of(Chord.of(name, modifiers)) if "Alt" in modifiers else None
    return action is not None and action.name == "toggle_full_screen"


class PointerTracker:
    """Makes the desktop's pointer events, counting clicks."""

    def __init__(self) -> None:
        self._clicks = ClickCounter()
        self.current = self._last_press = Pointer(0, 0)

    def press(self, button: str, x: int, y: int, modifiers: Collection[str], now: float) -> Pointer:
        self.move(x, y)
        self._last_press = self.release(button, x, y, modifiers)._replace(clicks=self._clicks.press(button, now))
        self.current = self._last_press
        return self.current

    def release(self, button: str, x: int, y: int, modifiers: Collection[str]) -> Pointer:
        return Pointer(x, y, button.removeprefix("Mouse").lower(), 1, "Shift" in modifiers, "Ctrl" in modifiers)

    def move(self, x: int, y: int) -> Pointer:
        if max(abs(x - self._last_press.x), abs(y - self._last_press.y)) > _DOUBLE_CLICK_REACH:
            self._clicks.forget()
        self.current = self.current._replace(x=x, y=y)
        return self.current


class InputHandler:
    """The `InputTarget` of the game. It knows no window system."""

    def __init__(self, ui: Interface, world: World) -> None:
        self._ui = ui
        self._desktop = ui.desktop
        self._world = world
        self._router = InputRouter(ui.keys.bindings)
        self._held: set[str] = set()
        self._pointer = PointerTracker()
        self._updated_at = 0.0
        self._world_actions: dict[str, Callable[[], object]] = {
            "toggle_autorun": world.toggle_autorun,
            "reset_camera": world.chase.reset,
            "select_next": world.select_next,
            "pick_up_selected": world.pick_up_selection,
            "select_at_pointer": lambda: ui.world_pointer.click(self._pointer.current._replace(clicks=1)),
            "use_at_pointer": lambda: ui.world_pointer.click(self._pointer.current._replace(clicks=2)),
            "menu_at_pointer": lambda: ui.world_pointer.open_menu(self._pointer.current),
            "select_self": lambda: ui.game.select(ui.game.player_guid),
            "zoom_in": partial(world.chase.zoom, 1),
            "zoom_out": partial(world.chase.zoom, -1),
            "first_person": partial(world.chase.zoom, 50),
        }
        for name, command in _MOTION_COMMANDS.items():
            self._world_actions[name] = partial(ui.game.publish, Posed(command))
        for kind in Target.MONSTER, Target.ITEM, Target.PLAYER:
            self._world_actions |= {
                f"closest_{kind.name.lower()}": partial(world.select_nearest, kind),
                f"previous_{kind.name.lower()}": partial(world.select_next, kind, -1),
                f"next_{kind.name.lower()}": partial(world.select_next, kind, 1),
            }

    def update(self, now: float) -> None:
        """Once a frame, for the keys that turn the camera while they are held."""
        seconds, self._updated_at = min(now - self._updated_at, _LONGEST_FRAME), now
        for action in self._held & _CAMERA_TURNS.keys():
            yaw, pitch = _CAMERA_TURNS[action]
            self._world.chase.orbit(yaw * seconds, pitch * seconds)

    def key_down(self, name: str, modifiers: Collection[str]) -> None:
        if self._ui.capture_chord and name not in MODIFIERS:
            self._capture(chord_text(name, modifiers))
        elif is_full_screen_key(self._ui.keys.bindings, name, modifiers) or not self._desktop.key_down(
            key_event(name, modifiers)
        ):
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
        pointer = self._pointer.press(button, x, y, modifiers, now)
        if not self._desktop.pointer_down(pointer):
            self._perform(self._router.press(button, modifiers, pointer.clicks))
        self._update_held_keys()

    def mouse_up(self, button: str, x: int, y: int, modifiers: Collection[str]) -> None:
        self._desktop.pointer_up(self._pointer.release(button, x, y, modifiers))
        self._router.release(button)
        self._update_held_keys()

    def mouse_moved(self, x: int, y: int) -> None:
        previous, pointer = self._pointer.current, self._pointer.move(x, y)
        if "orbit_camera" in self._held:
            degrees = _DEGREES_PER_PIXEL * self._ui.settings.mouse_sensitivity
            self._world.chase.orbit((x - previous.x) * degrees, (y - previous.y) * degrees)
        else:
            self._desktop.pointer_move(pointer)

    def wheel(self, x: int, y: int, steps: int) -> None:
        if not self._desktop.wheel(Pointer(x, y), steps):
            self._world.chase.zoom(steps)

    def focus_lost(self) -> None:
        self._desktop.release_all()
        self._router.release_all()
        self._update_held_keys()

    def _capture(self, chord: str) -> None:
        capture, self._ui.capture_chord = self._ui.capture_chord, None
        if capture:
            capture(chord)

    def _perform(self, action: str | None) -> None:
        if action == "toggle_full_screen":
            self._ui.settings.change("full_screen", not self._ui.settings.full_screen)
            self._ui.mark_stale()
        elif action and not self._ui.perform(action) and self._ui.shows_world and action in self._world_actions:
            self._world_actions[action]()

    def _update_held_keys(self) -> None:
        if self._desktop.is_typing or not self._ui.shows_world:
            self._router.release_all()
        held, self._ui.actions_down = self._router.held, self._router.down
        for action in sorted((held ^ self._held) & _CONTROLS.keys()):
            self._world.hold(_CONTROLS[action], action in held)
        self._held = held
