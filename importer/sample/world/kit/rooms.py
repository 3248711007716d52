"""Interiors from convex rooms. Where two rooms touch, or a room touches the outer wall, a portal is cut."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from importer.records.cell import (
    EXACT_MATCH,
    OUTDOORS,
    OWNER_ON_POSITIVE_SIDE,
    SEEN_OUTSIDE,
    Building,
    BuildingPortal,
    CellPortal,
    EnvCell,
    Static,
)
from importer.records.environment import CellStruct, Environment
from importer.records.geometry import Frame
from importer.sample.world.kit.library import ENVIRONMENT, Library, Model
from importer.sample.world.kit.materials import OPENING, MaterialSource
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.packing import pack, rounded
from importer.scene.bsp.convex import ON_PLANE, Outline, carve, diced, height_above, lies_in, plane_of, without
from importer.scene.bsp.trees import cell_tree, drawing_tree, physics_tree
from importer.scene.vectors import ORIGIN, Vec3, dot, from_heading, multiply, subtract, to_parent

_LEADS_OUTDOORS = 4
_LIGHT_GRID = 2.2


class Finish(NamedTuple):
    floor: MaterialSource
    wall: MaterialSource
    ceiling: MaterialSource

    def facing(self, normal: Vec3) -> MaterialSource:
        return self.floor if normal[2] > 0.5 else self.ceiling if normal[2] < -0.5 else self.wall


class Furnishing(NamedTuple):
    model: Model
    at: Vec3
    heading: float = 0.0

    def within(self, library: Library, frame: Frame) -> Static:
        origin = to_parent(frame.origin, frame.rotation, self.at)
        return Static(library.once(self.model), Frame(origin, multiply(frame.rotation, from_heading(self.heading))))


@dataclass(eq=False)
class RoomSource:
    """`hull` is the outward faces of a convex solid. `fittings`, given about its origin, are drawn and hit with it."""

    hull: list[Outline]
    finish: Finish
    fittings: MeshSource = field(default_factory=MeshSource)
    #: A window: seen through, but closed to movers.
    glazed: bool = False
    #: The low half of the cell's id, where that matters.
    cell: int = 0
    #: Rooms that are alike about their origins share one CellStruct.
    origin: Vec3 = ORIGIN

    def holds(self, point: Vec3) -> bool:
        return all(height_above(plane_of(face), point) <= ON_PLANE for face in self.hull)


class _Opening(NamedTuple):
    outline: Outline
    beyond: RoomSource | None
    faces_in: bool

    @property
    def inward(self) -> Outline:
        return self.outline if self.faces_in else self.outline[::-1]


class Interior:
    """Rooms joined up and stored as an Environment, ready to be placed any number of times."""

    def __init__(
        self,
        library: Library,
        rooms: Sequence[RoomSource],
        furnishings: Sequence[Furnishing],
        outer_walls: Sequence[Outline] = (),
    ) -> None:
        self._library, self.rooms = library, rooms
        self._openings = _find_openings(rooms, outer_walls)
        self.exits = [(room, way) for room in rooms for way in self._openings[room] if way.beyond is None]
        self._props: dict[RoomSource, list[Furnishing]] = {room: [] for room in rooms}
        for furnishing in furnishings:
            self._props[next(room for room in rooms if room.holds(furnishing.at))].append(furnishing)
        structures: list[CellStruct] = []
        self._looks: dict[RoomSource, tuple[int, list[MaterialSource]]] = {}
        for room in rooms:
            structure, materials = _structure(room, self._openings[room])
            if structure not in structures:
                structures.append(structure)
            self._looks[room] = structures.index(structure), materials
        self._environment_id = _environment(library, dict(enumerate(structures)))

    def pierce(self, walls: MeshSource) -> MeshSource:
        """The outer walls with every door and window cut out and filled with a portal. Windows stay solid."""
        shell = MeshSource()
        for face in walls.faces:
            shell.shape(face.material, without(face.points, [way.outline for _, way in self.exits]))
        for outline in walls.solid:
            shell.solid += without(outline, [way.outline for room, way in self.exits if not room.glazed])
        return shell.shape(OPENING, [way.inward[::-1] for _, way in self.exits])

    def place(
        self,
        block: int,
        frame: Frame,
        free_cells: Iterator[int],
        redecorate: Mapping[MaterialSource, MaterialSource],
        house: int = 0,
    ) -> dict[RoomSource, int]:
        """Adds the EnvCells of one copy, and gives each room's cell number. `house` is the guid that guards them."""
        numbers = {room: room.cell or next(free_cells) for room in self.rooms}
        for room, number in numbers.items():
            structure, materials = self._looks[room]
            cell = EnvCell(
                id=block << 16 | number,
                environment_id=self._environment_id,
                structure=structure,
                frame=Frame(to_parent(frame.origin, frame.rotation, room.origin), frame.rotation),
                surface_ids=[self._library.surface(redecorate.get(material, material)) for material in materials],
                portals=[self._portal(room, index, numbers) for index in range(len(self._openings[room]))],
                visible_cells=[other for other in numbers.values() if other != number],
                statics=[furnishing.within(self._library, frame) for furnishing in self._props[room]],
                flags=SEEN_OUTSIDE if self.exits else 0,
                restriction_object=house,
            )
            self._library.add(cell)
        return numbers

    def building(self, shell_id: int, frame: Frame, numbers: Mapping[RoomSource, int]) -> Building:
        portals = [
            BuildingPortal(
                EXACT_MATCH | OWNER_ON_POSITIVE_SIDE,
                numbers[room],
                self._openings[room].index(way),
                list(numbers.values()),
            )
            for room, way in self.exits
        ]
        return Building(shell_id, frame, len(portals) + 1, portals)

    def _portal(self, room: RoomSource, index: int, numbers: Mapping[RoomSource, int]) -> CellPortal:
        way = self._openings[room][index]
        flags = EXACT_MATCH | (OWNER_ON_POSITIVE_SIDE if way.faces_in else 0)
        if way.beyond is None:
            return CellPortal(flags | _LEADS_OUTDOORS, index, OUTDOORS, self.exits.index((room, way)))
        way_back = self._openings[way.beyond].index(_Opening(way.outline, room, not way.faces_in))
        return CellPortal(flags, index, numbers[way.beyond], way_back)


def _environment(library: Library, cells: dict[int, CellStruct]) -> int:
    """Houses that differ only outside share one."""
    alike = (record.id for _, record in library.records if isinstance(record, Environment) and record.cells == cells)
    return next(alike, 0) or library.add(Environment(library.new_id(ENVIRONMENT), cells))


def _find_openings(rooms: Sequence[RoomSource], outer_walls: Sequence[Outline]) -> dict[RoomSource, list[_Opening]]:
    """Both rooms store a shared opening the same way round, so it faces into one and out of the other."""
    openings: dict[RoomSource, list[_Opening]] = {room: [] for room in rooms}
    faces = [(room, face, plane_of(face)) for room in rooms for face in room.hull]
    for index, (room, face, plane) in enumerate(faces):
        for other, their_face, their_plane in faces[:index]:
            back_to_back = abs(plane.d + their_plane.d) < 1e-3 and dot(plane.normal, their_plane.normal) < -0.999
            if back_to_back and (shared := carve(face, their_face)[1]):
                openings[room].append(_Opening(shared, other, False))
                openings[other].append(_Opening(shared, room, True))
        if any(lies_in(plane, wall) and carve(face, wall)[1] for wall in outer_walls):
            openings[room].append(_Opening(face[::-1] if room.glazed else face, None, room.glazed))
    return openings


def _structure(room: RoomSource, openings: list[_Opening]) -> tuple[CellStruct, list[MaterialSource]]:
    def local(outline: Outline) -> Outline:
        return [rounded(subtract(point, room.origin)) for point in outline]

    walls = [local(face[::-1]) for face in room.hull]
    holes = [local(way.inward) for way in openings]
    passable = [local(way.inward) for way in openings if not (way.beyond.glazed if way.beyond else room.glazed)]
    mesh = MeshSource().shape(OPENING, [local(way.outline) for way in openings])
    for wall in walls:
        material = room.finish.facing(plane_of(wall).normal)
        mesh.shape(material, [tile for piece in without(wall, holes) for tile in diced(piece, _LIGHT_GRID)])
        mesh.solid += without(wall, passable)
    mesh.put(room.fittings)
    packed = pack(mesh)
    portal_numbers = list(range(len(openings)))
    structure = CellStruct(
        vertices=packed.vertices,
        polygons=packed.polygons,
        portal_polygon_ids=portal_numbers,
        cell_bsp=cell_tree([plane_of(wall) for wall in walls]),
        physics_polygons=packed.physics_polygons,
        physics_bsp=physics_tree(dict(enumerate(mesh.solid)), list(dict.fromkeys(map(plane_of, holes)))),
        drawing_bsp=drawing_tree(dict(enumerate(face.points for face in mesh.faces)), dict(enumerate(portal_numbers))),
    )
    return structure, packed.materials
