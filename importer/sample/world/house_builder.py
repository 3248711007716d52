"""Builds a half-timbered house: storeys, framed walls, doors, windows, roofs and stairs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import MaterialSource
from importer.sample.world.kit.mesh import WHOLE_PICTURE, MeshSource, Span
from importer.sample.world.kit.rooms import Finish, Furnishing, Interior, RoomSource
from importer.sample.world.plants import FLOWERS
from importer.sample.world.textures import BOARDS, DARK_BOARDS, FLAGSTONES, GLASS, LIT_PANE, OAK, STONE, TIMBER
from importer.scene.bsp.convex import Outline, between, cuboid, edges, prism, without
from importer.scene.vectors import Vec3, add, from_heading, scaled, subtract, to_parent

SOUTH, WEST, NORTH, EAST = 0.0, 90.0, 180.0, 270.0
DOOR_HALF_WIDTH = 0.8
DOOR_OUTLINE = (
    (-0.8, 0.0),
    (0.8, 0.0),
    (0.8, 2.1),
    (0.62, 2.38),
    (0.25, 2.52),
    (-0.25, 2.52),
    (-0.62, 2.38),
    (-0.8, 2.1),
)
DOORWAY_DEPTH = 0.6
_SILL, _LINTEL, _WINDOW_HALF_WIDTH = 1.1, 2.3, 0.55
_PLINTH = 0.85
_RELIEF = 0.07


class Storey(NamedTuple):
    """The outer faces of a floor, and the room within them."""

    x: Span
    y: Span
    z: Span
    inner_x: Span
    inner_y: Span


class Design(NamedTuple):
    shell_id: int
    interior: Interior


@dataclass
class House:
    """A house under construction. Its walls are later pierced wherever one of its rooms reaches them."""

    plaster: MaterialSource
    roofing: MaterialSource
    shutters: MaterialSource
    walls: MeshSource = field(default_factory=MeshSource)
    trim: MeshSource = field(default_factory=MeshSource)
    rooms: list[RoomSource] = field(default_factory=list)
    furnishings: list[Furnishing] = field(default_factory=list)
    _footprints: list[tuple[Span, Span]] = field(default_factory=list)

    def finished(self, library: Library, shell_id: int = 0) -> Design:
        interior = Interior(library, self.rooms, self.furnishings, [face.points for face in self.walls.faces])
        return Design(library.gfxobj(interior.pierce(self.walls).put(self.trim), shell_id), interior)

    def room(self, x: Span, y: Span, z: Span, finish: Finish, cell: int = 0) -> RoomSource:
        """A box of a room, with joists overhead."""
        room = RoomSource(cuboid(x, y, z), finish, cell=cell)
        self.rooms.append(room)
        bays = round((x[1] - x[0]) / 2.2)
        for bay in range(1, bays):
            along = x[0] + (x[1] - x[0]) * bay / bays
            for near, far in pairwise((y[0], sum(y) / 2, y[1])):
                room.fittings.beam(TIMBER, (along, near, z[1] - 0.11), (along, far, z[1] - 0.11), 0.22)
        return room

    def stairs(self, foot: Vec3, head: Vec3, across: Vec3, finish: Finish, headroom: float = 0.0) -> None:
        """A flight whose side runs from `foot` to `head`. Without `headroom` it rises through the floor above.

        Movers walk on the slope, as in retail; the steps are only drawn.
        """
        above = [add(head, (0, 0, headroom)), add(foot, (0, 0, headroom))] if headroom else [(*foot[:2], head[2])]
        room = RoomSource(prism([foot, head, *above], across), finish)
        self.rooms.append(room)
        count = round((head[2] - foot[2]) / 0.22)
        for low, high in pairwise(between(foot, head, index / count) for index in range(count + 1)):
            _, _, *sides = prism([low, high, (low[0], low[1], high[2])], across)
            for side in sides:
                if not (low in side and high in side):
                    room.fittings.face(OAK if high in side else TIMBER, side)

    def storey(self, storey: Storey, bays: Mapping[float, str]) -> None:
        """Frames the sides named, each with a letter for every bay, from left to right as seen from outside.

        `W` is a window, `w` one with no room behind it, `D` a door, `/`, `\\` and `X` braces, and `.` plain.
        """
        (west, east), (south, north), (floor, top) = storey.x, storey.y, storey.z
        sides = {
            SOUTH: ((west, south), east - west, storey.inner_y[0] - south),
            EAST: ((east, south), north - south, east - storey.inner_x[1]),
            NORTH: ((east, north), east - west, north - storey.inner_y[1]),
            WEST: ((west, north), north - south, storey.inner_x[0] - west),
        }
        for heading, letters in bays.items():
            (x, y), length, thickness = sides[heading]
            self._facade((x, y, floor), heading, length, top - floor, thickness, letters)
        for x in storey.x:
            for y in storey.y:
                self.trim.beam(TIMBER, (x, y, floor), (x, y, top), 0.34)
        if floor > 0:
            underside = cuboid(storey.x, storey.y, storey.z)[0]
            self.trim.face(DARK_BOARDS, underside)
            # Left open, the overhang would be solid down to the street, and ACE would put no door beneath it.
            self.trim.solid += without(underside, [cuboid(x, y, storey.z)[0] for x, y in self._footprints])
        else:
            self._footprints.append((storey.x, storey.y))

    def roof(self, centre: Vec3, heading: float, length: float, width: float, rise: float, eaves: float = 0.6) -> None:
        """A roof with framed gables. Its ridge runs along `heading`, and `centre` is level with the wall tops."""
        roof, half, end = MeshSource(), width / 2, length / 2
        for turn in 0, 180:
            roof.put(self._gable(half, rise), (0, end if turn else -end, 0), turn)
            roof.put(self._slope(half, end + eaves * 0.8, rise, eaves), heading=turn)
        ridge = end + eaves * 0.8 + 0.05
        roof.beam(TIMBER, (0, -ridge, rise + 0.33), (0, ridge, rise + 0.33), 0.3, 0.22)
        roof.solid += prism([(-half, -end, 0), (half, -end, 0), (0, -end, rise)], (0, length, 0))
        self.trim.put(roof, centre, heading)

    def chimney(self, x: float, y: float, z: Span) -> None:
        self.trim.box(STONE, (x - 0.55, x + 0.55), (y - 0.55, y + 0.55), z)
        self.trim.box(FLAGSTONES, (x - 0.68, x + 0.68), (y - 0.68, y + 0.68), (z[1], z[1] + 0.2))
        self.trim.lathe(self.roofing, [(0.3, 0), (0.22, 0.55), (0, 0.5)], (x, y, z[1] + 0.2), sides=6)

    def _facade(self, corner: Vec3, heading: float, length: float, height: float, depth: float, bays: str) -> None:
        """Builds along +X from `corner`, with the outside towards -Y, then turns the result to `heading`."""
        on_ground = corner[2] == 0
        wall = MeshSource().shape(self.plaster, [_upright((0, length), (-0.5 if on_ground else 0, height))], solid=True)
        self.walls.put(wall, corner, heading)
        trim, width, base = MeshSource(), length / len(bays), _PLINTH if on_ground else 0.2
        _timber(trim, (0, height - 0.12), (length, height - 0.12), 0.26, 0.1)
        if not on_ground:
            _timber(trim, (0, 0.12), (length, 0.12), 0.28, 0.1)
        for index, letter in enumerate(bays):
            left, middle, right = index * width, (index + 0.5) * width, (index + 1) * width
            if index:
                _timber(trim, (left, base), (left, height - 0.2), 0.22)
            runs = [(left, middle - 0.95), (middle + 0.95, right)] if letter == "D" else [(left, right)]
            for start, stop in runs:
                if on_ground and stop > start:
                    trim.box(STONE, (start, stop), (-0.12, 0), (-0.5, _PLINTH))
            rail = _SILL - 0.1
            if letter != "D":
                _timber(trim, (left, rail), (right, rail), 0.18, 0.06)
            if letter in "/X":
                _timber(trim, (left, rail), (right, height - 0.2), 0.17, 0.05)
            if letter in "\\X":
                _timber(trim, (right, rail), (left, height - 0.2), 0.17, 0.04)
            if letter in "Ww":
                trim.put(self._window(lit=letter == "w", flowers=on_ground or index % 2 == 1), (middle, 0, 0))
                if not on_ground:
                    _timber(trim, (left, base), (middle, rail), 0.14, 0.05)
                    _timber(trim, (right, base), (middle, rail), 0.14, 0.04)
            if letter == "D":
                trim.put(self._door_frame(), (middle, 0, 0))
            if letter in "WD":
                at = to_parent(corner, from_heading(heading), (middle, 0, 0))
                self.rooms.append(doorway(at, heading, depth) if letter == "D" else _window_cell(at, heading, depth))
        self.trim.put(trim, corner, heading)

    def _window(self, *, lit: bool, flowers: bool) -> MeshSource:
        mesh, half = MeshSource(), _WINDOW_HALF_WIDTH
        if lit:
            mesh.face(LIT_PANE, _upright((-half, half), (_SILL, _LINTEL), -0.02), WHOLE_PICTURE)
        _timber(mesh, (-half - 0.15, _LINTEL + 0.06), (half + 0.15, _LINTEL + 0.06), 0.16, 0.11)
        _timber(mesh, (0, _SILL), (0, _LINTEL), 0.06, 0.04)
        for side in -1, 1:
            _timber(mesh, (side * (half + 0.2), _SILL), (side * (half + 0.2), _LINTEL), 0.4, 0.08, self.shutters)
        if flowers:
            mesh.box(OAK, (-0.65, 0.65), (-0.36, 0), (_SILL - 0.24, _SILL - 0.02))
            for y in -0.34, -0.16:
                mesh.card(FLOWERS, (-0.72, 0.72), (_SILL - 0.14, _SILL + 0.42 + y / 3), y, normal=(0, -0.6, 0.8))
        return mesh

    def _door_frame(self) -> MeshSource:
        mesh = MeshSource()
        frame = [(x * 1.13, z * 1.04) for x, z in (*DOOR_OUTLINE[1:], DOOR_OUTLINE[0])]
        for index, (start, end) in enumerate(pairwise(frame)):
            _timber(mesh, start, end, 0.22, 0.15 + index % 2 * 0.01)
        for side in -1, 1:
            hood = [(0, -0.85, 3.3), (side * 1.35, -0.85, 2.6), (side * 1.35, -0.85, 2.7), (0, -0.85, 3.42)]
            mesh.shape(self.roofing, prism(hood, (0, 0.85, 0)))
            mesh.beam(TIMBER, (side * 1.1, -0.05, 2.1), (side * 1.1, -0.7, 2.72), 0.11)
        return mesh.box(FLAGSTONES, (-1.2, 1.2), (-1.0, 0), (-0.2, 0.03))

    def _gable(self, half: float, rise: float) -> MeshSource:
        mesh = MeshSource().face(self.plaster, [(-half, 0, 0), (half, 0, 0), (0, 0, rise)])
        collar = 0.55
        _timber(mesh, (-half * (1 - collar), rise * collar), (half * (1 - collar), rise * collar), 0.2, 0.08)
        _timber(mesh, (0, rise * collar), (0, rise), 0.2)
        for side in -1, 1:
            post = side * half * (1 - collar) * 0.85
            _timber(mesh, (post, 0), (post, rise * collar), 0.2)
            _timber(mesh, (side * half * 0.8, 0), (post, rise * collar * 0.7), 0.16, 0.05)
        pane = min(0.45, half * 0.2)
        low = rise * collar / 2 - pane
        mesh.face(LIT_PANE, _upright((-pane, pane), (low, low + pane * 2.2), -0.02), WHOLE_PICTURE)
        for start, end in edges(_upright((-pane, pane), (low, low + pane * 2.2))):
            _timber(mesh, (start[0], start[2]), (end[0], end[2]), 0.11)
        return mesh

    def _slope(self, half: float, end: float, rise: float, eaves: float) -> MeshSource:
        """One side of a roof, which flares a little at the eaves."""
        mesh = MeshSource()
        knee = (half * 0.78, rise * 0.22)
        line = [(0.0, rise), knee, (half + eaves, knee[1] - (half * 0.22 + eaves) * rise / half * 0.8)]
        for (x0, z0), (x1, z1) in pairwise(line):
            mesh.face(
                self.roofing, [(x0, -end, z0 + 0.3), (x1, -end, z1 + 0.3), (x1, end, z1 + 0.3), (x0, end, z0 + 0.3)]
            )
            mesh.face(DARK_BOARDS, [(x0, end, z0), (x1, end, z1), (x1, -end, z1), (x0, -end, z0)])
            verge = [(x0, -end, z0 - 0.06), (x1, -end, z1 - 0.06), (x1, -end, z1 + 0.3), (x0, -end, z0 + 0.3)]
            mesh.face(TIMBER, verge, back=TIMBER).face(TIMBER, [(x, end, z) for x, _, z in verge[::-1]], back=TIMBER)
        x, z = line[-1]
        return mesh.face(self.roofing, [(x, -end, z), (x, end, z), (x, end, z + 0.3), (x, -end, z + 0.3)])


def doorway(at: Vec3, heading: float, depth: float = DOORWAY_DEPTH, floor: MaterialSource = FLAGSTONES) -> RoomSource:
    """An arched cell through a wall, from the middle of its threshold along `heading`."""
    return RoomSource(
        _turned(prism([(x, 0, z) for x, z in DOOR_OUTLINE], (0, depth, 0)), at, heading), Finish(floor, OAK, OAK)
    )


def railing(room: RoomSource, corners: Sequence[Vec3]) -> None:
    """Fences a stairwell, along lines that run with the axes."""
    for start, end in pairwise(corners):
        room.fittings.beam(OAK, add(start, (0, 0, 1)), add(end, (0, 0, 1)), 0.1)
        count = math.ceil(math.dist(start, end) / 0.6)
        for post in (add(start, scaled(subtract(end, start), index / count)) for index in range(count + 1)):
            room.fittings.beam(OAK, post, add(post, (0, 0, 1)), 0.07)
        x, y = ((min(a, b) - 0.05, max(a, b) + 0.05) for a, b in zip(start[:2], end[:2], strict=True))
        room.fittings.block(x, y, (start[2], start[2] + 1.05))


def _window_cell(at: Vec3, heading: float, depth: float) -> RoomSource:
    across, high = (-_WINDOW_HALF_WIDTH, _WINDOW_HALF_WIDTH), (_SILL, _LINTEL)
    pane = MeshSource().put(MeshSource().card(GLASS, across, high, 0.08), at, heading)
    return RoomSource(
        _turned(cuboid(across, (0, depth), high), at, heading), Finish(BOARDS, OAK, OAK), pane, glazed=True
    )


def _turned(hull: list[Outline], at: Vec3, heading: float) -> list[Outline]:
    return MeshSource().put(MeshSource(solid=hull), at, heading).solid


def _upright(x: Span, z: Span, y: float = 0.0) -> Outline:
    return [(x[0], y, z[0]), (x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1])]


def _timber(
    mesh: MeshSource, start: Span, end: Span, width: float, relief: float = _RELIEF, wood: MaterialSource = TIMBER
) -> None:
    """The three faces that show of a timber set into the wall at y = 0, between two (x, z) points."""
    length = math.dist(start, end)
    x, z = (end[1] - start[1]) / length * width / 2, (start[0] - end[0]) / length * width / 2
    profile = [(-1, 0.0), (-1, -relief), (1, -relief), (1, 0.0)]
    for (side0, y0), (side1, y1) in pairwise(profile):
        corners = [(start, side0, y0), (start, side1, y1), (end, side1, y1), (end, side0, y0)]
        mesh.plank(wood, [(point[0] + side * x, y, point[1] + side * z) for point, side, y in corners])
