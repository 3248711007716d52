"""The ids of the records that one decoded record uses."""

from typing import Any

from importer.codec.references import collect_references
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


def can_use(user: RecordType, used_type: str) -> bool:
    return user.module is not None and used_type in _CAN_USE.get(user.name, [used_type])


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
