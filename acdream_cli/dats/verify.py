"""`acdream verify`."""

import platform
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.metadata import version

import typer

from acdream_cli.common.dat_options import JobsOption, progress_bar
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, print_json, print_lines, print_table
from importer.ids import format_id
from importer.layout import Layouts
from importer.toolkit.checking import Problem
from importer.toolkit.verify import CheckedFile, Report, verify
from importer.toolkit.workers import default_jobs
from importer.wording import counted

_PROBLEMS_PER_TYPE, _NOTES_SHOWN, _PANELS_SHOWN = 10, 40, 4


def command(
    jobs: JobsOption = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check that every record and layout can be read.

    Exits with 1 if anything is unreadable. Totals are compared with retail's. The report holds no game content, so it
    can go in a bug report.

    \b
    Example:
      acdream verify --dats "C:\\Turbine\\Asheron's Call"
    """
    jobs = jobs or default_jobs()
    with choose_dats(dats, sample, mods) as dat_set, progress_bar("Decoding") as show_progress:
        report = verify(dat_set, jobs=jobs, layout_check=_panel_needs, on_progress=show_progress)
    if as_json:
        print_json(_as_json(report))
    else:
        _print_report(report)
    raise typer.Exit(not report.ok)


def _panel_needs(layouts: Layouts) -> Iterable[str]:
    from client.panels.screens.required_elements import missing_elements

    return missing_elements(layouts)


def _program() -> str:
    return f"acdream {version('acdream')}, Python {platform.python_version()}, {platform.system()}"


def _as_json(report: Report) -> dict[str, object]:
    return {
        "ok": report.ok,
        "records": report.records,
        "problems": [
            problem._asdict() | {"id": None if problem.id is None else format_id(problem.id)}
            for problem in report.findings.problems
        ],
        "problem_count": report.findings.problem_count,
        "notes": report.notes + report.layout_notes,
        "totals": [total._asdict() for total in report.totals],
        "dats": [
            file._asdict() | {"header": file.header._asdict() | {"major_version": file.header.major_version.hex()}}
            for file in report.files
        ],
        "program": _program(),
    }


def _print_report(report: Report) -> None:
    print_lines([[(_program(), "dim")], []])
    print_table(("file", "records", "bytes", "block", "engine"), map(_file_row, report.files))
    print()
    marks: dict[bool, Span] = {True: ("same", "green"), False: ("differs", "yellow")}
    rows = [(name, f"{found:,}", f"{retail:,}", marks[found == retail]) for name, found, retail in report.totals]
    print_table(("total", "found", "retail", "result"), rows)
    print()
    for notes, shown in (report.notes, _NOTES_SHOWN), (report.layout_notes, _PANELS_SHOWN):
        print_lines([("Note: ", "yellow"), text] for text in notes[:shown])
        if len(notes) > shown:
            print(f"... and {len(notes) - shown:,} more such notes, which --json lists")
    lines = list(_problem_lines(report.findings.problems))
    print_lines(lines)
    if (count := report.findings.problem_count) > len(lines):
        print(f"... and {count - len(lines):,} more problems; --json lists the first {len(report.findings.problems):,}")
    if report.ok:
        print_lines([[(f"OK: all {report.records:,} records are readable", "bold green")]])
    else:
        print_lines([[(f"FAILED: {counted(count, 'problem')} in {report.records:,} records", "bold red")]])


def _file_row(file: CheckedFile) -> list[Span]:
    records = sum(file.types.values())
    return [file.name, f"{records:,}", f"{file.size:,}", str(file.header.block_size), str(file.header.engine_version)]


def _problem_lines(problems: list[Problem]) -> Iterator[list[Span]]:
    shown: Counter[tuple[str, str | None]] = Counter()
    for problem in problems:
        shown[problem.file, problem.type] += 1
        if shown[problem.file, problem.type] <= _PROBLEMS_PER_TYPE:
            record = "" if problem.id is None else f" {problem.type} {format_id(problem.id)}"
            place = "" if problem.offset is None else f" ({problem.size:,} bytes), offset {problem.offset}"
            yield [("Problem: ", "bold red"), f"{problem.file}{record}{place}: {problem.cause}"]
