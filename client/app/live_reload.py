"""Taking a mod's saved files into the running game."""

import logging

from client.game.events import DatsChanged, Notice
from client.game.game import Game
from importer.errors import DatError
from importer.mods.watch import ModWatcher

log = logging.getLogger("acdream.mods")


class LiveReload:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._watcher = ModWatcher(game.dats)

    def update(self, now: float) -> None:
        if (result := self._watcher.poll(now)) is None:
            return
        for problem in result.problems:
            log.warning("%s", problem)
            text = problem.without_path() if isinstance(problem, DatError) else problem
            self._game.publish(Notice(f"Not reloaded: {text}"))
        if result.changed:
            self._game.publish(DatsChanged(result.changed))
