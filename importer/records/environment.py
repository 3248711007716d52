"""Environment: the shapes of rooms, which EnvCells place and paint."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from importer.records.binary import Reader, Writer
from importer.records.bsp import BspNode, Tree, read_tree, write_tree
from importer.records.fields import Hex
from importer.records.mesh import Polygon, Vertex, read_polygons, read_vertices, write_polygons, write_vertices
from importer.records.packed import read_map, read_u16s, write_map, write_u16s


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
    def read(cls, reader: Reader) -> Self:
        polygon_count, physics_count, portal_count = reader.u32s(3)
        room = cls(read_vertices(reader), read_polygons(reader, polygon_count), read_u16s(reader, portal_count))
        reader.align()
        room.cell_bsp = read_tree(reader, Tree.CELL)
        room.physics_polygons = read_polygons(reader, physics_count)
        room.physics_bsp = read_tree(reader, Tree.PHYSICS)
        if reader.u32():
            room.drawing_bsp = read_tree(reader, Tree.DRAWING)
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


@dataclass(slots=True)
class Environment:
    id: Hex
    cells: dict[int, CellStruct] = field(default_factory=dict)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_map(reader, CellStruct.read))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_map(writer, self.cells)
