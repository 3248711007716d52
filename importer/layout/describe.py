"""Elements as plain data with names and strings looked up: what dumps, snapshots and the inspector show."""

import math
from typing import Any

from importer.dat.strings import resolve_string
from importer.ids import format_id
from importer.layout.element import Element, ElementLayer
from importer.layout.resolver import Layouts
from importer.records.media import Media
from importer.records.properties import Property, PropertyKind, StringInfo

Json = dict[str, Any]

EXPLAINED_FIELDS = ("type", "x", "y", "width", "height", "z_level", "edges", "default_state")
_HEX_KINDS = {PropertyKind.ENUM, PropertyKind.DATA_ID, PropertyKind.INSTANCE_ID, PropertyKind.BITFIELD32}
_MEDIA_ID_FIELDS = {"image", "file", "message", "state"}


def plain_value(item: Property) -> Any:
    """A property's value as JSON, with nothing looked up, so that it depends on the layout alone."""
    kind, value = item.kind, item.value
    if kind in _HEX_KINDS:
        return format_id(value)
    match kind:
        case PropertyKind.COLOR:
            return f"#{value & 0xFFFFFF:06X}{value >> 24:02X}"
        case PropertyKind.FLOAT:
            return _plain_float(value)
        case PropertyKind.VECTOR:
            return [_plain_float(component) for component in value]
        case PropertyKind.BITFIELD64:
            return f"0x{value:016X}"
        case PropertyKind.STRING_INFO:
            return (
                f"{format_id(value.table_id)}/{format_id(value.string_id)}" if value.literal is None else value.literal
            )
        case PropertyKind.ARRAY:
            return [plain_value(member) for member in value]
        case PropertyKind.STRUCT:
            return {format_id(key): plain_value(value[key]) for key in sorted(value)}
    return value


def _plain_float(value: float) -> float | str:
    # Seven digits hide the noise of widening a float32. JSON has no NaN or infinity.
    return float(f"{value:.7g}") if math.isfinite(value) else str(value)


def summary(layouts: Layouts, element: Element) -> Json:
    return {
        "id": format_id(element.id),
        "name": layouts.names.element(element.id),
        "raw_type": format_id(element.raw_type),
        "type": format_id(element.type),
        "class": element.class_name,
        "rect": list(element.rect),
        "z_level": element.z_level,
        "read_order": element.read_order,
        "edges": list(element.edges),
        "default_state": format_id(element.default_state),
        "sprites": {format_id(state): list(map(format_id, images)) for state, images in element.sprites().items()},
    }


def chain(element: Element) -> list[Json]:
    """The element as stored, then each of its bases."""
    return [
        {"layout": format_id(layout), "id": format_id(stored.id), "raw_type": format_id(stored.type)}
        for layout, stored in element.layers
    ]


def sources(element: Element) -> dict[str, str | None]:
    """Which stored element supplied each field, as `layout/element`."""
    return {field: _source(element.source_of(field)) for field in EXPLAINED_FIELDS}


def states(layouts: Layouts, element: Element) -> list[Json]:
    """Every state with its properties and media, each of which says where it came `from`."""
    return [
        {
            "id": format_id(state_id),
            "name": layouts.names.state_label(state_id),
            "pass_to_children": state.pass_to_children,
            "properties": [
                {
                    "id": format_id(key),
                    "name": layouts.names.property(key),
                    "kind": PropertyKind(item.kind).name.lower(),
                    "value": _named_value(layouts, item),
                    "from": _source(element.source_of_property(key, state_id)),
                }
                for key, item in sorted(state.properties.items())
            ],
            "media": [
                _media(media) | {"from": _source(layer)}
                for media, layer in zip(state.media, element.sources_of_media(state_id), strict=True)
            ],
        }
        for state_id, state in element.all_states()
    ]


def _source(layer: ElementLayer | None) -> str | None:
    return layer and f"{format_id(layer.layout)}/{format_id(layer.stored.id)}"


def _named_value(layouts: Layouts, item: Property) -> Any:
    if isinstance(item.value, StringInfo):
        text = resolve_string(layouts.dats, item.value)
        return f"missing string {plain_value(item)}" if text is None else text
    if item.kind == PropertyKind.ENUM and (name := layouts.names.property_value(item.id, item.value)):
        return f"{format_id(item.value)} ({name})"
    if item.kind == PropertyKind.ARRAY:
        return [_named_value(layouts, member) for member in item.value]
    if item.kind == PropertyKind.STRUCT:
        members = sorted(item.value.items())
        return {layouts.names.property(key) or format_id(key): _named_value(layouts, member) for key, member in members}
    return plain_value(item)


def _media(media: Media) -> Json:
    described: Json = {"kind": type(media).__name__.removesuffix("Media").lower()}
    for field, value in media._asdict().items():
        if field == "frames":
            value = list(map(format_id, value))
        elif field in _MEDIA_ID_FIELDS:
            value = format_id(value)
        described[field] = _plain_float(value) if isinstance(value, float) else value
    return described
