"""Setup: an object made of meshes, with its poses, collision shapes, lights and the places where it holds things."""

from dataclasses import dataclass, field
from struct import Struct
from typing import Any, Self

from importer.records.binary import Reader, Writer
from importer.records.fields import F32, I32, DataId, Hex, Vector
from importer.records.geometry import FRAME, VECTOR, CylSphere, Frame, Sphere
from importer.records.hooks import Hook, read_hook, write_hook
from importer.records.packed import Packed, read_ids, read_list, read_map, read_rows, write_ids, write_list, write_map

HAS_PARENTS, HAS_SCALES, ALLOWS_FREE_HEADING, HAS_PHYSICS_BSP = 0x1, 0x2, 0x4, 0x8
_SIZES = Struct("<4f")


@dataclass(slots=True)
class Attachment(Packed):
    part: I32
    frame: Frame = field(default_factory=Frame)


@dataclass(slots=True)
class Light(Packed):
    frame: Frame = field(default_factory=Frame)
    color: Hex = 0xFFFFFFFF
    intensity: F32 = 100.0
    falloff: F32 = 4.0
    cone_angle: F32 = 0.0  # often uninitialised memory


@dataclass(slots=True)
class Placement:
    """A still pose: one frame for each part, relative to the object."""

    frames: list[Frame]
    hooks: list[Hook] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader, part_count: int) -> Self:
        frames = [Frame(row[:3], row[3:]) for row in read_rows(reader, FRAME, part_count)]
        return cls(frames, read_list(reader, read_hook))

    def write(self, writer: Writer) -> None:
        for frame in self.frames:
            frame.write(writer)
        write_list(writer, self.hooks, write_hook)


@dataclass(slots=True)
class Setup:
    id: Hex
    part_ids: list[DataId] = field(default_factory=list)
    parent_indices: list[int] = field(default_factory=list)  # 0xFFFFFFFF for none; poses do not use these
    default_scales: list[Vector] = field(default_factory=list)
    holding_locations: dict[int, Attachment] = field(default_factory=dict)
    connection_points: dict[int, Attachment] = field(default_factory=dict)
    placements: dict[int, Placement] = field(default_factory=dict)
    cyl_spheres: list[CylSphere] = field(default_factory=list)
    spheres: list[Sphere] = field(default_factory=list)
    height: float = 0.0
    radius: float = 0.0
    step_up_height: float = 0.0
    step_down_height: float = 0.0
    sorting_sphere: Sphere = field(default_factory=Sphere)
    selection_sphere: Sphere = field(default_factory=Sphere)
    lights: dict[int, Light] = field(default_factory=dict)
    default_animation_id: DataId = 0
    default_script_id: DataId = 0
    default_motion_table_id: DataId = 0
    default_sound_table_id: DataId = 0
    default_script_table_id: DataId = 0
    flags: Hex = 0

    @classmethod
    def read(cls, reader: Reader) -> Self:
        setup_id, flags, parts = reader.u32(), reader.u32(), read_ids(reader)
        fields: tuple[Any, ...] = (
            reader.u32s(len(parts)) if flags & HAS_PARENTS else [],
            list(read_rows(reader, VECTOR, len(parts))) if flags & HAS_SCALES else [],
            read_map(reader, Attachment.read),
            read_map(reader, Attachment.read),
            read_map(reader, lambda reader: Placement.read(reader, len(parts))),
            read_list(reader, CylSphere.read),
            read_list(reader, Sphere.read),
            *reader.unpack(_SIZES),
            Sphere.read(reader),
            Sphere.read(reader),
            read_map(reader, Light.read),
            *reader.u32s(5),
            flags,
        )
        return cls(setup_id, parts, *fields)

    def write(self, writer: Writer) -> None:
        flags = self.flags | HAS_PARENTS * bool(self.parent_indices) | HAS_SCALES * bool(self.default_scales)
        writer.u32s((self.id, flags))
        write_ids(writer, self.part_ids)
        writer.u32s([index & 0xFFFFFFFF for index in self.parent_indices])
        for scale in self.default_scales:
            writer.pack(VECTOR, *scale)
        write_map(writer, self.holding_locations)
        write_map(writer, self.connection_points)
        write_map(writer, self.placements)
        write_list(writer, self.cyl_spheres)
        write_list(writer, self.spheres)
        writer.pack(_SIZES, self.height, self.radius, self.step_up_height, self.step_down_height)
        self.sorting_sphere.write(writer)
        self.selection_sphere.write(writer)
        write_map(writer, self.lights)
        writer.u32s((self.default_animation_id, self.default_script_id, self.default_motion_table_id))
        writer.u32s((self.default_sound_table_id, self.default_script_table_id))
