"""The ids of the records that one decoded record uses."""

from typing import Any

from importer.codec.references import collect_references
from importer.records.cell import OUTDOORS, EnvCell, LandBlock, LandBlockInfo


def used_ids(value: Any) -> list[int]:
    """The portal and local records that a record, a part of one, or a list of parts names. Repeats, but never a 0."""
    found: list[int] = []
    for part in value if type(value) is list else (value,):
        collect_references(part, found)
    # Below the first type's range lie 0 and the small numbers that share some of these fields.
    return [used for used in found if used >= 0x01000000]


def linked_cells(record: object) -> list[int]:
    """The cell-dat records that a cell-dat record leads to: a landblock's info, and rooms through portals."""
    if isinstance(record, LandBlock):
        return [record.id - 1] if record.has_info else []
    if isinstance(record, LandBlockInfo):
        cells = [portal.other_cell for building in record.buildings for portal in building.portals]
    elif isinstance(record, EnvCell):
        cells = [portal.other_cell for portal in record.portals]
    else:
        return []
    return [record.id & 0xFFFF0000 | cell for cell in dict.fromkeys(cells) if cell != OUTDOORS]
