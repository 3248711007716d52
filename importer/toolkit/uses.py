"""The ids of the records that one decoded record uses."""

from collections.abc import Mapping
from typing import Any

from importer.records.cell import OUTDOORS, EnvCell, LandBlock, LandBlockInfo
from importer.records.fields import Meaning
from importer.records.properties import Property, PropertyKind
from importer.toolkit.meanings import referring_fields

_REFERENCE = Meaning.REFERENCE


def used_ids(value: Any) -> list[int]:
    """The portal and local records that a record, or a part of one, names. There may be repeats, never a 0."""
    found: list[int] = []
    _collect(value, found, False)
    # Below the first type's range lie 0 and the small numbers that share some of these fields.
    return [used for used in found if used >= 0x01000000]


def _collect(value: Any, found: list[int], is_reference: bool) -> None:
    cls = type(value)
    if cls is int:
        if is_reference:
            found.append(value)
    elif cls is list:
        if is_reference:
            found += value
        else:
            for item in value:
                _collect(item, found, False)
    elif cls is Property:
        _collect(value.value, found, value.kind == PropertyKind.DATA_ID)
    elif (fields := referring_fields(cls)) is not None:
        for name, keys, values, _ in fields:
            if not (item := getattr(value, name)):
                continue
            if keys is _REFERENCE:
                found += item
            if type(item) is int:
                found.append(item)
            else:
                _collect(item, found, values is _REFERENCE)
    elif isinstance(value, Mapping):
        for item in value.values():
            _collect(item, found, is_reference)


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
