"""The records that are tables, as CSV that a spreadsheet opens without running or reinterpreting any text."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.toolkit.lookup import Stored
from importer.toolkit.plain import to_plain

Row = dict[str, Any]

#: For each type that is a table of entries, the field that holds them.
_ENTRIES = {
    "SpellTable": "spells",
    "SpellComponentTable": "components",
    "SkillTable": "skills",
    "ContractTable": "contracts",
}
CSV_TYPES = frozenset(
    {*_ENTRIES, "StringTable", "ExperienceTable", "ChatPoseTable", "EnumMapper", "DidMapper", "DualDidMapper"}
)
# What a spreadsheet would take for a formula, a number, a date or a truth value; and the mark itself.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"""
    \s* [=+\-@\uff1d\uff0b\uff0d\uff20] | ['\t\r\n]
    | \s* (?: true | false
        | [$(]? [.,]? \d [\d\s.,:/\-]*+ (?: e[+-]?\d+ | [ap]m | [%)] )?
        | (?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec ) [a-z]{0,6} [\s/\-]? \d [\d\s,/\-]*+
    ) \s* \Z
    """,
    re.IGNORECASE | re.VERBOSE,
)


def table_csv(dats: DatSet, stored: Stored) -> bytes:
    """UTF-8 with a byte order mark, which Excel needs. Text that would not stay text gets an apostrophe before it."""
    if stored.type_name not in CSV_TYPES:
        raise AcdreamError(f"It is no table. These types have a CSV form: {', '.join(sorted(CSV_TYPES))}")
    rows = [dict(_flattened(row)) for row in _rows(stored.type_name, stored.decode(dats))]
    text = io.StringIO(newline="")
    columns = list(dict.fromkeys(column for row in rows for column in row)) or ["id"]
    # Quoting all text keeps it in one cell where a spreadsheet also splits at semicolons or tabs.
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _rows(type_name: str, record: Any) -> Iterator[Row]:
    if type_name in _ENTRIES:
        for key, entry in getattr(record, _ENTRIES[type_name]).items():
            yield {"id": key} | to_plain(entry, storage=False)
    elif type_name == "StringTable":
        for key, entry in record.entries.items():
            yield {"id": format_id(key), "text": entry.text()} | to_plain(entry, storage=False)
    elif type_name == "ExperienceTable":
        lists = {name: values for name, values in to_plain(record, storage=False).items() if name != "id"}
        for rank in range(max(map(len, lists.values()))):
            yield {"rank": rank} | {name: values[rank] for name, values in lists.items() if rank < len(values)}
    elif type_name == "ChatPoseTable":
        unused = [("", pose) for pose in record.emotes if pose not in record.poses.values()]
        for word, pose in [*record.poses.items(), *unused]:
            yield {"word": word, "pose": pose} | to_plain(record.emotes.get(pose, {}), storage=False)
    elif type_name == "EnumMapper":
        yield from ({"id": format_id(key), "name": name} for key, name in record.names.items())
    else:
        halves = ("client", record.files, record.names), ("server", record.server_files, record.server_names)
        for half, files, names in halves:
            for key in {**files, **names}:
                file = format_id(files[key]) if key in files else ""
                yield {"id": format_id(key), "name": names.get(key, ""), "file": file, "half": half}


def _flattened(value: Any, column: str = "") -> Iterator[tuple[str, Any]]:
    """A nested field is a column with a dotted name. A list is one cell, its items parted by ` | `."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flattened(item, f"{column}.{key}" if column else key)
    elif isinstance(value, list):
        yield from _flattened(" | ".join(map(str, value)), column)
    else:
        yield column, f"'{value}" if isinstance(value, str) and _NOT_TAKEN_AS_TEXT.match(value) else value
