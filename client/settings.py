"""What a player keeps between runs. The file is versioned and written atomically, and never holds a password."""

import json
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from importer.files import OutputError, write_atomically
from importer.format_version import version_fault

VERSION = 1
PATH_VARIABLE = "ACDREAM_SETTINGS"
UI_SCALES = (0.5, 4.0)
VIEW_DISTANCES = (1, 12)
FIELDS_OF_VIEW = (30, 110)
MOUSE_SENSITIVITIES = (0.1, 4.0)
_FONT_IDS = (0x40000000, 0x40000FFF)

log = logging.getLogger("acdream.settings")


def _number_within(low: float, high: float) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and low <= value <= high


def _list_of(item_type: type, length: int | None = None) -> Callable[[Any], bool]:
    return lambda value: (
        isinstance(value, list) and length in (None, len(value)) and all(type(item) is item_type for item in value)
    )


def _map_of(is_valid: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(map(is_valid, value.values()))


_STORED: dict[str, Callable[[Any], bool]] = {
    "ui_scale": lambda value: value is None or _number_within(*UI_SCALES)(value),
    "view_distance": lambda value: type(value) is int and _number_within(*VIEW_DISTANCES)(value),
    "full_screen": lambda value: isinstance(value, bool),
    "field_of_view": _number_within(*FIELDS_OF_VIEW),
    "mouse_sensitivity": _number_within(*MOUSE_SENSITIVITIES),
    "chat_font": lambda value: value is None or (type(value) is int and _number_within(*_FONT_IDS)(value)),
    "volume": _number_within(0, 1),
    "show_figure": lambda value: isinstance(value, bool),
    "window_size": lambda value: _list_of(int, 2)(value) and all(map(_number_within(1, 16384), value)),
    "windows": _map_of(_list_of(int, 4)),
    "layouts": _map_of(_map_of(_list_of(int, 4))),
    "keys": _map_of(_list_of(str)),
}


@dataclass
class Settings:
    """`Settings()` is the defaults, attached to no file. The client reads the fields anew each frame."""

    ui_scale: float | None = None
    """Screen pixels to a UI pixel; None follows the display."""
    view_distance: int = 4
    """In landblocks."""
    volume: float = 0.8
    show_figure: bool = True
    """Whether the paperdoll shows the 3D figure in place of the armour slots."""
    window_size: list[int] = field(default_factory=lambda: [1280, 720])
    windows: dict[str, list[int]] = field(default_factory=dict)
    """Where each moved window was left: x, y, width, height. A negative x or y counts from the far side."""
    keys: dict[str, list[str]] = field(default_factory=dict)
    """The chords of each rebound action."""
    full_screen: bool = False
    field_of_view: float = 60
    """In degrees, from the top of the window to the bottom."""
    mouse_sensitivity: float = 1.0
    """Multiplies how far the mouse swings the camera."""
    chat_font: int | None = None
    """The id of a Font record; None leaves the layout's."""
    layouts: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    """Copies of `windows` that /saveui and /saveautoui made, by name in lower case."""
    path: Path | None = field(default=None, compare=False)
    problem: str | None = field(default=None, compare=False)
    """What was wrong with the file, for telling the player."""
    _unknown: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def change(self, name: str, value: object) -> None:
        """Sets a field and saves, unless it has that value already."""
        if value != getattr(self, name):
            setattr(self, name, value)
            self.save()

    def save(self) -> None:
        """A failure is logged, since a read-only home folder is no reason to stop playing."""
        if self.path is None:
            return
        document = {"version": VERSION} | {name: getattr(self, name) for name in _STORED} | self._unknown
        try:
            write_atomically(self.path, json.dumps(document, indent=2).encode())
        except OSError as error:
            log.warning("Your settings could not be saved to %s: %s", self.path, error.strerror)
        except OutputError as error:
            log.warning("Your settings could not be saved: %s", error)


def settings_path() -> Path:
    return Path(os.environ.get(PATH_VARIABLE) or user_config_path("acdream", appauthor=False) / "settings.json")


def load_settings(path: Path | None = None) -> Settings:
    """Whatever is usable in the file. Nothing in a damaged or newer one is ever overwritten without a copy."""
    path = path or settings_path()
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return Settings(path=path)
    except OSError as error:
        return Settings(problem=f"{path} cannot be read ({error.strerror}), so settings will not be saved")
    try:
        document = json.loads(data)
        version = document.pop("version")
    except (ValueError, RecursionError) as error:
        return _set_aside(Settings(path=path), path, data, str(error))
    except (KeyError, TypeError, AttributeError):
        return _set_aside(Settings(path=path), path, data, "it has no version")
    stored = {name: document.pop(name) for name in _STORED if name in document}
    usable = {name: value for name, value in stored.items() if _STORED[name](value)}
    if fault := version_fault(version, VERSION):
        return Settings(**usable, problem=f"{path} {fault}, so changes will not be saved to it")
    settings = Settings(**usable, path=path, _unknown=document)
    if bad := sorted(stored.keys() - usable.keys()):
        return _set_aside(settings, path, data, f"{', '.join(bad)} cannot be used")
    return settings


def _set_aside(settings: Settings, path: Path, data: bytes, cause: str) -> Settings:
    copies = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    try:
        copy = next(copy for copy in copies if not copy.exists() or copy.read_bytes() == data)
        write_atomically(copy, data)
    except (OSError, OutputError):
        settings.path = None
        settings.problem = f"{path} is damaged ({cause}) and is left as it is, so settings will not be saved"
    else:
        settings.problem = f"{path} is damaged ({cause}). It is kept as {copy.name}, and defaults fill the gaps"
    return settings
