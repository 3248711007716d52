"""The layout fixtures of the OpenAC client, turned into the shape of our own elements."""

import re
from typing import Any

from importer.ids import format_id
from importer.layout.describe import Json, plain_value
from importer.records.properties import Property, PropertyKind, StringInfo

_BASE_STATE = 0xFFFFFFFF
# OpenAC numbers the kinds in its own way.
_KINDS = {
    0: (PropertyKind.ENUM, "UnsignedValue"),
    1: (PropertyKind.BOOL, "BoolValue"),
    2: (PropertyKind.DATA_ID, "UnsignedValue"),
    3: (PropertyKind.FLOAT, "FloatValue"),
    4: (PropertyKind.INTEGER, "IntegerValue"),
    5: (PropertyKind.STRING_INFO, "StringInfoValue"),
    6: (PropertyKind.COLOR, "ColorValue"),
    7: (PropertyKind.ARRAY, "ArrayValue"),
    8: (PropertyKind.STRUCT, "StructValue"),
    9: (PropertyKind.VECTOR, "VectorValue"),
    10: (PropertyKind.BITFIELD32, "UnsignedValue"),
    11: (PropertyKind.BITFIELD64, "UnsignedValue"),
    12: (PropertyKind.INSTANCE_ID, "UnsignedValue"),
}


def layout_id_in_name(file_name: str) -> int | None:
    """A fixture names its layout only in its file name."""
    match = re.search(r"21[0-9a-f]{6}", file_name, re.IGNORECASE)
    return int(match[0], 16) if match else None


def from_openac(root: Json) -> tuple[Json, dict[str, str]]:
    """The root element with its children, and the names of the states in it."""
    state_names: dict[str, str] = {}
    return _element(root, state_names), state_names


def _element(source: Json, state_names: dict[str, str]) -> Json:
    sprites, properties = {}, {}
    for key, state in source.get("States", {}).items():
        state_id = format_id(0 if int(key) == _BASE_STATE else int(key))
        state_names[state_id] = state.get("Name") or ("base" if int(key) == _BASE_STATE else state_id)
        if (image := state.get("Image")) and image["File"]:
            sprites[state_id] = [format_id(image["File"])]
        if values := (state.get("Properties") or {}).get("Values"):
            properties[state_id] = {format_id(int(key)): plain_value(_property(item)) for key, item in values.items()}
    element: Json = {
        "id": format_id(source["Id"]),
        "type": format_id(source["Type"]),
        "rect": [round(source[key]) for key in ("X", "Y", "Width", "Height")],
        "children": [_element(child, state_names) for child in source["Children"]],
    }
    if "States" in source:
        element |= {"sprites": sprites, "properties": properties}
    if "Left" in source:
        element["edges"] = [source[key] for key in ("Left", "Top", "Right", "Bottom")]
    if "ZLevel" in source:
        element["z_level"] = (source["ZLevel"] + 2**31) % 2**32 - 2**31
    if "ReadOrder" in source:
        element["read_order"] = source["ReadOrder"]
    if "DefaultStateId" in source:
        element["default_state"] = format_id(source["DefaultStateId"])
    return element


def _property(source: Json) -> Property:
    kind, field = _KINDS[source["Kind"]]
    value: Any = source[field]
    match kind:
        case PropertyKind.STRING_INFO:
            value = StringInfo(value["StringId"], value["TableId"])
        case PropertyKind.COLOR:
            value = value["Alpha"] << 24 | value["Red"] << 16 | value["Green"] << 8 | value["Blue"]
        case PropertyKind.VECTOR:
            value = value["X"], value["Y"], value["Z"]
        case PropertyKind.ARRAY:
            value = [_property(member) for member in value]
        case PropertyKind.STRUCT:
            value = {int(key): _property(member) for key, member in value.items()}
    return Property(source.get("MasterPropertyId", 0), kind, value)
