"""`acdream render --watch`."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import typer

from acdream_cli.common.output import note
from importer.dat import DatSet
from importer.errors import AcdreamError

_POLL_SECONDS = 0.05


def check_watch(mods: list[Path] | None, output: Path | None) -> None:
    if not mods:
        raise AcdreamError("--watch watches the files of a mod: name one with --mod")
    for mod in mods:
        if (output or Path()).resolve().is_relative_to(mod.expanduser().resolve()):
            raise AcdreamError(f"The picture would become a file of the mod {mod}. Put it elsewhere with -o")


def draw_on_each_save(dats: DatSet, draw: Callable[[], None]) -> None:
    """Until Ctrl+C. An error leaves the last picture, and the watch goes on."""
    from importer.mods.watch import ModWatcher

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
