"""Annotations that say how a field is stored and what it means.

A field's `struct` code lets `packed` and `declared` derive a reader and a writer from the class alone. Its `Meaning`
lets the toolkit print it in hex and follow it to another record, whichever way the record is read.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, get_origin, get_type_hints


class Meaning(Enum):
    HEX = auto()  # a mask, colour, command or cell: best read in hex
    REFERENCE = auto()  # the id of a portal or local record, or 0 for none


U8 = Annotated[int, "B"]
U16 = Annotated[int, "H"]
U32 = Annotated[int, "L"]
I32 = Annotated[int, "l"]
F32 = Annotated[float, "f"]
F64 = Annotated[float, "d"]
Bool8 = Annotated[bool, "?"]
Hex = Annotated[int, "L", Meaning.HEX]
DataId = Annotated[int, "L", Meaning.REFERENCE]
Vector = Annotated[tuple[float, float, float], "fff"]
Quaternion = Annotated[tuple[float, float, float, float], "ffff"]  # w, x, y, z

ZERO: Vector = (0.0, 0.0, 0.0)
IDENTITY: Quaternion = (1.0, 0.0, 0.0, 0.0)


def _field_hints(cls: type) -> dict[str, Any]:
    """The annotation of each field of a dataclass or NamedTuple, in stored order."""
    hints = get_type_hints(cls, include_extras=True)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is not ClassVar}


field_hints: Callable[[type], dict[str, Any]] = cache(_field_hints)
