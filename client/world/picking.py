"""From a pixel to the object under it, and from an object to its place on the screen."""

from collections.abc import Iterable
from functools import partial
from math import dist, sqrt
from typing import NamedTuple

from client.net import messages as m
from client.physics.sight import trace
from client.physics.space import Space
from client.world.entity import Entity
from client.world.entity_table import EntityTable
from importer.scene.camera import Camera
from importer.scene.coordinates import relative_point
from importer.scene.vectors import Vec3, add, dot, scaled, subtract

REACH = 50.0
_OFF_THE_WALL = 0.05
_EMBEDDED = 0.25  # a sign's or a trapdoor's centre may lie this far inside what it is fixed to
_UNSELECTABLE = (m.ObjectFlag.UI_HIDDEN).value


class Bracket(NamedTuple):
    """In pixels from the top left."""

    left: float
    top: float
    right: float
    bottom: float
    name: str


def is_selectable(entity: Entity) -> bool:
    weenie = entity.weenie
    is_missile = weenie.physics.state & m.PhysicsState.MISSILE.value
    in_view = entity.is_placed and entity.is_drawn and not entity.is_cut_off
    return in_view and not is_missile and not weenie.desc.object_flags & _UNSELECTABLE


def ray_through_sphere(start: Vec3, direction: Vec3, centre: Vec3, radius: float) -> tuple[float, float] | None:
    """The distance to where a ray meets a sphere, and to where it passes nearest the centre.

    From inside, it meets the far side. Thus a portal around the camera can be picked, and hides nothing within it.
    """
    towards = subtract(centre, start)
    nearest = dot(towards, direction)
    square = radius * radius - dot(towards, towards) + nearest * nearest
    if square < 0.0 or nearest + (half := sqrt(square)) < 0.0:
        return None
    return nearest - half if nearest >= half else nearest + half, max(0.0, nearest)


def _ray_through_board(start: Vec3, direction: Vec3, centre: Vec3, radius: float) -> tuple[float, float] | None:
    """A chess board is picked as a level disc: its sphere is 12 m tall, and would hide the pieces and all beyond."""
    distance = (centre[2] + _OFF_THE_WALL - start[2]) / direction[2] if direction[2] else 0.0
    is_hit = distance > 0.0 and dist(add(start, scaled(direction, distance)), centre) <= radius
    return (distance, distance) if is_hit else None


def pick(
    space: Space, entity_table: EntityTable, candidates: Iterable[Entity], camera: Camera, direction: Vec3
) -> Entity | None:
    """The nearest object whose bounding sphere the ray meets and which no wall hides."""
    eye = relative_point(camera.cell, camera.eye, 0)
    hits = []
    for entity in candidates:
        centre, radius = entity.bounding_sphere()
        meet = _ray_through_board if entity.weenie.is_type(m.ItemType.GAMEBOARD) else ray_through_sphere
        if (hit := meet(eye, direction, centre, radius)) and hit[0] <= REACH:
            hits.append((*hit, entity.guid, centre, radius))
    for _, nearest, guid, centre, radius in sorted(hits):
        doors = partial(entity_table.closed_doors, but=guid)
        seen = trace(space, camera.cell, eye, add(eye, scaled(direction, nearest)), doors, centre)
        if dist(seen.point, centre) > radius + 1e-6:
            continue
        # The sphere may only be poking through a wall, with the object itself on the other side.
        short = add(eye, scaled(direction, max(0.0, nearest * seen.share - _OFF_THE_WALL)))
        _, short, cell = trace(space, camera.cell, eye, short)
        if dist(trace(space, cell, short, centre, doors, centre).point, centre) <= _EMBEDDED:
            return entity_table.entities[guid]
    return None


def bracket(entity: Entity, camera: Camera, width: float, height: float) -> Bracket | None:
    """A square round the object's bounding sphere, or None if it is behind the camera or off the screen."""
    centre, radius = entity.bounding_sphere()
    seen = camera.project(relative_point(0, centre, camera.cell), width, height)
    if seen is None:
        return None
    x, y, depth = seen
    half = min(height / 2, max(8.0, radius * camera.focal_length(height) / depth))
    on_screen = -half < x < width + half and -half < y < height + half
    return Bracket(x - half, y - half, x + half, y + half, entity.weenie.label) if on_screen else None
