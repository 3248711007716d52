"""The ids of the records that one decoded record uses."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from importer.codec.references import collect_references, referring_names
from importer.records.cell import OUTDOORS, EnvCell, LandBlock, LandBlockInfo
from importer.records.registry import RecordType

_HOOK_TARGETS = {"GfxObj", "Wave", "ParticleEmitter", "PhysicsScript"}
# What the numerous types can use, so that they are read only when they might matter. Other types are always read.
_CAN_USE = {
    "GfxObj": {"Surface", "DegradeInfo"},
    "Setup": {*_HOOK_TARGETS, "Animation", "MotionTable", "SoundTable", "PhysicsScriptTable"},
    "Animation": _HOOK_TARGETS,
    "PhysicsScript": _HOOK_TARGETS,
    "RenderSurface": {"Palette"},
    "Surface": {"SurfaceTexture", "Palette"},
    "MotionTable": {"Animation"},
    "DegradeInfo": {"GfxObj"},
    "ParticleEmitter": {"GfxObj"},
    "PalSet": {"Palette"},
    "LandBlockInfo": {"GfxObj", "Setup"},
    "EnvCell": {"GfxObj", "Setup", "Surface", "Environment"},
    **{name: set[str]() for name in ("Palette", "Wave", "Environment", "LandBlock", "LanguageString", "Iteration")},
}
# These store some ids in 16 bits: cells their surfaces and environment, and the others in hooks or an ObjDesc.
WITH_SHORT_IDS = "Animation", "CharGen", "EnvCell", "PhysicsScript", "Setup"


def can_use(user: RecordType, used_type: str) -> bool:
    return user.module is not None and used_type in _CAN_USE.get(user.name, [used_type])


def used_ids(value: Any) -> list[int]:
    """The portal and local records that a record, a part of one, or a list of parts names. Repeats, but never a 0."""
    found: list[int] = []
    for part in value if type(value) is list else (value,):
        collect_references(part, found)
    # Below the first type's range lie 0 and the small numbers that share some of these fields.
    return [used for used in found if used >= 0x01000000]


def without_bulk(record: Any, wanted: set[int]) -> Any:
    """A copy without the lists, table entries and trees that name none of `wanted`. What is left keeps its path."""

    def names_one(value: Any) -> bool:
        if isinstance(value, int):
            return value in wanted
        if hasattr(value, "_fields") or is_dataclass(value):
            return not wanted.isdisjoint(used_ids(value))
        if isinstance(value, Mapping):
            return any(map(names_one, value.items()))
        return isinstance(value, list | tuple) and any(map(names_one, value))

    is_tuple = isinstance(record, tuple)
    defaults = record._field_defaults if is_tuple else {each.name: each.default for each in fields(record)}
    changes: dict[str, Any] = {}
    referring = referring_names(type(record))
    for name in record._fields if is_tuple else defaults:
        if isinstance(value := getattr(record, name), Mapping):
            changes[name] = dict(filter(names_one, value.items())) if name in referring else {}
        elif isinstance(value, list | bytes) or hasattr(value, "ndim"):
            changes[name] = value if names_one(value) else value[:0]
        elif is_dataclass(value) and defaults.get(name, True) is None and not names_one(value):
            changes[name] = None
    return record._replace(**changes) if is_tuple else replace(record, **changes)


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
