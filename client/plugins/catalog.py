"""Which plugins there are, and which the player has switched on. Listing them runs none of their code."""

import importlib
import json
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from client.settings import settings_path
from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.format_version import version_fault

API_VERSION = 1
ENTRY_POINT_GROUP = "acdream.plugins"
SHIPPED = "acdream"
_SWITCHES_VERSION = 1


class PluginError(AcdreamError):
    """A plugin cannot be found or started, or the list of switches cannot be used."""


class PluginSource(NamedTuple):
    name: str
    origin: str
    """`SHIPPED`, a package's name, or a path."""
    load: Callable[[], ModuleType]


def plugin_folder() -> Path:
    return settings_path().with_name("plugins")


def data_folder(name: str) -> Path:
    return settings_path().with_name("plugin-data") / name


def find_plugins() -> dict[str, PluginSource]:
    """By name. A user's own file wins over an installed package, and that over a shipped plugin."""
    found = [
        PluginSource(name, SHIPPED, partial(importlib.import_module, f"client.plugins.shipped.{name}"))
        for name in ("loot", "tracker")
    ]
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        found.append(PluginSource(entry.name.lower(), entry.dist.name if entry.dist else entry.value, entry.load))
    for path in sorted(plugin_folder().glob("[!._]*")):
        if (file := path / "__init__.py").is_file():
            found.append(PluginSource(path.name.lower(), str(path), partial(_import_file, path.name, file)))
        elif path.suffix.lower() == ".py":
            found.append(PluginSource(path.stem.lower(), str(path), partial(_import_file, path.stem, path)))
    return {source.name: source for source in found}


def find_plugin(name: str) -> PluginSource:
    if (source := (sources := find_plugins()).get(name.lower())) is None:
        raise PluginError(f"There is no plugin named {name}. There are: {', '.join(sources)}")
    return source


def _import_file(name: str, path: Path) -> ModuleType:
    """Imports it afresh, so that switching a plugin off and on takes in edits."""
    name = "acdream_plugin_" + name.replace(".", "_")
    for stale in [each for each in sys.modules if each.partition(".")[0] == name]:
        del sys.modules[stale]
    spec = spec_from_file_location(name, path.with_suffix(".py"))
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))  # The bytecode cache misses an edit within a second.
    return module


def _switches_path() -> Path:
    return settings_path().with_name("plugins.json")


def read_switches() -> dict[str, bool]:
    path = _switches_path()
    try:
        match json.loads(path.read_bytes()):
            case {"version": 1, "enabled": dict(switches)} if all(type(on) is bool for on in switches.values()):
                return switches
            case {"version": version} if fault := version_fault(version, _SWITCHES_VERSION):
                raise PluginError(f"{path} {fault}. Correct it or delete it")
        cause = "it is not a list of plugins"
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError) as error:
        cause = str(error)
    raise PluginError(f"{path} cannot be used: {cause}. Correct it or delete it")


def is_enabled(source: PluginSource, switches: dict[str, bool]) -> bool:
    """Others' code never runs until the player has asked for it."""
    return switches.get(source.name, source.origin == SHIPPED)


def set_enabled(name: str, enabled: bool) -> None:
    document = {"version": _SWITCHES_VERSION, "enabled": read_switches() | {name: enabled}}
    write_atomically(_switches_path(), json.dumps(document, indent=2).encode())
