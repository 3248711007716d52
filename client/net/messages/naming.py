"""Names for the numbers in messages, from ACE's enums."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, get_args, get_origin

from importer.codec import PLAIN, split, steps_of
from importer.enum_names import enum_data
from importer.enum_names import name_table as name_table

from .envelope import Message, message_fields
from .fields import OBJECTS, SPELLS, Named

if TYPE_CHECKING:
    from importer.dat import DatSet

_ON_ITEM = 0x80000000  # In an appraisal, marks a spell as an enchantment on the item.
_UNSET = "Invalid", "Undef"  # Names for a 0 that only says "not set".


def name_of(table: str, value: int) -> str | None:
    """The name of a value, or None. Flags are joined by `|`, with any unnamed bits last in hexadecimal."""
    names = name_table(table)
    if value in names or table not in enum_data()["flags"]:
        return names.get(value)
    value &= 0xFFFFFFFF
    bits = [1 << index for index in range(32) if value >> index & 1 and 1 << index in names]
    unnamed = value - sum(bits)
    return "|".join([names[bit] for bit in bits] + [f"0x{unnamed:X}"] * bool(unnamed)) if bits else None


def value_table(table: str, key: int) -> str | None:
    """The table that names a property's values: `CreatureType` for key 2 of `PropertyInt`."""
    if table == "PropertyInstanceId":
        return OBJECTS
    found: str | None = enum_data()["values"].get(table, {}).get(str(key))
    return found


@lru_cache(4096)
def _label(table: str, value: int) -> str | None:
    name = name_of(table, value)
    return None if not value and name in _UNSET else name


@dataclass
class Namer:
    """Names numbers: objects by `object_name`, spells from the dats if they have them, all else from the tables."""

    object_name: Callable[[int], str | None] = lambda guid: None
    dats: "DatSet | None" = None

    @cached_property
    def _spells(self) -> Mapping[int, Any]:
        from importer.records.spells import SpellTable

        table = self.dats.get(SpellTable, SpellTable.ID) if self.dats else None
        return table.spells if table else {}

    def spell_name(self, spell: int) -> str | None:
        return self._spells[spell].name if self.dats and spell in self._spells else name_of(SPELLS, spell)

    def __call__(self, table: str, value: int, plain: Any) -> Any:
        """What to show for `value`, whose form in JSON is `plain`. Objects and spells keep their number."""
        if table not in (OBJECTS, SPELLS):
            return _label(table, value) or plain
        name = value and (self.object_name(value) if table == OBJECTS else self.spell_name(value & ~_ON_ITEM))
        return f"{plain} ({name})" if name else plain


Label = Callable[[str, int, Any], Any]
_Walk = Callable[[Any, Any, Any, Label], Any]  # (value, its JSON form, its owner, label) gives the new JSON form.


def named_fields(
    message: Message, namer: Label | None = None, fields: dict[str, Any] | None = None
) -> dict[str, Any] | None:
    """`message_fields` for people to read: each number that has a name is shown by it.

    A caller that already has the message's `fields` may pass them. They are not changed.
    """
    fields = fields or message_fields(message)
    cls: type = type(message)
    walk = fields and _walker(cls)
    return walk(message, fields, None, namer or Namer()) if walk else fields


def guids_in(message: Message) -> set[int]:
    """Every object that the message's fields refer to."""
    guids = set()

    def note(table: str, value: int, plain: Any) -> Any:
        if table == OBJECTS and value:
            guids.add(value)
        return plain

    named_fields(message, note)
    return guids


def _table_of(annotation: Any) -> str | Callable[[Any], str | None] | None:
    return next((extra.table for extra in split(annotation)[1] if isinstance(extra, Named)), None)


@cache
def _walker(annotation: Any) -> _Walk | None:
    """The function that names what is under this annotation, or None if nothing there has a name."""
    bare, _ = split(annotation)
    if table := _table_of(annotation):
        return _number_walker(table)
    if get_origin(bare) is list:
        item = _walker(get_args(bare)[0])
        return item and (
            lambda values, plain, owner, label: [item(*pair, owner, label) for pair in zip(values, plain, strict=True)]
        )
    if get_origin(bare) is dict:
        return _dict_walker(*get_args(bare))
    return None if get_origin(bare) or bare in PLAIN or bare is bytes else _class_walker(bare)


def _number_walker(table: str | Callable[[Any], str | None]) -> _Walk:
    if isinstance(table, str):
        return lambda value, plain, owner, label: label(table, value, plain)

    def walk(value: int, plain: Any, owner: Any, label: Label) -> Any:
        picked = table(owner)
        return label(picked, value, plain) if picked else plain

    return walk


def _dict_walker(key_annotation: Any, value_annotation: Any) -> _Walk | None:
    keys, walk_value = _table_of(key_annotation), _walker(value_annotation)

    def walk(values: dict[Any, Any], plain: dict[str, Any], owner: Any, label: Label) -> Any:
        named = {}
        entries = (entry for entry in plain.items() if not entry[0].startswith("$"))  # Not the bucket count.
        for (key, value), (shown_key, shown) in zip(values.items(), entries, strict=False):
            if isinstance(keys, str):
                shown_key = label(keys, key, shown_key)
            if walk_value:
                shown = walk_value(value, shown, owner, label)
            elif isinstance(keys, str) and (table := value_table(keys, key)):
                shown = label(table, value, shown)
            named[shown_key] = shown
        return named

    return walk if keys or walk_value else None


def _class_walker(cls: type) -> _Walk | None:
    walkers = [(step.name, walk) for step in steps_of(cls) if step.annotation and (walk := _walker(step.annotation))]

    def walk_fields(value: Any, plain: dict[str, Any], owner: Any, label: Label) -> Any:
        plain = plain.copy()
        for name, walk in walkers:
            if plain.get(name) is not None:
                plain[name] = walk(getattr(value, name), plain[name], value, label)
        return plain

    return walk_fields if walkers else None
