"""Properties, and MasterProperty, which says what kind of value each property id holds."""

import struct
from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple, Self

from importer.ids import format_id
from importer.records.binary import Reader, Writer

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


class StringInfo(NamedTuple):
    """A string by its key in a StringTable, or a literal."""

    string_id: int = 0
    table_id: int = 0
    literal: str | None = None
    generated: bool = False
    notes: tuple[str, ...] = ()
    """None, or the authoring tool's token, English text and comment."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        override = reader.u8()
        literal = reader.wide_string() if override == 1 else None
        string_id, table_id = (0, 0) if override == 1 else reader.unpack(_TWO_WORDS)
        notes = (reader.string(), reader.string(), reader.string()) if reader.flag() else ()
        if reader.table_size():
            reader.fail("a string reference has variables, whose encoding is unknown")
        return cls(string_id, table_id, literal, override == 2, notes)

    def write(self, writer: Writer) -> None:
        if self.literal is None:
            writer.u8(2 if self.generated else 0)
            writer.pack(_TWO_WORDS, self.string_id, self.table_id)
        else:
            writer.u8(1)
            writer.wide_string(self.literal)
        writer.flag(bool(self.notes))
        for note in self.notes:
            writer.string(note)
        writer.put(b"\1\0")


class Property(NamedTuple):
    id: int
    kind: int
    """A `PropertyKind`."""
    value: Any
    """By kind: a bool, int (a colour is 0xAARRGGBB), float, (x, y, z), StringInfo, or list or dict of Property."""


_TWO_WORDS = struct.Struct("<2I")
_VECTOR = struct.Struct("<3f")
_NUMBERS: dict[int, struct.Struct] = {
    PropertyKind.BOOL: struct.Struct("<?"),
    PropertyKind.INTEGER: struct.Struct("<i"),
    PropertyKind.FLOAT: struct.Struct("<f"),
    PropertyKind.COLOR: struct.Struct("<I"),
    PropertyKind.ENUM: struct.Struct("<I"),
    PropertyKind.DATA_ID: struct.Struct("<I"),
    PropertyKind.INSTANCE_ID: struct.Struct("<I"),
    PropertyKind.BITFIELD32: struct.Struct("<I"),
    PropertyKind.BITFIELD64: struct.Struct("<Q"),
}
Kinds = Mapping[int, int]


def read_properties(reader: Reader, kinds: Kinds, depth: int = 0) -> dict[int, Property]:
    properties = {}
    for _ in range(reader.table_size()):
        key, property_id = reader.unpack(_TWO_WORDS)
        if key != property_id:
            reader.fail(f"property {format_id(property_id)} is filed under {format_id(key)}")
        properties[key] = _read_property(reader, key, kinds, depth)
    return properties


def write_properties(writer: Writer, properties: Mapping[int, Property]) -> None:
    writer.table(properties, _write_property)


def _read_property(reader: Reader, property_id: int, kinds: Kinds, depth: int) -> Property:
    kind = kinds.get(property_id)
    if kind is None:
        reader.fail(f"property {format_id(property_id)} is not in the portal dat's MasterProperty")
    return Property(property_id, kind, _read_value(reader, kind, kinds, depth))


def _write_property(writer: Writer, item: Property) -> None:
    writer.u32(item.id)
    _write_value(writer, item.kind, item.value)


def _read_value(reader: Reader, kind: int, kinds: Kinds, depth: int) -> Any:
    if number := _NUMBERS.get(kind):
        return reader.unpack(number)[0]
    if kind == PropertyKind.STRING_INFO:
        return StringInfo.read(reader)
    if kind == PropertyKind.VECTOR:
        return reader.unpack(_VECTOR)
    if depth >= MAX_NESTING:
        reader.fail(f"properties are nested more than {MAX_NESTING} deep")
    if kind == PropertyKind.ARRAY:
        return [_read_property(reader, reader.u32(), kinds, depth + 1) for _ in range(reader.fitting(reader.u32(), 5))]
    if kind == PropertyKind.STRUCT:
        return read_properties(reader, kinds, depth + 1)
    reader.fail(f"a property has kind {kind}, whose encoding is unknown")


def _write_value(writer: Writer, kind: int, value: Any) -> None:
    if kind == PropertyKind.STRING_INFO:
        value.write(writer)
    elif kind == PropertyKind.VECTOR:
        writer.pack(_VECTOR, *value)
    elif kind == PropertyKind.ARRAY:
        writer.u32(len(value))
        for item in value:
            _write_property(writer, item)
    elif kind == PropertyKind.STRUCT:
        write_properties(writer, value)
    else:
        writer.pack(_NUMBERS[kind], value)


_DESCRIPTOR_HEAD = struct.Struct("<6I")
_DESCRIPTOR_TAIL = struct.Struct("<f4B8?")


class PropertyDesc(NamedTuple):
    id: int
    kind: int
    group: int = 0
    provider: int = 0
    data: int = 0
    """For an enum, the EnumMapper that names its values."""
    patch_flags: int = 0
    default: Any = None
    maximum: Any = None
    minimum: Any = None
    prediction_timeout: float = 0.0
    inheritance_type: int = 0
    dat_file_type: int = 0
    propagation_type: int = 0
    caching_type: int = 0
    required: bool = False
    read_only: bool = False
    no_checkpoint: bool = False
    recorded: bool = False
    do_not_replay: bool = False
    absolute_time_stamp: bool = False
    groupable: bool = False
    propagate_to_children: bool = False
    members: Mapping[int, int] = {}
    """The property ids that an array or struct may hold."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        head = reader.unpack(_DESCRIPTOR_HEAD)
        bounds = [_read_value(reader, head[1], {}, 0) if reader.u8() else None for _ in range(3)]
        return cls._make((*head, *bounds, *reader.unpack(_DESCRIPTOR_TAIL), reader.table(Reader.u32)))

    def write(self, writer: Writer) -> None:
        writer.pack(_DESCRIPTOR_HEAD, *self[:6])
        for bound in self[6:9]:
            writer.flag(bound is not None)
            if bound is not None:
                _write_value(writer, self.kind, bound)
        writer.pack(_DESCRIPTOR_TAIL, *self[9:-1])
        writer.table(self.members, Writer.u32)


class MasterProperty(NamedTuple):
    id: int
    names: dict[int, str]
    descriptors: dict[int, PropertyDesc]
    base_mapper: int = 0
    unknown: int = 0

    def kinds(self) -> dict[int, int]:
        return {property_id: descriptor.kind for property_id, descriptor in self.descriptors.items()}

    @classmethod
    def read(cls, reader: Reader) -> Self:
        record_id, base_mapper, unknown = reader.u32s(3)
        return cls(record_id, reader.names(), reader.table(PropertyDesc.read), base_mapper, unknown)

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.base_mapper, self.unknown))
        writer.table(self.names, Writer.string)
        writer.table(self.descriptors, Writer.item)


class DBProperties(NamedTuple):
    id: int
    properties: dict[int, Property]

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_properties(reader, reader.property_kinds()))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_properties(writer, self.properties)
