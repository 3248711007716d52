"""The ids of the records that one decoded record uses."""

from array import array
from collections.abc import Container, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin

from importer.codec.declaration import Step, Switch, fields_of, split
from importer.codec.json_data import to_json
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
_LISTS = list, tuple, array


def can_use(user: RecordType, used_type: str) -> bool:
    return user.module is not None and used_type in _CAN_USE.get(user.name, [used_type])


def used_ids(value: Any) -> list[int]:
    """The portal and local records that a record, a part of one, or a list of parts names. Repeats, but never a 0."""
    found: list[int] = []
    for part in value if type(value) is list else (value,):
        collect_references(part, found)
    # Below the first type's range lie 0 and the small numbers that share some of these fields.
    return [used for used in found if used >= 0x01000000]


def paths_to(record: Any, wanted: Container[int]) -> list[tuple[int, str]]:
    """Each field that holds one of `wanted`, with the path that it has in the record's JSON. Keys have no path."""
    return [(used, path[1:]) for used, path in _paths(record, (), wanted)]


def _paths(value: Any, keys: tuple[Any, ...], wanted: Container[int]) -> list[tuple[int, str]]:
    """Paths are put together on the way out, so that only those that are wanted cost any text."""
    found = []
    if (referring := _referring_fields(type(value))) is not None:  # type: ignore[arg-type]
        for name, keys in referring:
            if isinstance(item := getattr(value, name), int):
                if item in wanted:
                    found.append((item, f".{name}"))
            elif item and (inner := _paths(item, keys, wanted)):
                found += [(used, f".{name}{path}") for used, path in inner]
    elif isinstance(value, int):
        found += [(value, "")] * (value in wanted)
    elif isinstance(value, _LISTS):
        for index, item in enumerate(value):
            if inner := _paths(item, keys, wanted):
                found += [(used, f"[{index}]{path}") for used, path in inner]
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if inner := _paths(item, keys[1:], wanted):
                label = to_json(key, keys[0])
                found += [(used, f".{label}{path}") for used, path in inner]
    return found


@cache
def _referring_fields(cls: type) -> list[tuple[str, tuple[Any, ...]]] | None:
    """The fields that can hold ids, each with its `_key_annotations`; None if `cls` is not a declared structure."""
    if not (hasattr(cls, "_fields") or is_dataclass(cls)):
        return None
    return [(step.name, _key_annotations(step)) for step in fields_of(cls) if step.name in referring_names(cls)]


def _key_annotations(step: Step) -> tuple[Any, ...]:
    """Those of the tables in a field, from the outermost inwards."""
    keys = []
    for annotation in step.marker.cases.values() if isinstance(step.marker, Switch) else [step.annotation]:
        while members := [member for member in get_args(split(annotation)[0]) if member is not NoneType]:
            keys += members[:1] if get_origin(split(annotation)[0]) in (dict, Mapping) else []
            annotation = members[-1]
    return tuple(keys)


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
