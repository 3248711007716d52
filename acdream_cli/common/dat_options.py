"""What the record commands have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from acdream_cli.common.output import note
from importer.dat.header import DAT_KINDS
from importer.dat.set import MissingDatError
from importer.errors import AcdreamError

_WARNINGS_SHOWN = 20


def _dat_kind(text: str | None) -> str | None:
    if text is not None and text.lower() not in DAT_KINDS:
        raise typer.BadParameter(f"choose from {', '.join(DAT_KINDS)}")
    return text and text.lower()


RecordArgument = Annotated[str, typer.Argument(metavar="ID", help="A record's id, or its name in the dat.")]
DatOption = Annotated[
    str | None, typer.Option("--dat", metavar="|".join(DAT_KINDS), callback=_dat_kind, help="Only this dat.")
]
TypeOption = Annotated[
    str | None, typer.Option("--type", metavar="NAME", help="Only this type of record, as `info` names it.")
]
JobsOption = Annotated[
    int | None, typer.Option(min=1, max=60, metavar="N", help="Processes to use; by default one a core, up to 6.")
]
RangeOption = Annotated[str | None, typer.Option("--range", metavar="FIRST-LAST", help="Only these ids, inclusive.")]


@contextmanager
def carrying_on() -> Iterator[Callable[[AcdreamError], None]]:
    """Gives a function that warns of something unreadable. If it was called, the command ends with status 2."""
    seen: dict[str, bool] = {}  # whether each message is an error; a dat that is simply absent is not

    def warn(error: AcdreamError) -> None:
        is_error = not isinstance(error, MissingDatError)
        if str(error) not in seen and len(seen) < _WARNINGS_SHOWN:
            note(f"{'Error' if is_error else 'Note'}: {error}")
        seen[str(error)] = is_error

    yield warn
    if len(seen) > _WARNINGS_SHOWN:
        note(f"... and {len(seen) - _WARNINGS_SHOWN:,} more errors")
    if any(seen.values()):
        raise typer.Exit(2)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the amount done and the total. Off a terminal, a line every 5 seconds."""
    if not sys.stderr.isatty():
        yield _progress_lines(description)
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(description, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def _progress_lines(description: str) -> Callable[[int, int], None]:
    from time import monotonic

    due = monotonic() + 5

    def report(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            note(f"{description}: {done:,} of {total:,}")
            due = monotonic() + 5

    return report
