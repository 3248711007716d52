"""The chat commands that need the interface: saved window layouts, and /render."""

from client.game.commands.interface import LOAD_AUTO_UI, LOAD_UI, RENDER, SAVE_AUTO_UI, SAVE_UI
from client.game.events import LeftWorld
from client.game.game import Game
from client.panels.chat.chat import ChatPanel
from client.panels.common.window_overlap import avoid_all_overlaps
from client.panels.controller import Controller
from client.settings import FIELDS_OF_VIEW, VIEW_DISTANCES

_RENDER_OPTIONS = {"radius": ("view_distance", VIEW_DISTANCES), "fov": ("field_of_view", FIELDS_OF_VIEW)}
_UNNAMED = "default"


class WindowCommands(Controller):
    name = "window_commands"

    def bind(self) -> None:
        self._applied: str | None = None
        """The name of the automatic layout that was last looked for."""
        for command, run in (
            (SAVE_UI, lambda _, name: self._save(name or _UNNAMED)),
            (LOAD_UI, lambda _, name: self._load(name or _UNNAMED)),
            (SAVE_AUTO_UI, lambda _: self._save(self._automatic_name)),
            (LOAD_AUTO_UI, lambda _: self._load(self._automatic_name)),
            (RENDER, self._set_render_option),
        ):
            self._subscriptions.append(self.game.commands.add(command.syntax, command.summary, run))
        self.on(LeftWorld, self._forget_applied)

    @property
    def _automatic_name(self) -> str:
        width, height = self.ui.desktop.size
        return f"{self.game.character.name} on {self.game.login.server_name} at {width}x{height}".lower()

    def _forget_applied(self, _: LeftWorld) -> None:
        self._applied = None

    def update(self, now: float) -> None:
        """An automatic layout is used as a copy, so that the places which other characters share stay as they are."""
        settings, desktop = self.ui.settings, self.ui.desktop
        if not (self.ui.shows_world and self.game.character.name) or self._applied == (name := self._automatic_name):
            return
        self._applied = name
        if name in settings.layouts or desktop.places is not settings.windows:
            desktop.places = dict(settings.layouts[name]) if name in settings.layouts else settings.windows
            self._place_windows()

    def _save(self, name: str) -> None:
        settings = self.ui.settings
        settings.change("layouts", settings.layouts | {name.lower(): dict(self.ui.desktop.places)})
        self.game.show(f'Saved the window layout "{name}".')

    def _load(self, name: str) -> bool:
        settings, places = self.ui.settings, self.ui.desktop.places
        if name.lower() not in settings.layouts:
            return self.game.refuse(
                f'No window layout is named "{name}". Saved: {", ".join(settings.layouts) or "none"}.'
            )
        places.clear()
        places.update(settings.layouts[name.lower()])
        settings.save()
        self._place_windows()
        self.game.show(f'Loaded the window layout "{name}".')
        return True

    def _place_windows(self) -> None:
        windows = [window for window in self.ui.desktop.windows if window.name]
        for window in windows:
            window.fit_screen()
        avoid_all_overlaps({window.root.id: window for window in windows})
        if chat := self.ui.controller(ChatPanel):
            chat.forget_maximised()

    def _set_render_option(self, game: Game, option: str, number: str) -> bool:
        field, (least, most) = _RENDER_OPTIONS[option]
        if number:
            if number not in map(str, range(least, most + 1)):
                return game.refuse(f"/render {option} takes a whole number from {least} to {most}.")
            self.ui.settings.change(field, int(number))
            self.ui.mark_stale()
        game.show(f"The {field.replace('_', ' ')} is {getattr(self.ui.settings, field):g}.")
        return True
