"""GfxObj, one rigid mesh, and DegradeInfo, the meshes that stand in for it at a distance."""

from dataclasses import dataclass, field
from typing import Self

from importer.records.binary import Reader, Writer
from importer.records.bsp import BspNode, Tree, leaf, read_tree, write_tree
from importer.records.fields import F32, U32, ZERO, DataId, Hex, Vector
from importer.records.geometry import VECTOR
from importer.records.mesh import Polygon, Vertex, read_polygons, read_vertices, write_polygons, write_vertices
from importer.records.packed import Packed, read_list, write_list
from importer.steps import Steps, finish

HAS_PHYSICS, HAS_DRAWING, HAS_DEGRADE = 0x1, 0x2, 0x8


@dataclass(slots=True, weakref_slot=True)
class GfxObj:
    id: Hex
    surface_ids: list[DataId] = field(default_factory=list)
    vertices: dict[int, Vertex] = field(default_factory=dict)
    polygons: dict[int, Polygon] = field(default_factory=dict)
    drawing_bsp: BspNode | None = None
    physics_polygons: dict[int, Polygon] = field(default_factory=dict)
    physics_bsp: BspNode | None = None
    sort_center: Vector = ZERO
    degrade_id: DataId = 0
    flags: Hex = 0

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return finish(cls.read_in_steps(reader))

    @classmethod
    def read_in_steps(cls, reader: Reader) -> Steps[Self]:
        model = cls(reader.u32(), flags=reader.u32())
        model.surface_ids = reader.u32s(reader.compressed_uint())
        model.vertices = yield from read_vertices(reader)
        if model.flags & HAS_PHYSICS:
            model.physics_polygons = yield from read_polygons(reader, reader.compressed_uint())
            model.physics_bsp = yield from read_tree(reader, Tree.PHYSICS)
        model.sort_center = reader.unpack(VECTOR)
        if model.flags & HAS_DRAWING:
            model.polygons = yield from read_polygons(reader, reader.compressed_uint())
            model.drawing_bsp = yield from read_tree(reader, Tree.DRAWING)
        if model.flags & HAS_DEGRADE:
            model.degrade_id = reader.u32()
        return model

    def write(self, writer: Writer) -> None:
        flags = self.flags | HAS_DEGRADE * bool(self.degrade_id)
        flags |= HAS_PHYSICS * bool(self.physics_polygons or self.physics_bsp)
        flags |= HAS_DRAWING * bool(self.polygons or self.drawing_bsp)
        writer.u32s((self.id, flags))
        writer.compressed_uint(len(self.surface_ids))
        writer.u32s(self.surface_ids)
        write_vertices(writer, self.vertices)
        if flags & HAS_PHYSICS:
            writer.compressed_uint(len(self.physics_polygons))
            write_polygons(writer, self.physics_polygons)
            write_tree(writer, self.physics_bsp or leaf(0, tuple(self.physics_polygons)), Tree.PHYSICS)
        writer.pack(VECTOR, *self.sort_center)
        if flags & HAS_DRAWING:
            writer.compressed_uint(len(self.polygons))
            write_polygons(writer, self.polygons)
            write_tree(writer, self.drawing_bsp or leaf(), Tree.DRAWING)
        if flags & HAS_DEGRADE:
            writer.u32(self.degrade_id)


@dataclass(slots=True)
class DegradeLevel(Packed):
    gfxobj_id: DataId  # 0 draws nothing
    mode: U32 = 1  # 1 is an ordinary mesh, 2 faces the camera, and 3 to 5 swivel about X, Y or Z
    min_distance: F32 = 0.0
    ideal_distance: F32 = 0.0
    max_distance: F32 = 0.0


@dataclass(slots=True)
class DegradeInfo:
    id: Hex
    levels: list[DegradeLevel] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_list(reader, DegradeLevel.read))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_list(writer, self.levels)
