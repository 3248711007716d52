"""Parses a place as users type it into a cell and a position."""

import math
import re
from typing import NamedTuple

from importer.errors import AcdreamError, MissingRecordError
from importer.ids import format_id, parse_id
from importer.scene import coordinates, vectors
from importer.scene.camera import Camera
from importer.scene.interiors.rooms import Room
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import Vec3

_FARTHEST = 10_000.0
_FORMS = "a cell (0xA9B40019), a cell and a point (0xA9B40019 84 7.1 94) or map coordinates (42.1N,33.6E)"


class Place(NamedTuple):
    cell: int
    point: Vec3
    #: Degrees clockwise from north, if the text gave a direction.
    heading: float | None = None


def locate(landscape: Landscape, text: str) -> Place:
    """Accepts map coordinates, a landblock, a cell, or a cell with `x y z` and perhaps `w x y z`, as `/loc` prints."""
    if on_map := coordinates.parse_map_coordinates(text):
        return _on_ground(landscape, on_map[0], *on_map[1][:2])
    cell, numbers = _parse(text)
    if numbers:
        x, y, z, *turn = numbers
        heading = vectors.heading_of((turn[0], turn[1], turn[2], turn[3])) if turn else None
        if coordinates.is_indoors(cell):
            return Place(_room(landscape, cell).cell, (x, y, z), heading)
        ground = _on_ground(landscape, cell, x, y)
        return Place(ground.cell, (*ground.point[:2], max(z, ground.point[2])), heading)
    if cell & 0xFFFF in (0, 0xFFFE, 0xFFFF):
        block = landscape.block(cell >> 16)
        rooms = filter(None, map(landscape.room, block.room_ids if block and block.is_dungeon else ()))
        if first := next((room for room in rooms if room.floor_point and room.portals), None):
            return Place(first.cell, first.standing_point)
        return _on_ground(landscape, cell, coordinates.BLOCK_SIZE / 2, coordinates.BLOCK_SIZE / 2)
    if coordinates.is_indoors(cell):
        return Place(cell, _room(landscape, cell).standing_point)
    if cell & 0xFFFF > coordinates.CELLS_PER_SIDE**2:
        raise AcdreamError(f"{format_id(cell)} is no cell: outdoor cells end at 0040 and indoor ones start at 0100.")
    return _on_ground(landscape, cell, *coordinates.land_cell_centre(cell))


def camera_at(landscape: Landscape, place: Place, height: float, heading: float | None, pitch: float) -> Camera:
    """A camera above a place. Given no heading, it faces the nearest building, or the room's farthest opening."""
    eye = vectors.add(place.point, (0.0, 0.0, height))
    room = landscape.room(place.cell) if coordinates.is_indoors(place.cell) else None
    if room is None or not room.contains(eye):
        room = landscape.room_at(place.cell >> 16, eye) or (room if room and not room.record.seen_outside else None)
    if heading is None:
        heading = _best_heading(landscape, place, room) if place.heading is None else place.heading
    cell, eye = (room.cell, eye) if room else coordinates.outdoor_position(place.cell, eye)
    return Camera(cell, eye, vectors.from_heading(heading, pitch))


def _best_heading(landscape: Landscape, place: Place, room: Room | None) -> float:
    block = landscape.block(place.cell >> 16)
    if room:
        sights = [portal.centre for portal in room.portals]
    else:
        sights = [building.shell.origin for building in block.buildings] if block else []
    sights.sort(key=lambda visibility: math.dist(visibility[:2], place.point[:2]), reverse=bool(room))
    return vectors.vector_heading(vectors.subtract(sights[0], place.point)) if sights else 0.0


def _parse(text: str) -> tuple[int, list[float]]:
    first, *rest = re.findall(r"[^\s,\[\]]+", text) or [""]
    cell = parse_id(first)
    try:
        numbers = [float(word) for word in rest]
    except ValueError:
        numbers = [math.nan]
    if cell is None or len(numbers) not in (0, 3, 7) or not all(abs(number) < _FARTHEST for number in numbers):
        raise AcdreamError(f"{text!r} is not a place. Give {_FORMS}.")
    is_landblock = len(first.lower().removeprefix("0x")) <= 4
    return cell << 16 if is_landblock else cell, numbers


def _on_ground(landscape: Landscape, cell: int, x: float, y: float) -> Place:
    cell, (x, y, _) = coordinates.outdoor_position(cell, (x, y, 0.0))
    block = landscape.block(cell >> 16)
    if block is None:
        raise MissingRecordError(f"The dats have no landblock 0x{cell >> 16:04X}.")
    return Place(cell, (x, y, block.terrain.height_at(x, y)))


def _room(landscape: Landscape, cell: int) -> Room:
    room = landscape.room(cell)
    if room is None:
        raise MissingRecordError(f"The dats have no indoor cell {format_id(cell)}.")
    return room
