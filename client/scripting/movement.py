"""Walking, turning and jumping. Walks are straight lines: to get round a corner, give the corner as a stop."""

from math import dist, inf

from client.scripting.driver import Driver, Refused, Target
from client.world.entity import Entity
from client.world.move_to import MoveTo, gap_between
from client.world.world import WorldPosition
from importer.ids import format_id
from importer.scene.coordinates import relative_point
from importer.scene.places import locate
from importer.scene.vectors import Vec3

Destination = Target | tuple[float, float]
"""An object, its guid or its name; or metres east and north within the landblock that the player is in."""

_ARMS_LENGTH = 0.6
_SAME_FLOOR = 1.5  # Metres of height. Steps and slopes differ by less, and storeys by more.
_PORTAL_REACH = 3.0  # A portal that is entered this near to the destination was the destination.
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
            move_to = MoveTo(self._world_point(destination), stop_distance=within or 0.0)
        else:
            guid, point = self._whereabouts(destination)
            move_to = MoveTo(point, guid, stop_distance=_ARMS_LENGTH if within is None else within)
        if self._walk(move_to, run) and (target := self.world.entity_table.entities.get(move_to.target)):
            player = self._player()
            if gap_between(player, target) > move_to.stop_distance + _ARMS_LENGTH:
                self._check_height(target.body.z)

    def walk_to_place(self, place: str, *, run: bool = True) -> None:
        """The same, to a place written as for `--at`: "42.1N,33.6E", or a cell and a point."""
        cell, point, _ = locate(self.world.landscape, place)
        if self._walk(MoveTo(relative_point(cell, point, 0)), run):
            self._check_height(point[2])

    def face(self, towards: Target | float) -> None:
        """Turn to an object, or to a heading given as a float or a small whole number: degrees clockwise from north."""
        if isinstance(towards, float) or (isinstance(towards, int) and abs(towards) <= 360):
            move_to = MoveTo(moving=False, final_heading=towards % 360)
        else:
            move_to = MoveTo(target=self._whereabouts(towards)[0], moving=False, final_heading=0.0)
        self._follow(move_to)
        if not move_to.succeeded:
            raise Refused("The turn was interrupted.")

    def jump(self, power: float = 1.0) -> None:
        """Jump with a power from 0 to 1, and wait to land."""
        self._settle()
        self._attempt(lambda: self.world.player.jump(power), lambda: self._player().body.on_ground or None, "a jump")
        self._synchronize()

    def _walk(self, move_to: MoveTo, run: bool) -> bool:
        """True if the player stands at the destination, and False if it was a portal and has been entered."""
        move_to.run_beyond, move_to.run_rate = 1.0 if run else inf, self.world.player.run_rate
        teleported_from = self._follow(move_to)
        cell, (x, y, _), _ = self.position
        place = f"{x:.1f}, {y:.1f} in {format_id(cell)}"
        if teleported_from is None and not move_to.succeeded:
            raise Refused(f"The walk came to a stop at {place}. Something is in the way.")
        if teleported_from and move_to.point and dist(teleported_from[:2], move_to.point[:2]) > _PORTAL_REACH:
            raise Refused(f"On the way, the character was teleported to {place}.")
        return teleported_from is None

    def _check_height(self, z: float) -> None:
        """An order steers on the level, so it also ends directly above or below its destination."""
        rise = z - self.position.origin[2]
        if abs(rise) > _SAME_FLOOR:
            side = "below" if rise > 0 else "above"
            raise Refused(f"The walk ended {abs(rise):.1f} m {side} its destination. Give the stairs as a stop.")

    def _follow(self, move_to: MoveTo) -> Vec3 | None:
        """Carry out an order, and let the server hear of it. If it ends in a teleport, returns where that began."""
        self._settle()
        player, arrivals, last_point = self.world.player, self.world.player.arrivals, self._player().body.point

        def has_ended() -> bool:
            nonlocal last_point
            if player.arrivals == arrivals:
                last_point = self._player().body.point
            return self._player().move_to is not move_to

        player.start_move_to(move_to)
        self.wait_for(has_ended, "the end of a walk", _WALK_LIMIT)
        self._synchronize()
        self._settle()
        return last_point if player.arrivals != arrivals else None

    def _settle(self) -> None:
        self._require_world()
        self.wait_for(lambda: self.world.ready and self._player().body.on_ground, "the player to be free to move")

    def _player(self) -> Entity:
        if self.world.player.entity is None:
            self._require_world()
        return self.wait_for(lambda: self.world.player.entity, "the character to appear")

    def _world_point(self, point: tuple[float, ...]) -> Vec3:
        cell, (_, _, z), _ = self.position
        return relative_point(cell, (point[0], point[1], z), 0)

    def _whereabouts(self, target: Target) -> tuple[int, Vec3]:
        weenie = self._find_other(target)
        position = self.world.position_of(weenie.guid)
        if position is None:
            raise Refused(f"The {weenie.name} is not anywhere that one can walk to.")
        return weenie.guid, relative_point(position.cell, position.origin, 0)
