"""JSON Schemas for a mod's files, so that editors complete and check them."""

from importer.codec.json_data import json_schema
from importer.codec.json_scalars import Schema, text_schema
from importer.dat import DatSet
from importer.dat.header import DAT_KINDS, IDENTITY_FIELDS
from importer.mods.json_records import ENVELOPE_KEYS
from importer.mods.manifest import ENTRY_FIELD_BITS, MANIFEST_VERSION
from importer.records.image import PixelFormat
from importer.records.registry import RECORD_TYPES, UNKNOWN_TYPE
from importer.toolkit.layout_json import LayoutJson, allow_short_form

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schema_files(dats: DatSet | None = None) -> dict[str, Schema]:
    """By file name. With `dats`, editors also offer their names for layouts' states and properties."""
    return {"record.schema.json": record_schema(dats), "mod.schema.json": manifest_schema()}


def record_schema(dats: DatSet | None = None) -> Schema:
    """One schema for every type: `type` chooses the declaration that `fields` follows."""
    definitions: Schema = {}
    cases = []
    for record_type in RECORD_TYPES:
        if record_class := record_type.record_class():
            own = json_schema(record_class)
            definitions |= own["$defs"]
            is_this_type = {"type": {"const": record_type.name}, "fields": {"type": "object"}}
            then = {"properties": {"fields": {"$ref": own["$ref"]}}}
            cases.append({"if": {"properties": is_this_type, "required": ["type"]}, "then": then})
    allow_short_form(definitions)
    if dats:
        LayoutJson(dats).add_names(definitions)
    properties: Schema = dict.fromkeys(ENVELOPE_KEYS, True)
    properties["dat"] = {"enum": [*DAT_KINDS]}
    properties["type"] = {"enum": [*(record_type.name for record_type in RECORD_TYPES), UNKNOWN_TYPE]}
    properties["fields"] = {"type": ["object", "null"]}
    head = {"$schema": _DIALECT, "title": "A record of an Asheron's Call dat"}
    return head | _object(properties) | {"required": ["fields"], "allOf": cases, "$defs": definitions}


def manifest_schema() -> Schema:
    record = text_schema(f"(({'|'.join(DAT_KINDS)})/)?(0[xX])?[0-9a-fA-F]{{1,8}}")
    number = {"type": "integer", "minimum": 0}

    def by_record(description: str, value: Schema) -> Schema:
        return {"description": description, "type": "object", "propertyNames": record, "additionalProperties": value}

    def listing(description: str, item: Schema) -> Schema:
        return {"description": description, "type": "array", "items": item}

    header = _object(dict.fromkeys(IDENTITY_FIELDS, number) | {"major_version": text_schema("[0-9a-fA-F]{32}")})
    properties = {
        "$schema": True,
        "version": {"const": MANIFEST_VERSION, "description": "The version of the format, not of the mod."},
        "name": {"type": "string"},
        "description": {"type": "string"},
        "remove": listing("Records to remove.", record),
        "formats": by_record("The pixel format of a PNG.", {"enum": [*PixelFormat.__members__]}),
        "palettes": by_record("The palette of a PNG whose format is indexed.", record),
        "ignore": listing("Patterns for files and folders that are not records.", {"type": "string"}),
        "unchecked": listing("Records that pack writes despite their faults.", record),
        "entries": by_record("Fields of a directory entry.", _object(dict.fromkeys(ENTRY_FIELD_BITS, number))),
        "dats": _object({kind: {"type": ["string", "null"]} for kind in DAT_KINDS}),
        "headers": _object(dict.fromkeys(DAT_KINDS, header)),
    }
    return {"$schema": _DIALECT, "title": "The manifest of an acdream mod"} | _object(properties)


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}
