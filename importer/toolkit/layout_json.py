"""A layout's JSON in a short form for editing: names for states and properties, and no defaults or repeated ids.

`expand` turns it back into the full form that `show --json` prints, and passes the full form through unchanged.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from importer.codec import FieldError, writing
from importer.codec.json_data import TYPE_KEY, to_json
from importer.codec.json_scalars import HEX_PATTERN, Schema, refuse, text_schema
from importer.dat import DatSet
from importer.dat.set import MASTER_PROPERTY_ID
from importer.ids import format_id, parse_id
from importer.layout.names import STATE_NAMES_ID, Names, did_you_mean
from importer.records.layout import GEOMETRY_FLAGS, ElementDesc, StateDesc
from importer.records.properties import MasterProperty, PropertyKind

Json = dict[str, Any]
_ELEMENT_DEFAULTS, _STATE_DEFAULTS = to_json(ElementDesc(0)), to_json(StateDesc())
_GEOMETRY_BITS = sum(GEOMETRY_FLAGS.values())


class _Vocabulary:
    """The names that stand for exactly one id. Any other id stays hex."""

    def __init__(self, noun: str, names: Mapping[int, str]) -> None:
        self._noun = noun
        uses = Counter(name.casefold() for name in names.values())
        self.names = {i: n for i, n in names.items() if uses[n.casefold()] == 1 and parse_id(n) is None and n != "kind"}
        self._ids = {name.casefold(): key for key, name in self.names.items()}

    def name(self, hex_id: str) -> str:
        return self.names.get(int(hex_id, 16), hex_id)

    def hex_id(self, name: Any) -> Any:
        if not isinstance(name, str):
            return name
        if name.lower().startswith("0x") and (key := parse_id(name)) is not None:
            return format_id(key)
        if name.isdecimal() and len(name) <= 10:
            return format_id(int(name))
        if name.casefold() not in self._ids:
            raise FieldError(f"there is no {self._noun} called {name!r:.60}{did_you_mean(name, self.names.values())}")
        return format_id(self._ids[name.casefold()])


def _object(value: Any) -> Json:
    return dict(value) if isinstance(value, dict) else refuse("an object", value)


def _without(data: Json, defaults: Json) -> Json:
    return {key: value for key, value in data.items() if key not in defaults or value != defaults[key]}


class LayoutJson:
    def __init__(self, dats: DatSet) -> None:
        self._names = names = Names(dats)
        self._master = master = dats.load(MasterProperty, MASTER_PROPERTY_ID)
        self._states = _Vocabulary("state", names.enum(STATE_NAMES_ID))
        self._properties = _Vocabulary("property", master.names)
        self._values = cache(lambda key: _Vocabulary("value", names.enum(master.descriptors[int(key, 16)].data)))

    def shorten(self, layout: Json) -> Json:
        head = {key: value for key, value in layout.items() if key != "elements"}
        return head | {"elements": {key: self._short_element(item) for key, item in layout["elements"].items()}}

    def _short_element(self, element: Json) -> Json:
        name, base = self._names.element(int(element["id"], 16)), element["base_state"]
        short = _without(element, _ELEMENT_DEFAULTS | {"id": element["id"], "base_state": base})
        if "default_state" in short:
            short["default_state"] = self._states.name(short["default_state"])
        if base := self._short_state(base | {"flags": format_id(int(base["flags"], 16) & ~_GEOMETRY_BITS)}):
            short["base_state"] = base
        if states := short.pop("states", None):
            short["states"] = {self._states.name(key): self._short_state(item, key) for key, item in states.items()}
        if children := short.pop("children", None):
            short["children"] = {key: self._short_element(item) for key, item in children.items()}
        return {"name": name} | short if name else short

    def _short_state(self, state: Json, key: str = format_id(0)) -> Json:
        short = _without(state, _STATE_DEFAULTS | {"id": key})
        if "properties" in short:
            short["properties"] = self._short_properties(*short["properties"].values())
        if "media" in short:
            short["media"] = [_with_state(step, self._states.name) for step in short["media"]]
        return short

    def _short_properties(self, *items: Json) -> Json:
        return {self._properties.name(item["id"]): self._short_value(item) for item in items}

    def _short_value(self, item: Json) -> Any:
        if item.keys() != {"id", "kind", "value"}:  # It has details of storage to keep.
            return item
        if item["kind"] == PropertyKind.ARRAY.name:
            return [*map(self._short_properties, item["value"])]
        if item["kind"] == PropertyKind.STRUCT.name:
            return self._short_properties(*item["value"].values())
        return self._values(item["id"]).name(item["value"]) if item["kind"] == PropertyKind.ENUM.name else item["value"]

    def expand(self, layout: Any) -> Json:
        return _expand_table(_object(layout), "elements", _same, self._element)

    def _element(self, key: str, short: Any) -> Json:
        element = {"id": key, "states": {}, "children": {}} | _object(short)  # An empty table has buckets too.
        element.pop("name", None)
        with writing("default_state"):
            element["default_state"] = self._states.hex_id(element.get("default_state", 0))
        with writing("base_state"):
            element["base_state"] = self._state(format_id(0), element.get("base_state", {}))
        _expand_table(element, "states", self._states.hex_id, self._state)
        return _expand_table(element, "children", _same, self._element)

    def _state(self, key: str, short: Any) -> Json:
        state = {"id": key, "properties": {}} | _object(short)
        if isinstance(state.get("media"), list):
            with writing("media"):
                state["media"] = [_with_state(step, self._states.hex_id) for step in state["media"]]
        return _expand_table(state, "properties", self._properties.hex_id, self._property)

    def _property(self, key: str, value: Any) -> Json:
        if isinstance(value, dict) and "kind" in value:
            return value
        if (descriptor := self._master.descriptors.get(int(key, 16))) is None:
            raise FieldError("the portal dat's MasterProperty has no such property")
        item = {"id": key, "kind": PropertyKind(descriptor.kind).name, "value": value}
        if descriptor.kind == PropertyKind.ENUM:
            item["value"] = self._values(key).hex_id(value)
        elif descriptor.kind == PropertyKind.STRUCT:
            _expand_table(item, "value", self._properties.hex_id, self._property)
        elif descriptor.kind == PropertyKind.ARRAY and isinstance(value, list):
            item["value"] = [self._member(index, member) for index, member in enumerate(value)]
        return item

    def _member(self, index: int, member: Any) -> Json:
        with writing(index):
            if len(_object(member)) != 1:
                raise FieldError("a member of an array is one property: an object with one key")
            ((name, value),) = member.items()
            return self._property(self._properties.hex_id(name), value)

    def add_names(self, definitions: Schema) -> None:
        """Has editors complete these dats' names, in definitions that `allow_short_form` has been through."""
        definitions["StateName"]["examples"] = sorted(self._states.names.values())
        states = {name: {"$ref": "#/$defs/StateDesc"} for name in sorted(self._states.names.values())}
        definitions["ElementDesc"]["properties"]["states"]["properties"] = states
        values: Schema = {}
        for key, name in self._properties.names.items():
            if descriptor := self._master.descriptors.get(key):
                values[name] = {"description": PropertyKind(descriptor.kind).name}
                if descriptor.kind == PropertyKind.ENUM and len(named := self._values(format_id(key)).names) < 100:
                    values[name]["examples"] = sorted(named.values())
        definitions["StateDesc"]["properties"]["properties"]["properties"] = values


def allow_short_form(definitions: Schema) -> None:
    """Widens the declarations' schema of a layout to take the short form too."""
    state_name = {"$ref": "#/$defs/StateName"}
    definitions["StateName"] = {"type": ["string", "integer"], "description": "A state's name or id."}
    element, state = definitions["ElementDesc"], definitions["StateDesc"]
    element["required"] = []
    element["properties"]["name"] = {"type": "string", "description": "A comment. The id is what counts."}
    element["properties"]["default_state"] = definitions["StateMedia"]["properties"]["state"] = state_name
    element["properties"]["children"]["propertyNames"] = text_schema(HEX_PATTERN)
    del element["properties"]["states"]["propertyNames"]
    full_form = {"if": {"type": "object", "required": ["kind"]}, "then": {"$ref": "#/$defs/Property"}}
    state["properties"]["properties"] = {"type": "object", "additionalProperties": full_form}


def _same(key: str) -> str:
    return key


def _with_state(step: Any, convert: Callable[[Any], Any]) -> Any:
    is_state = isinstance(step, dict) and step.get(TYPE_KEY) == "StateMedia" and "state" in step
    return step | {"state": convert(step["state"])} if is_state else step


def _expand_table(owner: Json, field: str, key_of: Callable[[str], str], expand: Callable[[str, Any], Json]) -> Json:
    if field in owner:
        table: Json = {}
        with writing(field):
            for label, item in _object(owner[field]).items():
                with writing(label):
                    if (key := key_of(label)) in table:
                        raise FieldError(f"{key} is given twice")
                    table[key] = expand(key, item)
        owner[field] = table
    return owner
