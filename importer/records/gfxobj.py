"""GfxObj, one rigid mesh, and DegradeInfo, the meshes that stand in for it at a distance."""

from dataclasses import dataclass, field
from struct import Struct, pack
from typing import Annotated, Self

from importer.codec import COMPACT, U16, DataId, Hex, Reader, codec_for, write_compressed, writing
from importer.records.bsp import BspNode, Tree, leaf, read_tree, write_tree
from importer.records.geometry import ZERO, Vector3
from importer.records.mesh import Polygon, Vertex, read_polygons, read_vertices, write_polygons, write_vertices
from importer.steps import Steps, finish

HAS_PHYSICS, HAS_DRAWING, HAS_DEGRADE = 0x1, 0x2, 0x8
_SURFACES, _VECTOR = codec_for(Annotated[list[DataId], COMPACT]), Struct("<3f")


@dataclass(slots=True, weakref_slot=True)
class GfxObj:
    id: Hex
    surface_ids: list[DataId] = field(default_factory=list)
    vertices: dict[U16, Vertex] = field(default_factory=dict)
    polygons: dict[U16, Polygon] = field(default_factory=dict)
    drawing_bsp: BspNode | None = None
    physics_polygons: dict[U16, Polygon] = field(default_factory=dict)
    physics_bsp: BspNode | None = None
    sort_center: Vector3 = ZERO
    degrade_id: DataId = 0
    flags: Hex = 0

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return finish(cls.read_in_steps(reader))

    @classmethod
    def read_in_steps(cls, reader: Reader) -> Steps[Self]:
        model = cls(reader.u32(), flags=reader.u32())
        model.surface_ids = reader.field("surface_ids").read(_SURFACES)
        model.vertices = yield from read_vertices(reader.field("vertices"))
        if model.flags & HAS_PHYSICS:
            model.physics_polygons = yield from read_polygons(reader.field("physics_polygons"), reader.compressed())
            model.physics_bsp = yield from read_tree(reader.field("physics_bsp"), Tree.PHYSICS)
        model.sort_center = reader.field("sort_center").unpack(_VECTOR)
        if model.flags & HAS_DRAWING:
            model.polygons = yield from read_polygons(reader.field("polygons"), reader.compressed())
            model.drawing_bsp = yield from read_tree(reader.field("drawing_bsp"), Tree.DRAWING)
        if model.flags & HAS_DEGRADE:
            model.degrade_id = reader.field("degrade_id").u32()
        return model

    def write(self, out: bytearray) -> None:
        flags = self.flags & ~(HAS_PHYSICS | HAS_DRAWING) | HAS_DEGRADE * bool(self.degrade_id)
        flags |= HAS_PHYSICS * bool(self.physics_polygons or self.physics_bsp)
        flags |= HAS_DRAWING * bool(self.polygons or self.drawing_bsp)
        out += pack("<2I", self.id, flags)
        with writing("surface_ids"):
            _SURFACES.write(out, self.surface_ids)
        with writing("vertices"):
            write_vertices(out, self.vertices)
        if flags & HAS_PHYSICS:
            write_compressed(out, len(self.physics_polygons))
            with writing("physics_polygons"):
                write_polygons(out, self.physics_polygons)
            with writing("physics_bsp"):
                write_tree(out, self.physics_bsp or leaf(0, tuple(self.physics_polygons)), Tree.PHYSICS)
        out += _VECTOR.pack(*self.sort_center)
        if flags & HAS_DRAWING:
            write_compressed(out, len(self.polygons))
            with writing("polygons"):
                write_polygons(out, self.polygons)
            with writing("drawing_bsp"):
                write_tree(out, self.drawing_bsp or leaf(), Tree.DRAWING)
        if flags & HAS_DEGRADE:
            out += pack("<I", self.degrade_id)


@dataclass(slots=True)
class DegradeLevel:
    gfxobj_id: DataId  # 0 draws nothing
    mode: int = 1  # 1 is an ordinary mesh, 2 faces the camera, and 3 to 5 swivel about X, Y or Z
    min_distance: float = 0.0
    ideal_distance: float = 0.0
    max_distance: float = 0.0


@dataclass(slots=True)
class DegradeInfo:
    id: Hex
    levels: list[DegradeLevel] = field(default_factory=list)
