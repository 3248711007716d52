"""How `dump-capture` prints its rows."""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from json.encoder import encode_basestring
from operator import itemgetter
from types import NoneType
from typing import Any

import orjson

from acdream_cli.common.output import Span, print_json, print_lines, print_table
from client.capture.reader import Capture
from client.capture.report import Row, code_of
from client.net import messages as m
from importer.codec import VerbatimText

_COLOURS = {"c2s": "yellow", "s2c": "cyan"}
_LINES_A_WRITE = 32


def print_json_lines(rows: Iterable[Row], *, at_once: bool = False) -> None:
    """A few at a time, except on a terminal or if wanted `at_once`, as from a pipe that is still being filled."""
    lines, count = map(_json_line, rows), 1 if at_once or sys.stdout.isatty() else _LINES_A_WRITE
    while True:
        batch: list[bytes] = []
        try:
            batch += islice(lines, count)
        finally:  # After Ctrl+C too: these may be all that a long search has found.
            sys.stdout.write(b"".join(batch).decode())
        if not batch:
            return


def _json_line(row: Row) -> bytes:
    """orjson is ten times quicker, but cannot escape. Lines stay ASCII, which is safe in any console."""
    try:
        if (line := orjson.dumps(row, None, orjson.OPT_APPEND_NEWLINE)).isascii():
            return line
    except orjson.JSONEncodeError:  # A file name that is not Unicode.
        pass
    return json.dumps(row, separators=(",", ":")).encode() + b"\n"


def print_messages(rows: Iterable[Row], *, name_files: bool) -> None:
    """Messages or packets. Columns have fixed widths so that a large capture starts to print at once."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    heading = f"{'packet':>6} {'seconds':>8} way {'code':<10} {'type':<24} {'bytes':>5} fields"

    def line(row: Row) -> list[Span]:
        when = f"{row['packet']:>6} {row['seconds']:>8.3f} "
        what = f"{row['direction']} {code_of(row):<10} {row['type']:<24} "
        details = f"{row['length']:>5} {row.get('problem') or _pairs(row['fields'] | row.get('named', {}))}"
        room = max(20, width - len(when + what))
        return [
            (when, "dim"),
            (what, _COLOURS[row["direction"]]),
            details if len(details) <= room else details[: room - 3] + "...",
        ]

    print_lines(_under_headings(rows, lambda row: [line(row)], heading, name_files))


def print_objects(rows: Iterable[Row], *, name_files: bool) -> None:
    print_lines(_under_headings(rows, _object_lines, None, name_files))


def _under_headings(
    rows: Iterable[Row], lines_of: Callable[[Row], Iterable[list[Span]]], heading: str | None, name_files: bool
) -> Iterator[list[Span]]:
    for file, group in groupby(rows, itemgetter("file")):
        if name_files:
            yield [(f"==> {file} <==", "bold")]
        if heading:
            yield [(heading, "bold")]
        for row in group:
            yield from lines_of(row)


def _object_lines(row: Row) -> Iterator[list[Span]]:
    facts = row | row["named"]
    seen = f"{row['messages']} messages, {row['first_seen']:.3f} to {row['last_seen']:.3f} s"
    yield [
        (f"{row['guid']} {row['name'] or '(no name)'}", "bold"),
        (f"  {seen}{', deleted' * (row['deleted'] is not None)}", "dim"),
    ]
    if position := row["position"]:
        yield [("  position ", "cyan"), _pairs(position), (f"  (the last of {len(row['positions'])})", "dim")]
    # An appraisal's tables are among the properties.
    appraisal = {name: value for name, value in facts.get("appraisal", {}).items() if name not in m.PROPERTY_NAMES}
    sections = [
        *((key, facts.get(key)) for key in ("game", "physics", "model", "player", "sold_by", "vendor")),
        *(("ware", ware) for ware in facts.get("wares", ())),
        *facts.get("properties", {}).items(),
        ("appraisal", appraisal),
        *facts.get("latest", {}).items(),
        *(("said", text) for text in facts.get("said", ())),
    ]
    for title, content in sections:
        if content:
            yield [(f"  {title} ", "cyan"), _pairs(content)]


def _pairs(value: Any) -> str:
    """Keys such as `$buckets` tell only how the bytes were laid out."""
    if type(value) is dict:
        return " ".join([f"{name}={_TEXT[type(each)](each)}" for name, each in value.items() if name[0] != "$"])
    return _TEXT[type(value)](value)


def _string(value: str) -> str:
    return value if value.isalnum() else encode_basestring(value)


# How a value is shown, by its type.
_TEXT: dict[type, Callable[[Any], str]] = {
    dict: lambda value: f"{{{_pairs(value)}}}",
    list: lambda value: f"[{', '.join([_TEXT[type(each)](each) for each in value])}]",
    float: lambda value: repr(round(value, 4)),  # Further digits of a 32-bit float are noise; the JSON has them all.
    str: _string,
    VerbatimText: _string,
    int: repr,
    bool: lambda value: "true" if value else "false",
    NoneType: lambda _: "none",
}


def print_summary(rows: Iterable[Row], totals: Counter[str], *, as_json: bool) -> None:
    """`totals` is read after the last row."""
    counts: Counter[tuple[str, str, str]] = Counter()
    sizes: Counter[tuple[str, str, str]] = Counter()
    for row in rows:
        kind = row["direction"], code_of(row), row["type"]
        counts[kind] += 1
        sizes[kind] += row["length"]
    if not totals:
        return
    columns = "direction", "code", "type", "count", "bytes"
    table = [(*kind, count, sizes[kind]) for kind, count in counts.most_common()]
    figures = {"shown": counts.total(), **totals}
    if as_json:
        print_json(figures | {"types": [dict(zip(columns, line, strict=True)) for line in table]})
    else:
        print_table(columns, ([str(cell) for cell in line] for line in table))
        print_lines([[""], [", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in figures.items())]])


def totals_of(capture: Capture) -> dict[str, int]:
    totals = capture.totals
    return {
        "files": 1,
        "packets": totals.packets,
        "clients": len(totals.clients),
        "other_frames": capture.file.frames - totals.packets,
        "bad_checksums": totals.bad_checksums,
        "unverified_checksums": totals.unverified,
        "repeated_fragments": totals.repeated_fragments,
        "incomplete_messages": totals.incomplete_messages,
        "missing_packets": totals.missing_packets,
        "cut_packets": totals.cut_packets,
        "malformed_packets": totals.malformed_packets,
        "unread_bytes": capture.file.unread_bytes,
    }
