"""`acdream diff` when both sides are dat sets."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from acdream_cli.common.output import Span, note, print_json, print_lines
from acdream_cli.common.saving import note_missing
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.ids import format_id
from importer.missing import listing_missing
from importer.toolkit.compare import FieldChange, RecordChange, compare_dats, compare_headers, unmatched_dats

_STYLES = {"added": "green", "removed": "red", "changed": "yellow", "entry": "yellow"}
_FIELDS_SHOWN, _VALUE_WIDTH = 20, 100
_ENTRIES_SHOWN = 20  # A tool that drops dates changes every entry, which would bury the records that differ.


def report(before: DatSet, after: DatSet, pictures: Path | None, as_json: bool) -> bool:
    """Prints the differences, and says whether there were any. Pictures go in the folder `pictures`."""
    unmatched = unmatched_dats(before, after)
    headers = compare_headers(before, after)
    counts: Counter[str] = Counter()
    listed, visible, problem = [], [], None
    for change in compare_dats(before, after):
        counts[change.kind] += 1
        problem = problem or change.problem
        if pictures and change.kind != "entry" and change.stored.file.kind != "cell":
            visible.append(change._replace(fields=()))
        if as_json:
            listed.append(_as_json(change))
        elif change.kind != "entry" or counts["entry"] <= _ENTRIES_SHOWN:
            print_lines(_lines(change))
    with listing_missing() as missing:
        written = _write_pictures(before, after, visible, pictures) if pictures else {}
    note_missing(missing)
    differ = bool(counts or unmatched or headers)
    if as_json:
        files = {format_id(record_id): str(path) for record_id, path in written.items()}
        lone = {kind: str(file.path) for kind, file in unmatched.items()}
        totals = {kind: counts[kind] for kind in _STYLES}
        head = {kind: [field._asdict() for field in fields] for kind, fields in headers.items()}
        found = {"changes": listed, "headers": head, "unmatched_dats": lone, "pictures": files}
        print_json({"ok": not differ, **totals, **found})
    else:
        print_lines([f"Only one side has a {kind} dat: {file.path}"] for kind, file in unmatched.items())
        for kind, fields in headers.items():
            print_lines([[("header  ", "yellow"), f" {kind}"], *map(_field_line, fields)])
        summary = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("added", "removed", "changed"))
        if counts["entry"]:
            rest = ", all of which --json lists" * (counts["entry"] > _ENTRIES_SHOWN)
            summary += f", {counts['entry']:,} with only a different entry{rest}"
        print(summary if differ else "The records are the same")
    if pictures:
        note(f"Wrote {len(written):,} pictures to {pictures}")
    if problem:
        raise AcdreamError(f"Not every record could be compared. {problem}")
    return differ


def write_mod(before: DatSet, after: DatSet, folder: Path) -> None:
    from importer.mods.from_diff import write_diff_as_mod

    note(f"Wrote a mod of {write_diff_as_mod(before, after, folder):,} records to {folder}")


def _write_pictures(before: DatSet, after: DatSet, changes: list[RecordChange], folder: Path) -> dict[int, Path]:
    from importer.golden.pictures import png_bytes
    from importer.toolkit.change_pictures import change_pictures

    written = {}
    for record_id, sheet in change_pictures(before, after, changes):
        written[record_id] = folder / f"{record_id:08X}.diff.png"
        write_atomically(written[record_id], png_bytes(sheet))
    return written


def _as_json(change: RecordChange) -> dict[str, object]:
    entry = [field._asdict() for field in change.entry]
    details = {"fields": [field._asdict() for field in change.fields], "more_fields": change.more_fields}
    return {"change": change.kind, **change.stored.summary(), **details, "problem": change.problem, "entry": entry}


def _lines(change: RecordChange) -> Iterator[list[Span]]:
    stored = change.stored
    label = f"{change.kind:<8}", _STYLES[change.kind]
    yield [label, f" {stored.file.kind:<7} ", (format_id(stored.id), "cyan"), f" {stored.type_name}"]
    if change.problem:
        yield [("    unreadable: ", "bold red"), change.problem]
    yield from (_field_line(field._replace(path=f"entry {field.path}")) for field in change.entry)
    yield from map(_field_line, change.fields[:_FIELDS_SHOWN])
    if len(change.fields) > _FIELDS_SHOWN:
        yield [(f"    ... and {'over ' * change.more_fields}{len(change.fields) - _FIELDS_SHOWN} more fields", "dim")]


def _field_line(field: FieldChange) -> list[Span]:
    return [f"    {field.path}: ", (_brief(field.before), "red"), " -> ", (_brief(field.after), "green")]


def _brief(value: object) -> str:
    text = "none" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")
    return text if len(text) <= _VALUE_WIDTH else text[:_VALUE_WIDTH] + "..."
