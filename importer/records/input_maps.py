"""The game's default key bindings (MasterInputMap) and the actions that can be bound (ActionMap)."""

from dataclasses import dataclass
from typing import Annotated

from construct import Bytes

from importer.records.declared import LIST_TABLE, TABLE, Declared, Text
from importer.records.fields import U8, U32, DataId, Hex

Guid = Annotated[bytes, Bytes(16)]


@dataclass(slots=True)
class Device:
    kind: U8
    guid: Guid


@dataclass(slots=True)
class Control:
    key: Hex
    modifiers: Hex


@dataclass(slots=True)
class Binding:
    control: Control
    activation: Hex
    action: Hex


@dataclass(slots=True)
class MasterInputMap(Declared):
    id: Hex
    name: Text
    guid: Guid
    devices: list[Device]
    meta_keys: list[Control]
    input_maps: dict[Hex, list[Binding]]


@dataclass(slots=True)
class Action:
    """The name and description are keys of the ActionMap's string table."""

    magic: Hex
    unknown: U8
    toggle_type: U32
    unused: list[U32]
    action_class: U32
    name: Hex
    description: Hex


@dataclass(slots=True)
class Conflicts:
    input_map: Hex
    conflicting_maps: list[Hex]


@dataclass(slots=True)
class ActionMap(Declared):
    id: Hex
    input_maps: Annotated[dict[Hex, Annotated[dict[Hex, Action], LIST_TABLE]], LIST_TABLE]
    string_table_id: DataId
    conflicts: Annotated[dict[Hex, Conflicts], TABLE]
