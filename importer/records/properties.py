"""Properties, and MasterProperty, which says what kind of value each property id holds."""

import struct
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Annotated, Any, NamedTuple, Self

from importer.codec import (
    HASH_TABLE,
    I32,
    PLAIN,
    U8,
    U64,
    After,
    Bool8,
    Check,
    Count,
    DataId,
    Derived,
    FieldError,
    Hex,
    If,
    JsonAs,
    Reader,
    Storage,
    Switch,
    Text,
    When,
    Wide,
    Word,
    Write,
    codec_for,
    number,
    with_hidden,
    writing,
)
from importer.ids import format_id
from importer.records.mappers import Names

MAX_NESTING = 32


class PropertyKind(IntEnum):
    INVALID = 0
    BOOL = 1
    INTEGER = 2
    LONG_INTEGER = 3
    FLOAT = 4
    VECTOR = 5
    COLOR = 6
    STRING = 7
    STRING_INFO = 8
    ENUM = 9
    DATA_ID = 10
    WAVEFORM = 11
    INSTANCE_ID = 12
    POSITION = 13
    TIME_STAMP = 14
    BITFIELD32 = 15
    BITFIELD64 = 16
    ARRAY = 17
    STRUCT = 18
    STRING_TOKEN = 19
    PROPERTY_NAME = 20
    TRI_STATE = 21


@with_hidden(
    _override=Word("2 * generated if literal is None else 1", "B", after=""),
    _has_notes=Word("bool(notes)", "B", after="generated"),
    _variables=Word(code="B"),
    _no_variables=Check("not _variables", "a string reference has variables, whose encoding is unknown"),
)
class StringInfo(NamedTuple):
    """A string by its key in a StringTable, or a literal."""

    string_id: Annotated[Hex, If("_override != 1")] = 0
    table_id: Annotated[DataId, If("_override != 1")] = 0
    literal: Annotated[Wide | None, If("_override == 1")] = None
    generated: Annotated[bool, Derived("_override == 2")] = False
    notes: Annotated[Sequence[Text], Count("3"), If("_has_notes")] = ()
    """None, or the authoring tool's token, English text and comment."""
    variable_buckets: Annotated[U8, Storage()] = 1


_HEX_TYPES: dict[int, Any] = {
    PropertyKind.COLOR: Hex,  # 0xAARRGGBB
    PropertyKind.ENUM: Hex,
    PropertyKind.DATA_ID: DataId,
    PropertyKind.INSTANCE_ID: Hex,
    PropertyKind.BITFIELD32: Hex,
    PropertyKind.BITFIELD64: Annotated[int, number("Q", hexadecimal=True)],
}
_SIMPLE_TYPES: dict[int, Any] = _HEX_TYPES | {
    PropertyKind.BOOL: Bool8,
    PropertyKind.INTEGER: I32,
    PropertyKind.FLOAT: float,
    PropertyKind.VECTOR: tuple[float, float, float],
    PropertyKind.STRING_INFO: StringInfo,
}
_VALUE_TYPES = dict(_SIMPLE_TYPES)


class Property(NamedTuple):
    id: Hex
    kind: Annotated[int, JsonAs(PropertyKind, PropertyKind, int)]
    value: Annotated[Any, Switch("kind", _VALUE_TYPES)]


Properties = Annotated[Mapping[Hex, Property], HASH_TABLE]
_VALUE_TYPES |= {PropertyKind.ARRAY: list[Property], PropertyKind.STRUCT: Properties}
_CODECS = {kind: codec_for(annotation) for kind, annotation in _SIMPLE_TYPES.items()}
_TWO_WORDS = struct.Struct("<2I")
Kinds = Mapping[int, int]


def read_properties(reader: Reader, kinds: Kinds, depth: int = 0) -> dict[int, Property]:
    count, properties = reader.hash_table()
    for _ in range(count):
        key, property_id = reader.unpack(_TWO_WORDS)
        if key != property_id:
            reader.fail(f"property {format_id(property_id)} is filed under {format_id(key)}")
        properties[key] = _read_property(reader, key, kinds, depth)
    return properties


def _read_property(reader: Reader, property_id: int, kinds: Kinds, depth: int) -> Property:
    kind = kinds.get(property_id)
    if kind is None:
        reader.fail(f"property {format_id(property_id)} is not in the portal dat's MasterProperty")
    if codec := _CODECS.get(kind):
        value, reader.offset = codec.read(reader.data, reader.offset)
    elif depth >= MAX_NESTING:
        reader.fail(f"properties are nested more than {MAX_NESTING} deep")
    elif kind == PropertyKind.ARRAY:
        value = [_read_property(reader, reader.u32(), kinds, depth + 1) for _ in range(reader.fitting(reader.u32(), 5))]
    elif kind == PropertyKind.STRUCT:
        value = read_properties(reader, kinds, depth + 1)
    else:
        reader.fail(f"a property has kind {kind}, whose encoding is unknown")
    return tuple.__new__(Property, (property_id, kind, value))


def write_properties(out: bytearray, properties: Mapping[int, Property]) -> None:
    write_filed(out, properties, _write_property)


def write_filed(out: bytearray, table: Mapping[int, Any], write: Write) -> None:
    """A hash table whose entries store their own ids, which must be their keys."""
    for key in HASH_TABLE.start(out, table):
        with writing(format_id(key)):
            if table[key].id != key:
                raise FieldError(f"{format_id(table[key].id)} differs from the key that it is filed under", "id")
            PLAIN[int].write(out, key)
            write(out, table[key])


def _write_property(out: bytearray, item: Property) -> None:
    PLAIN[int].write(out, item.id)
    with writing("value"):
        if item.kind == PropertyKind.ARRAY:
            PLAIN[int].write(out, len(item.value))
            for index, member in enumerate(item.value):
                with writing(index):
                    _write_property(out, member)
        elif item.kind == PropertyKind.STRUCT:
            write_properties(out, item.value)
        elif item.kind in _CODECS:
            _CODECS[item.kind].write(out, item.value)
        else:
            raise FieldError(f"the encoding of kind {item.kind} is unknown")


# An array or struct can be a bound only while it is empty, since no kinds are known yet for what it would hold.
@with_hidden(_refused=Check("False", "a descriptor's bound holds a property, whose kind is not yet known"))
class _Member(NamedTuple):
    id: Hex


_BOUND = Switch(
    "kind",
    _SIMPLE_TYPES
    | dict.fromkeys(_HEX_TYPES, int)
    | {PropertyKind.BITFIELD64: U64, PropertyKind.ARRAY: list[_Member]}
    | {PropertyKind.STRUCT: Annotated[dict[Hex, _Member], HASH_TABLE]},
)


@with_hidden(
    _has_default=Word(code="B", after="patch_flags"),
    _has_maximum=Word(code="B", after="default"),
    _has_minimum=Word(code="B", after="maximum"),
)
class PropertyDesc(NamedTuple):
    id: Hex
    kind: int
    group: int = 0
    provider: int = 0
    data: DataId = 0
    """For an enum, the EnumMapper that names its values."""
    patch_flags: int = 0
    default: Annotated[Any | None, _BOUND, When(0x1, "_has_default")] = None
    maximum: Annotated[Any | None, _BOUND, When(0x1, "_has_maximum")] = None
    minimum: Annotated[Any | None, _BOUND, When(0x1, "_has_minimum")] = None
    prediction_timeout: float = 0.0
    inheritance_type: U8 = 0
    dat_file_type: U8 = 0
    propagation_type: U8 = 0
    caching_type: U8 = 0
    required: Bool8 = False
    read_only: Bool8 = False
    no_checkpoint: Bool8 = False
    recorded: Bool8 = False
    do_not_replay: Bool8 = False
    absolute_time_stamp: Bool8 = False
    groupable: Bool8 = False
    propagate_to_children: Bool8 = False
    members: Annotated[Mapping[Hex, Hex], HASH_TABLE] = {}
    """The property ids that an array or struct may hold."""


class MasterProperty(NamedTuple):
    id: Hex
    names: Names
    descriptors: Annotated[dict[Hex, PropertyDesc], HASH_TABLE]
    base_mapper: Annotated[DataId, After("id")] = 0
    unknown: Annotated[int, After("base_mapper")] = 0

    def kinds(self) -> dict[int, int]:
        return {property_id: descriptor.kind for property_id, descriptor in self.descriptors.items()}


class DBProperties(NamedTuple):
    id: Hex
    properties: Annotated[dict[Hex, Property], HASH_TABLE]

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_properties(reader.field("properties"), reader.property_kinds()))

    def write(self, out: bytearray) -> None:
        PLAIN[int].write(out, self.id)
        with writing("properties"):
            write_properties(out, self.properties)
