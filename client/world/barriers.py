"""House barriers. The dats name the house object that guards a cell, and the server says whom that house admits."""

from copy import copy

from client.game.game import Game
from client.physics.body import Body, Obstacles
from client.physics.movement import move
from client.physics.space import Space

_NOTICE_SECONDS = 3.0


class Barriers:
    def __init__(self, game: Game, space: Space) -> None:
        self._game, self._space = game, space
        self._quiet_until = 0.0

    def stops(self, old_cell: int, cell: int) -> bool:
        """Whether a barrier lies between two cells. A player who is already inside one may walk out."""
        if cell == old_cell:
            return False
        house_at = self._space.landscape.house_at
        house = house_at(cell)
        return not self._game.housing.may_enter(house) and house != house_at(old_cell)

    def move(self, start: Body, east: float, north: float, seconds: float, obstacles: Obstacles) -> Body:
        """The player's body after a tick. At a barrier it slides along the cell's edge, or stops."""
        for step in (east, north), (east, 0.0), (0.0, north), (0.0, 0.0):
            body = copy(start)
            move(self._space, body, *step, seconds, obstacles)
            if not self.stops(start.cell, body.cell):
                return body
            start.velocity = 0.0, 0.0, start.velocity[2]
            if self._game.now >= self._quiet_until:
                self._quiet_until = self._game.now + _NOTICE_SECONDS
                self._game.refuse("A barrier keeps you out of this house.")
        return body  # It fell in from above.
