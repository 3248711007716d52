"""The inner loop of verification: read and decode one batch of a dat's records. It also runs in worker processes."""

import gc
import signal
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from traceback import extract_tb
from typing import Any, NamedTuple

from importer.dat import DatFile, DatSet
from importer.dat.header import ENTRY
from importer.errors import AcdreamError, FormatError, RecordError
from importer.records.binary import decode
from importer.records.image import PixelFormat, RenderSurface
from importer.records.registry import RecordType, type_of
from importer.toolkit.lookup import UNKNOWN_TYPE
from importer.toolkit.uses import used_ids

MAX_PROBLEMS = 1000


class Problem(NamedTuple):
    """Something unreadable. It holds positions and causes, never the game's content."""

    file: str
    cause: str
    id: int | None = None
    type: str | None = None
    offset: int | None = None
    """Within the record; within the file if the record's blocks could not be read."""
    size: int | None = None


@dataclass(slots=True)
class Findings:
    problems: list[Problem] = field(default_factory=list)
    """The first MAX_PROBLEMS of `problem_count`."""
    problem_count: int = 0
    dangling: dict[int, tuple[str, int]] = field(default_factory=dict)
    """Each absent id, with the type and id of one record that uses it."""
    oddities: Counter[str] = field(default_factory=Counter)

    def add_problem(self, problem: Problem) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)

    def absorb(self, other: "Findings") -> None:
        self.problems += other.problems[: MAX_PROBLEMS - len(self.problems)]
        self.problem_count += other.problem_count
        self.dangling = other.dangling | self.dangling
        self.oddities += other.oddities


class Checker:
    """Checks batches against `known_ids`, those of all the set's records outside the cell dat."""

    def __init__(self, dats: DatSet, known_ids: Iterable[int]) -> None:
        self._dats = dats
        self._known_ids = frozenset(known_ids)

    def check(self, path: Path, entries: bytes) -> Findings:
        findings = Findings()
        file = DatFile(path)
        try:
            self._check(file, entries, findings)
        finally:
            file.close()
        return findings

    def _check(self, file: DatFile, entries: bytes, findings: Findings) -> None:
        kind, read, all_known = file.kind, file.read_entry, self._known_ids.issuperset
        current_type: RecordType | None = None
        record_class: Any = None
        name, property_kinds = UNKNOWN_TYPE, self._property_kinds
        for entry in ENTRY.iter_unpack(entries):
            record_id = entry[2]
            if (record_type := type_of(kind, record_id)) is not current_type:
                current_type, record_class = record_type, record_type and record_type.record_class()
                name = record_type.name if record_type else UNKNOWN_TYPE
            try:
                data = read(entry)
                if record_class is None or (not data and kind == "cell"):
                    findings.oddities[f"{name} records " + ("are empty" if record_class else "have no decoder")] += 1
                    continue
                record = decode(record_class, data, property_kinds)
                if record_class is RenderSurface and record.format == PixelFormat.JPEG:
                    record.to_image()
            except (FormatError, RecordError) as error:
                findings.add_problem(Problem(file.path.name, error.cause, record_id, name, error.offset, entry[4]))
                continue
            except Exception as error:  # a fault of ours, which the report must carry rather than die of
                findings.add_problem(Problem(file.path.name, _describe_fault(error), record_id, name, 0, entry[4]))
                continue
            if getattr(record, "id", record_id) != record_id:
                findings.oddities[f"{name} records store an id other than the one they are filed under"] += 1
            if not all_known(used := used_ids(record)):
                for absent in set(used) - self._known_ids:
                    findings.dangling.setdefault(absent, (name, record_id))

    def _property_kinds(self) -> Any:
        try:
            return self._dats.property_kinds
        except AcdreamError:
            raise FormatError("it needs the portal dat's MasterProperty, which cannot be read", 0) from None


def _describe_fault(error: Exception) -> str:
    """Where it happened, but not its message, which might quote the record."""
    place = extract_tb(error.__traceback__)[-1]
    return f"acdream's decoder failed with {type(error).__name__} at {Path(place.filename).name}:{place.lineno}"


_worker_checker: Checker | None = None


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C, by cancelling the batches
    gc.disable()  # records have no cycles, so scanning them is wasted


def check_in_worker(set_path: Path, known_ids: "array[int]", path: Path, entries: bytes) -> Findings:
    global _worker_checker
    _worker_checker = _worker_checker or Checker(DatSet(set_path), known_ids)
    return _worker_checker.check(path, entries)
