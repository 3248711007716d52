"""Fetching records for a world that must go on when some of them are absent or damaged."""

import logging
from functools import lru_cache

from importer.dat import DatSet
from importer.errors import DatError, RecordError
from importer.records.binary import R

log = logging.getLogger(__name__)


def find(dats: DatSet, record_class: type[R], record_id: int) -> R | None:
    """The record, or None if it is absent or damaged. Damage is logged once."""
    try:
        return dats.get(record_class, record_id)
    except (RecordError, DatError) as error:
        warn_once(str(error))
        return None


@lru_cache(maxsize=1024)
def warn_once(problem: str) -> None:
    log.warning("Left out of the world: %s", problem)
