"""The game's default key bindings (MasterInputMap) and the actions that can be bound (ActionMap)."""

from dataclasses import dataclass
from typing import Annotated

from importer.codec import COUNT32, HASH_LIST, HASH_TABLE, U8, Count, DataId, Hex, Text

Guid = Annotated[bytes, Count("16")]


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
class MasterInputMap:
    id: Hex
    name: Text
    guid: Guid
    devices: list[Device]
    meta_keys: list[Control]
    input_maps: Annotated[dict[Hex, list[Binding]], COUNT32]


@dataclass(slots=True)
class Action:
    """The name and description are keys of the ActionMap's string table."""

    magic: Hex
    unknown: U8
    toggle_type: int
    unused: list[int]
    action_class: int
    name: Hex
    description: Hex


@dataclass(slots=True)
class Conflicts:
    input_map: Hex
    conflicting_maps: list[Hex]


@dataclass(slots=True)
class ActionMap:
    id: Hex
    input_maps: Annotated[dict[Hex, Annotated[dict[Hex, Action], HASH_LIST]], HASH_LIST]
    string_table_id: DataId
    conflicts: Annotated[dict[Hex, Conflicts], HASH_TABLE]
