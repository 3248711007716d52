"""`acdream ls`."""

import sys
from array import array
from collections.abc import Iterator
from itertools import starmap
from typing import Annotated

import typer

from acdream_cli.common.dat_options import DatOption, RangeOption, TypeOption, carrying_on
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note
from importer.records.registry import type_name as name_of_type
from importer.toolkit.lookup import select

_LINE = "0x%08X  %-7s  %-19s  %9d"
_JSON = '{"id": "0x%08X", "dat": "%s", "type": "%s", "size": %d, "iteration": %d}'
_NO_RECORDS = "[]\n"


def command(
    dat: DatOption = None,
    type_name: TypeOption = None,
    id_range: RangeOption = None,
    ids: Annotated[bool, typer.Option("--ids", help="Print only the ids, one a line, ascending.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """List records, with their dats, types and sizes.

    \b
    Example:
      acdream ls --type Setup
      acdream ls --dat cell --range A9B4 --ids
    """
    selection = select(dat, type_name, id_range)
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn:
        if ids:
            matched = _print_ids(selection.merged_id_runs(dat_set, warn), as_json)
        else:
            files = selection.files(dat_set, warn)
            matched = _print_records(((f.kind, run) for f in files for run in selection.entry_runs(f, warn)), as_json)
        if not matched:
            note("No records match")


def _print_ids(runs: Iterator["array[int]"], as_json: bool) -> bool:
    """Formats in bulk, since one call for each of 800,000 ids would take longer than finding them."""
    start, separator, end = "", "\n", "\n"
    if as_json:
        start, separator, end = ('[\n  "', '",\n  "', '"\n]\n') if sys.stdout.isatty() else ('["', '", "', '"]\n')

    def text(ids: "array[int]") -> str:
        ids.byteswap()
        return "0x" + ids.tobytes().hex("\n", 4).upper().replace("\n", f"{separator}0x")

    return _write_joined(map(text, filter(None, runs)), start, separator, end, _NO_RECORDS * as_json)


def _print_records(runs: Iterator[tuple[str, list[tuple[int, ...]]]], as_json: bool) -> bool:
    """The names of dats and types need no escaping in JSON."""

    def text(kind: str, entries: list[tuple[int, ...]]) -> str:
        if as_json:
            rows = [(i, kind, name_of_type(kind, i), size, iteration) for _, _, i, _, size, _, iteration in entries]
            return ",\n".join(map(_JSON.__mod__, rows))
        return "\n".join([_LINE % (i, kind, name_of_type(kind, i), size) for _, _, i, _, size, _, _ in entries])

    frame = ("[", ",\n", "]\n", _NO_RECORDS) if as_json else ("", "\n", "\n", "")
    return _write_joined(starmap(text, runs), *frame)


def _write_joined(pieces: Iterator[str], start: str, separator: str, end: str, empty: str) -> bool:
    """Writes as it goes, so that memory stays flat. Says whether there were any pieces."""
    any_written = False
    for piece in pieces:
        sys.stdout.write((separator if any_written else start) + piece)
        any_written = True
    sys.stdout.write(end if any_written else empty)
    return any_written
