"""The inner loop of verification: read and decode one batch of a dat's records. It also runs in worker processes."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from traceback import extract_tb
from typing import NamedTuple

from importer.dat import DatFile, DatSet
from importer.dat.header import ENTRY, read_header
from importer.errors import AcdreamError, FormatError, RecordError
from importer.records.binary import decode
from importer.records.image import PixelFormat, RenderSurface
from importer.records.registry import is_placeholder, type_name, type_of
from importer.toolkit.uses import used_ids

MAX_PROBLEMS = 1000
_MOST_FOUND_IDS = 100_000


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
        for absent, user in other.dangling.items():
            self.dangling.setdefault(absent, user)
        self.oddities += other.oddities


class Checker:
    """Checks batches. A reference dangles unless one of the dats at `referable` has its id."""

    def __init__(self, dats: DatSet, referable: Iterable[Path]) -> None:
        self._dats = dats
        self._referable_ids = [_readable_ids(dats, path) for path in referable]
        self._found_ids: set[int] = set()

    def __call__(self, batch: tuple[Path, bytes]) -> Findings:
        """Checks a run of packed entries of the dat at a path."""
        (path, entries), findings = batch, Findings()
        with opened(self._dats, path) as file:
            if file.kind == "cell":
                entries = self._without_sound_cells(file, entries)
            for entry in ENTRY.iter_unpack(entries):
                record_id = entry[2]
                try:
                    self._decode(file.kind, record_id, file.read_entry(entry), findings)
                    continue
                except (FormatError, RecordError) as error:
                    cause, offset = error.cause, error.offset
                except Exception as error:  # a fault of ours, which the report must carry rather than die of
                    cause, offset = _describe_fault(error), 0
                name = type_name(file.kind, record_id)
                findings.add_problem(Problem(file.source(record_id).name, cause, record_id, name, offset, entry[4]))
        return findings

    def _without_sound_cells(self, file: DatFile, table: bytes) -> bytes:
        """Reads EnvCells and LandBlocks in bulk. Any that is damaged or uses an absent id is left for the decoder."""
        import numpy as np

        from importer.dat.bulk import BlockChains, Entries
        from importer.toolkit.bulk_cells import LARGEST_CELL, read_env_cells, sound_land_blocks

        entries = Entries.from_table(table)
        if (entries.ids[1:] == entries.ids[:-1]).any():  # A damaged tree: ids cannot tell its entries apart.
            return table
        cells = read_env_cells(BlockChains(file, entries[entries.ids & 0xFFFF < 0xFFFE], LARGEST_CELL).gather())
        sound = np.ones(len(cells.ids), bool)
        for uses in cells.environments, cells.surfaces, cells.statics:
            if len(uses.used):
                # np.isin is far quicker when what it looks among spans a narrow range.
                lowest, highest = int(uses.used.min()), int(uses.used.max())
                nearby = [ids[bisect_left(ids, lowest) : bisect_right(ids, highest)] for ids in self._referable_ids]
                sound[uses.cell[~np.isin(uses.used, np.frombuffer(b"".join(nearby), np.uint32))]] = False
        blocks = sound_land_blocks(file, entries[entries.ids & 0xFFFF == 0xFFFF])
        return entries[~np.isin(entries.ids, np.append(cells.ids[sound], blocks))].rows.tobytes()

    def _decode(self, kind: str, record_id: int, data: bytes, findings: Findings) -> None:
        record_type = type_of(kind, record_id)
        record_class = record_type and record_type.record_class()
        oddity = None
        if record_class is None or is_placeholder(kind, len(data)):
            oddity = "that are empty" if record_class else "that have no decoder"
        else:
            record = decode(record_class, data, self._property_kinds)
            if type(record) is RenderSurface and record.format == PixelFormat.JPEG:
                record.to_image()
            if getattr(record, "id", record_id) != record_id:
                oddity = "that store an id other than the one they are filed under"
            if not self._found_ids.issuperset(used := used_ids(record)):
                for absent in self._absent(set(used)):
                    findings.dangling.setdefault(absent, (type_name(kind, record_id), record_id))
        if oddity:
            findings.oddities[f"{type_name(kind, record_id)} records {oddity}"] += 1

    def _absent(self, used: set[int]) -> set[int]:
        """Ids that are found are remembered, up to a bound, as a set takes fifteen times an array's memory."""
        if len(self._found_ids) > _MOST_FOUND_IDS:
            self._found_ids.clear()
        for record_id in used - self._found_ids:
            for ids in self._referable_ids:
                if (index := bisect_left(ids, record_id)) < len(ids) and ids[index] == record_id:
                    self._found_ids.add(record_id)
                    break
        return used - self._found_ids

    def _property_kinds(self) -> Mapping[int, int]:
        try:
            return self._dats.property_kinds
        except AcdreamError:
            raise FormatError("it needs the portal dat's MasterProperty, which cannot be read", 0) from None


def opened(dats: DatSet, path: Path) -> AbstractContextManager[DatFile]:
    """A dat in the set's folder, with the set's mods over it if it is the set's own."""
    if dats.layers and (file := dats.optional_file(read_header(path).kind)) and file.path == path:
        return nullcontext(file)
    return closing(DatFile(path))


def _readable_ids(dats: DatSet, path: Path) -> "array[int]":
    with opened(dats, path) as file:
        return file.ids(on_damage=lambda _: None)


def _describe_fault(error: Exception) -> str:
    """Where it happened, but not its message, which might quote the record."""
    place = extract_tb(error.__traceback__)[-1]
    return f"acdream's decoder failed with {type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
