"""Environment: the shapes of rooms, which EnvCells place and paint."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from importer.records.binary import Reader, Writer
from importer.records.bsp import BspNode, Tree, read_tree, write_tree
from importer.records.fields import Hex
from importer.records.mesh import Polygon, Vertex, read_polygons, read_vertices, write_polygons, write_vertices
from importer.records.packed import read_u16s, write_map, write_u16s
from importer.steps import Steps, finish


@dataclass(slots=True)
class CellStruct:
    vertices: dict[int, Vertex] = field(default_factory=dict)
    polygons: dict[int, Polygon] = field(default_factory=dict)
    portal_polygon_ids: Sequence[int] = ()
    cell_bsp: BspNode = field(default_factory=BspNode)
    physics_polygons: dict[int, Polygon] = field(default_factory=dict)
    physics_bsp: BspNode = field(default_factory=BspNode)
    drawing_bsp: BspNode | None = None

    @classmethod
    def read_in_steps(cls, reader: Reader) -> Steps[Self]:
        polygon_count, physics_count, portal_count = reader.u32s(3)
        vertices = yield from read_vertices(reader)
        polygons = yield from read_polygons(reader, polygon_count)
        room = cls(vertices, polygons, read_u16s(reader, portal_count))
        reader.align()
        room.cell_bsp = yield from read_tree(reader, Tree.CELL)
        room.physics_polygons = yield from read_polygons(reader, physics_count)
        room.physics_bsp = yield from read_tree(reader, Tree.PHYSICS)
        if reader.u32():
            room.drawing_bsp = yield from read_tree(reader, Tree.DRAWING)
        reader.align()
        return room

    def write(self, writer: Writer) -> None:
        writer.u32s((len(self.polygons), len(self.physics_polygons), len(self.portal_polygon_ids)))
        write_vertices(writer, self.vertices)
        write_polygons(writer, self.polygons)
        write_u16s(writer, self.portal_polygon_ids)
        writer.align()
        write_tree(writer, self.cell_bsp, Tree.CELL)
        write_polygons(writer, self.physics_polygons)
        write_tree(writer, self.physics_bsp, Tree.PHYSICS)
        writer.u32(self.drawing_bsp is not None)
        if self.drawing_bsp:
            write_tree(writer, self.drawing_bsp, Tree.DRAWING)
        writer.align()


@dataclass(slots=True, weakref_slot=True)
class Environment:
    id: Hex
    cells: dict[int, CellStruct] = field(default_factory=dict)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return finish(cls.read_in_steps(reader))

    @classmethod
    def read_in_steps(cls, reader: Reader) -> Steps[Self]:
        environment = cls(reader.u32())
        for _ in range(reader.fitting(reader.u32(), 4)):
            key = reader.u32()
            environment.cells[key] = yield from CellStruct.read_in_steps(reader)
            yield
        return environment

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_map(writer, self.cells)
