"""The text of a StringInfo, from the StringTable that it names."""

from collections.abc import Mapping

from importer.dat.set import DatSet
from importer.records.properties import StringInfo
from importer.records.strings import StringTable


def resolve_string(dats: DatSet, info: StringInfo, values: Mapping[str, object] | None = None) -> str | None:
    """The text that a property refers to, or None if the dats lack it."""
    if info.literal is not None:
        return info.literal
    table = dats.get(StringTable, info.table_id)
    entry = table.entries.get(info.string_id) if table else None
    return entry.text(values) if entry else None
