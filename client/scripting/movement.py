"""What a script can do with its legs. Walks are straight lines: to get round a corner, give the corner as a stop."""

from math import inf

from client.scripting.driver import Driver, Refused, Target
from client.world.entity import Entity
from client.world.orders import Order
from client.world.world import WorldPosition
from importer.ids import format_id
from importer.scene.coordinates import relative_point
from importer.scene.places import locate
from importer.scene.vectors import Vec3

Destination = Target | tuple[float, float]
"""An object, its guid or its name; or metres east and north within the landblock that the player is in."""

_ARMS_LENGTH = 0.6
_WALK_LIMIT = 600.0  # Seconds. A blocked walk gives up long before.


class Movement(Driver):
    @property
    def position(self) -> WorldPosition:
        """The cell, the feet within its landblock, and the heading."""
        actor = (player := self._player()).actor
        return WorldPosition(actor.cell, actor.origin, player.heading)

    def walk_to(self, destination: Destination, *, within: float | None = None, run: bool = True) -> None:
        """Go to a point, or to within arm's length of an object. Raises `Refused` if something is in the way."""
        if isinstance(destination, tuple):
            order = Order(self._world_point(destination), stop_distance=within or 0.0)
        else:
            guid, point = self._whereabouts(destination)
            order = Order(point, guid, stop_distance=_ARMS_LENGTH if within is None else within)
        self._walk(order, run)

    def walk_to_place(self, place: str, *, run: bool = True) -> None:
        """The same, to a place written as for `--at`: "42.1N,33.6E", or a cell and a point."""
        cell, point, _ = locate(self.world.landscape, place)
        self._walk(Order(relative_point(cell, point, 0)), run)

    def face(self, towards: Target | float) -> None:
        """Turn to an object, or to a heading given as a float or a small whole number: degrees clockwise from north."""
        if isinstance(towards, float) or (isinstance(towards, int) and abs(towards) <= 360):
            self._follow(Order(moving=False, final_heading=towards % 360))
        else:
            self._follow(Order(target=self._whereabouts(towards)[0], moving=False, final_heading=0.0))

    def jump(self, power: float = 1.0) -> None:
        """Jump with a power from 0 to 1, and wait to land."""
        self._settle()
        self._attempt(lambda: self.world.player.jump(power), lambda: self._player().body.on_ground or None, "a jump")

    def _walk(self, order: Order, run: bool) -> None:
        order.run_beyond, order.run_rate = 1.0 if run else inf, self.world.player.run_rate
        if not self._follow(order):
            cell, (x, y, _), _ = self.position
            raise Refused(f"The walk came to a stop at {x:.1f}, {y:.1f} in {format_id(cell)}. Something is in the way.")

    def _follow(self, order: Order) -> bool:
        """A portal on the way ends the walk, and counts as getting there."""
        self._settle()
        player, arrivals = self.world.player, self.world.player.arrivals
        player.give(order)
        self.wait_for(lambda: self._player().order is not order, "the end of a walk", _WALK_LIMIT)
        self._settle()
        return order.succeeded or player.arrivals != arrivals

    def _settle(self) -> None:
        self.wait_for(lambda: self.world.ready and self._player().body.on_ground, "the player to be free to move")

    def _player(self) -> Entity:
        player = self.world.player.entity
        if player is None:
            raise Refused("No character is in the world. Call bot.enter(name) first.")
        return player

    def _world_point(self, point: tuple[float, ...]) -> Vec3:
        cell, (_, _, z), _ = self.position
        return relative_point(cell, (point[0], point[1], z), 0)

    def _whereabouts(self, target: Target) -> tuple[int, Vec3]:
        thing = self._find_other(target)
        position = self.world.position_of(thing.guid)
        if position is None:
            raise Refused(f"The {thing.name} is not anywhere that one can walk to.")
        return thing.guid, relative_point(position.cell, position.origin, 0)
