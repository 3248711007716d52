"""`acdream render --watch`."""

import time
from collections.abc import Callable
from contextlib import suppress

import typer

from acdream_cli.output import note
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.mods.watch import ModWatcher

_POLL_SECONDS = 0.05


def draw_on_each_save(dats: DatSet, draw: Callable[[], None]) -> None:
    """Until Ctrl+C. An error leaves the last picture, and the watch goes on."""
    watcher = ModWatcher(dats)
    with suppress(KeyboardInterrupt):
        _try(draw)
        note("Watching for saved files. Press Ctrl+C to stop.")
        while True:
            time.sleep(_POLL_SECONDS)
            if result := watcher.poll(time.monotonic()):
                for problem in result.problems:
                    note(f"Error: {problem}")
                if result.changed:
                    _try(draw)


def _try(draw: Callable[[], None]) -> None:
    try:
        with suppress(typer.Exit):  # Its errors have been printed.
            draw()
    except AcdreamError as error:
        note(f"Error: {error}")
    print(end="", flush=True)
