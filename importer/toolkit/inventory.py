"""What a dat set consists of, and whether it is the end-of-retail set that ACE servers expect."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.errors import AcdreamError
from importer.records.registry import ITERATION_ID, RECORD_TYPES, UNKNOWN_TYPE
from importer.toolkit.lookup import no_dats_error

REQUIRED_DATS = ("portal", "cell", "local")


class DatInfo(NamedTuple):
    kind: str
    path: Path | None
    """None if the set has no such dat, or it cannot be opened."""
    size: int = 0
    iteration: int | None = None
    has_gaps: bool = False
    """Some updates below its iteration are missing, as after an interrupted patch."""
    types: dict[str, int] | None = None
    problems: Sequence[str] = ()

    @property
    def records(self) -> int:
        return sum((self.types or {}).values())

    @property
    def is_end_of_retail(self) -> bool:
        return self.iteration == DAT_KINDS[self.kind].iteration and not self.has_gaps and not self.problems


def count_types(kind: str, id_runs: Iterable["array[int]"]) -> dict[str, int]:
    """How many of a dat's ids, given as ascending runs, are of each type."""
    counts: Counter[str] = Counter()
    for ids in id_runs:
        if kind == "cell":
            low_halves = array("H", ids.tobytes())[::2]
            known = {"LandBlock": low_halves.count(0xFFFF), "LandBlockInfo": low_halves.count(0xFFFE)}
            known["Iteration"] = bisect_right(ids, ITERATION_ID) - bisect_left(ids, ITERATION_ID)
        else:
            types = (record_type for record_type in RECORD_TYPES if record_type.dat != "cell")
            known = {t.name: bisect_right(ids, t.last) - bisect_left(ids, t.first) for t in types}
        counts.update(known | {"EnvCell" if kind == "cell" else UNKNOWN_TYPE: len(ids) - sum(known.values())})
    return dict(+counts)


def describe_dat(dats: DatSet, kind: str) -> DatInfo:
    try:
        file = dats.optional_file(kind)
    except AcdreamError as error:
        return DatInfo(kind, None, problems=[str(error)])
    if file is None:
        return DatInfo(kind, None)
    problems = [f"{file.path}: {file.cut_off}"] if file.cut_off else []
    types = count_types(kind, file.id_runs(on_damage=lambda error: problems.append(str(error))))
    info = DatInfo(kind, file.path, file.size, types=types, problems=problems)
    try:
        iteration = dats.updates(kind)
    except AcdreamError as error:
        problems.append(str(error))
        return info
    return info._replace(iteration=iteration.total, has_gaps=len(iteration.runs) > 1)


def describe_dats(dats: DatSet) -> list[DatInfo]:
    described = [describe_dat(dats, kind) for kind in DAT_KINDS]
    if not any(info.path or info.problems for info in described):
        raise no_dats_error(dats)
    return described


def is_end_of_retail(described: Sequence[DatInfo]) -> bool:
    """Judged by iterations, as ACE does. The high-resolution dat is optional, and servers do not ask about it."""
    return all(info.is_end_of_retail for info in described if info.kind in REQUIRED_DATS)
