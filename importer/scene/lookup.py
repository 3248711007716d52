"""Record look-ups that report an absent or damaged record and return None, so that drawing can continue."""

import logging
from functools import lru_cache

from importer.dat import DatSet
from importer.errors import DatError, RecordError
from importer.ids import format_id
from importer.missing import report_missing
from importer.records.binary import R
from importer.records.registry import type_outside_cells
from importer.scene.reads import note_reads

log = logging.getLogger(__name__)


def find(dats: DatSet, record_class: type[R], record_id: int, *, optional: bool = False) -> R | None:
    """The record, or None if it is absent or damaged.

    Both are reported as missing art, except the absence of what is `optional`, as all in the cell dat is.
    """
    note_reads(record_id)
    try:
        record = dats.get(record_class, record_id)
    except (RecordError, DatError) as error:
        report_damaged(record_id, str(error))
        return None
    if record is None and not optional:
        # Callers try an id as each type that it might be, and 0 means none.
        record_type = type_outside_cells(record_id)
        if record_type and record_type.name == record_class.__name__:
            report_absent(dats, record_type.name, record_id)
    return record


def report_absent(dats: DatSet, type_name: str, record_id: int) -> None:
    report_missing(record_id, f"The dats in {dats.folder} have no {type_name} {format_id(record_id)}")


def report_damaged(record_id: int, problem: str) -> None:
    if not report_missing(record_id, problem):
        warn_once(problem)


@lru_cache(maxsize=1024)
def warn_once(problem: str) -> None:
    log.warning("Left out of the world: %s", problem)
