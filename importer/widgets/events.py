"""The input events and drag data that widgets receive."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from importer.widgets.canvas import Sprite


class Pointer(NamedTuple):
    """A place on the screen, in UI pixels from the top left."""

    x: int
    y: int
    button: str = "left"
    """`left`, `right` or `middle`."""
    clicks: int = 1
    shift: bool = False
    ctrl: bool = False


class Key(NamedTuple):
    name: str
    """A lower-case letter, or `backspace`, `delete`, `left`, `right`, `up`, `down`, `home`, `end`, `pageup`,
    `pagedown`, `enter` or `escape`."""
    shift: bool = False
    ctrl: bool = False


class Clipboard(NamedTuple):
    read: Callable[[], str]
    write: Callable[[str], None]


class Dragged(NamedTuple):
    payload: object
    picture: Sprite
    is_spell: bool = False
    """Item lists scroll under dragged items, dragged spells or neither."""


class Verdict(Enum):
    """What a drop would do. A target that has no use for a payload gives None instead, and shows nothing."""

    REJECT = "reject"
    ACCEPT = "accept"
    INSERT = "insert"


class DropRefusal(NamedTuple):
    """`Verdict.REJECT`, with the reason to give the user if the drop is made anyway."""

    reason: str


DropAnswer = Verdict | DropRefusal | None
