"""Starting, running and switching off plugins, and the `/plugins` command."""

import logging
import traceback
from contextlib import suppress

from client.game.game import Game
from client.panels.interface import Interface
from client.plugins import catalog
from client.plugins.catalog import API_VERSION, PluginError, PluginSource
from client.plugins.plugin import Plugin
from client.plugins.tasks import wait_for_frame
from client.scripting import Bot
from client.session import Session
from importer.errors import AcdreamError
from importer.files import write_atomically

log = logging.getLogger("acdream.plugins")


class PluginHost:
    """Call `update` each frame. Plugins start and stop only there, never inside one of their own callbacks."""

    def __init__(self, session: Session, ui: Interface) -> None:
        self._session, self._ui, self._game = session, ui, session.game
        self.running: dict[str, Plugin] = {}
        self._bots: dict[str, Bot] = {}
        self._failed: set[str] = set()
        self._untold: list[str] = []
        self._switches: list[tuple[PluginSource, bool]] = []
        self._game.commands.add("plugins", "List the plugins.", self._list)
        self._game.commands.add("plugins <on|off> NAME", "Switch a plugin on or off.", self._switch)
        try:
            switches = catalog.read_switches()
        except PluginError as error:
            self._tell(f"No plugin was started. {error}")
        else:
            self._switches = [
                (source, True) for source in catalog.find_plugins().values() if catalog.is_enabled(source, switches)
            ]

    def update(self) -> None:
        while self._switches:
            source, enabled = self._switches.pop(0)
            self._stop(source.name)
            if enabled:
                self._start(source)
        for name, plugin in list(self.running.items()):
            plugin.update(self._session.now())
            if plugin.error:
                self._stop(name)
        while self._untold and self._ui.shows_world:  # There is no chat window before then.
            self._game.refuse(self._untold.pop(0))

    def close(self) -> None:
        for name in list(self.running):
            self._stop(name)

    def _start(self, source: PluginSource) -> None:
        if source.name not in self._bots:
            self._bots[source.name] = Bot(self._session, wait_for_frame)
        self._failed.discard(source.name)
        plugin = self.running[source.name] = Plugin(source.name, self._bots[source.name], self._ui)

        def set_up() -> None:
            module = source.load()
            if (version := getattr(module, "API_VERSION", None)) != API_VERSION:
                raise PluginError(f"its API_VERSION is {version}, and this acdream runs plugins with {API_VERSION}")
            module.setup(plugin)

        plugin.guard(set_up)()

    def _stop(self, name: str) -> None:
        if (plugin := self.running.pop(name, None)) is None:
            return
        plugin.stop()
        if error := plugin.error:
            self._failed.add(name)
            message = f"The plugin {name} was switched off ({type(error).__name__}: {error})."
            with suppress(OSError, AcdreamError):
                details = "".join(traceback.format_exception(error)).encode(errors="backslashreplace")
                write_atomically(path := plugin.folder / "error.log", details)
                message += f" The details are in {path}"
            self._tell(message)

    def _tell(self, message: str) -> None:
        log.error("%s", message)
        self._untold.append(message)

    def _list(self, game: Game) -> None:
        for name, source in catalog.find_plugins().items():
            state = "on" if name in self.running else "off after an error" if name in self._failed else "off"
            game.show(f"{name}: {state} (from {source.origin})")
        game.show(f"/plugins on NAME and /plugins off NAME switch them. Your own go in {catalog.plugin_folder()}")

    def _switch(self, game: Game, state: str, name: str) -> bool:
        try:
            source = catalog.find_plugin(name)
            catalog.set_enabled(source.name, state == "on")
        except (AcdreamError, OSError) as error:
            return game.refuse(str(error))
        self._switches.append((source, state == "on"))
        game.show(f"The plugin {source.name} is {state}.")
        return True
