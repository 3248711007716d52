"""`acdream dump-capture`: the game's messages in a pcap or pcapng file."""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from acdream_cli.output import Span, note, print_json, print_lines, print_table

if TYPE_CHECKING:
    from client.capture.reader import Capture

_COLOURS = {"c2s": "yellow", "s2c": "cyan"}


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pcap or pcapng file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines, one per message.")] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Count the messages of each type.")] = False,
    packets: Annotated[bool, typer.Option("--packets", help="Show packets instead of messages.")] = False,
    direction: Annotated[Literal["c2s", "s2c"] | None, typer.Option(help="Only to, or only from, the server.")] = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help="Only this name (* is a wildcard), opcode, action or event."),
    ] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="TYPE", help="Leave out this type.")] = None,
    grep: Annotated[str | None, typer.Option(metavar="TEXT", help="Only with this text or guid in a field.")] = None,
) -> None:
    """Decode the game's traffic in a capture. Passwords are masked.

    Example: acdream dump-capture session.pcap --type "*Wield*" --json
    """
    from client.capture.reader import Capture
    from client.capture.report import Filter, describe_message, describe_packet

    wanted = Filter(direction, only or (), exclude or (), grep)
    if not packets:
        wanted.check_names()
    capture = Capture(file)
    every = map(describe_packet, capture.packets()) if packets else map(describe_message, capture.messages())
    rows = filter(wanted.passes, every)
    if summary:
        _print_summary(rows, capture, as_json)
    elif as_json:
        sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    else:
        print_lines(_table(rows))
    _note_troubles(capture)


def _table(rows: Iterable[dict[str, Any]]) -> Iterator[list[Span]]:
    """Columns have fixed widths so that a large capture starts to print at once."""
    from client.capture.report import code_of

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    start = None
    for row in rows:
        if start is None:
            start = row["time"]
            yield [(f"{'packet':>6} {'seconds':>8} way {'code':<10} {'type':<24} {'bytes':>5} fields", "bold")]
        when = f"{row['packet']:>6} {row['time'] - start:>8.3f} "
        what = f"{row['direction']} {code_of(row):<10} {row['type']:<24} "
        pairs = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in (row["fields"] or {}).items())
        details = f"{row['length']:>5} {row.get('problem') or ' '.join(pairs)}"
        room = max(20, width - len(when + what))
        yield [
            (when, "dim"),
            (what, _COLOURS[row["direction"]]),
            details[: room - 3] + "..." * (len(details) > room - 3),
        ]


def _print_summary(rows: Iterable[dict[str, Any]], capture: "Capture", as_json: bool) -> None:
    from client.capture.report import code_of

    counts: Counter[tuple[str, str, str]] = Counter()
    sizes: Counter[tuple[str, str, str]] = Counter()
    for row in rows:
        kind = row["direction"], code_of(row), row["type"]
        counts[kind] += 1
        sizes[kind] += row["length"]
    columns = "direction", "code", "type", "count", "bytes"
    table = [(*kind, count, sizes[kind]) for kind, count in counts.most_common()]
    totals = {
        "shown": counts.total(),
        "packets": capture.totals.packets,
        "clients": len(capture.totals.clients),
        "other_frames": capture.file.frames - capture.totals.packets,
        "bad_checksums": capture.totals.bad_checksums,
        "unverified_checksums": capture.totals.unverified,
        "repeated_fragments": capture.totals.repeated_fragments,
        "incomplete_messages": capture.totals.incomplete_messages,
    }
    if as_json:
        print_json(totals | {"types": [dict(zip(columns, line, strict=True)) for line in table]})
    else:
        print_table(columns, ([str(cell) for cell in line] for line in table))
        print_lines([[""], [", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in totals.items())]])


def _note_troubles(capture: "Capture") -> None:
    if capture.file.damage:
        note(f"The file is damaged or cut short after {capture.file.frames} frames.")
    if not capture.totals.packets:
        note(f"None of its {capture.file.frames} frames is an Asheron's Call packet.")
    if capture.totals.bad_checksums:
        note(f"Packets with a wrong checksum, shown all the same: {capture.totals.bad_checksums}.")
    if capture.totals.incomplete_messages:
        note(f"Messages left out because a fragment is missing: {capture.totals.incomplete_messages}.")
