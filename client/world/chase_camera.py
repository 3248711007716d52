"""The camera that follows the player: it orbits, zooms, and comes closer rather than pass through a wall."""

from math import dist, exp

from client.physics.body import Obstacles
from client.physics.shapes import CollisionPolygon, between
from client.physics.sight import trace
from client.physics.space import Space
from client.world.entity import Entity
from importer.scene.camera import Camera
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.vectors import FORWARD, Vec3, add, from_heading, rotate, scaled

_DISTANCE, _FURTHEST = 4.5, 25.0
_PITCH, _LOWEST_PITCH, _HIGHEST_PITCH = 14.0, -60.0, 85.0
_ZOOM_STEP = 1.2
_FIRST_PERSON = 0.7  # zooming in past this looks through the player's own eyes
_CLEARANCE = 0.35  # from any wall: room for the near plane, and for beams that have no collision shape
_EASE_OUT_RATE = 4.0
_FOLLOW_RATE = 12.0  # smooths the jolts of stairs
_MAX_LAG = 0.4
_FADE_FROM, _FADE_TO = 1.2, 0.6


class ChaseCamera:
    def __init__(self, space: Space) -> None:
        self._space = space
        self.field_of_view = 60.0
        self.reset()
        self.cut()

    def reset(self) -> None:
        """Go back behind the player."""
        #: Degrees clockwise from the player's heading, and degrees looking down.
        self.yaw, self.pitch = 0.0, _PITCH
        self.distance = _DISTANCE

    def cut(self) -> None:
        """Jump to the player's new place instead of easing there."""
        self._boom: float | None = None
        self._height: float | None = None

    def orbit(self, yaw: float, pitch: float = 0.0) -> None:
        self.yaw = (self.yaw + yaw) % 360
        self.pitch = min(_HIGHEST_PITCH, max(_LOWEST_PITCH, self.pitch + pitch))

    def zoom(self, steps: float) -> None:
        """Positive steps come closer."""
        distance = max(self.distance, _FIRST_PERSON) / _ZOOM_STEP ** max(-50.0, min(50.0, steps))
        self.distance = 0.0 if distance < _FIRST_PERSON else min(_FURTHEST, distance)

    def follow(self, player: Entity, doors: Obstacles, seconds: float) -> Camera:
        body, space = player.body, self._space
        head = body.z + body.size.spheres[-1][0] + body.size.spheres[-1][1] * 0.4
        lag = 0.0 if self._height is None else (self._height - head) * exp(-_FOLLOW_RATE * seconds)
        self._height = head + min(_MAX_LAG / 2, max(-_MAX_LAG, lag))
        _, pivot, cell = trace(space, body.cell, body.centre, (body.x, body.y, self._height))

        orientation = from_heading(player.heading + self.yaw, -self.pitch)
        reach = self.distance + _CLEARANCE
        furthest = add(pivot, scaled(rotate(orientation, FORWARD), -reach))
        free = max(0.0, trace(space, cell, pivot, furthest, doors, through_windows=False).share * reach - _CLEARANCE)
        # In at once, out gently.
        eased = free if self._boom is None else free + (self._boom - free) * exp(-_EASE_OUT_RATE * seconds)
        self._boom = min(free, eased)
        _, eye, cell = trace(space, cell, pivot, between(pivot, furthest, self._boom / reach))
        if (clear := self._clear_of_walls(cell, eye, doors)) != eye:
            _, eye, cell = trace(space, cell, eye, clear, through_windows=False)

        nearness = (_FADE_FROM - dist(eye, pivot)) / (_FADE_FROM - _FADE_TO)
        player.actor.translucency = min(1.0, max(nearness, player.translucency))
        return Camera(cell, relative_point(0, eye, cell), orientation, self.field_of_view)

    def _clear_of_walls(self, cell: int, eye: Vec3, doors: Obstacles) -> Vec3:
        """The boom may be free and still run close along a wall."""
        x, y, z = eye
        box = (x - _CLEARANCE, y - _CLEARANCE, z - _CLEARANCE, x + _CLEARANCE, y + _CLEARANCE, z + _CLEARANCE)
        for shape in *self._space.around(cell, box, furnished=False).shapes, *doors(box):
            if (
                isinstance(shape, CollisionPolygon)
                and shape.stops(*eye)
                and (overlap := shape.overlap(*eye, _CLEARANCE))
            ):
                eye = add(eye, scaled(overlap[1:], overlap[0]))
        ground = None if is_indoors(cell) else self._space.ground(eye[0], eye[1], wading=False)
        return (eye[0], eye[1], max(eye[2], ground[0] + _CLEARANCE)) if ground else eye
