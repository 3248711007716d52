"""The handle that a plugin's `setup` is given. All that is registered through it ends when the plugin is off."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from client.game.events import LeftWorld
from client.panels.interface import Interface
from client.plugins.catalog import data_folder
from client.plugins.tasks import Task
from client.plugins.window import PluginWindow
from client.scripting import Bot, Disconnected, ScriptError
from importer.files import write_atomically

_T = TypeVar("_T")


@dataclass(eq=False)
class _Timer:
    interval: float
    callback: Callable[[], object]
    due: float = -math.inf


class Plugin:
    def __init__(self, name: str, bot: Bot, ui: Interface) -> None:
        self.name = name
        self.game = bot.game
        self.world = bot.world
        self.folder = data_folder(name)
        """For the plugin's own files. It need not exist until `save` has been called."""
        self.error: BaseException | None = None
        self._bot, self._ui = bot, ui
        self._is_on = True
        self._removers: list[Callable[[], object]] = []
        self._stop_callbacks: list[Callable[[], object]] = []
        self._tasks: list[Task] = []
        self._timers: list[_Timer] = []
        self._windows: list[PluginWindow] = []
        self.on(LeftWorld, lambda _: self._cancel_tasks())

    def on(self, kind: type[_T], callback: Callable[[_T], object]) -> Callable[[], None]:
        """Hear each event or server message of a class. Returns a function that stops it."""
        self._removers.append(stop := self.game.on(kind, self.guard(callback)))
        return stop

    def command(self, syntax: str, summary: str, callback: Callable[..., object]) -> None:
        """Add a chat command, such as `loot <on|off>`. The callback is given the arguments."""
        guarded = self.guard(callback)
        self._removers.append(self.game.commands.add(syntax, summary, lambda _, *arguments: guarded(*arguments)))

    def every(self, seconds: float, callback: Callable[[], object]) -> None:
        """Call back this often, at most once a frame."""
        self._timers.append(_Timer(seconds, self.guard(callback)))

    def run(self, function: Callable[[Bot], object]) -> Task:
        """Start `function(bot)` at the next frame. The game goes on while the bot's commands wait."""

        def body() -> None:
            try:
                function(self._bot)
            except Disconnected:
                pass
            except ScriptError as refusal:
                self.show(str(refusal))

        self._tasks.append(task := Task(self.guard(body)))
        return task

    def window(self, title: str, width: int = 280) -> PluginWindow:
        self._windows.append(window := PluginWindow(self._ui, f"plugin {self.name} {title}", title, width, self.guard))
        return window

    def show(self, text: str) -> None:
        """Add a line to the player's own chat. Nothing is sent."""
        self.game.show(f"[{self.name}] {text}")

    def save(self, name: str, text: str) -> None:
        """Write a UTF-8 file in `folder`, whole or not at all."""
        write_atomically(self.folder / name, text.encode())

    def on_stop(self, callback: Callable[[], object]) -> None:
        """Call back when the plugin is switched off or the game ends."""
        self._stop_callbacks.append(callback)

    def guard(self, callback: Callable[..., object]) -> Callable[..., Any]:
        """Wraps a callback so that an exception switches the plugin off. The methods above do this themselves."""
        return lambda *arguments: self._call(callback, *arguments) if self._is_on and not self.error else None

    def _call(self, callback: Callable[..., object], *arguments: object) -> object:
        try:
            return callback(*arguments)
        except (Exception, SystemExit) as error:
            self.error = self.error or error
            return None

    # For the host

    def update(self, now: float) -> None:
        for timer in self._timers[:]:
            if now >= timer.due:
                timer.due = now + timer.interval
                timer.callback()
        self._resume_tasks()
        for window in self._windows:
            window.update()

    def _resume_tasks(self) -> None:
        for task in self._tasks[:]:
            if not self.error or task.is_cancelled:
                task.resume()
        self._tasks = [task for task in self._tasks if not task.has_ended]

    def _cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()

    def stop(self) -> None:
        self._cancel_tasks()
        self._resume_tasks()
        for callback in self._stop_callbacks:
            self._call(callback)
        self._is_on = False
        for remove in self._removers:
            remove()
        for window in self._windows:
            window.close()
