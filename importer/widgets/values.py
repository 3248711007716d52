"""A state's properties as plain values. The dats decide each property's kind, so one may not be what widgets expect."""

from collections.abc import Mapping
from typing import Any

from importer.records.properties import Property, StringInfo
from importer.widgets.ids import Prop

_NUMBER = int, float
_TYPES: dict[int, type | tuple[type, ...]] = {
    **dict.fromkeys(Prop, int),
    **dict.fromkeys((Prop.CAPTION, Prop.ELLIPSIS, Prop.TOOLTIP), StringInfo),
    **dict.fromkeys((Prop.OPACITY, Prop.METER_LEVEL, Prop.SCROLL_POSITION, Prop.VISIBLE_SHARE), _NUMBER),
    **dict.fromkeys((Prop.FIRST_REPEAT_SECONDS, Prop.REPEAT_SECONDS, Prop.TOOLTIP_SECONDS), _NUMBER),
    Prop.DRAG_SCROLL_SECONDS: _NUMBER,
    Prop.TILE_OFFSET: dict,
}
_ITEM_TYPES: dict[int, type] = {
    **dict.fromkeys((Prop.FONTS, Prop.FONT_COLORS, Prop.TAG_FONT_COLORS, Prop.METER_FRAMES), int),
    **dict.fromkeys((Prop.SHORTCUT_DIGITS, Prop.GHOSTED_SHORTCUT_DIGITS, Prop.EMPTY_SHORTCUT_DIGITS), int),
    **dict.fromkeys((Prop.PAGES, Prop.ROW_TEMPLATES), dict),
}
_TYPES |= dict.fromkeys(_ITEM_TYPES, list)
_MOST_CONVERTED = 4096
# Keeping the properties stops their id() from being reused.
_converted: dict[int, tuple[Mapping[int, Property], dict[int, Any]]] = {}


def plain_values(properties: Mapping[int, Property]) -> dict[int, Any]:
    """An array becomes a list and a struct a dict by property id. Values of an unexpected kind are left out.

    Hundreds of rows are made from one template, so the result is shared: do not change it.
    """
    if (known := _converted.get(id(properties))) is None:
        if len(_converted) >= _MOST_CONVERTED:
            _converted.clear()
        values = {
            key: _plain(item) for key, item in properties.items() if isinstance(item.value, _TYPES.get(key, object))
        }
        known = _converted[id(properties)] = properties, values
    return known[1]


def _plain(item: Property) -> Any:
    if isinstance(item.value, list):
        return [_plain(member) for member in item.value if isinstance(member.value, _ITEM_TYPES.get(item.id, object))]
    return plain_values(item.value) if isinstance(item.value, dict) else item.value
