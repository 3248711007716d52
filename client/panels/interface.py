"""Interface: the client's 2D user interface. It takes input and gives window images, and needs no display.

Pointer and key input goes straight to `desktop`. Everything is in UI pixels, counted from the top left.
"""

import logging
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from client.game.events import DatsChanged, LeftWorld
from client.game.game import Game
from client.game.login import Phase
from client.input.dat_keys import load_bindings
from client.panels.controller import Controller
from client.panels.key_names import KeyNames
from client.panels.object_interaction import ObjectInteraction
from client.panels.places import Screen
from client.panels.registry import CONTROLLERS
from client.panels.screens.reloading import ScreenState, affects_windows, layout_faults
from client.panels.screens.screen_windows import ScreenWindows
from client.panels.world_pointer import WorldPointer
from client.settings import Settings
from importer.dat import DatSet
from importer.layout import Layouts
from importer.layout.anchoring import Rect, Size
from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets import Widget, WidgetFactory
from importer.widgets.assets import Assets
from importer.widgets.desktop import Desktop
from importer.widgets.events import Clipboard, Pointer
from importer.widgets.ids import Prop
from importer.widgets.widget import Viewport
from importer.widgets.window import Window

if TYPE_CHECKING:
    from client.world.world import World
    from importer.scene.models.actor import Actor

C = TypeVar("C", bound=Controller)

log = logging.getLogger("acdream.interface")

GAME_SCREEN = "game"
_SCREEN_OF_PHASE = {
    Phase.CONNECTING: "connecting",
    Phase.CHARACTERS: "character_select",
    Phase.ENTERING: "connecting",
    Phase.IN_WORLD: GAME_SCREEN,
    Phase.LOGGING_OFF: GAME_SCREEN,
    Phase.FAILED: "disconnected",
}


class View3D(NamedTuple):
    """Something to draw in 3D inside a window: straight after that window, or through `widget.set_image`."""

    rect: Rect
    window: Window
    widget: Viewport
    actors: "Callable[[], list[Actor]]"


class Interface:
    on_quit: Callable[[], object] | None = None
    on_reconnect: Callable[[], object] | None = None
    capture_chord: Callable[[str], None] | None = None
    """While a panel has set this, the next chord, such as `Ctrl+K`, goes to it instead of doing anything."""

    def __init__(
        self,
        dats: DatSet,
        game: Game,
        world: "World | None",
        settings: Settings,
        size: Size = (800, 600),
        clipboard: Clipboard | None = None,
        controllers: Iterable[type[Controller]] = CONTROLLERS,
    ) -> None:
        self.dats = dats
        self.game = game
        self.world = world
        self.settings = settings
        self.layouts = Layouts(dats)
        self.factory = WidgetFactory(self.layouts)
        self.desktop = Desktop(self.factory, size, settings.windows, clipboard)
        self.keys = KeyNames(load_bindings(dats, settings.keys))
        self.interaction = ObjectInteraction(game, self.keys, self.perform)
        self.world_pointer = WorldPointer(self.interaction, self.desktop, lambda: world if self.shows_world else None)
        self.actions_down: set[str] = set()
        """The actions whose keys are down. Whoever routes the keys keeps it up."""
        self.screen = ""
        """`GAME_SCREEN`, or the name of the controller whose screen shows."""
        self.screen_windows = self._build_screen(())
        self._classes = tuple(controllers)
        self._phase: Phase | None = None
        self._opening_key: int | None = None
        self._stale_at = math.inf
        self._broken_layouts: set[tuple[str, int]] = set()
        self.desktop.on_places_changed = settings.save
        self.desktop.on_action = self._toggle_by_retail_action
        self.desktop.drag_source_outside = self.world_pointer.drag_from
        self.desktop.on_drop_refused = self.interaction.refuse_drop
        self.desktop.on_drop_outside = self._drop_on_world
        self.desktop.tooltips.name_at = self._name_at
        blank = as_stored(0, ElementDesc(0))
        self._permanent = [cls(self, Widget(blank, self.factory)) for cls in self._classes if not cls.places]
        for controller in self._permanent:
            controller.bind()
        game.on(LeftWorld, self._forget_screen)
        game.on(DatsChanged, self._rebuild_screen)

    # Screens and panels

    @property
    def controllers(self) -> list[Controller]:
        return [*self._permanent, *self.screen_windows.controllers]

    def panel(self, name: str) -> Controller | None:
        """A controller of the present screen, if the dats have its layout."""
        return next((controller for controller in self.controllers if controller.name == name), None)

    def controller(self, controller_class: type[C]) -> C | None:
        return next((controller for controller in self.controllers if isinstance(controller, controller_class)), None)

    def has_screen(self, name: str) -> bool:
        return any(place.element(self.layouts) for cls in self._classes_of(name) for place in cls.places)

    def show_screen(self, name: str) -> None:
        """The login's phase chooses the screen. This shows another, such as `creation`, until the phase changes."""
        if name == self.screen:
            return
        self.capture_chord = None
        self.desktop.release_all()
        self.desktop.close_popup()
        self.desktop.set_focus(None)
        self.screen_windows.dispose()
        self.screen, self.screen_windows = name, self._build_screen(self._classes_of(name))
        if not self.screen_windows.controllers:
            log.warning("The dats have no %s screen. %s", name.replace("_", " "), self.game.login.problem or "")
        for controller in self.screen_windows.controllers:
            with self.game.shield(controller.name):
                controller.bind()

    def _rebuild_screen(self, event: DatsChanged) -> None:
        if not affects_windows(event, self.factory.assets):
            return
        # While a saved layout cannot be built, the screen stays as it is.
        faults = layout_faults(self.dats, event.records | self._broken_layouts) if self.shows_world else {}
        self._broken_layouts = set(faults)
        for fault in faults.values():
            log.warning("%s", fault)
            self.game.refuse(f"The windows were not reloaded: {fault}")
        if faults:
            return
        self.layouts.forget_records()
        self.factory.assets = Assets(self.layouts)
        if name := self.screen:
            old, self.screen = self.screen_windows, ""
            state = ScreenState(old.controllers, self.desktop.focus)
            self.show_screen(name)
            state.restore_controllers(self.screen_windows.controllers)
            self.screen_windows.take_over(old)
            self.mark_stale()
            self._refresh_stale()
            state.restore_widgets(self.screen_windows.controllers)

    def _build_screen(self, classes: Iterable[type[Controller]]) -> ScreenWindows:
        return ScreenWindows(self.desktop, classes, lambda cls, root: cls(self, root))

    def open_panel(self, controller: Controller) -> None:
        self.screen_windows.open(controller)
        self.mark_stale()

    def close_panel(self, controller: Controller) -> None:
        if controller.root.visible:
            self.screen_windows.close(controller)
            self.mark_stale()

    def _close_last_opened(self) -> bool:
        if controller := self.screen_windows.last_opened:
            self.close_panel(controller)
        return controller is not None

    def _classes_of(self, screen: str) -> list[type[Controller]]:
        placed = (cls for cls in self._classes if cls.places)
        return [cls for cls in placed if screen == (cls.name if isinstance(cls.places[0], Screen) else GAME_SCREEN)]

    def _forget_screen(self, _: LeftWorld) -> None:
        self._phase, self.screen = None, ""

    def mark_stale(self) -> None:
        for controller in self.controllers:
            controller.mark_stale()

    def mark_stale_in(self, seconds: float) -> None:
        """Schedules a refresh, for a display that changes with time alone, such as a cooldown."""
        self._stale_at = min(self._stale_at, self.game.now + seconds)

    # Each frame

    def resize(self, size: Size) -> None:
        self.screen_windows.resize(size)

    def update(self, now: float) -> None:
        self._opening_key = None
        if self.game.now >= self._stale_at:
            self._stale_at = math.inf
            self.mark_stale()
        self._refresh_stale()
        self.desktop.tick(now)
        for controller in self.controllers:
            if controller.is_open:
                with self.game.shield(controller.name):
                    controller.update(now)

    def _refresh_stale(self) -> None:
        if self.game.login.phase is not self._phase:
            self._phase = self.game.login.phase
            self.show_screen(_SCREEN_OF_PHASE[self._phase])
        for controller in self.controllers:
            if controller.stale and controller.is_open:
                controller.stale = False
                with self.game.shield(controller.name):
                    controller.refresh()

    def windows(self) -> list[Window]:
        """What to draw, back to front. Each has a `rect`, an `image`, and a `version` that changes when that does."""
        self._refresh_stale()
        return self.desktop.painted()

    @property
    def shows_world(self) -> bool:
        """Whether the 3D world fills the screen behind the windows."""
        return self.screen == GAME_SCREEN

    def views_3d(self) -> list[View3D]:
        return [
            View3D(viewport.screen_rect, window, viewport, actors)
            for controller in self.controllers
            for viewport, actors in controller.scenes.items()
            if viewport.parent and viewport.showing and (window := controller.window)
        ]

    # Input

    def type_text(self, text: str) -> bool:
        """Types text, but drops the character of the key that has just opened the text entry."""
        same_key, self._opening_key = self._opening_key == self.desktop.keys_pressed, None
        return (same_key and len(text) == 1) or self.desktop.type_text(text)

    def perform(self, action: str) -> bool:
        """Carries out a named action if it is the interface's to do, and returns whether it was."""
        self._refresh_stale()
        was_typing = self.desktop.is_typing
        controllers = self._permanent if self.desktop.is_modal else self.controllers
        done = any(controller.perform(action) for controller in controllers)
        done = done or self.desktop.is_modal or self._perform_for_all(action)
        self._opening_key = self.desktop.keys_pressed if self.desktop.is_typing and not was_typing else None
        return done

    def _perform_for_all(self, action: str) -> bool:
        if action == "cancel":
            return self.interaction.cancel_targeting() or self._close_last_opened() or self.interaction.deselect()
        if action == "use_selected" and self.game.selected:
            self.interaction.use(self.game.selected)
            return True
        if action.startswith("toggle_") and (panel := self.panel(action.removeprefix("toggle_"))):
            panel.toggle()
            return True
        return False

    def _drop_on_world(self, payload: object, pointer: Pointer) -> None:
        for controller in self.controllers:
            controller.dropped_outside(payload)
        self.world_pointer.drop(payload, pointer)

    def _name_at(self, pointer: Pointer) -> str:
        if window := self.desktop.window_at(pointer.x, pointer.y):
            return next(filter(None, (each.name_at(pointer) for each in self.controllers if each.window is window)), "")
        obj = self.world_pointer.object_at(pointer)
        return obj.label if obj else ""

    def _toggle_by_retail_action(self, action_id: int) -> None:
        for controller in self.screen_windows.controllers:
            if controller.root.get(Prop.TOGGLE_ACTION) == action_id:
                controller.toggle()
                return

    def quit(self) -> None:
        if self.on_quit:
            self.on_quit()
