"""`acdream dump-capture`: the game's messages in pcap or pcapng files."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from acdream_cli.common.dat_options import progress_bar
from acdream_cli.common.output import note
from importer.errors import AcdreamError

if TYPE_CHECKING:
    from client.capture.report import Row
    from client.capture.timeline import Timeline


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="pcap or pcapng files, or folders of them.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines, one per message.")] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Count the messages of each type.")] = False,
    packets: Annotated[bool, typer.Option("--packets", help="Show packets instead of messages.")] = False,
    objects: Annotated[bool, typer.Option("--objects", help="Show each object, with all that is known of it.")] = False,
    direction: Annotated[Literal["c2s", "s2c"] | None, typer.Option(help="Only to, or only from, the server.")] = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help="Only this name (* is a wildcard), opcode, action or event."),
    ] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="TYPE", help="Leave out this type.")] = None,
    about: Annotated[
        list[str] | None, typer.Option("--object", metavar="OBJECT", help="Only about this guid, or part of a name.")
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="Only from this time on: 90 or 1:30.")] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Only up to this time.")] = None,
    grep: Annotated[str | None, typer.Option(metavar="TEXT", help="Only with this text or guid in a field.")] = None,
) -> None:
    """Decode the game's traffic in captures. Passwords are masked. Times count from each file's first packet.

    Example: acdream dump-capture session.pcap --type "*Wield*" --json
    """
    from acdream_cli.captures import views as views
    from client.capture.filters import Filter, parse_time
    from client.capture.objects import describe_objects

    if objects and (packets or summary):
        raise AcdreamError(f"Give --objects or {'--packets' if packets else '--summary'}, not both.")
    if packets and about:
        raise AcdreamError("--object chooses among messages or objects, so it cannot go with --packets.")
    times = -math.inf if since is None else parse_time(since), math.inf if until is None else parse_time(until)
    wanted = Filter(direction, only or (), exclude or (), grep, about or (), *times)
    wanted.check_names(packets=packets)

    def rows_of(timeline: "Timeline") -> Iterator["Row"]:
        if packets:
            return wanted.packets(timeline.capture)
        if objects:
            return describe_objects(timeline, wanted)
        return wanted.outlines(timeline) if summary else wanted.messages(timeline)

    run = _FileReader(_list_captures(files))
    # A bar would be drawn among rows that reach the same terminal, whether directly or through `grep`.
    to_file = sys.stdout.seekable() and not sys.stdout.isatty()
    rows = run.rows(rows_of, show_bar=summary or to_file or not sys.stderr.isatty())
    if summary:
        views.print_summary(rows, run.totals, as_json=as_json)
    elif as_json:
        views.print_json_lines(rows, at_once=not all(path.is_file() for path in run.paths))
    else:
        (views.print_objects if objects else views.print_messages)(rows, name_files=len(run.paths) > 1)
    sys.stdout.flush()
    for line in run.notes:
        note(line)
    if run.totals:
        wanted.check_numbers()
        for pattern in wanted.unmatched_objects():
            note(f"No object's guid or name matches {pattern!r}.")
    raise typer.Exit(run.status)


def _list_captures(paths: list[Path]) -> list[Path]:
    from client.capture.pcap import find_captures

    found = []
    for path in paths:
        path.stat()  # A wrong path is refused before any file is read.
        inside = find_captures(path) if path.is_dir() else [path]
        if not inside:
            raise AcdreamError(f"There is no .pcap, .pcapng or .cap file in {path}.")
        found += inside
    return found


@dataclass
class _FileReader:
    """Reads file after file. One that is unreadable does not stop the rest."""

    paths: list[Path]
    status: int = 0
    notes: list[str] = field(default_factory=list)  # Kept for the end, where they are not lost among the rows.
    totals: Counter[str] = field(default_factory=Counter)

    def rows(self, rows_of: Callable[["Timeline"], Iterator["Row"]], *, show_bar: bool) -> Iterator["Row"]:
        from acdream_cli.captures.views import totals_of
        from client.capture.timeline import Timeline

        several = len(self.paths) > 1
        sizes = [path.stat().st_size if path.is_file() else 0 for path in self.paths]
        done, total = 0, sum(sizes)
        with progress_bar("Reading, KB") if show_bar and total else nullcontext() as progress:
            for number, (path, size) in enumerate(zip(self.paths, sizes, strict=True), 1):
                if several and (show_bar or not sys.stdout.isatty()):
                    note(f"[{number}/{len(self.paths)}] {path}")
                timeline = Timeline(path)
                if progress:
                    timeline.capture.file.on_progress = partial(_report, progress, done, total)
                done += size
                try:
                    yield from rows_of(timeline)
                except (AcdreamError, OSError) as error:
                    reason = f"{path}: {error.strerror}" if isinstance(error, OSError) else error
                    self.notes.append(f"Error: {reason}")
                    self.status = 2
                    continue
                self.notes += [f"{path}: {loss}" if several else loss for loss in timeline.losses()]
                self.status = max(self.status, int(timeline.capture.damaged))
                self.totals.update(totals_of(timeline.capture))


def _report(progress: Callable[[int, int], None], earlier_files: int, total: int, position: int) -> None:
    progress((earlier_files + position) >> 10, total >> 10)
