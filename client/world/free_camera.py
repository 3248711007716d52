"""A camera that flies by the movement keys, through walls, away from the player."""

from client.physics.space import Space, land_cell_at
from client.world.chase_camera import ChaseCamera
from client.world.controls import Controls
from importer.scene.camera import Camera
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.vectors import add, from_heading, heading_of, rotate

_SPEED, _SLOW_SPEED = 12.0, 2.0  # metres a second
_TURN_RATE = 100.0  # degrees a second


class FreeCamera:
    """It starts as `start`. It is aimed by the yaw and pitch of `chase`, so the mouse works on both alike."""

    def __init__(self, space: Space, chase: ChaseCamera, start: Camera) -> None:
        self._space, self._chase = space, chase
        self._cell, self._eye = start.cell, relative_point(start.cell, start.eye, 0)
        self._heading = heading_of(start.orientation) - chase.yaw

    def fly(self, controls: Controls, seconds: float) -> None:
        self._heading += controls.turn * _TURN_RATE * seconds
        if not (controls.forward or controls.sidestep):
            return
        step = (_SPEED if controls.running else _SLOW_SPEED) * seconds
        self._eye = x, y, z = add(
            self._eye, rotate(self.camera().orientation, (controls.sidestep * step, controls.forward * step, 0.0))
        )
        block, reach = self._cell >> 16, 2 * step + 1.0
        box = x - reach, y - reach, z - reach, x + reach, y + reach, z + reach
        if cell := self._space.around(self._cell, box, furnished=False).cell_at(x, y, z):
            self._cell = cell
        elif room := self._space.landscape.room_at(block, relative_point(0, self._eye, self._cell)):
            self._cell = room.cell
        elif not is_indoors(self._cell) or self._space.landscape.sees_outside(self._cell):
            self._cell = land_cell_at(x, y)

    def camera(self) -> Camera:
        orientation = from_heading(self._heading + self._chase.yaw, -self._chase.pitch)
        return Camera(self._cell, relative_point(0, self._eye, self._cell), orientation, self._chase.field_of_view)
