"""Setup: an object made of meshes, with its poses, collision shapes, lights and its holding locations."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from importer.codec import (
    COUNT32,
    I32,
    PLAIN,
    After,
    Codec,
    Count,
    DataId,
    FieldError,
    Hex,
    ListCodec,
    TableCodec,
    Using,
    When,
    class_codec,
    codec_for,
)
from importer.records.geometry import CylSphere, Frame, Sphere, Vector3
from importer.records.hooks import AnyHook

HAS_PARENTS, HAS_SCALES, ALLOWS_FREE_HEADING, HAS_PHYSICS_BSP = 0x1, 0x2, 0x4, 0x8


@dataclass(slots=True)
class Attachment:
    part: I32
    frame: Frame = field(default_factory=Frame)


@dataclass(slots=True)
class Light:
    frame: Frame = field(default_factory=Frame)
    color: Hex = 0xFFFFFFFF
    intensity: float = 100.0
    falloff: float = 4.0
    cone_angle: float = 0.0  # often uninitialised memory


@dataclass(slots=True)
class Placement:
    """A still pose: one frame for each part, relative to the object."""

    frames: list[Frame]
    hooks: list[AnyHook] = field(default_factory=list)


_FRAMES, _HOOKS = ListCodec(class_codec(Frame)), ListCodec(codec_for(AnyHook))


@lru_cache(256)
def _placements(part_count: int) -> Codec:
    """A placement's frames have no count of their own."""

    def read(data: bytes, at: int) -> tuple[Placement, int]:
        frames, at = _FRAMES.read_entries(part_count, data, at)
        hooks, at = _HOOKS.read(data, at)
        return Placement(frames, hooks), at

    def write(out: bytearray, placement: Placement) -> None:
        if len(placement.frames) != part_count:
            raise FieldError(f"needs a frame for each of the {part_count} parts, not {len(placement.frames)}", "frames")
        _FRAMES.write_entries(out, placement.frames)
        _HOOKS.write(out, placement.hooks)

    return TableCodec(PLAIN[int], Codec(read, write), COUNT32)


_PER_PART = Count("len(part_ids)")


@dataclass(slots=True)
class Setup:
    id: Hex
    part_ids: list[DataId] = field(default_factory=list)
    # 0xFFFFFFFF for none; poses do not use these.
    parent_indices: Annotated[list[int], _PER_PART, When(HAS_PARENTS, "flags")] = field(default_factory=list)
    default_scales: Annotated[list[Vector3], _PER_PART, When(HAS_SCALES, "flags")] = field(default_factory=list)
    holding_locations: Annotated[dict[int, Attachment], COUNT32] = field(default_factory=dict)
    connection_points: Annotated[dict[int, Attachment], COUNT32] = field(default_factory=dict)
    placements: Annotated[dict[int, Placement], Using("_placements(len(part_ids))")] = field(default_factory=dict)
    cyl_spheres: list[CylSphere] = field(default_factory=list)
    spheres: list[Sphere] = field(default_factory=list)
    height: float = 0.0
    radius: float = 0.0
    step_up_height: float = 0.0
    step_down_height: float = 0.0
    sorting_sphere: Sphere = field(default_factory=Sphere)
    selection_sphere: Sphere = field(default_factory=Sphere)
    lights: Annotated[dict[int, Light], COUNT32] = field(default_factory=dict)
    default_animation_id: DataId = 0
    default_script_id: DataId = 0
    default_motion_table_id: DataId = 0
    default_sound_table_id: DataId = 0
    default_script_table_id: DataId = 0
    flags: Annotated[Hex, After("id")] = 0
