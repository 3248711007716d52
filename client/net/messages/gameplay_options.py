"""Retail's GameplayOptions: the `window_layout` bytes of `SaveOptions`, which ACE stores and returns unread.

They are a property collection. Unlike one in the dats, the ids are fixed, and a StringInfo has a wider flag.
"""

import struct
from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any, NamedTuple, Self

from importer.codec import HASH_TABLE, I32, U8, U64, Bool8, Check, Hex, If, Switch, Wide, Word, codec_for, with_hidden
from importer.errors import FormatError

_WINDOW_COUNT = 17


class OptionProperty(IntEnum):
    TEXT_TYPE = 0x1000007F  # A bit for each ChatType that the window shows.
    DEFAULT_OPACITY = 0x10000080
    ACTIVE_OPACITY = 0x10000081
    X = 0x10000086
    Y = 0x10000087
    WIDTH = 0x10000088
    HEIGHT = 0x10000089
    VISIBILITY = 0x1000008A
    PLACEMENT = 0x1000008B
    PLACEMENT_ARRAY = 0x1000008C
    TITLE = 0x1000008D


@with_hidden(
    _override=Word("literal is not None", "B", after=""),
    _has_notes=Word(after="literal"),
    _variables=Word(code="B"),
    _is_plain=Check("not (_has_notes or _variables)", "a title has notes or variables"),
)
class WindowTitle(NamedTuple):
    """A string by its key in a StringTable, or a literal."""

    string_id: Annotated[Hex, If("_override != 1")] = 0
    table_id: Annotated[Hex, If("_override != 1")] = 0
    literal: Annotated[Wide | None, If("_override == 1")] = None
    variable_buckets: U8 = 1


_WINDOW_TYPES: dict[int, Any] = {
    OptionProperty.TEXT_TYPE: U64,
    OptionProperty.VISIBILITY: Bool8,
    OptionProperty.TITLE: WindowTitle,
    **dict.fromkeys((OptionProperty.X, OptionProperty.Y, OptionProperty.WIDTH, OptionProperty.HEIGHT), I32),
}


class WindowProperty(NamedTuple):
    id: Hex
    value: Annotated[Any, Switch("id", _WINDOW_TYPES)]


class WindowPlacement(NamedTuple):
    properties_id: Hex
    properties: Annotated[Mapping[Hex, WindowProperty], HASH_TABLE]


_OPTION_TYPES: dict[int, Any] = {
    OptionProperty.DEFAULT_OPACITY: float,
    OptionProperty.ACTIVE_OPACITY: float,
    OptionProperty.PLACEMENT_ARRAY: list[WindowPlacement],
}


class GameplayOption(NamedTuple):
    id: Hex
    value: Annotated[Any, Switch("id", _OPTION_TYPES)]


class GameplayOptions(NamedTuple):
    """A window is named by its element's UI_Chat_WindowID, which counts from 1."""

    version: int = 2
    options: Annotated[Mapping[Hex, GameplayOption], HASH_TABLE] = {}

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Raises FormatError unless all of the bytes are understood. No bytes are no options."""
        if not data:
            return cls()
        try:
            options: Self
            options, end = codec_for(cls).read(data, 0)
        except (struct.error, IndexError) as error:
            raise FormatError("the gameplay options end early", len(data)) from error
        if len(data) - end >= 4:
            raise FormatError("bytes follow the gameplay options", end)
        return options

    def encode(self) -> bytes:
        codec_for(GameplayOptions).write(out := bytearray(), self)
        return bytes(out) + bytes(-len(out) % 4)

    def get(self, key: OptionProperty, default: Any) -> Any:
        return self.options[key].value if key in self.options else default

    def with_option(self, key: OptionProperty, value: object) -> Self:
        return self._replace(options={**self.options, key: GameplayOption(key, value)})

    def of_window(self, window_id: int, key: OptionProperty, default: Any) -> Any:
        windows = self.get(OptionProperty.PLACEMENT_ARRAY, ())
        properties = windows[window_id - 1].properties if window_id <= len(windows) else {}
        return properties[key].value if key in properties else default

    def with_window_option(self, window_id: int, key: OptionProperty, value: object) -> Self:
        """A value of None removes the option."""
        windows = list(self.get(OptionProperty.PLACEMENT_ARRAY, ()))
        windows += [WindowPlacement(OptionProperty.PLACEMENT, {})] * (_WINDOW_COUNT - len(windows))
        window = windows[window_id - 1]
        properties = {**window.properties, key: WindowProperty(key, value)}
        if value is None:
            del properties[key]
        windows[window_id - 1] = window._replace(properties=properties)
        return self.with_option(OptionProperty.PLACEMENT_ARRAY, windows)
