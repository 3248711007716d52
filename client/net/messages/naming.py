"""Names for the numbers in messages, from ACE's enums."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, get_args, get_origin

from importer.caching import Memo
from importer.codec import PLAIN, Storage, fields_of, find, split
from importer.codec.source import Scope, bind, bind_late, define, indented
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


@lru_cache(4096)
def value_table(table: str, key: int) -> str | None:
    """The table that names a property's values: `CreatureType` for key 2 of `PropertyInt`."""
    if table == "PropertyInstanceId":
        return OBJECTS
    found: str | None = enum_data()["values"].get(table, {}).get(str(key))
    return found


def _label(table: str, value: int) -> str | None:
    name = name_of(table, value)
    return None if not value and name in _UNSET else name


_LABELS = Memo(lambda table: Memo(partial(_label, table)))  # By table, then by value.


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
        return self._spells[spell].name if self.dats and spell in self._spells else name_table(SPELLS).get(spell)

    def __call__(self, table: str, value: int, plain: Any) -> Any:
        """What to show for `value`, whose form in JSON is `plain`. Objects and spells keep their number."""
        if table == OBJECTS:
            name = value and self.object_name(value)
        elif table == SPELLS:
            name = value and self.spell_name(value & ~_ON_ITEM)
        else:
            return _LABELS[table][value] or plain
        return f"{plain} ({name})" if name else plain


FieldsNamer = Callable[[Any, dict[str, Any], Namer], dict[str, Any]]


def named_fields(
    message: Message, namer: Namer | None = None, fields: dict[str, Any] | None = None
) -> dict[str, Any] | None:
    """`message_fields` for people to read: each number that has a name is shown by it.

    A caller that already has the message's `fields` may pass them. They are not changed.
    """
    fields = fields or message_fields(message)
    cls: type = type(message)
    return fields and fields | fields_namer(cls)(message, fields, namer or Namer())


def guids_in(message: Message) -> set[int]:
    """Every object that the message's fields refer to."""
    guids: set[int] = set()
    named_fields(message, Namer(guids.add))
    return guids


def _table_of(annotation: Any) -> str | Callable[[Any], str | None] | None:
    return next((extra.table for extra in split(annotation)[1] if isinstance(extra, Named)), None)


@cache
def _has_names(annotation: Any) -> bool:
    bare, _ = split(annotation)
    if _table_of(annotation):
        return True
    if get_origin(bare) or bare in PLAIN or bare in (bytes, Any):
        return get_origin(bare) in (list, dict) and any(map(_has_names, get_args(bare)))
    return any(_has_names(step.annotation) for step in fields_of(bare))


@cache
def fields_namer(cls: type) -> FieldsNamer:
    """A function of a message or structure, its JSON data and a `Namer`. It gives the fields that gain a name."""
    scope: Scope = {}
    lines = ["named_ = {}"]
    for step in fields_of(cls):
        if _has_names(step.annotation):
            name = repr(step.name)
            body = [f"value_ = self_.{step.name}; plain_ = data_[{name}]"]
            body.append(f"if (shown_ := {_source(step.annotation, 'value_', 'plain_', scope)}) != plain_:")
            body.append(f"    named_[{name}] = shown_")
            if get_origin(step.bare) in (list, dict):
                present = f"data_.get({name})"
            else:
                present = f"{name} in data_" if find(step.extras, Storage) else f"self_.{step.name} is not None"
            lines += [f"if {present}:", *indented(body)]
    lines.append("return named_")
    namer: FieldsNamer = define(f"names of {cls.__name__}", "self_, data_, namer_", lines, scope)
    return namer


def _source(annotation: Any, value: str, plain: str, scope: Scope) -> str:
    """An expression for `plain`, the JSON data of `value`, with the names put in."""
    bare, table = split(annotation)[0], _table_of(annotation)
    if callable(table):
        return f"(namer_(table_, {value}, {plain}) if (table_ := {bind(scope, table)}(self_)) else {plain})"
    if table:
        return _number_source(table, value, plain, scope)
    if get_origin(bare) not in (list, dict):
        return f"({plain} | {bind_late(scope, lambda: fields_namer(bare))}({value}, {plain}, namer_))"
    # A function of its own, as a comprehension would make each of the caller's variables a slower cell.
    if get_origin(bare) is list:
        entry = _source(get_args(bare)[0], "value_", "plain_", scope)
        body = f"return [{entry} for value_, plain_ in zip(values_, data_)]"
    else:
        entry, pairs = _entry_source(*get_args(bare), scope=scope), "zip(values_.items(), data_.items())"
        body = f"return {{{entry} for (key_, value_), (label_, plain_) in {pairs}}}"
    function = define("names of entries", "values_, data_, self_, namer_", [body], scope)
    return f"{bind(scope, function)}({value}, {plain}, self_, namer_)"


def _number_source(table: str, value: str, plain: str, scope: Scope) -> str:
    if table in (OBJECTS, SPELLS):
        return f"namer_({table!r}, {value}, {plain})"
    return f"({bind(scope, _LABELS[table])}[{value}] or {plain})"


def _entry_source(key_annotation: Any, value_annotation: Any, *, scope: Scope) -> str:
    """The key and value of a table's entry. A property's key says which table names its value."""
    keys, key, value = _table_of(key_annotation), "label_", "plain_"
    if isinstance(keys, str):
        key = _number_source(keys, "key_", "label_", scope)
        tables = bind(scope, Memo(partial(value_table, keys)))
        value = f"(namer_(table_, value_, plain_) if (table_ := {tables}[key_]) else plain_)"
    if _has_names(value_annotation):
        value = _source(value_annotation, "value_", "plain_", scope)
    return f"{key}: {value}"
