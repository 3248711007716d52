"""Making frames, in a window or off screen for a screenshot."""

import gc
import logging
import math
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import cached_property
from typing import TypeVar

from PIL import Image

from client.app import Quit
from client.app.display import Display
from client.app.event_loop import FRAME_SECONDS
from client.app.fault_guard import FaultGuard
from client.app.garbage_collection import full_collections_by_growth
from client.app.input_handler import InputHandler
from client.app.live_reload import LiveReload
from client.app.replay_controls import BAR_HEIGHT, ReplayControls
from client.app.window import GameWindow, fitted_ui_scale
from client.audio.soundscape import Soundscape
from client.audio.speakers import Speakers
from client.game.events import DatsChanged, Notice
from client.panels.interface import Interface
from client.plugins.host import PluginHost
from client.render.context import ensure_context
from client.render.offscreen import Offscreen
from client.replay.session import ReplaySession
from client.session import GameSession, Session
from client.settings import Settings, load_settings, settings_path
from importer.dat import DatSet

log = logging.getLogger("acdream.settings")

DEFAULT_SIZE = 1280, 720

_T = TypeVar("_T")


class Frontend:
    def __init__(
        self,
        dats: DatSet,
        session: GameSession,
        settings: Settings,
        window: GameWindow | None = None,
        size: tuple[int, int] = DEFAULT_SIZE,
    ) -> None:
        """With no window the interface still runs, at `size`, but nothing is drawn until `screenshot`."""
        ensure_context()
        self._session = session
        self._settings = settings
        self._window = window
        self._size = size
        self._quit = False
        self._next_frame = -math.inf
        self._footer_height = BAR_HEIGHT if isinstance(session, ReplaySession) else 0
        clipboard = window.clipboard if window else None
        self.ui = Interface(dats, session.game, session.world, settings, self._ui_size, clipboard)
        self._screen = weakref.ref(self.ui.screen_windows)
        self.ui.on_quit = self.quit
        self.ui.on_reconnect = session.reconnect
        self._replay_controls = ReplayControls(self.ui, session) if isinstance(session, ReplaySession) else None
        self.input = self._replay_controls or InputHandler(self.ui, session.world)
        if self._replay_controls:
            self.display.footer = self._replay_controls.sprite
        self._speakers = Speakers(dats) if window else None
        self._soundscape = self._speakers and self._connect_sounds(dats, self._speakers)
        self._live_reload = LiveReload(session.game)
        self.plugins = PluginHost(session, self.ui) if window and isinstance(session, Session) else None
        if settings.problem:
            log.warning("%s", settings.problem)

    def _connect_sounds(self, dats: DatSet, speakers: Speakers) -> Soundscape:
        soundscape = Soundscape(dats, self._session.game, self._session.world, self._settings, speakers)
        soundscape.is_muted = lambda: self._session.is_seeking
        self.ui.desktop.on_sound = soundscape.on_interface_sound
        self.display.on_other_hook = soundscape.on_hook
        self._session.game.on(DatsChanged, lambda _: speakers.forget_waves())
        return soundscape

    def close(self) -> None:
        if self.plugins:
            self.plugins.close()
        if self._speakers:
            self._speakers.close()
        if "display" in vars(self):
            self.display.close()

    @cached_property
    def display(self) -> Display:
        return Display(self._session, self.ui)

    @property
    def frame_size(self) -> tuple[int, int]:
        return self._window.frame_size if self._window else self._size

    @property
    def ui_scale(self) -> float:
        density = self._window.density if self._window else 1.0
        return fitted_ui_scale(self._settings.ui_scale, self.frame_size, density, self._footer_height)

    @property
    def _ui_size(self) -> tuple[int, int]:
        (width, height), scale = self.frame_size, self.ui_scale
        return round(width / scale), round(height / scale) - self._footer_height

    def quit(self) -> None:
        self._quit = True

    def outlive_faults(self) -> None:
        """Log exceptions and carry on, for a person at the window. Scripts and tests want the exception."""
        game = self._session.game
        game.shield = FaultGuard(settings_path().with_name("errors.log"), lambda text: game.publish(Notice(text)))

    def run(self, main: Callable[[], _T]) -> _T:
        """Calls `main`, which calls `pump`. With a window it runs inside pyglet's event loop."""
        return self._window.loop.run(main) if self._window else main()

    def pump(self) -> None:
        """Waits until the next frame is due, and makes it. Raises Quit once the player has closed the game."""
        if window := self._window:
            window.set_full_screen(self._settings.full_screen)
            window.wait_for_frame(self.ui_scale)
            self._take_input(window)
        else:
            # Not on the socket: a busy server would wake it, and have the world simulated, many times a frame.
            now = self._session.now()
            time.sleep(max(self._next_frame - now, 0.0))
            self._next_frame = max(self._next_frame + FRAME_SECONDS, now)
        if self._quit or (window and window.close_requested):
            raise Quit
        self._make_frame()

    def _take_input(self, window: GameWindow) -> None:
        while window.events.waiting:
            with self._session.game.shield("a key or click"):
                window.events.waiting.popleft()(self.input)

    def _make_frame(self) -> None:
        session, window, shield = self._session, self._window, self._session.game.shield
        if self._screen() is not self.ui.screen_windows:
            self._screen = weakref.ref(self.ui.screen_windows)
            gc.collect()  # The old screen's widgets are in cycles, and hold megabytes of pictures.
        began = time.perf_counter()
        with shield("the game"):
            if self._replay_controls:
                self._replay_controls.finish_seek()
            session.tick()
        with shield("reloading a mod"):
            self._live_reload.update(session.now())
        if self.plugins:
            with shield("the plugins"):
                self.plugins.update()
        with shield("the interface"):
            self._update_interface()
        if self._soundscape and self._speakers:
            with shield("the sound"):
                self._soundscape.update(session.now())
                self._speakers.update()
        if window and not window.is_minimised:
            with shield("the picture"):
                self.display.draw(window.frame_size, self.ui_scale, began)
                window.show_cursor(
                    self.ui.desktop.cursor, self.ui.interaction.targeting_item is not None, self.ui.factory.assets
                )

    def screenshot(self) -> Image.Image:
        """What the player would see now, once all of it has loaded."""
        self._update_interface()
        with closing(Offscreen(*self.frame_size)) as target:
            with target.bound():
                self.display.draw(self.frame_size, self.ui_scale, complete=True)
            return target.read()

    def _update_interface(self) -> None:
        self._session.world.chase.field_of_view = self._settings.field_of_view
        self.input.update(self._session.now())
        self.ui.resize(self._ui_size)
        self.ui.update(self._session.now())
        if self._settings.problem and self.ui.shows_world:
            self._session.game.publish(Notice(self._settings.problem))
            self._settings.problem = None


@contextmanager
def open_frontend(
    dats: DatSet, session: GameSession, size: tuple[int, int] | None = None, *, windowed: bool = True
) -> Iterator[Frontend]:
    """A window uses and keeps the player's settings. Off screen the defaults hold, so that pictures compare."""
    with (
        open_game_window(size) if windowed else nullcontext((None, Settings())) as (window, settings),
        frontend_in(dats, session, settings, window, size or DEFAULT_SIZE) as frontend,
    ):
        yield frontend


@contextmanager
def open_game_window(size: tuple[int, int] | None) -> Iterator[tuple[GameWindow, Settings]]:
    settings = load_settings()
    width, height = size or settings.window_size
    with closing(GameWindow((width, height), within_screen=size is None)) as window, ExitStack() as stack:
        if size is None:
            stack.callback(_remember_size, window, settings)
        yield window, settings


@contextmanager
def frontend_in(
    dats: DatSet,
    session: GameSession,
    settings: Settings,
    window: GameWindow | None,
    size: tuple[int, int] = DEFAULT_SIZE,
) -> Iterator[Frontend]:
    """The window may go on to show another."""
    with closing(Frontend(dats, session, settings, window, size)) as frontend, full_collections_by_growth():
        yield frontend


def _remember_size(window: GameWindow, settings: Settings) -> None:
    if not window.is_minimised:
        settings.change("window_size", list(window.size))
