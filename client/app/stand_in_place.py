"""Showing a place that the dats lack: its objects, moved onto a flat plain."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from client.physics.space import land_cell_at
from importer.scene.camera import Camera
from importer.scene.coordinates import relative_point
from importer.scene.models.actor import Actor
from importer.scene.vectors import Vec3

_STOREY = 4.0  # What is less far below the player's floor is raised to it, as the ground would hide it.
_LOWEST_EYE = 0.3


@contextmanager
def on_the_plain(camera: Camera, actors: Sequence[Actor], floor: float) -> Iterator[Camera]:
    """Moves the actors until the block ends, so that the height `floor` becomes 0. Gives the camera moved likewise."""
    places = [(actor, actor.cell, actor.origin) for actor in actors if actor.cell and not actor.holder]
    for actor, cell, (x, y, z) in places:
        height = z - floor
        actor.cell, actor.origin = _outdoors(cell, (x, y, 0.0 if -_STOREY < height < 0.0 else height))
    x, y, z = camera.eye
    cell, eye = _outdoors(camera.cell, (x, y, max(z - floor, _LOWEST_EYE)))
    try:
        yield replace(camera, cell=cell, eye=eye)
    finally:
        for actor, cell, origin in places:
            actor.cell, actor.origin = cell, origin


def _outdoors(cell: int, origin: Vec3) -> tuple[int, Vec3]:
    point = relative_point(cell, origin, 0)
    land = land_cell_at(point[0], point[1])
    return land, relative_point(0, point, land)
