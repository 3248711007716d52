"""`acdream plugins`."""

from typing import Annotated

import typer

from acdream_cli.common.options import JsonOption
from acdream_cli.common.output import note, print_json, print_table
from importer.errors import AcdreamError


def command(
    on: Annotated[str | None, typer.Option("--on", metavar="NAME", help="Switch this plugin on.")] = None,
    off: Annotated[str | None, typer.Option("--off", metavar="NAME", help="Switch this plugin off.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the game's plugins, or switch one on or off for the next run. In the game, type /plugins.

    Example: acdream plugins --off tracker
    """
    from client.plugins import catalog

    changes = [(catalog.find_plugin(name), state) for name, state in ((on, True), (off, False)) if name is not None]
    if len(changes) == 2 and changes[0][0].name == changes[1][0].name:
        raise AcdreamError(f"--on and --off both name {on}")
    for source, enabled in changes:
        catalog.set_enabled(source.name, enabled)
    switches = catalog.read_switches()
    rows = [(name, catalog.is_enabled(each, switches), each.origin) for name, each in catalog.find_plugins().items()]
    if as_json:
        plugins = [{"name": name, "enabled": enabled, "origin": origin} for name, enabled, origin in rows]
        print_json({"folder": str(catalog.plugin_folder()), "plugins": plugins})
    else:
        print_table(["plugin", "state", "from"], [(name, "on" if state else "off", by) for name, state, by in rows])
        note(f"Your own plugins go in {catalog.plugin_folder()}")
