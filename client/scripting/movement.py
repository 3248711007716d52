"""Walking, turning and jumping."""

from math import inf

from client.navigation import Goal, NoPath, goal_on_floor
from client.physics.movement import place as place_body
from client.scripting.driver import Refused, Target
from client.scripting.path_following import PathFollower
from client.world.move_to import MoveTo
from client.world.world import WorldPosition
from importer.scene.coordinates import relative_point
from importer.scene.places import locate
from importer.scene.vectors import Vec3

Destination = Target | tuple[float, float]
"""An object, its guid or its name; or metres east and north within the landblock that the player is in."""

_ARMS_LENGTH = 0.6


class Movement(PathFollower):
    @property
    def position(self) -> WorldPosition:
        """The cell, the feet within its landblock, and the heading."""
        actor = (player := self._player()).actor
        return WorldPosition(actor.cell, actor.origin, player.heading)

    def walk_to(
        self, destination: Destination, *, within: float | None = None, run: bool = True, open_doors: bool = False
    ) -> None:
        """Find a way to a point, or to within arm's length of an object. Raises `Refused` if there is none.

        The way to a point leaves shut doors shut unless `open_doors`, because scripts use it to test that one holds.
        """
        if not isinstance(destination, tuple):
            self._go_to_object(self._placed(destination), _ARMS_LENGTH if within is None else within, run=run)
            return
        self._settle()
        space, body, point = self.world.space, self._player().body, self._world_point(destination)
        name, goal = f"{destination[0]:g}, {destination[1]:g}", Goal(body.cell, point, within or 0.0)
        if space.is_mapped(body.cell):
            try:
                goal = self._plan(goal_on_floor(space, body, point[0], point[1], goal.within))
            except NoPath as error:
                raise Refused(f"There is no way to {name}. {error}") from None
        self._go(lambda: goal, name, run=run, open_doors=open_doors)

    def walk_to_place(self, place: str, *, within: float = 0.0, run: bool = True) -> None:
        """The same, to a place written as for `--at`: "42.1N,33.6E", or a cell and a point."""
        cell, local, _ = locate(self.world.landscape, place)
        size, point = self._player().body.size, relative_point(cell, local, 0)
        self._plan(self.world.space.load_cell(cell, point))
        body = place_body(self.world.space, size, cell, point)
        self._go(lambda: Goal(body.cell, body.point, within), place, run=run)

    def walk_straight_to(self, point: tuple[float, float], *, run: bool = True) -> None:
        """Head for a point with no plan, and open no door: for testing that a wall holds, or stepping on a trap."""
        player, arrivals, end = self.world.player, self.world.player.arrivals, self._world_point(point)
        move_to = MoveTo(end, run_beyond=1.0 if run else inf, run_rate=player.run_rate)
        last_point = self._follow(move_to)
        self._report_stop()
        if player.arrivals != arrivals:
            self._check_teleport(last_point, end)
        elif not move_to.succeeded:
            raise Refused(f"The walk came to a stop at {self._place_text()}. Something is in the way.")

    def face(self, towards: Target | float) -> None:
        """Turn to an object, or to a heading given as a float or a small whole number: degrees clockwise from north."""
        if isinstance(towards, float) or (isinstance(towards, int) and abs(towards) <= 360):
            move_to = MoveTo(moving=False, final_heading=towards % 360)
        else:
            move_to = MoveTo(target=self._placed(towards), moving=False, final_heading=0.0)
        self._follow(move_to)
        self._report_stop()
        if not move_to.succeeded:
            raise Refused("The turn was interrupted.")

    def jump(self, power: float = 1.0) -> None:
        """Jump with a power from 0 to 1, and wait to land."""
        self._settle()
        self._attempt(lambda: self.world.player.jump(power), lambda: self._player().body.on_ground or None, "a jump")
        self._synchronize()

    def _world_point(self, point: tuple[float, ...]) -> Vec3:
        cell, (_, _, z), _ = self.position
        return relative_point(cell, (point[0], point[1], z), 0)

    def _placed(self, target: Target) -> int:
        """The guid of the object, or of the creature that holds it."""
        weenie = self._find_other(target)
        if self.world.position_of(weenie.guid) is None:
            raise Refused(f"The {weenie.name} is not anywhere that one can walk to.")
        return self.world.entity_table.entities[weenie.guid].actor.holder or weenie.guid
