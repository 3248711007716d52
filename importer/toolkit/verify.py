"""Reading a whole dat set: every tree, every record to its last byte, and every layout.

Only unreadable data is a problem. References that dangle and totals that differ from retail's are notes, since retail
has the first and mods cause both.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from importer.dat import DatFile, DatSet
from importer.dat.header import DAT_KINDS, ENTRY, DatHeader, ids_in
from importer.errors import AcdreamError, DatError
from importer.ids import format_id
from importer.layout import Layouts
from importer.layout.resolver import LayoutError
from importer.records.registry import type_name
from importer.toolkit import totals
from importer.toolkit.checking import Checker, Findings, Problem, opened
from importer.toolkit.inventory import REQUIRED_DATS, count_types
from importer.toolkit.lookup import no_dats_error
from importer.toolkit.totals import Total
from importer.toolkit.workers import map_batches

# Portal records take about a hundred times longer each than cells. Small batches keep all cores busy to the end.
_BATCH_RECORDS = {"cell": 8_000}
_OTHER_BATCH_RECORDS = 1_000
# Below this, starting processes would take longer than the work.
_SMALL_SET_BYTES = 24 << 20
_EXAMPLES = 3

LayoutCheck = Callable[[Layouts], Iterable[str]]


class CheckedFile(NamedTuple):
    name: str
    kind: str
    size: int
    header: DatHeader
    types: dict[str, int]


@dataclass(slots=True)
class Report:
    files: list[CheckedFile] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    notes: list[str] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    layout_notes: list[str] = field(default_factory=list)
    """What `layout_check` said."""

    @property
    def ok(self) -> bool:
        return not self.findings.problem_count

    @property
    def records(self) -> int:
        return sum(sum(file.types.values()) for file in self.files)

    def add_damage(self, path: Path, error: DatError) -> None:
        """Folders are left out of the message, since a report is meant to be shared."""
        self.findings.add_problem(Problem(path.name, error.without_path()))


def verify(
    dats: DatSet,
    *,
    jobs: int = 1,
    layout_check: LayoutCheck | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """Checks every `client_*.dat` in the folder. `layout_check` may add sentences of its own.

    With several `jobs` the work goes to new processes, so a script needs the `if __name__ == "__main__"` guard.
    """
    report = Report()
    with ExitStack() as stack:
        files = _open_files(dats, report, stack)
        referable = [file.path for file in files if file.kind != "cell"]
        # Cells come last: their batches are the quickest, so no core is left with a long one at the end.
        files.sort(key=lambda file: file.kind == "cell")
        report.files = [_survey(file, report) for file in files]
        batches = ((file.path, batch) for file in files for batch in _batches(file))
        jobs = jobs if sum(file.size for file in files) > _SMALL_SET_BYTES else 1
        compare = partial(_compare_with_retail, dats, report, layout_check)
        done = 0
        for (_, entries), findings in map_batches(dats, partial(Checker, referable=referable), batches, jobs, compare):
            report.findings.absorb(findings)
            on_progress((done := done + len(entries)) // ENTRY.size, report.records)
    report.notes += [f"{oddity}: {count:,}" for oddity, count in report.findings.oddities.items()]
    report.notes += _dangling_notes(report.findings.dangling, {file.kind for file in report.files})
    return report


def _open_files(dats: DatSet, report: Report, stack: ExitStack) -> list[DatFile]:
    paths = {path: None for path in sorted(dats.folder.iterdir()) if Path(path.name.lower()).match("client_*.dat")}
    refusals = {}
    for kind in DAT_KINDS:
        try:
            if file := dats.optional_file(kind):
                paths[file.path] = None
            elif kind in REQUIRED_DATS:
                report.notes.append(f"There is no {kind} dat ({DAT_KINDS[kind].file_name})")
        except DatError as error:
            named = error.path if error.path != dats.folder else None
            refusals[str(error)] = named or dats.folder / DAT_KINDS[kind].file_name, error
    if not paths and not refusals:
        raise no_dats_error(dats)
    files = []
    for path in paths:
        try:
            files.append(file := stack.enter_context(opened(dats, path)))
        except DatError as error:
            refusals[str(error)] = path, error
            continue
        if file.cut_off:
            report.findings.add_problem(Problem(path.name, file.cut_off))
    for path, refusal in refusals.values():
        report.add_damage(path, refusal)
    return files


def _survey(file: DatFile, report: Report) -> CheckedFile:
    """Walks a dat's tree, and reports its damage. Unlike `id_runs`, the entries also reveal a mod's broken files."""
    types = count_types(file.kind, map(ids_in, file.entry_runs(on_damage=partial(report.add_damage, file.path))))
    return CheckedFile(file.path.name, file.kind, file.size, file.header, types)


def _batches(file: DatFile) -> Iterator[bytes]:
    """Walks the tree a second time, since keeping its entries would take 24 bytes a record."""
    limit, batch = _BATCH_RECORDS.get(file.kind, _OTHER_BATCH_RECORDS) * ENTRY.size, bytearray()
    for table in file.entry_tables(on_damage=lambda _: None):
        batch += table
        if len(batch) >= limit:
            yield bytes(batch)
            batch.clear()
    yield bytes(batch)


def _compare_with_retail(dats: DatSet, report: Report, layout_check: LayoutCheck | None) -> None:
    for checked in report.files:
        with suppress(DatError):
            if dats.file(checked.kind).path.name == checked.name:
                report.totals += totals.dat_totals(dats, checked.kind, sum(checked.types.values()))
    report.totals += totals.table_totals(dats)
    # Whatever stops this is a dat or a record that cannot be read, which is reported where it is met.
    with suppress(AcdreamError):
        layouts = Layouts(dats)
        report.totals += totals.layout_totals(_resolve_layouts(layouts, report))
        report.layout_notes += layout_check(layouts) if layout_check else ()
    if different := sum(total.found != total.retail for total in report.totals):
        report.notes.append(f"{different} of {len(report.totals)} totals differ from the end-of-retail set's")


def _resolve_layouts(layouts: Layouts, report: Report) -> Counter[str]:
    counts: Counter[str] = Counter()
    left_out: dict[str, None] = {}
    for layout_id in layouts.ids():
        try:
            layout = layouts.resolve(layout_id)
            counts += totals.count_layout(layouts.dats, layout)
            left_out |= dict.fromkeys(
                f"The {problem}{'. Retail has this too' * (problem[:2] == totals.ORPHAN)}"
                for problem in layout.problems
            )
        except LayoutError as error:
            report.findings.add_problem(
                Problem(layouts.dats.file("local").path.name, str(error), layout_id, "LayoutDesc")
            )
        except AcdreamError:
            continue
    report.notes += left_out
    return counts


def _dangling_notes(dangling: dict[int, tuple[str, int]], kinds_present: set[str]) -> Iterator[str]:
    by_type = defaultdict(list)
    sharper_images = 0
    for absent, (user_type, user_id) in sorted(dangling.items()):
        if user_type == "SurfaceTexture" and "highres" not in kinds_present:
            sharper_images += 1
        else:
            by_type[type_name("portal", absent)].append(f"{format_id(absent)} (by {user_type} {format_id(user_id)})")
    if sharper_images:
        yield (
            f"Textures name {sharper_images:,} images that are absent, as is normal without the optional "
            f"{DAT_KINDS['highres'].file_name} (retail: {totals.IMAGES_ONLY_IN_HIGHRES:,})"
        )
    for name, examples in by_type.items():
        more = ", ..." if len(examples) > _EXAMPLES else ""
        yield f"{name} ids that are used but absent: {len(examples):,}: {', '.join(examples[:_EXAMPLES])}{more}"
