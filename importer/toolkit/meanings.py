"""Which fields of a record are ids or masks, and which of them lead to other records."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from importer.records.fields import Meaning, field_hints

# The interface's records annotate plain ints, so their meanings are listed here, by class.
_REFERENCES = {
    "AlphaMedia": "image",
    "AnimationMedia": "frames",
    "CursorMedia": "image",
    "DidMapper": "files server_files",
    "DualDidMapper": "files server_files",
    "ElementDesc": "base_layout",
    "EnumMapper": "base_mapper",
    "Font": "foreground background",
    "ImageMedia": "image",
    "MasterProperty": "base_mapper",
    "PropertyDesc": "data",
    "RenderSurface": "palette_id",
    "SoundMedia": "file",
    "StringEntry": "redirect_table",
    "StringInfo": "table_id",
}
_HEX_VALUES = {
    *("id", "type", "flags", "base_element", "default_state", "state", "message"),
    *("colors", "string_id", "variables", "members"),
}
_HEX_KEYS = {
    *("elements", "children", "states", "properties", "descriptors", "entries", "members"),
    *("names", "files", "server_names", "server_files"),
}


class FieldMeaning(NamedTuple):
    name: str
    keys: Meaning | None
    values: Meaning | None
    classes: tuple[type, ...]
    """The structures that it may hold."""


def is_structure(cls: Any) -> bool:
    return hasattr(cls, "__dataclass_fields__") or hasattr(cls, "_fields")


def _leaves(hint: Any, is_key: bool = False) -> Iterator[tuple[Any, bool]]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is None:
        yield hint, is_key
    elif origin is Annotated:
        yield from ((mark, is_key) for mark in arguments[1:] if isinstance(mark, Meaning))
        yield from _leaves(arguments[0], is_key)
    else:
        for index, argument in enumerate(arguments):
            yield from _leaves(argument, is_key or (index == 0 and origin in (dict, Mapping)))


def _describe(cls: type) -> tuple[FieldMeaning, ...]:
    fields = []
    # A class variable such as a hook's KIND is left out by `field_hints`.
    for name, hint in field_hints(cls).items():
        leaves = list(_leaves(hint))
        marks = {is_key: leaf for leaf, is_key in leaves if isinstance(leaf, Meaning)}
        if name in _REFERENCES.get(cls.__name__, "").split():
            marks[False] = Meaning.REFERENCE
        keys = marks.get(True, Meaning.HEX if name in _HEX_KEYS else None)
        values = marks.get(False, Meaning.HEX if name in _HEX_VALUES else None)
        fields.append(FieldMeaning(name, keys, values, tuple(leaf for leaf, _ in leaves if is_structure(leaf))))
    return tuple(fields)


fields_of: Callable[[type], tuple[FieldMeaning, ...]] = cache(_describe)


def _may_refer(field: FieldMeaning, visiting: tuple[type, ...]) -> bool:
    if Meaning.REFERENCE in (field.keys, field.values):
        return True
    classes = [cls for held in field.classes for cls in (held, *held.__subclasses__()) if cls not in visiting]
    return any(
        cls.__name__ == "Property" or any(_may_refer(inner, (*visiting, cls)) for inner in fields_of(cls))
        for cls in classes
    )


def _referring(cls: type) -> tuple[FieldMeaning, ...] | None:
    """None for a class that is no structure."""
    return tuple(field for field in fields_of(cls) if _may_refer(field, ())) if is_structure(cls) else None


referring_fields: Callable[[type], tuple[FieldMeaning, ...] | None] = cache(_referring)
