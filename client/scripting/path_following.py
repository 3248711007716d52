"""Getting somewhere: planning a path between frames, walking it, opening doors, and planning again if it is blocked."""

import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache, partial
from math import dist, inf
from typing import TypeVar

from client.game.events import Notice
from client.navigation import Goal, Hindrances, NoPath, find_path
from client.net import messages as m
from client.physics.shapes import Cylinder, between
from client.physics.solids import RoundSolid, Solid
from client.scripting.driver import Driver, Refused, TimedOut
from client.world.barriers import Barriers
from client.world.entity import Entity
from client.world.move_to import MoveTo
from client.world.steering import gap_between
from importer.ids import format_id
from importer.scene.vectors import Vec3, add
from importer.steps import Steps

_T = TypeVar("_T")

_PLANNING_SLICE = 0.004  # Seconds of planning between two frames.
_LEG_LIMIT = 900.0  # Seconds. A blocked walk gives up long before.
_SETBACKS = 4  # Plans in a row that may fail to get any nearer.
_HEADWAY = 1.0
_TARGET_DRIFT = 3.0  # How far the target may move before the path to it is planned again.
_MONSTER_RANGE = 15.0  # One that is further off will have moved by the time it is reached.
_PORTAL_BERTH = 0.9  # The least radius to keep clear of, since a touch teleports.
_PORTAL_REACH = 3.0  # A portal that is entered this near to the destination was the destination.
_DOOR_LOOK_AHEAD, _DOOR_PROBE = 0.6, 0.35
_DOOR_SECONDS = 1.0
_USE_RADIUS = 0.6  # ACE's, for an object that states none.
_PORTAL_USE_RADIUS = 1.5  # The server's MoveTo does the rest, so that the use comes before the touch.
_REACH_MARGIN = 0.15
_LEFT_SHUT = "Shut doors were not tried; pass open_doors=True."


class PathFollower(Driver):
    def _approach(self, guid: int, reach: float | None = None) -> None:
        """Get within reach of an object or of what holds it, unless it is in reach or is nowhere in the world."""
        self._require_world()
        for _ in range(2):  # An item in a pack in a chest.
            guid = self.game.inventory.place_of(guid).container or guid
        target = self.world.entity_table.entities.get(guid)
        if target is None or not target.is_placed or target.guid == self.game.player_guid:
            return
        if reach is None:
            if (target.weenie.desc.usable or 0) & m.Usable.NEVER_WALK:
                return
            is_portal = target.weenie.has_flag(m.ObjectFlag.PORTAL)
            reach = _PORTAL_USE_RADIUS if is_portal else max(target.weenie.desc.use_radius or 0.0, _USE_RADIUS)
        if target.is_cut_off or gap_between(self._player(), target) > reach:
            self._go_to_object(target.guid, reach - _REACH_MARGIN)

    def _go_to_object(self, guid: int, within: float, *, run: bool = True) -> None:
        name = self.game.objects.name_of(guid)

        def goal() -> Goal:
            target = self.world.entity_table.entities.get(guid)
            if target is None or not target.is_placed:
                raise Refused(f"{name} has gone.")
            return Goal(target.body.cell, target.body.point, within, (target.radius, target.height))

        self._go(goal, name, run=run, target=guid)

    def _go(
        self, find_goal: Callable[[], Goal], name: str, *, run: bool, target: int = 0, open_doors: bool = True
    ) -> None:
        """Walk to a goal, which may move."""
        locked: dict[int, str] = {}  # Doors that would not open, with the server's words.
        nearest, setbacks = inf, 0
        while setbacks < _SETBACKS:
            self._settle()
            if not open_doors:
                doors = (e for e in self.world.entity_table.entities.values() if e.weenie.has_flag(m.ObjectFlag.DOOR))
                locked |= {door.guid: _LEFT_SHUT for door in doors if self.world.entity_table.stops_player(door)}
            goal, known_locked = find_goal(), len(locked)
            try:
                path = self._plan(self._path_to(goal, target, locked))
            except NoPath as error:
                raise Refused(f"There is no way to {name}. {' '.join(set(locked.values())) or error}") from None
            if self._walk_path(path, goal, find_goal, locked, run, target):
                return
            left = dist(self._player().body.point, find_goal().point)
            setbacks = 0 if left < nearest - _HEADWAY or len(locked) > known_locked else setbacks + 1
            nearest = min(nearest, left)
        raise Refused(f"The walk to {name} came to a stop at {self._place_text()}. Something is in the way.")

    def _plan(self, steps: Steps[_T]) -> _T:
        """Run long work in slices, with a round of the main loop between them."""
        while True:
            deadline = time.perf_counter() + _PLANNING_SLICE
            try:
                while time.perf_counter() < deadline:
                    next(steps)
            except StopIteration as end:
                result: _T = end.value
                return result
            self._require_world()
            with self.session.without_sleeping():
                self._pump()

    def _path_to(self, goal: Goal, target: int, locked: dict[int, str]) -> Steps[list[Vec3]]:
        space, table, player = self.world.space, self.world.entity_table, self._player()
        if not (space.is_mapped(player.body.cell) and space.is_mapped(goal.cell)):  # Nothing is known to be in the way.
            away = dist(player.body.point, goal.point)
            short = goal.within + (goal.cylinder[0] + player.radius if goal.cylinder else 0.0)
            return [between(goal.point, player.body.point, short / away)] if away > short else []
        hindrances = Hindrances(is_barred=cache(partial(Barriers(self.game, space).stops, player.body.cell)))
        for entity in list(table.entities.values()):
            if entity.is_placed and not entity.is_cut_off and entity is not player:
                solids = self._solids_to_avoid(entity, goal, target, locked)
                hindrances.objects.add(solids)
                if entity.weenie.has_flag(m.ObjectFlag.DOOR) and entity.guid != target:
                    hindrances.locked_doors.add(solids)
                yield
        return (yield from find_path(space, copy(player.body), goal, hindrances))

    def _solids_to_avoid(self, entity: Entity, goal: Goal, target: int, locked: dict[int, str]) -> list[Solid]:
        weenie, here = entity.weenie, self._player().body.point
        if weenie.has_flag(m.ObjectFlag.PORTAL) and entity.is_drawn:
            radius = max(entity.radius, _PORTAL_BERTH)
            if entity.guid == target or (not target and dist(entity.body.point, goal.point) < radius + _PORTAL_BERTH):
                return []
            berth = Cylinder(add(entity.body.point, (0.0, 0.0, -0.5)), radius, max(entity.height, 2.0) + 0.5)
            return [RoundSolid(berth, berth.box)]
        opens = weenie.has_flag(m.ObjectFlag.DOOR) and weenie.desc.usable != m.Usable.NO  # Some open only by a lever.
        if opens and entity.guid not in locked and entity.guid != target:
            return []
        if weenie.is_monster and dist(entity.body.point, here) > _MONSTER_RANGE:
            return []
        table = self.world.entity_table
        return list(entity.solids(self.game.dats, self.world.space.solids)) if table.stops_player(entity) else []

    def _walk_path(
        self,
        path: list[Vec3],
        goal: Goal,
        find_goal: Callable[[], Goal],
        locked: dict[int, str],
        run: bool,
        target: int,
    ) -> bool:
        """True on arrival, and False if a new plan is needed."""
        player, arrivals = self.world.player, self.world.player.arrivals
        has_arrived, at = False, 0

        def has_target_moved() -> bool:
            nonlocal has_arrived
            now, body = find_goal(), self._player().body
            if now.point != goal.point:
                has_arrived = now.is_in_reach(body) and now.is_in_sight(self.world.space, body)
            return has_arrived or dist(now.point, goal.point) > _TARGET_DRIFT

        def should_stop() -> bool:
            return has_target_moved() or self._door_before(path[at], target) is not None

        while at < len(path):
            leg = MoveTo(path[at], run_beyond=-inf if run else inf, run_rate=player.run_rate)
            last_point = self._follow(leg, should_stop)
            if player.arrivals != arrivals:
                break
            if leg.succeeded:
                at += 1
                continue
            door = self._door_before(path[at], target)
            self._report_stop()
            if has_target_moved() or door is None or door.guid in locked or not self._open(door, locked):
                break
        else:
            last_point = self._player().body.point
        self._report_stop()
        if player.arrivals != arrivals:
            self._check_teleport(last_point, goal.point)
            return True
        if at < len(path):
            return has_arrived
        now = find_goal()
        return now._replace(within=now.within + _REACH_MARGIN / 2).is_in_reach(self._player().body)

    def _door_before(self, end: Vec3, target: int) -> Entity | None:
        """The shut door, if any, that the next step or two towards `end` would meet."""
        table, body = self.world.entity_table, self._player().body
        left = dist(body.point[:2], end[:2])
        x, y, _ = between(body.point, end, _DOOR_LOOK_AHEAD / max(left, _DOOR_LOOK_AHEAD))
        box, z = body.reach(_DOOR_LOOK_AHEAD, 0.0, 0.0), body.z + body.size.spheres[-1][0]
        for door in table.near(box):
            is_shut = door.weenie.has_flag(m.ObjectFlag.DOOR) and door.guid != target and table.stops_player(door)
            if is_shut and any(
                shape.stops(body.x, body.y, z) and shape.overlap(x, y, z, _DOOR_PROBE)
                for shape in table.shapes_of(door, box)
            ):
                return door
        return None

    def _open(self, door: Entity, locked: dict[int, str]) -> bool:
        """A door that stays shut is noted in `locked`. Another player's use can undo ours, so silence earns a retry."""

        def is_open() -> bool:
            return not self.world.entity_table.stops_player(door)

        with self.listening(Notice) as notices:
            for _ in range(2):
                if not is_open() and not notices:
                    with suppress(Refused):
                        self._until_done(lambda: self.game.use(door.guid), "a door")
                    with suppress(TimedOut):
                        self.wait_for(lambda: is_open() or notices, "a door", _DOOR_SECONDS)
        if not is_open():
            locked[door.guid] = notices[-1].text if notices else f"The {door.weenie.name} does not open."
        return is_open()

    def _follow(self, move_to: MoveTo, should_stop: Callable[[], object] = lambda: False) -> Vec3:
        """Carry out a MoveTo. Returns the last point before any teleport."""
        self._settle()
        player, arrivals, last_point = self.world.player, self.world.player.arrivals, self._player().body.point

        def has_ended() -> bool:
            nonlocal last_point
            if player.arrivals == arrivals:
                last_point = self._player().body.point
            return self._player().move_to is not move_to or bool(should_stop())

        player.start_move_to(move_to)
        try:
            self.wait_for(has_ended, "the end of a walk", _LEG_LIMIT)
        finally:
            if player.entity and player.entity.move_to is move_to:
                player.interrupt()
        return last_point

    def _report_stop(self) -> None:
        """The report that the keys are up must go out first, since it would cancel the action that follows."""
        self._pump()
        self.world.player.report_position()
        self._synchronize()
        self._settle()

    def _check_teleport(self, left_from: Vec3, destination: Vec3) -> None:
        if dist(left_from[:2], destination[:2]) > _PORTAL_REACH:
            raise Refused(f"On the way, the character was teleported to {self._place_text()}.")

    def _place_text(self) -> str:
        actor = self._player().actor
        return f"{actor.origin[0]:.1f}, {actor.origin[1]:.1f} in {format_id(actor.cell)}"

    def _settle(self) -> None:
        self._require_world()
        self.wait_for(lambda: self.world.ready and self._player().body.on_ground, "the player to be free to move")

    def _player(self) -> Entity:
        if self.world.player.entity is None:
            self._require_world()
        return self.wait_for(lambda: self.world.player.entity, "the character to appear")
