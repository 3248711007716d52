"""`acdream ls`."""

import sys
from array import array
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from acdream_cli.common.dat_options import DatOption, RangeOption, TypeOption, carrying_on
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note
from importer.ids import format_id
from importer.toolkit.lookup import Stored, select

_LINES_PER_WRITE = 8192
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
        elif as_json:
            matched = _write_in_bulk(_json_pieces(selection.records(dat_set, warn))) > len(_NO_RECORDS)
        else:
            matched = _write_in_bulk(map(_line, selection.records(dat_set, warn))) > 0
        if not matched:
            note("No records match")


def _print_ids(runs: Iterator["array[int]"], as_json: bool) -> bool:
    """Says whether there were any. Formatting 800,000 ids one at a time would take longer than finding them."""
    start, separator, end = ("", "\n", "\n")
    if as_json:
        start, separator, end = ('[\n  "', '",\n  "', '"\n]\n') if sys.stdout.isatty() else ('["', '", "', '"]\n')
    matched = False
    for ids in filter(None, runs):
        ids.byteswap()
        text = ids.tobytes().hex("\n", 4).upper().replace("\n", f"{separator}0x")
        sys.stdout.write(f"{separator if matched else start}0x{text}")
        matched = True
    sys.stdout.write(end if matched else _NO_RECORDS * as_json)
    return matched


def _write_in_bulk(pieces: Iterator[str]) -> int:
    """Gives the length written. A console, or an unbuffered pipe, would otherwise cost a system call for each line."""
    return sum(map(sys.stdout.write, iter(lambda: "".join(islice(pieces, _LINES_PER_WRITE)), "")))


def _line(stored: Stored) -> str:
    return f"{format_id(stored.id)}  {stored.file.kind:<7}  {stored.type_name:<19}  {stored.entry.size:>9}\n"


def _json_pieces(records: Iterator[Stored]) -> Iterator[str]:
    """A JSON list, written as it goes so that memory stays flat."""
    import json

    separator = "["
    for stored in records:
        yield separator + json.dumps(
            stored.summary() | {"size": stored.entry.size, "iteration": stored.entry.iteration}
        )
        separator = ",\n"
    yield _NO_RECORDS if separator == "[" else "]\n"
