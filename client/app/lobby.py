"""The connect screen in the game's window: its frames and its input."""

import time
from collections.abc import Collection

from client.app import Quit
from client.app.input_handler import PointerTracker, is_full_screen_key, key_event
from client.app.window import GameWindow, fitted_ui_scale
from client.input.dat_keys import load_bindings
from client.panels.login.connect_screen import ConnectScreen
from client.render.offscreen import clear
from client.render.overlay import Overlay, OverlayImage
from client.servers.login_choice import LoginChoice
from client.servers.saved import SavedServers
from client.settings import Settings
from importer.dat import DatSet
from importer.layout import Layouts
from importer.widgets import WidgetFactory
from importer.widgets.desktop import Desktop
from importer.widgets.events import Pointer


class Lobby:
    def __init__(
        self, dats: DatSet, window: GameWindow, settings: Settings, saved: SavedServers, account: str = ""
    ) -> None:
        self._window, self._settings = window, settings
        self._bindings = load_bindings(dats, settings.keys)
        self._pointer = PointerTracker()
        self._overlay = Overlay()
        self.desktop = Desktop(WidgetFactory(Layouts(dats)), self._ui_size, {}, window.clipboard)
        self.screen = ConnectScreen(self.desktop, saved, account)

    def close(self) -> None:
        self._overlay.close()

    @property
    def ui_scale(self) -> float:
        return fitted_ui_scale(self._settings.ui_scale, self._window.frame_size, self._window.density)

    @property
    def _ui_size(self) -> tuple[int, int]:
        (width, height), scale = self._window.frame_size, self.ui_scale
        return round(width / scale), round(height / scale)

    def choose(self) -> LoginChoice:
        """Makes frames until the player has chosen. Raises Quit if they close the game instead."""
        while self.screen.choice is None:
            self.pump()
        return self.screen.choice

    def pump(self) -> None:
        window, desktop = self._window, self.desktop
        window.set_full_screen(self._settings.full_screen)
        window.wait_for_frame(self.ui_scale)
        while window.events.waiting:
            window.events.waiting.popleft()(self)
        if window.close_requested or self.screen.wants_quit:
            raise Quit
        desktop.resize(self._ui_size)
        desktop.tick(time.perf_counter())
        self.screen.update()
        if not window.is_minimised:
            clear()
            images = [OverlayImage(each, each.version, each.image, *each.rect[:2]) for each in desktop.painted()]
            self._overlay.draw(images, window.frame_size, self.ui_scale)
            window.show_cursor(desktop.cursor, False, desktop.factory.assets)

    # The window's input: see `InputTarget`.

    def key_down(self, name: str, modifiers: Collection[str]) -> None:
        if is_full_screen_key(self._bindings, name, modifiers):
            self._settings.change("full_screen", not self._settings.full_screen)
        else:
            self.screen.key_down(key_event(name, modifiers))

    def key_up(self, name: str) -> None:
        self.desktop.key_up(name.lower())

    def text(self, text: str) -> None:
        self.desktop.type_text(text)

    def mouse_down(self, button: str, x: int, y: int, modifiers: Collection[str], now: float) -> None:
        self.desktop.pointer_down(self._pointer.press(button, x, y, modifiers, now))

    def mouse_up(self, button: str, x: int, y: int, modifiers: Collection[str]) -> None:
        self.desktop.pointer_up(self._pointer.release(button, x, y, modifiers))

    def mouse_moved(self, x: int, y: int) -> None:
        self.desktop.pointer_move(self._pointer.move(x, y))

    def wheel(self, x: int, y: int, steps: int) -> None:
        self.desktop.wheel(Pointer(x, y), steps)

    def focus_lost(self) -> None:
        self.desktop.release_all()
