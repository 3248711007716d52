"""Environment: the shapes of rooms, which EnvCells place and paint."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from struct import Struct
from typing import Self

from importer.codec import (
    U16,
    Hex,
    Reader,
    align,
    writing,
)
from importer.records.bsp import BspNode, Tree, read_tree, write_tree
from importer.records.geometry import U16S
from importer.records.mesh import Polygon, Vertex, read_polygons, read_vertices, write_polygons, write_vertices
from importer.steps import Steps, finish

_COUNTS, _WORD = Struct("<3I"), Struct("<I")


@dataclass(slots=True)
class CellStruct:
    vertices: dict[U16, Vertex] = field(default_factory=dict)
    polygons: dict[U16, Polygon] = field(default_factory=dict)
    portal_polygon_ids: Sequence[U16] = ()
    cell_bsp: BspNode = field(default_factory=BspNode)
    physics_polygons: dict[U16, Polygon] = field(default_factory=dict)
    physics_bsp: BspNode = field(default_factory=BspNode)
    drawing_bsp: BspNode | None = None

    @classmethod
    def read_in_steps(cls, reader: Reader) -> Steps[Self]:
        polygon_count, physics_count, portal_count = reader.unpack(_COUNTS)
        room = cls((yield from read_vertices(reader.field("vertices"))))
        room.polygons = yield from read_polygons(reader.field("polygons"), polygon_count)
        room.portal_polygon_ids, reader.offset = U16S.read_entries(portal_count, reader.data, reader.offset)
        reader.align()
        room.cell_bsp = yield from read_tree(reader.field("cell_bsp"), Tree.CELL)
        room.physics_polygons = yield from read_polygons(reader.field("physics_polygons"), physics_count)
        room.physics_bsp = yield from read_tree(reader.field("physics_bsp"), Tree.PHYSICS)
        if reader.field("drawing_bsp").u32():
            room.drawing_bsp = yield from read_tree(reader, Tree.DRAWING)
        reader.align()
        return room

    def write(self, out: bytearray) -> None:
        out += _COUNTS.pack(len(self.polygons), len(self.physics_polygons), len(self.portal_polygon_ids))
        with writing("vertices"):
            write_vertices(out, self.vertices)
        with writing("polygons"):
            write_polygons(out, self.polygons)
        U16S.write_entries(out, self.portal_polygon_ids)
        align(out)
        with writing("cell_bsp"):
            write_tree(out, self.cell_bsp, Tree.CELL)
        with writing("physics_polygons"):
            write_polygons(out, self.physics_polygons)
        with writing("physics_bsp"):
            write_tree(out, self.physics_bsp, Tree.PHYSICS)
        out += _WORD.pack(self.drawing_bsp is not None)
        if self.drawing_bsp:
            with writing("drawing_bsp"):
                write_tree(out, self.drawing_bsp, Tree.DRAWING)
        align(out)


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
            reader.path = ["cells", str(key), ""]
            environment.cells[key] = yield from CellStruct.read_in_steps(reader)
            yield
        return environment

    def write(self, out: bytearray) -> None:
        out += _WORD.pack(self.id) + _WORD.pack(len(self.cells))
        for key, cell in self.cells.items():
            with writing(f"cells.{key}"):
                out += _WORD.pack(key)
                cell.write(out)
